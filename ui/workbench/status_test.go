package workbench

import (
	"errors"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
)

func TestBlockedWordingLeavesTheScreenToTheWords(t *testing.T) {
	b := withBacklog(t, Options{Projector: true}, vague)
	b.resize(80, 24)
	b.press("1", "s")
	b.see("✗ Not yet: the wording of REQ-001 has 2 blocking findings.", vague.Criteria[0], "space reword")
	if times := strings.Count(b.screen(), "nothing to compare"); times != 1 {
		t.Errorf("the finding is given %d times:\n%s", times, b.screen())
	}
	b.press("r")
	b.see("Mend what is marked")
	b.miss("Not yet")
}

func TestTheProjectorKeepsItsHeadlineForResults(t *testing.T) {
	s := newScene(t, Options{Projector: true}, "")
	s.resize(80, 24)
	states["green"](s)
	s.see("█", "1-5 pane")
	s.snapshot.Next = model.Next{Action: model.DoGenerate}
	s.cut()
	s.see("GREEN")
	s.miss("█")
	s.press("w")
	s.see("watching")
}

func TestARefusalGoesWhenItNoLongerHoldsAndAFaultStays(t *testing.T) {
	for _, c := range []struct {
		err   error
		stays bool
	}{{model.Refuse("not_green", "the trouble").Then(model.Next{Action: model.DoImplement}), false}, {errors.New("the trouble"), true}} {
		s := newScene(t, Options{}, "")
		s.cut()
		s.do(func() tea.Cmd { return s.fail(c.err) })
		s.cut()
		s.see("The trouble")
		s.snapshot.Stale = true
		if s.cut(); strings.Contains(s.screen(), "The trouble") != c.stays {
			t.Errorf("after an edit, %T leaves:\n%s", c.err, s.screen())
		}
	}
}

func TestTheStatusMovesOnWithTheLoop(t *testing.T) {
	s := newScene(t, Options{}, "")
	s.resize(80, 24)
	s.record("Rejected the mark.")
	s.cut()
	s.see("Rejected the mark.")
	s.snapshot.Phase, s.snapshot.History = model.Refactor, []model.Entry{{Time: s.clock}}
	s.cut()
	s.see("Refactoring: change the code")
}

func TestARunThatTakesFarTooLongSaysSo(t *testing.T) {
	s := newScene(t, Options{}, "")
	states["running"](s)
	s.miss("never return")
	s.wait(hangAfter)
	s.see("The last run took 0.8s. If your code may never return")
}

func TestAnAgentsRunIsTimed(t *testing.T) {
	s := newScene(t, Options{}, "")
	s.snapshot.Activity = []model.Activity{{Time: s.clock, Text: "is running the tests", Ongoing: true}}
	s.cut()
	s.wait(3 * time.Minute)
	s.see("Agent  is running the tests, 180s")
	if s.wait(agentIsGone); len(s.timers) > 0 {
		t.Error("the clock still ticks for an agent that has gone")
	}
}
