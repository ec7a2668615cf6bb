package tdd

import (
	"slices"

	"bdd/model"
)

// NextAfterRun is Next for the moment when a run has ended, which people wait
// on all day. While a requirement is RED or GREEN it does not criticise the
// rest of the backlog; marking the requirement still does.
func (e *Engine) NextAfterRun(run *model.Run) model.Next {
	next, err := reading(e, func(w *workspace) (model.Next, error) { return w.nextAfterRun(run), nil })
	if err != nil {
		return nextOf(err)
	}
	return next
}

func (w *workspace) nextAfterRun(run *model.Run) model.Next {
	if next, found := w.afterTrial(run); found {
		return next
	}
	if row := w.inCycle(); row != nil && len(w.stage.Sets()) == 0 {
		return w.chooseNext([]model.Row{*row}, row)
	}
	return w.next()
}

// afterTrial is the next step when staged files were tried, and are not fit for their gate.
func (w *workspace) afterTrial(run *model.Run) (next model.Next, found bool) {
	sets := w.stage.Sets()
	if !run.Staged || run.Verdict == model.Passed || len(sets) == 0 {
		return next, false
	}
	next.Requirement = sets[0].Requirement
	switch {
	case slices.ContainsFunc(sets, func(set model.ChangeSet) bool { return set.Kind == model.CodeChange && !set.Mark }):
		failed := run.BadResults()
		next.Action, next.Why = model.DoImplement, "The staged code does not pass yet."+w.view.regressions(failed)
	case run.Verdict == model.BuildFailed:
		next.Action, next.Why = model.DoFixFile, "The staged tests do not build."
	}
	return next, next.Why != ""
}

// inCycle is the only started requirement, if it is RED or GREEN and its own
// words draw no blocking finding. Errors are left for the full snapshot to find.
func (w *workspace) inCycle() *model.Row {
	r, ok := w.disk.onlyStarted()
	if !ok {
		return nil
	}
	progress, _, _ := w.testProgress(r)
	if progress != model.IsRed && progress != model.IsGreen || !w.isWellWorded(r) {
		return nil
	}
	return &model.Row{Requirement: r, Progress: progress}
}

// onlyStarted is the pending requirement that has scenarios, if there is just one.
func (v *view) onlyStarted() (r model.Requirement, ok bool) {
	spec, err := v.soundBacklog()
	found, featuresErr := v.features()
	if err != nil || featuresErr != nil {
		return r, false
	}
	if started := found.started(spec); len(started) == 1 {
		return started[0], true
	}
	return r, false
}

func (w *workspace) isWellWorded(r model.Requirement) bool {
	critic, err := w.critic()
	if err != nil {
		return false
	}
	spec, _ := w.disk.backlog() // r is one of its rows
	findings, err := w.disk.complete(spec, r, critic.Requirement(r))
	return err == nil && !slices.ContainsFunc(findings, model.Finding.Blocks)
}
