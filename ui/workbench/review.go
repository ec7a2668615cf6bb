package workbench

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/ui/workbench/layout"
)

// review is where the user stands in reading what is staged.
type review struct {
	sets       []stagedSet
	set, part  int
	seen       map[string]bool // by key, the parts that were shown to their end
	glimpsing  *string         // the key of the part whose end has just appeared
	changed    bool            // the set was altered or replaced under the user's eyes
	grown      bool            // and only by more files, as when an agent stages one at a time
	sideBySide bool
	preface    int // items above the diff on the page
}

func (r *review) current() stagedSet {
	if r.set >= len(r.sets) {
		return stagedSet{}
	}
	return r.sets[r.set]
}

func (r *review) currentPart() part {
	if parts := r.current().parts; r.part < len(parts) {
		return parts[r.part]
	}
	return part{}
}

// unseen reports whether a part still stands between the user and approving.
func (r *review) unseen(p part) bool { return !p.folded && !r.seen[p.key] }

// offSummary reports whether the set has a summary that is not the part shown.
func (r *review) offSummary() bool {
	return r.current().summaryAt() >= 0 && !r.currentPart().isSummary()
}

func (r *review) allSeen() bool {
	return len(r.sets) > 0 && !r.changed && !slices.ContainsFunc(r.current().parts, r.unseen)
}

// acknowledge notes that the user has acted since the set changed.
func (r *review) acknowledge() { r.changed = false }

// reviewing reports whether the Diff pane holds a gate.
func (a *app) reviewing() bool { return len(a.review.sets) > 0 && !a.llm.streaming() }

// glimpse is how long the end of a file must stay on the screen. It is longer
// than a frame, so a state that the terminal was never sent does not count.
const glimpse = 40 * time.Millisecond

// watchEnd marks the part at the gate seen, once its end has been shown.
func (a *app) watchEnd() tea.Cmd {
	r := &a.review
	shown := r.currentPart()
	_, covered := a.overlay.(sheet)
	if !a.reviewing() || covered || r.changed || a.frame.Content[layout.Diff].H < 2 || !a.pagers[layout.Diff].AtEnd() || !r.unseen(shown) {
		r.glimpsing = nil
		return nil
	}
	if r.glimpsing != nil && *r.glimpsing == shown.key {
		return nil
	}
	r.glimpsing = &shown.key
	return a.later(glimpse, func() tea.Cmd {
		if r.glimpsing == &shown.key {
			r.seen[shown.key] = true
		}
		return nil
	})
}

// takeSets stays on the set and the part that the user is reading. If the set
// has done more than grow, it turns to the first part that differs.
func (a *app) takeSets(sets []stagedSet) {
	r := &a.review
	was, reading := r.current(), r.currentPart()
	r.sets = sets
	r.set = max(0, slices.IndexFunc(sets, func(set stagedSet) bool { return set.ID == was.ID }))
	now := r.current()
	if now.Digest != was.Digest {
		r.changed = was.Digest != "" && now.Digest != ""
		r.grown = now.extends(was)
	}
	// It is found by its key, since a file that is outdated unfolds and moves.
	if r.part = slices.IndexFunc(now.parts, reading.sameAs); r.part < 0 || now.Digest != was.Digest && !r.grown {
		r.part = slices.IndexFunc(now.parts, func(p part) bool { return !slices.ContainsFunc(was.parts, p.sameAs) })
	}
	r.part = max(0, r.part)
	if len(sets) == 0 {
		clear(r.seen)
	}
	if q := a.question; q != nil && q.digest != "" && !slices.ContainsFunc(sets, func(set stagedSet) bool { return set.Digest == q.digest }) {
		a.cancelQuestion()
	}
	if a.showReview(); r.currentPart().key != reading.key {
		a.pagers[layout.Diff].Goto(0)
	}
}

// showStaged turns to a set that the user has just staged.
func (a *app) showStaged(id string) tea.Cmd {
	cmd := a.showSubject()
	if at := slices.IndexFunc(a.review.sets, func(set stagedSet) bool { return set.ID == id }); at >= 0 && at != a.review.set {
		a.turnSet(at - a.review.set)
	}
	return cmd
}

func (a *app) turnTo(set, part int) tea.Cmd {
	a.review.set, a.review.part, a.focus = set, part, layout.Diff
	a.showReview()
	a.pagers[layout.Diff].Goto(0)
	return nil
}

func (a *app) turnSet(by int) tea.Cmd {
	sets := len(a.review.sets)
	return a.turnTo((a.review.set+by+sets)%sets, 0)
}

func (a *app) turnPart(by int) tea.Cmd {
	parts := len(a.review.current().parts)
	return a.turnTo(a.review.set, (a.review.part+by+parts)%parts)
}

func (a *app) turnHunk(by int) tea.Cmd {
	if a.focus = layout.Diff; a.review.currentPart().isSummary() {
		return a.say("The summary has no hunks. ] turns to the next file.")
	}
	window, view := &a.pagers[layout.Diff], a.diffView()
	item := window.Top() - a.review.preface + by
	for item < view.Len() && (item >= 0 && !view.StartsHunk(item) || item < 0 && by > 0) {
		item += by
	}
	if item < 0 {
		window.Goto(0)
	} else {
		window.Goto(a.review.preface + item)
	}
	return nil
}

// readOn shows the next screen of a gate that has not been seen, and ends on its summary.
func (a *app) readOn() tea.Cmd {
	r, window := &a.review, &a.pagers[layout.Diff]
	unseen := slices.IndexFunc(r.current().parts, r.unseen)
	switch {
	case a.focus != layout.Diff || r.changed:
		a.focus = layout.Diff
	case !window.AtEnd():
		window.Scroll(window.Height())
	case r.unseen(r.currentPart()): // its end has only just appeared
	case unseen >= 0:
		return a.turnTo(r.set, unseen)
	case r.offSummary():
		return a.turnTo(r.set, r.current().summaryAt())
	default:
		return a.say("That is all of it. a approves and x rejects; space never does.")
	}
	return nil
}

// canUnfold reports whether a summary with folded files has the focus.
func (a *app) canUnfold() bool {
	return a.focus == layout.Diff && a.reviewing() && a.review.currentPart().isSummary() && len(a.review.current().folded()) > 0
}

// sideBySideWidth is the least that two columns of code are worth reading in.
const sideBySideWidth = 120

func (a *app) toggleSideBySide() tea.Cmd {
	a.review.sideBySide = !a.review.sideBySide
	a.zoom = a.review.sideBySide && a.frame.Content[layout.Diff].W < sideBySideWidth
	return a.turnPart(0)
}
