package workbench

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/tdd"
	"bdd/tdd/assist"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/diffview"
	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/pager"
)

// modelJob is the model's work on an id or a description.
type modelJob func(ctx context.Context, text string) (assist.Outcome, error)

func (a *app) askModel(label, text string, job modelJob) tea.Cmd {
	a.focus = layout.Diff
	var done assist.Outcome
	return a.start(label, func(ctx context.Context) (err error) {
		done, err = job(ctx, text)
		return err
	}, func() tea.Cmd {
		if len(done.Staged) == 0 {
			a.say("There was nothing for the model to change.")
			return a.showSubject()
		}
		a.say(done.Warning)
		return a.showStaged(done.Staged[0].Set.ID)
	})
}

func (a *app) generateWithModel(ctx context.Context, id string) (assist.Outcome, error) {
	generated, err := a.Assistant.Generate(ctx, id, tdd.Everything)
	return assist.Outcome{Staged: []tdd.Staged{generated.Staged}, Warning: generated.Warning}, err
}

func (a *app) pickModelJob() tea.Cmd {
	describe := func(then func(description string) tea.Cmd) outcome {
		return func() tea.Cmd { return a.askLine("Describe it:", "Say what it should do, in a sentence or two.", then) }
	}
	deliver := func(label string, ids ...string) outcome {
		return func() tea.Cmd {
			return a.deliver(label, func(ctx context.Context) (assist.Delivery, error) { return a.Assistant.Deliver(ctx, ids, nil) })
		}
	}
	var choices []choice
	if id := a.backlog.selected().ID; id != "" {
		on := func(label string, job modelJob) outcome {
			return func() tea.Cmd { return a.askModel(label+" "+id, id, job) }
		}
		choices = []choice{
			{"Reword", id + " against its critique", on("Rewording", a.Assistant.Reword)},
			{"Write steps", "for what the rules cannot compile in " + id, on("Writing the steps of", a.Assistant.WriteSteps)},
			{"Implement", id + ", tried in the sandbox first", on("Implementing", a.Assistant.Implement)},
			{"Refactor", "a suggestion that keeps the bar GREEN", on("Refactoring for", a.Assistant.Refactor)},
			{"Deliver", id + ", stopping at each gate", deliver("Delivering "+id, id)},
			{"Deliver all", "every open requirement, stopping at each gate", deliver("Delivering the backlog")},
		}
	}
	split := describe(func(text string) tea.Cmd {
		return a.askModel("Drafting", text, func(ctx context.Context, text string) (assist.Outcome, error) {
			return a.Assistant.Split(ctx, text, "")
		})
	})
	greenfield := describe(func(text string) tea.Cmd {
		return a.deliver("Building", func(ctx context.Context) (assist.Delivery, error) { return a.Assistant.Greenfield(ctx, text, nil) })
	})
	return a.pick("Ask "+a.llm.model+" to", append(choices,
		choice{"Split", "a description into requirements", split},
		choice{"Greenfield", "from a description to working code, through both gates", greenfield},
	))
}

// deliver runs the whole loop, and then shows the code that it applied, which
// has passed no gate.
func (a *app) deliver(label string, run func(context.Context) (assist.Delivery, error)) tea.Cmd {
	a.focus = layout.Diff
	var done assist.Delivery
	var applied pager.Sequence
	var stopped error
	glyphs := a.glyphs
	cmd := a.start(label, func(ctx context.Context) error {
		done, stopped = run(ctx)
		for _, set := range done.Applied {
			for _, file := range set.Files {
				heading := canvas.Text(themes.Strong, file.Path).Add(themes.Muted, "  "+set.Summary)
				applied = append(applied, pager.Page{{Text: heading}}, diffview.View{Diff: diffview.New(file), Glyphs: glyphs}, pager.Page{{}})
			}
		}
		return nil
	}, func() tea.Cmd {
		news := done.Warnings
		for _, left := range done.GivenUp {
			news = append(news, "Gave up on "+left.ID+": "+sentence(left.Why))
		}
		a.say(strings.Join(news, " "))
		if done.Waiting != nil {
			stopped = done.Waiting
		}
		if applied != nil && a.overlay == nil {
			code := &reader{title: "The model's code, applied. u takes back one step at a time"}
			code.pager.Show(applied)
			a.show(code)
		}
		return tea.Batch(a.fail(stopped), a.showSubject())
	})
	a.jobs[len(a.jobs)-1].gated = true
	return cmd
}
