// Package importer reads Spec Kit, OpenSpec and Kiro specs as requirements.
// Every block of a file is either imported or listed as skipped.
package importer

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/parallel"
	"bdd/spec/source"
)

// The formats, as model.Origin and File name them.
const (
	SpecKit  = "spec-kit"
	OpenSpec = "openspec"
	Kiro     = "kiro"
)

const codeUnreadable = "unreadable_spec"

// Result is what some specs hold.
type Result struct {
	// Requirements have no ID, and no two share an Origin's Format and Key.
	// Each is pending if it is valid and has no open question, and else a draft.
	Requirements []model.Requirement
	// Renamed and Removed are what OpenSpec changes do to requirements that may
	// have been imported before. Requirements already reflects them.
	Renamed []Rename
	Removed []model.Origin
	Skipped []Skipped
	Files   []File
}

// Rename gives a requirement a new key and title.
type Rename struct {
	From, To model.Origin
	Title    string
}

// Skipped is a part of a file, or a whole one, that was not imported.
type Skipped struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	EndLine int    `json:"endLine,omitempty"`
	Why     string `json:"why"`
}

// File counts what one spec holds. Statements are the functional requirements
// that no story owns; the draft that carries them is not among Requirements.
type File struct {
	Path         string `json:"path"`
	Format       string `json:"format"`
	Requirements int    `json:"requirements"`
	Criteria     int    `json:"criteria"`
	Statements   int    `json:"statements,omitempty"`
}

// Read imports root-relative files, and the Markdown files in folders.
func Read(files model.Files, paths []string) (Result, error) {
	var result Result
	named, err := expand(files, paths)
	if err != nil {
		return Result{}, err
	}
	read, errs := make([]*spec, len(named)), make([]error, len(named))
	parallel.Each(len(named), func(i int) {
		if named[i].archive() == "" {
			read[i], errs[i] = readSpec(files, named[i])
		}
	})
	var specs []*spec
	lastArchive := ""
	for i, file := range named {
		if archive := file.archive(); archive != "" {
			if archive != lastArchive {
				result.Skipped = append(result.Skipped, Skipped{File: archive, Line: 1, Why: "archived changes are history"})
			}
			lastArchive = archive
			continue
		}
		s, err := read[i], errs[i]
		if err != nil {
			refusal := model.AsRefusal(err)
			result.Skipped = append(result.Skipped, Skipped{File: file.path, Line: max(1, refusal.At.Line), Why: refusal.Message})
			continue
		}
		specs = append(specs, s)
		result.Files, result.Skipped = append(result.Files, s.File), append(result.Skipped, s.leftovers()...)
	}
	result.gather(specs)
	slices.SortStableFunc(result.Skipped, func(a, b Skipped) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return result, nil
}

// candidate is a file to look at. An explicit one was named by the user.
type candidate struct {
	path     string
	explicit bool
}

func expand(files model.Files, paths []string) ([]candidate, error) {
	listed, err := files.List()
	if err != nil {
		return nil, err
	}
	var found []candidate
	for _, name := range paths {
		name = path.Clean(name)
		before := len(found)
		for _, file := range listed {
			if (name == "." || strings.HasPrefix(file, name+"/")) && strings.EqualFold(path.Ext(file), ".md") {
				found = append(found, candidate{path: file})
			}
		}
		if len(found) > before {
			continue
		}
		switch _, err := files.Read(name); {
		case err == nil:
			found = append(found, candidate{path: name, explicit: true})
		case errors.Is(err, fs.ErrNotExist):
			return nil, model.Refuse("no_specs", "%s is not a file, or a folder with Markdown files that git does not ignore", name)
		default:
			return nil, err
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		if a.path == b.path && a.explicit && !b.explicit {
			return -1
		}
		return strings.Compare(a.path, b.path)
	})
	return slices.CompactFunc(found, func(a, b candidate) bool { return a.path == b.path }), nil
}

// archive returns the folder of archived OpenSpec changes that keeps the file out, or "".
func (c candidate) archive() string {
	const archive = "/changes/archive/"
	if at := strings.Index("/"+c.path, archive); at >= 0 && !c.explicit {
		return c.path[:at+len(archive)-2]
	}
	return ""
}

func readSpec(files model.Files, file candidate) (*spec, error) {
	if !file.explicit && isCompanion(file.path) {
		return nil, model.Refuse(codeUnreadable, "a plan, task list, checklist or template holds no requirements")
	}
	data, err := files.Read(file.path)
	if err != nil {
		return nil, err
	}
	text, err := source.Decode(file.path, data, codeUnreadable)
	if err != nil {
		return nil, err
	}
	blocks, err := readBlocks(text)
	if err != nil {
		return nil, err
	}
	s := newSpec(file.path, blocks)
	switch s.Format = s.detect(file.explicit); s.Format {
	case OpenSpec:
		s.readOpenSpec()
	case SpecKit, Kiro:
		s.readBugfix()
		s.readStories(s.root, len(s.root.find((*section).announcesStory)) == 0)
		s.readStatements()
	}
	if len(s.rows)+len(s.renamed)+len(s.removed) == 0 {
		return nil, model.Refuse(codeUnreadable, "no Spec Kit, OpenSpec or Kiro requirement was found")
	}
	return s, nil
}

// gather joins the specs' requirements. OpenSpec changes come last, and apply
// as OpenSpec applies them: renames, removals, and then new wording.
func (r *Result) gather(specs []*spec) {
	type identity struct{ format, key string }
	places := map[identity]int{}
	supersede := func(old, by model.Origin, how string) (int, bool) {
		id := identity{old.Format, old.Key}
		i, ok := places[id]
		if ok {
			was := r.Requirements[i].Origin
			r.Skipped = append(r.Skipped, Skipped{File: was.File, Line: was.Line, Why: how + " by " + model.Position{File: by.File, Line: by.Line}.Place()})
			r.Requirements[i].Origin = nil
			delete(places, id)
		}
		return i, ok
	}
	put := func(row model.Requirement) {
		i, replaces := supersede(*row.Origin, *row.Origin, "replaced")
		if !replaces {
			i, r.Requirements = len(r.Requirements), append(r.Requirements, row)
		}
		r.Requirements[i], places[identity{row.Origin.Format, row.Origin.Key}] = row, i
	}
	for _, delta := range []bool{false, true} {
		for _, s := range specs {
			if s.delta != delta {
				continue
			}
			for _, rename := range s.renamed {
				from, to := identity{OpenSpec, rename.From.Key}, identity{OpenSpec, rename.To.Key}
				if i, ok := places[from]; ok {
					delete(places, from)
					supersede(rename.To, rename.To, "replaced")
					row := &r.Requirements[i]
					row.Title, row.Origin.Key, places[to] = rename.Title, rename.To.Key, i
				}
			}
			for _, origin := range s.removed {
				supersede(origin, origin, "removed")
			}
			for _, row := range s.rows {
				put(row)
			}
			r.Renamed, r.Removed = append(r.Renamed, s.renamed...), append(r.Removed, s.removed...)
		}
	}
	r.Requirements = slices.DeleteFunc(r.Requirements, func(row model.Requirement) bool { return row.Origin == nil })
}
