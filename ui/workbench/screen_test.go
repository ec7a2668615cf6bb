package workbench

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/themes"
	"bdd/ui/workbench/layout"
)

var update = flag.Bool("update", false, "rewrite the golden screens and the manual's key table")

func golden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		must(t, os.WriteFile(path, []byte(got), 0o666))
	}
	want, err := os.ReadFile(path)
	if must(t, err); got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("%s is out of date; go test ./ui/workbench -update rewrites it as:\n%s", path, got)
	}
}

func TestPictures(t *testing.T) {
	for _, picture := range []struct {
		state, layout string
		width, height int
	}{
		{"gate 2", "full", 120, 32}, {"red", "full", 120, 32},
		{"red", "split", 50, 24}, {"gate 2", "smallest", 40, 12},
		{"gate 1", "projector", 80, 24}, {"summary", "projector", 80, 24},
	} {
		s := newScene(t, Options{ASCII: true, Projector: picture.layout == "projector"}, "")
		s.resize(picture.width, picture.height)
		states[picture.state](s)
		screen := regexp.MustCompile(`(?m) +$`).ReplaceAllString(s.screen(), "")
		golden(t, "testdata/"+picture.layout+"-"+fileName(picture.state)+".txt", screen+"\n")
	}
}

// Each size is drawn in one state, the states taking turns; around the sizes
// where the layout changes, every state is drawn.
func TestNoSizeOverflows(t *testing.T) {
	names := slices.Sorted(maps.Keys(states))
	edge := func(n int, edges ...int) bool { return slices.Contains(edges, n) || slices.Contains(edges, n+1) }
	for turn, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, Options{Theme: "dark"}, " 合計を計算する 👩‍👩‍👧 e\u0301 🇯🇵 ❤️ "+strings.Repeat("長", 40))
			states[name](s)
			question := s.question
			for width := range 251 {
				for height := range 71 {
					if (width+3*height)%len(names) != turn && (!edge(width, 1, 40, 100, 250) || !edge(height, 1, 12, 20, 70)) {
						continue
					}
					s.Projector = (width+height)%3 == 0
					s.resize(width, height)
					s.question = question
					s.arrange()
					rows := strings.Split(s.View(), "\n")
					if len(rows) != max(height, 1) {
						t.Fatalf("%dx%d has %d rows", width, height, len(rows))
					}
					for y, row := range rows[:height] {
						if got := ansi.StringWidth(row); got != width {
							t.Fatalf("row %d of %dx%d is %d wide: %q", y, width, height, got, row)
						}
					}
				}
			}
		})
	}
}

const hostile = "\x1b[2J\x1b[8mhidden\x1b]0;title\a\r\b\u009b1A\u202eevil\u2066\u200b\U000e0041\xff"

func TestOutsideTextCannotControlTheTerminal(t *testing.T) {
	ours := regexp.MustCompile(`\x1b\[(0|1|4|7|1;7|7;1|1;4;4|4;4)m`) // all that mono uses; 8 would conceal
	for name, enter := range states {
		s := newScene(t, Options{Theme: "mono"}, hostile)
		enter(s)
		for _, size := range [][2]int{{250, 70}, {50, 24}} {
			s.resize(size[0], size[1])
			for _, r := range ours.ReplaceAllString(s.View(), "") {
				if r != '\n' && (!unicode.IsGraphic(r) || r == unicode.ReplacementChar) {
					t.Fatalf("%s lets %U through:\n%q", name, r, s.View())
				}
			}
		}
	}
}

func TestAGateShowsEveryCharacter(t *testing.T) {
	line := strings.Repeat("wide 幅 ", 30) + hostile + strings.Repeat(" ", 200) + "tail"
	for _, keys := range [][]string{nil, {"v"}} {
		s := newScene(t, Options{}, "")
		s.gate(model.TestsChange, model.FileChange{Path: "a.txt", Action: model.Create, After: []byte(line + "\n")})
		s.resize(60, 70)
		s.press(keys...)
		shown := strings.NewReplacer(" ", "", "\n", "", "↪ +", "", "│", "").Replace(s.screen())
		if want := strings.ReplaceAll(themes.Safe(line), " ", ""); !strings.Contains(shown, want) || !strings.Contains(want, "^[[8mhidden") {
			t.Errorf("want %s in:\n%s", want, s.screen())
		}
	}
}

