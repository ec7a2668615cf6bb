package tdd

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"bdd/model"
	"bdd/spec/bind"
	"bdd/spec/trace"
	"bdd/tdd/evidence"
	"bdd/tdd/machine"
)

// Everything is all the parts of a requirement's tests.
var Everything = model.Parts{Scenarios: true, Steps: true, UnitTests: true}

// Generation is a requirement's tests, worked out but not yet staged.
type Generation struct {
	model.Generated
	Requirement model.Requirement
	FeatureFile string
	Criteria    []model.PlannedCriterion // one for each of the requirement's
	Notes       []string                 // for the reviewer
	mixed       error                    // why it cannot be staged, unless a model binds more of it
	copies      []string                 // digests of the scenarios that bdd wrote
}

// Generated is a Generation that has been staged.
type Generated struct {
	Generation
	Staged Staged
}

// Generate stages for gate 2 what a requirement's tests lack. proposals holds
// a model's checked bindings by criterion text, and is usually nil.
func (e *Engine) Generate(id string, parts model.Parts, proposals map[string]model.Proposal) (Generated, error) {
	return changing(e, func(w *workspace) (Generated, error) {
		generation, err := w.generation(id, parts, proposals)
		if err = cmp.Or(err, generation.mixed); err != nil {
			return Generated{}, err
		}
		r := generation.Requirement
		staged, err := w.stageSet(testsSet("Tests for "+r.ID+": "+r.Title, generation.Notes...), r, w.view.withRoutine(generation))
		if err == nil && len(generation.copies) > 0 {
			err = w.note(r.ID, func(work *machine.Work) {
				work.Generated = slices.Compact(slices.Sorted(slices.Values(append(work.Generated, generation.copies...))))
			})
		}
		return Generated{generation, staged}, err
	})
}

// Rehearse works out what Generate would stage, and stages nothing.
func (e *Engine) Rehearse(id string, parts model.Parts, proposals map[string]model.Proposal) (Generation, error) {
	return reading(e, func(w *workspace) (Generation, error) { return w.generation(id, parts, proposals) })
}

func (w *workspace) generation(id string, parts model.Parts, proposals map[string]model.Proposal) (Generation, error) {
	r, err := w.approved(id)
	if err != nil {
		return Generation{}, err
	}
	if _, err := w.view.soundFeatures(); err != nil {
		return Generation{}, err
	}
	if err := w.needTurn(r); err != nil {
		return Generation{}, err
	}
	c, err := w.coverage(w.view, r)
	if err != nil {
		return Generation{}, err
	}
	g := Generation{Requirement: r}
	if g.FeatureFile, err = w.featureFileFor(r, c); err != nil {
		return g, err
	}
	drafts := newDrafts(w.view)
	if err := keepProposals(drafts, c.record, r, proposals); err != nil {
		return g, err
	}
	if err := w.addCucumber(drafts, &g); err != nil {
		return g, err
	}
	if parts.Scenarios {
		if err := w.writeScenarios(drafts, &g, c); err != nil {
			return g, err
		}
	}
	if r.Status == model.Implemented && len(g.copies) > 0 {
		g.Notes = append(g.Notes, "It has a criterion that was never proven, so "+r.ID+" is reopened.")
		if err := w.changeRow(drafts, r.ID, func(row *model.Requirement) { row.Status = model.Pending }); err != nil {
			return g, err
		}
	}
	if err := w.writeCode(drafts, &g, parts); err != nil {
		return g, err
	}
	g.Edits = drafts.edits
	if parts.Steps {
		g.mixed = g.refuseFirst(c, "mixed_steps", func(planned model.PlannedCriterion) bool { return planned.Mixes })
		for i, planned := range g.Criteria {
			if planned.Mixes { // not refused, if it has its scenario already
				g.Notes = append(g.Notes, fmt.Sprintf("Criterion %d may never pass: %s.", i+1, planned.Why))
			}
		}
	}
	return g, g.refuseFirst(c, "sentence_taken", func(planned model.PlannedCriterion) bool { return planned.Clashes })
}

// needCurrentSteps refuses while a plan would run a definition that was compiled
// for another meaning of its sentence, since bdd never rewrites one.
func needCurrentSteps(compiler *bind.Compiler, plan model.Plan) error {
	outdated, found := compiler.Outdated(plan)
	if !found {
		return nil
	}
	return model.Refuse("sentence_taken", "this step was defined for a criterion, since reworded or retired, in which its sentence meant something else").
		In(outdated.Position, "Delete the definition and generate again, or give the new step other words.")
}

// refuseFirst refuses to give a criterion a scenario that could never pass.
func (g Generation) refuseFirst(before coverage, code string, hopeless func(model.PlannedCriterion) bool) error {
	r := g.Requirement
	for i, planned := range g.Criteria {
		if !hopeless(planned) || before.matches[i].Tie != trace.Untied {
			continue
		}
		next := model.Next{Action: model.DoReword, Requirement: r.ID, At: r.At, Why: fmt.Sprintf("Reword criterion %d.", i+1)}
		if planned.Hint != "" {
			next.Why += " This would compile: " + planned.Hint
		}
		return model.Refuse(code, "criterion %d of %s could never pass: %s", i+1, r.ID, planned.Why).Then(next)
	}
	return nil
}

// addCucumber stages what a project with no Cucumber runner lacks.
func (w *workspace) addCucumber(drafts *drafts, g *Generation) error {
	build, err := w.view.build()
	if err != nil {
		return err
	}
	edits, install, err := build.Setup()
	drafts.put(edits...)
	if install != "" {
		g.Notes = append(g.Notes, "This adds "+build.Framework()+" to the project. After approving, run: "+install)
	}
	return err
}

