package bind

import (
	"slices"

	"bdd/model"
)

// Outdated finds a compiled definition that the plan would run, and that does
// another kind of thing than the plan means by its sentence. It was written for
// a criterion that has since been reworded, retired or removed.
func (c *Compiler) Outdated(plan model.Plan) (model.StepDefinition, bool) {
	for _, d := range plan.Definitions {
		for _, kind := range d.Kinds {
			found := c.matcher.Match(model.Step{Kind: kind, Text: d.Example})
			if len(found) != 1 || found[0].Does == "" {
				continue
			}
			// A language adds the second meaning to a definition that has its twin's.
			if does := found[0].Does; !serves(does, d) && (d.Twin == nil || !serves(does, *d.Twin)) {
				return found[0], true
			}
		}
	}
	return model.StepDefinition{}, false
}

// serves leaves out OpEnsure, as gist does.
func serves(does model.Ops, d model.Definition) bool {
	return !slices.ContainsFunc(d.Bindings, func(b model.Binding) bool { return b.Op != model.OpEnsure && !does.Has(b.Op) })
}
