package tdd

import (
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/lookup"
	"bdd/spec/steps"
)

// reviewSets is the staged sets, with what a reviewer should know of them now.
func (w *workspace) reviewSets() []model.ChangeSet {
	sets := slices.Clone(w.stage.Sets())
	for i, set := range sets {
		_, r, err := w.view.requirement(set.Requirement)
		switch {
		case set.Requirement == "" && set.Kind == model.TestsChange: // overlapping edits have joined those of several
			sets[i].Notes = slices.Concat(set.Notes, w.beyondItsOwn(set, model.Requirement{}))
		case set.Requirement == "" || err != nil:
		case set.Kind == model.TestsChange:
			sets[i].Notes = slices.Concat(set.Notes, w.beyondItsOwn(set, r), w.departs(r), w.view.stepFaults(r.ID), w.voidsRed(r.ID))
		case set.Kind == model.CodeChange && !set.Mark && set.Author == model.Agent:
			sets[i].Notes = slices.Concat(set.Notes, w.shortcuts(set, r))
		}
	}
	return sets
}

// stillProposed keeps a file that is staged freehand known as such, whatever bdd adds to it.
func (w *workspace) stillProposed(edits []model.Edit) []model.Edit {
	freehand := map[string]bool{}
	for _, set := range w.stage.Sets() {
		for _, file := range set.Files {
			if set.Kind == model.TestsChange && file.Summary == proposed {
				freehand[file.Path] = true
			}
		}
	}
	edits = slices.Clone(edits)
	for i := range edits {
		if freehand[edits[i].Path] {
			edits[i].Summary = proposed
		}
	}
	return edits
}

// beyondItsOwn points out what a freehand change to r's tests does to anything else.
func (w *workspace) beyondItsOwn(set model.ChangeSet, r model.Requirement) (notes []string) {
	for _, file := range set.Files {
		switch {
		case file.Summary != proposed:
		case w.view.needRole(file.Path, model.RoleCode) == nil:
			notes = append(notes, file.Path+" is production code. Only a stub belongs here, so that the tests can be seen to fail.")
		case file.Action != model.Create:
			if proven := w.disk.relyingOn(file.Path, r); len(proven) > 0 {
				notes = append(notes, fmt.Sprintf("%s also helps to prove %s. Check that nothing there is weakened.", file.Path, someOf(proven)))
			}
		}
	}
	return notes
}

// relyingOn lists the implemented requirements that use a step in a file of test
// code. Any of them may rely on one that has no steps and is not r's unit test.
func (v *view) relyingOn(file string, r model.Requirement) (ids []string) {
	spec, specErr := v.backlog()
	found, featuresErr := v.features()
	glue, glueErr := v.glue()
	if specErr != nil || featuresErr != nil || glueErr != nil {
		return nil // whatever needs them next says why
	}
	if owner, owned := v.unitTestOwner(file); owned && owner.ID == r.ID {
		return nil
	}
	glue.Definitions = slices.DeleteFunc(slices.Clone(glue.Definitions), func(d model.StepDefinition) bool { return d.File != file })
	matcher := steps.NewMatcher(glue)
	uses := func(example model.Example) bool {
		return slices.ContainsFunc(slices.Concat(example.Background, example.Steps), func(step model.Step) bool { return len(matcher.Match(step)) > 0 })
	}
	for _, other := range spec.Requirements {
		if other.Status == model.Implemented && (len(glue.Definitions) == 0 || slices.ContainsFunc(found.tagged[other.Tag()], uses)) {
			ids = append(ids, other.ID)
		}
	}
	return ids
}

// departs warns when the staged scenarios no longer say what the wording does.
func (w *workspace) departs(r model.Requirement) []string {
	c, err := w.coverage(w.view, r)
	if err != nil {
		return nil
	}
	if refusal := w.view.needUnaltered(r, c); refusal != nil {
		return []string{sentence(refusal.Error())}
	}
	return nil
}

// shortcuts points out code that would skip RED, or that knows only the examples.
func (w *workspace) shortcuts(set model.ChangeSet, r model.Requirement) (notes []string) {
	if state, err := w.state(); err == nil && r.Status == model.Pending && len(state.Work[r.ID].Red.Failed) == 0 && state.Phase == model.Red {
		notes = append(notes, "The tests of "+r.ID+" have not been seen to fail. Only a stub belongs here, or they never will be.")
	}
	var before, after strings.Builder
	for _, file := range set.Files {
		before.Write(file.Before)
		after.Write(file.After)
	}
	if warning := lookup.Warning(r.Wording, before.String(), after.String()); warning != "" {
		notes = append(notes, warning)
	}
	return notes
}

// voidsRed warns when the staged tests differ from those that were seen to fail.
func (w *workspace) voidsRed(id string) []string {
	state, err := w.state()
	if err != nil {
		return nil
	}
	red := state.Work[id].Red
	digestIn := func(v *view) string {
		found, err := v.features()
		if err != nil {
			return ""
		}
		digest, _ := v.testsDigest(id, found.tagged["@"+id])
		return digest
	}
	if len(red.Failed) == 0 || digestIn(w.disk) != red.Tests || digestIn(w.view) == red.Tests {
		return nil
	}
	return []string{"This changes tests that were seen to fail, so " + id + " must earn its RED again."}
}

// InReadingOrder lists a set's files for a reviewer: first what says what the
// rest is for, and last what is routine.
func InReadingOrder(set model.ChangeSet) []model.FileChange {
	rank := func(file model.FileChange) int {
		switch {
		case file.Routine:
			return 4
		case isBacklogFile(file.Path) && set.Kind == model.WordingChange:
			return 0
		case project.IsFeature(file.Path):
			return 1
		case isBacklogFile(file.Path):
			return 3
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(set.Files), func(a, b model.FileChange) int { return rank(a) - rank(b) })
}
