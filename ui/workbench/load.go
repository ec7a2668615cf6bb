package workbench

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/ui/workbench/layout"
)

// loader keeps one read of each kind in flight, however fast they are asked for.
type loader struct {
	loaded                     bool
	loading, again             bool
	waiting                    []outcome // for the next read to start
	loadingDetail, detailAgain bool
}

// reload takes a new snapshot. then, if given, runs once the screen holds a
// snapshot that was taken after this call.
func (a *app) reload(then outcome) tea.Cmd {
	if then != nil {
		a.waiting = append(a.waiting, then)
	}
	if a.loading {
		a.again = true
		return nil
	}
	waiting, known, finished := a.waiting, a.review.sets, a.tests.finished
	a.loading, a.again, a.waiting = true, false, nil
	return a.background(func() outcome {
		snapshot := a.Engine.Snapshot()
		sets, index := prepareSets(snapshot.Sets, known, a.Engine.Detail), indexRows(snapshot)
		examples := failedExamples(a.Engine, snapshot.Run, snapshot.Trial, finished)
		return func() tea.Cmd {
			a.loading, a.tests.examples = false, examples
			cmds := []tea.Cmd{a.take(snapshot, index, sets)}
			for _, then := range waiting {
				cmds = append(cmds, then())
			}
			if a.again {
				cmds = append(cmds, a.reload(nil))
			}
			return tea.Batch(cmds...)
		}
	})
}

// take puts a snapshot on the screen. It moves neither the focus nor a cursor
// that the user has taken elsewhere.
func (a *app) take(snapshot model.Snapshot, index rowIndex, sets []stagedSet) tea.Cmd {
	id := a.backlog.selected().ID
	if id == "" || id == a.snapshot.Current && snapshot.Current != "" {
		id = snapshot.Current
	}
	if snapshot.Next != a.snapshot.Next || snapshot.Stale != a.snapshot.Stale {
		a.outgrowProblem()
	}
	if a.snapshot, a.loaded = snapshot, true; snapshot.Run != nil {
		a.runCounts = snapshot.Run.Counts()
	}
	a.backlog.rowIndex = index
	a.backlog.refilter(id)
	a.takeSets(sets)
	a.showTests()
	return a.selectRow(a.backlog.cursor)
}

// showSubject turns to what the loop is about, after the user has moved it on.
func (a *app) showSubject() tea.Cmd {
	a.review.acknowledge()
	a.zoom = a.zoom && a.reviewing()
	switch a.snapshot.Next.Action {
	case model.DoReview, model.DoDiscard:
		a.focus = layout.Diff
	case model.DoImplement, model.DoWriteSteps, model.DoDefineSteps, model.DoMark, model.DoMarkPassed, model.DoFixFile:
		a.focus = layout.Tests
	case model.DoReword, model.DoGenerate:
		a.focus = layout.Critique
	case model.DoDraft:
		a.focus = layout.Backlog
	default:
	}
	if a.snapshot.Current == "" {
		return nil
	}
	a.backlog.refilter(a.snapshot.Current)
	return a.selectRow(a.backlog.cursor)
}

// stayWith is showSubject, but keeps to the requirement that the user has been
// working on if that can be started.
func (a *app) stayWith(id string) tea.Cmd {
	cmd := a.showSubject()
	if !slices.ContainsFunc(a.snapshot.Rows, func(row model.Row) bool { return row.ID == id && a.mayStart(row) }) {
		return cmd
	}
	a.backlog.refilter(id)
	return tea.Batch(cmd, a.selectRow(a.backlog.cursor))
}

// loadDetail reads the selected requirement. Until it comes the panes keep the
// one before, which is calmer than a blank.
func (a *app) loadDetail() tea.Cmd {
	if a.loadingDetail {
		a.detailAgain = true
		return nil
	}
	row := a.backlog.selected()
	a.loadingDetail, a.detailAgain = true, false
	return a.background(func() outcome {
		detail, err := a.Engine.Detail(row.ID)
		if err != nil {
			detail.Row = row // the snapshot's next step says what is wrong
		}
		return func() tea.Cmd {
			moved := detail.ID != a.detail.ID
			firstScenarios := len(a.detail.Scenarios) == 0
			a.detail, a.loadingDetail = detail, false
			a.showCritique(moved)
			a.showGherkin(moved || firstScenarios)
			if a.detailAgain {
				return a.loadDetail()
			}
			return nil
		}
	})
}
