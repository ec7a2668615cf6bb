package workbench

import (
	"context"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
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
