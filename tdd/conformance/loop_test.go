package conformance_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"bdd/model"
	"bdd/tdd"
)

var (
	function = model.Wording{
		Title: "Share a bill",
		Story: "As a diner, I want a bill shared evenly so that each of us knows what to pay.",
		Criteria: []string{
			`Given the bill 90 and the diners 3, when share is called, then the result is 30`,
			`Given the bill 0 and the diners 2, when share is called, then the result is 0`,
			`Given the bill 90 and the diners 0, when share is called, then it fails with "nobody to pay"`,
		},
	}
	stateful = model.Wording{
		Title: "Withdraw cash",
		Story: "As a saver, I want to withdraw cash so that I can spend it.",
		Criteria: []string{
			`Given an account with a balance of 100, when I withdraw 30, then the balance is 70`,
			`Given an account with a balance of 10, when I withdraw 30, then it fails with "insufficient funds"`,
		},
	}
	prose = model.Wording{
		Title:    "Send a receipt",
		Story:    "As a diner, I want a receipt by e-mail so that I can claim the meal.",
		Criteria: []string{`Given a diner who has paid for 2 meals (with 50% off), when the till closes for the day at 23:00, then a receipt titled "Thanks {name}" is sent to her inbox as {"meals":2}`},
	}
)

func TestLanguages(t *testing.T) {
	for _, f := range loadFixtures(t) {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			f.skipUnlessInstalled(t)
			p := newProject(t, f, "kata", nil)
			p.install(f)
			// Each build with the .NET SDK takes so long that the stand-in's whole course is a sweep.
			if f.isVariant() || f.name == "dotnet-standin" && os.Getenv("BDD_SWEEP") == "" {
				id := p.specify(function, model.RouteRule)
				wantUnitTestsPlaced(p, p.want(model.Failed))
				p.write(f.folder("function"))
				p.want(model.Passed)
				p.finish(id)
				return
			}
			p.want(model.Empty)
			functionKata(p, f)
			errorClasses(p, f)
			statefulKata(p, f)
			awkwardLiterals(p, f)
			p.specify(prose, model.RoutePending)
			p.want(model.Undefined)
			if next := p.Next(); next.Action != model.DoWriteSteps || strings.HasSuffix(next.At.File, ".feature") {
				t.Errorf("the next step is %+v, want the pending step's code", next)
			}
		})
	}
}

func functionKata(p project, f fixture) {
	id := p.specify(function, model.RouteRule)
	stubbed := p.want(model.Failed)
	if scenarios, units := tally(stubbed, model.TestFailed); scenarios != 3 || units == 0 {
		p.Fatalf("%d scenarios and %d unit tests fail on the stub, want 3 and some", scenarios, units)
	}
	wantUnitTestsPlaced(p, stubbed)

	p.write(f.mutated(p.T, "function", "broken"))
	if run := p.want(model.BuildFailed); len(run.Diagnostics) == 0 || f.folder("function")[run.Diagnostics[0].File] == "" || run.Diagnostics[0].Line == 0 {
		p.Errorf("the build error is not placed in the production code: %+v", run.Diagnostics)
	}

	p.write(f.mutated(p.T, "function", "exits"))
	p.want(model.Empty)

	p.write(f.mutated(p.T, "function", "wrong"))
	run := p.want(model.Failed)
	wantWrongShare(p, run, id)
	wantUnitTestsPlaced(p, run)
	wantFaultPlaced(p, f, run)

	p.write(f.mutated(p.T, "function", "hangs"))
	p.write(map[string]string{".bdd.toml": fmt.Sprintf("[test]\ntimeout_seconds = %d\n", 1+run.Duration/time.Second)})
	p.want(model.TimedOut)
	p.write(map[string]string{".bdd.toml": ""})

	var candidate []model.Edit
	for path, content := range f.folder("function") {
		candidate = append(candidate, model.Edit{Path: path, Content: []byte(content)})
	}
	p.wantOf(tdd.TestRequest{Candidate: candidate}, model.Passed)
	if err := p.Refactor(""); err == nil {
		p.Fatal("a trial in the sandbox turned the bar GREEN")
	}

	p.write(f.folder("function"))
	p.want(model.Passed)
	p.finish(id)
}

