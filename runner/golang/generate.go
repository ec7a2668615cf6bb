package golang

import (
	_ "embed"
	"errors"
	"go/scanner"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

//go:embed support/world_test.go.txt
var worldSource string

// generator writes one plan.
type generator struct {
	*sources
	toolchain *Toolchain
	plan      model.Plan
	dir, pkg  string // of the tests
	stepsFile string
	// orders says how each adapter's parameters are ordered, against the plan's.
	orders map[*model.Callable][]int
}

// Generate implements toolchain.Toolchain.
//
// Each requirement gets a file of steps and a file of unit tests. Both reach
// the production code through adapters, one for each function or method, so
// that a signature can change without changing a test.
func (t *Toolchain) Generate(plan model.Plan, parts model.Parts) (model.Generated, error) {
	s, err := newSources(t.files)
	if err != nil {
		return model.Generated{}, err
	}
	h, found := s.hook()
	if !found {
		return model.Generated{}, model.Refuse("no_step_hook", "no function takes a *godog.ScenarioContext, so new steps could not be registered").
			In(model.Position{File: "go.mod"}, "Give the godog suite a ScenarioInitializer.")
	}
	g := &generator{
		sources: s, toolchain: t, plan: plan, dir: h.dir(), pkg: h.pkg(), orders: map[*model.Callable][]int{},
		stepsFile: h.path(codegen.Snake(codegen.Group(plan.Requirement.ID)) + "_steps"),
	}
	if err := g.readable(g.dir); err != nil {
		return model.Generated{}, err
	}
	if codegen.AnyCompiled(plan.Definitions) {
		if t.godogBefore(keywordGodog) {
			return model.Generated{}, model.Refuse("old_runtime", "compiled steps need godog %s or later, and go.mod requires %s", keywordGodog, t.godog).
				In(model.Position{File: "go.mod"}, "Run "+getGodog+", or word the criteria with steps of your own.")
		}
		g.addWorld(h)
	}
	var calls []*call
	for _, callable := range plan.Callables {
		c, err := g.newCall(callable)
		if err != nil {
			return model.Generated{}, err
		}
		c.produce()
		calls = append(calls, c)
	}
	if parts.Steps {
		g.addSteps()
	}
	for _, c := range calls {
		c.adapt()
	}
	if parts.UnitTests {
		g.refreshUnitTests()
	}
	return s.finish()
}

// readable refuses a folder that does not parse: what it declares is unknown,
// and would be declared a second time.
func (g *generator) readable(dir string) error {
	for _, f := range g.in(dir) {
		if problems, ok := errors.AsType[scanner.ErrorList](f.err); ok {
			at := model.Position{File: f.path, Line: problems[0].Pos.Line, Column: problems[0].Pos.Column}
			return model.Refuse("unreadable_source", "this file does not parse: %s", problems[0].Msg).In(at, "Fix the syntax error.")
		}
	}
	return nil
}

// tests returns the files of the tests' own package.
func (g *generator) tests() []*sourceFile {
	return slices.DeleteFunc(g.in(g.dir), func(f *sourceFile) bool { return f.Name.Name != g.pkg })
}

// scope holds every name that a new declaration among the tests must avoid.
func (g *generator) scope() codegen.Scope {
	scope := codegen.Scope{}
	for _, f := range g.tests() {
		for _, name := range f.names() {
			scope[name] = true
		}
	}
	for word := range strings.FieldsSeq(reservedWords + " init main godog cmp") {
		scope[word] = true
	}
	return scope
}

// addWorld writes the support file, once.
func (g *generator) addWorld(h hook) {
	if g.scope()[worldType] {
		return
	}
	const summary = "the state and the checks that compiled steps share"
	name := h.path("world")
	if _, taken := g.Read(name); taken {
		name = h.path("step_world")
	}
	code := strings.NewReplacer("PACKAGE", g.pkg, "ANY_LITERAL", codegen.AnyLiteral, "STUB_MARKER", toolchain.StubMarker).Replace(worldSource)
	if h.initializer.body == nil {
		code = strings.Replace(code, "func registerWorldSteps(", "func init() { stepGroups = append(stepGroups, registerWorldSteps) }\n\nfunc registerWorldSteps(", 1)
	} else {
		g.edit(h.file, "registers the compiled steps", insert(h.initializer.body.Rbrace, lineIn(h.file, h.initializer.body, "registerWorldSteps("+h.context()+")")))
	}
	g.Support(name, code, summary)
	g.byDir[g.dir] = append(g.byDir[g.dir], name)
}

// UnitTestFiles implements toolchain.Toolchain.
func (t *Toolchain) UnitTestFiles(id string) []string {
	paths, _ := t.files.List()
	name := unitTestFile(id)
	var files []string
	for _, file := range paths {
		if path.Base(file) == name && !goIgnores(file) {
			files = append(files, file)
		}
	}
	return files
}

func unitTestFile(id string) string {
	return codegen.Snake(codegen.Group(id)) + "_unit_test.go"
}