// keepProposals records a model's bindings, so that every later plan has them.
func keepProposals(drafts *drafts, record evidence.Record, r model.Requirement, proposals map[string]model.Proposal) error {
	if len(proposals) == 0 {
		return nil
	}
	kept := map[string]model.Proposal{}
	for _, text := range r.Criteria {
		if proposal, ok := proposals[text]; ok {
			kept[text] = proposal
		} else if proposal, ok := record.Bindings[text]; ok {
			kept[text] = proposal
		}
	}
	record.Bindings = kept
	edit, err := record.Edit("how a model read the criteria")
	drafts.put(edit)
	return err
}

// writeCode writes steps, unit tests and stubs. A criterion that somebody has
// written a scenario for gets that scenario's steps, not its own.
func (w *workspace) writeCode(drafts *drafts, g *Generation, parts model.Parts) error {
	r, v := g.Requirement, w.newView(drafts.files())
	c, err := w.coverage(v, r)
	if err != nil {
		return err
	}
	compiler, err := v.compiler()
	if err != nil {
		return err
	}
	g.Criteria = v.routes(compiler, r, c)

	own, handWritten := r, c.spare()
	own.Criteria = nil
	for i, match := range c.matches {
		if c.isHandWritten(r, i) && parts.Steps {
			handWritten = append(handWritten, c.examples[match.Example])
		} else {
			own.Criteria = append(own.Criteria, r.Criteria[i])
		}
	}
	if len(own.Criteria) > 0 {
		plan := compiler.Plan(own)
		if err := needCurrentSteps(compiler, plan); err != nil {
			return err
		}
		if shared, needed := compiler.Shared(plan); needed && parts.Steps {
			if err := v.render(drafts, g, shared, model.Parts{Steps: true}); err != nil {
				return err
			}
			v = w.newView(drafts.files())
		}
		if err := v.render(drafts, g, plan, parts); err != nil {
			return err
		}
	}
	if len(handWritten) > 0 && parts.Steps {
		return w.writeSteps(drafts, g, r, handWritten)
	}
	return nil
}

// writeSteps defines the steps that scenarios written by hand lack.
func (w *workspace) writeSteps(drafts *drafts, g *Generation, r model.Requirement, examples []model.Example) error {
	v := w.newView(drafts.files())
	compiler, err := v.compiler()
	if err != nil {
		return err
	}
	plan := compiler.PlanSteps(r, examples)
	if err := needCurrentSteps(compiler, plan); err != nil {
		return err
	}
	return v.render(drafts, g, plan, model.Parts{Steps: true})
}

// render has the project's language write a plan.
func (v *view) render(drafts *drafts, g *Generation, plan model.Plan, parts model.Parts) error {
	build, err := v.build()
	if err != nil {
		return err
	}
	code, err := build.Generate(plan, parts)
	if err != nil {
		return err
	}
	drafts.put(code.Edits...)
	g.ProductionFiles = slices.Compact(slices.Sorted(slices.Values(append(g.ProductionFiles, code.ProductionFiles...))))
	g.HandEdits = append(g.HandEdits, code.HandEdits...)
	for _, edit := range code.HandEdits {
		g.Notes = append(g.Notes, fmt.Sprintf("Edit %s by hand: %s", edit.Place(), edit.Message))
	}
	return nil
}

// isHandWritten reports whether criterion i has a scenario that is not its copy.
func (c coverage) isHandWritten(r model.Requirement, i int) bool {
	match := c.matches[i]
	return match.Tie != trace.Untied && !isCopy(c.examples[match.Example], r.Criteria[i])
}

// isCopy reports whether an example's steps, with or without its Background, are the criterion's.
func isCopy(example model.Example, text string) bool {
	digest := trace.CriterionDigest(text)
	return trace.StepsDigest(example.Steps) == digest || trace.ExampleDigest(example) == digest
}

// routes says how each criterion gets its steps: those of the scenario that it
// has, or that it would be given.
func (v *view) routes(compiler *bind.Compiler, r model.Requirement, c coverage) []model.PlannedCriterion {
	planned := slices.Clone(compiler.Plan(r).Criteria)
	background := v.background(r.FeatureFile)
	for i, match := range c.matches {
		example := copyOf(r.Criteria[i], background)
		if match.Tie != trace.Untied {
			example = c.examples[match.Example]
		}
		if len(example.Steps) == 0 || isCopy(example, r.Criteria[i]) {
			continue
		}
		planned[i] = compiler.PlanSteps(r, []model.Example{example}).Criteria[0]
		planned[i].Text = r.Criteria[i]
	}
	return planned
}

func (v *view) newCompiler() (*bind.Compiler, error) {
	spec, err := v.backlog()
	if err != nil {
		return nil, err
	}
	compiler, err := v.compilerOf(spec.Requirements)
	if err != nil {
		return nil, err
	}
	return v.cache.primed(compiler), nil
}

// compilerOf plans as if the backlog had only these requirements.
func (v *view) compilerOf(requirements []model.Requirement) (*bind.Compiler, error) {
	spec, err := v.backlog()
	if err != nil {
		return nil, err
	}
	glue, err := v.glue()
	if err != nil {
		return nil, err
	}
	proposals := map[string]model.Proposal{}
	for _, r := range requirements {
		if !v.hasEvidence(r.ID) {
			continue
		}
		record, err := evidence.Load(v, r.ID)
		if err != nil {
			return nil, err
		}
		maps.Copy(proposals, record.Bindings)
	}
	return bind.New(spec.Project, requirements, glue, proposals), nil
}
