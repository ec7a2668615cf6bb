package tdd

import (
	"slices"

	"bdd/model"
	"bdd/spec/trace"
	"bdd/tdd/evidence"
)

// Detail is everything about one requirement, staged over disk.
type Detail struct {
	model.Row
	New             bool           // the row exists only in staging
	Was             *model.Wording // the approved wording, when staged wording replaces it
	Description     string         // of the whole project
	Criteria        []CriterionDetail
	Scenarios       []ScenarioDetail // all that carry its tag
	Features        []FeatureText    // the files that hold them
	StepFiles       []string         // where their steps are defined
	UnitTestFiles   []string
	ProductionFiles []string // known for compiled criteria only
	Evidence        evidence.Record
}

// CriterionDetail is a criterion with its route and its scenario.
type CriterionDetail struct {
	model.PlannedCriterion
	Tie      trace.Tie
	Scenario *ScenarioDetail // nil when it has none
}

// ScenarioDetail is an example with its result in the last full run.
type ScenarioDetail struct {
	model.Example
	Result *model.Result // nil when it did not run
}

// FeatureText is a feature file's content.
type FeatureText struct {
	Path   string
	Source []byte
	Staged bool
}

// Requirement reads one row, staged over disk, with nothing worked out from it.
func (e *Engine) Requirement(id string) (model.Requirement, error) {
	return reading(e, func(w *workspace) (model.Requirement, error) {
		_, r, err := w.view.requirement(id)
		return r, err
	})
}

// Show reads one requirement afresh.
func (e *Engine) Show(id string) (Detail, error) {
	return reading(e, func(w *workspace) (Detail, error) { return w.detail(id) })
}

// Detail is Show as of the latest Snapshot, and so is quick enough to call on
// every move of a cursor.
func (e *Engine) Detail(id string) (Detail, error) {
	if w := e.latest.Load(); w != nil {
		return w.detail(id)
	}
	return e.Show(id)
}

func (w *workspace) detail(id string) (Detail, error) {
	r, findings, err := w.view.findingsOf(id)
	if err != nil {
		return Detail{}, err
	}
	spec, _ := w.view.backlog() // r came from it
	detail := Detail{Row: model.Row{Requirement: r, Staged: w.differsFromDisk(r), Findings: findings}, Description: spec.Description}
	if _, approved, err := w.disk.requirement(r.ID); err != nil {
		detail.New = true
	} else if !approved.Equal(r.Wording) {
		detail.Was = &approved.Wording
	}
	if _, err := w.setProgress(&detail.Row); err != nil {
		return detail, err
	}
	c, err := w.addTrace(w.view, &detail)
	if err != nil {
		return detail, err
	}
	staged := w.stagedPaths()
	for _, example := range c.examples {
		if !slices.ContainsFunc(detail.Features, func(text FeatureText) bool { return text.Path == example.File }) {
			source, _ := w.view.Read(example.File) // the example came from it
			detail.Features = append(detail.Features, FeatureText{example.File, source, staged[example.File]})
		}
	}
	w.view.addCode(&detail, c)
	return detail, nil
}

// addTrace adds the evidence, the scenarios and their results.
func (w *workspace) addTrace(v *view, detail *Detail) (coverage, error) {
	c, err := w.coverage(v, detail.Requirement)
	if err != nil {
		return c, err
	}
	detail.Evidence = c.record
	detail.Scenarios = make([]ScenarioDetail, len(c.examples))
	for i, example := range c.examples {
		detail.Scenarios[i].Example = example
		// After an edit, another scenario may stand on the line that a result names.
		if result, ran := w.results().of(example); ran && (result.Name == example.Name || v == w.disk && w.isFresh()) {
			detail.Scenarios[i].Result = &result
		}
	}
	for i, match := range c.matches {
		criterion := CriterionDetail{PlannedCriterion: model.PlannedCriterion{Text: detail.Requirement.Criteria[i]}, Tie: match.Tie}
		if match.Tie != trace.Untied {
			criterion.Scenario = &detail.Scenarios[match.Example]
		}
		detail.Criteria = append(detail.Criteria, criterion)
	}
	return c, nil
}

func (w *workspace) isFresh() bool {
	stale, _ := w.stale() // an error counts as stale
	return !stale
}

// addCode adds what needs the project's language, which a backlog can do without.
func (v *view) addCode(detail *Detail, c coverage) {
	build, err := v.build()
	if err != nil {
		return
	}
	detail.UnitTestFiles = build.UnitTestFiles(detail.ID)
	compiler, err := v.compiler()
	if err != nil {
		return
	}
	for i, planned := range v.routes(compiler, detail.Requirement, c) {
		detail.Criteria[i].PlannedCriterion = planned
	}
	detail.ProductionFiles = v.productionFiles(compiler.Plan(detail.Requirement))
	uses, _ := v.stepUses(c.examples) // the compiler has read the glue
	for _, use := range uses {
		for _, definition := range use.Definitions {
			if !slices.Contains(detail.StepFiles, definition.File) {
				detail.StepFiles = append(detail.StepFiles, definition.File)
			}
		}
	}
}
