package tdd

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/spec/backlog"
	"bdd/spec/gherkin"
)

// retiring starts the summary of a set that retires a requirement.
const retiring = "Retire "

// Retire stages the end of a requirement. Its row and evidence stay as a
// record; its own unit tests go, and so do the scenarios that serve no other.
func (e *Engine) Retire(id string) (Staged, error) {
	return changing(e, func(w *workspace) (Staged, error) {
		spec, r, err := w.editable(id)
		if err != nil {
			return Staged{}, err
		}
		found, err := w.view.soundFeatures()
		if err != nil {
			return Staged{}, err
		}
		header := wordingSet(retiring+r.ID+": "+r.Title, "Its step definitions and production code stay.")
		drafts := newDrafts(w.view)
		var gone []model.Position
		for _, example := range found.tagged[r.Tag()] {
			scenario := w.view.scenarioOf(example)
			place := model.Position{File: example.File, Line: scenario.Line}
			if slices.Contains(gone, place) {
				continue
			}
			gone = append(gone, place)
			if !servesOnly(spec, r, scenario) {
				header.Notes = append(header.Notes, place.Place()+" stays, because it also serves something else.")
				continue
			}
			err := drafts.change(example.File, "remove the scenarios of "+r.ID, func(source []byte) ([]byte, error) {
				return gherkin.DeleteScenario(example.File, source, scenario.Name)
			})
			if err != nil {
				return Staged{}, err
			}
		}
		edits := drafts.edits
		for i, edit := range edits {
			if isLeftEmpty(spec, r, edit) {
				edits[i] = model.Edit{Path: edit.Path, Delete: true, Summary: edit.Summary}
				if edit.Path == r.FeatureFile {
					r.FeatureFile = ""
				}
			}
		}
		if build, err := w.view.build(); err == nil {
			for _, file := range build.UnitTestFiles(r.ID) {
				edits = append(edits, model.Edit{Path: file, Delete: true, Summary: "remove the unit tests of " + r.ID})
			}
		}
		r.Status = model.Retired
		return w.stageRow(header, spec, r, edits...)
	})
}

// isLeftEmpty reports whether a feature file has only the heading that bdd gave
// it left, and is no other requirement's.
func isLeftEmpty(spec *backlog.Backlog, r model.Requirement, edit model.Edit) bool {
	left, heading := strings.TrimPrefix(string(edit.Content), "\ufeff"), string(gherkin.New(r.Title, r.Story))
	return slices.Equal(strings.Fields(left), strings.Fields(heading)) && !slices.ContainsFunc(spec.Requirements, func(other model.Requirement) bool {
		return other.ID != r.ID && other.Status != model.Retired && other.FeatureFile == edit.Path
	})
}

// servesOnly reports whether every example of a scenario is r's, and no other
// live requirement's.
func servesOnly(spec *backlog.Backlog, r model.Requirement, scenario model.Scenario) bool {
	for _, example := range scenario.Examples {
		if !example.HasTag(r.Tag()) {
			return false
		}
		for _, tag := range example.Tags {
			if other, ok := spec.Get(strings.TrimPrefix(tag, "@")); ok && other.ID != r.ID && other.Status != model.Retired {
				return false
			}
		}
	}
	return true
}
