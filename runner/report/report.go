// Package report reads what test runners write: Cucumber Messages, Cucumber
// JSON, JUnit XML, TRX, compiler errors, assertion messages and stack traces.
//
// A reader never fails. What it cannot read makes the report incomplete, and
// the results before that point are kept.
package report

import (
	"errors"
	"io"
	"strings"

	"bdd/model"
	"bdd/runner/toolchain"
)

// Reader reads one report.
type Reader func(io.Reader) toolchain.Report

// unreadable words a decoder's error for Report.Incomplete.
func unreadable(format string, err error) string {
	if errors.Is(err, io.EOF) || strings.Contains(err.Error(), "unexpected EOF") {
		return "the " + format + " report is cut off"
	}
	return "the " + format + " report cannot be read (" + err.Error() + ")"
}

// Step is how one step or hook of a scenario ended. A hook has no Text.
type Step struct {
	Text, Message string
	Line          int
	Outcome       model.Outcome
}

// Fold takes a scenario's next step into its result, which starts as passed.
// The first step that goes wrong decides, and a skip gives way to it.
func Fold(result *model.Result, step Step) {
	if result.Bad() || step.Outcome == model.TestPassed || step.Outcome == result.Outcome {
		return
	}
	result.Outcome, result.Step, result.StepLine, result.Message = step.Outcome, step.Text, step.Line, step.Message
}

// NoSteps marks a scenario that checks nothing, which most runners pass.
func NoSteps(result *model.Result) {
	Fold(result, Step{Outcome: model.TestUndefined, Message: "the scenario has no steps"})
}

// stepOutcome reads Cucumber's statuses. One that is unknown is no pass.
func stepOutcome(status string) model.Outcome {
	switch outcome := model.Outcome(strings.ToLower(status)); outcome {
	case model.TestPassed, model.TestSkipped, model.TestUndefined, model.TestPending, model.TestAmbiguous:
		return outcome
	case "", "untested", "unknown":
		return model.TestSkipped
	case "pending_warn":
		return model.TestPending
	case "untested_undefined":
		return model.TestUndefined
	}
	return model.TestFailed
}

// Unchecked recognises the failures by which a unit-test runner reports a
// scenario with an undefined, pending or ambiguous step.
func Unchecked(message string) (model.Outcome, bool) {
	head := strings.SplitN(message, "\n", 4)
	message = strings.Join(head[:min(len(head), 3)], "\n")
	for _, sign := range []struct {
		words   string
		outcome model.Outcome
	}{
		{"UndefinedStepException", model.TestUndefined},
		{"No matching step definition found", model.TestUndefined},
		{"Step doesn't match any function", model.TestUndefined},
		{"StepDefinitionNotFoundError", model.TestUndefined},
		{"Undefined Step: ", model.TestUndefined},
		{"AmbiguousStep", model.TestAmbiguous},
		{"Ambiguous step definitions found", model.TestAmbiguous},
		{"Step match is ambiguous", model.TestAmbiguous},
		{"PendingException", model.TestPending},
		{"PendingStepException", model.TestPending},
		{"StepNotImplementedError", model.TestPending},
		{"step definitions are not implemented yet", model.TestPending},
		{"Test pending: ", model.TestPending},
	} {
		if strings.Contains(message, sign.words) {
			return sign.outcome, true
		}
	}
	return "", false
}

func firstLine(message string) string {
	line, _, _ := strings.Cut(join(message), "\n")
	return strings.TrimRight(line, ". ")
}
