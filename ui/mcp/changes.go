package mcp

import (
	"context"
	"slices"
	"time"

	"bdd/model"
	"bdd/tdd"
	"bdd/ui/reply"
)

const (
	// usualWait ends before the minute after which most clients give up.
	usualWait   = 45 * time.Second
	longestWait = 10 * time.Minute
)

// await remembers a set, so that the human's answer reaches this agent even if
// it comes before the agent asks.
func (s *server) await(staged tdd.Staged) *server {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.awaited, func(set model.ChangeSet) bool { return set.ID == staged.Set.ID }); at >= 0 {
		s.awaited[at] = staged.Set
	} else if staged.Changed() {
		s.awaited = append(s.awaited, staged.Set)
	}
	return s
}

func holds(sets []model.ChangeSet, id string) bool {
	return slices.ContainsFunc(sets, func(set model.ChangeSet) bool { return set.ID == id })
}

// changes is the reply of each tool about staging.
type changes struct {
	Status   string         `json:"status,omitempty"`
	Reason   string         `json:"reason,omitempty"`
	Command  string         `json:"command,omitempty"`  // for the human to run
	Approved []string       `json:"approved,omitempty"` // other sets, when the status is about the rest
	Changes  []reply.Change `json:"changes"`
	Notes    []string       `json:"notes,omitempty"` // what the human is warned of
	paging
	NextStep string `json:"nextStep"`
}

func (c changes) of(sets []model.ChangeSet, offset int) changes {
	return page(reply.NewChanges(sets, nil, "").Changes, offset, func(part []reply.Change, p paging) changes {
		c.Changes, c.paging = slices.Clone(part), p
		for i := range c.Changes {
			c.Changes[i].Summary = clip(c.Changes[i].Summary, longestDetail)
		}
		return c
	})
}

func (s *server) showChanges(_ context.Context, args arguments) (any, error) {
	sets, err := s.engine.Changes("")
	if err != nil {
		return nil, err
	}
	return changes{Notes: notesOf(sets...), NextStep: s.next()}.of(sets, args.Offset), nil
}

// notesOf is the first few warnings that the human will see at the gates.
func notesOf(sets ...model.ChangeSet) (notes []string) {
	const most = 3
	for _, set := range sets {
		notes = append(notes, set.Notes...)
	}
	return clipEach(notes[:min(len(notes), most)])
}

func (s *server) discardChanges(context.Context, arguments) (any, error) {
	sets, err := s.engine.Reject("", "")
	if err != nil {
		return nil, err
	}
	s.forget(sets)
	return changes{NextStep: s.next()}.of(sets, 0), nil
}

func (s *server) forget(sets []model.ChangeSet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.awaited = slices.DeleteFunc(s.awaited, func(set model.ChangeSet) bool { return holds(sets, set.ID) })
}

// commitChanges commits nothing: it asks the human, and reports the answer.
func (s *server) commitChanges(ctx context.Context, args arguments) (any, error) {
	staged, err := s.engine.Changes("")
	if err != nil {
		return nil, err
	}
	// Somebody else's set holds the loop up too.
	for _, set := range staged {
		s.await(tdd.Staged{Set: set})
	}
	s.mu.Lock()
	asked := slices.Clone(s.awaited)
	s.mu.Unlock()

	if len(staged) > 0 {
		s.engine.Announce("is waiting for your answer")
	}
	wait := usualWait
	if args.WaitSecs != nil {
		wait = time.Duration(min(*args.WaitSecs, int(longestWait.Seconds()))) * time.Second
	}
	answers, err := s.engine.AwaitReview(ctx, asked, wait)
	if err != nil {
		return nil, err
	}
	s.forget(slices.Concat(answers.Approved, answers.Rejected, answers.Gone))
	besides := func(answer changes) changes {
		answer.Approved = clipEach(some(reply.Each(answers.Approved, func(set model.ChangeSet) string { return set.Summary })))
		return answer
	}
	switch {
	case len(answers.Rejected) > 0:
		return besides(s.rejected(answers.Rejected[0], answers.Reason)).of(answers.Rejected, 0), nil
	case len(answers.Waiting) > 0:
		return besides(s.waiting(answers.Waiting)).of(answers.Waiting, 0), nil
	case len(answers.Approved) > 0:
		return changes{Status: "approved", NextStep: s.next()}.of(answers.Approved, 0), nil
	}
	return s.lastAnswer()
}

func (s *server) rejected(set model.ChangeSet, reason string) changes {
	next := s.next()
	if set.Kind == model.WordingChange {
		next = "If it asks for other words, call requirement_draft or requirement_reword. If not, call get_tdd_state."
	}
	return changes{Status: "rejected", Reason: clip(reason, longestDetail), NextStep: "The human discarded it. Act on the reason. " + next}
}

func (s *server) waiting(sets []model.ChangeSet) changes {
	if next := s.engine.Next(); next.Action == model.DoDiscard || next.Action == model.DoTest {
		return changes{Status: "waiting", NextStep: s.word(next)}
	}
	if s.engine.Observed() {
		return changes{Status: "waiting", NextStep: "The human has still to answer these. Do nothing else: call changes_commit again."}
	}
	digest := " --digest " + sets[0].ShortDigest()
	return changes{
		Status: "waiting", Command: "bdd changes commit" + digest,
		NextStep: "No workbench is open. Stop, and ask the human to read `bdd changes diff" + digest + "` and run the command. Never run it yourself. Then call changes_commit again.",
	}
}

// lastAnswer serves a client that starts a new server for each call.
func (s *server) lastAnswer() (any, error) {
	decisions, err := s.engine.Decisions()
	if err != nil {
		return nil, err
	}
	for _, decision := range slices.Backward(decisions) {
		switch {
		case decision.Author != model.Agent:
		case decision.Approved:
			// The answer may be an old one, so it names its subject.
			what := "The last approval was of the " + titled(string(decision.Kind), decision.Requirement) + ", and nothing is staged now. "
			return changes{Status: "approved", NextStep: what + s.next()}.of(nil, 0), nil
		case decision.By == model.Person:
			return s.rejected(model.ChangeSet{Kind: decision.Kind}, decision.Reason).of(nil, 0), nil
		default:
			return changes{Status: "nothing_staged", NextStep: s.next()}.of(nil, 0), nil
		}
	}
	return changes{Status: "nothing_staged", NextStep: s.next()}.of(nil, 0), nil
}
