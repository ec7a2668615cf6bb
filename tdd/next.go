package tdd

import (
	"cmp"
	"slices"
	"strings"

	"bdd/model"
)

// Next names the one step that moves the loop.
func (e *Engine) Next() model.Next { return e.Snapshot().Next }

func (w *workspace) next() model.Next { return w.snapshot().Next }

// nextOf is the way forward from an error.
func nextOf(err error) model.Next {
	refusal := model.AsRefusal(err)
	next := refusal.Next
	next.Why = strings.TrimSpace(sentence(capitalised(refusal.Error())) + " " + next.Why)
	return next
}

// chooseNext picks the next step, and the requirement that it serves: first
// what is staged, then the requirement under way, then the next one to start.
func (w *workspace) chooseNext(rows []model.Row, underWay *model.Row) model.Next {
	if sets := w.stage.Sets(); len(sets) > 0 {
		return w.decideWithRows(sets[0], rows)
	}
	if len(rows) == 0 {
		if w.hasScenarios() {
			return model.Next{Action: model.DoAdopt, Why: "The backlog is empty, but the project has scenarios. Adopt them."}
		}
		return model.Next{Action: model.DoDraft, Why: "The backlog is empty. Write the first requirement."}
	}
	if _, err := w.disk.soundFeatures(); err != nil {
		return nextOf(err)
	}
	row := underWay
	if row == nil {
		if next, ok := w.mendBacklog(firstOpen(rows) == nil); ok {
			return next
		}
		// A RED bar comes before new work, unless there is simply no test yet.
		if next, ok := w.mendBar(""); ok {
			return next
		}
		row = firstOpen(rows)
	}
	if row == nil {
		if stale, _ := w.stale(); stale {
			return model.Next{Action: model.DoTest, Why: "Files have changed since the last run."}
		}
		return model.Next{Action: model.DoDraft, Why: "Every requirement is implemented. Write the next one."}
	}
	if refusal := wordingRefusal(row.Requirement, row.Findings); refusal != nil {
		return refusal.Next
	}
	if _, err := w.disk.build(); err != nil {
		return nextOf(err)
	}
	return w.nextFor(row.Requirement, row.Progress)
}

func (w *workspace) hasScenarios() bool {
	found, err := w.disk.features()
	return err == nil && slices.ContainsFunc(found.all, func(f model.Feature) bool { return len(f.Scenarios) > 0 })
}

// mendBacklog points at a fault that no open requirement's turn would reach:
// one in the backlog as a whole, or in a requirement that is implemented.
// Missing evidence can wait until there is nothing else to do.
func (w *workspace) mendBacklog(idle bool) (model.Next, bool) {
	problems, err := w.disk.drift()
	if err != nil {
		return nextOf(err), true
	}
	spec, _ := w.disk.backlog() // drift has loaded it
	for _, problem := range problems {
		r, known := spec.Get(problem.ID)
		if problem.Kind == UnknownTag || problem.Kind == NoEvidence && !idle || known && isOpen(r) {
			continue
		}
		next := problem.Repair
		next.Why = sentence(capitalised(problem.Message)) + " " + next.Why
		return next, true
	}
	return model.Next{}, false
}

// firstOpen is the first requirement still to do. Drafts wait for the rest.
func firstOpen(rows []model.Row) *model.Row {
	var draft *model.Row
	for i := range rows {
		switch row := &rows[i]; row.Status {
		case model.Implemented, model.Retired:
		case model.Draft:
			draft = cmp.Or(draft, row)
		default:
			return row
		}
	}
	return draft
}

// decide is the next step for a staged set.
func decide(set model.ChangeSet) model.Next {
	if refusal := outdated(set); refusal != nil {
		return nextOf(refusal)
	}
	next := model.Next{Action: model.DoReview, Requirement: set.Requirement, Digest: set.ShortDigest()}
	of := ""
	if set.Requirement != "" {
		of = " of " + set.Requirement
	}
	switch {
	case set.Mark:
		next.Why = "Approve marking " + set.Requirement + " implemented."
	case strings.HasPrefix(set.Summary, retiring):
		next.Why = "Approve retiring " + set.Requirement + "."
	case set.Kind == model.WordingChange:
		next.Why = "Gate 1: review the wording" + of + "."
	case set.Kind == model.TestsChange:
		next.Why = "Gate 2: review the tests" + of + "."
	default:
		next.Why = "Review the staged code" + of + "."
	}
	return next
}

// decideWithRows is decide, but does not send a human to approve what would be
// refused, or wording that would only be blocked afterwards.
func (w *workspace) decideWithRows(set model.ChangeSet, rows []model.Row) model.Next {
	next := decide(set)
	if next.Action != model.DoReview {
		return next
	}
	if err := w.checkCommit([]model.ChangeSet{set}); err != nil {
		return nextOf(err)
	}
	at := slices.IndexFunc(rows, func(row model.Row) bool { return row.ID == set.Requirement })
	if set.Kind == model.WordingChange && at >= 0 && rows[at].Staged && rows[at].Status == model.Pending {
		if refusal := wordingRefusal(rows[at].Requirement, rows[at].Findings); refusal != nil {
			return refusal.Next
		}
	}
	return next
}

// ToGenerate is the step that starts a requirement whose wording is approved.
func ToGenerate(id string) model.Next {
	return model.Next{Action: model.DoGenerate, Requirement: id, Why: "The wording of " + id + " is approved. Generate its tests."}
}

// nextFor is the next step for a pending requirement with approved wording.
func (w *workspace) nextFor(r model.Requirement, progress model.Progress) model.Next {
	if progress == model.Ready {
		if refusal := w.needTurn(r); refusal != nil {
			return nextOf(refusal)
		}
		if c, err := w.coverage(w.disk, r); err == nil {
			if refusal := w.disk.needUnaltered(r, c); refusal != nil {
				return nextOf(refusal)
			}
		}
		return ToGenerate(r.ID)
	}
	if progress == model.HasTests {
		return model.Next{Action: model.DoTest, Requirement: r.ID, Why: "The tests of " + r.ID + " have not run yet."}
	}
	if next, ok := w.mendBar(r.ID); ok {
		return next
	}
	if _, err := w.earn(r.ID, false); err != nil {
		next := nextOf(err)
		// Accepting an edited test is a human's to ask for, and never the obvious step.
		if next.Action == model.DoMarkPassed && next.At.File != "" {
			next.Action = model.DoFixFile
		}
		return next
	}
	why := r.ID + " is GREEN. Refactor if you like, then mark it implemented."
	if state, _ := w.state(); state.Phase == model.Refactor {
		why = "Tidy the code and run the tests again, or mark " + r.ID + " implemented as it is."
	}
	return model.Next{Action: model.DoMark, Requirement: r.ID, Why: why}
}
