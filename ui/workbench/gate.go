package workbench

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/ui/workbench/layout"
)

// movesTheBar reports whether approving a set calls for a run.
func movesTheBar(set model.ChangeSet) bool { return set.Kind != model.WordingChange && !set.Mark }

// approve asks about the set on the screen, by the digest of what was shown.
func (a *app) approve(andMark bool) tea.Cmd {
	set := a.review.current()
	switch {
	case a.frame.Mode == layout.TooSmall:
		return nil
	case a.review.changed:
		a.focus = layout.Diff
		return a.say("It has changed since you saw it. Read it again first.")
	case !a.review.allSeen():
		a.focus = layout.Diff
		return a.say("Not yet: each part must be shown to its end. space reads on.")
	}
	if at := set.summaryAt(); at >= 0 {
		a.turnTo(a.review.set, at) // so that the answer is given with the subject in sight
	}
	q := &question{text: fmt.Sprintf("Approve %s (%s)?", set.subject(), set.ShortDigest()), effect: effect(set.ChangeSet), verb: "approve", digest: set.Digest}
	q.yes = func() tea.Cmd { return a.commit(set) }
	if andMark {
		q.effect += " If they pass, " + set.Requirement + " is marked implemented."
		q.yes = func() tea.Cmd { return a.commitAndMark(set) }
	}
	return a.ask(q)
}

func (a *app) commitAndMark(set stagedSet) tea.Cmd {
	a.focus = layout.Tests
	var marked bool
	return a.start("Running tests", func(ctx context.Context) (err error) {
		_, marked, err = a.Engine.ApproveAndMark(ctx, set.Digest)
		return err
	}, func() tea.Cmd {
		news := "Approved " + set.subject() + "."
		if marked {
			news += " " + set.Requirement + " is implemented."
		}
		a.record(news)
		return a.showSubject()
	})
}

func (a *app) commit(set stagedSet) tea.Cmd {
	return a.start("Approving", func(context.Context) error {
		_, err := a.Engine.Approve(set.Digest)
		return err
	}, func() tea.Cmd {
		a.record("Approved " + set.subject() + ".")
		switch {
		case a.delivering(): // which runs the tests itself, as watching does
			a.review.acknowledge()
			return nil
		case movesTheBar(set.ChangeSet) && a.unwatch == nil:
			return a.test()
		case movesTheBar(set.ChangeSet) && len(a.review.sets) == 0:
			a.focus = layout.Tests
		case set.Kind == model.WordingChange:
			return a.stayWith(set.Requirement)
		}
		return a.showSubject()
	})
}

func (a *app) reject() tea.Cmd {
	set := a.review.current()
	return a.askLine("Why reject it?", "Give a reason: it goes back to whoever made the change.", func(reason string) tea.Cmd {
		return a.askReject(set, reason)
	})
}

func (a *app) discard(digest string) tea.Cmd {
	at := slices.IndexFunc(a.review.sets, func(set stagedSet) bool { return strings.HasPrefix(set.Digest, digest) })
	if at < 0 {
		return a.reload(a.showSubject)
	}
	return a.askReject(a.review.sets[at], "It could no longer be applied.")
}

func (a *app) askReject(set stagedSet, reason string) tea.Cmd {
	q := &question{text: fmt.Sprintf("Reject %s (%s)?", set.subject(), set.ShortDigest()), verb: "reject", digest: set.Digest}
	q.effect = "The staged files are discarded."
	_, drafted, _ := loadDraft(a.Engine.Root(), set.draftID())
	keep := set.reworded() && !drafted // never over words that the user has typed since
	if keep {
		q.effect = "The words are kept as a draft in the form."
	}
	q.yes = func() tea.Cmd {
		return a.start("Rejecting", func(context.Context) error {
			if keep {
				if err := saveDraft(a.Engine.Root(), set.draftID(), set.detail.Wording); err != nil {
					return err
				}
			}
			_, err := a.Engine.Reject(set.Digest, reason)
			return err
		}, func() tea.Cmd {
			a.record("Rejected " + set.subject() + ": " + reason)
			return a.stayWith(set.Requirement)
		})
	}
	return a.ask(q)
}

func (a *app) undo() tea.Cmd {
	var sets []model.ChangeSet
	return a.start("Looking back", func(context.Context) (err error) {
		sets, err = a.Engine.Undoable()
		return err
	}, func() tea.Cmd {
		if len(sets) == 0 {
			return a.say("There is nothing to undo.")
		}
		subjects := make([]string, len(sets))
		for i, set := range sets {
			subjects[i] = subject(set)
		}
		what := strings.Join(subjects, " and ")
		return a.ask(&question{text: "Undo " + what + "?", effect: "Its files go back to what they were.", verb: "undo", yes: func() tea.Cmd {
			return a.start("Undoing", func(context.Context) error {
				_, err := a.Engine.Undo(sets...)
				return err
			}, func() tea.Cmd {
				a.record("Undid " + what + ".")
				return a.showSubject()
			})
		}})
	})
}
