package assist

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"bdd/llm/llmtest"
	"bdd/model"
	"bdd/tdd/evidence"
)

const goodDouble = "func Double(input int) int { return 2 * input }"

// approving notes each gate that it passes.
func (s *shop) approving(gates *[]string) Reviewer {
	return func(_ context.Context, set model.ChangeSet) error {
		*gates = append(*gates, fmt.Sprint(set.Kind, " ", set.Requirement))
		_, err := s.engine.Approve(set.Digest)
		return err
	}
}

func TestGreenfieldHasTwoGatesForEachAndResumes(t *testing.T) {
	s := newShop(t, drafts(sumsDraft+","+doublesDraft), fenced(goodAdd), fenced(goodDouble))
	s.specify(wording("Halves", "Given 8, when halve is called, then the result is 4"))
	var gates []string
	approve := s.approving(&gates)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := s.Greenfield(ctx, "Add and double numbers", func(ctx context.Context, set model.ChangeSet) error {
		if set.Kind == model.TestsChange {
			interrupt()
			return ctx.Err()
		}
		return approve(ctx, set)
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}

	d := must(s.Greenfield(t.Context(), "Add and double numbers", approve))(t)
	if !d.Completed() || !slices.Equal(d.Implemented, []string{"REQ-002", "REQ-003"}) || len(d.Applied) != 2 || len(s.script.Chats()) != 3 {
		t.Fatalf("got %+v", d)
	}
	if want := []string{"wording REQ-002", "wording REQ-003", "tests REQ-002", "tests REQ-003"}; !slices.Equal(gates, want) {
		t.Errorf("the gates were %q", gates)
	}
	if proof := must(s.engine.Show("REQ-003"))(t).Evidence.Proof; proof == nil || proof.Unattended || len(proof.Failed) == 0 {
		t.Errorf("the proof is %+v", proof)
	}
}

func TestARejectedDraftIsWrittenAgainWithTheReason(t *testing.T) {
	s := newShop(t, drafts(sumsDraft), drafts(doublesDraft))
	reasons := []string{"I meant doubling", ""}
	d := must(s.Greenfield(t.Context(), "Numbers", func(_ context.Context, set model.ChangeSet) error {
		_, err := s.engine.Reject(set.Digest, reasons[0])
		reasons = reasons[1:]
		return err
	}))(t)
	wantText(t, s.prompts()[1], "I meant doubling", `Given "40,2,8"`)
	if d.Completed() || len(reasons) > 0 || len(s.script.Chats()) != 2 {
		t.Errorf("got %+v", d)
	}
}

func TestDeliverUndoesWhatItGivesUpOn(t *testing.T) {
	s := newShop(t, fenced("func Add(input string) int { return 3 }"), fenced(goodDouble))
	first, second := s.specify(sums), s.specify(doubles)
	s.engine = s.engine.Unattended()
	s.options.Attempts = 1
	d := must(s.Deliver(t.Context(), nil, s.approving(new([]string))))(t)
	if len(d.GivenUp) != 1 || d.GivenUp[0].ID != first || !slices.Equal(d.Implemented, []string{second}) || d.Waiting != nil {
		t.Fatalf("got %+v", d)
	}
	for file, content := range s.files() {
		wantText(t, file+content, "!func Add", "!@"+first)
	}
	if !must(s.engine.Show(second))(t).Evidence.Proof.Unattended {
		t.Error("the evidence hides that nobody looked")
	}
}

func TestDeliverNeverUndoesAPersonsTests(t *testing.T) {
	s := newShop(t, llmtest.Say("No."))
	id := s.red(doubles)
	before := s.files()
	s.options.Attempts = 1
	d := must(s.Deliver(t.Context(), []string{id}, nil))(t)
	if d.Waiting == nil || d.Waiting.Code != gaveUpCode || d.Waiting.Next.Action != model.DoImplement {
		t.Errorf("got %+v", d)
	}
	s.wantUnchanged(before)
}

func TestWithNoModelDeliverWaitsAtRed(t *testing.T) {
	s := newShop(t)
	s.options.Model = None
	id := s.specify(doubles)
	passes := s.specify(wording("Negative doubles", `Given -4, when double is called, then the result is -8`))

	// With no reviewer, the answer comes from elsewhere, as from a workbench.
	waiting, stop := context.WithCancel(t.Context())
	defer stop()
	go func() {
		for waiting.Err() == nil {
			s.events.Wait(waiting)
			if sets, _ := s.engine.Changes(""); len(sets) > 0 && sets[0].Kind == model.TestsChange {
				_, _ = s.engine.Approve(sets[0].Digest) // the delivery shows whether it worked
			}
		}
	}()
	d := must(s.Deliver(t.Context(), nil, nil))(t)
	if d.Waiting == nil || d.Waiting.Code != "awaiting_code" || must(s.engine.State())(t).Phase != model.Red {
		t.Fatalf("got %+v", d)
	}
	s.write(d.Waiting.Next.At.File, "package shop\n\n"+goodDouble+"\n")
	if d = must(s.Deliver(t.Context(), []string{passes, id}, nil))(t); !slices.Equal(d.Implemented, []string{id, passes}) || s.script.Contacts() > 0 {
		t.Fatalf("got %+v", d)
	}
	if proof := must(s.engine.Show(passes))(t).Evidence.Proof; proof.Red != evidence.AlreadyPassing {
		t.Errorf("the proof is %+v", proof)
	}
}

func TestANewerJournalIsLeftAlone(t *testing.T) {
	s := newShop(t)
	s.specify(doubles)
	s.write(journalFile, `{"version":99}`)
	_, err := s.Deliver(t.Context(), nil, nil)
	wantRefusal(t, err, "newer_format", "version 99")
	_, err = s.Greenfield(t.Context(), "Numbers", nil)
	wantRefusal(t, err, "newer_format", "version 99")
}
