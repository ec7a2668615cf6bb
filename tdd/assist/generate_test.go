package assist

import (
	"maps"
	"strings"
	"testing"

	"bdd/llm/llmtest"
	"bdd/model"
	"bdd/tdd"
)

var pages = wording("Greetings", "Given the door is open, when a visitor walks in, then the sign greets them with a welcome")

func TestAModelBindsWhatRulesCannot(t *testing.T) {
	s := newShop(t,
		llmtest.Say(`{"actions":[{"step":1,"op":"remember"},{"step":2,"op":"call","name":"postage"},{"step":3,"op":"expect_result","want":1}]}`),
		llmtest.Say(`{"actions":[{"step":1,"op":"remember","args":[{"name":"weight","literal":1}]},{"step":2,"op":"call","name":"postage"},{"step":3,"op":"expect_result","want":1}]}`),
	)
	id := s.specify(wording("Postage", "Given somebody has handed in 3 kilos, when it comes to paying, then they are asked for 12 at the desk"))
	g := must(s.Generate(t.Context(), id, tdd.Everything))(t)
	if !g.ByModel || g.Criteria[0].Route != model.RouteModel || g.Usage.Calls != 2 {
		t.Fatalf("got %+v, %q after %d calls", g.Criteria, g.Warning, g.Usage.Calls)
	}
	wantText(t, s.prompts()[1], "An earlier answer could not be used")
	wantText(t, s.files()[g.ProductionFiles[0]], "func Postage(weight int) int")
}

const signSteps = `var shown string
func theDoorIsOpen() error { return nil }
func aVisitorWalksIn() error { shown = Sign(); return nil }
func theSignGreetsThemWithAWelcome() error {
	if shown != "welcome" { return fmt.Errorf("want welcome, got %q", shown) }
	return nil
}`

const signUnit = `func TestREQ001_Criterion1(t *testing.T) {
	if got := Sign(); got != "welcome" { t.Errorf("got %q", got) }
}`

func TestUnitTestsAreKeptOnlyIfTheyBuildUseTheCodeAndFail(t *testing.T) {
	unit := strings.Replace(signUnit, "Criterion1", "Criterion2", 1)
	s := newShop(t,
		fenced(strings.Replace(unit, "Criterion2", "Other", 1)),
		fenced(unit+"\nfunc Sign() string { return \"\" }"),
		fenced(strings.Replace(unit, "Sign()", `""`, 1)),
		fenced(strings.Replace(unit, `"welcome"`, `"hello"`, 1)),
		fenced(strings.Replace(unit, "Sign()", "Sign(1)", 1)),
		fenced(strings.Replace(unit, "!=", "==", 1)),
		fenced(unit),
	)
	s.write("sign.go", "package shop\n\nfunc Sign() string { return \"\" }\n")
	id := s.specify(wording("Greetings", doubles.Criteria[0], `Given the door is open, when a visitor walks in, then they are greeted with "welcome" by the sign and by nobody else`))
	compiled := must(s.engine.Generate(id, tdd.Everything, nil))(t)
	if compiled.Criteria[0].Route != model.RouteRule || compiled.Criteria[1].Route != model.RoutePending {
		t.Fatalf("the routes are %+v", compiled.Criteria)
	}
	units := model.Parts{UnitTests: true}
	before := s.files()
	s.options.Retry = 6
	wantText(t, must(s.Generate(t.Context(), id, units))(t).Warning, "have no unit tests", "6 attempts")
	wantText(t, s.notices(), "holds no function", "It declares Sign", "does not use the code", `leaves out the value "welcome"`, "too many arguments", "passes before")
	if !maps.Equal(s.files(), before) {
		t.Fatal("a test that failed its checks is staged")
	}

	g := must(s.Generate(t.Context(), id, units))(t)
	wantText(t, strings.Join(g.Staged.Set.Notes, " ")+g.Warning, "wrote the unit tests", "!have no")
	wantText(t, s.files()["req_001_unit_test.go"], "func TestREQ001_Double", `got != "welcome"`)
	// They are now the user's, whom neither rules nor the model overrule.
	before = s.files()
	if g = must(s.Generate(t.Context(), id, units))(t); g.Usage.Calls > 0 || len(g.HandEdits) > 0 || !maps.Equal(s.files(), before) {
		t.Errorf("generating again gives %+v", g)
	}
}

func TestStepsAreKeptOnlyIfTheyBuildAssertAndFail(t *testing.T) {
	s := newShop(t,
		fenced(upTo(signSteps, "func theSign")),
		fenced(upTo(signSteps, "\tif")+"return nil }"),
		fenced(strings.Replace(signSteps, "Sign();", "Banner();", 1)),
		fenced(strings.Replace(signSteps, `!= "welcome"`, `!= ""`, 1)),
		fenced(signSteps),
		fenced(signUnit),
	)
	s.options.Retry = 5
	s.write("sign.go", "package shop\n\nfunc Sign() string { return \"\" }\n")
	id := s.specify(pages)
	g := must(s.Generate(t.Context(), id, tdd.Everything))(t)
	if sets := must(s.engine.Changes(""))(t); !g.ByModel || g.Usage.Calls != 6 || g.Warning != "" || len(sets) != 1 || g.Criteria[0].Route != model.RouteModel {
		t.Fatalf("%d calls staged %d sets: %s", g.Usage.Calls, len(sets), g.Warning)
	}
	wantText(t, s.prompts()[0], "func Sign()", "godog.ErrPending")
	wantText(t, s.notices(), "is still pending", "checks nothing", "undefined: Banner", "pass before the behaviour is written")
	s.approveAndWant(model.Failed)
}

func TestTheTemplateShipsWhenTheModelFails(t *testing.T) {
	s := newShop(t, llmtest.Say("First, open the door."))
	s.write("sign.go", "package shop\n\nfunc Sign() string { return \"\" }\n")
	id := s.specify(pages)
	g := must(s.Generate(t.Context(), id, tdd.Everything))(t)
	if g.ByModel || g.Criteria[0].Route != model.RoutePending || !g.Staged.Changed() {
		t.Fatalf("got %+v", g)
	}
	wantText(t, g.Warning, "template's", "3 attempts")

	// Asked again, the model's steps join the set that is waiting at the gate.
	s.says(fenced(signSteps))
	must(s.WriteSteps(t.Context(), id))(t)
	sets := must(s.engine.Changes(""))(t)
	if len(sets) != 1 {
		t.Fatalf("%d sets", len(sets))
	}
	wantText(t, strings.Join(sets[0].Notes, " "), llmtest.Coder+" wrote the bodies of the steps.", "have no unit tests", "!pending step")
}
