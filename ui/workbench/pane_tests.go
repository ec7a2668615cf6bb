package workbench

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/model/english"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/pager"
)

const (
	logKept = 5000 // lines of a live run
	logTail = 4    // of them, shown under its progress
)

// tests is the run in the Tests pane.
type tests struct {
	live     *model.Run // what is known so far of the run under way
	log      []string   // of that run
	runs     int        // under way; a trial can run beside a full one
	finished *model.Run // the last that this process saw, which may be no evidence
	news     *model.Run // from a warm lane, shown until the full run ends
	errored  bool       // the last run could not start
	run      *model.Run // the one shown
	counts   model.Counts
	faults   []fault
	examples map[model.Position]model.Example // the scenarios that have failed, for their steps
	cursor   int
	above    int // items above them in the pane
}

func (t *tests) begin(event model.RunStarted, now time.Time) {
	t.live, t.log = &model.Run{Filter: event.Filter, Staged: event.Staged, Warm: event.Warm, Started: now}, nil
	if t.runs++; event.Warm {
		t.news = nil
	}
}

func (t *tests) print(line string) { t.log = append(last(t.log, logKept), line) }

func (t *tests) add(result model.Result) {
	if t.live != nil {
		t.live.Results = append(t.live.Results, result)
	}
}

func (t *tests) finish(event model.RunFinished, stopped bool) {
	if t.runs--; t.runs <= 0 {
		t.live, t.runs = nil, 0
	}
	if t.news = nil; event.Run != nil && event.Run.Warm {
		t.news = event.Run
	}
	t.finished, t.errored = cmp.Or(event.Run, t.finished), event.Err != nil && !stopped
}

// showTests fills the pane with the newest run, failures first.
func (a *app) showTests() {
	t := &a.tests
	run := a.snapshot.Run
	if t.finished != nil && (run == nil || !t.finished.Started.Before(run.Started)) {
		run = t.finished
	} else if run != nil && t.run != nil && run.Started.After(t.run.Started) {
		t.errored = false // another process has run them since
	}
	if trial := a.snapshot.Trial; trial != nil && (run == nil || trial.Started.After(run.Started)) {
		run = trial
	}
	if t.live != nil {
		run = cmp.Or(t.news, t.live)
	}
	if run == nil {
		a.pagers[layout.Tests].Show(note("The tests have not run yet. t runs them."))
		return
	}
	if t.run == nil || !t.run.Started.Equal(run.Started) {
		t.cursor = 0
		a.pagers[layout.Tests].Goto(0)
	}
	t.run, t.counts, t.faults = run, run.Counts(), appendFaults(t.faults[:0], run)
	t.cursor = max(0, min(t.cursor, len(t.faults)-1))

	var head, tail pager.Page
	if caveat := caveat(run); caveat != "" {
		a.warn(&head, caveat)
	} else if a.snapshot.Stale && run != t.live && len(t.faults) > 0 {
		head = note("From before the last edit.")
	}
	var list pager.Document = faultList{a}
	switch {
	case run == t.live:
		head.Add(canvas.Text(themes.Plain, "Running: ").Add(themes.Plain, tally(t.counts, "no results yet")))
		for _, line := range last(t.log, logTail) {
			tail.Add(canvas.Text(themes.Muted, ansi.Strip(line)).Fit(a.frame.Content[layout.Tests].W, a.glyphs.Ellipsis))
		}
	case len(t.faults) > 0:
		if passed := t.counts.Passed(); passed > 0 {
			tail = note(english.Count(passed, "passing test") + " hidden")
		}
	case run.Verdict == model.Passed:
		list = resultList{a, run.Results}
	default:
		head.Add(canvas.Text(themes.Failing, run.Why))
	}
	t.above = len(head)
	a.pagers[layout.Tests].Show(pager.Sequence{head, list, tail})
}

// caveat says why a run is news and not evidence.
func caveat(run *model.Run) string {
	switch {
	case run.Staged:
		return "A trial of staged files in the sandbox. It is not evidence, and the bar stays."
	case run.Warm:
		return "Quick news from a warm lane. It is not evidence until the full run agrees."
	case !run.Full():
		return "Only some of the tests. It is not evidence, and the bar stays."
	}
	return ""
}

func tally(counts model.Counts, none string) string {
	var parts []string
	for _, part := range []struct {
		n    int
		word string
	}{{counts.Failures, "failed"}, {counts.Errors, "not checked"}, {counts.Passed(), "passed"}, {counts.Skipped, "skipped"}} {
		if part.n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", part.n, part.word))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), none)
}

func (a *app) selectFault(cursor int) {
	a.tests.cursor = cursor
	a.showTests()
	a.pagers[layout.Tests].Reveal(a.tests.above + cursor)
	if cursor == 0 {
		a.pagers[layout.Tests].Goto(0)
	}
}

// resultList is the results of a run that passed, as a pager's document.
type resultList struct {
	*app
	results []model.Result
}

func (l resultList) Len() int { return len(l.results) }

func (l resultList) Rows(item, width int) []canvas.Line {
	result := l.results[item]
	return []canvas.Line{l.outcomeLead(result.Outcome).Add(themes.Plain, result.Name).Fit(width, l.glyphs.Ellipsis)}
}

// outcomeLead is an outcome's sign, with its word where the sign does not say it.
func (a *app) outcomeLead(outcome model.Outcome) canvas.Line {
	sign, role := a.outcomeSign(outcome)
	if outcome == model.TestFailed || outcome == model.TestPassed {
		return canvas.Text(role, sign+" ")
	}
	return canvas.Text(role, sign+" "+string(outcome)+": ")
}

func (a *app) outcomeSign(outcome model.Outcome) (string, themes.Role) {
	switch outcome {
	case model.TestPassed:
		return a.glyphs.Pass, themes.Passing
	case model.TestFailed:
		return a.glyphs.Fail, themes.Failing
	case model.TestSkipped:
		return "-", themes.Muted
	default:
		return a.glyphs.Warn, themes.Warning
	}
}

const stripLength = 12

// testsHeading carries the strip of recent runs, oldest first.
func (a *app) testsHeading() (title string, aside canvas.Line) {
	for _, entry := range last(a.snapshot.History, 4*stripLength) {
		switch entry.Verdict {
		case "":
		case model.Passed:
			aside = aside.Add(themes.Passing, a.glyphs.Pass)
		default:
			aside = aside.Add(themes.Failing, a.glyphs.Fail)
		}
	}
	if a.tests.run != nil {
		title = tally(a.tests.counts, "")
	}
	return title, last(aside, stripLength)
}
