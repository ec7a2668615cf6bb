package workbench

import (
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/tdd/assist"
	"bdd/ui/workbench/layout"
)

// Assistant does the jobs that need a model. Each stages what it makes, and
// reports its progress on the engine's bus.
type Assistant interface {
	// Model finds the model to use, or says why there is none.
	Model(ctx context.Context) (string, error)
	Models(ctx context.Context) ([]assist.Installed, error)
	Use(ctx context.Context, name string) error

	Split(ctx context.Context, description, file string) (assist.Outcome, error)
	Reword(ctx context.Context, id string) (assist.Outcome, error)
	Generate(ctx context.Context, id string, parts model.Parts) (assist.Generated, error)
	WriteSteps(ctx context.Context, id string) (assist.Outcome, error)
	Implement(ctx context.Context, id string) (assist.Outcome, error)
	Refactor(ctx context.Context, id string) (assist.Outcome, error)

	// With no reviewer, these wait at each gate until a human has answered it.
	Deliver(ctx context.Context, ids []string, review assist.Reviewer) (assist.Delivery, error)
	Greenfield(ctx context.Context, description string, review assist.Reviewer) (assist.Delivery, error)
}

// modelState is what the screen knows of the model.
type modelState struct {
	model   string
	missing *model.Refusal // why there is none, once that is known
	caller  string         // the model of the call under way
	doing   string
	reply   []string // its lines so far
}

func (s *modelState) streaming() bool { return s.reply != nil }

func (s *modelState) absence() string {
	if s.missing == nil {
		return "Still looking for a model."
	}
	cause, _, _ := strings.Cut(s.missing.Message, " (") // m shows the particulars
	return sentence(cause) + " Rules write the tests, you the code. m looks for one."
}

func (a *app) findModel() tea.Cmd {
	if a.Assistant == nil {
		return nil
	}
	return a.background(func() outcome {
		name, err := a.Assistant.Model(a.ctx)
		return func() tea.Cmd {
			a.foundModel(name, err)
			return nil
		}
	})
}

func (a *app) foundModel(name string, err error) {
	a.llm.model, a.llm.missing = name, nil
	if err != nil {
		a.llm.model, a.llm.missing = "", model.AsRefusal(err)
	}
	a.showGherkin(false) // it may hold the opening screen
}

func (a *app) pickModel() tea.Cmd {
	var installed []assist.Installed
	var current string
	var missing error
	return a.start("Looking for models", func(ctx context.Context) error {
		current, missing = a.Assistant.Model(ctx)
		installed, _ = a.Assistant.Models(ctx) // missing has the reason
		return ctx.Err()
	}, func() tea.Cmd {
		a.foundModel(current, missing)
		switch {
		case len(installed) == 0 && missing != nil && a.llm.missing.Next.Action == model.DoPickModel:
			return a.say(a.llm.absence())
		case len(installed) == 0:
			return a.fail(missing)
		}
		choices := make([]choice, len(installed))
		for i, one := range installed {
			name := one.Name
			choices[i] = choice{name: name, about: fmt.Sprintf("%.1f GB", float64(one.Size)/1e9), pick: func() tea.Cmd {
				return a.start("Choosing "+name, func(ctx context.Context) error { return a.Assistant.Use(ctx, name) }, a.findModel)
			}}
			if name == current {
				choices[i].about += ", in use"
			}
		}
		return a.pick("Models", choices)
	})
}

func (a *app) hearModel(event model.Event) {
	s := &a.llm
	switch event := event.(type) {
	case model.CallStarted:
		s.caller, s.doing, s.reply = event.Model, event.Job, []string{""}
	case model.CallText:
		if end := len(s.reply) - 1; end >= 0 {
			s.reply = append(s.reply[:end], strings.Split(s.reply[end]+event.Text, "\n")...)
		}
	case model.CallFinished:
		s.reply = nil
		cost := fmt.Sprintf("%d tokens in, %d out", event.Usage.InputTokens, event.Usage.OutputTokens)
		if event.Usage.Tokens() == 0 { // Ollama counts only at the end
			cost = "unfinished"
		}
		a.record(fmt.Sprintf("%s, %s: %s, %s.", s.caller, s.doing, cost, seconds(event.Usage.Duration)))
		a.pagers[layout.Diff].Goto(0)
	}
	a.showReview()
}
