package assist

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/toolchain"
	"bdd/tdd"
)

// A judge holds candidates for production code against the tests.
type judge struct {
	trials
	engine   *tdd.Engine
	filter   model.Filter
	subject  *subject
	recorded *model.Run // the last full run
	control  *model.Run // of the requirement's tests, on the code as the model sees it
	refused  error      // the refusal to run anything, where there is no sandbox
	unmoved  int        // candidates in a row that failed just as the control did
}

// newJudge runs the code as it is. That warms the sandbox, shows how long a
// run takes, and gives failures that are of the staged code if there is any.
func (a *Assistant) newJudge(ctx context.Context, id string, t trials) (*judge, error) {
	state, err := a.engine.State()
	if err != nil {
		return nil, err
	}
	j := &judge{trials: t, engine: a.engine, filter: model.Filter{Requirement: id}, recorded: state.Run}
	if state.Run.Verdict == model.TimedOut {
		j.control, j.patience = state.Run, patienceRatio*leastPatience
		return j, nil
	}
	j.control, err = j.try(ctx, j.filter, nil)
	if model.Refused(err, noSandbox) {
		j.control, j.refused = state.Run, err
		return j, nil
	}
	j.expect(state.Run)
	return j, err
}

func (j *judge) nothingToMend() error {
	id := j.filter.Requirement
	sets, _ := j.engine.Changes("") // the run has just read them
	if slices.ContainsFunc(sets, func(set model.ChangeSet) bool { return set.Kind == model.CodeChange }) {
		return model.Refuse("already_staged", "the tests of %s pass with the code that is staged", id).Then(j.engine.Next())
	}
	bad := j.recorded.BadResults()
	if len(bad) == 0 {
		return model.Refuse("not_red", "the tests of %s pass", id).Then(j.engine.Next())
	}
	return model.Refuse(faultElsewhere, "the tests of %s pass; what fails is %q, which is not one of them", id, bad[0].Name).
		In(bad[0].Position, "Mend that test, or implement the requirement that it belongs to.")
}

// failureNow tells the model how the code fails, unless it is only a stub.
func (j *judge) failureNow() string {
	bad := j.control.BadResults()
	if len(bad) > 0 && strings.Contains(bad[0].Message, toolchain.StubMarker) {
		return ""
	}
	now := &candidate{}
	for _, doc := range slices.Concat(j.subject.docs, j.subject.tests) {
		now.files = append(now.files, doc.File)
	}
	return describe(j.control, bad, now, j.subject.exampleOf).fault + "\n\n"
}

// judge runs the requirement's own tests, and the rest only once those pass.
func (j *judge) judge(ctx context.Context, c *candidate) (verdict, error) {
	run, err := j.try(ctx, j.filter, c.edits)
	if model.Refused(err, noSandbox) {
		return verdict{warning: untried, final: true}, nil
	}
	if err != nil {
		return verdict{}, err
	}
	if run.Verdict != model.Passed {
		v := describe(run, run.BadResults(), c, j.subject.exampleOf)
		v.unmet = j.subject.unmet(run)
		return v, j.checkMoved(run)
	}
	own, before := run, j.recorded.BadResults()
	if len(own.Results) != len(j.recorded.Results) {
		if run, err = j.try(ctx, model.Filter{}, c.edits); err != nil {
			return verdict{}, err
		}
	}
	bad := run.BadResults()
	broken := slices.DeleteFunc(slices.Clone(bad), func(result model.Result) bool { return slices.ContainsFunc(before, sameTest(result)) })
	if len(broken) > 0 || len(bad) == 0 && run.Verdict != model.Passed {
		v := describe(run, broken, c, j.subject.exampleOf)
		v.passed = min(v.passed, len(own.Results))
		return v, nil
	}
	if warning := lookupWarning(j.subject, c); warning != "" {
		return verdict{warning: warning}, nil
	}
	if len(bad) > 0 {
		return verdict{warning: fmt.Sprintf("%q failed before this code, and still does.", bad[0].Name), final: true}, nil
	}
	return verdict{}, nil
}

// maxUnmoved is how many different candidates must make no difference to an
// error in test code before the fault is taken to be there.
const maxUnmoved = 3

// checkMoved ends the search when production code has no effect on the failure.
func (j *judge) checkMoved(run *model.Run) error {
	was, now := j.testFaults(j.control), j.testFaults(run)
	at := slices.IndexFunc(now, func(fault model.Diagnostic) bool { return slices.Contains(was, fault) })
	switch {
	case at >= 0:
		j.unmoved++
	case run.Verdict != model.BuildFailed || j.control.Verdict == model.BuildFailed:
		j.unmoved = 0
	}
	if j.unmoved < maxUnmoved || at < 0 {
		return nil
	}
	if !slices.Contains(j.testFaults(j.recorded), now[at]) {
		return model.Refuse(faultElsewhere, "the tests seem unable to run in the sandbox, which has no network and only a copy of the project: %s", now[at].Message).
			Then(model.Next{Action: model.DoImplement, Why: "Write this code yourself."})
	}
	return model.Refuse(faultElsewhere, "the fault seems to be in the tests, since different code makes no difference to it: %s", now[at].Message).
		In(now[at].Position, "Mend the test, and run the tests again.")
}

// testFaults are a run's errors in test code, other than a check that got the
// wrong value.
func (j *judge) testFaults(run *model.Run) []model.Diagnostic {
	faults := slices.Clone(run.Diagnostics)
	for _, result := range run.BadResults() {
		at := result.Code
		if at.File == "" && j.subject.arranges(result) {
			at = model.Position{File: result.File, Line: result.StepLine}
		}
		if result.Expected == "" && result.Actual == "" && isCrash(result.Message) && !strings.Contains(result.Message, toolchain.StubMarker) {
			faults = append(faults, model.Diagnostic{Position: at, Message: firstLine(result.Message)})
		}
	}
	return slices.DeleteFunc(faults, func(fault model.Diagnostic) bool {
		return fault.File == "" || j.subject.source.Build.Role(fault.File) == model.RoleCode
	})
}

// isCrash reports whether a failure is not an assertion's.
func isCrash(message string) bool {
	message = strings.ToLower(firstLine(message))
	return !slices.ContainsFunc([]string{"assert", "expect", "want", "should"}, func(word string) bool { return strings.Contains(message, word) })
}
