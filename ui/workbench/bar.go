package workbench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
)

// bar is the wide, solid bar: its ground, its word and why. Only a fresh result
// has a colour.
func (a *app) bar() (ground themes.Role, word, why string) {
	run, word := a.snapshot.Run, string(a.snapshot.Phase)
	switch {
	case !a.loaded:
		return themes.IdleBar, "", "Reading the project"
	case a.tests.errored && a.tests.live == nil:
		return themes.GateBar, "ERROR", "the tests could not run"
	case run == nil:
		return themes.IdleBar, word, "no run yet"
	case a.tests.live != nil && a.tests.news != nil:
		return themes.IdleBar, word + ", stale", "quick news: " + outcomeWords(a.tests.news.Verdict, a.tests.news.Counts())
	case a.tests.live != nil && !a.tests.live.Staged:
		return themes.IdleBar, word + ", stale", "running again"
	case a.snapshot.Stale:
		return themes.IdleBar, word + ", stale", "edited since the last run"
	case run.Verdict == model.Passed:
		return themes.GreenBar, word, tally(a.runCounts, "")
	}
	return themes.RedBar, word, outcomeWords(run.Verdict, a.runCounts)
}

func outcomeWords(verdict model.Verdict, counts model.Counts) string {
	return cmp.Or(verdictWords[verdict], tally(counts, ""))
}

// barSubject is the requirement under way, if the bar's result is about it.
func (a *app) barSubject() string {
	if p := a.backlog.current.Progress; p == model.IsRed || p == model.IsGreen || p == model.HasTests {
		return a.backlog.current.ID
	}
	return ""
}

var verdictWords = map[model.Verdict]string{
	model.BuildFailed: "it does not build",
	model.Undefined:   "steps are pending or undefined",
	model.Empty:       "nothing was checked",
	model.TimedOut:    "the run timed out",
}

func barText(ground themes.Role, parts ...string) canvas.Line {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return canvas.Text(themes.Plain, strings.Join(parts, "  ")).On(ground)
}

func (a *app) drawBar() {
	if a.frame.Mode == layout.Projector {
		a.drawProjectorBar()
		return
	}
	ground, word, why := a.bar()
	a.canvas.Paint(a.frame.Bar, ground)
	row := a.frame.Bar.Inset(1, 0)
	left := barText(ground, word, a.barSubject(), why)
	a.canvas.Put(row, left.Fit(row.W, a.glyphs.Ellipsis))

	// What is on the right gives way from its start as the row narrows.
	var asides []string
	if run := a.snapshot.Run; ground == themes.RedBar || ground == themes.GreenBar {
		asides = append(asides, "ran in "+seconds(run.Duration))
	}
	if a.frame.Mode == layout.Tabbed {
		asides = append(asides, a.modelWords())
	}
	if a.unwatch != nil {
		asides = append(asides, "watching")
	}
	if a.backlog.live > 0 {
		asides = append(asides, fmt.Sprintf("%d/%d done", a.backlog.done, a.backlog.live))
	}
	for ; len(asides) > 0; asides = asides[1:] {
		if right := barText(ground, strings.Join(asides, " "+a.glyphs.Dot+" ")); left.Width()+2+right.Width() <= row.W {
			a.canvas.PutRight(row, right)
			return
		}
	}
}
