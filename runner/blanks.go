package runner

import (
	"bytes"
	"slices"

	"bdd/model"
	"bdd/runner/codegen"
)

// BlankUnitTests writes an empty unit test for each of these criteria, counted
// from 1, beside the plan's compiled ones. It returns nothing if somebody has
// written or edited the requirement's unit tests.
func (b *Build) BlankUnitTests(plan model.Plan, criteria []int) ([]model.Edit, error) {
	plan.Scripts = slices.Clone(plan.Scripts)
	for _, n := range criteria {
		plan.Scripts = append(plan.Scripts, model.Script{Criterion: n, Text: plan.Criteria[n-1].Text})
	}
	generated, err := b.Generate(plan, model.Parts{UnitTests: true})
	for i, edit := range generated.Edits {
		// The seal stays that of the compiled tests, so that the blanks count as an edit.
		if _, body, _ := bytes.Cut(edit.Content, []byte("\n")); codegen.IsSealed(edit.Content) {
			before, _ := b.files.Read(edit.Path) // a new file has no seal
			generated.Edits[i].Content = bytes.TrimLeft(body, "\r\n")
			if codegen.IsSealed(before) {
				generated.Edits[i].Content = slices.Concat(before[:bytes.IndexByte(before, '\n')+1], body)
			}
		}
	}
	return generated.Edits, err
}
