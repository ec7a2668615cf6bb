// Package layout turns a terminal's size into the rectangles of the workbench.
package layout

import "bdd/ui/workbench/canvas"

// Pane is one of the five subjects.
type Pane int

// The panes, in the order of their number keys.
const (
	Backlog Pane = iota
	Critique
	Gherkin
	Diff
	Tests
	Panes // how many there are
)

func (p Pane) String() string {
	return [Panes]string{"Backlog", "Critique", "Gherkin", "Diff", "Tests"}[p]
}

// Mode is a way of arranging the panes.
type Mode int

// The modes.
const (
	TooSmall  Mode = iota
	Tabbed         // one pane under a row of tabs
	Columns        // every pane, boxed
	Projector      // one pane under a tall bar
)

// The least size that works, and the least that has room for two columns.
const (
	MinWidth      = 40
	MinHeight     = 12
	columnsWidth  = 100
	columnsHeight = 20
)

// Request is what an arrangement depends on.
type Request struct {
	Width, Height   int
	Focus           Pane
	Zoom, Projector bool
	Bar             int // rows for the projector's bar, where there is room
	Footer          int // rows of status, next step and keys; more than three when they wrap
	// Needs is how many rows, up to limit, a pane's content takes at a width.
	// With none, the pane folds to its title.
	Needs func(pane Pane, width, limit int) int
}

// Shows reports whether a pane is on the screen, which the footer has no say in.
func (r Request) Shows(pane Pane) bool {
	return pane == r.Focus || !r.Zoom && !r.Projector && !r.narrow()
}

func (r Request) narrow() bool { return r.Width < columnsWidth || r.Height < columnsHeight }

// Frame is where everything goes. What is not shown is empty.
type Frame struct {
	Mode                                  Mode
	Header, Bar, Tabs, Body, Rule, Footer canvas.Rect
	Box, Content                          [Panes]canvas.Rect
}

// Arrange lays out one frame.
func Arrange(r Request) Frame {
	var f Frame
	if r.Width < MinWidth || r.Height < MinHeight {
		return f
	}
	rest := canvas.Rect{W: r.Width, H: r.Height}
	rest, f.Footer = rest.CutBottom(min(r.Footer, r.Height-2))
	tabbed := r.narrow()
	if (tabbed || r.Projector) && r.Height >= columnsHeight && rest.H > MinHeight {
		rest, f.Rule = rest.CutBottom(1) // no border parts the pane from the footer
	}
	switch {
	case r.Projector:
		f.Mode = Projector
		f.Header, rest = rest.CutTop(1)
		f.Bar, f.Body = rest.CutTop(max(1, min(r.Bar, r.Height-columnsHeight+1)))
		f.Box[r.Focus] = f.Body
		_, content := f.Body.CutTop(min(2, f.Bar.H)) // a gap under the title, unless rows are scarce
		f.Content[r.Focus] = content.Inset(2, 0)
	case tabbed:
		f.Mode = Tabbed
		f.Bar, f.Body = rest.CutTop(1)
		f.Tabs, f.Box[r.Focus] = f.Body.CutTop(1)
		_, content := f.Box[r.Focus].CutTop(1)
		f.Content[r.Focus] = content.Inset(1, 0)
	default:
		f.Mode = Columns
		f.Header, rest = rest.CutTop(1)
		f.Bar, f.Body = rest.CutTop(1)
		if r.Zoom {
			f.stack(r, f.Body, r.Focus)
			break
		}
		left, right := f.Body.CutLeft(min(r.Width*2/5, 68))
		f.stack(r, left, Backlog, Critique)
		f.stack(r, right, Gherkin, Diff, Tests)
	}
	return f
}

// stack shares a column. Rows are dealt in rounds to the panes that still have
// something to show, two to one in favour of the focus, and what nobody needs
// goes to the last pane.
func (f *Frame) stack(r Request, column canvas.Rect, panes ...Pane) {
	const lidAndFloor = 2
	var heights, needs [Panes]int
	spare := column.H
	for _, pane := range panes {
		heights[pane] = 1
		if rows := r.Needs(pane, column.W-4, column.H); rows > 0 {
			heights[pane], needs[pane] = lidAndFloor+1, lidAndFloor+rows
		}
		spare -= heights[pane]
	}
	for dealt := true; dealt; {
		dealt = false
		for _, pane := range panes {
			share := 1
			if pane == r.Focus {
				share = 2
			}
			if share = min(share, spare, needs[pane]-heights[pane]); share > 0 {
				heights[pane], spare, dealt = heights[pane]+share, spare-share, true
			}
		}
	}
	heights[panes[len(panes)-1]] += spare
	for _, pane := range panes {
		f.Box[pane], column = column.CutTop(heights[pane])
		f.Content[pane] = f.Box[pane].Inset(2, 1)
	}
}
