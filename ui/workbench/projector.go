package workbench

import (
	tea "github.com/charmbracelet/bubbletea"

	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
)

func (a *app) toggleProjector() tea.Cmd {
	a.Projector = !a.Projector
	return nil
}

// roomyHeight is the least at which a text can spare rows for a tall bar.
const roomyHeight = 30

// barRows gives a fresh result the room for a headline, unless the room is
// reading something else.
func (a *app) barRows() int {
	reading := a.reviewing() || a.overlay != nil || a.focus == layout.Critique || a.stageName() == "spec" && a.focus != layout.Tests
	if reading && a.height < roomyHeight {
		return 1
	}
	if ground, _, _ := a.bar(); a.ASCII || reading || ground != themes.RedBar && ground != themes.GreenBar {
		return 3
	}
	return headlineRows
}

// drawProjectorBar says one thing: the gate if there is one, or else the result.
func (a *app) drawProjectorBar() {
	area := a.frame.Bar
	ground, word, why := a.bar()
	text := barText(ground, word, a.barSubject(), why)
	if set := a.review.current(); a.reviewing() {
		ground = themes.GateBar
		text = barText(ground, gateName(set.ChangeSet)+": "+gateQuestions[set.Kind])
	}
	a.canvas.Paint(area, ground)
	if area.H == headlineRows {
		rows := headline(word)
		beside := []canvas.Line{nil, barText(ground, a.barSubject()), barText(ground, why)}
		big := barText(ground, rows[0]).Width() + 2
		if width := big + max(beside[1].Width(), beside[2].Width()); width <= area.W {
			left, right := area.Center(width, area.H).CutLeft(big)
			for y, row := range rows {
				a.canvas.Put(left.Row(y), barText(ground, row))
			}
			a.canvas.PutRows(right, beside)
			return
		}
	}
	a.canvas.Put(area.Center(text.Width(), 1), text)
}
