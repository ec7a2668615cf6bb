package assist

import (
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/steps"
	"bdd/tdd"
	"bdd/tdd/assist/absent"
	"bdd/tdd/assist/splice"
)

// The room that each part of a prompt has, in bytes.
const (
	maxDescriptionBytes = 1800
	maxExampleBytes     = 1400
	maxStepBytes        = 1400
)

// A subject is a requirement with the code around it.
type subject struct {
	tdd.Detail
	plan   tdd.Planned
	source tdd.Source
	clues
	tests    []*document  // its steps and unit tests
	stepCode string       // of the steps that were written by hand
	docs     []*document  // its production files
	setup    []model.Edit // starts those of them that are new
	targets  []target
	examples []string // one for each criterion
}

// study gathers what a model needs to know of a requirement. failed is the run
// that it has to mend, or nil.
func study(engine *tdd.Engine, id string, failed *model.Run) (s *subject, err error) {
	s = &subject{clues: clues{names: map[string]bool{}}}
	if s.Detail, err = engine.Show(id); err != nil {
		return nil, err
	}
	if s.plan, err = engine.Plan(id); err != nil {
		return nil, err
	}
	if s.source, err = engine.Source(); err != nil {
		return nil, err
	}
	s.tests = readDocuments(s.source, slices.Concat(s.StepFiles, s.UnitTestFiles))
	if err := s.gatherClues(failed); err != nil {
		return nil, err
	}
	if err := s.findCode(failed); err != nil {
		return nil, err
	}
	s.targets = s.clues.targets(s.docs)
	s.examples = slices.Clone(s.Wording.Criteria)
	for _, table := range s.plan.Tables {
		for _, row := range table.Rows {
			s.examples[row.Criterion-1] = s.call(table, row)
		}
	}
	return s, nil
}

// findCode picks the production files: those that the tests need and the
// project lacks, and those that have to do with the tests.
func (s *subject) findCode(failed *model.Run) error {
	var tests []splice.File
	said := failures(failed)
	// Tests that load lack no file, whatever their imports seem to say.
	if failed != nil && (failed.Verdict == model.BuildFailed || isBroken(said)) {
		for _, doc := range s.tests {
			tests = append(tests, doc.File)
		}
	}
	for _, file := range absent.Find(absent.Project{Files: s.source, Role: s.source.Build.Role, Failure: said}, tests) {
		s.setup = append(append(s.setup, file.Declared...), model.Edit{Path: file.Path, Content: []byte(file.Text), Summary: "the tests need it"})
		doc, err := readDocument(project.Overlay(s.source, s.setup...), file.Path)
		if err != nil {
			return err
		}
		doc.Wants, s.docs = file.Wants, append(s.docs, doc)
	}
	existing, err := s.focus(s.source)
	if len(s.docs) == 0 || err != nil && !model.Refused(err, noProductionFile) {
		s.docs = existing
		return err
	}
	for _, doc := range existing {
		if len(s.clues.targets([]*document{doc})) > 0 { // it is read again, since it may declare a new file
			s.docs = append(s.docs, readDocuments(project.Overlay(s.source, s.setup...), []string{doc.Path})...)
		}
	}
	return nil
}

// failures is all that a run says of what went wrong.
func failures(run *model.Run) string {
	if run == nil {
		return ""
	}
	said := []string{run.Log}
	for _, diagnostic := range run.Diagnostics {
		said = append(said, diagnostic.Message)
	}
	for _, result := range run.Results {
		said = append(said, result.Message)
	}
	return strings.Join(said, "\n")
}

func (s *subject) gatherClues(failed *model.Run) error {
	for _, callable := range s.plan.Callables {
		s.names[splice.Fold(string(callable.Name))] = true
		s.names[splice.Fold(string(callable.Subject))] = true
	}
	delete(s.names, "")
	if failed != nil {
		for _, result := range failed.Results {
			if result.Bad() && result.Code.File != "" {
				s.places = append(s.places, result.Code)
			}
		}
		for _, diagnostic := range failed.Diagnostics {
			s.places = append(s.places, diagnostic.Position)
		}
	}
	glue, err := s.source.Build.Glue()
	if err != nil {
		return err
	}
	var used []model.Step
	for _, scenario := range s.Scenarios {
		used = slices.Concat(used, scenario.Background, scenario.Steps)
	}
	written := slices.DeleteFunc(definitionsOf(glue, used), func(d model.StepDefinition) bool { return d.Compiled })
	if len(written) == 0 {
		s.files = s.ProductionFiles
		return nil
	}
	s.stepCode = stepCode(s.tests, glue, written)
	for _, doc := range s.tests {
		if slices.Contains(s.UnitTestFiles, doc.Path) {
			s.mention(splice.WithoutComments(doc.Path, doc.Text))
		}
	}
	s.mention(s.stepCode)
	return nil
}

// definitionsOf returns the definitions that the steps match, each once.
func definitionsOf(glue model.Glue, used []model.Step) []model.StepDefinition {
	matcher := steps.NewMatcher(glue)
	var found []model.StepDefinition
	for _, step := range used {
		for _, definition := range matcher.Match(step) {
			if !slices.Contains(found, definition) {
				found = append(found, definition)
			}
		}
	}
	return found
}

