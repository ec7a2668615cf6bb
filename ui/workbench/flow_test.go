package workbench

import (
	"context"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd"
	"bdd/ui/workbench/layout"
)

var vague = model.Wording{Title: "Negatives", Story: addNumbers.Story, Criteria: []string{`Given "-1", when add is called, then it works correctly`}}

func TestTheFormCritiquesAsYouType(t *testing.T) {
	b := withBacklog(t, Options{Theme: "mono"})
	b.press("n")
	b.miss("blocking")
	b.hurry("home")
	b.press("enter")
	b.paste("As a clerk, I want sums done properl")
	b.miss(`"properly"`)
	b.hurry("y")
	b.see("Title home", `✗ "properly"`)
	if !strings.Contains(b.View(), "4mproperly\x1b[0m") {
		t.Errorf("the word is not underlined: %q", b.View())
	}
	b.press("enter")
	b.paste(addNumbers.Criteria[0] + "\r\nGiven the shop has closed, when a courier rings twice, then the bell log reads \"2\"\n")
	b.see("AC1   Given \"1,2\"", `compiles to add("1,2")`, "AC2   Given the shop", "needs steps written by hand")
}

func TestARefusedFormComesBackAsItWas(t *testing.T) {
	b := withBacklog(t, Options{})
	b.press("n")
	b.hurry("Only a title")
	b.press("ctrl+s")
	b.see("New requirement", "Only a title", "story")
	b.press("esc", "n")
	b.see("Only a title")
	b.press("ctrl+r", "esc", "n")
	b.miss("Only a title")
}

func TestRewordingKeepsUntouchedTextExactly(t *testing.T) {
	wording := addNumbers
	wording.Story += "\nand a second\tline"
	b := withBacklog(t, Options{}, wording)
	b.press("r", "!", "ctrl+s")
	if got := b.snapshot.Rows[0]; got.Title != wording.Title+"!" || got.Story != wording.Story {
		t.Fatalf("staged %+v", got.Wording)
	}
	b.see("WAS  Add numbers", "NOW  Add numbers!")
}

func TestTheFormOffersTheProjectsOwnSteps(t *testing.T) {
	b := withBacklog(t, Options{})
	must(t, project.WriteFile(b.Engine.Root(), "till_test.go", []byte(`package calc

import "github.com/cucumber/godog"

func register(sc *godog.ScenarioContext) {
	sc.Step("^the till is open$", func() {})
	sc.Step("^the drawer is locked$", func() {})
}
`)))
	b.press("n", "tab", "tab")
	b.paste("Given the till is open, when the dra")
	b.see("existing step: the drawer is locked")
	b.miss("existing step: the till")
}

func TestWaivingTakesAReasonToGateOne(t *testing.T) {
	b := withBacklog(t, Options{}, vague)
	b.press("W", "enter")
	b.hurry("a term of the trade")
	b.press("enter")
	b.see("GATE 1", "a term of the trade")
}

func TestFilteringTheBacklog(t *testing.T) {
	b := withBacklog(t, Options{}, addNumbers, vague)
	b.press("/", "N", "e", "g", "enter")
	b.see("/Neg", "1 of 1", "Critique  REQ-002")
	b.miss("Add numbers")
	b.press("/", "z", "z")
	b.see("Nothing matches")
	b.press("esc")
	b.see("Add numbers", "Negatives")
}

func TestThePromptRemembersAndCompletes(t *testing.T) {
	var ran []string
	options := Options{
		Version: "1.2.3",
		Command: func(_ context.Context, line string) string { ran = append(ran, line); return "did " + line },
		Complete: func(line string) []string {
			return slices.DeleteFunc([]string{"spec refine", "spec reword", "status"}, func(whole string) bool { return !strings.HasPrefix(whole, line) })
		},
	}
	b := withBacklog(t, options)
	b.press(":", "s", "p", "tab", "tab")
	b.see("bdd 1.2.3", "REFACTOR", "bdd> spec re", "refine  reword")
	b.press("f", "tab", "enter", "s", "t", "tab", "enter")
	b.see("did spec refine", "did status")

	options.Engine = b.Engine
	b = openBench(t, options, 80, 24)
	b.press(":", "up", "up", "enter")
	if want := []string{"spec refine", "status", "spec refine"}; !slices.Equal(ran, want) {
		t.Fatalf("ran %q", ran)
	}
}

func TestInterruptStopsAJobBeforeItQuits(t *testing.T) {
	b := withBacklog(t, Options{}, addNumbers)
	b.hold = true
	b.press("t", "t")
	b.see("Running tests first")
	b.press("ctrl+c")
	b.release()
	if b.see("Stopped."); b.quit {
		t.Fatal("it quit")
	}
	if b.press("ctrl+c"); !b.quit {
		t.Fatal("it did not quit when idle")
	}
}

func TestEditOpensTheFailingLineOrTheStagedFile(t *testing.T) {
	s := newScene(t, Options{}, "")
	s.cut()
	places := []string{s.place().Place()}
	s.press("j")
	places = append(places, s.place().Place())
	s.testsGate()
	s.press("]")
	if want := []string{"features/add.feature:7", "calc_test.go:12", "calc.go:4"}; !slices.Equal(append(places, s.place().Place()), want) {
		t.Errorf("opens %v and %v", places, s.place())
	}
	for program, want := range map[string]string{"/usr/bin/nvim": "+7 a.go", "code": "--goto a.go:7", "hx": "a.go:7", "unknown": "a.go"} {
		if got := strings.Join(editorArguments(program, "a.go", 7), " "); got != want {
			t.Errorf("%s gets %s", program, got)
		}
	}
}

func TestABrokenBacklogPointsAtItsLineAndHeals(t *testing.T) {
	b := withBacklog(t, Options{}, addNumbers)
	sound := b.backlogFile()
	must(t, project.WriteFile(b.Engine.Root(), project.BacklogFile, []byte(strings.Replace(sound, `"REQ-001",`, `"REQ-001"`, 1))))
	b.press("R", "n")
	b.see("✗ requirements/requirements.json:")
	b.press("esc")
	b.see("The backlog cannot be read.", "space fix it")
	b.miss("Say what it should do")
	b.publish(model.RunStarted{}, model.RunFinished{Err: b.snapshot.Problem}) // as when watching
	must(t, project.WriteFile(b.Engine.Root(), project.BacklogFile, []byte(sound)))
	b.press("R")
	b.see("Add numbers", "space generate tests")
	b.miss("✗ requirements")
	b.miss("ERROR")
}

func TestTheFormTurnsToWhatStopsItFromBeingStaged(t *testing.T) {
	b := withBacklog(t, Options{Projector: true})
	b.resize(80, 24)
	b.press("n")
	b.see("(e.g. As a shopper", "(e.g. Given")
	b.miss("┃")
	b.hurry(addNumbers.Title)
	b.press("enter")
	b.paste(addNumbers.Story)
	b.press("enter")
	b.paste("It accepts all coins\n" + strings.Repeat(addNumbers.Criteria[0]+"\n", 6))
	b.miss("all coins")
	b.press("ctrl+s")
	b.see("Mend AC1 first", "▸ AC1   It accepts all coins", "┃")
}

func TestTheFormShowsWhatACriterionCallsAndWhatCannotBeGenerated(t *testing.T) {
	b := withBacklog(t, Options{}, model.Wording{Title: "Coins", Story: addNumbers.Story, Criteria: []string{"Given a new machine, when I insert 50 cents, then the credit is 50"}})
	b.see("insert(50)")
	b.press("s")
	b.read()
	b.do(func() tea.Cmd { _, err := b.Engine.Approve(""); return b.fail(err) })
	b.press("n", "tab", "tab")
	b.paste("Given a new machine, when the operator rings the depot twice, then a van turns up before noon")
	b.see("1 to reword", "cannot be tested in these words")
}

func TestWaivedFindingsShareOneLine(t *testing.T) {
	s := newScene(t, Options{}, "")
	s.details.Findings = nil
	for i, rule := range []string{"no-given", "subjective-term", "no-given"} {
		s.details.Findings = append(s.details.Findings, model.Finding{
			Rule: rule, Severity: model.Blocking, Message: "a long complaint", Waived: "adopted", Span: model.Span{Field: model.FieldCriterion, Index: i % 2},
		})
	}
	s.resize(200, 40)
	s.cut()
	s.see("Waived (no-given, subjective-term): adopted")
	s.miss("blocking")
	s.miss("complaint")
}

func TestTheBacklogCanBeWalkedFromAnyPane(t *testing.T) {
	b := withBacklog(t, Options{Projector: true}, addNumbers, vague)
	b.press("j")
	b.see("CRITIQUE  REQ-001", "J and K turn to another requirement")
	b.press("J")
	b.see("CRITIQUE  REQ-002")
}

func TestEnterOnTheOpeningScreenBegins(t *testing.T) {
	b := openBench(t, Options{Engine: tdd.New(t.TempDir())}, 80, 24)
	b.press("enter")
	b.see("Start a project in")
}

func TestTheFormTakesASuggestionWithOneKey(t *testing.T) {
	b := withBacklog(t, Options{})
	b.press("n", "ctrl+t")
	b.see("No other phrasing")
	b.press("tab", "tab")
	b.paste("Given '1,2', when add is called, then the result is 3")
	b.see("1 by hand", "This would compile", "ctrl+t take suggestion")
	b.press("ctrl+t")
	b.see(addNumbers.Criteria[0], "compiles to add")
}

func TestASplitTurnsToTheTestsWhileWatching(t *testing.T) {
	b := withBacklog(t, Options{}, addNumbers)
	b.resize(80, 45)
	b.unwatch = func() {}
	b.press("s")
	b.read()
	b.press("a")
	b.confirm()
	b.see("The tests have not run yet")
	b.press("1")
	for _, verdict := range []model.Verdict{model.Passed, model.BuildFailed} {
		b.publish(model.RunStarted{Warm: true}, model.RunFinished{Run: &model.Run{Warm: true, Verdict: verdict, Started: b.clock}})
		if turned := b.focus == layout.Tests; turned == (verdict == model.Passed) {
			t.Errorf("after %s, the focus is on %s", verdict, b.focus)
		}
	}
}
