package workbench

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/model/project"
	"bdd/ui/workbench/layout"
)

func (b *bench) approved() bool { return strings.Contains(b.backlogFile(), "REQ-001") }

func (b *bench) rewordElsewhere(title string) {
	_, err := b.Engine.Reword("REQ-001", model.Wording{Title: title})
	must(b.t, err)
}

func TestADeliberateApprovalWritesWhatWasShown(t *testing.T) {
	b := atGate(t, 120, 32)
	set := b.review.current()
	b.read()
	b.press("a")
	b.see("Approve the wording of REQ-001 (" + set.ShortDigest() + ")?")
	b.miss("y approve")
	b.wait(readingTime)
	b.see("y approve")
	b.press("y")
	if got := b.backlogFile(); got != string(set.Files[0].After) {
		t.Fatalf("the backlog is\n%s", got)
	}
	b.see("Approved the wording of REQ-001.", "space generate tests")

	b.press("u")
	b.confirm()
	if b.approved() {
		t.Fatal("undo left the requirement in the backlog")
	}
}

func TestAnAgentsGateSaysWhatTheAgentIsDoing(t *testing.T) {
	b := atGate(t, 120, 32)
	b.snapshot.Activity = []model.Activity{{Text: "is waiting for your answer"}}
	b.resize(120, 32)
	b.miss("is waiting for your answer")
	b.review.sets[0].Author = model.Agent
	b.resize(120, 32)
	b.see("GATE 1", "Agent  is waiting for your answer")
}

func TestAccidentsApproveNothing(t *testing.T) {
	asked := func(b *bench) {
		b.press("a")
		b.wait(readingTime)
		b.see("y approve")
	}
	hold := func(b *bench, key string) {
		for range 60 {
			b.press(key)
		}
	}
	accidents := map[string]func(*bench){
		"typing okay":         func(b *bench) { b.hurry("okay") },
		"a burst of ay":       func(b *bench) { b.hurry(strings.Repeat("ay", 50)) },
		"y just too soon":     func(b *bench) { b.hurry("a"); b.wait(readingTime - 1); b.hurry("y") },
		"a held y":            func(b *bench) { b.press("a"); hold(b, "y") },
		"a held a":            func(b *bench) { hold(b, "a") },
		"a held space":        func(b *bench) { hold(b, "space") },
		"a held enter":        func(b *bench) { b.press("a"); hold(b, "enter") },
		"enter as the answer": func(b *bench) { asked(b); b.press("enter", "y") },
		"space as the answer": func(b *bench) { asked(b); b.press("space", "y") },
		"alt+y":               func(b *bench) { asked(b); b.send(withAlt("y")) },
		"a pasted a":          func(b *bench) { b.paste("a"); b.confirm() },
		"a pasted y":          func(b *bench) { asked(b); b.paste("y"); b.press("y") },
		"a resize":            func(b *bench) { asked(b); b.resize(121, 32); b.press("y") },
		"lost focus":          func(b *bench) { asked(b); b.send(tea.BlurMsg{}); b.press("y") },
		"a suspend":           func(b *bench) { asked(b); b.press("ctrl+z", "y") },
		"a tiny window":       func(b *bench) { b.resize(39, 12); b.press("a"); b.confirm() },
		"y queued behind a stalled screen": func(b *bench) {
			b.hurry("a")
			b.clock = b.clock.Add(10 * readingTime)
			b.hurry("y")
		},
		"the timer of an earlier question": func(b *bench) {
			b.hurry("a")
			b.wait(readingTime - 1)
			b.hurry("na")
			b.wait(1)
			b.hurry("y")
		},
		"a change during the question": func(b *bench) { asked(b); b.rewordElsewhere("Swapped"); b.drain(); b.press("y") },
		"a change not yet on screen":   func(b *bench) { asked(b); b.rewordElsewhere("Swapped"); b.events.Drain(); b.press("y") },
		"a change just before a": func(b *bench) {
			b.resize(200, 70) // so that all of the new text is on the screen at once
			b.rewordElsewhere("Swapped")
			b.drain()
			b.wait(readingTime)
			b.see("changed since it was shown")
			b.press("a")
			b.confirm()
		},
	}
	for name, accident := range accidents {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := atGate(t, 120, 32)
			b.read()
			accident(b)
			b.wait(readingTime)
			if sets, _ := b.Engine.Changes(""); b.approved() || len(sets) != 1 {
				t.Fatalf("the gate was passed:\n%s", b.screen())
			}
		})
	}
}

func TestApprovingWaitsUntilTheEndHasBeenShown(t *testing.T) {
	b := atGate(t, 50, 14)
	b.press("a")
	b.see("Not yet")
	b.confirm()
	b.hurry("Ggaa") // the end was never on a frame
	b.confirm()
	if b.approved() {
		t.Fatal("approved unseen")
	}
	b.read()
	b.rewordElsewhere("Sum numbers")
	b.drain()
	b.see("Sum numbers")
	b.press("a", "a")
	b.see("Not yet")
	b.read()
	b.press("a")
	b.confirm()
	if !strings.Contains(b.backlogFile(), "Sum numbers") {
		t.Fatalf("not approved after reading it again:\n%s", b.screen())
	}
}

