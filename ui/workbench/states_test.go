package workbench

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/tdd"
)

const (
	featureFile = "features/add.feature"
	codeBefore  = "package calc\n\n// Add sums the numbers in a list.\nfunc Add(input string) int {\n\tpanic(\"not implemented\")\n}\n"
	codeAfter   = "package calc\n\n// Add sums the numbers in a list.\nfunc Add(input string) (int, error) {\n\treturn sum(input, 0) /* %s */\n}\n"
)

// scene puts made-up content on the screen, so that the pictures do not move
// with the engine's wording. extra goes into every text that comes from outside.
type scene struct {
	*bench
	extra    string
	snapshot model.Snapshot
	details  tdd.Detail
}

func newScene(t testing.TB, options Options, extra string) *scene {
	options.Engine, options.Version = tdd.New(t.TempDir()), "1.0.0"
	options.Command = func(context.Context, string) string { return "" }
	s := &scene{bench: openBench(t, options, 120, 32), extra: extra}
	s.hold = true
	rows := []model.Row{{Progress: model.IsDone}, {Progress: model.IsRed}, {Progress: model.NeedsWording}, {Progress: model.Ready}}
	for i, title := range []string{"Empty input", "Add numbers", "Negatives", "New lines"} {
		rows[i].ID, rows[i].Title, rows[i].Story = fmt.Sprintf("REQ-%03d", i+1), title+extra, addNumbers.Story+extra
		rows[i].Criteria = []string{addNumbers.Criteria[0] + extra, "Given a list, when it is added, then it works properly"}
	}
	rows[1].Findings = []model.Finding{{
		Severity: model.Advice, Message: `"properly" cannot be tested.` + extra, Fix: "Say what is observed.",
		Span: model.Span{Field: model.FieldCriterion, Index: 1, Start: 46, End: 54},
	}}
	results := []model.Result{
		{Name: "Two numbers" + extra, Scenario: true, Outcome: model.TestFailed, Position: model.Position{File: featureFile, Line: 4},
			Step: "Then the result is 3" + extra, StepLine: 7, Expected: "3" + extra, Actual: "0" + extra},
		{Name: "TestAdd", Outcome: model.TestFailed, Position: model.Position{File: "calc_test.go", Line: 12}, Message: "not implemented" + extra},
		{Name: "Empty input", Scenario: true, Outcome: model.TestPassed},
	}
	s.snapshot = model.Snapshot{
		Project: "calc" + extra, Language: "go", Phase: model.Red, Rows: rows, Current: "REQ-002",
		Run:     &model.Run{Verdict: model.Failed, Results: results, Started: s.clock.Add(-time.Minute), Duration: 800 * time.Millisecond, Command: "go test", Log: "FAIL" + extra},
		History: []model.Entry{{Verdict: model.Failed}, {Verdict: model.Passed}, {}, {Verdict: model.Failed}},
		Next:    model.Next{Action: model.DoImplement, Why: "Write the code that makes 2 failing tests pass." + extra, At: model.Position{File: "calc.go", Line: 5}},
	}
	source := "Feature: Add numbers\n\n  @REQ-002\n  Scenario: Two numbers" + extra + "\n    Given \"1,2\"\n    When add is called\n    Then the result is 3\n"
	s.details = tdd.Detail{
		Row: rows[1], Features: []tdd.FeatureText{{Path: featureFile, Source: []byte(source)}},
		Scenarios: []tdd.ScenarioDetail{{Result: &results[0], Example: model.Example{Name: results[0].Name, Position: results[0].Position, Steps: []model.Step{
			{Keyword: model.Given, Text: `"1,2"`, Line: 5}, {Keyword: model.When, Text: "add is called", Line: 6}, {Keyword: model.Then, Text: "the result is 3" + extra, Line: 7},
		}}}},
	}
	s.details.Criteria = []tdd.CriterionDetail{
		{PlannedCriterion: model.PlannedCriterion{Text: rows[1].Criteria[0], Route: model.RouteRule, Meaning: `add("1,2") is 3` + extra}, Scenario: &s.details.Scenarios[0]},
		{PlannedCriterion: model.PlannedCriterion{Text: rows[1].Criteria[1], Route: model.RoutePending, Why: "no rule reads it" + extra}},
	}
	return s
}

// cut shows the scene as it now stands.
func (s *scene) cut() {
	s.do(func() tea.Cmd {
		sets := prepareSets(s.snapshot.Sets, nil, func(string) (tdd.Detail, error) { return s.details, nil })
		s.tests.examples = map[model.Position]model.Example{}
		for _, scenario := range s.details.Scenarios {
			s.tests.examples[scenario.Position] = scenario.Example
		}
		s.take(s.snapshot, indexRows(s.snapshot), sets)
		s.detail = s.details
		s.showCritique(true)
		s.showGherkin(true)
		return s.showSubject()
	})
	s.wait(glimpse)
}

