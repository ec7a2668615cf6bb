package tdd

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/criterion"
	"bdd/spec/gherkin"
	"bdd/spec/trace"
)

// featureFileFor picks where a requirement's new scenarios go: its own feature
// file, the one that has its scenarios, or a new one named after it.
func (w *workspace) featureFileFor(r model.Requirement, c coverage) (string, error) {
	if len(c.examples) > 0 && !project.Exists(w.view, r.FeatureFile) {
		return c.examples[0].File, nil
	}
	if r.FeatureFile != "" {
		return featurePath(r.FeatureFile)
	}
	build, err := w.view.build()
	if err != nil {
		return "", err
	}
	file := path.Join(build.FeatureDir(), gherkin.Slug(r.Title)+".feature")
	if project.Exists(w.view, file) {
		// Another feature's Background and tags are not this requirement's.
		file = path.Join(build.FeatureDir(), gherkin.Slug(r.Title+" "+r.ID)+".feature")
	}
	return file, nil
}

// writeScenarios gives each criterion that has none a scenario. The copy of a
// criterion that has been reworded is rewritten in place, or removed, and one
// that has been edited is put back.
func (w *workspace) writeScenarios(drafts *drafts, g *Generation, c coverage) error {
	r := g.Requirement
	summary := "scenarios for " + r.ID
	outdated, altered := w.view.rewritable(r, c.outdated()), w.view.altered(r, c)
	replaced := slices.AppendSeq(slices.Clone(outdated), maps.Values(altered))
	for _, example := range c.spare() {
		if !w.isFurtherRow(c, example) && !slices.ContainsFunc(replaced, func(old model.Example) bool { return old.Position == example.Position }) {
			g.Notes = append(g.Notes, fmt.Sprintf("%s: %q is tagged %s but stands for none of its criteria.", example.Place(), example.Name, r.Tag()))
		}
	}
	for i, match := range c.matches {
		if match.Tie != trace.Untied {
			continue
		}
		old, replaces := altered[i]
		if replaces {
			g.Notes = append(g.Notes, fmt.Sprintf("%s: this undoes an edit to %q. To keep the edit, reject this, and reword criterion %d or link it.", old.Place(), old.Name, i+1))
		} else if replaces = len(outdated) > 0; replaces {
			old, outdated = outdated[0], outdated[1:]
		}
		var err error
		if replaces {
			steps := g.copy(r.Criteria[i], old.Background)
			err = drafts.change(old.File, summary, func(source []byte) ([]byte, error) {
				return gherkin.UpdateScenario(old.File, source, old.Name, nil, steps)
			})
		} else {
			err = w.addScenario(drafts, g, i+1, g.copy(r.Criteria[i], w.view.background(g.FeatureFile)))
		}
		if err != nil {
			return err
		}
	}
	for _, old := range outdated {
		err := drafts.change(old.File, summary, func(source []byte) ([]byte, error) {
			return gherkin.DeleteScenario(old.File, source, old.Name)
		})
		if err != nil {
			return err
		}
	}
	if !project.Exists(drafts.files(), g.FeatureFile) {
		return nil
	}
	return w.keepFeatureFile(drafts, r.ID, g.FeatureFile)
}

// copy returns a criterion's steps for a scenario under a Background, and notes
// that bdd wrote that scenario.
func (g *Generation) copy(text string, background []model.Step) []model.Step {
	example := copyOf(text, background)
	g.copies = append(g.copies, trace.ExampleDigest(example))
	return example.Steps
}

func copyOf(text string, background []model.Step) model.Example {
	return model.Example{Background: background, Steps: trace.After(background, criterion.Steps(text))}
}

// background is what runs before a scenario that is added to the file.
func (v *view) background(file string) []model.Step {
	feature, _ := v.feature(file) // a file that is still to be made has none
	return feature.Background
}

// isFurtherRow reports whether another row of the example's outline stands for a criterion.
func (w *workspace) isFurtherRow(c coverage, example model.Example) bool {
	rows := w.view.scenarioOf(example).Examples
	return slices.ContainsFunc(c.matches, func(match trace.Match) bool {
		return match.Tie != trace.Untied && slices.ContainsFunc(rows, func(row model.Example) bool { return row.Position == c.examples[match.Example].Position })
	})
}

// rewritable keeps the examples that are plain scenarios of r alone.
func (v *view) rewritable(r model.Requirement, examples []model.Example) []model.Example {
	spec, _ := v.backlog() // r came from it
	return slices.DeleteFunc(examples, func(example model.Example) bool {
		scenario := v.scenarioOf(example)
		return scenario.Line != example.Line || !servesOnly(spec, r, scenario)
	})
}

func (w *workspace) addScenario(drafts *drafts, g *Generation, number int, steps []model.Step) error {
	r, file := g.Requirement, g.FeatureFile
	if !project.Exists(drafts.files(), file) {
		drafts.put(model.Edit{Path: file, Content: gherkin.New(r.Title, r.Story)})
	}
	return drafts.change(file, "scenarios for "+r.ID, func(source []byte) ([]byte, error) {
		feature, err := w.parsed.parse(file, source)
		if err != nil {
			return nil, err
		}
		scenario := model.Scenario{Tags: []string{r.Tag()}, Steps: steps}
		for taken := true; taken; number++ {
			scenario.Name = fmt.Sprintf("%s case %d", criterion.Normal(r.Title), number)
			taken = slices.ContainsFunc(feature.Scenarios, func(other model.Scenario) bool { return other.Name == scenario.Name })
		}
		return gherkin.AddScenario(file, source, scenario)
	})
}
