package assist

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/spec/criterion"
	"bdd/spec/lookup"
	"bdd/tdd/assist/splice"
)

const noUnits = "The criteria that rules cannot compile have no unit tests: "

// uncompiled numbers the criteria that rules give no unit test.
func uncompiled(criteria []model.PlannedCriterion) (numbers []int) {
	for i, planned := range criteria {
		if planned.Route == model.RoutePending || planned.Route == model.RouteExisting {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// unitWork is the filling in of blank unit tests, one for each of some criteria.
type unitWork struct {
	*testWork
	criteria   []int
	stepEdits  []model.Edit
	blank      *document
	production []*document
}

// writeUnits writes nothing where somebody has written or edited the requirement's unit tests.
func (w *testWork) writeUnits(ctx context.Context, stepEdits []model.Edit) (Solution, error) {
	id := w.generation.Requirement.ID
	u := &unitWork{testWork: w, criteria: uncompiled(w.generation.Criteria), stepEdits: stepEdits}
	plan, err := w.engine.Plan(id)
	if err != nil {
		return Solution{}, err
	}
	blanks, err := w.source.Build.BlankUnitTests(plan.Plan, u.criteria)
	if err != nil || len(blanks) == 0 {
		return Solution{}, err
	}
	source, glue, err := w.with(slices.Concat(stepEdits, blanks))
	if err != nil {
		return Solution{}, err
	}
	files := source.Build.UnitTestFiles(id)
	at := slices.IndexFunc(blanks, func(edit model.Edit) bool { return slices.Contains(files, edit.Path) })
	if at < 0 {
		return Solution{}, nil
	}
	if u.blank, err = readDocument(source, blanks[at].Path); err != nil {
		return Solution{}, err
	}
	definitions := slices.DeleteFunc(definitionsOf(glue, w.steps), func(d model.StepDefinition) bool { return d.Pending || d.Compiled })
	var stepFiles []string
	for _, definition := range definitions {
		stepFiles = append(stepFiles, definition.File)
	}
	b := newBrief(w.source, blanks, []*document{u.blank}, nil)
	if err := u.ask(b, stepCode(readDocuments(source, stepFiles), glue, definitions)); err != nil {
		return Solution{}, err
	}
	return (&search{session: w.session, Budget: Budget{Attempts: w.tries}, job: "writing the unit tests of " + id, brief: b, judge: u.judge}).solve(ctx)
}

func (u *unitWork) ask(b *brief, steps string) (err error) {
	r := u.generation.Requirement
	b.prompt = fmt.Sprintf("%s\n%s\n", r.Title, r.Story)
	if u.production, err = u.codeUnderTest(b, b.prompt+strings.Join(r.Criteria, "\n")+steps); err != nil {
		return err
	}
	if steps != "" {
		b.prompt += "\nHow the scenarios use it:\n" + b.fenced(clip(steps, maxStepBytes)) + "\n"
	}
	todo := u.blank.excerpt(func(d *splice.Declaration) bool {
		return d.Kind == splice.Import || slices.Contains(u.criteria, criterionOf(d.Name))
	})
	b.prompt += fmt.Sprintf("\nEmpty unit tests, in %s:\n%s\n\nCriteria:\n", u.blank.Path, b.fenced(todo))
	for _, n := range u.criteria {
		b.prompt += fmt.Sprintf("%d. %s\n", n, clip(r.Criteria[n-1], 400))
	}
	b.prompt += "\n" + u.objection(model.TestsChange, r.ID) + "Write the body of each test. It must call the code under test with the values of its criterion, " +
		"and fail when the result is wrong. Keep the names. Give the imports that you need, and each test in full."
	b.maxTokens = 300 + 200*len(u.criteria)
	return nil
}

var testNumber = lazy.Regexp(`criterion(\d+)(?:\(\))?$`)

// criterionOf is the number that a generated unit test's name ends with, or 0.
func criterionOf(test string) (n int) {
	if match := testNumber().FindStringSubmatch(splice.Fold(test)); match != nil {
		n, _ = strconv.Atoi(match[1])
	}
	return n
}

// judge keeps unit tests that are the ones asked for, build, and fail on the code as it is.
func (u *unitWork) judge(ctx context.Context, c *candidate) (verdict, error) {
	if fault := u.misfit(c.files[0]); fault != "" {
		return verdict{fault: fault}, nil
	}
	run, err := u.run(ctx, slices.Concat(u.stepEdits, c.edits))
	if err != nil {
		return verdict{}, err
	}
	if run.Verdict != model.Failed && run.Verdict != model.Passed && run.Verdict != model.Undefined {
		return describe(run, nil, c, nil), nil
	}
	// A criterion may hold already, but then so does its scenario.
	mayPass := len(slices.DeleteFunc(slices.Clone(run.Results), func(r model.Result) bool { return !r.Scenario || r.Bad() }))
	mayPass = min(mayPass, len(u.criteria)-1)
	for _, n := range u.criteria {
		at := slices.IndexFunc(run.Results, func(r model.Result) bool { return !r.Scenario && criterionOf(r.Name) == n })
		switch {
		case at < 0:
			return verdict{fault: fmt.Sprintf("The test of criterion %d did not run. Check its imports.", n)}, nil
		case run.Results[at].Outcome == model.TestPassed && mayPass > 0:
			mayPass--
		case run.Results[at].Outcome == model.TestPassed:
			return verdict{passed: 1, fault: fmt.Sprintf("The test of criterion %d passes before the behaviour is written, so it may check nothing.", n)}, nil
		case u.slipped(run.Results[at]):
			return verdict{passed: 1, fault: fmt.Sprintf("The test of criterion %d does not run: %s", n, firstLine(run.Results[at].Message))}, nil
		}
	}
	return verdict{}, nil
}

// misfit says how the file differs from the one that was asked for.
func (u *unitWork) misfit(file splice.File) string {
	outline, _ := splice.Outline(file.Path, file.Text) // it has just been spliced
	for d := range splice.All(u.blank.outline) {
		if d.Kind == splice.Function && !slices.Contains(u.criteria, criterionOf(d.Name)) && !strings.Contains(file.Text, u.blank.text(d)) {
			return fmt.Sprintf("It changes %s, which is not empty.", d.Name)
		}
	}
	code, helpers := splice.WithoutComments(file.Path, file.Text), ""
	bodies := map[int]string{}
	for d := range splice.All(outline) {
		if own := func(doc *document) bool { return doc.declares(d) }; d.Kind != splice.Import && d.Name != "" && slices.ContainsFunc(u.production, own) {
			return fmt.Sprintf("It declares %s, which is the code under test. Import that instead.", d.Name)
		}
		if n := criterionOf(d.Name); n > 0 {
			bodies[n] = code[d.Start:d.End]
		} else if d.Kind != splice.Import && !u.blank.declares(d) {
			helpers += code[d.Start:d.End]
		}
	}
	for _, n := range u.criteria {
		if !u.usesProduction(bodies[n] + helpers) {
			return fmt.Sprintf("The test of criterion %d does not use the code under test.", n)
		}
		for _, literal := range criterion.Literals(u.generation.Requirement.Criteria[n-1]) {
			if isWord := !strings.ContainsAny(literal.Text[:1], `"-0123456789`); !isWord && !lookup.Spells(bodies[n], literal.Text) {
				return fmt.Sprintf("The test of criterion %d leaves out the value %s.", n, literal.Text)
			}
		}
	}
	return ""
}

func (u *unitWork) usesProduction(code string) bool {
	for _, doc := range u.production {
		for d := range splice.All(doc.outline) {
			if d.Name != "" && splice.Mentions(code, d.Name) > 0 {
				return true
			}
		}
	}
	return false
}
