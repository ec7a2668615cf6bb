package workbench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/tdd"
)

// atRed is a projector whose first requirement has failed under the real runner.
func atRed(t *testing.T) *bench {
	b := atFirstTestsGate(t)
	b.read()
	b.press("a")
	b.confirm()
	return b
}

func TestSpaceNeverAcceptsTestsThatWereEditedAfterRed(t *testing.T) {
	t.Parallel()
	b := atRed(t)
	b.write("add.go", "package calc\n\nfunc Add(input string) int { return len(input) }\n")
	b.write("req_001_unit_test.go", "package calc\n")
	b.resize(120, 32)
	for _, key := range []string{"t", "d"} {
		b.press(key)
		b.see("GREEN", "space fix it")
	}
	b.see("D accept as passing")
	b.press("D")
	b.see("MARK", "Mark REQ-001 implemented")
}

func TestAFailureShowsItsInputAndItsEchoTakesOneLine(t *testing.T) {
	t.Parallel()
	b := atRed(t)
	b.write("add.go", "package calc\n\nfunc Add(string) int { return 41 }\n")
	b.press("t")
	b.see("4 failed", addNumbers.Criteria[0], addNumbers.Criteria[1], "criterion_1", "criterion_2", "as above")
	if shown := strings.Count(b.screen(), "got  41"); shown != 2 {
		t.Errorf("the same failure is spelt out %d times:\n%s", shown, b.screen())
	}

	b.write("features/add-numbers.feature", "Feature: Other\n\n\n\n  Scenario: Other\n    Given a moved line\n    When it moves\n    Then it has moved\n")
	b.press("R", "5")
	b.see("From before the last edit.", "Then the result is 3")
	b.miss("moved")
}

func TestOnlyAUnitTestThatAddsNothingIsAnEcho(t *testing.T) {
	failed := func(name, want, got, message string) model.Result {
		return model.Result{Name: name, Scenario: strings.HasPrefix(name, "scenario"), Outcome: model.TestFailed, Expected: want, Actual: got, Message: message}
	}
	run := &model.Run{Results: []model.Result{
		failed("same values", "3", "0", "another text"), failed("same cause", "", "", "panic: boom\nstack"), failed("own values", "3", "1", ""), failed("silent", "", "", ""),
		failed("scenario 1", "3", "0", ""), failed("scenario 2", "", "", "boom"), failed("scenario 3", "", "", ""),
	}}
	var got []string
	for _, fault := range appendFaults(nil, run) {
		got = append(got, fault.Name+map[bool]string{true: " (echo)"}[fault.echo])
	}
	if want := []string{"scenario 1", "scenario 2", "scenario 3", "own values", "silent", "same values (echo)", "same cause (echo)"}; !slices.Equal(got, want) {
		t.Errorf("the faults are %q", got)
	}
}

func TestAFailureNamesTheLineOfCodeAndTheEndOfALongPath(t *testing.T) {
	s := newScene(t, Options{}, "")
	failure := &s.snapshot.Run.Results[0]
	failure.File, failure.Code = strings.Repeat("deep/", 20)+"add.feature", model.Position{File: "machine.go", Line: 31}
	s.resize(60, 24)
	s.cut()
	s.see(" add.feature:7", "at   machine.go:31")
}

func TestTheGateShowsAnotherProcessesTrialWhileItHolds(t *testing.T) {
	t.Parallel()
	b := atRed(t)
	b.resize(100, 40)
	agent := tdd.New(b.Engine.Root()).As(model.Agent)
	propose := func(body string) {
		_, err := agent.ProposeCode(tdd.Proposal{Requirement: "REQ-001", Edits: []model.Edit{{Path: "add.go", Content: []byte("package calc\n\nfunc Add(input string) int { " + body + " }\n")}}})
		must(t, err)
	}
	propose("return len(input)")
	_, err := agent.Test(t.Context(), tdd.TestRequest{Staged: true})
	must(t, err)
	b.press("R", "5")
	b.see("Trial  4 passed in the sandbox", "A trial of staged files")

	b.write("other.go", "package calc\n")
	b.press("R")
	b.miss("Trial")
	must(t, os.Remove(filepath.Join(b.Engine.Root(), "other.go")))
	b.press("R")
	b.see("Trial")
	propose("return 1")
	b.press("R")
	b.miss("Trial")
	b.miss("4 passed")
}
