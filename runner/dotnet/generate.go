package dotnet

import (
	"cmp"
	"path"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// generator writes one plan.
type generator struct {
	editor
	toolchain *Toolchain
	plan      model.Plan
	tests     *csproj
	tested    []*csproj
	main      *csproj // where new production code goes
	support   string  // the namespace of the support classes
	// own are the hand-written definitions that new ones follow.
	own   []definition
	found map[string]target
}

// Generate implements toolchain.Toolchain.
//
// Each requirement gets a class of steps and a class of unit tests. The steps
// convert their values to whatever the production code declares, and C# does
// the same for the unit tests' literals, so widening a signature changes neither.
func (t *Toolchain) Generate(plan model.Plan, parts model.Parts) (model.Generated, error) {
	drafts := codegen.NewDrafts(t.files)
	drafts.FollowIndent(indentation, ".cs", t.Role)
	g := &generator{editor: editor{drafts, codegen.Parsed(drafts, parse)}, toolchain: t, plan: plan, tests: t.home(plan.Requirement.FeatureFile), found: map[string]target{}}
	g.tested = t.tested(g.tests)
	g.main = t.namesake(g.tested, toolchain.Stem(g.tests.path))
	if codegen.AnyCompiled(plan.Definitions) {
		if err := g.addSupport(); err != nil {
			return model.Generated{}, err
		}
	}
	if codegen.NamesErrorType(plan.Definitions) {
		for _, name := range []string{"Expect", "StepWorld"} {
			if c, found := g.class(cmp.Or(g.tests.file(name), g.supportFile(name)), name); found && !strings.Contains(c.Code, "Failure(string ") {
				g.addMember(c, strings.TrimSpace(template("support/"+name+".thrown")), "checks the class of an error")
			}
		}
	}
	for _, callable := range plan.Callables {
		g.provide(callable)
	}
	if parts.Steps {
		g.addSteps()
	}
	if parts.UnitTests {
		g.refreshUnitTests()
	}
	return g.Generated()
}

var oldFramework = lazy.Regexp(`^net(?:[1-7]\.|\d{2,3}$|coreapp)`)

// addSupport writes what compiled steps and unit tests share, once.
func (g *generator) addSupport() error {
	at := model.Position{File: g.tests.path}
	switch {
	case len(g.tested) == 0:
		return model.Refuse("no_production_project", "%s refers to no production project in this build, so compiled steps have nothing to call", path.Base(g.tests.path)).
			In(at, "Add a ProjectReference, and keep a solution file in a folder above both projects.")
	case oldFramework().MatchString(g.tests.framework()):
		return model.Refuse("old_runtime", "compiled steps need .NET 8 or later, and the tests target %s", g.tests.framework()).
			In(at, "Raise the TargetFramework, or word the criteria with steps of your own.")
	}
	if world := g.tests.file("StepWorld"); world != "" {
		g.support = g.open(world).namespace()
		return nil
	}
	g.support = g.tests.namespace() + ".Support"
	for _, file := range [][2]string{
		{"StepWorld", "the state that compiled steps share"},
		{"Expect", "the checks that steps and unit tests share"},
		{"Literal", "reads and converts the criteria's values"},
	} {
		if taken := g.tests.file(file[0]); taken != "" {
			return model.Refuse("name_taken", "compiled steps need a class named %s, and the tests have one already", file[0]).
				In(model.Position{File: taken}, "Rename or remove this class.")
		}
		code := template("support/"+file[0]+".cs", "$NAMESPACE", g.support, "$CUCUMBER", g.tests.cucumberNamespace(),
			"$STUB_MARKER", toolchain.StubMarker, "$ANY_LITERAL", quotePattern("("+codegen.AnyLiteral+")"))
		if g.tests.property("Nullable") == "enable" {
			code = strings.TrimPrefix(code, "#nullable enable\n\n")
		}
		g.Support(g.supportFile(file[0]), code, file[1])
	}
	return nil
}

func (g *generator) supportFile(class string) string {
	return path.Join(g.tests.dir(), "Support", class+".cs")
}

// groupName starts the names of a requirement's classes.
func groupName(id string) string { return codegen.Pascal(codegen.Group(id)) }
