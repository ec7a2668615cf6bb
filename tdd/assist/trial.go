package assist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"bdd/model"
	"bdd/runner"
	"bdd/tdd"
)

// A candidate may take this long, or this many times as long as the code that
// it replaces. The project's own limit is minutes, and models often loop forever.
const (
	leastPatience = 15 * time.Second
	patienceRatio = 4
)

// trials runs candidates in the sandbox.
type trials struct {
	test     func(context.Context, tdd.TestRequest) (tdd.Tested, error)
	patience time.Duration // 0 until a run has shown what is usual
}

// inLane returns trials that a warm lane may answer, and what ends its processes.
func (a *Assistant) inLane() (t trials, done func()) {
	lane := new(runner.Lane)
	return trials{test: func(ctx context.Context, request tdd.TestRequest) (tdd.Tested, error) {
		request.Lane = lane
		return a.test(ctx, request)
	}}, lane.Close
}

// try runs edits over the staged files. A run that outstays its time has the verdict TimedOut.
func (t *trials) try(ctx context.Context, filter model.Filter, edits []model.Edit) (*model.Run, error) {
	limited := ctx
	if t.patience > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, t.patience)
		defer cancel()
	}
	tested, err := t.test(limited, tdd.TestRequest{Filter: filter, Staged: true, Candidate: edits})
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return &model.Run{Verdict: model.TimedOut}, nil
	}
	if err == nil && t.patience == 0 {
		t.expect(tested.Run)
	}
	return tested.Run, err
}

// expect allows for runs as slow as this one.
func (t *trials) expect(run *model.Run) {
	t.patience = max(t.patience, leastPatience, patienceRatio*run.Duration)
}

// describe says what went wrong in a run, briefly enough for a prompt.
func describe(run *model.Run, bad []model.Result, c *candidate, exampleOf func(model.Result) string) verdict {
	v := verdict{passed: run.Counts().Passed()}
	switch {
	case run.Verdict == model.BuildFailed:
		return verdict{passed: -1, fault: "It does not compile: " + compilerErrors(run, c)}
	case run.Verdict == model.TimedOut:
		return verdict{endless: true, fault: "It never finishes: a loop does not end."}
	case len(bad) == 0:
		v.fault = "The tests did not finish: " + clip(run.Why, 300)
		return v
	}
	// Unit tests repeat the scenarios, which say more.
	if scenarios := slices.DeleteFunc(slices.Clone(bad), func(r model.Result) bool { return !r.Scenario }); len(scenarios) > 0 {
		bad = scenarios
	}
	var lines []string
	for _, result := range bad[:min(2, len(bad))] {
		got := firstLine(result.Message)
		if result.Actual != "" {
			got = "it gave " + clip(result.Actual, 200)
		}
		lines = append(lines, fmt.Sprintf("Wanted: %s. But %s", exampleOf(result), got))
	}
	v.fault, v.example = strings.Join(lines, "\n"), exampleOf(bad[0])
	return v
}

// compilerErrors quotes the lines at fault, since a model cannot count lines.
func compilerErrors(run *model.Run, c *candidate) string {
	var errs []string
	for _, diagnostic := range run.Diagnostics[:min(3, len(run.Diagnostics))] {
		quoted := ""
		for _, file := range c.files {
			if lines := strings.Split(file.Text, "\n"); file.Path == diagnostic.File && diagnostic.Line > 0 && diagnostic.Line <= len(lines) {
				quoted = ", in: " + clip(lines[diagnostic.Line-1], 160)
			}
		}
		errs = append(errs, firstLine(diagnostic.Message)+quoted)
	}
	return cmp.Or(strings.Join(errs, "\n"), clip(run.Why, 400))
}

func sameTest(a model.Result) func(model.Result) bool {
	return func(b model.Result) bool {
		return a.Name == b.Name && a.Scenario == b.Scenario && (!a.Scenario || a.Position == b.Position)
	}
}
