package tdd

import (
	"context"
	"slices"
	"strings"

	"bdd/model"
	"bdd/tdd/machine"
)

// shortestDigest keeps a slip of the hand from naming a set.
const shortestDigest = 6

// Changes lists the staged sets, oldest first. A digest, or a prefix of one,
// names one set; the empty digest names them all.
func (e *Engine) Changes(digest string) ([]model.ChangeSet, error) {
	return reading(e, func(w *workspace) ([]model.ChangeSet, error) { return w.named(w.reviewSets(), digest) })
}

func (w *workspace) named(sets []model.ChangeSet, digest string) ([]model.ChangeSet, error) {
	if digest == "" {
		return sets, nil
	}
	at := slices.IndexFunc(sets, func(set model.ChangeSet) bool { return strings.HasPrefix(set.Digest, digest) })
	if at >= 0 && len(digest) >= shortestDigest {
		return sets[at : at+1], nil
	}
	refusal := model.Refuse("changed_since_shown", "no staged change has the digest %q: it has been changed or decided since it was shown", digest)
	if len(sets) == 0 {
		return nil, refusal.Then(w.next())
	}
	return nil, refusal.Then(decide(sets[0]))
}

// Approve commits the set with this digest, or every set if it is empty, all
// or nothing. Only a person can.
func (e *Engine) Approve(digest string) ([]model.ChangeSet, error) {
	if err := e.needPerson("approve a change"); err != nil {
		return nil, err
	}
	return changing(e, func(w *workspace) ([]model.ChangeSet, error) {
		sets, err := w.named(w.stage.Sets(), digest)
		if err != nil || len(sets) == 0 {
			return nil, err
		}
		if err := w.checkCommit(sets); err != nil {
			return nil, err
		}
		// Noted first: a crash in between must not hide an unattended gate.
		for _, set := range sets {
			if w.unattended && set.Requirement != "" && !set.Mark {
				if err := w.note(set.Requirement, func(work *machine.Work) { work.Unattended = true }); err != nil {
					return nil, err
				}
			}
		}
		if err := w.stage.Commit(setIDs(sets)...); err != nil {
			return nil, err
		}
		w.logDecisions(sets, true, "")
		_ = w.excuse(sets) // at worst, the mark warns of an edit that was bdd's own
		return sets, nil
	})
}

// ApproveAndMark is one approval for staged code and, if the bar then turns
// GREEN and the requirement has earned it, its mark.
func (e *Engine) ApproveAndMark(ctx context.Context, digest string) (tested Tested, marked bool, err error) {
	sets, err := e.Approve(digest)
	if err != nil {
		return tested, false, err
	}
	if tested, err = e.Test(ctx, TestRequest{}); err != nil || tested.Run.Verdict != model.Passed {
		return tested, false, err
	}
	for _, set := range sets {
		if set.Kind != model.CodeChange || set.Mark || set.Requirement == "" {
			continue
		}
		mark, err := e.Mark(set.Requirement, false)
		// A mark with a warning is left for a human to read; one not earned is the next step's news.
		if err != nil || len(mark.Set.Notes) > 0 {
			continue
		}
		if _, err := e.Approve(mark.Set.Digest); err != nil {
			return tested, marked, err
		}
		marked = true
	}
	return tested, marked, nil
}

// Reject discards the set with this digest, or every set if it is empty. The
// reason goes back to the model or agent. Those can discard only their own.
func (e *Engine) Reject(digest, reason string) ([]model.ChangeSet, error) {
	return changing(e, func(w *workspace) ([]model.ChangeSet, error) {
		sets, err := w.named(w.stage.Sets(), digest)
		if err != nil || len(sets) == 0 {
			return nil, err
		}
		if w.author != model.Person {
			sets = slices.DeleteFunc(slices.Clone(sets), func(set model.ChangeSet) bool { return set.Author != w.author })
			if len(sets) == 0 {
				return nil, w.needPerson("discard somebody else's change")
			}
		}
		if err := w.stage.Discard(setIDs(sets)...); err != nil {
			return nil, err
		}
		w.logDecisions(sets, false, reason)
		return sets, nil
	})
}

// Undo takes back the last commit, unless a file of it has been edited since.
// Given what Undoable showed, it refuses to take back any other.
func (e *Engine) Undo(shown ...model.ChangeSet) ([]model.ChangeSet, error) {
	if err := e.needPerson("undo a change"); err != nil {
		return nil, err
	}
	return changing(e, func(w *workspace) ([]model.ChangeSet, error) {
		if len(shown) > 0 && !slices.Equal(setIDs(shown), setIDs(w.stage.Undoable())) {
			return nil, model.Refuse("changed_since_shown", "something else has been committed or undone since").Then(w.next())
		}
		return w.stage.Undo()
	})
}

// Undoable is what Undo would take back.
func (e *Engine) Undoable() ([]model.ChangeSet, error) {
	return reading(e, func(w *workspace) ([]model.ChangeSet, error) { return w.stage.Undoable(), nil })
}

func setIDs(sets []model.ChangeSet) []string {
	ids := make([]string, len(sets))
	for i, set := range sets {
		ids[i] = set.ID
	}
	return ids
}
