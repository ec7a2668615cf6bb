package workbench

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/ui/workbench/field"
	"bdd/ui/workbench/layout"
)

// input takes what the terminal sent. Quick typing arrives as one message, and
// is split so that each key meets the screen that the one before it made.
func (a *app) input(key tea.KeyMsg) tea.Cmd {
	// Alt with a key is sent as esc and then that key, and tmux reads any esc so
	// for half a second. Only a text field has a use for alt.
	if _, typing := a.overlay.(typist); key.Alt && (!typing || !field.EditsByWord(key)) {
		key.Alt = false
		return tea.Batch(a.press(tea.KeyMsg{Type: tea.KeyEsc}), a.press(key))
	}
	if key.Type != tea.KeyRunes || key.Paste || len(key.Runes) == 1 {
		return a.press(key)
	}
	cmds := make([]tea.Cmd, len(key.Runes))
	for i, r := range key.Runes {
		cmds[i] = a.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	return tea.Batch(cmds...)
}

func (a *app) press(key tea.KeyMsg) tea.Cmd {
	a.notice = ""
	if a.question != nil {
		if a.lastKey = keyName(key.String()); key.Type != tea.KeyCtrlZ {
			return a.answer(key)
		}
		a.cancelQuestion()
	}
	if b := a.bindingFor(key); b != nil {
		a.lastKey = keyName(key.String())
		defer a.review.acknowledge()
		if why := b.unavailable(); why != "" {
			return a.say(why)
		}
		return b.do(slices.Index(b.Keys(), key.String()))
	}
	if text, ok := a.overlay.(typist); ok {
		return text.typed(key)
	}
	if key.Paste {
		return a.say("Pasted text goes only into text fields.")
	}
	return nil
}

func (a *app) bindingFor(key tea.KeyMsg) *binding {
	if key.Paste {
		return nil
	}
	scope := a.scope()
	for i, b := range a.keys {
		if b.scope&scope != 0 && slices.Contains(b.Keys(), key.String()) {
			return &a.keys[i]
		}
	}
	return nil
}

func (a *app) scope() scope {
	if a.overlay != nil {
		return a.overlay.scope()
	}
	return onPanes
}

func keyName(key string) string {
	if key == " " {
		return "space"
	}
	return key
}

func (a *app) focusOn(pane layout.Pane) tea.Cmd {
	a.focus = (pane + layout.Panes) % layout.Panes
	return nil
}

// back undoes the innermost thing that is open.
func (a *app) back() tea.Cmd {
	switch {
	case a.overlay != nil:
		return a.closeOverlay()
	case a.problem != nil:
		a.problem = nil
	case a.zoom:
		a.zoom = false
	case a.backlog.filter != "":
		return a.filterBacklog("")
	default:
		a.focus = layout.Backlog
	}
	return nil
}

// open goes one level into what has the focus.
func (a *app) open() tea.Cmd {
	switch {
	case a.problem != nil || a.focus == layout.Tests:
		return a.openLog()
	case a.welcoming() && (a.next().Action == model.DoInit || a.next().Action == model.DoDraft):
		return a.doNext()
	case a.welcoming():
		return a.say(a.whyNoRows())
	case a.canUnfold():
		return a.turnPart(1)
	case a.focus == layout.Backlog:
		return a.focusOn(layout.Critique)
	case a.focus == layout.Critique:
		return a.focusOn(layout.Gherkin)
	}
	a.zoom = true
	return nil
}

func (a *app) suspend() tea.Cmd {
	a.fail(a.keepDraft())
	return tea.Suspend
}