// wantUnitTestsPlaced checks that each failing unit test stands at a line of REQ-001's own.
func wantUnitTestsPlaced(p project, run *model.Run) {
	p.Helper()
	for _, result := range run.Results {
		if result.Bad() && !result.Scenario && (!strings.Contains(result.File, "001") || result.Line <= 1) {
			p.Errorf("the unit test %s fails at %q", result.Name, result.Place())
		}
	}
}

// wantFaultPlaced checks that the tests which met the fault point at the production code.
func wantFaultPlaced(p project, f fixture, run *model.Run) {
	placed := map[bool]bool{true: f.setting("untraced") != ""}
	for _, result := range run.Results {
		if f.folder("function")[result.Code.File] != "" && result.Code.Line > 1 && !strings.Contains(result.Message, "_test.go:") {
			placed[result.Scenario] = true
		}
	}
	if !placed[true] || !placed[false] {
		p.Errorf("a scenario and a unit test should name the line that threw: %+v", run.Results)
	}
}

// wantWrongShare checks the failure of a share that is one too many.
func wantWrongShare(p project, run *model.Run, id string) {
	example := must(p.Show(id))(p.T).Scenarios[0].Example
	at := slices.IndexFunc(run.Results, func(r model.Result) bool { return r.Scenario && r.File == example.File && r.Line == example.Line })
	if at < 0 {
		p.Fatalf("no result stands at %s: %s", example.Place(), describe(run))
	}
	got := run.Results[at]
	if got.Name != example.Name || !slices.Contains(got.Tags, "@"+id) || got.Step != "Then the result is 30" ||
		got.StepLine != example.Line+3 || got.Expected != "30" || got.Actual != "31" {
		p.Errorf("the failure is %+v, want 30 against 31 in the Then step", got)
	}
}

// errorClasses holds the function's error to a class that it has, and to one that it has not.
func errorClasses(p project, f fixture) {
	if f.setting("throws") == "" {
		return
	}
	const given = "Given the bill 5 and the diners 0, when share is called, then a "
	id := p.specify(criteria(given+f.setting("throws")+` is thrown with the message "nobody to pay"`, given+"TimeoutException is thrown"), model.RouteRule)
	run := p.wantOf(tdd.TestRequest{Filter: model.Filter{Requirement: id}}, model.Failed)
	for _, outcome := range []model.Outcome{model.TestPassed, model.TestFailed} {
		if scenarios, units := tally(run, outcome); scenarios != 1 || units != 1 || !strings.Contains(describe(run), "want TimeoutException, got ") {
			p.Errorf("%d scenarios and %d unit tests %s, want one of each: %s", scenarios, units, outcome, describe(run))
		}
	}
	p.retire(id)
}

func statefulKata(p project, f fixture) {
	id := p.specify(stateful, model.RouteRule)
	stubbed := p.want(model.Failed)
	if scenarios, _ := tally(stubbed, model.TestFailed); scenarios != 2 {
		p.Fatalf("%d scenarios fail on the stub, want 2", scenarios)
	}
	for _, result := range stubbed.Results {
		if result.Scenario && result.Bad() && !strings.HasPrefix(result.Step, "Given an account") {
			p.Errorf("the constructor's stub is blamed on %q", result.Step)
		}
	}
	p.write(f.mutated(p.T, "stateful", "wrong"))
	if run := p.wantOf(tdd.TestRequest{Filter: model.Filter{Requirement: id}}, model.Failed); countScenarios(run) != 2 {
		p.Errorf("a run of %s has %d scenarios, want 2", id, countScenarios(run))
	}
	other := model.Filter{Scenario: "Share a bill case 2"}
	if run := p.wantOf(tdd.TestRequest{Filter: other}, model.Passed); countScenarios(run) != 1 {
		p.Errorf("a run of one scenario has %d", countScenarios(run))
	}
	p.write(f.folder("stateful"))
	p.want(model.Passed)
	p.finish(id)
}

func countScenarios(run *model.Run) int {
	passed, _ := tally(run, model.TestPassed)
	failed, _ := tally(run, model.TestFailed)
	return passed + failed
}
