package java

import (
	"path"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// generator writes one plan.
type generator struct {
	editor
	toolchain   *Toolchain
	plan        model.Plan
	module      string
	tests, main place
	own         *source // the hand-written steps that new ones follow, if any
	joinOwn     bool    // pending steps go in that class
	style       stepStyle
}

// Generate implements toolchain.Toolchain.
//
// Each requirement gets a class of steps and a class of unit tests. Both reach
// the production code through drivers, so that a signature can change without
// changing a test.
func (t *Toolchain) Generate(plan model.Plan, parts model.Parts) (model.Generated, error) {
	g := t.newGenerator(plan)
	if codegen.AnyCompiled(plan.Definitions) {
		g.addSupport()
	}
	if codegen.NamesErrorType(plan.Definitions) {
		for _, class := range []string{"Expect", "StepWorld"} {
			if file := g.tests.file(class); !strings.Contains(g.open(file).Code, "failure(String ") {
				g.addMember(file, template("support/"+class+".thrown"), "checks the class of an error")
			}
		}
	}
	for _, callable := range plan.Callables {
		g.connect(callable)
	}
	if parts.Steps {
		g.addSteps()
	}
	if parts.UnitTests {
		g.refreshUnitTests()
	}
	return g.Generated()
}

func (t *Toolchain) newGenerator(plan model.Plan) *generator {
	drafts := codegen.NewDrafts(t.files)
	drafts.FollowIndent("  ", ".java", t.Role)
	g := &generator{editor: editor{Drafts: drafts, open: codegen.Parsed(drafts, parse)}, toolchain: t, plan: plan, module: t.home(plan.Requirement.FeatureFile)}
	g.tests = t.gluePlace(g.module)
	g.findOwnSteps()
	g.style = g.projectStyle()
	if g.own != nil {
		g.tests = place{path.Dir(g.own.path), g.own.pkg}
	}
	for _, s := range t.cucumber() {
		if moduleOf(s.path) == g.module && s.class() == "StepHooks" && strings.Contains(s.Code, "StepWorld") {
			g.tests = place{path.Dir(s.path), s.pkg}
		}
	}
	pkg, found := t.mainPackage(g.module)
	if !found {
		pkg = g.tests.pkg
	}
	g.main = placeIn(g.module, "main", pkg)
	return g
}

// findOwnSteps picks among the module's classes of steps.
func (g *generator) findOwnSteps() {
	var glue model.Glue
	sources := map[string]*source{}
	for _, s := range g.toolchain.cucumber() {
		if moduleOf(s.path) != g.module || path.Ext(s.path) != ".java" {
			continue
		}
		definitions, types := s.glue()
		for _, d := range definitions {
			glue.Definitions = append(glue.Definitions, d.StepDefinition)
		}
		sources[s.path], glue.ParameterTypes = s, append(glue.ParameterTypes, types...)
	}
	file, join := codegen.OwnSteps(g.plan, glue, func(file string) bool { return isGenerated(sources[file]) })
	g.own, g.joinOwn = sources[file], join
}

// isGenerated reports whether a class of steps belongs to one requirement.
func isGenerated(s *source) bool { return strings.Contains(s.Text, stepsComment) }

// projectStyle is how the project writes its steps.
func (g *generator) projectStyle() stepStyle {
	if g.own != nil {
		style, _ := g.own.style()
		return style
	}
	build := g.toolchain.buildText(g.module)
	lambdas := strings.Count(build, "cucumber-java8")
	return stepStyle{language: "en", lambda: lambdas > 0 && lambdas == strings.Count(build, "cucumber-java")}
}

// addSupport writes what compiled steps and unit tests share, once.
func (g *generator) addSupport() {
	if _, exists := g.Read(g.tests.file("StepWorld")); exists {
		return
	}
	for _, file := range [][2]string{
		{"StepWorld", "the state that compiled steps share"},
		{"StepHooks", "the {json} parameter type"},
		{"Expect", "the checks that steps and unit tests share"},
		{"Literals", "reads and converts the criteria's values"},
	} {
		class, name := file[0], "support/"+file[0]+".java"
		if class == "StepHooks" && g.style.lambda {
			name = "support/StepHooks.lambda"
		}
		if _, taken := g.Read(g.tests.file(class)); taken {
			g.Fail(model.Refuse("name_taken", "compiled steps need a class named %s in this package, which has one already", class).
				In(model.Position{File: g.tests.file(class)}, "Rename or remove this class."))
			return
		}
		code := template(name, "$STUB_MARKER", toolchain.StubMarker, "$ANY_LITERAL", fit(text(codegen.AnyLiteral), 6, 6, 1))
		g.Support(g.tests.file(class), g.tests.header()+code, file[1])
	}
}
