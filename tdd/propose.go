package tdd

import (
	"cmp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
)

// proposed sums up a file that was written freehand, and not by bdd.
const proposed = "proposed"

// Proposal is code that a model, an agent or a tutorial offers for staging.
type Proposal struct {
	Requirement string // may be empty for a refactoring or a regression
	Summary     string
	Notes       []string // for the reviewer
	Edits       []model.Edit
	// Rewrite, if set, makes more edits from the files as they are under the
	// project lock, staged over disk.
	Rewrite func(files model.Files) ([]model.Edit, error)
}

// ProposeTests stages step definitions or unit tests for gate 2, and new
// production files for the stubs that they need in order to fail.
func (e *Engine) ProposeTests(p Proposal) (Staged, error) {
	return changing(e, func(w *workspace) (Staged, error) {
		r, err := w.approved(p.Requirement)
		if err != nil {
			return Staged{}, err
		}
		if err := w.needUnfrozen(r); err != nil {
			return Staged{}, err
		}
		c, err := w.coverage(w.view, r)
		if err != nil {
			return Staged{}, err
		}
		if refusal := c.needComplete(r); refusal != nil {
			return Staged{}, refusal
		}
		return w.stageProposal(p, r, model.TestsChange, func(edit model.Edit) error { return w.needTestOrStub(r, edit) })
	})
}

func (w *workspace) needTestOrStub(r model.Requirement, edit model.Edit) error {
	if w.view.needRole(edit.Path, model.RoleCode) == nil && !project.Exists(w.disk, edit.Path) {
		return nil
	}
	if err := w.view.needRole(edit.Path, model.RoleTest); err != nil {
		return err
	}
	if owner, owned := w.disk.unitTestOwner(edit.Path); owned && owner.ID != r.ID {
		return w.needUnfrozen(owner)
	}
	return nil
}

// unitTestOwner finds the live requirement whose own unit tests are in a file.
func (v *view) unitTestOwner(file string) (model.Requirement, bool) {
	spec, _ := v.backlog() // the caller has a requirement from it
	build, _ := v.build()  // and the file's role
	for _, r := range spec.Requirements {
		// Every language names the file after the id, and asking it walks the project.
		number := r.ID[len(strings.TrimRight(r.ID, "0123456789")):]
		if r.Status != model.Retired && strings.Contains(file, number) && slices.Contains(build.UnitTestFiles(r.ID), file) {
			return r, true
		}
	}
	return model.Requirement{}, false
}

// ProposeCode stages production code, against a fresh RED bar or in REFACTOR.
func (e *Engine) ProposeCode(p Proposal) (Staged, error) {
	return changing(e, func(w *workspace) (Staged, error) {
		r, err := w.needCodePhase(p.Requirement)
		if err != nil {
			return Staged{}, err
		}
		return w.stageProposal(p, r, model.CodeChange, func(edit model.Edit) error { return w.view.needRole(edit.Path, model.RoleCode) })
	})
}

// MayChangeCode refuses as ProposeCode would, before any work is spent.
func (e *Engine) MayChangeCode(id string) error {
	_, err := reading(e, func(w *workspace) (model.Requirement, error) { return w.needCodePhase(id) })
	return err
}

func (w *workspace) needCodePhase(id string) (r model.Requirement, err error) {
	if id != "" {
		if r, err = w.approved(id); err != nil {
			return r, err
		}
	}
	state, now, err := w.bar()
	if err != nil {
		return r, err
	}
	refuse := func(why string) error {
		return model.Refuse("not_red", "production code changes only against failing tests or in REFACTOR, and %s", why).Then(w.next())
	}
	switch {
	case state.Run == nil:
		return r, refuse("the tests have not run yet")
	case state.Stale(now.digest):
		return r, model.Refuse("stale", "files have changed since the last run").Then(w.toGreen(r.ID))
	case state.Phase == model.Refactor:
		return r, nil
	case state.Phase == model.Green:
		return r, refuse("the bar is GREEN")
	case state.Run.Verdict == model.Undefined || state.Run.Verdict == model.Empty && len(state.Run.Results) == 0 && len(state.Work[r.ID].Red.Failed) == 0:
		return r, refuse("the last run was " + string(state.Run.Verdict))
	}
	if r.Status == model.Pending {
		progress, _, err := w.testProgress(r)
		if err != nil {
			return r, err
		}
		if progress != model.IsRed && progress != model.IsGreen {
			return r, refuse("no test of " + r.ID + " has run")
		}
	}
	return r, nil
}

func (w *workspace) stageProposal(p Proposal, r model.Requirement, kind model.ChangeKind, allowed func(model.Edit) error) (Staged, error) {
	drafts := newDrafts(w.view)
	drafts.put(p.Edits...)
	if p.Rewrite != nil {
		edits, err := p.Rewrite(drafts.files())
		if err != nil {
			return Staged{}, err
		}
		drafts.put(edits...)
	}
	for i := range drafts.edits {
		edit := &drafts.edits[i]
		var err error
		if edit.Path, err = project.CleanPath(edit.Path); err != nil {
			return Staged{}, err
		}
		if err := cmp.Or(allowed(*edit), w.needOpen(edit.Path)); err != nil {
			return Staged{}, err
		}
		edit.Summary = cmp.Or(edit.Summary, proposed)
	}
	return w.stageSet(model.ChangeSet{Kind: kind, Summary: p.Summary, Notes: p.Notes}, r, drafts.edits)
}
