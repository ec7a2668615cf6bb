package workbench

import (
	tea "github.com/charmbracelet/bubbletea"

	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/pager"
)

// choice is a row of a picker.
type choice struct {
	name, about string
	pick        outcome
}

// picker chooses one of a few things.
type picker struct {
	title   string
	choices []choice
	names   int // the width of the longest
	cursor  int
	pager   pager.Pager
	glyphs  *themes.Glyphs
}

func (a *app) pick(title string, choices []choice) tea.Cmd {
	a.outgrowProblem()
	p := &picker{title: title, choices: choices, glyphs: a.glyphs}
	for _, c := range choices {
		p.names = max(p.names, canvas.Text(themes.Plain, c.name).Width())
	}
	return a.show(p)
}

func (a *app) pickUnlessOne(title string, choices []choice) tea.Cmd {
	if len(choices) == 1 {
		return choices[0].pick()
	}
	return a.pick(title, choices)
}

func (p *picker) scope() scope                   { return inPicker }
func (p *picker) heading() (string, canvas.Line) { return p.title, nil }
func (p *picker) size() (width, height int)      { return 72, len(p.choices) }
func (p *picker) Len() int                       { return len(p.choices) }

func (p *picker) Rows(item, width int) []canvas.Line {
	c := p.choices[item]
	line := canvas.Text(themes.Plain, c.name).Pad(p.names+2, themes.Plain).Add(themes.Muted, c.about)
	return []canvas.Line{listRow(line, nil, width, item == p.cursor, p.glyphs)}
}

func (p *picker) rows(width, height int) []canvas.Line {
	p.pager.Show(p)
	p.pager.Resize(width, height)
	p.pager.Reveal(p.cursor)
	return p.pager.Visible()
}

// listRow is one row of a list, with an aside against the right edge.
func listRow(text, aside canvas.Line, width int, chosen bool, glyphs *themes.Glyphs) canvas.Line {
	pointer := "  "
	if chosen {
		pointer = glyphs.Pointer + " "
	}
	room := width - aside.Width()
	row := canvas.Text(themes.Accent, pointer).Join(text).Fit(room, glyphs.Ellipsis).Pad(room, themes.Plain).Join(aside)
	if chosen {
		return row.On(themes.Selected)
	}
	return row
}
