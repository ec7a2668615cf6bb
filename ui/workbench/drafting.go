package workbench

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/tdd"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/form"
)

// drafting is the form, open on a requirement or on a new one.
type drafting struct {
	*form.Form
	id       string        // empty for a new requirement
	original model.Wording // what the form holds when nothing has been typed
	glyphs   *themes.Glyphs
}

func (d *drafting) scope() scope              { return inForm }
func (d *drafting) size() (width, height int) { return 96, 26 }

func (d *drafting) typed(key tea.KeyMsg) tea.Cmd {
	d.Key(key)
	return nil
}

func (d *drafting) rows(width, height int) []canvas.Line { return d.Rows(width, height, d.glyphs) }

func (d *drafting) heading() (title string, aside canvas.Line) {
	if aside = d.Tally(d.glyphs); d.id == "" {
		return "New requirement", aside
	}
	return "Reword " + d.id, aside
}

func (a *app) draft() tea.Cmd { return a.reword("") }

func (a *app) reword(id string) tea.Cmd {
	a.outgrowProblem()
	d := &drafting{id: id, glyphs: a.glyphs}
	for _, row := range a.snapshot.Rows {
		if id != "" && row.ID == id {
			d.original = row.Wording
		}
	}
	start := d.original
	if a.Tutorial != nil {
		if suggested, ok := a.Tutorial.Rewording(id); ok {
			start = suggested
			a.say("The tutorial has suggested this wording. ctrl+r brings back the old one.")
		}
	}
	if kept, found, err := loadDraft(a.Engine.Root(), id); found {
		start = kept
		a.say("This is the draft that you left. ctrl+r drops it.")
	} else {
		a.fail(err)
	}
	d.Form = form.New(start)
	a.show(d)
	return a.background(func() outcome {
		preview, err := a.Engine.Previewer()
		vocabulary, _ := a.Engine.Steps() // with no language, there is none to offer
		var steps []string
		for _, definition := range vocabulary.Definitions {
			if !definition.Compiled {
				steps = append(steps, strings.Trim(definition.Pattern, "^$"))
			}
		}
		return func() tea.Cmd {
			if err != nil {
				return a.fail(err)
			}
			d.Offer(steps)
			d.Judge(func(w model.Wording) ([]model.Finding, []model.PlannedCriterion) {
				judged := preview(id, w)
				return judged.Findings, judged.Criteria
			})
			return nil
		}
	})
}

func (a *app) form() *drafting {
	d, _ := a.overlay.(*drafting)
	return d
}

func (a *app) formMove(by int) tea.Cmd {
	a.form().Move(by)
	return nil
}

func (a *app) formEnter() tea.Cmd {
	if a.form().OnLast() {
		return a.submitForm()
	}
	return a.formMove(1)
}

func (a *app) formEnterVerb() string {
	if a.form().OnLast() {
		return "stage"
	}
	return "next"
}

func (a *app) resetForm() tea.Cmd {
	a.form().Set(a.form().original)
	return nil
}

// submitForm closes the form at once, so that a second enter stages nothing
// twice. If the engine refuses, the form comes back as it was.
func (a *app) submitForm() tea.Cmd {
	d, root := a.form(), a.Engine.Root()
	wording := d.Wording()
	a.closeOverlay()
	var staged tdd.Staged
	var refused error
	return a.start("Staging the wording", func(context.Context) error {
		if d.id == "" {
			staged, refused = a.Engine.Draft(wording, "")
		} else {
			staged, refused = a.Engine.Reword(d.id, wording)
		}
		if refused != nil {
			return nil
		}
		return dropDraft(root, d.id)
	}, func() tea.Cmd {
		switch {
		case refused != nil && a.overlay == nil:
			a.show(d)
			if label, found := d.ShowFault(); found && model.Refused(refused, "invalid_requirement") {
				return a.say("Not staged. Mend " + label + " first.")
			}
			return a.say(sentence(refused.Error()))
		case refused != nil:
			return a.fail(refused)
		case !staged.Changed():
			return a.say("The wording is as it was.")
		}
		return a.showStaged(staged.Set.ID)
	})
}

// keepDraft saves what an open form holds, for the next time that it is opened.
func (a *app) keepDraft() error {
	d := a.form()
	switch {
	case d == nil:
		return nil
	case d.Wording().Equal(form.New(d.original).Wording()):
		return dropDraft(a.Engine.Root(), d.id)
	}
	return saveDraft(a.Engine.Root(), d.id, d.Wording())
}
