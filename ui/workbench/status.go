package workbench

import (
	"fmt"
	"strings"
	"time"

	"bdd/model"
	"bdd/model/english"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/words"
)

const (
	agentIsRecent = 2 * time.Minute  // how long an agent's last move stays in the status row
	agentIsGone   = 10 * time.Minute // when to stop timing a move whose end was never announced
)

func (a *app) statusRows() []canvas.Line {
	quiet := func(label canvas.Line, text string) []canvas.Line {
		return a.message(label, canvas.Text(themes.Muted, text), 1)
	}
	agent := canvas.Text(themes.Keyword, "Agent  ")
	switch activity := last(a.snapshot.Activity, 1); {
	case a.problem != nil:
		return a.message(canvas.Text(themes.Failing, a.glyphs.Fail+" "), canvas.Text(themes.Failing, a.cause()), a.room()+1)
	case a.reviewing() && a.needDecidable() == "":
		rows := append(a.banner(themes.GateBar, a.gateWords(), 1), a.trialRows()...)
		if a.review.current().Author == model.Agent && len(activity) > 0 { // is it waiting, or still at work?
			rows = append(rows, quiet(agent, a.agentWords(activity[0]))...)
		}
		return append(rows, a.tutorialRows()...)
	case len(a.jobs) > 0:
		running := a.jobs[len(a.jobs)-1]
		return a.progress(running.label, running.started)
	case a.tests.live != nil:
		return a.progress("Running tests", a.tests.live.Started)
	case a.agentIsBusy(), len(activity) > 0 && a.now().Sub(activity[0].Time) < agentIsRecent && !a.journaledSince(activity[0].Time):
		return quiet(agent, a.agentWords(activity[0]))
	case a.overlay != nil:
	case a.tutorialRows() != nil:
		return a.tutorialRows()
	case len(a.journal) > 0 && a.journaledSince(a.lastMove()):
		return quiet(nil, a.journal[len(a.journal)-1].Text)
	case a.snapshot.Phase == model.Refactor && !a.snapshot.Stale:
		return quiet(nil, "Refactoring: change the code, not the tests, and keep the bar GREEN.")
	case a.llm.missing != nil && a.snapshot.Run == nil && len(a.snapshot.Rows) > 0: // the opening screen says it too
		return quiet(nil, a.llm.absence())
	case a.snapshot.Run != nil && !a.snapshot.Stale:
		return quiet(nil, "The last run was of the files as they are now.")
	}
	return quiet(nil, "")
}

func (a *app) agentIsBusy() bool {
	activity := last(a.snapshot.Activity, 1)
	return len(activity) > 0 && activity[0].Ongoing && a.now().Sub(activity[0].Time) < agentIsGone
}

func (a *app) agentWords(move model.Activity) string {
	if !a.agentIsBusy() {
		return move.Text
	}
	return fmt.Sprintf("%s, %ds", move.Text, int(a.now().Sub(move.Time).Seconds()))
}

// trialRows says how the staged files fared in the sandbox, if they were tried.
func (a *app) trialRows() []canvas.Line {
	trial, role := a.snapshot.Trial, themes.Failing
	if trial == nil {
		return nil
	}
	if trial.Verdict == model.Passed {
		role = themes.Passing
	}
	return a.message(canvas.Text(themes.Keyword, "Trial  "), canvas.Text(role, outcomeWords(trial.Verdict, trial.Counts())).Add(themes.Muted, " in the sandbox; 5 shows it"), 1)
}

// cause is the error on the screen. Blocked wording gets one line, since the
// Critique pane has the particulars and needs the room.
func (a *app) cause() string {
	if a.problem.Code == wordingBlocked && a.critiquing(a.problem.Next.Requirement) {
		return "Not yet: the wording of " + a.detail.ID + " has " + english.Count(words.Blocking(a.detail.Findings), "blocking finding") + "."
	}
	return strings.Join(strings.Fields(sentence(a.problem.Error())), " ")
}

// critiquing reports whether the screen shows what blocks a requirement's wording.
func (a *app) critiquing(id string) bool {
	return id == a.detail.ID && words.Blocking(a.detail.Findings) > 0 && a.layoutRequest().Shows(layout.Critique)
}

// lastMove is when the tests last ran or the phase last changed.
func (a *app) lastMove() (moved time.Time) {
	for _, entry := range last(a.snapshot.History, 1) {
		moved = entry.Time
	}
	return moved
}

// hangAfter is the least that a run must take to look endless.
const hangAfter = 10 * time.Second

// hanging reports whether the run under way has taken far longer than the last.
func (a *app) hanging() bool {
	live, before := a.tests.live, a.snapshot.Run
	return live != nil && before != nil && a.now().Sub(live.Started) > max(hangAfter, 4*before.Duration)
}

func (a *app) tutorialRows() []canvas.Line {
	snapshot := a.snapshot
	if a.problem == nil {
		snapshot.Next = a.next()
	}
	if a.Tutorial == nil || a.Tutorial.Hint(snapshot) == "" {
		return nil
	}
	return a.message(canvas.Text(themes.Keyword, "Demo  "), canvas.Text(themes.Plain, a.Tutorial.Hint(snapshot)), a.room())
}

func (a *app) journaledSince(then time.Time) bool {
	return len(a.journal) > 0 && a.journal[len(a.journal)-1].Time.After(then)
}

func (a *app) progress(label string, started time.Time) []canvas.Line {
	elapsed := a.now().Sub(started)
	sign := a.glyphs.Doing
	if !a.Projector {
		sign = a.glyphs.Spinner[int(max(0, elapsed)/tickEvery)%len(a.glyphs.Spinner)]
	}
	text := canvas.Text(themes.Plain, fmt.Sprintf("%s, %ds. ctrl+c stops.", label, int(elapsed.Seconds())))
	if a.llm.streaming() {
		text = text.Add(themes.Muted, " "+a.llm.caller+": "+a.llm.doing)
	} else if a.journaledSince(started) {
		text = text.Add(themes.Muted, " "+a.journal[len(a.journal)-1].Text)
	}
	return a.message(canvas.Text(themes.Accent, sign+" "), text, 1)
}
