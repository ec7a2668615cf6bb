package workbench

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model/project"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/field"
	"bdd/ui/workbench/pager"
)

const (
	historyFile   = project.PrivateDir + "/history"
	historyLength = 500
)

// console is the bdd> prompt with what its commands have printed.
type console struct {
	field      *field.Field
	opening    func() pager.Page
	transcript pager.Sequence
	pager      pager.Pager
	history    []string // oldest first, and last the line being typed
	recalled   int
}

func (c *console) scope() scope                   { return inConsole }
func (c *console) heading() (string, canvas.Line) { return "Prompt", nil }
func (c *console) size() (width, height int)      { return 120, 1 << 16 }

func (c *console) typed(key tea.KeyMsg) tea.Cmd {
	c.field.Key(key)
	return nil
}

func (c *console) rows(width, height int) []canvas.Line {
	following := c.pager.AtEnd()
	c.pager.Show(append(pager.Sequence{c.opening()}, c.transcript...))
	if c.pager.Resize(width, height-1); following {
		c.pager.End()
	}
	return append(last(c.pager.Visible(), max(0, height-1)), c.field.Row(canvas.Text(themes.Accent, "bdd> "), width))
}

func (c *console) print(doc pager.Document) {
	c.transcript = append(last(c.transcript, historyLength), doc)
	c.pager.Show(nil) // so that the window follows the end
}

func (c *console) recall(by int) tea.Cmd {
	c.history[c.recalled] = c.field.Text()
	c.recalled = max(0, min(c.recalled+by, len(c.history)-1))
	c.field.Set(c.history[c.recalled])
	return nil
}

func (a *app) openConsole() tea.Cmd {
	if a.console == nil {
		saved, _ := project.OpenDisk(a.Engine.Root()).Read(historyFile) // without it, there is no history
		history := strings.FieldsFunc(string(saved), func(r rune) bool { return r == '\n' || r == '\r' })
		a.console = &console{field: field.New(""), history: append(history, ""), recalled: len(history), opening: func() pager.Page {
			page := a.welcome()
			page.Add(nil, canvas.Text(themes.Muted, "Any bdd command works here. help lists them."), nil)
			return page
		}}
	}
	return a.show(a.console)
}

func (a *app) runCommand() tea.Cmd {
	c := a.console
	line := strings.TrimSpace(c.field.Text())
	switch why := a.needIdle(); {
	case line == "":
		return nil
	case why != "":
		return a.say(why)
	}
	c.field.Set("")
	if line == "exit" || line == "quit" {
		return a.closeOverlay()
	}
	earlier := slices.DeleteFunc(slices.Clone(c.history[:len(c.history)-1]), func(old string) bool { return old == line || old == "" })
	history := last(append(earlier, line), historyLength)
	c.history, c.recalled = append(slices.Clone(history), ""), len(history)
	c.print(pager.Page{{Prefix: canvas.Text(themes.Muted, "bdd> "), Text: canvas.Text(themes.Strong, line)}})
	var output string
	hasProject := a.hasProject()
	return a.start("Running "+line, func(ctx context.Context) error {
		if output = a.Command(ctx, line); !hasProject {
			return nil
		}
		return project.WriteFile(a.Engine.Root(), historyFile, []byte(strings.Join(history, "\n")+"\n"))
	}, func() tea.Cmd {
		c.print(logLines(strings.Split(strings.TrimRight(output, "\n")+"\n", "\n")))
		return nil
	})
}

// completeCommand extends the line as far as every completion agrees, and lists
// the last words when it cannot.
func (a *app) completeCommand() tea.Cmd {
	if a.Complete == nil {
		return nil
	}
	c, line := a.console, a.console.field.Text()
	return a.background(func() outcome {
		lines := a.Complete(line)
		return func() tea.Cmd {
			if len(lines) == 0 || c.field.Text() != line {
				return nil
			}
			common, endings := strings.TrimSpace(lines[0])+" ", make([]string, len(lines))
			for i, whole := range lines {
				whole = strings.TrimSpace(whole)
				for !strings.HasPrefix(whole+" ", common) {
					common = strings.ToValidUTF8(common[:len(common)-1], "")
				}
				endings[i] = whole[strings.LastIndexByte(whole, ' ')+1:]
			}
			if len(common) > len(line) {
				c.field.Set(common)
			} else if len(lines) > 1 {
				c.print(note(strings.Join(endings[:min(len(endings), 100)], "  ")))
			}
			return nil
		}
	})
}