func TestASCIIDrawsNothingElse(t *testing.T) {
	for name, enter := range states {
		for _, projector := range []bool{false, true} {
			s := newScene(t, Options{ASCII: true, Projector: projector}, "")
			enter(s)
			if at := strings.IndexFunc(s.View(), func(r rune) bool { return r > unicode.MaxASCII }); at >= 0 {
				t.Errorf("%s:\n%s", name, s.screen())
			}
		}
	}
}

func TestEveryLayoutNamesThePhaseAndTheNextStep(t *testing.T) {
	for _, size := range [][2]int{{40, 12}, {80, 24}, {200, 14}, {100, 20}, {250, 70}} {
		for _, projector := range []bool{false, true} {
			s := newScene(t, Options{Projector: projector}, "")
			s.resize(size[0], size[1])
			states["stale"](s)
			s.see("RED, stale", "Next  Write the code", "space implement", "? help")
		}
	}
}

func TestResizingKeepsTheReadingPosition(t *testing.T) {
	s := newScene(t, Options{}, "")
	var text []byte
	for i := range 300 {
		text = fmt.Appendf(text, "line %03d %s\n", i, strings.Repeat("word ", 20))
	}
	s.gate(model.TestsChange, model.FileChange{Path: "a.txt", Action: model.Create, After: text})
	s.press("ctrl+d", "ctrl+d", "ctrl+d")
	top := s.pagers[layout.Diff].Top()
	for _, size := range [][2]int{{40, 12}, {5, 5}, {250, 70}, {120, 32}} {
		if s.resize(size[0], size[1]); top == 0 || s.pagers[layout.Diff].Top() != top || s.backlog.selected().ID != "REQ-002" {
			t.Fatalf("at %v the top is item %d, not %d", size, s.pagers[layout.Diff].Top(), top)
		}
	}
}

func TestHunkKeysJumpBetweenChanges(t *testing.T) {
	s := newScene(t, Options{}, "")
	before := "first\n" + strings.Repeat("same\n", 50) + strings.Repeat("second\n", 40) + strings.Repeat("again\n", 50) + "third\n"
	after := strings.NewReplacer("first", "FIRST", "second", "SECOND", "third", "THIRD").Replace(before)
	s.gate(model.CodeChange, model.FileChange{Path: "a.txt", Before: []byte(before), After: []byte(after)})
	s.press("}")
	s.miss("FIRST")
	s.press("}")
	s.see("142 - third", "142 + THIRD")
	s.press("{", "{")
	s.see("+ FIRST")
}

func TestRunsThatAreNotEvidenceSaySo(t *testing.T) {
	for text, run := range map[string]model.Run{
		"Quick news from a warm lane": {Warm: true},
		"A trial of staged files":     {Staged: true},
		"Only some of the tests":      {Filter: model.Filter{Requirement: "REQ-002"}},
	} {
		s := newScene(t, Options{}, "")
		s.cut()
		run.Verdict, run.Started, run.Results = model.Passed, s.clock, []model.Result{{Name: "Two numbers", Outcome: model.TestPassed}}
		s.publish(model.RunStarted{}, model.RunFinished{Run: &run})
		s.see(text, "RED  REQ-002  2 failed")
	}
}

func TestWarmNewsStaysUntilTheFullRunEnds(t *testing.T) {
	s := newScene(t, Options{}, "")
	s.cut()
	warm := model.Run{Warm: true, Verdict: model.BuildFailed, Started: s.clock}
	s.publish(model.RunStarted{Warm: true}, model.RunFinished{Run: &warm}, model.RunStarted{})
	s.see("Quick news", "Running tests", "RED, stale  REQ-002  quick news: it does not build")
	s.publish(model.RunFinished{Run: &model.Run{Verdict: model.Passed, Started: s.clock.Add(1)}})
	s.miss("Quick news")
}

func TestARunnerThatCannotStartIsAnErrorAndNotRed(t *testing.T) {
	s := newScene(t, Options{}, "")
	states["error"](s)
	s.press("j", "1")
	s.see("ERROR", "Go is not installed.", "brew install go")
	s.press("esc")
	s.miss("not installed")
}
