package katas

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"bdd/llm"
	"bdd/model"
	"bdd/tdd"
	"bdd/tdd/assist"
)

// DefaultBudget is the tokens that the loop and resampling may each spend on a
// kata: about what an implementation's attempts cost.
const DefaultBudget = 10_000

// DefaultLanguage is the one whose runner needs no installing.
const DefaultLanguage = "go"

// hiddenPatience bounds the run of the hidden criteria, any of which may loop forever.
const hiddenPatience = 2 * time.Minute

// Bench is one measurement.
type Bench struct {
	Assistant *assist.Assistant
	Language  string // as a new project takes it
	Budget    int    // tokens, in and out
	Seed      int
	// Progress hears the report after each kata. An error ends the run.
	Progress func(Report) error
}

// Run measures the katas in dir. The rows of an earlier report are kept, and
// their katas not run again.
func (b Bench) Run(ctx context.Context, dir string, earlier Report) (Report, error) {
	dirs, err := find(dir)
	if err != nil {
		return Report{}, err
	}
	name, err := b.Assistant.Model(ctx)
	if err != nil {
		return Report{}, err
	}
	d, leave, err := enterDojo(ctx, b.Language)
	if err != nil {
		return Report{}, err
	}
	defer leave()
	report := Report{Version: ReportVersion, Model: name, Language: d.language, Budget: b.Budget, Seed: b.Seed}
	earlier.Language = cmp.Or(earlier.Language, DefaultLanguage)
	if len(earlier.Katas) > 0 && (earlier.Model != name || earlier.Language != d.language || earlier.Budget != b.Budget || earlier.Seed != b.Seed) {
		return report, model.Refuse("other_bench", "the results so far are of %s in %s, with a budget of %d and the seed %d", earlier.Model, earlier.Language, earlier.Budget, earlier.Seed).
			Then(model.Next{Why: "Use the same settings, or another file."})
	}
	for _, row := range earlier.Katas {
		report.add(row)
	}
	for _, dir := range dirs {
		if slices.ContainsFunc(report.Katas, func(row Row) bool { return row.Name == filepath.Base(dir) }) {
			continue
		}
		row, err := b.measure(ctx, d, dir)
		if err != nil {
			return report, inKata(dir, err)
		}
		report.add(row)
		if err := b.Progress(report); err != nil {
			return report, err
		}
	}
	return report, nil
}

// inKata names the kata in a refusal, whose own places are in a scratch folder.
func inKata(dir string, err error) error {
	refusal, ok := errors.AsType[*model.Refusal](err)
	if !ok {
		return fmt.Errorf("%s: %w", dir, err)
	}
	next := refusal.Next
	next.At = model.Position{}
	return model.Refuse(refusal.Code, "%s: %v", dir, refusal).Then(next)
}

// measure runs the three arms, and only then writes the hidden criteria anywhere.
func (b Bench) measure(ctx context.Context, d dojo, dir string) (Row, error) {
	k, err := load(dir)
	if err != nil {
		return Row{}, err
	}
	engine, err := d.start(ctx, k, k.Criteria)
	if err != nil {
		return Row{}, err
	}
	if _, err := engine.Test(ctx, tdd.TestRequest{}); err != nil {
		return Row{}, err
	}
	row, transcript := Row{Name: k.name}, new(assist.Transcript)
	arms := []struct {
		result *Result
		assist.Budget
	}{
		{&row.Baseline, assist.Budget{Attempts: 1, Blind: true}},
		{&row.Resample, assist.Budget{Tokens: b.Budget, Blind: true}},
		{&row.Loop, assist.Budget{Tokens: b.Budget}},
	}
	for _, arm := range arms {
		arm.Seed, arm.Transcript, transcript.Saved = b.Seed, transcript, 0
		if *arm.result, err = attempt(ctx, b.Assistant.In(engine), arm.Budget); err != nil {
			return row, err
		}
	}
	exam, err := d.start(ctx, k, slices.Concat(k.Criteria, k.hidden))
	if err != nil {
		return row, err
	}
	for _, arm := range arms {
		if err := arm.result.examine(ctx, exam); err != nil {
			return row, err
		}
	}
	return row, nil
}

// attempt runs one arm on the visible criteria.
func attempt(ctx context.Context, assistant *assist.Assistant, budget assist.Budget) (Result, error) {
	started := time.Now()
	solution, err := assistant.Solve(ctx, requirement, budget)
	took := time.Since(started) + budget.Transcript.Saved
	result := Result{Visible: err == nil, Usage: solution.Usage, Seconds: took.Round(100 * time.Millisecond).Seconds(), Warning: solution.Warning, edits: solution.Edits}
	if assist.GaveUp(err) || model.Refused(err, llm.ContextFull) {
		result.Why, err = err.Error(), nil
	}
	return result, err
}

// examine puts code that passed the visible criteria to the hidden ones.
func (r *Result) examine(ctx context.Context, exam *tdd.Engine) error {
	if !r.Visible {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, hiddenPatience)
	defer cancel()
	tested, err := exam.Test(limited, tdd.TestRequest{Staged: true, Candidate: r.edits})
	switch {
	case limited.Err() != nil && ctx.Err() == nil:
		r.Why = "the hidden criteria never finished"
	case err != nil:
		return err
	default:
		r.Solved, r.Why = tested.Run.Verdict == model.Passed, tested.Run.Why
	}
	return nil
}
