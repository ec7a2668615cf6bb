package workbench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestTheManualHoldsTheKeyTable(t *testing.T) {
	const manual, start, end = "../../docs/workbench.md", "<!-- keys -->\n", "<!-- end of keys -->"
	var table strings.Builder
	table.WriteString("| Group | Key | What it does |\n|---|---|---|\n")
	keys, listed := new(app).keyTable(), 0
	for _, group := range keyGroups {
		heading := group
		for _, b := range keys {
			if b.group == group {
				fmt.Fprintf(&table, "| %s | `%s` | %s |\n", heading, strings.ReplaceAll(b.Help().Key, " ", "` `"), b.Help().Desc)
				heading, listed = "", listed+1
			}
		}
	}
	if listed != len(keys) {
		t.Errorf("%d of %d keys are in a group that is shown", listed, len(keys))
	}
	content, err := os.ReadFile(manual)
	must(t, err)
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(content), "\r\n", "\n"), start)
	_, after, _ := strings.Cut(rest, end)
	golden(t, manual, before+start+table.String()+end+after)
}

func TestNoKeyMeansTwoThingsNorIsTakenFromAField(t *testing.T) {
	taken := map[string]scope{}
	for _, b := range new(app).keyTable() {
		for _, key := range b.Keys() {
			if taken[key]&b.scope != 0 {
				t.Errorf("%q is bound twice", key)
			}
			if taken[key] |= b.scope; len(key) == 1 && b.scope&(inForm|inConsole|inLine) != 0 {
				t.Errorf("%q could not be typed", key)
			}
		}
	}
}

func TestAnUnavailableKeySaysWhy(t *testing.T) {
	b := withBacklog(t, Options{}, addNumbers)
	for key, why := range map[string]string{
		"a": "Nothing is staged.", "W": "no blocking finding", "M": "The model is turned off.", "T": "Only the demo", "u": "Undo the wording of REQ-001?",
		"f": "✗ ", "d": "✗ ", // the engine's own refusals
	} {
		b.press(key)
		b.see(why)
		b.press("esc")
	}
}

func withAlt(name string) tea.KeyMsg {
	key := keyNamed(name)
	key.Alt = true
	return key
}

func TestAKeyHardOnTheHeelsOfEscIsBothKeys(t *testing.T) {
	for _, open := range []string{"n", "/", "?", "+", "u"} {
		for _, key := range []string{"q", "?", "3", "esc", "tab"} {
			slow, quick := withBacklog(t, Options{}, addNumbers), withBacklog(t, Options{}, addNumbers)
			slow.press(open, "esc", key)
			quick.press(open)
			quick.send(withAlt(key))
			quick.press()
			if quick.screen() != slow.screen() || quick.quit != slow.quit {
				t.Errorf("%s, then esc and %s at once: quit is %v, on\n%s\nwant %v, on\n%s", open, key, quick.quit, quick.screen(), slow.quit, slow.screen())
			}
		}
	}
}

func TestAltStillMovesAndDeletesByWordInAField(t *testing.T) {
	b := withBacklog(t, Options{})
	b.press("n")
	b.hurry("one two three four")
	for _, key := range []string{"backspace", "b", "left", "d", "f"} {
		b.send(withAlt(key))
	}
	b.hurry("!")
	b.see("Title one  three!")
}

func TestAnyKeysInAnyStateDrawAScreen(t *testing.T) {
	var keys, names []string
	for _, b := range new(app).keyTable() {
		for _, key := range b.Keys() {
			keys = append(keys, keyName(key))
		}
	}
	for name := range states {
		names = append(names, name)
	}
	slices.Sort(names)
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range names {
		for range 5 {
			s := newScene(t, Options{}, "")
			states[name](s)
			for range 60 {
				if random.IntN(10) == 0 {
					s.resize(random.IntN(140), random.IntN(40))
				}
				s.press(keys[random.IntN(len(keys))])
				if rows := strings.Count(s.View(), "\n") + 1; rows != max(s.height, 1) {
					t.Fatalf("%s: %d rows in a window of %d", name, rows, s.height)
				}
			}
		}
	}
}
