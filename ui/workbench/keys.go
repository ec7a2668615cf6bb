package workbench

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/ui/workbench/layout"
)

// scope is where a key works.
type scope uint8

const (
	onPanes scope = 1 << iota
	inForm
	inConsole
	inLine
	inPicker
	inReader

	scrolling  = onPanes | inPicker | inReader
	overlays   = inForm | inConsole | inLine | inPicker | inReader
	everywhere = onPanes | overlays
)

// binding is a row of the key table, which feeds dispatch, the footer, the help
// and the manual.
type binding struct {
	key.Binding
	group string
	scope scope
	do    func(nth int) tea.Cmd // nth says which of the row's keys it was
	needs []func() string       // each says why the key is unavailable, or ""
	hint  func() string         // its label in the footer, when it belongs there
}

func (b *binding) unavailable() string {
	for _, need := range b.needs {
		if why := need(); why != "" {
			return why
		}
	}
	return ""
}

func (b *binding) when(needs ...func() string) *binding {
	b.needs = needs
	return b
}

// hinted puts the key in the footer whenever it is available and apt.
func (b *binding) hinted(label string, apt func() bool) {
	b.hint = func() string {
		if apt != nil && !apt() {
			return ""
		}
		return label
	}
}

// keyTable lists every key. Within a group, the order is the footer's.
func (a *app) keyTable() []binding {
	var table []binding
	var group string
	var where scope
	// Keys after a bar work but are not listed.
	pair := func(keys, help string, do func(nth int) tea.Cmd) *binding {
		listed, _, _ := strings.Cut(keys, " | ")
		all := strings.Fields(strings.Replace(keys, " | ", " ", 1))
		if all[0] == "space" {
			all[0] = " "
		}
		table = append(table, binding{Binding: key.NewBinding(key.WithKeys(all...), key.WithHelp(listed, help)), group: group, scope: where, do: do})
		return &table[len(table)-1]
	}
	add := func(keys, help string, do func() tea.Cmd) *binding {
		return pair(keys, help, func(int) tea.Cmd { return do() })
	}
	// Pairs list the key that goes forwards first, unless they are brackets.
	forwards := func(nth int) int { return 1 - 2*(nth%2) }
	nextIs := func(action model.Action) func() bool { return func() bool { return a.next().Action == action } }
	selected := func(do func(id string) tea.Cmd) func() tea.Cmd {
		return func() tea.Cmd { return do(a.backlog.selected().ID) }
	}
	idle, row, gate, llm := a.needIdle, a.needRow, a.needGate, a.needModel
	calm := func() bool { return len(a.snapshot.Sets) == 0 }
	// A key is not offered beside a space that does the same.
	offer := func(action model.Action) func() bool {
		return func() bool { return calm() && len(a.snapshot.Rows) > 0 && a.next().Action != action }
	}

	group, where = "Loop", onPanes
	add("space", "do the next step; it never approves", a.doNext).when(a.needStep).hint = a.nextVerb

	group = "Gate"
	add("a", "approve, then y to confirm", func() tea.Cmd { return a.approve(false) }).when(gate, a.needDecidable).hinted("approve", a.review.allSeen)
	add("A", "approve code, and mark it implemented if the bar turns GREEN", func() tea.Cmd { return a.approve(true) }).
		when(gate, a.needCode, a.needDecidable).hinted("approve and mark", a.review.allSeen)
	add("x", "reject with a reason, then y to confirm", a.reject).when(gate, a.needDecidable).hinted("reject", nil)
	pair("[ ]", "previous or next file, folded ones too", func(nth int) tea.Cmd { return a.turnPart(-forwards(nth)) }).when(gate).
		hinted("file", func() bool { return a.review.current().toRead > 1 || a.review.currentPart().folded })
	pair("{ }", "previous or next hunk", func(nth int) tea.Cmd { return a.turnHunk(-forwards(nth)) }).when(gate)
	pair("< >", "previous or next change set", func(nth int) tea.Cmd { return a.turnSet(-forwards(nth)) }).when(gate).
		hinted("change set", func() bool { return len(a.review.sets) > 1 })
	add("v", "unified or side by side", a.toggleSideBySide).when(gate).
		hinted("side by side", func() bool {
			return a.focus == layout.Diff && a.width >= sideBySideWidth && !a.review.currentPart().isSummary()
		})
	add("S", "try the staged files in the sandbox", a.tryStaged).when(gate, idle)

	group = "Demo"
	add("T", "stage the tutorial's worked answer", a.stageAnswer).when(a.needTutorial, idle).
		hinted("worked answer", func() bool { return nextIs(model.DoImplement)() && a.Tutorial.HasAnswer(a.snapshot.Current) })

	group = "Move" // early, so that the projector, which has no tabs, finds room for it
	pair("1 2 3 4 5", "Backlog, Critique, Gherkin, Diff or Tests", func(nth int) tea.Cmd { return a.focusOn(layout.Pane(nth)) }).
		hinted("pane", func() bool { return a.Projector && !a.welcoming() })

	group = "Loop"
	add("f", "start refactoring", a.refactor).when(a.needProject, idle).
		hinted("refactor", func() bool { return nextIs(model.DoMark)() && a.snapshot.Phase == model.Green })
	add("d", "mark the selected requirement implemented", selected(a.mark)).when(row, idle)
	add("D", "mark it although its tests were not seen to fail as they are now", selected(a.markPassing)).when(row, idle).
		hinted("accept as passing", func() bool {
			return a.problem != nil && a.problem.Next.Action == model.DoMarkPassed && !nextIs(model.DoMarkPassed)()
		})
	add("t", "run the tests", a.test).when(a.needProject, idle).hinted("test", offer(model.DoTest))
	add("e", "open $EDITOR at the staged file, failure, scenario or row in focus", a.edit).when(a.needProject).
		hinted("edit", func() bool { return a.focus != layout.Backlog && a.place().File != "" })
	add("n", "write a new requirement", a.draft).when(a.needProject).hinted("new", offer(model.DoDraft))
	add("r", "reword the selected requirement", selected(a.reword)).when(row).hinted("reword", offer(model.DoReword))
	add("W", "waive one of its blocking findings, with a reason", a.waive).when(row, a.needFinding, idle).
		hinted("waive", func() bool { return calm() || nextIs(model.DoReword)() })
	add("s", "generate its scenarios, steps and unit tests", selected(a.generate)).when(row, idle)
	add("L", "link one of its criteria to a scenario", selected(a.link)).when(row, idle)
	add("i", "implement it: by the model, or else in $EDITOR", selected(a.implement)).when(row, idle)
	add("X", "retire it, with its scenarios and unit tests", selected(a.retire)).when(row, idle)
	add("w", "rerun the tests on each save", a.toggleWatch).when(a.needProject).hinted("watch", offer(model.DoNothing))
	add("u", "undo the last approval, then y to confirm", a.undo).when(a.needProject, idle)

	group = "Model"
	add("m", "look for models and pick one", a.pickModel).when(a.needAssistant)
	add("M", "give the model a job: split, reword, steps, implement, refactor or deliver", a.pickModelJob).when(a.needProject, llm, idle).hinted("ask the model", calm)

	group, where = "Form", inForm
	add("enter", "next field; on the empty last criterion, stage the wording", a.formEnter).hint = a.formEnterVerb
	add("ctrl+s", "stage the wording for gate 1", a.submitForm).hinted("stage", nil)
	add("ctrl+t", "take the phrasing that would compile", func() tea.Cmd { a.form().TakeSuggestion(); return nil }).when(a.needSuggestion).hinted("take suggestion", nil)
	pair("tab shift+tab | down up", "next or previous field", func(nth int) tea.Cmd { return a.formMove(forwards(nth)) }).hinted("field", nil)
	add("ctrl+r", "drop what was typed and start again", a.resetForm).hinted("start again", nil)

	group, where = "Prompt", inConsole
	add("enter", "run the command", a.runCommand).hinted("run", nil)
	add("tab", "complete it", a.completeCommand).hinted("complete", nil)
	pair("up down", "earlier or later command", func(nth int) tea.Cmd { return a.console.recall(-forwards(nth)) }).hinted("history", nil)

	group, where = "Move", scrolling
	pair("j k | down up", "down or up; the arrows work too", func(nth int) tea.Cmd { return a.move(forwards(nth), byLine) }).
		hinted("move", func() bool { return a.overlay != nil })
	pair("ctrl+d ctrl+u", "a page down or up", func(nth int) tea.Cmd { return a.move(forwards(nth), byPage) })
	pair("g G | home end", "to the start or the end", func(nth int) tea.Cmd { return a.move(-forwards(nth), toEnd) }).
		hinted("top/end", func() bool { return a.scope() == onPanes && a.focus == layout.Diff && !a.pagers[layout.Diff].AtEnd() })
	where = scrolling | inConsole
	pair("pgdown pgup", "the same as a page, and at the prompt too", func(nth int) tea.Cmd { return a.move(forwards(nth), byPage) })
	where = onPanes
	pair("J K", "next or previous requirement, from any pane", func(nth int) tea.Cmd { return a.turnRow(forwards(nth)) }).when(row)
	add("/", "filter the backlog", a.askFilter).hinted("filter", func() bool { return a.focus == layout.Backlog && len(a.snapshot.Rows) > 1 })
	pair("tab shift+tab | l h right left", "next or previous pane; l and h work too", func(nth int) tea.Cmd { return a.focusOn(a.focus + layout.Pane(forwards(nth))) })
	add("+", "zoom the pane", func() tea.Cmd { a.zoom = !a.zoom; return nil }).
		hinted("zoom", func() bool { return a.frame.Mode == layout.Columns && a.focus != layout.Backlog })
	where = onPanes | inLine | inPicker
	add("enter", "open or choose; at a gate, open the folded files; in Tests or at an error, show the log", a.enter).hint = a.enterVerb
	where = everywhere
	add("esc", "back, or dismiss an error; a form keeps its draft", a.back).hint = a.backVerb

	group, where = "App", onPanes
	add(":", "the bdd> prompt, which runs any command", a.openConsole).when(a.needConsole).hinted("prompt", calm)
	add("R", "read the project again", func() tea.Cmd { return a.reload(func() tea.Cmd { return a.say("Reloaded.") }) })
	add("P", "projector mode", a.toggleProjector)
	where = onPanes | inReader
	add("?", "these keys", a.toggleHelp)
	where = scrolling
	add("q", "quit, or close what is open", a.quit)
	where = everywhere
	add("ctrl+c", "stop the running job; quit if there is none", a.interrupt).hinted("stop", func() bool { return len(a.jobs) > 0 })
	add("ctrl+z", "suspend", a.suspend)
	return table
}

// keyGroups is the order of the help and the manual.
var keyGroups = []string{"Loop", "Gate", "Move", "Model", "Form", "Prompt", "App", "Demo"}
