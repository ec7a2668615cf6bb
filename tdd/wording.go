package tdd

import (
	"cmp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/backlog"
	"bdd/spec/trace"
	"bdd/tdd/evidence"
)

// Staged is the result of an operation that stages a change.
type Staged struct {
	// Set is the change set that now holds the change. It is the zero value
	// when there was nothing to change.
	Set model.ChangeSet
	// Requirement is the row concerned, as it is staged.
	Requirement model.Requirement
}

// Changed reports whether anything was staged.
func (s Staged) Changed() bool { return s.Set.ID != "" }

// stageSet stages edits that were computed from the view.
func (w *workspace) stageSet(header model.ChangeSet, r model.Requirement, edits []model.Edit) (Staged, error) {
	header.Author, header.Requirement = w.author, r.ID
	set, changed, err := w.stage.Add(header, w.stillProposed(edits))
	if err != nil || !changed {
		return Staged{Requirement: r}, err
	}
	return Staged{Set: set, Requirement: r}, nil
}

// stageRow stages a change to an existing row, together with other edits.
func (w *workspace) stageRow(header model.ChangeSet, spec *backlog.Backlog, r model.Requirement, others ...model.Edit) (Staged, error) {
	edits, err := rowEdits(spec, r)
	if err != nil {
		return Staged{}, err
	}
	return w.stageSet(header, r, append(edits, others...))
}

func rowEdits(spec *backlog.Backlog, r model.Requirement) ([]model.Edit, error) {
	editor := spec.Edit()
	if err := editor.Set(r); err != nil {
		return nil, err
	}
	return editor.Edits(), nil
}

func wordingSet(summary string, notes ...string) model.ChangeSet {
	return model.ChangeSet{Kind: model.WordingChange, Summary: summary, Notes: notes}
}

// Draft stages a new requirement for gate 1, in the backlog file named by file
// or else in the root one. It refuses invalid wording, but not findings of the
// critique: those can be reworded or waived.
func (e *Engine) Draft(words model.Wording, file string) (Staged, error) {
	return changing(e, func(w *workspace) (Staged, error) {
		spec, err := w.view.soundBacklog()
		if err != nil {
			return Staged{}, err
		}
		r := model.Requirement{ID: spec.NextID(), Wording: trimmed(words), Status: model.Pending}
		if refusal := invalid(r); refusal != nil {
			refusal.Next = model.Next{Action: model.DoDraft, Why: refusal.Next.Why}
			return Staged{}, refusal
		}
		editor := spec.Edit()
		if err := editor.Add(file, r); err != nil {
			return Staged{}, err
		}
		return w.stageSet(wordingSet("Draft "+r.ID+": "+r.Title), r, editor.Edits())
	})
}

// Reword stages new wording for gate 1; empty parts of words keep what is
// there. A draft that has become valid turns pending, and so does an
// implemented requirement whose criteria change.
func (e *Engine) Reword(id string, words model.Wording) (Staged, error) {
	return changing(e, func(w *workspace) (Staged, error) {
		spec, old, err := w.editable(id)
		if err != nil {
			return Staged{}, err
		}
		r, words := old, trimmed(words)
		r.Title, r.Story = cmp.Or(words.Title, old.Title), cmp.Or(words.Story, old.Story)
		if len(words.Criteria) > 0 {
			r.Criteria = words.Criteria
		}
		header := wordingSet("Reword " + r.ID + ": " + r.Title)
		r.Status = w.statusAfterRewording(r)
		if old.Status == model.Implemented && r.Status == model.Pending {
			header.Notes = []string{"Its criteria change, so " + r.ID + " is reopened and must be proven again."}
		}
		if refusal := invalid(r); refusal != nil {
			return Staged{}, refusal
		}
		carried, err := w.carryProof(old, r)
		if err != nil {
			return Staged{}, err
		}
		return w.stageRow(header, spec, r, carried...)
	})
}

func (w *workspace) statusAfterRewording(r model.Requirement) model.Status {
	pending := r
	pending.Status = model.Pending
	if r.Status == model.Draft && invalid(pending) == nil {
		return model.Pending
	}
	// Judge against the disk, so that putting the old words back closes it again.
	if _, approved, err := w.disk.requirement(r.ID); err == nil && approved.Status == model.Implemented && r.Status != model.Retired {
		if sameCriteria(approved.Criteria, r.Criteria) {
			return model.Implemented
		}
		return model.Pending
	}
	return r.Status
}

