package rust

import (
	_ "embed"
	"path"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/spec/steps"
)

//go:embed support/probe.rs
var probeSource string

const probeModule = "probe"

const callsRoot = `//! The only places where the tests call the code under test.

#![allow(clippy::unit_arg)] // a call looks the same whatever it returns
`

// generator writes one plan.
type generator struct {
	*codegen.Drafts
	toolchain *Toolchain
	plan      model.Plan
	suite     *suite
}

// Generate implements toolchain.Toolchain.
//
// Each requirement gets a module of steps and a module of unit tests. Both reach
// the production code through the probe's calls, which take their types from
// it, so that a signature can change without changing a test.
func (t *Toolchain) Generate(plan model.Plan, parts model.Parts) (model.Generated, error) {
	if _, err := t.crates(); err != nil {
		return model.Generated{}, err
	}
	g := &generator{Drafts: codegen.NewDrafts(t.files), toolchain: t, plan: plan, suite: t.suiteFor(plan)}
	g.FollowIndent("    ", ".rs", t.Role)
	if g.suite == nil {
		return model.Generated{}, model.Refuse("no_step_hook", "no test runs cucumber-rs, so new steps could not be registered").
			In(model.Position{File: manifestFile}, "Add a [[test]] that runs the features.")
	}
	if codegen.AnyCompiled(plan.Definitions) {
		if err := g.addProbe(); err != nil {
			return model.Generated{}, err
		}
	}
	g.addCalls()
	if parts.Steps {
		if err := g.addSteps(); err != nil {
			return model.Generated{}, err
		}
	}
	if parts.UnitTests {
		g.refreshUnitTests()
	}
	return g.Generated()
}

// suiteFor picks the program that already defines most of a plan's steps.
func (t *Toolchain) suiteFor(plan model.Plan) (best *suite) {
	most := -1
	for _, s := range t.suites() {
		matcher, defined := steps.NewMatcher(t.suiteGlue(s)), 0
		for _, criterion := range plan.Criteria {
			for _, step := range criterion.Steps {
				defined += min(1, len(matcher.Match(step)))
			}
		}
		if defined > most {
			best, most = s, defined
		}
	}
	return best
}

// world finds the suite's World as the drafts so far leave it.
func (g *generator) world() (world, error) {
	current := suite{modules: modules(g.Drafts, g.suite.Path)}
	if w, found := current.world(); found {
		return w, nil
	}
	return world{}, model.Refuse("no_step_hook", "this test declares no struct that derives World, so new steps would have no state").
		In(model.Position{File: g.suite.Path}, "Declare the World in this test.")
}

func (g *generator) probePath(file string) string {
	return path.Join(g.suite.root().dir, probeModule, file)
}

// addProbe writes the support module, and gives the World a Probe, once.
func (g *generator) addProbe() error {
	const summary = "the state and the checks that compiled steps share"
	if _, exists := g.Read(g.probePath("mod.rs")); !exists {
		// Unicode's digits would only make each pattern slower to compile.
		anyLiteral := strings.ReplaceAll(codegen.AnyLiteral, `\d`, "[0-9]")
		g.Support(g.probePath("mod.rs"), strings.Replace(probeSource, "ANY_LITERAL", anyLiteral, 1), summary)
		g.Write(g.probePath("calls/mod.rs"), callsRoot, summary)
	}
	g.suite.crate.require(g.Drafts, needSerde, needJSON)
	g.suite.crate.relock(g.Drafts, "serde", "serde_json")
	declare(g.Drafts, g.suite.Path, probeModule)

	w, err := g.world()
	if err != nil || strings.Contains(w.Code, "probe::Probe") {
		return err
	}
	field := "probe: probe::Probe"
	if len(w.names) > 0 {
		field = "pub probe: crate::probe::Probe"
	}
	before, after := strings.TrimRight(w.Text[:w.open], " \n"), w.Text[w.open+1:]
	switch w.Code[w.open] {
	case '(':
		g.ByHand(w.at(w.open), "give %s named fields, with this one among them: %s", w.name, field)
		return nil
	case ';':
		after = "}" + after
	}
	if !strings.HasPrefix(after, "\n") {
		after = "\n" + after
	}
	g.Write(w.file, before+" {\n"+g.Indented(w.file, "    "+field)+","+after, "gives "+w.name+" the state of compiled steps")
	if strings.Contains(w.attributes, "init") || !strings.Contains(w.attributes, "Default") {
		g.ByHand(w.at(w.open), "where %s is made, add this field: probe: Default::default()", w.name)
	}
	return nil
}
