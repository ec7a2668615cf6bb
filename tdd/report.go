package tdd

import (
	"cmp"

	"bdd/model"
	"bdd/model/parallel"
)

// Report is the whole backlog with its scenarios, results and evidence, as it
// is on disk.
type Report struct {
	Project      string
	Description  string
	Run          *model.Run // the last full run, or nil
	Stale        bool
	Requirements []Detail // without findings, routes or code
	Problems     []Problem
}

// Report traces every requirement.
func (e *Engine) Report() (Report, error) {
	return reading(e, func(w *workspace) (Report, error) {
		spec, err := w.disk.soundBacklog()
		if err != nil {
			return Report{}, err
		}
		state, err := w.state()
		if err != nil {
			return Report{}, err
		}
		report := Report{Project: spec.Project, Description: spec.Description, Run: state.Run, Stale: !w.isFresh()}
		if report.Problems, err = w.disk.drift(); err != nil {
			return report, err
		}
		report.Requirements = make([]Detail, len(spec.Requirements))
		errs := make([]error, len(spec.Requirements))
		parallel.Each(len(errs), func(i int) {
			report.Requirements[i].Requirement = spec.Requirements[i]
			_, errs[i] = w.addTrace(w.disk, &report.Requirements[i])
		})
		return report, cmp.Or(errs...)
	})
}