func sameCriteria(a, b []string) bool {
	digests := func(criteria []string) []string {
		all := make([]string, len(criteria))
		for i, text := range criteria {
			all[i] = trace.CriterionDigest(text)
		}
		slices.Sort(all)
		return all
	}
	return slices.Equal(digests(a), digests(b))
}

// carryProof keeps an implemented requirement proven when only its story changes.
func (w *workspace) carryProof(old, r model.Requirement) ([]model.Edit, error) {
	record, err := evidence.Load(w.view, r.ID)
	if err != nil || r.Status != model.Implemented || record.Proof == nil || record.Proof.Wording != evidence.WordingDigest(old.Wording) {
		return nil, err
	}
	if sameCriteria(old.Criteria, r.Criteria) && old.Story != r.Story {
		record.Proof.Wording = evidence.WordingDigest(r.Wording)
		edit, err := record.Edit("the proof covers the new story")
		return []model.Edit{edit}, err
	}
	return nil, nil
}

// editable returns a row that can be changed: one whose mark is not waiting.
func (w *workspace) editable(id string) (*backlog.Backlog, model.Requirement, error) {
	spec, r, err := w.view.requirement(id)
	if err != nil {
		return nil, r, err
	}
	for _, set := range w.stage.Sets() {
		if set.Mark && set.Requirement == r.ID {
			return nil, r, model.Refuse("mark_staged", "%s is about to be marked implemented", r.ID).Then(decide(set))
		}
	}
	return spec, r, nil
}

func trimmed(words model.Wording) model.Wording {
	clean := model.Wording{Title: strings.TrimSpace(words.Title), Story: strings.TrimSpace(words.Story)}
	for _, text := range words.Criteria {
		if text = strings.TrimSpace(text); text != "" {
			clean.Criteria = append(clean.Criteria, text)
		}
	}
	return clean
}

// invalid refuses wording that the validator would not accept.
func invalid(r model.Requirement) *model.Refusal {
	findings := backlog.ValidateRequirement(r)
	if len(findings) == 0 {
		return nil
	}
	messages := make([]string, len(findings))
	for i, finding := range findings {
		messages[i] = strings.TrimSuffix(finding.Message, ".")
	}
	return model.Refuse("invalid_requirement", "%s", strings.Join(messages, "; ")).
		Then(model.Next{Action: model.DoReword, Requirement: r.ID, Why: sentence(findings[0].Fix)})
}

// SetFeature stages the feature file that a requirement's scenarios belong in.
func (e *Engine) SetFeature(id, file string) (Staged, error) {
	return changing(e, func(w *workspace) (Staged, error) {
		spec, r, err := w.editable(id)
		if err != nil {
			return Staged{}, err
		}
		if r.FeatureFile, err = featurePath(file); err != nil {
			return Staged{}, err
		}
		return w.stageRow(testsSet("Keep the scenarios of "+r.ID+" in "+r.FeatureFile), spec, r)
	})
}

// Included is the result of Include.
type Included struct {
	Staged
	File, Parent string
	Created      bool
}

// Include stages an include of file in the backlog file from, or else in the
// root one. A file that does not exist yet is created.
func (e *Engine) Include(file, from string) (Included, error) {
	return changing(e, func(w *workspace) (Included, error) {
		spec, err := w.view.soundBacklog()
		if err != nil {
			return Included{}, err
		}
		editor := spec.Edit()
		result := Included{Parent: project.BacklogFile}
		if result.Created, err = editor.Include(file, from); err != nil {
			return Included{}, err
		}
		edits := editor.Edits()
		after, err := w.newView(project.Overlay(w.view, edits...)).soundBacklog()
		if err != nil {
			return Included{}, err
		}
		result.File = file
		if at := slices.IndexFunc(after.Files, func(f string) bool { return !slices.Contains(spec.Files, f) }); at >= 0 {
			result.File = after.Files[at]
		}
		if at := slices.IndexFunc(edits, func(edit model.Edit) bool { return edit.Path != result.File }); at >= 0 {
			result.Parent = edits[at].Path
		}
		result.Staged, err = w.stageSet(wordingSet("Include "+result.File), model.Requirement{}, edits)
		return result, err
	})
}
