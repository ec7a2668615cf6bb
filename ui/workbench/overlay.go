package workbench

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/field"
	"bdd/ui/workbench/layout"
)

// overlay is something that takes the keys from the panes until it is closed.
type overlay interface{ scope() scope }

// typist is an overlay with a text field.
type typist interface{ typed(tea.KeyMsg) tea.Cmd }

// sheet is an overlay that is drawn over the panes.
type sheet interface {
	// heading names it, and size is the content that it would like room for.
	heading() (title string, aside canvas.Line)
	size() (width, height int)
	rows(width, height int) []canvas.Line
}

// scroller is text that may be longer than its window.
type scroller interface {
	Progress() (fraction float64, scrolls bool)
}

// Drawing and typing find these by assertion, which would fail in silence.
var (
	_ = []sheet{(*drafting)(nil), (*console)(nil), (*picker)(nil), (*reader)(nil)}
	_ = []scroller{(*drafting)(nil), (*reader)(nil)}
	_ = []typist{(*drafting)(nil), (*console)(nil), (*lineInput)(nil)}
)

func (a *app) show(o overlay) tea.Cmd {
	a.fail(a.keepDraft()) // a job that ends may open something over the form
	a.overlay = o
	return nil
}

func (a *app) closeOverlay() tea.Cmd {
	a.fail(a.keepDraft())
	closing, isLine := a.overlay.(*lineInput)
	a.overlay = nil
	if isLine && closing.changed != nil {
		return closing.changed("")
	}
	return nil
}

func (a *app) enter() tea.Cmd {
	switch open := a.overlay.(type) {
	case *picker:
		a.overlay = nil
		return open.choices[open.cursor].pick()
	case *lineInput:
		text := strings.TrimSpace(open.field.Text())
		if text == "" && open.required != "" {
			return a.say(open.required)
		}
		a.overlay = nil
		return open.done(text)
	}
	return a.open()
}

func (a *app) enterVerb() string {
	switch {
	case a.overlay != nil:
		return "confirm"
	case a.problem != nil || a.focus == layout.Tests && a.tests.run != nil:
		return "log"
	case a.canUnfold():
		return "unfold"
	}
	return ""
}

func (a *app) backVerb() string {
	switch {
	case a.overlay != nil:
		return ""
	case a.problem != nil:
		return "dismiss"
	case a.zoom:
		return "all panes"
	case a.backlog.filter != "":
		return "clear the filter"
	}
	return ""
}

func (a *app) quit() tea.Cmd {
	if a.overlay != nil {
		return a.closeOverlay()
	}
	return tea.Quit
}

// lineInput asks for one line of text, in the footer.
type lineInput struct {
	label    string
	field    *field.Field
	required string                    // what to say if it is left empty
	changed  func(text string) tea.Cmd // on each key, and with "" when it is closed
	done     func(text string) tea.Cmd
}

func (l *lineInput) scope() scope { return inLine }

func (l *lineInput) typed(key tea.KeyMsg) tea.Cmd {
	if l.field.Key(key); l.changed != nil {
		return l.changed(l.field.Text())
	}
	return nil
}

func (a *app) askLine(label, required string, done func(text string) tea.Cmd) tea.Cmd {
	return a.show(&lineInput{label: label, field: field.New(""), required: required, done: done})
}
