package workbench

import (
	tea "github.com/charmbracelet/bubbletea"

	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/pager"
)

// distance is how far a movement key goes.
type distance int

const (
	byLine distance = iota
	byPage
	toEnd
)

// move goes down (direction 1) or up (-1) in whatever has the focus.
func (a *app) move(direction int, by distance) tea.Cmd {
	window := &a.pagers[a.focus]
	switch open := a.overlay.(type) {
	case *picker:
		open.cursor = step(open.cursor, len(open.choices), direction, by, &open.pager)
	case *reader:
		scroll(&open.pager, direction, by)
	case *console:
		scroll(&open.pager, direction, by)
	case nil:
		switch {
		case a.focus == layout.Backlog:
			return a.selectRow(step(a.backlog.cursor, a.backlog.Len(), direction, by, window))
		case a.focus == layout.Tests && by != byPage && len(a.tests.faults) > 1:
			a.selectFault(step(a.tests.cursor, len(a.tests.faults), direction, by, window))
		case by == byLine && a.frame.Mode != layout.Columns && a.focus != layout.Diff && !scrolls(window):
			return a.say("This pane shows it all. J and K turn to another requirement, and 1 lists them.")
		default:
			scroll(window, direction, by)
		}
	}
	return nil
}

// step moves a cursor through a list.
func step(cursor, length, direction int, by distance, window *pager.Pager) int {
	return max(0, min(cursor+direction*[]int{1, pageRows(window), length}[by], length-1))
}

func scroll(window *pager.Pager, direction int, by distance) {
	switch {
	case by == byLine:
		window.Scroll(direction)
	case by == byPage:
		window.Scroll(direction * pageRows(window))
	case direction > 0:
		window.End()
	default:
		window.Goto(0)
	}
}

func scrolls(window scroller) bool {
	_, scrolls := window.Progress()
	return scrolls
}

// turnRow selects another requirement, and leaves the focus where it is.
func (a *app) turnRow(direction int) tea.Cmd {
	return a.selectRow(step(a.backlog.cursor, a.backlog.Len(), direction, byLine, &a.pagers[layout.Backlog]))
}

// pageRows keeps one row of the old page in sight.
func pageRows(window *pager.Pager) int { return max(1, window.Height()-1) }
