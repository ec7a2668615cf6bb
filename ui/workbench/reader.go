package workbench

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/pager"
)

// reader shows a long text: the help or a log.
type reader struct {
	title string
	pager pager.Pager
}

func (a *app) showText(title string, text pager.Document) tea.Cmd {
	r := &reader{title: title}
	r.pager.Show(text)
	return a.show(r)
}

func (r *reader) scope() scope                   { return inReader }
func (r *reader) heading() (string, canvas.Line) { return r.title, nil }
func (r *reader) size() (width, height int)      { return 120, 1 << 16 }

func (r *reader) rows(width, height int) []canvas.Line {
	r.pager.Resize(width, height)
	return r.pager.Visible()
}

func (r *reader) Progress() (fraction float64, scrolls bool) { return r.pager.Progress() }

func (a *app) toggleHelp() tea.Cmd {
	if a.overlay != nil {
		return a.closeOverlay()
	}
	var page pager.Page
	for _, group := range keyGroups {
		page.Gap()
		page.Add(canvas.Text(themes.Strong, group))
		for _, b := range a.keys {
			if b.group == group {
				page.Hang(canvas.Text(themes.Accent, "  "+b.Help().Key).Pad(17, themes.Plain), canvas.Text(themes.Plain, b.Help().Desc))
			}
		}
	}
	return a.showText("Keys", page)
}

// logLines is a program's output as a pager's document.
type logLines []string

func (l logLines) Len() int { return len(l) }

func (l logLines) Rows(item, width int) []canvas.Line {
	return canvas.Text(themes.Plain, strings.TrimSuffix(ansi.Strip(l[item]), "\r")).Wrap(width)
}

// openLog shows the whole of the error on the screen, and the runner's output.
func (a *app) openLog() tea.Cmd {
	lines := a.tests.log
	if run := a.tests.run; run != nil && run != a.tests.live && !a.tests.errored {
		lines = strings.Split("$ "+run.Command+"\n"+strings.TrimRight(run.Log, "\n"), "\n")
	}
	if a.problem != nil {
		lines = slices.Concat(strings.Split(a.problem.Error()+"\n"+a.problem.Next.Why+"\n", "\n"), lines)
	}
	if len(lines) == 0 {
		return a.say("There is no log yet.")
	}
	return a.showText("Log", logLines(lines))
}
