package workbench

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/tdd"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/pager"
)

func (a *app) pickLanguage() tea.Cmd {
	var choices []choice
	for _, language := range tdd.Languages() {
		at := len(choices)
		if language.Name == a.snapshot.Language { // the build that is here already
			at = 0
		}
		choices = slices.Insert(choices, at, choice{language.Title, language.Framework, func() tea.Cmd {
			var done tdd.Initialised
			return a.start("Starting a "+language.Title+" project", func(ctx context.Context) (err error) {
				done, err = a.Engine.Init(ctx, language.Name, "")
				return err
			}, func() tea.Cmd {
				news := []string{"Created " + strings.Join(done.Created, ", ") + "."}
				for _, need := range done.Missing {
					news = append(news, "The tests need "+need.Name+": "+need.Install)
				}
				return a.say(strings.Join(news, " "))
			})
		}})
	}
	return a.pick("Start a project in", choices)
}

// adopt runs the tests first, so that only what passes is called implemented.
func (a *app) adopt() tea.Cmd {
	var adopted tdd.Adopted
	a.focus = layout.Tests
	return a.start("Adopting", func(ctx context.Context) (err error) {
		adopted, err = a.Engine.Adopt(ctx, true)
		return err
	}, func() tea.Cmd {
		var page pager.Page
		for _, left := range adopted.Skipped {
			page.Add(canvas.Text(themes.Strong, model.Position{File: left.File, Line: left.Line}.Place()), canvas.Text(themes.Plain, sentence(left.Why)), nil)
		}
		if page != nil && a.overlay == nil {
			a.showText("Not adopted", page)
		}
		return a.showChange(adopted.Staged)
	})
}

// askTrust puts what the project asks the user to agree to.
func (a *app) askTrust() tea.Cmd {
	var consents []tdd.Consent
	return a.start("Reading the request", func(context.Context) (err error) {
		consents, err = a.Engine.Consents()
		return err
	}, func() tea.Cmd {
		var choices []choice
		for _, consent := range consents {
			choices = append(choices, choice{name: consent.Question, pick: func() tea.Cmd {
				return a.ask(&question{text: consent.Question, effect: "It is remembered for this checkout.", verb: "agree", yes: func() tea.Cmd {
					return a.start("Agreeing", func(context.Context) error { return a.Engine.Trust(consent) }, a.findModel)
				}})
			}})
		}
		if len(choices) == 0 {
			return a.say("There is nothing left to agree to.")
		}
		return a.pickUnlessOne("The project asks", choices)
	})
}