// stepCode is the source of some definitions, and of the test code that they name.
func stepCode(tests []*document, glue model.Glue, wanted []model.StepDefinition) string {
	var pieces []string
	for _, definition := range wanted {
		if at := slices.IndexFunc(tests, func(doc *document) bool { return doc.Path == definition.File }); at >= 0 {
			pieces = append(pieces, tests[at].definition(glue, definition))
		}
	}
	for range 2 {
		code := strings.Join(pieces, "\n")
		named := slices.Collect(splice.Identifiers(code))
		for _, doc := range tests {
			for d := range splice.All(doc.outline) {
				if text := doc.text(d); len(d.Members) == 0 && slices.Contains(named, d.Name) && !strings.Contains(code, strings.TrimSpace(doc.Text[max(d.Start, d.Body):d.End])) {
					pieces = append(pieces, text)
				}
			}
		}
	}
	return strings.Join(pieces, "\n")
}

// definition is the text from a definition's line to the next one's, or to the
// end of the declaration that it stands in.
func (d *document) definition(glue model.Glue, definition model.StepDefinition) string {
	start, end := d.offset(definition.Line), len(d.Text)
	for declaration := range splice.All(d.outline) {
		if d.holds(declaration, definition.Position) {
			end = declaration.End
		}
	}
	for _, other := range glue.Definitions {
		if other.File == d.Path && other.Line > definition.Line {
			end = min(end, d.offset(other.Line))
		}
	}
	return strings.TrimRight(d.Text[start:end], "\n")
}

// call writes an example as code would, which is shorter than its criterion.
func (s *subject) call(table model.Table, row model.TableRow) string {
	name := string(table.Function.Name)
	if at := slices.IndexFunc(s.targets, func(t target) bool { return splice.Fold(t.Name) == splice.Fold(name) }); at >= 0 {
		name = s.targets[at].Name
	}
	outcome := "returns " + row.Want
	if row.Want == "" {
		outcome = strings.TrimSpace("fails with the error " + row.Error)
		if row.Error == "" {
			outcome = "fails with an error"
		}
	}
	return fmt.Sprintf("%s(%s) %s", name, strings.Join(row.Args, ", "), outcome)
}

// purpose is the part of a prompt that says what is wanted. What changes least
// from one requirement to the next comes first.
func (s *subject) purpose() string {
	var text strings.Builder
	if s.Description != "" {
		text.WriteString(clip(s.Description, maxDescriptionBytes) + "\n\n")
	}
	fmt.Fprintf(&text, "%s\n%s\n\nExamples:\n", clip(s.Title, 200), clip(s.Story, 500))
	examples := slices.Clone(s.examples)
	for _, table := range slices.Backward(s.plan.Earlier) {
		for _, row := range table.Rows {
			examples = append(examples, s.call(table, row))
		}
	}
	room := maxExampleBytes
	for i, example := range examples {
		if example = clip(example, maxExampleBytes); len(example) <= room || i == 0 {
			text.WriteString("- " + example + "\n")
			room -= len(example)
		}
	}
	return text.String()
}

// brief starts a request for production code: the purpose, and the code as it is.
func (s *subject) brief() *brief {
	b := newBrief(s.source, s.setup, s.docs, s.tests)
	code := s.show(s.docs, s.targets)
	b.prompt = s.purpose()
	if s.stepCode != "" {
		b.prompt += "\nThe tests, which cannot change:\n" + b.fenced(clip(s.stepCode, maxStepBytes)) + "\n"
	}
	// A lone stub says nothing that its signature does not, and small models copy it.
	if code != "" && !s.loneFunction().isAllThereIs(s.docs) {
		b.prompt += "\nThe code now:\n" + b.fenced(code) + "\n"
	}
	b.prompt += "\n"
	b.maxTokens, b.stops = 600+len(code)/3, append(b.stops, splice.ExampleStarts(s.docs[0].Path)...)
	return b
}

// arranges reports whether a scenario failed in a Given step, before the behaviour was tried.
func (s *subject) arranges(result model.Result) bool {
	return slices.ContainsFunc(s.Scenarios, func(scenario tdd.ScenarioDetail) bool {
		return scenario.File == result.File && slices.ContainsFunc(slices.Concat(scenario.Background, scenario.Steps), func(step model.Step) bool {
			return step.Line == result.StepLine && step.Kind == model.Given
		})
	})
}

// criterionAt numbers the criterion that a scenario's result belongs to, or is 0.
func (s *subject) criterionAt(result model.Result) int {
	for i, criterion := range s.Criteria {
		if scenario := criterion.Scenario; scenario != nil && result.Scenario && scenario.File == result.File && scenario.Line == result.Line {
			return i + 1
		}
	}
	return 0
}

// exampleOf is the example that a scenario's result belongs to, or else its name.
func (s *subject) exampleOf(result model.Result) string {
	if n := s.criterionAt(result); n > 0 {
		return clip(s.examples[n-1], 400)
	}
	return strings.TrimSuffix(fmt.Sprintf("%s: %s", result.Name, result.Step), ": ")
}
