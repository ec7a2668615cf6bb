package reply

import (
	"cmp"
	"strings"

	"bdd/model"
	"bdd/tdd"
)

// shownEntries is how much history a State holds.
const shownEntries = 3

// Test is one run of the tests.
type Test struct {
	Phase model.Phase `json:"phase"`
	model.Counts
	FailureDetails []string           `json:"failureDetails"`
	Verdict        model.Verdict      `json:"verdict"`
	Stale          bool               `json:"stale"`
	Why            string             `json:"why,omitempty"`
	Failing        []model.Result     `json:"failing,omitempty"`
	Diagnostics    []model.Diagnostic `json:"diagnostics,omitempty"`
	Trial          bool               `json:"trial,omitempty"` // of the staged files, so the phase is not its own
	Warm           bool               `json:"warm,omitempty"`  // quick news, which is never evidence
	NextStep       string             `json:"nextStep"`
}

// NewTest presents Engine.Test.
func NewTest(tested tdd.Tested, nextStep string) Test {
	run := tested.Run
	test := Test{
		Phase: tested.Phase, Counts: run.Counts(), Verdict: run.Verdict, Stale: tested.Stale, Why: run.Why,
		Diagnostics: run.Diagnostics, Trial: run.Staged, Warm: run.Warm, NextStep: nextStep,
	}
	test.FailureDetails = Each(run.Diagnostics, func(d model.Diagnostic) string { return placed(d.Position, d.Message) })
	for _, result := range run.Results {
		if result.Bad() {
			test.Failing = append(test.Failing, result)
			test.FailureDetails = append(test.FailureDetails, failureDetail(result))
		}
	}
	if len(test.FailureDetails) == 0 && run.Verdict != model.Passed {
		test.FailureDetails = []string{strings.TrimSpace(run.Why + "\n" + run.Log)}
	}
	return test
}

func failureDetail(result model.Result) string {
	detail := result.Name
	if result.Step != "" {
		detail += ": " + result.Step
	}
	return placed(result.Position, detail+": "+cmp.Or(result.Message, string(result.Outcome)))
}

// State is where the cycle stands.
type State struct {
	Instructions string        `json:"instructions"`
	Phase        model.Phase   `json:"phase"`
	LastRun      model.Counts  `json:"lastRun"`
	RefactorLog  []string      `json:"refactorLog"`
	Entries      []model.Entry `json:"entries"`
	Verdict      model.Verdict `json:"verdict,omitempty"`
	Stale        bool          `json:"stale"`
	NextStep     string        `json:"nextStep"`
}

// NewState presents Engine.State.
func NewState(state tdd.State, nextStep string) State {
	reply := State{
		Instructions: "Only a full run of the tests moves the phase. Write code on RED, and refactor on a GREEN that is not stale.",
		Phase:        state.Phase, RefactorLog: List(state.RefactorLog),
		Entries: List(state.History[max(0, len(state.History)-shownEntries):]),
		Stale:   state.Stale, NextStep: nextStep,
	}
	if state.Run != nil {
		reply.LastRun, reply.Verdict = state.Run.Counts(), state.Run.Verdict
	}
	return reply
}

// Phase is the phase that an operation moved to.
type Phase struct {
	Phase    model.Phase `json:"phase"`
	NextStep string      `json:"nextStep"`
}

// Status is the whole project at a glance.
type Status struct {
	Phase        model.Phase   `json:"phase"`
	Staged       []Change      `json:"staged"`
	Requirements []StatusRow   `json:"requirements"`
	Verdict      model.Verdict `json:"verdict,omitempty"`
	Stale        bool          `json:"stale"`
	NextStep     string        `json:"nextStep"`
}

// StatusRow is how far one requirement has come.
type StatusRow struct {
	ID       string         `json:"id"`
	Title    string         `json:"title"`
	Status   model.Status   `json:"status"`
	Findings []string       `json:"findings"`
	Progress model.Progress `json:"progress"`
}

// NewStatus presents Engine.Snapshot.
func NewStatus(snapshot model.Snapshot, nextStep string) Status {
	status := Status{Phase: snapshot.Phase, Staged: changesOf(snapshot.Sets...), Stale: snapshot.Stale, NextStep: nextStep}
	status.Requirements = Each(snapshot.Rows, func(row model.Row) StatusRow {
		return StatusRow{row.ID, row.Title, row.Status, remarks(row.Wording, row.Findings), row.Progress}
	})
	if snapshot.Run != nil {
		status.Verdict = snapshot.Run.Verdict
	}
	return status
}
