// Package stage holds changes that wait for approval, as plain files under
// .bdd-staged/, and commits and undoes them all or nothing.
//
// Each set stands alone against the disk, so approving one never writes
// another's change. Throughout the package, nil content means that there is no
// such file, and an empty file is an empty slice.
package stage

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"

	"bdd/model"
	"bdd/model/project"
)

// Stage is the staged sets as they were when it was opened. It is good for as
// long as its caller holds the project lock.
type Stage struct {
	root  string
	base  model.Files // what views are laid over
	merge Merger

	sets   []model.ChangeSet // oldest first
	stored map[string][]byte // the files that hold them
	disk   map[string][]byte // the project's version of each staged file
}

// Open reads the staged sets, after rolling back any change that a crash
// interrupted. Apart from that it writes nothing.
func Open(root string, disk model.Files, merge Merger) (*Stage, error) {
	s := &Stage{root: root, base: disk, merge: merge}
	if err := recoverJournal(root); err != nil {
		return nil, err
	}
	if err := s.load(); err != nil {
		return nil, err
	}
	return s, nil
}

// Sets returns the staged sets, oldest first, each with its files in order of
// path. The caller must not change them.
func (s *Stage) Sets() []model.ChangeSet { return slices.Clip(s.sets) }

// copySets returns sets that may be changed.
func (s *Stage) copySets() []model.ChangeSet {
	sets := slices.Clone(s.sets)
	for i := range sets {
		sets[i].Files = slices.Clone(sets[i].Files)
	}
	return sets
}

// View shows the sets that keep accepts over the disk. A nil keep accepts all.
// A change that no longer merges with what is under it is left out.
func (s *Stage) View(keep func(model.ChangeSet) bool) model.Files {
	sets := slices.DeleteFunc(slices.Clone(s.sets), func(set model.ChangeSet) bool { return keep != nil && !keep(set) })
	var edits []model.Edit
	for _, path := range pathsOf(sets) {
		if content, shown := s.compose(path, s.disk[path], sets); len(shown) > 0 {
			edits = append(edits, model.Edit{Path: path, Content: content, Delete: content == nil})
		}
	}
	return project.Overlay(s.base, edits...)
}

// compose lays the sets' changes to path over content, in order, and returns
// the sets whose change merged.
func (s *Stage) compose(path string, content []byte, sets []model.ChangeSet) (result []byte, merged []model.ChangeSet) {
	for _, set := range sets {
		if file, touched := fileOf(set, path); touched {
			if next, ok := s.merge3(path, file.Before, content, file.After); ok {
				content, merged = next, append(merged, set)
			}
		}
	}
	return content, merged
}

// merge3 settles the cases that need no Merger, which include every deletion.
func (s *Stage) merge3(path string, base, ours, theirs []byte) ([]byte, bool) {
	switch {
	case same(base, ours), same(ours, theirs):
		return theirs, true
	case same(base, theirs):
		return ours, true
	case ours == nil, theirs == nil:
		return nil, false
	}
	merged, ok := s.merge(path, base, ours, theirs)
	return present(merged), ok
}

// Discard drops sets, and leaves the project as it is.
func (s *Stage) Discard(ids ...string) error {
	_, rest, err := s.pick(ids)
	if err != nil {
		return err
	}
	return s.save(rest, transaction{})
}

// pick parts the sets that ids name from the rest.
func (s *Stage) pick(ids []string) (named, rest []model.ChangeSet, err error) {
	for _, id := range ids {
		if indexOf(s.sets, id) < 0 {
			return nil, nil, model.Refuse("no_such_change", "the change set %q is no longer staged", id).
				Then(model.Next{Action: model.DoStatus})
		}
	}
	for _, set := range s.copySets() {
		if slices.Contains(ids, set.ID) {
			named = append(named, set)
		} else {
			rest = append(rest, set)
		}
	}
	return named, rest, nil
}

// read returns the content of a file, which is nil if there is none.
func read(root, path string) ([]byte, error) { return orAbsent(project.OpenDisk(root).Read(path)) }

func orAbsent(content []byte, err error) ([]byte, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return present(content), nil
}

// present is the content of a file that exists.
func present(content []byte) []byte {
	if content == nil {
		return []byte{}
	}
	return content
}

func same(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }
