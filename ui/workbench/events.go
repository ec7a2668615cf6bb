package workbench

import (
	"context"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/ui/workbench/layout"
)

func (a *app) observe() tea.Cmd {
	return a.background(func() outcome {
		err := a.Engine.Observe(a.ctx)
		return func() tea.Cmd { return a.fail(err) }
	})
}

// eventPause lets a chatty runner's lines gather, so that drawing them does not
// take a core from the tests.
const eventPause = 25 * time.Millisecond

func (a *app) listen() tea.Cmd {
	return a.background(func() outcome {
		events := a.events.Wait(a.ctx)
		return func() tea.Cmd { return tea.Batch(a.hear(events), a.later(eventPause, a.listen)) }
	})
}

// turnToWatchedRun shows a run that a save has started, where one pane hides the
// others, unless the user is at a gate or the news is good.
func (a *app) turnToWatchedRun(run *model.Run) {
	if run != nil && run.Verdict != model.Passed && a.overlay == nil && !a.reviewing() && !a.layoutRequest().Shows(layout.Tests) {
		a.focus = layout.Tests
	}
}

func (a *app) hear(events []model.Event) tea.Cmd {
	changed := false
	for _, event := range events {
		switch event := event.(type) {
		case model.ProjectChanged:
			changed = true
		case model.RunStarted:
			a.tests.begin(event, a.now())
		case model.RunOutput:
			a.tests.print(event.Line)
		case model.TestFinished:
			a.tests.add(event.Result)
		case model.RunFinished:
			stopped := errors.Is(event.Err, context.Canceled)
			if a.tests.finish(event, stopped); !stopped && len(a.jobs) == 0 {
				a.problem = nil
				a.fail(event.Err) // a job reports its own
				a.turnToWatchedRun(event.Run)
			}
		case model.Notice:
			a.record(event.Text)
		default:
			a.hearModel(event)
		}
	}
	a.showTests()
	if changed {
		return a.reload(nil)
	}
	return nil
}
