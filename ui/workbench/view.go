package workbench

import (
	"fmt"
	"strings"

	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
)

// View draws the frame that Update arranged.
func (a *app) View() string {
	theme := a.theme
	if a.Projector {
		theme = a.projectorTheme
	}
	screen := a.canvas.Clear(a.width, a.height, theme)
	if a.frame.Mode == layout.TooSmall {
		notice := fmt.Sprintf("%s. bdd needs %dx%d, and this is %dx%d.", a.snapshot.Phase, layout.MinWidth, layout.MinHeight, a.width, a.height)
		a.canvas.PutRows(screen, canvas.Text(themes.Plain, strings.TrimPrefix(notice, ". ")).Wrap(screen.W))
		return a.canvas.String()
	}
	a.drawHeader()
	a.drawBar()
	open, covered := a.overlay.(sheet)
	switch {
	case covered && a.frame.Mode != layout.Columns:
	case a.welcoming():
		if !covered {
			a.drawWelcome()
		}
	default:
		a.drawTabs()
		for pane := range layout.Panes {
			a.drawPane(pane)
		}
	}
	if covered {
		a.drawSheet(open)
	}
	a.canvas.Fill(a.frame.Rule, canvas.Span{Text: a.glyphs.Box.Top, Role: themes.Border})
	a.canvas.PutRows(a.frame.Footer, last(a.footer, a.frame.Footer.H))
	return a.canvas.String()
}

func (a *app) drawTabs() {
	tabs := a.tabs(true)
	if tabs.Width() > a.frame.Tabs.W {
		tabs = a.tabs(false)
	}
	a.canvas.Put(a.frame.Tabs, tabs)
	if loop := a.loopLine(); tabs.Width()+loop.Width()+4 <= a.frame.Tabs.W {
		a.canvas.PutRight(a.frame.Tabs.Inset(1, 0), loop)
	}
}

func (a *app) tabs(numbered bool) canvas.Line {
	var tabs canvas.Line
	for pane := range layout.Panes {
		number := " "
		if numbered {
			number = fmt.Sprintf(" %d ", pane+1)
		}
		switch pane {
		case a.focus:
			tabs = append(tabs, canvas.Span{Text: number + pane.String() + " ", Ground: themes.AccentBar})
		case a.focus - 1:
			tabs = tabs.Add(themes.Muted, number).Add(themes.Plain, pane.String()+" ")
		default:
			tabs = tabs.Add(themes.Muted, number).Add(themes.Plain, pane.String())
		}
	}
	return tabs
}

func (a *app) drawPane(pane layout.Pane) {
	box, content := a.frame.Box[pane], a.frame.Content[pane]
	if box.Empty() {
		return
	}
	about, aside := [layout.Panes]func() (string, canvas.Line){a.backlogHeading, a.critiqueHeading, a.gherkinHeading, a.diffHeading, a.testsHeading}[pane]()
	var title canvas.Line
	switch {
	case a.frame.Mode == layout.Projector:
		title = canvas.Text(themes.Accent, fmt.Sprintf("%d %s", pane+1, strings.ToUpper(pane.String())))
	case a.frame.Mode == layout.Tabbed:
	case pane == a.focus:
		title = canvas.Text(themes.Accent, fmt.Sprintf("%d %s", pane+1, pane))
	default:
		title = canvas.Text(themes.Muted, fmt.Sprintf("%d ", pane+1)).Add(themes.Strong, pane.String())
	}
	if title != nil && about != "" {
		title = title.Add(themes.Plain, "  ")
	}
	a.drawBox(box, pane == a.focus, title.Add(themes.Plain, about), aside)

	window := &a.pagers[pane]
	if pane == layout.Diff && a.reviewing() {
		var strip canvas.Rect
		strip, content = content.CutTop(1)
		a.canvas.Put(strip, a.partStrip(strip.W))
	}
	rows := window.Visible()
	if pane != a.focus {
		rows = withoutSelection(rows)
	}
	a.canvas.PutRows(content, rows)
	a.drawThumb(window, canvas.Rect{X: box.X + box.W - 1, Y: content.Y, W: 1, H: content.H}, pane == a.focus)
}

// withoutSelection leaves a pane that has lost the focus only its pointer.
func withoutSelection(rows []canvas.Line) []canvas.Line {
	for i, row := range rows {
		if len(row) > 0 && row[0].Ground == themes.Selected {
			rows[i] = row.Restyle(0, 1<<30, func(span *canvas.Span) { span.Ground = themes.Plain })
		}
	}
	return rows
}

// drawBox draws a whole border where there are columns, and elsewhere a rule.
func (a *app) drawBox(box canvas.Rect, focused bool, title, aside canvas.Line) {
	border, role := a.glyphs.Box, themes.Border
	if focused {
		border = a.glyphs.FocusBox
	}
	if a.frame.Mode != layout.Columns {
		box = box.Row(0)
	} else if focused {
		role = themes.Accent
	}
	a.canvas.Box(box, border, role)
	space := canvas.Text(themes.Plain, " ")
	lid := box.Row(0).Inset(2, 0)
	if width := aside.Width(); width > 0 && width+min(title.Width(), 20)+6 <= lid.W {
		lid = a.canvas.PutRight(lid, space.Join(aside).Join(space))
	}
	if title.Width() > 0 {
		a.canvas.Put(lid, space.Join(title.Fit(lid.W-3, a.glyphs.Ellipsis)).Join(space))
	}
}

func (a *app) drawThumb(window scroller, track canvas.Rect, focused bool) {
	progress, scrolls := window.Progress()
	if !scrolls || track.Empty() {
		return
	}
	thumb, role := track, themes.Muted
	if focused {
		role = themes.Accent
	}
	thumb.H = max(1, track.H/6)
	thumb.Y += int(progress * float64(track.H-thumb.H))
	a.canvas.Fill(thumb, canvas.Span{Text: a.glyphs.Thumb, Role: role})
}

func (a *app) drawSheet(open sheet) {
	box := a.frame.Body
	_, content := box.Inset(1, 0).CutTop(1)
	if a.frame.Mode == layout.Columns {
		a.canvas.Fade(box)
		width, height := open.size()
		box = box.Inset(2, 1).Center(width+6, height+4)
		content = box.Inset(3, 2)
	}
	a.canvas.Paint(box, themes.Plain)
	title, aside := open.heading()
	a.drawBox(box, true, canvas.Text(themes.Accent, title), aside)
	a.canvas.PutRows(content, open.rows(content.W, content.H))
	if text, ok := open.(scroller); ok {
		a.drawThumb(text, canvas.Rect{X: box.X + box.W - 1, Y: content.Y, W: 1, H: content.H}, true)
	}
}
