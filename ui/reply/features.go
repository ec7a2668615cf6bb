package reply

import (
	"bdd/model"
	"bdd/tdd"
)

// FeatureRow is one feature file in a list.
type FeatureRow struct {
	Path          string `json:"path"`
	Name          string `json:"name"`
	ScenarioCount int    `json:"scenarioCount"`
	Staged        bool   `json:"staged,omitempty"`
}

// NewFeatureRows presents Engine.Features.
func NewFeatureRows(files []tdd.FeatureFile) []FeatureRow {
	return Each(files, func(f tdd.FeatureFile) FeatureRow { return FeatureRow{f.Path, f.Name, len(f.Scenarios), f.Staged} })
}

// Feature is one feature file.
type Feature struct {
	Path      string     `json:"path"`
	Name      string     `json:"name"`
	Tags      []string   `json:"tags"`
	Scenarios []Scenario `json:"scenarios"`
	Staged    bool       `json:"staged,omitempty"`
}

// Scenario keeps the @ of its tags and the keywords of its steps.
type Scenario struct {
	Name  string   `json:"name"`
	Tags  []string `json:"tags"`
	Steps []string `json:"steps"`
}

// NewFeature presents Engine.Feature.
func NewFeature(file tdd.FeatureFile) Feature {
	scenarios := Each(file.Scenarios, func(s model.Scenario) Scenario {
		return Scenario{s.Name, List(s.Tags), Each(s.Steps, model.Step.String)}
	})
	return Feature{file.Path, file.Name, List(file.Tags), scenarios, file.Staged}
}

// Mutation is an edit to a feature file.
type Mutation struct {
	Feature  string `json:"feature"`
	Scenario string `json:"scenario,omitempty"`
	Action   string `json:"action"` // create, add, update or delete
	Staging
	NextStep string `json:"nextStep"`
}

// NewMutation presents CreateFeature, or an edit to the named scenario.
func NewMutation(action, feature, scenario string, staged tdd.Staged, nextStep string) Mutation {
	return Mutation{feature, scenario, action, NewStaging(staged), nextStep}
}

// MissingSteps is the steps that have no definition.
type MissingSteps struct {
	Language  string        `json:"language"`
	Framework string        `json:"framework"`
	Missing   []MissingStep `json:"missing"`
	NextStep  string        `json:"nextStep"`
}

// MissingStep is the first use of a step that has no definition.
type MissingStep struct {
	Feature  string        `json:"feature"`
	Scenario string        `json:"scenario"`
	Keyword  model.Keyword `json:"keyword"`
	Text     string        `json:"text"`
	Line     int           `json:"line"`
}

// NewMissingSteps presents Engine.Steps.
func NewMissingSteps(vocabulary tdd.Vocabulary, nextStep string) MissingSteps {
	missing := Each(vocabulary.Missing, func(use tdd.StepUse) MissingStep {
		return MissingStep{use.Example.File, use.Example.Name, use.Step.Keyword, use.Step.Text, use.At().Line}
	})
	return MissingSteps{vocabulary.Language, vocabulary.Framework, missing, nextStep}
}

// Generated is a requirement's tests, staged for gate 2.
type Generated struct {
	ID              string           `json:"id"`
	FeatureFile     string           `json:"featureFile"`
	Criteria        []Criterion      `json:"criteria"`
	ProductionFiles []string         `json:"productionFiles"`
	HandEdits       []model.HandEdit `json:"handEdits,omitempty"`
	Changes         []Change         `json:"changes"`
	Staging
	NextStep string `json:"nextStep"`
}

// Criterion says where a criterion's step definitions come from.
type Criterion struct {
	Text    string      `json:"text"`
	Source  model.Route `json:"source"`
	Meaning string      `json:"meaning,omitempty"` // how a compiled one was read
	Why     string      `json:"why,omitempty"`     // why it is pending
	Hint    string      `json:"hint,omitempty"`    // a phrasing that would compile
}

// NewGenerated presents Engine.Generate.
func NewGenerated(g tdd.Generated, nextStep string) Generated {
	return Generated{
		ID: g.Requirement.ID, FeatureFile: g.FeatureFile,
		Criteria:        Each(g.Criteria, func(c model.PlannedCriterion) Criterion { return Criterion{c.Text, c.Route, c.Meaning, c.Why, c.Hint} }),
		ProductionFiles: List(g.ProductionFiles), HandEdits: g.HandEdits,
		Changes: changesOf(g.Staged.Set), Staging: NewStaging(g.Staged), NextStep: nextStep,
	}
}

// GeneratedPart is step definitions or unit tests, staged for gate 2.
type GeneratedPart struct {
	Target string `json:"target"`
	Staging
	Source   string   `json:"source"` // template, or llm when a model read a criterion
	Summary  string   `json:"summary"`
	Changes  []Change `json:"changes"`
	NextStep string   `json:"nextStep"`
}

// NewGeneratedPart presents the generation of one part. Its target is the
// first file of test code among the edits, as source's language tells them apart.
func NewGeneratedPart(g tdd.Generated, source tdd.Source, nextStep string) GeneratedPart {
	part := GeneratedPart{"", NewStaging(g.Staged), "template", g.Staged.Set.Summary, changesOf(g.Staged.Set), nextStep}
	for _, edit := range g.Edits {
		if part.Target == "" && source.Build != nil && source.Build.Role(edit.Path) == model.RoleTest {
			part.Target = edit.Path
		}
	}
	for _, criterion := range g.Criteria {
		if criterion.Route == model.RouteModel {
			part.Source = "llm"
		}
	}
	return part
}
