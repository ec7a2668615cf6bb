package tdd

import (
	"slices"

	"bdd/model"
)

// Snapshot reads the whole project. It never fails: what cannot be read is the
// snapshot's Problem, and mending it is the next step.
func (e *Engine) Snapshot() model.Snapshot {
	snapshot, err := reading(e, func(w *workspace) (model.Snapshot, error) {
		snapshot := w.snapshot()
		e.latest.Store(w)
		return snapshot, nil
	})
	if err != nil {
		return model.Snapshot{Phase: model.Start, Problem: model.AsRefusal(err), Next: nextOf(err)}
	}
	return snapshot
}

func (w *workspace) snapshot() model.Snapshot {
	snapshot := model.Snapshot{Phase: model.Start, Sets: w.reviewSets()}
	if err := w.fill(&snapshot); err != nil {
		snapshot.Problem, snapshot.Next = model.AsRefusal(err), nextOf(err)
	}
	snapshot.Current = snapshot.Next.Requirement
	return snapshot
}

func (w *workspace) fill(snapshot *model.Snapshot) error {
	// Walking the tree and reading the backlog do not need each other.
	walked := make(chan struct{})
	go func() {
		defer close(walked)
		snapshot.Stale, _ = w.stale() // an error here is met again by whatever needs the sources
	}()
	defer func() { <-walked }()

	state, err := w.state()
	if err != nil {
		return err
	}
	snapshot.Phase, snapshot.Run, snapshot.History = state.Phase, state.Run, state.History
	snapshot.Trial = w.trial()
	if log, err := w.loadReviewLog(); err == nil {
		snapshot.Activity = log.Activity
	}
	if build, err := w.view.build(); err == nil {
		snapshot.Language = build.Language().Name
	}
	spec, err := w.view.backlog()
	if model.Refused(err, "no_project") && w.isAdoptable() {
		return model.AsRefusal(err).Then(model.Next{Action: model.DoAdopt, Why: "The project has scenarios already. Adopt them."})
	}
	if err != nil {
		return err
	}
	snapshot.Project = spec.Project
	rows, underWay, err := w.rows()
	snapshot.Rows = rows
	if err != nil {
		return err
	}
	snapshot.Next = w.chooseNext(rows, underWay)
	return nil
}

// List returns the backlog, staged over disk, with no findings or progress.
func (e *Engine) List() (project string, rows []model.Row, err error) {
	rows, err = reading(e, func(w *workspace) ([]model.Row, error) {
		spec, err := w.view.soundBacklog()
		if err != nil {
			return nil, err
		}
		project = spec.Project
		return w.plainRows(spec.Requirements), nil
	})
	return project, rows, err
}

func (w *workspace) plainRows(requirements []model.Requirement) []model.Row {
	rows := make([]model.Row, len(requirements))
	for i, r := range requirements {
		rows[i] = model.Row{Requirement: r, Staged: w.differsFromDisk(r)}
	}
	return rows
}

func isOpen(r model.Requirement) bool {
	return r.Status != model.Implemented && r.Status != model.Retired
}

// rows is the backlog with findings and progress. underWay is the started
// requirement that most needs attention, or nil.
func (w *workspace) rows() (rows []model.Row, underWay *model.Row, err error) {
	spec, err := w.view.backlog()
	if err != nil {
		return nil, nil, err
	}
	rows = w.plainRows(spec.Requirements)
	findings, err := w.view.findings(isOpen)
	if err != nil {
		return rows, nil, err
	}
	for i := range rows {
		row := &rows[i]
		row.Findings = findings[i]
		started, err := w.setProgress(row)
		if err != nil {
			return rows, nil, err
		}
		if started && (underWay == nil || urgency(row.Progress) > urgency(underWay.Progress)) {
			underWay = row
		}
	}
	return rows, underWay, nil
}

// urgency ranks started requirements: finish what is RED before anything else.
func urgency(progress model.Progress) int {
	return slices.Index([]model.Progress{model.NeedsWording, model.Ready, model.IsGreen, model.HasTests, model.IsRed}, progress)
}

func (w *workspace) setProgress(row *model.Row) (started bool, err error) {
	switch {
	case row.Staged || slices.ContainsFunc(w.stage.Sets(), func(set model.ChangeSet) bool { return set.Requirement == row.ID }):
		row.Progress = model.AtGate
	case row.Status == model.Implemented:
		row.Progress = model.IsDone
	case row.Status == model.Retired:
		row.Progress = model.IsRetired
	case row.Status == model.Draft:
		row.Progress = model.NeedsWording
	default:
		row.Progress, started, err = w.testProgress(row.Requirement)
		if model.Refused(err, "no_language") {
			err = nil // the next step says so; the backlog is still worth showing
		}
		if slices.ContainsFunc(row.Findings, model.Finding.Blocks) {
			row.Progress = model.NeedsWording
		}
	}
	return started, err
}
