package workbench

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd"
	"bdd/ui/workbench/layout"
)

// place is where the focus points in the project's files.
func (a *app) place() model.Position {
	switch {
	case a.focus == layout.Diff && a.reviewing() && a.review.currentPart().isSummary():
		first := tdd.InReadingOrder(a.review.current().ChangeSet)[0]
		if row := a.review.current().detail.At; row.File == first.Path {
			return row
		}
		return model.Position{File: first.Path}
	case a.focus == layout.Diff && a.reviewing():
		return model.Position{File: a.review.currentPart().Path, Line: a.diffView().LineAt(a.pagers[layout.Diff].Top() - a.review.preface)}
	case a.focus == layout.Tests && len(a.tests.faults) > 0:
		fault := a.tests.faults[a.tests.cursor]
		return cmp.Or(fault.Code, failingLine(fault.Result))
	case a.focus == layout.Gherkin && len(a.detail.Scenarios) > 0:
		return a.detail.Scenarios[0].Position
	case a.focus == layout.Backlog || a.focus == layout.Critique:
		return a.backlog.selected().At
	case len(a.detail.ProductionFiles) > 0:
		return model.Position{File: a.detail.ProductionFiles[0]}
	}
	return a.next().At
}

func (a *app) edit() tea.Cmd { return a.openEditor(a.place()) }

// pickCode offers the production files, when nothing says which one to write in.
func (a *app) pickCode() tea.Cmd {
	var choices []choice
	return a.start("Finding the code", func(context.Context) error {
		source, err := a.Engine.Source()
		if err != nil || source.Build == nil {
			return err
		}
		files, err := source.List()
		for _, file := range files {
			if source.Build.Role(file) == model.RoleCode {
				choices = append(choices, choice{name: file, pick: func() tea.Cmd { return a.openEditor(model.Position{File: file}) }})
			}
		}
		return err
	}, func() tea.Cmd {
		if len(choices) == 0 {
			return a.say("Start a file of production code in your editor. Then t runs the tests.")
		}
		return a.pickUnlessOne("Write the code in", choices)
	})
}

// openEditor hands the terminal to the user's editor. A file that is staged is
// opened in staging, since that is the version on the screen.
func (a *app) openEditor(at model.Position) tea.Cmd {
	if at.File == "" {
		return a.say("There is no file to open here.")
	}
	file := at.File
	for _, set := range append(slices.Clip(a.review.sets), a.review.current()) { // the one on the screen wins
		for _, staged := range set.Files {
			if staged.Path == at.File && staged.StagedAt != "" {
				file = staged.StagedAt
			}
		}
	}
	name, err := project.Resolve(a.Engine.Root(), file)
	if err != nil {
		return a.fail(err)
	}
	editor := editorCommand(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")), name, max(at.Line, 1))
	editor.Dir = a.Engine.Root()
	return tea.ExecProcess(editor, func(err error) tea.Msg {
		return outcome(func() tea.Cmd {
			return tea.Batch(tea.WindowSize(), a.start("Reading the project", nothing, func() tea.Cmd {
				a.review.acknowledge()
				if err != nil {
					return a.fail(fmt.Errorf("the editor failed: %w. $VISUAL or $EDITOR names it", err))
				}
				return nil
			}))
		})
	})
}

// editorCommand reads the setting as git does: it is a shell command, and the
// file is an argument to it, never part of its text.
func editorCommand(editor, file string, line int) *exec.Cmd {
	if runtime.GOOS == "windows" {
		words := append(strings.Fields(editor), "notepad")[:max(1, len(strings.Fields(editor)))]
		return exec.Command(words[0], append(words[1:], editorArguments(words[0], file, line)...)...)
	}
	editor = cmp.Or(strings.TrimSpace(editor), "vi")
	return exec.Command("sh", append([]string{"-c", editor + ` "$@"`, "sh"}, editorArguments(strings.Fields(editor)[0], file, line)...)...)
}

func editorArguments(program, file string, line int) []string {
	switch number := strconv.Itoa(line); strings.TrimSuffix(filepath.Base(program), ".exe") {
	case "vi", "vim", "nvim", "gvim", "mvim", "nano", "pico", "emacs", "emacsclient", "micro", "kak", "joe", "gedit":
		return []string{"+" + number, file}
	case "code", "code-insiders", "codium", "cursor":
		return []string{"--goto", file + ":" + number}
	case "hx", "subl", "zed":
		return []string{file + ":" + number}
	case "idea", "goland", "pycharm", "webstorm", "rider", "kate":
		return []string{"--line", number, file}
	}
	return []string{file}
}
