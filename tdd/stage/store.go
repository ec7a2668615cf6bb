package stage

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
)

// The staging folder holds the manifest, and for each set <id>/after/<path>,
// which a person may edit, and <id>/before/<path>, the file that it replaces.
const (
	manifestFile    = project.StagingDir + "/sets.json"
	manifestVersion = 1

	originalManifest = project.StagingDir + "/manifest.json"
)

type manifest struct {
	Version int         `json:"version"`
	Sets    []storedSet `json:"sets"`
}

// A storedSet has no digest: that always comes from the files as they are now.
type storedSet struct {
	ID          string           `json:"id"`
	Kind        model.ChangeKind `json:"kind"`
	Requirement string           `json:"requirement,omitempty"`
	Author      model.Author     `json:"author"`
	Mark        bool             `json:"mark,omitempty"`
	Summary     string           `json:"summary"`
	Notes       []string         `json:"notes,omitempty"`
	Files       []storedFile     `json:"files"`
}

type storedFile struct {
	Path    string           `json:"path"`
	Action  model.FileAction `json:"action"`
	Summary string           `json:"summary,omitempty"`
	Routine string           `json:"routine,omitempty"` // the digest of the content that is routine
}

func store(set model.ChangeSet) storedSet {
	stored := storedSet{set.ID, set.Kind, set.Requirement, set.Author, set.Mark, set.Summary, set.Notes, nil}
	for _, file := range set.Files {
		entry := storedFile{Path: file.Path, Action: file.Action, Summary: file.Summary}
		if file.Routine {
			entry.Routine = contentDigest(file.After)
		}
		stored.Files = append(stored.Files, entry)
	}
	return stored
}

func (s storedSet) header() model.ChangeSet {
	return model.ChangeSet{
		ID: s.ID, Kind: s.Kind, Requirement: s.Requirement, Author: s.Author,
		Mark: s.Mark, Summary: s.Summary, Notes: s.Notes,
	}
}

func beforeCopy(id, file string) string { return path.Join(project.StagingDir, id, "before", file) }
func afterCopy(id, file string) string  { return path.Join(project.StagingDir, id, "after", file) }

func (s *Stage) load() error {
	s.sets, s.stored, s.disk = nil, map[string][]byte{}, map[string][]byte{}
	if err := refuseOriginalStaging(s.root); err != nil {
		return err
	}
	data, err := s.readStored(manifestFile)
	if data == nil {
		return err
	}
	var listed manifest
	if err := project.DecodeVersioned(manifestFile, data, manifestVersion, &listed); err != nil {
		return err
	}
	for _, stored := range listed.Sets {
		if err := stored.check(s.sets); err != nil {
			return model.Refuse("damaged_file", "the change set %q cannot be used: %v", stored.ID, err).
				In(model.Position{File: manifestFile}, "Remove that set from the file, or delete the folder to drop all that is staged.")
		}
		set := stored.header()
		for _, file := range stored.Files {
			if err := s.loadFile(&set, file); err != nil {
				return err
			}
		}
		if len(set.Files) > 0 {
			set.Digest = digestOf(set)
			s.sets = append(s.sets, set)
		}
	}
	return nil
}

func (s *Stage) loadFile(set *model.ChangeSet, stored storedFile) (err error) {
	file := model.FileChange{Path: stored.Path, Summary: stored.Summary}
	if file.Before, err = s.readStored(beforeCopy(set.ID, file.Path)); err != nil {
		return err
	}
	if stored.Action != model.Delete {
		file.StagedAt = afterCopy(set.ID, file.Path)
		// Deleting a staged file by hand takes it out of its set.
		if file.After, err = s.readStored(file.StagedAt); file.After == nil {
			return err
		}
		file.Routine = stored.Routine != "" && stored.Routine == contentDigest(file.After)
	}
	// A file that can no longer be read is outdated, so its set can still be discarded.
	current, err := read(s.root, file.Path)
	s.disk[file.Path], file.Outdated = current, err != nil || !same(current, file.Before)
	setFile(set, file)
	return nil
}

