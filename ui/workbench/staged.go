package workbench

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd"
	"bdd/ui/workbench/diffview"
)

// part is what a gate shows at one time: a staged file, or with no diff the
// summary, on which the user decides.
type part struct {
	model.FileChange
	diff *diffview.Diff
	row  rowChange
	key  string // changes with anything that it shows
	// folded means that the summary says all that the file decides, so that it
	// can be opened but need not be.
	folded bool
}

func (p part) isSummary() bool { return p.diff == nil }

func (p part) sameAs(other part) bool { return p.key == other.key }

// stagedSet is a change set, ready to be shown.
type stagedSet struct {
	model.ChangeSet
	parts  []part     // the files to read, the summary if there is one, and the folded files
	toRead int        // how many come before the folded ones
	detail tdd.Detail // of the requirement whose wording, tests or mark it is
}

func (s stagedSet) folded() []part { return s.parts[s.toRead:] }

// summaryAt is the index of the summary, or -1.
func (s stagedSet) summaryAt() int { return slices.IndexFunc(s.parts, part.isSummary) }

// extends reports whether the set still holds each file of an earlier version of it, unaltered.
func (s stagedSet) extends(was stagedSet) bool {
	return s.ID == was.ID && !slices.ContainsFunc(was.Files, func(old model.FileChange) bool {
		return !slices.ContainsFunc(s.Files, func(file model.FileChange) bool { return file.Path == old.Path && bytes.Equal(file.After, old.After) })
	})
}

// reworded reports whether the set holds words that a form could hold.
func (s stagedSet) reworded() bool {
	return s.Kind == model.WordingChange && (s.detail.New || s.detail.Was != nil)
}

func (s stagedSet) retires() bool {
	return s.Kind == model.WordingChange && s.detail.Status == model.Retired && s.detail.Staged
}

func (s stagedSet) draftID() string {
	if s.detail.New {
		return ""
	}
	return s.Requirement
}

// prepareSets compares the staged files, off the screen's goroutine, and reuses
// the comparisons that are known.
func prepareSets(sets []model.ChangeSet, known []stagedSet, detailOf func(id string) (tdd.Detail, error)) []stagedSet {
	compared := map[string]part{}
	for _, set := range known {
		for _, p := range set.parts {
			compared[p.key] = p
		}
	}
	prepared := make([]stagedSet, len(sets))
	for i, set := range sets {
		s := &prepared[i]
		if s.ChangeSet = set; set.Requirement != "" && (set.Kind != model.CodeChange || set.Mark) {
			s.detail, _ = detailOf(set.Requirement) // without it, every file but the routine ones is read
		}
		s.divide(compared)
	}
	return prepared
}

// divide sorts the set's files into those to read and those to fold.
func (s *stagedSet) divide(compared map[string]part) {
	var folded []part
	notes := strings.Join(s.Notes, "\n")
	heading := notes // of the first file to read
	for _, file := range tdd.InReadingOrder(s.ChangeSet) {
		key := project.Digest([]byte(s.ID), []byte(heading), []byte(file.Path), []byte(file.Action), file.Before, file.After)
		p, known := compared[key]
		if !known {
			p = part{diff: diffview.New(file), row: compareRow(file, s.Requirement), key: key}
		}
		p.FileChange = file
		if p.folded = !file.Outdated && (file.Routine || s.summarises(p.row)); p.folded {
			p.Summary = cmp.Or(p.row.String(), p.Summary)
			folded = append(folded, p)
		} else {
			s.parts, heading = append(s.parts, p), ""
		}
	}
	if s.detail.ID != "" || folded != nil || notes != "" && len(s.parts) > 1 {
		s.parts = append(s.parts, part{key: project.Digest(s.Digest, notes)})
	}
	s.parts, s.toRead = append(s.parts, folded...), len(s.parts)
}

// summarises reports whether the summary shows the whole of a change to the backlog.
func (s stagedSet) summarises(row rowChange) bool {
	return row.alone && (!row.reworded || s.reworded() && row.wording.Equal(s.detail.Wording))
}
