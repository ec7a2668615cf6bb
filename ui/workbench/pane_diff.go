package workbench

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"bdd/model"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/diffview"
	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/pager"
	"bdd/ui/workbench/words"
)

func (a *app) diffView() diffview.View {
	return diffview.View{Diff: a.review.currentPart().diff, SideBySide: a.review.sideBySide, Glyphs: a.glyphs}
}

// showReview fills the Diff pane: with a model's reply as it comes, with a
// part of the gate, or else with what has happened lately.
func (a *app) showReview() {
	window := &a.pagers[layout.Diff]
	switch {
	case a.llm.streaming():
		window.Show(logLines(a.llm.reply))
		window.End()
	case a.reviewing() && a.review.currentPart().isSummary():
		window.Show(a.summary(a.review.current()))
	case a.reviewing():
		preface := a.preface()
		a.review.preface = len(preface)
		window.Show(pager.Sequence{preface, a.diffView(), pager.Page{{Text: canvas.Text(themes.Muted, "(end)")}}})
	default:
		window.Show(a.lately())
		window.Goto(0)
	}
}

// preface is what stands above a diff. The first file's holds what the reviewer
// must know, so that reading to its end has shown that too.
func (a *app) preface() pager.Page {
	var page pager.Page
	file := a.review.currentPart()
	if a.review.part == 0 {
		page = a.setHeading(a.review.current())
	}
	if file.Outdated {
		a.warn(&page, "This file has been edited since the change was staged.")
	}
	page.Add(canvas.Text(themes.Strong, file.Path).Add(themes.Muted, "  "+strings.TrimSpace(fileActions[file.Action]+" "+file.Summary)))
	return page
}

var fileActions = map[model.FileAction]string{model.Create: "(new)", model.Delete: "(deleted)"}

func (a *app) warn(page *pager.Page, text string) {
	page.Hang(canvas.Text(themes.Warning, a.glyphs.Warn+" "), canvas.Text(themes.Warning, text))
}

// lately lists what people, agents and the model have done, newest first.
func (a *app) lately() pager.Page {
	entries := slices.Clone(a.journal)
	for _, activity := range a.snapshot.Activity {
		entries = append(entries, model.Activity{Time: activity.Time, Text: "Agent: " + activity.Text})
	}
	slices.SortStableFunc(entries, func(x, y model.Activity) int { return x.Time.Compare(y.Time) })
	if len(entries) == 0 {
		return note("A change waits here until you approve it.")
	}
	var page pager.Page
	for _, entry := range slices.Backward(entries) {
		page.Hang(canvas.Text(themes.Muted, entry.Time.Local().Format(time.TimeOnly)+"  "), canvas.Text(themes.Plain, entry.Text))
	}
	return page
}

// partStrip names the set's parts with their seen marks, from as far left as
// keeps the current one in sight. Folded files are counted until one is opened.
func (a *app) partStrip(width int) canvas.Line {
	set, current := a.review.current(), a.review.part
	var strip canvas.Line
	for i := current; i >= 0; i-- {
		wider := a.partTab(set.parts[i], i == current).Join(strip)
		if i < current && wider.Width() >= width {
			break
		}
		strip = wider
	}
	next := current + 1
	for ; next < set.toRead && strip.Width() <= width; next++ {
		strip = strip.Join(a.partTab(set.parts[next], false))
	}
	if rest := len(set.parts) - next; rest > 0 {
		strip = strip.Add(themes.Muted, fmt.Sprintf(" %s %d folded", a.glyphs.Arrow, rest))
	}
	return strip.Fit(width, a.glyphs.Ellipsis)
}

func (a *app) partTab(p part, current bool) canvas.Line {
	tab, name := canvas.Text(themes.Passing, " "+a.glyphs.Pass), path.Base(p.Path)
	if p.folded {
		tab = canvas.Text(themes.Muted, " "+a.glyphs.Arrow)
	} else if a.review.unseen(p) {
		tab = canvas.Text(themes.Muted, " "+a.glyphs.Todo)
	}
	if p.isSummary() {
		name = "Summary"
	}
	if tab = tab.Add(themes.Plain, " "+name+" "); current {
		tab = tab.On(themes.Selected)
	}
	return tab.Add(themes.Plain, " ")
}

func lineCounts(file part) canvas.Line {
	return canvas.Text(themes.Added, fmt.Sprintf("+%d", file.diff.Added)).Add(themes.Removed, fmt.Sprintf(" -%d", file.diff.Removed))
}

func (a *app) diffHeading() (title string, aside canvas.Line) {
	switch set, shown := a.review.current(), a.review.currentPart(); {
	case a.llm.streaming():
		return "draft from " + a.llm.caller, canvas.Text(themes.Warning, "unchecked")
	case !a.reviewing():
		return "nothing staged", nil
	case !shown.isSummary():
		title, aside = shown.Path, lineCounts(shown)
	case set.Kind == model.WordingChange && set.detail.ID != "" && !set.retires():
		title, aside = set.subject(), words.Tally(set.detail.Findings, plansOf(set.detail), a.glyphs)
	default:
		title = set.subject()
	}
	if sets := len(a.review.sets); sets > 1 {
		aside = aside.Add(themes.Muted, fmt.Sprintf("  set %d of %d", a.review.set+1, sets))
	}
	return title, aside
}
