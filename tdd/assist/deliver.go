package assist

import (
	"context"
	"errors"
	"slices"

	"bdd/model"
	"bdd/tdd"
)

// A Reviewer puts a staged set before a human, and approves or rejects it
// through the engine. A nil Reviewer waits until some front end has.
type Reviewer func(ctx context.Context, set model.ChangeSet) error

// Delivery is how far a run of the whole loop came.
type Delivery struct {
	Implemented []string
	GivenUp     []GivenUp
	Applied     []model.ChangeSet // code that passed in the sandbox
	Warnings    []string          // about that code
	// Waiting says why it stopped early, and what to do before running it again.
	Waiting *model.Refusal
	Last    string // the requirement that it worked on last
	Usage   model.Usage
}

// GivenUp is a requirement that was left as it was found.
type GivenUp struct {
	ID  string `json:"id"`
	Why string `json:"why"`
}

// Completed reports whether every requirement was implemented.
func (d Delivery) Completed() bool { return d.Waiting == nil && len(d.GivenUp) == 0 }

// Deliver takes requirements from wherever they stand to implemented; no ids
// means every pending one. It undoes one that it gives up on before it takes the
// next. All its progress is in the project, so running it again resumes it.
func (a *Assistant) Deliver(ctx context.Context, ids []string, review Reviewer) (Delivery, error) {
	d := &delivery{Assistant: a, review: review, undoes: true}
	err := d.start()
	if err == nil {
		err = d.all(ctx, ids)
	}
	return d.Delivery, err
}

type delivery struct {
	*Assistant
	Delivery
	review   Reviewer
	undoes   bool           // giving up undoes the tests; otherwise it waits at RED
	attempts map[string]int // at each job of the model's, by requirement
}

// givingUp wraps the reason for leaving a requirement.
type givingUp struct{ error }

func (g givingUp) Unwrap() error { return g.error }

func (d *delivery) all(ctx context.Context, ids []string) error {
	ids, err := d.order(ids)
	if err != nil {
		return err
	}
	for _, id := range ids {
		d.Last = id
		err := d.one(ctx, id)
		if reason, ok := errors.AsType[givingUp](err); ok {
			err = d.giveUp(ctx, id, reason.error)
		}
		if err != nil {
			return d.stop(ctx, err)
		}
	}
	return nil
}

// stop makes a refusal part of the result, since what came before it stands.
func (d *delivery) stop(ctx context.Context, err error) error {
	if refusal, ok := errors.AsType[*model.Refusal](err); ok && ctx.Err() == nil {
		d.Waiting = refusal
		return nil
	}
	return err
}

// order checks the ids, and puts first a requirement that is under way.
func (d *delivery) order(ids []string) ([]string, error) {
	snapshot := d.engine.Snapshot()
	if snapshot.Problem != nil {
		return nil, snapshot.Problem
	}
	var ordered []string
	for _, id := range ids {
		detail, err := d.engine.Detail(id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(ordered, detail.ID) {
			ordered = append(ordered, detail.ID)
		}
	}
	for _, row := range snapshot.Rows {
		if len(ids) == 0 && (row.Status == model.Pending || row.Progress == model.AtGate) {
			ordered = append(ordered, row.ID)
		}
	}
	if at := slices.Index(ordered, snapshot.Current); at > 0 {
		if detail, _ := d.engine.Detail(snapshot.Current); len(detail.Scenarios) > 0 {
			ordered = slices.Insert(slices.Delete(ordered, at, at+1), 0, snapshot.Current)
		}
	}
	return ordered, nil
}

// maxMoves is far more than a requirement needs. It ends a loop that a project
// whose tests rewrite their own sources would keep going.
const maxMoves = 30

// one reads where a requirement stands before each move, so that it does not
// matter who made the last one, or when.
func (d *delivery) one(ctx context.Context, id string) error {
	for range maxMoves {
		if err := ctx.Err(); err != nil {
			return err
		}
		set, staged, err := d.stagedFor(id)
		if err != nil {
			return err
		}
		if staged {
			err = d.settle(ctx, set)
		} else if detail, fault := d.engine.Show(id); fault != nil {
			err = fault
		} else if detail.Progress == model.IsDone {
			d.Implemented = append(d.Implemented, id)
			notify(d.engine.Bus(), "%s is implemented.", id)
			return nil
		} else {
			err = d.move(ctx, detail)
		}
		if err != nil {
			return err
		}
	}
	return model.Refuse("no_progress", "%s is getting no nearer to implemented", id).Then(d.engine.Next())
}

func (d *delivery) stagedFor(id string) (model.ChangeSet, bool, error) {
	sets, err := d.engine.Changes("")
	if at := slices.IndexFunc(sets, func(set model.ChangeSet) bool { return set.Requirement == id }); at >= 0 {
		return sets[at], true, nil
	}
	return model.ChangeSet{}, false, err
}

func (d *delivery) move(ctx context.Context, detail tdd.Detail) error {
	switch detail.Progress {
	case model.IsRetired:
		return givingUp{model.Refuse("retired", "%s is retired", detail.ID)}
	case model.NeedsWording:
		return d.reword(ctx, detail.ID)
	case model.Ready:
		return d.generate(ctx, detail.ID)
	}
	state, err := d.engine.State()
	switch {
	case err != nil:
		return err
	case detail.Progress == model.HasTests || state.Stale:
		return d.runTests(ctx)
	case detail.Progress == model.IsGreen:
		return d.mark(detail.ID)
	case state.Run.Verdict == model.Undefined:
		return d.writeSteps(ctx, detail.ID)
	}
	return d.implement(ctx, detail.ID)
}

// giveUp takes back the tests that bdd made for a requirement. It never takes
// back a person's work, and waits instead.
func (d *delivery) giveUp(ctx context.Context, id string, reason error) error {
	detail, err := d.engine.Show(id)
	if err == nil && len(detail.Scenarios) > 0 {
		if !d.undoes || !d.madeLastCommit(id) {
			return model.AsRefusal(reason).Then(d.engine.Next())
		}
		if _, err := d.engine.Undo(); err != nil {
			return err
		}
		if _, err := d.engine.Test(ctx, tdd.TestRequest{}); err != nil {
			return err
		}
	}
	d.GivenUp = append(d.GivenUp, GivenUp{id, reason.Error()})
	notify(d.engine.Bus(), "Gave up on %s, and left it as it was: %v.", id, reason)
	return nil
}
