package tdd_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"bdd/model"
	"bdd/tdd"
)

const second = "REQ-002"

// begin takes a second requirement as far as its staged tests.
func (f fixture) begin(words model.Wording) {
	f.ok(errOf(f.Draft(words, "")))
	f.approve()
	f.ok(errOf(f.Generate(second, tdd.Everything, nil)))
}

func proposal(id, file, content string) tdd.Proposal {
	return tdd.Proposal{Requirement: id, Edits: []model.Edit{{Path: file, Content: []byte(content)}}}
}

func (f fixture) wantNote(words string) {
	f.Helper()
	var notes []string
	for _, set := range f.Snapshot().Sets {
		notes = append(notes, set.Notes...)
	}
	if !slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, words) }) {
		f.Errorf("no note says %q: %q", words, notes)
	}
}

func TestAnAgentCannotQuietlyWeakenAnotherRequirementsTests(t *testing.T) {
	f := at(t, implemented)
	f.begin(halving)
	agent := f.As(model.Agent)
	if err := errOf(agent.ProposeTests(proposal(second, unitFile, "package calc\n"))); !model.Refused(err, "tests_frozen") {
		t.Errorf("emptying its unit tests: %v", err)
	}
	for _, file := range []string{stepsFile, "world_test.go"} {
		f.ok(errOf(agent.ProposeTests(proposal(second, file, f.read(file)+"\nvar _ = 1\n"))))
		f.wantNote(file + " also helps to prove REQ-001")
	}
}

func TestAStubMayComeWithTheTestsButNoOtherCode(t *testing.T) {
	f := at(t, implemented)
	f.begin(halving)
	agent := f.As(model.Agent)
	f.ok(errOf(agent.ProposeTests(proposal(second, "stub.go", "package calc\n"))))
	f.wantNote("stub.go is production code")
	if err := errOf(agent.ProposeTests(proposal(second, "add.go", wrongCode))); !model.Refused(err, "tests_only") {
		t.Errorf("changing code that exists: %v", err)
	}
}

func TestAnAgentsLookupOfTheExamplesIsFlagged(t *testing.T) {
	f := at(t, red)
	f.ok(errOf(f.As(model.Agent).ProposeCode(proposal(first, "add.go", "package calc\n\nfunc Add(a, b int) int { return map[int]int{2: 3, 5: 5}[b] }\n"))))
	f.wantNote("may only look up the examples: it spells out")
}

func TestFailuresOfOtherRequirementsAreNamed(t *testing.T) {
	f := at(t, implemented)
	f.begin(halving)
	f.approve()
	f.write("halve.go", "package calc\n\nfunc Halve(n int) int { return n / 2 }\n")
	f.write("add.go", "package calc\n\nfunc Add(a, b int) int { return a + b + 1 }\n")
	f.run(model.Failed)
	if next := f.Next(); !strings.Contains(next.Why, "What was implemented fails too (REQ-001)") {
		t.Errorf("after a regression: %+v", next)
	}
	f.ok(errOf(f.Reword(first, model.Wording{Criteria: []string{"Given 1 and 2, when add is called, then the result is 4"}})))
	f.approve()
	f.wantNext(model.DoGenerate, "", "REQ-001 was reworded")
}

func TestCallsThatNoLongerFitAreMendedWithoutSuspicion(t *testing.T) {
	f := at(t, red)
	f.write("add.go", "package calc\n\nfunc Add(a, b int) (int, error) { return a + b, nil }\n")
	f.run(model.BuildFailed)
	f.wantNext(model.DoGenerate, "", "no longer fits the code")
	f.ok(errOf(f.Generate(first, tdd.Everything, nil)))
	f.approve()
	f.run(model.Passed)
	if marked, err := f.Mark(first, false); err != nil || len(marked.Set.Notes) > 0 {
		t.Errorf("the mark has %q and %v", marked.Set.Notes, err)
	}
}

func TestStepsThatWouldShareNoStateAreRefused(t *testing.T) {
	f := at(t, implemented)
	words := halving
	words.Criteria = []string{"Given a clerk who has lost her abacus, when she asks nicely, then the result is 4"}
	f.ok(errOf(f.Draft(words, "")))
	f.approve()
	if err := errOf(f.Generate(second, tdd.Everything, nil)); !model.Refused(err, "mixed_steps") || !strings.Contains(err.Error(), "“Then the result is 4”") {
		t.Error(err)
	}
	f.ok(errOf(f.Generate(second, model.Parts{Scenarios: true}, nil)))
	f.ok(errOf(f.Generate(second, model.Parts{Steps: true}, nil)))
	f.wantNote("Criterion 1 may never pass")
}

func TestARunThatWaitedForTheSameFilesIsNotRepeated(t *testing.T) {
	f := at(t, red)
	runs := func() int { return len(f.Snapshot().History) }
	before := runs()
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			if tested, err := f.Test(t.Context(), tdd.TestRequest{}); err != nil || tested.Run.Verdict != model.Failed {
				t.Errorf("%+v %v", tested, err)
			}
		})
	}
	both.Wait()
	shared := runs()
	if f.run(model.Failed); shared != before+1 || runs() != before+2 {
		t.Errorf("two at once and then one more made %d and %d runs", shared-before, runs()-shared)
	}
}

func TestGeneratingOverAnAgentsEditKeepsItsWarning(t *testing.T) {
	f := at(t, implemented)
	words := halving
	words.Criteria = []string{`Given 1 and -2, when add is called, then it fails with "negative"`}
	f.ok(errOf(f.Draft(words, "")))
	f.approve()
	f.ok(errOf(f.Generate(second, model.Parts{Scenarios: true}, nil)))
	f.approve()
	agent := f.As(model.Agent)
	f.ok(errOf(agent.ProposeTests(proposal(second, stepsFile, f.read(stepsFile)+"\nvar _ = 1\n"))))
	f.write("add.go", "package calc\n\nfunc Add(a, b int) (int, error) { return a + b, nil }\n") // so that its call is mended
	f.ok(errOf(agent.Generate(second, tdd.Everything, nil)))
	f.wantNote(stepsFile + " also helps to prove REQ-001")
}
