package tdd

import (
	"slices"

	"bdd/model"
)

// withRoutine returns a generation's edits with its test code marked routine:
// rules wrote that from the criteria, so each criterion's Meaning says what it
// checks. What a model had a hand in has to be read.
func (v *view) withRoutine(g Generation) []model.Edit {
	build, err := v.build()
	if err != nil || slices.ContainsFunc(g.Criteria, func(c model.PlannedCriterion) bool { return c.Route == model.RouteModel }) {
		return g.Edits
	}
	edits := slices.Clone(g.Edits)
	for i, edit := range edits {
		edits[i].Routine = edit.Routine || build.Role(edit.Path) == model.RoleTest
	}
	return edits
}
