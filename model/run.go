package model

import (
	"slices"
	"time"
)

// Verdict is the outcome of a whole run. Only Passed is GREEN.
type Verdict string

// The verdicts.
const (
	Passed      Verdict = "passed"
	Failed      Verdict = "failed" // a test ran and its check failed, or the code under test threw
	BuildFailed Verdict = "build_failed"
	Undefined   Verdict = "undefined" // also pending or ambiguous steps
	Empty       Verdict = "empty"     // nothing ran, or the run ended early
	TimedOut    Verdict = "timed_out"
)

// Outcome is the result of one test.
type Outcome string

// The outcomes.
const (
	TestPassed    Outcome = "passed"
	TestFailed    Outcome = "failed"
	TestSkipped   Outcome = "skipped"
	TestUndefined Outcome = "undefined"
	TestPending   Outcome = "pending"
	TestAmbiguous Outcome = "ambiguous"
)

// Result is one scenario, Examples row or unit test of a run.
type Result struct {
	Name     string   `json:"name"`
	Scenario bool     `json:"scenario,omitempty"` // false for a unit test
	Outcome  Outcome  `json:"outcome"`
	Tags     []string `json:"tags,omitempty"`
	// Position is a scenario's Example.Position, or a unit test's failing line.
	Position
	Step     string   `json:"step,omitempty"` // the step that did not pass, with its keyword
	StepLine int      `json:"stepLine,omitempty"`
	Message  string   `json:"message,omitempty"`
	Expected string   `json:"expected,omitempty"`
	Actual   string   `json:"actual,omitempty"`
	Code     Position `json:"code,omitzero"` // the deepest project line in the stack trace
	// Steps is a report's log of the steps, which tells the rows of an outline
	// apart. The runner drops it once the result is placed.
	Steps string `json:"-"`
}

// Bad reports whether the result keeps the bar from being GREEN.
func (r Result) Bad() bool { return r.Outcome != TestPassed && r.Outcome != TestSkipped }

// Diagnostic is one error from a compiler or a loader.
type Diagnostic struct {
	Position
	Message string `json:"message"`
}

// Filter narrows a run. The zero Filter runs everything.
type Filter struct {
	Requirement string `json:"requirement,omitempty"` // its scenarios and its own unit tests
	Feature     string `json:"feature,omitempty"`     // a feature file's path
	Scenario    string `json:"scenario,omitempty"`    // a scenario's name, as plain text
}

// Run is one run of the project's Cucumber and unit tests.
type Run struct {
	Verdict     Verdict       `json:"verdict"`
	Why         string        `json:"why,omitempty"` // one sentence, for any verdict but Passed
	Results     []Result      `json:"results,omitempty"`
	Diagnostics []Diagnostic  `json:"diagnostics,omitempty"`
	Log         string        `json:"log,omitempty"` // the end of the runner's output
	Command     string        `json:"command,omitempty"`
	Started     time.Time     `json:"started"`
	Duration    time.Duration `json:"duration"`
	Filter      Filter        `json:"filter,omitzero"`
	Staged      bool          `json:"staged,omitempty"` // ran on staged files, in the sandbox
	Warm        bool          `json:"warm,omitempty"`   // quick news from a warm lane, never evidence
}

// Full reports whether the run can be evidence, and so moves the phase.
func (r *Run) Full() bool { return r.Filter == Filter{} && !r.Staged && !r.Warm }

// BadResults lists the results that keep the bar from being GREEN.
func (r *Run) BadResults() []Result {
	return slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool { return !result.Bad() })
}

// Counts are a run's totals. Errors counts what could not be checked at all.
type Counts struct {
	Tests    int `json:"tests"`
	Failures int `json:"failures"`
	Errors   int `json:"errors"`
	Skipped  int `json:"skipped"`
}

// Passed is the number of tests that passed.
func (c Counts) Passed() int { return max(0, c.Tests-c.Failures-c.Errors-c.Skipped) }

// Counts totals the results. A broken build is one error.
func (r *Run) Counts() Counts {
	counts := Counts{Tests: len(r.Results)}
	for _, result := range r.Results {
		switch result.Outcome {
		case TestPassed:
		case TestFailed:
			counts.Failures++
		case TestSkipped:
			counts.Skipped++
		case TestUndefined, TestPending, TestAmbiguous:
			counts.Errors++
		}
	}
	if r.Verdict == BuildFailed && counts.Errors == 0 {
		counts.Errors = 1
	}
	return counts
}
