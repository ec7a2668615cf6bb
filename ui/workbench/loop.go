package workbench

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/tdd"
	"bdd/ui/workbench/layout"
)

// stage runs an operation that stages a change, and then turns to its gate.
func (a *app) stage(label string, operation func(context.Context) (tdd.Staged, error)) tea.Cmd {
	var staged tdd.Staged
	return a.start(label, func(ctx context.Context) (err error) {
		staged, err = operation(ctx)
		return err
	}, func() tea.Cmd { return a.showChange(staged) })
}

func (a *app) showChange(staged tdd.Staged) tea.Cmd {
	if !staged.Changed() {
		return a.say("There was nothing to change.")
	}
	return a.showStaged(staged.Set.ID)
}

func (a *app) generate(id string) tea.Cmd {
	label := "Generating the tests of " + id
	if a.llm.model != "" {
		return a.askModel(label, id, a.generateWithModel)
	}
	return a.stage(label, func(context.Context) (tdd.Staged, error) {
		generated, err := a.Engine.Generate(id, tdd.Everything, nil)
		return generated.Staged, err
	})
}

func (a *app) defineSteps() tea.Cmd {
	return a.stage("Defining the missing steps", func(context.Context) (tdd.Staged, error) {
		generated, err := a.Engine.GenerateMissingSteps()
		return generated.Staged, err
	})
}

func (a *app) test() tea.Cmd { return a.runTests(tdd.TestRequest{}, a.showSubject) }

func (a *app) tryStaged() tea.Cmd { return a.runTests(tdd.TestRequest{Staged: true}, nil) }

func (a *app) runTests(request tdd.TestRequest, then outcome) tea.Cmd {
	a.focus = layout.Tests
	return a.start("Running tests", func(ctx context.Context) error {
		_, err := a.Engine.Test(ctx, request)
		return err
	}, then)
}

func (a *app) toggleWatch() tea.Cmd {
	if a.unwatch != nil {
		a.unwatch()
		a.unwatch = nil
		a.record("No longer watching.")
		return nil
	}
	ctx, stop := context.WithCancel(a.ctx)
	a.unwatch = stop
	a.record("Watching: each save runs the tests.")
	return a.background(func() outcome {
		err := a.Engine.Watch(ctx)
		return func() tea.Cmd {
			if ctx.Err() != nil {
				return nil
			}
			return tea.Batch(a.toggleWatch(), a.fail(err))
		}
	})
}

// implement gives the work to the model if there is one, and else to the user.
func (a *app) implement(id string) tea.Cmd {
	if a.llm.model != "" {
		return a.askModel("Implementing "+id, id, a.Assistant.Implement)
	}
	if next := a.snapshot.Next; next.Action == model.DoImplement && next.At.File != "" {
		return a.openEditor(next.At)
	}
	if a.detail.ID == id && len(a.detail.ProductionFiles) > 0 {
		return a.openEditor(model.Position{File: a.detail.ProductionFiles[0]})
	}
	return a.pickCode()
}

func (a *app) stageAnswer() tea.Cmd {
	id := a.snapshot.Current
	return a.start("Staging the tutorial's worked answer", func(ctx context.Context) error { return a.Tutorial.StageAnswer(ctx, id) }, a.showSubject)
}

func (a *app) refactor() tea.Cmd {
	return a.start("Starting to refactor", func(context.Context) error { return a.Engine.Refactor("") }, nil)
}

func (a *app) mark(id string) tea.Cmd {
	return a.stage("Marking "+id, func(context.Context) (tdd.Staged, error) { return a.Engine.Mark(id, false) })
}

func (a *app) retire(id string) tea.Cmd {
	return a.stage("Retiring "+id, func(context.Context) (tdd.Staged, error) { return a.Engine.Retire(id) })
}

// markPassing needs no question of its own: the gate shows what is being accepted.
func (a *app) markPassing(id string) tea.Cmd {
	return a.stage("Marking "+id, func(context.Context) (tdd.Staged, error) { return a.Engine.Mark(id, true) })
}
