package tdd

import (
	"cmp"
	"context"
	"slices"
	"time"

	"bdd/model"
	"bdd/model/project"
)

const (
	reviewFile    = project.PrivateDir + "/review.json"
	reviewVersion = 1
	reviewKept    = 30
	reviewPoll    = 50 * time.Millisecond
)

// Decision is a human's answer to a change set.
type Decision struct {
	Set         string           `json:"set"` // the ChangeSet's ID
	Kind        model.ChangeKind `json:"kind"`
	Requirement string           `json:"requirement,omitempty"`
	Author      model.Author     `json:"author"`
	By          model.Author     `json:"by"` // an agent may withdraw its own set
	Approved    bool             `json:"approved"`
	Reason      string           `json:"reason,omitempty"`
}

// reviewLog carries news between a human's process and an agent's.
type reviewLog struct {
	Version   int              `json:"version"`
	Decisions []Decision       `json:"decisions,omitempty"`
	Activity  []model.Activity `json:"activity,omitempty"`
}

func (e *Engine) loadReviewLog() (reviewLog, error) {
	log := reviewLog{Version: reviewVersion}
	err := e.loadPrivate(reviewFile, reviewVersion, &log)
	return log, err
}

// amendReviewLog is best effort: the log is news, and what it reports has
// already happened. The caller holds the project lock.
func (e *Engine) amendReviewLog(amend func(*reviewLog)) {
	log, err := e.loadReviewLog()
	if model.Refused(err, "newer_format") {
		return
	}
	amend(&log)
	log.Decisions = log.Decisions[max(0, len(log.Decisions)-reviewKept):]
	log.Activity = log.Activity[max(0, len(log.Activity)-reviewKept):]
	_ = e.savePrivate(reviewFile, log)
}

func (w *workspace) logDecisions(sets []model.ChangeSet, approved bool, reason string) {
	w.amendReviewLog(func(log *reviewLog) {
		for _, set := range sets {
			log.Decisions = append(log.Decisions, Decision{set.ID, set.Kind, set.Requirement, set.Author, w.author, approved, reason})
		}
	})
}

// Decisions lists the latest answers to change sets, oldest first.
func (e *Engine) Decisions() ([]Decision, error) {
	log, err := e.loadReviewLog()
	return log.Decisions, err
}

// AwaitDecision waits until a human, in any process, has answered a set.
func (e *Engine) AwaitDecision(ctx context.Context, set model.ChangeSet) (Decision, error) {
	ticker := time.NewTicker(reviewPoll)
	defer ticker.Stop()
	for {
		decisions, err := e.Decisions()
		if err != nil {
			return Decision{}, err
		}
		if at := slices.IndexFunc(decisions, func(d Decision) bool { return d.Set == set.ID }); at >= 0 && !e.isStaged(set) {
			return decisions[at], nil
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return Decision{}, ctx.Err()
		}
	}
}

// isStaged keeps a log that came with a clone from answering for the human.
func (e *Engine) isStaged(set model.ChangeSet) bool {
	answers, _ := reading(e, func(w *workspace) (Answers, error) { return w.answers([]model.ChangeSet{set}) })
	return len(answers.Waiting) > 0
}

// Answers sorts change sets by what has become of them.
type Answers struct {
	Approved, Rejected, Waiting []model.ChangeSet
	Gone                        []model.ChangeSet // no longer staged, with no human's answer
	Reason                      string            // for the first rejection
}

// AwaitReview waits until a human has approved all the sets or rejected one,
// but no longer than wait, and only while a workbench is open.
func (e *Engine) AwaitReview(ctx context.Context, sets []model.ChangeSet, wait time.Duration) (Answers, error) {
	deadline := time.Now().Add(wait)
	for {
		answers, err := reading(e, func(w *workspace) (Answers, error) { return w.answers(sets) })
		if err != nil || len(answers.Waiting) == 0 || len(answers.Rejected) > 0 || !time.Now().Before(deadline) || !e.Observed() {
			return answers, err
		}
		select {
		case <-time.After(reviewPoll):
		case <-ctx.Done():
			return answers, ctx.Err()
		}
	}
}

func (w *workspace) answers(sets []model.ChangeSet) (Answers, error) {
	var answers Answers
	decisions, err := w.Decisions()
	staged := w.stage.Sets()
	for _, set := range sets {
		now := slices.IndexFunc(staged, func(other model.ChangeSet) bool { return other.ID == set.ID })
		at := slices.IndexFunc(decisions, func(d Decision) bool { return d.Set == set.ID })
		switch {
		case now >= 0:
			answers.Waiting = append(answers.Waiting, staged[now])
		case at < 0 || decisions[at].By != model.Person:
			answers.Gone = append(answers.Gone, set)
		case decisions[at].Approved:
			answers.Approved = append(answers.Approved, set)
		default:
			answers.Rejected, answers.Reason = append(answers.Rejected, set), cmp.Or(answers.Reason, decisions[at].Reason)
		}
	}
	return answers, err
}

// Announce tells an open workbench what an agent is doing.
func (e *Engine) Announce(text string) { e.tellWorkbench(text, false) }

// AnnounceOngoing is Announce for something that lasts until the next announcement.
func (e *Engine) AnnounceOngoing(text string) { e.tellWorkbench(text, true) }

func (e *Engine) tellWorkbench(text string, ongoing bool) {
	if !e.Observed() {
		return
	}
	unlock, err := project.Lock(context.Background(), e.root)
	if err != nil {
		return
	}
	defer unlock()
	e.amendReviewLog(func(log *reviewLog) {
		log.Activity = append(log.Activity, model.Activity{Time: time.Now(), Text: firstLine(text), Ongoing: ongoing})
	})
}
