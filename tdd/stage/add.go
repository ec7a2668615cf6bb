package stage

import (
	"cmp"
	"maps"
	"slices"

	"bdd/model"
	"bdd/model/project"
)

// A request is one edit, with the file as its author saw it.
type request struct {
	path, summary      string
	routine            bool
	disk, seen, wanted []byte
	shown              []model.ChangeSet // the sets whose changes are in seen
}

// Add stages edits that were computed from View(nil), in the set that has the
// header's kind, requirement, author and mark, or else in a new one. Edits that
// cannot stand without another set join that set if its kind and author match,
// and are refused if not. It reports false when it leaves no set to review.
func (s *Stage) Add(header model.ChangeSet, edits []model.Edit) (set model.ChangeSet, staged bool, err error) {
	requests, err := s.requests(edits)
	if len(requests) == 0 {
		return set, false, err
	}
	if set, err = s.place(header, requests); err != nil {
		return model.ChangeSet{}, false, err
	}
	if err := s.save(s.with(set), transaction{}); err != nil {
		return model.ChangeSet{}, false, err
	}
	at := indexOf(s.sets, set.ID)
	if at < 0 { // the edits took back all that the set held
		return model.ChangeSet{}, false, nil
	}
	return s.Sets()[at], true, nil
}

// requests checks the edits, and drops those that change nothing.
func (s *Stage) requests(edits []model.Edit) ([]request, error) {
	byPath := map[string]model.Edit{}
	for _, edit := range edits {
		path, err := cleanTarget(edit.Path)
		if err != nil {
			return nil, err
		}
		byPath[path] = edit
	}
	var requests []request
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		edit := byPath[path]
		r := request{path: path, summary: edit.Summary, routine: edit.Routine}
		if !edit.Delete {
			r.wanted = present(edit.Content)
		}
		err := checkTarget(s.root, path, r.wanted)
		if err != nil {
			return nil, err
		}
		if r.disk, err = read(s.root, path); err != nil {
			return nil, err
		}
		if err := project.CheckContent(path, r.disk); err != nil { // its copy is staged too
			return nil, err
		}
		if r.seen, r.shown = s.compose(path, r.disk, s.sets); !same(r.seen, r.wanted) {
			requests = append(requests, r)
		}
	}
	return requests, nil
}

// place returns the set that takes the requests, with them in it.
func (s *Stage) place(header model.ChangeSet, requests []request) (model.ChangeSet, error) {
	home := model.ChangeSet{Kind: header.Kind, Requirement: header.Requirement, Author: header.Author, Mark: header.Mark}
	for _, set := range s.sets {
		if canJoin(set, header) && set.Requirement == header.Requirement {
			home = set
		}
	}
	set, stuck := s.separate(home, requests)
	if stuck == nil {
		return described(set, header), nil
	}

	others := slices.DeleteFunc(slices.Clone(stuck.shown), func(set model.ChangeSet) bool { return set.ID == home.ID })
	blocker := home
	if len(others) > 0 {
		blocker = others[0]
	}
	for _, other := range slices.Backward(others) {
		// A person who amends what a model or an agent has proposed takes it over.
		amended := other
		if header.Author == model.Person && other.Requirement == header.Requirement && !other.Mark {
			amended.Author = model.Person
		}
		if set, still := s.separate(amended, requests); still == nil && canJoin(amended, header) {
			return described(set, header), nil
		} else if still == nil || still.path > stuck.path {
			blocker = other
		}
	}
	if path, found := outdatedFile(blocker); found {
		return set, outdated(blocker, path)
	}
	return set, entangled(blocker, stuck.path)
}

// canJoin reports whether one approval may cover both. An outdated set takes
// nothing more, since it can only be discarded, and a mark is for one requirement.
func canJoin(set, header model.ChangeSet) bool {
	_, isOutdated := outdatedFile(set)
	return !isOutdated && set.Kind == header.Kind && set.Author == header.Author &&
		set.Mark == header.Mark && (!set.Mark || set.Requirement == header.Requirement)
}

// described gives set what the header of its latest edits says.
func described(set, header model.ChangeSet) model.ChangeSet {
	set.Summary = cmp.Or(header.Summary, set.Summary)
	if header.Notes != nil {
		set.Notes = header.Notes
	}
	if set.Requirement == "" || header.Requirement == "" || set.Requirement == header.Requirement {
		set.Requirement = cmp.Or(set.Requirement, header.Requirement)
	} else {
		set.Requirement = ""
	}
	return set
}

// separate puts the requests in set, free of every other set's changes, or
// returns the first request for which that cannot be done.
func (s *Stage) separate(set model.ChangeSet, requests []request) (model.ChangeSet, *request) {
	set.Files = slices.Clone(set.Files)
	for _, r := range requests {
		file, touched := fileOf(set, r.path)
		if !touched {
			file = model.FileChange{Path: r.path, Before: r.disk, After: r.disk}
		}
		own, ok := s.merge3(r.path, r.seen, file.After, r.wanted)
		if !ok {
			return set, &r
		}
		file.After, file.Summary = own, cmp.Or(r.summary, file.Summary)
		file.Routine = r.routine && !touched && same(own, r.wanted)
		setFile(&set, file)
		if !s.shows(set, r) {
			return set, &r
		}
	}
	if set.ID == "" {
		set.ID = newID(set.Kind)
	}
	return set, nil
}

// shows reports whether, with set staged, the view would be what r asks for
// and would still hold every other change. It fails when r takes back another
// set's change, which a merge alone would pass over.
func (s *Stage) shows(set model.ChangeSet, r request) bool {
	view, merged := s.compose(r.path, r.disk, s.with(set))
	if _, touched := fileOf(set, r.path); touched && indexOf(merged, set.ID) < 0 {
		return false
	}
	for _, other := range r.shown {
		if other.ID == set.ID {
			continue
		}
		if indexOf(merged, other.ID) < 0 {
			return false
		}
		if same(view, r.wanted) {
			continue
		}
		// A Merger may order additions differently, which loses nothing.
		file, _ := fileOf(other, r.path)
		if both, ok := s.merge3(r.path, file.Before, r.wanted, file.After); !ok || !same(both, r.wanted) {
			return false
		}
	}
	return true
}

// with returns the staged sets with set in its place, or last if it is new.
func (s *Stage) with(set model.ChangeSet) []model.ChangeSet {
	sets := slices.Clone(s.sets)
	if at := indexOf(sets, set.ID); at >= 0 {
		sets[at] = set
		return sets
	}
	return append(sets, set)
}

func entangled(set model.ChangeSet, path string) error {
	refusal := model.Refuse("entangled", "this change overlaps the staged change set %s (%s)",
		set.ShortDigest(), cmp.Or(set.Summary, string(set.Kind)))
	refusal.At = model.Position{File: path}
	return refusal.Then(about(set, model.DoReview, "Decide on that change set first."))
}