func (s *scene) gate(kind model.ChangeKind, files ...model.FileChange) {
	s.snapshot.Sets = []model.ChangeSet{{
		ID: "1", Digest: "7c1e09ab55", Kind: kind, Requirement: "REQ-002", Author: model.Agent,
		Summary: "Add numbers" + s.extra, Notes: []string{"Add now returns an error too." + s.extra}, Files: files,
	}}
	s.snapshot.Rows[1].Progress, s.snapshot.Next = model.AtGate, model.Next{Action: model.DoReview, Why: "Review it."}
	s.cut()
}

func (s *scene) testsGate() {
	s.gate(model.TestsChange,
		model.FileChange{Path: "calc" + s.extra + ".go", Action: model.Modify, Before: []byte(codeBefore), After: fmt.Appendf(nil, codeAfter, s.extra)},
		model.FileChange{Path: featureFile, Action: model.Create, After: s.details.Features[0].Source},
		model.FileChange{Path: "add" + s.extra + "_test.go", Action: model.Create, After: []byte("package calc\n"), Summary: "the unit tests" + s.extra, Routine: true})
}

// states is every kind of screen.
var states = map[string]func(*scene){
	"no project": func(*scene) {},
	"empty": func(s *scene) {
		s.snapshot, s.details = model.Snapshot{Project: "calc", Phase: model.Start, Next: model.Next{Action: model.DoDraft, Why: "Write the first requirement."}}, tdd.Detail{}
		s.cut()
	},
	"red":     (*scene).cut,
	"backlog": func(s *scene) { s.cut(); s.press("1") },
	"gherkin": func(s *scene) { s.cut(); s.press("3") },
	"green": func(s *scene) {
		for i := range s.snapshot.Run.Results {
			s.snapshot.Run.Results[i].Outcome, s.snapshot.Run.Results[i].Actual = model.TestPassed, ""
		}
		s.snapshot.Phase, s.snapshot.Run.Verdict, s.snapshot.Rows[1].Progress = model.Green, model.Passed, model.IsGreen
		s.snapshot.Next = model.Next{Action: model.DoMark, Why: "Refactor if you like, then mark it implemented."}
		s.cut()
	},
	"stale": func(s *scene) {
		s.snapshot.Stale, s.snapshot.Activity = true, []model.Activity{{Time: s.clock, Text: "ran the tests" + s.extra}}
		s.cut()
	},
	"gate 1": func(s *scene) {
		s.details.Was = &model.Wording{Title: "Add numbers" + s.extra, Criteria: []string{"Handle input properly." + s.extra}}
		s.gate(model.WordingChange, model.FileChange{Path: "requirements/requirements.json", Before: []byte(`{"title": "Add"}`), After: []byte(`{"title": "Add numbers"}`), Summary: "update REQ-002", Routine: true})
	},
	"gate 2":       (*scene).testsGate,
	"side by side": func(s *scene) { s.testsGate(); s.press("v") },
	"summary":      func(s *scene) { s.testsGate(); s.read() },
	"question":     func(s *scene) { s.testsGate(); s.read(); s.press("a"); s.wait(readingTime) },
	"running": func(s *scene) {
		s.cut()
		s.press("t")
		s.publish(model.RunStarted{}, model.RunOutput{Line: "=== RUN TestFeatures" + s.extra}, model.TestFinished{Result: s.snapshot.Run.Results[0]})
		s.wait(4 * time.Second)
	},
	"generating": func(s *scene) {
		s.cut()
		s.do(func() tea.Cmd { return s.askModel("Implementing REQ-002", "", nil) })
		s.publish(model.CallStarted{Model: "qwen" + s.extra, Job: "implement"}, model.CallText{Text: "func Add(input string) int {\n\treturn" + s.extra})
	},
	"error": func(s *scene) {
		s.cut()
		refusal := model.Refuse("runtime_missing", "go is not installed%s", s.extra).Then(model.Next{Action: model.DoInstall, Why: "Install it:", Shell: "brew install go"})
		s.publish(model.RunStarted{}, model.RunFinished{Err: refusal})
	},
	"form":   func(s *scene) { s.cut(); s.press("r", "tab", "tab") },
	"filter": func(s *scene) { s.cut(); s.press("/", "n", "e") },
	"help":   func(s *scene) { s.cut(); s.press("?") },
	"log":    func(s *scene) { s.cut(); s.press("enter") },
	"prompt": func(s *scene) { s.cut(); s.press(":"); s.paste("spec list" + s.extra) },
	"picker": func(s *scene) { s.cut(); s.do(s.pickLanguage) },
}

func fileName(state string) string { return strings.ReplaceAll(state, " ", "-") }
