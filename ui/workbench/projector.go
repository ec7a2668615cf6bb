package workbench

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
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

var gateQuestions = map[model.ChangeKind]string{
	model.WordingChange: "IS THIS WHAT WE MEAN?",
	model.TestsChange:   "DO THESE TESTS CHECK IT?",
	model.CodeChange:    "DO WE TAKE THIS CHANGE?",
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

// letters is a font five dots high, with what the phases need. A row of dots
// is a word.
var letters = map[rune]string{
	'A': ".##. #..# #### #..# #..#",
	'C': ".### #... #... #... .###",
	'D': "###. #..# #..# #..# ###.",
	'E': "#### #... ###. #... ####",
	'F': "#### #... ###. #... #...",
	'G': ".### #... #.## #..# .###",
	'N': "#..# ##.# #.## #..# #..#",
	'O': ".##. #..# #..# #..# .##.",
	'R': "###. #..# ###. #.#. #..#",
	'T': "### .#. .#. .#. .#.",
}

const headlineRows = 4

// headline writes RED, GREEN or REFACTOR for the back of a room, two dots to a cell.
func headline(word string) (rows [headlineRows]string) {
	for _, letter := range word {
		dots := strings.Fields(letters[letter])
		dot := func(x, y int) int {
			if y--; y >= 0 && y < len(dots) && dots[y][x] == '#' { // one dot of margin above
				return 1
			}
			return 0
		}
		for row := range rows {
			for x := range dots[0] {
				rows[row] += []string{" ", "▀", "▄", "█"}[dot(x, 2*row)+2*dot(x, 2*row+1)]
			}
			rows[row] += " "
		}
	}
	return rows
}
