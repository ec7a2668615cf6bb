package tdd

import (
	"bdd/model"
	"bdd/spec/backlog"
	"bdd/tdd/evidence"
)

// Preview is what bdd makes of wording that has not been saved.
type Preview struct {
	Findings []model.Finding // the validator's, then the critique's; not located
	Criteria []model.PlannedCriterion
}

// Previewer returns a function that judges unsaved wording against the backlog
// as it is now, quickly enough for every keystroke. id is the requirement being
// reworded, or empty for a new one.
func (e *Engine) Previewer() (func(id string, words model.Wording) Preview, error) {
	return reading(e, func(w *workspace) (func(string, model.Wording) Preview, error) {
		spec, err := w.view.soundBacklog()
		if err != nil {
			return nil, err
		}
		index, err := w.view.index()
		if err != nil {
			return nil, err
		}
		compiler, _ := w.view.compiler() // with no language there are no routes to show
		newID := spec.NextID()
		return func(id string, words model.Wording) Preview {
			r := model.Requirement{ID: newID, Wording: words, Status: model.Pending}
			if id != "" {
				r.ID = id
			}
			critique := index.Check(r)
			if record, err := evidence.Load(w.view, r.ID); err == nil {
				record.Waive(words, critique)
			}
			preview := Preview{Findings: append(backlog.ValidateRequirement(r), critique...)}
			if compiler != nil {
				preview.Criteria = compiler.Plan(r).Criteria
			}
			return preview
		}, nil
	})
}