func TestAGateNeverTakesTheFocusNorCountsAsSeenBehindAForm(t *testing.T) {
	b := withBacklog(t, Options{})
	b.resize(200, 70)
	b.press("n")
	b.hurry("Half a tit")
	_, err := b.Engine.As(model.Agent).Draft(addNumbers, "")
	must(t, err)
	b.drain()
	b.wait(readingTime)
	b.press("l", "e")
	b.see("Half a title", "GATE 1", "0 of 1 part seen")
	if b.focus != layout.Backlog {
		t.Fatalf("the focus moved to %s", b.focus)
	}
}

func TestRejectingTakesAReasonAndKeepsTheDraft(t *testing.T) {
	b := atGate(t, 120, 32)
	b.press("x", "enter")
	b.see("Give a reason")
	b.hurry("too broad")
	b.press("enter", "y")
	b.see("too soon", "GATE 1")

	b.press("x")
	b.hurry("too broad")
	b.press("enter")
	b.confirm()
	decisions, err := b.Engine.Decisions()
	if must(t, err); len(decisions) != 1 || decisions[0].Approved || decisions[0].Reason != "too broad" {
		t.Fatalf("decisions = %+v", decisions)
	}
	b.press("n")
	b.see(addNumbers.Title, addNumbers.Criteria[1], "the draft that you left")
}

func TestRejectingSparesADraftTypedSince(t *testing.T) {
	b := atGate(t, 120, 32)
	b.hurry("nMy own idea")
	b.press("esc", "x", "n", "o", "enter")
	b.confirm()
	b.press("n")
	b.see("My own idea")
	b.miss("GATE 1")
}

func TestEachChangeSetIsApprovedByItself(t *testing.T) {
	b := withBacklog(t, Options{}, addNumbers)
	for _, name := range []string{"first", "second"} {
		_, err := b.Engine.As(model.Agent).Include(name+".json", "")
		must(t, err)
		_, err = b.Engine.CreateFeature("features/"+name+".feature", name)
		must(t, err)
	}
	b.drain()
	sets := len(b.review.sets)
	b.see("set 1 of")
	b.read()
	b.press(">")
	if b.resize(50, 12); b.review.current().ID == b.review.sets[0].ID {
		t.Fatal("> stayed on the first set")
	}
	b.press("<", "a")
	b.confirm()
	if len(b.review.sets) != sets-1 {
		t.Fatalf("%d of %d sets are left:\n%s", len(b.review.sets), sets, b.screen())
	}
}

func TestAnEditedFileAloneLosesItsSeenMark(t *testing.T) {
	b := withBacklog(t, Options{}, addNumbers)
	b.press("s")
	b.read()
	files := b.review.current().parts
	edited := files[1]
	must(t, project.WriteFile(b.Engine.Root(), edited.StagedAt, append([]byte("// Edited in staging.\n"), edited.After...)))
	b.resize(120, 12)
	b.press("1", "R")
	if got := b.review.currentPart().Path; got != edited.Path {
		t.Errorf("it turned to %s, and %s was edited", got, edited.Path)
	}
	b.press("2")
	b.see("1 of 3 parts seen") // the summary is to be seen again too
}

func TestASetThatGrowsKeepsItsNameAndTheReadersPlace(t *testing.T) {
	s := newScene(t, Options{}, "")
	file := func(name, text string) model.FileChange {
		return model.FileChange{Path: name, Action: model.Create, After: []byte(text + "\n")}
	}
	restage := func(digest string, files ...model.FileChange) {
		s.snapshot.Sets[0].Digest, s.snapshot.Sets[0].Files = digest, files
		s.do(func() tea.Cmd { s.takeSets(prepareSets(s.snapshot.Sets, nil, nil)); return nil })
	}
	s.gate(model.CodeChange, file("a.go", "first"))
	restage("grown", file("a.go", "first"), file("b.go", "second"))
	s.see("Review the code of REQ-002 · added to · 1 of 3 parts seen · grown", "+ first")
	s.press("a")
	s.see("It has changed since you saw it.")
	restage("altered", file("a.go", "first"), file("b.go", "swapped"))
	s.see("Review the code of REQ-002 · changed since it was shown · altered", "+ swapped")
}

func TestRetiringGoesThroughAGateOfItsOwnName(t *testing.T) {
	b := withBacklog(t, Options{}, addNumbers)
	b.press("X")
	b.see("Review the retirement of REQ-001", "GONE Add numbers", `status: "retired"`)
	b.press("a")
	b.confirm()
	if b.see("Approved the retirement of REQ-001."); !strings.Contains(b.backlogFile(), `"retired"`) {
		t.Fatal(b.backlogFile())
	}
}
