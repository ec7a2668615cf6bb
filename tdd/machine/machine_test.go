package machine

import (
	"slices"
	"strings"
	"testing"
	"time"

	"bdd/model"
)

func TestAHugeRunKeepsEveryOutcomeAndTheFirstMessages(t *testing.T) {
	message := strings.Repeat("x", 4096)
	run := &model.Run{Verdict: model.Failed, Results: slices.Repeat([]model.Result{{Outcome: model.TestFailed, Message: message}}, 20_000)}
	state := New()
	state.Record(Observed{Run: run}, time.Now())
	firstBare := slices.IndexFunc(state.Run.Results, func(r model.Result) bool { return r.Message == "" })
	if firstBare != keptMessageBytes/len(message) || state.Run.Counts() != run.Counts() {
		t.Errorf("kept %d messages, and the counts %+v", firstBare, state.Run.Counts())
	}
	if run.Results[len(run.Results)-1].Message != message {
		t.Error("the caller's run lost a message")
	}
}

func TestTheHistoryAndTheRefactorLogAreBounded(t *testing.T) {
	state := State{Run: &model.Run{Verdict: model.Passed}}
	for range 2 * kept {
		if refusal := state.Refactor("", "tidy", time.Time{}); refusal != nil {
			t.Fatal(refusal)
		}
	}
	if len(state.History) != kept || len(state.RefactorLog) != kept {
		t.Errorf("kept %d entries and %d notes", len(state.History), len(state.RefactorLog))
	}
}
