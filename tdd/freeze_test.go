package tdd_test

import (
	"strings"
	"testing"

	"bdd/model"
	"bdd/tdd"
)

const (
	unitFile  = "req_001_unit_test.go"
	stepsFile = "req_001_steps_test.go"
)

func (f fixture) wantNext(action model.Action, file, words string) {
	f.Helper()
	if next := f.Next(); next.Action != action || next.At.File != file || !strings.Contains(next.Why, words) {
		f.Errorf("want %s at %s saying %q, got %+v", action, file, words, next)
	}
}

func TestAScenarioEditedAtRedIsNamedAndPutBack(t *testing.T) {
	f := at(t, red)
	before := f.read(featureFile)
	f.replace(featureFile, "the result is 3", "the result is 2")
	f.wantNext(model.DoGenerate, featureFile, "was edited, and no longer says criterion 1")
	if err := errOf(f.Mark(first, true)); !model.Refused(err, "scenario_edited") {
		t.Errorf("marking: %v", err)
	}
	if err := errOf(f.Link(first, 1, "")); !model.Refused(err, "different_meaning") {
		t.Errorf("linking: %v", err)
	}
	generated, err := f.Generate(first, tdd.Everything, nil)
	f.ok(err)
	f.approve()
	if f.read(featureFile) != before || !strings.Contains(strings.Join(generated.Notes, " "), "undoes an edit") {
		t.Errorf("with the notes %q, it is now\n%s", generated.Notes, f.read(featureFile))
	}
}

func TestAScenarioInOtherWordsCanBeLinkedWithAWarning(t *testing.T) {
	f := at(t, red)
	f.replace(featureFile, "the result is 3", "the clerk is told three")
	linked, err := f.Link(first, 1, "")
	f.ok(err)
	if !strings.Contains(strings.Join(linked.Set.Notes, " "), "lacks some of the criterion's values") {
		t.Errorf("the notes are %q", linked.Set.Notes)
	}
}

func TestATestEditedAtRedIsNamed(t *testing.T) {
	for file, want := range map[string]string{unitFile: "Its tests failed, and then " + unitFile + " changed", stepsFile: stepsFile + " changed between RED and GREEN"} {
		f := at(t, red)
		f.write(file, f.read(file)+"\nvar _ = 1\n")
		f.write("add.go", rightCode)
		f.run(model.Passed)
		if file == unitFile {
			f.wantNext(model.DoFixFile, unitFile, "Tests freeze at RED, and "+unitFile+" changed")
		}
		marked, err := f.Mark(first, file == unitFile)
		f.ok(err)
		if !strings.Contains(strings.Join(marked.Set.Notes, " "), want) {
			t.Errorf("the notes are %q", marked.Set.Notes)
		}
	}
}

func TestAFurtherCaseOfTheUsersIsNeverPutBack(t *testing.T) {
	f := at(t, red)
	const own = "\n  @REQ-001\n  Scenario: Mine case 9\n    Given 70 and 7\n    When add is called\n    Then the result is 77\n"
	f.write(featureFile, f.read(featureFile)+own)
	for _, criterion := range []string{"Given 40 and 2, when add is called, then the result is 42", adding.Criteria[0]} {
		f.ok(errOf(f.Reword(first, model.Wording{Criteria: append([]string{criterion}, adding.Criteria[1:]...)})))
		f.approve()
		f.ok(errOf(f.Generate(first, tdd.Everything, nil)))
		f.approve()
	}
	if !strings.Contains(f.read(featureFile), own) {
		t.Errorf("it is now\n%s", f.read(featureFile))
	}
}