func (s *Stage) readStored(path string) ([]byte, error) {
	content, err := read(s.root, path)
	if err = cmp.Or(err, project.CheckContent(path, content)); err != nil {
		return nil, err
	}
	if content != nil {
		s.stored[path] = content
	}
	return content, nil
}

// check trusts nothing, since the manifest may have come with a clone.
func (s storedSet) check(earlier []model.ChangeSet) error {
	switch {
	case s.ID == "" || strings.Trim(s.ID, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || indexOf(earlier, s.ID) >= 0:
		return errors.New("its id is malformed or repeated")
	case !slices.Contains([]model.ChangeKind{model.WordingChange, model.TestsChange, model.CodeChange}, s.Kind):
		return errors.New("its kind is unknown")
	case !slices.Contains([]model.Author{model.Person, model.Agent, model.LocalModel}, s.Author):
		return errors.New("its author is unknown")
	}
	for _, file := range s.Files {
		if clean, err := cleanTarget(file.Path); err != nil {
			return err
		} else if clean != file.Path {
			return errors.New("one of its paths is not in its plain form")
		}
	}
	return nil
}

// refuseOriginalStaging stops at changes that the original tool staged. They
// have no kind, no author and no record of what they replace, so no gate could
// judge them.
func refuseOriginalStaging(root string) error {
	data, err := read(root, originalManifest)
	var rows []json.RawMessage
	if data == nil || json.Unmarshal(data, &rows) == nil && len(rows) == 0 {
		return err
	}
	return model.Refuse("original_staging", "these changes were staged by the original bdd, and this one cannot review them").
		In(model.Position{File: originalManifest},
			"Commit or discard them with the original, or copy what you want from "+project.StagingDir+"/files/ and delete this file.")
}

// save makes sets the staged sets, in one transaction with the steps of tx.
func (s *Stage) save(sets []model.ChangeSet, tx transaction) error {
	want, modes := map[string][]byte{}, map[string]fs.FileMode{}
	listed := manifest{Version: manifestVersion}
	for _, set := range sets {
		if len(set.Files) == 0 {
			continue
		}
		stored := store(set)
		if err := stored.check(nil); err != nil {
			return err
		}
		listed.Sets = append(listed.Sets, stored)
		for _, file := range set.Files {
			before, after := beforeCopy(set.ID, file.Path), afterCopy(set.ID, file.Path)
			want[before], want[after] = file.Before, file.After
			if mode := modeOf(s.root, file.Path); mode != 0 { // a copy is as private as its original
				modes[before], modes[after] = mode.Perm()|ownerOnly, mode.Perm()|ownerOnly
			}
		}
	}
	if len(listed.Sets) > 0 {
		want[manifestFile] = listed.encode()
	}

	paths := slices.AppendSeq(slices.Collect(maps.Keys(want)), maps.Keys(s.stored))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		had, loaded := s.stored[path]
		if !loaded {
			had, _ = read(s.root, path) // a stray file; the transaction reports one that it cannot read
		}
		tx.write(path, had, want[path], modes[path])
		if had != nil && want[path] == nil {
			tx.Prune = append(tx.Prune, foldersAbove(path)...)
		}
	}
	if err := tx.run(s.root); err != nil {
		return err
	}
	if disk, ok := s.base.(*project.Disk); ok {
		disk.Forget()
	}
	return s.load()
}

// dropEmptyStaging removes the staging folder when only its .gitignore is left.
func dropEmptyStaging(root string) {
	dir, err := project.Resolve(root, project.StagingDir)
	if err != nil {
		return
	}
	if entries, _ := os.ReadDir(dir); len(entries) == 1 && entries[0].Name() == ".gitignore" {
		_ = os.Remove(dir + "/.gitignore")
	}
	_ = os.Remove(dir) // fails, as it should, unless the folder is empty
}

func (m manifest) encode() []byte {
	data, _ := json.MarshalIndent(m, "", "  ") // plain structs always encode
	return append(data, '\n')
}
