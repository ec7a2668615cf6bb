package mcp

import (
	"context"

	"bdd/model"
	"bdd/tdd"
	"bdd/ui/reply"
)

// shownNotes is how much of the refactor log a state holds.
const shownNotes = 3

func (s *server) runTests(ctx context.Context, args arguments) (any, error) {
	s.mu.Lock()
	tested := s.lastRun
	s.mu.Unlock()
	if args.Offset == 0 || tested.Run == nil {
		s.engine.AnnounceOngoing("is running the tests")
		var err error
		if tested, err = s.engine.Test(ctx, tdd.TestRequest{Staged: args.Staged, WithNext: true}); err != nil {
			return nil, err
		}
		did := "ran the tests: "
		if args.Staged {
			did = "tried the staged files in the sandbox: "
		}
		s.engine.Announce(did + string(tested.Run.Verdict))
		s.mu.Lock()
		s.lastRun = tested
		s.mu.Unlock()
	}
	whole := reply.NewTest(tested, s.word(tested.Next))
	whole.Failing, whole.Diagnostics, whole.Why = nil, nil, clip(whole.Why, longestDetail)
	return page(whole.FailureDetails, args.Offset, func(details []string, p paging) any {
		part := whole
		part.FailureDetails = clipEach(details)
		return struct {
			reply.Test
			paging
		}{part, p}
	}), nil
}

func (s *server) getState(context.Context, arguments) (any, error) {
	state, err := s.engine.State()
	if err != nil {
		return nil, err
	}
	const longestNote = 120
	said := reply.NewState(state, s.next())
	said.RefactorLog = reply.Each(said.RefactorLog[max(0, len(said.RefactorLog)-shownNotes):], func(note string) string { return clip(note, longestNote) })
	for i := range said.Entries {
		said.Entries[i].Note = ""
	}
	return said, nil
}

func (s *server) startRefactor(_ context.Context, args arguments) (any, error) {
	if err := s.engine.Refactor(args.Note); err != nil {
		return nil, err
	}
	next := s.word(model.Next{Action: model.DoImplement, Why: "Tidy the production code, and keep the bar GREEN."})
	return reply.Phase{Phase: model.Refactor, NextStep: next}, nil
}

func (s *server) inspect(ctx context.Context, _ arguments) (any, error) {
	builds, err := s.engine.Inspect(ctx)
	if err != nil {
		return nil, err
	}
	return reply.NewInspection(builds, s.next()), nil
}
