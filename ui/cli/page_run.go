package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/tdd"
	"bdd/themes"
)

const (
	shownFailures = 10
	shownLogLines = 30
	shownMessage  = 12 // lines of one failure
)

func phaseWord(phase model.Phase) span {
	switch phase {
	case model.Red:
		return failing(string(phase))
	case model.Green:
		return passing(string(phase))
	default:
		return accent(string(phase))
	}
}

func badge(role themes.Role, text string) span { return span{role, " " + text + " "} }

func phaseBadge(phase model.Phase) span {
	switch phase {
	case model.Red:
		return badge(themes.RedBar, string(phase))
	case model.Green:
		return badge(themes.GreenBar, string(phase))
	case model.Refactor:
		return badge(themes.AccentBar, string(phase))
	default:
		return badge(themes.IdleBar, string(phase))
	}
}

// colourOf is the colour of a run's own bar, whatever the phase.
func colourOf(run *model.Run) model.Phase {
	if run.Verdict == model.Passed {
		return model.Green
	}
	return model.Red
}

// tally sums a run up in a few words.
func tally(verdict model.Verdict, counts model.Counts) string {
	var parts []string
	add := func(n int, what string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, what))
		}
	}
	switch verdict {
	case model.BuildFailed:
		return "the build failed"
	case model.TimedOut:
		parts = []string{"timed out"}
	case model.Empty:
		parts = []string{"no complete run"}
	default:
	}
	add(counts.Failures, "failed")
	add(counts.Errors, "undefined")
	add(counts.Passed(), "passed")
	add(counts.Skipped, "skipped")
	return cmp.Or(strings.Join(parts, ", "), string(verdict))
}

// bar is the phase with the last full run.
func (p *page) bar(phase model.Phase, run *model.Run, stale bool) {
	if run == nil {
		p.line(phaseBadge(phase), muted(" the tests have not run yet"))
		return
	}
	var note span
	if stale {
		note = warning("  stale: files have changed since")
	}
	p.line(phaseBadge(phase), plain(" "+tally(run.Verdict, run.Counts())), note)
}

// runLine is a run in one line.
func (p *page) runLine(run *model.Run, more string) {
	if more != "" {
		more = "  " + more
	}
	p.line(phaseBadge(colourOf(run)), plain(" "+tally(run.Verdict, run.Counts())), muted(timing(run)), plain(more))
}

// firstFault says in one line why a run is RED.
func (p *page) firstFault(run *model.Run) string {
	fault := run.Why
	if at := slices.IndexFunc(run.Results, model.Result.Bad); len(run.Diagnostics) > 0 {
		fault = p.placed(run.Diagnostics[0].Position, run.Diagnostics[0].Message)
	} else if at >= 0 {
		fault = p.placed(run.Results[at].Position, cmp.Or(run.Results[at].Message, run.Results[at].Name))
	}
	fault, _, _ = strings.Cut(ansi.Strip(fault), "\n")
	return fault
}

func (p *page) placed(at model.Position, text string) string {
	if at.File == "" {
		return text
	}
	return p.place(at) + ": " + text
}

func timing(run *model.Run) string {
	text := fmt.Sprintf(" in %.1fs", run.Duration.Seconds())
	if id := run.Filter.Requirement; run.Warm && id != "" {
		text += " (quick news of " + id + ")"
	} else if run.Warm {
		text += " (quick news)"
	}
	return text
}

// run shows what failed, and then the bar.
func (p *page) run(tested tdd.Tested) {
	run := tested.Run
	bad := run.BadResults()
	for _, diagnostic := range run.Diagnostics {
		p.wrap(failing(p.Fail+" "), plain(p.placed(diagnostic.Position, ansi.Strip(diagnostic.Message))))
	}
	for _, result := range bad[:min(len(bad), shownFailures)] {
		p.failure(result)
	}
	if hidden := len(bad) - shownFailures; hidden > 0 {
		p.line(muted(fmt.Sprintf("  and %d more, which --json lists", hidden)))
	}
	if run.Verdict != model.Passed && len(bad)+len(run.Diagnostics) == 0 && run.Log != "" {
		lines := strings.Split(strings.TrimRight(ansi.Strip(run.Log), "\n"), "\n")
		for _, line := range lines[max(0, len(lines)-shownLogLines):] {
			p.line(muted("  " + line))
		}
	}
	p.gap()
	p.runLine(run, "")
	if run.Verdict != model.Passed && run.Verdict != model.Failed {
		p.wrap(plain(""), plain(run.Why))
	}
	switch {
	case !run.Full():
		p.wrap(plain(""), muted("Only a full run of the files on disk moves the phase, which is still "+string(tested.Phase)+"."))
	case tested.Stale:
		p.wrap(warning(p.Warn+" "), plain("Files changed during the run, so the bar is stale."))
	}
}

func (p *page) failure(result model.Result) {
	var at span
	if result.File != "" {
		at = muted("  " + p.place(result.Position))
	}
	p.wrap(failing(p.Fail+" "), strong(result.Name), at)
	if result.Step != "" {
		p.wrap(plain("    "), plain(result.Step))
	}
	if result.Expected != "" || result.Actual != "" {
		p.wrap(muted("    expected  "), passing(result.Expected))
		p.wrap(muted("    actual    "), failing(result.Actual))
		return
	}
	lines := strings.Split(strings.TrimSpace(cmp.Or(ansi.Strip(result.Message), string(result.Outcome))), "\n")
	if at = (span{}); result.Code.File != "" && result.Code != result.Position {
		at = muted("  " + p.place(result.Code))
	}
	p.wrap(plain("    "), failing(strings.Join(lines[:min(len(lines), shownMessage)], "\n")), at)
}
