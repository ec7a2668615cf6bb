package workbench

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/tdd"
	"bdd/ui/workbench/layout"
)

// noWayForward is a refusal's advice that space does not follow. Accepting tests
// that were edited after RED takes a key of its own.
var noWayForward = []model.Action{model.DoNothing, model.DoStatus, model.DoMarkPassed}

// next is the way forward from the error on the screen, or else the loop's.
func (a *app) next() model.Next {
	if a.problem != nil && !slices.Contains(noWayForward, a.problem.Next.Action) {
		return a.problem.Next
	}
	if row := a.backlog.selected(); a.mayStart(row) {
		return tdd.ToGenerate(row.ID)
	}
	return a.snapshot.Next
}

// mayStart reports whether a row may go ahead of the one that the loop would
// start next, which is merely the first in the backlog.
func (a *app) mayStart(row model.Row) bool {
	first := a.backlog.current.Progress
	return row.Progress == model.Ready && row.ID != a.snapshot.Current && len(a.snapshot.Sets) == 0 &&
		(first == model.Ready && a.snapshot.Next.Action == model.DoGenerate || first == model.NeedsWording && a.snapshot.Next.Action == model.DoReword)
}

// nextStep is what space does now, and the word for it.
func (a *app) nextStep() (verb string, do outcome) {
	next := a.next()
	id := next.Requirement
	on := func(do func(id string) tea.Cmd) outcome { return func() tea.Cmd { return do(id) } }
	edit := func() tea.Cmd { return a.openEditor(next.At) }
	switch next.Action {
	case model.DoInit:
		return "start a project", a.pickLanguage
	case model.DoDraft:
		return "new requirement", a.draft
	case model.DoReword:
		return "reword", on(a.reword)
	case model.DoReview:
		switch {
		case !a.review.allSeen() || a.focus != layout.Diff || !a.pagers[layout.Diff].AtEnd():
			return "read on", a.readOn
		case a.review.offSummary():
			return "summary", a.readOn
		}
		return "", a.readOn
	case model.DoDiscard:
		return "discard", func() tea.Cmd { return a.discard(next.Digest) }
	case model.DoGenerate:
		return "generate tests", on(a.generate)
	case model.DoDefineSteps:
		return "define the steps", a.defineSteps
	case model.DoWriteSteps:
		return "write the step", edit
	case model.DoFixFile:
		if next.At.File == "" {
			return "log", a.openLog
		}
		return "fix it", edit
	case model.DoLink:
		return "link", on(a.link)
	case model.DoTest, model.DoInstall:
		return "test", a.test
	case model.DoImplement:
		return "implement", on(a.implement)
	case model.DoRefactor:
		return "refactor", a.refactor
	case model.DoMark:
		return "mark implemented", on(a.mark)
	case model.DoMarkPassed:
		return "accept as passing", on(a.markPassing)
	case model.DoAccept:
		return "accept the change", func() tea.Cmd {
			return a.stage("Accepting", func(context.Context) (tdd.Staged, error) { return a.Engine.Accept(id) })
		}
	case model.DoAdopt:
		return "adopt", a.adopt
	case model.DoPickModel:
		if a.Assistant != nil {
			return "pick a model", a.pickModel
		}
	case model.DoTrust:
		return "review the request", a.askTrust
	case model.DoList, model.DoStatus, model.DoNothing:
	}
	return "", func() tea.Cmd { return a.reload(a.showSubject) }
}

func (a *app) nextVerb() string {
	verb, _ := a.nextStep()
	return verb
}

func (a *app) doNext() tea.Cmd {
	_, do := a.nextStep()
	a.problem = nil
	return do()
}
