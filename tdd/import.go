package tdd

import (
	"fmt"

	"bdd/model"
	"bdd/model/english"
	"bdd/model/project"
	"bdd/spec/backlog"
	"bdd/spec/importer"
)

// Imported is what Import staged. The lists hold requirements as they are staged.
type Imported struct {
	Staged
	Added, Updated, Retired []model.Requirement
	Unchanged               int
	Files                   []importer.File
	Skipped                 []Skipped
}

// Import stages the requirements in Spec Kit, OpenSpec and Kiro specs. paths
// are absolute, and may lie outside the project. A requirement that was
// imported before is updated, unless it has been reworded here since.
func (e *Engine) Import(paths []string) (Imported, error) {
	if err := e.needPerson("import files"); err != nil {
		return Imported{}, err
	}
	files, names, err := project.OpenNamed(e.root, paths)
	if err != nil {
		return Imported{}, err
	}
	read, err := importer.Read(files, names)
	if err != nil {
		return Imported{}, err
	}
	return changing(e, func(w *workspace) (Imported, error) {
		drafts := newDrafts(w.view)
		w.ensureBacklog(drafts)
		spec, err := w.newView(drafts.files()).soundBacklog()
		if err != nil {
			return Imported{}, err
		}
		result := Imported{Files: read.Files, Skipped: read.Skipped}
		if len(read.Files) == 0 {
			return result, nil
		}
		editor := spec.Edit()
		if err := result.apply(spec, editor, read); err != nil {
			return result, err
		}
		drafts.put(editor.Edits()...)
		summary := fmt.Sprintf("Import %s: %d new, %d updated, %d retired", english.Count(len(read.Files), "spec"), len(result.Added), len(result.Updated), len(result.Retired))
		result.Staged, err = w.stageSet(wordingSet(summary), model.Requirement{}, drafts.edits)
		return result, err
	})
}

func originKey(origin model.Origin) string { return origin.Format + " " + origin.Key }

func importDigest(words model.Wording) string {
	return project.Digest(append([]string{words.Story}, words.Criteria...)...)
}

func (i *Imported) apply(spec *backlog.Backlog, editor *backlog.Editor, read importer.Result) error {
	known := map[string]model.Requirement{}
	for _, r := range spec.Requirements {
		if r.Origin != nil {
			known[originKey(*r.Origin)] = r
		}
	}
	changed := map[string]model.Requirement{} // by id
	for _, rename := range read.Renamed {
		if r, ok := known[originKey(rename.From)]; ok {
			delete(known, originKey(rename.From))
			origin := *r.Origin
			origin.Key = rename.To.Key
			r.Title, r.Origin = rename.Title, &origin
			known[originKey(origin)], changed[r.ID] = r, r
		}
	}
	for _, origin := range read.Removed {
		if r, ok := known[originKey(origin)]; ok && r.Status != model.Retired {
			r.Status = model.Retired
			changed[r.ID] = r
		}
	}
	for _, fresh := range read.Requirements {
		fresh.Origin.Digest = importDigest(fresh.Wording)
		if old, ok := known[originKey(*fresh.Origin)]; ok {
			changed[old.ID] = i.refreshed(old, fresh)
			continue
		}
		fresh.ID = editor.NextID()
		if err := editor.Add("", fresh); err != nil {
			return err
		}
		i.Added = append(i.Added, fresh)
	}
	for _, old := range spec.Requirements {
		r, ok := changed[old.ID]
		switch {
		case !ok:
			continue
		case r.Status == model.Retired && old.Status != model.Retired:
			i.Retired = append(i.Retired, r)
		case old.Equal(r.Wording):
			i.Unchanged++
		default:
			i.Updated = append(i.Updated, r)
		}
		if err := editor.Set(r); err != nil {
			return err
		}
	}
	return nil
}

// refreshed is a row brought up to date with its source.
func (i *Imported) refreshed(old, fresh model.Requirement) model.Requirement {
	r, imported := old, old.Origin.Digest
	r.Origin = fresh.Origin
	switch {
	case fresh.Origin.Digest == imported || old.Status == model.Retired || importDigest(old.Wording) == fresh.Origin.Digest:
		if importDigest(old.Wording) == imported {
			r.Title = fresh.Title
		}
	case importDigest(old.Wording) != imported:
		r.Origin.Digest = imported
		why := fmt.Sprintf("this has changed, and so has %s here, whose wording is kept; reword it to take the change", old.ID)
		i.Skipped = append(i.Skipped, skip(model.Position{File: fresh.Origin.File, Line: fresh.Origin.Line}, why))
	default:
		r.Wording = fresh.Wording
		if old.Status != model.Implemented || !sameCriteria(old.Criteria, fresh.Criteria) {
			r.Status = fresh.Status
		}
	}
	return r
}
