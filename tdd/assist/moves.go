package assist

import (
	"cmp"
	"context"

	"bdd/model"
	"bdd/model/english"
	"bdd/tdd"
)

// maxRounds is how often one job is done again for a reviewer's reasons.
const maxRounds = 3

// again counts a round of a job, and reports whether it had any left.
func (d *delivery) again(job, id string, rounds int) bool {
	if d.attempts == nil {
		d.attempts = map[string]int{}
	}
	d.attempts[job+id]++
	return d.attempts[job+id] <= rounds
}

// decide waits for the answer at a gate.
func (d *delivery) decide(ctx context.Context, set model.ChangeSet) (tdd.Decision, error) {
	if d.review == nil {
		notify(d.engine.Bus(), "Waiting for your review: %s.", set.Summary)
	} else if err := d.review(ctx, set); err != nil {
		return tdd.Decision{}, err
	}
	return d.engine.AwaitDecision(ctx, set)
}

// settle deals with a staged set. Wording and tests go to their gate; a mark
// and a model's code need none.
func (d *delivery) settle(ctx context.Context, set model.ChangeSet) error {
	if set.Mark {
		_, err := d.engine.Approve(set.Digest)
		return err
	}
	if set.Kind == model.CodeChange {
		tested, err := d.test(ctx, tdd.TestRequest{Staged: true})
		if err != nil {
			return err
		}
		if set.Author != model.LocalModel || tested.Run.Verdict != model.Passed {
			return model.Refuse("changes_staged", "%s has staged code that needs a decision", set.Requirement).Then(d.engine.Next())
		}
		return d.apply(set)
	}
	decision, err := d.decide(ctx, set)
	switch {
	case err != nil || decision.Approved:
		return err
	// A template would come out the same, whatever the reason.
	case set.Author == model.LocalModel && decision.Reason != "" && d.again("review", set.Requirement, maxRounds):
		delete(d.attempts, string(set.Kind)+set.Requirement)
		return nil
	}
	return givingUp{model.Refuse("rejected", "its %s were rejected: %s", noun(set.Kind), cmp.Or(decision.Reason, "no reason was given"))}
}

func noun(kind model.ChangeKind) string {
	if kind == model.WordingChange {
		return "new words"
	}
	return string(kind)
}

func (d *delivery) apply(set model.ChangeSet) error {
	if _, err := d.engine.Approve(set.Digest); err != nil {
		return err
	}
	d.Applied = append(d.Applied, set)
	for _, file := range set.Files {
		notify(d.engine.Bus(), "Applied %s, which passed in the sandbox.", file.Path)
	}
	return nil
}

func (d *delivery) reword(ctx context.Context, id string) error {
	if d.again(string(model.WordingChange), id, 1) {
		outcome, err := d.Reword(ctx, id)
		d.Usage.Add(outcome.Usage)
		if len(outcome.Staged) > 0 || err != nil && !NoModel(err) && !GaveUp(err) && !model.Refused(err, "invalid_requirement") {
			return err
		}
	}
	_, blocked := d.engine.Rehearse(id, tdd.Everything, nil) // it words what is wrong
	return givingUp{blocked}
}

func (d *delivery) generate(ctx context.Context, id string) error {
	g, err := d.Generate(ctx, id, tdd.Everything)
	d.Usage.Add(g.Usage)
	if err != nil {
		return err
	}
	if !g.Staged.Changed() {
		return model.Refuse("nothing_generated", "the tests of %s need a change that bdd cannot make", id).Then(d.engine.Next())
	}
	if g.Warning != "" {
		notify(d.engine.Bus(), "%s", g.Warning)
	}
	d.again("steps", id, 1) // Generate has had the model try them
	return d.remember(func(j *journal) { j.Tests = g.Staged.Set.Digest })
}

// madeLastCommit reports whether the last commit is the requirement's tests,
// exactly as a delivery generated them.
func (d *delivery) madeLastCommit(id string) bool {
	sets, _ := d.engine.Undoable() // with an error there are none
	return len(sets) == 1 && sets[0].Requirement == id && sets[0].Digest == d.recall().Tests
}

func (d *delivery) runTests(ctx context.Context) error {
	tested, err := d.engine.Test(ctx, tdd.TestRequest{})
	if err == nil {
		counts := tested.Run.Counts()
		notify(d.engine.Bus(), "%s: %d of %s passed.", tested.Phase, counts.Passed(), english.Count(counts.Tests, "test"))
	}
	return err
}

func (d *delivery) writeSteps(ctx context.Context, id string) error {
	pending := model.Refuse("pending_steps", "%s has steps that are not written yet", id).Then(d.engine.Next())
	if _, err := d.Model(ctx); NoModel(err) {
		return pending
	}
	if !d.again("steps", id, 1) {
		return givingUp{pending}
	}
	outcome, err := d.WriteSteps(ctx, id)
	d.Usage.Add(outcome.Usage)
	if GaveUp(err) || model.Refused(err, "no_pending_steps") || model.Refused(err, noProductionFile) {
		return givingUp{pending}
	}
	return err
}

func (d *delivery) implement(ctx context.Context, id string) error {
	if !d.again("code", id, 1) {
		return model.Refuse("red_on_disk", "the code of %s passed in the sandbox, but fails in the project", id).Then(d.engine.Next())
	}
	outcome, err := d.Implement(ctx, id)
	d.Usage.Add(outcome.Usage)
	switch {
	case NoModel(err):
		return model.Refuse("awaiting_code", "%s is RED, and waits for your code: %v", id, err).Then(d.engine.Next())
	case GaveUp(err):
		return givingUp{err}
	case err != nil:
		return err
	case !outcome.Staged[0].Changed():
		return nil
	case outcome.Warning == untried:
		return model.Refuse(noSandbox, "the code of %s is staged, since there is no sandbox here to try it in", id).
			Then(model.Next{Action: model.DoTrust, Why: "Agree to run a model's code without one, or review the staged code."})
	case outcome.Warning != "":
		d.Warnings = append(d.Warnings, id+": "+outcome.Warning)
		notify(d.engine.Bus(), "%s: %s", id, outcome.Warning)
	}
	return d.apply(outcome.Staged[0].Set)
}

// mark records tests that passed at once as just that, and goes on.
func (d *delivery) mark(id string) error {
	staged, err := d.engine.Mark(id, false)
	if model.Refused(err, "never_red") {
		staged, err = d.engine.Mark(id, true)
	}
	for _, note := range staged.Set.Notes {
		notify(d.engine.Bus(), "%s: %s", id, note)
	}
	return err
}
