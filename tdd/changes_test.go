package tdd_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"bdd/model"
)

func TestUndoTakesBackOnlyWhatWasShown(t *testing.T) {
	f := at(t, wordingStaged)
	f.approve()
	shown, err := f.Undoable()
	f.ok(err)
	f.ok(errOf(f.Draft(halving, "")))
	f.approve()
	if err := errOf(f.Undo(shown...)); !model.Refused(err, "changed_since_shown") || len(f.Snapshot().Rows) != 2 {
		t.Errorf("undoing an older commit: %v", err)
	}
}

func TestRetiringRemovesAFeatureFileThatNothingElseNeeds(t *testing.T) {
	for _, shared := range []bool{false, true} {
		f := at(t, red)
		if shared {
			second, err := f.Draft(halving, "")
			f.ok(err)
			f.approve()
			f.ok(errOf(f.SetFeature(second.Requirement.ID, featureFile)))
			f.approve()
		}
		f.ok(errOf(f.Retire(first)))
		f.approve()
		findings, err := f.ValidateAll()
		if _, kept := f.tracked()[featureFile]; kept != shared || len(findings) > 0 || err != nil {
			t.Errorf("shared %t: kept %t, with %v and %v", shared, kept, findings, err)
		}
	}
}

func TestAPlantedDecisionAnswersNothing(t *testing.T) {
	f := at(t, wordingStaged)
	set := f.Snapshot().Sets[0]
	f.write(".bdd/review.json", `{"version": 1, "decisions": [{"set": "`+set.ID+`", "by": "person", "approved": true}]}`)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if decision, err := f.AwaitDecision(ctx, set); !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v and %v", decision, err)
	}
}

func TestRetiringKeepsWhatTheUserWroteInAFeatureFile(t *testing.T) {
	f := at(t, red)
	const remark = "# Agreed with accounts.\n"
	f.write(featureFile, remark+f.read(featureFile))
	f.ok(errOf(f.Retire(first)))
	if f.approve(); !strings.HasPrefix(f.tracked()[featureFile], remark) {
		t.Errorf("it is now %q", f.tracked()[featureFile])
	}
}
