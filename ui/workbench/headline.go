package workbench

import (
	"strings"
)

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
