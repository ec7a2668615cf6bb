package assist

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/tdd/assist/splice"
)

// judgeSteps keeps steps that are exactly the right ones, build, and fail on the code as it is.
func (w *testWork) judgeSteps(ctx context.Context, c *candidate) (verdict, error) {
	_, glue, err := w.with(c.edits)
	if err != nil {
		return verdict{passed: -1, fault: "The steps cannot be read: " + err.Error()}, nil
	}
	if fault := w.misfit(glue, c); fault != "" {
		return verdict{fault: fault}, nil
	}
	run, err := w.run(ctx, c.edits)
	if err != nil {
		return verdict{}, err
	}
	bad := run.BadResults()
	crashed := slices.IndexFunc(bad, w.slipped)
	switch {
	case run.Verdict == model.Passed:
		return verdict{passed: 1, fault: "The steps pass before the behaviour is written, so they may check nothing."}, nil
	case crashed >= 0:
		return verdict{passed: 1, fault: fmt.Sprintf("The step %q does not run: %s", bad[crashed].Step, firstLine(bad[crashed].Message))}, nil
	case run.Verdict != model.Failed:
		return describe(run, nil, c, nil), nil
	}
	return verdict{}, nil
}

// slipped reports whether a test failed for a fault of its own.
func (w *testWork) slipped(result model.Result) bool {
	return result.Outcome != model.TestFailed || isBroken(result.Message) && (result.Code.File == "" || w.source.Build.Role(result.Code.File) != model.RoleCode)
}

// isBroken reports whether a failure is a slip in the step itself, of the kinds
// that a compiler would have caught.
func isBroken(message string) bool {
	return slices.ContainsFunc([]string{"ReferenceError", "NameError", "ImportError", "ModuleNotFoundError", "Cannot find module", "nil pointer", "nil map", "NullPointer", "NullReference", "of undefined"},
		func(sign string) bool { return strings.Contains(message, sign) })
}

// misfit says how the definitions differ from those that were asked for.
func (w *testWork) misfit(glue model.Glue, c *candidate) string {
	patterns := func(glue model.Glue) (all []string) {
		for _, definition := range glue.Definitions {
			all = append(all, definition.Pattern)
		}
		slices.Sort(all)
		return all
	}
	if !slices.Equal(patterns(glue), patterns(w.glue)) {
		return "It adds, removes or rewords a step. Keep the patterns exactly as they are."
	}
	for _, step := range w.steps {
		for _, definition := range definitionsOf(glue, []model.Step{step}) {
			switch {
			case definition.Pending:
				return fmt.Sprintf("The step %q is still pending.", step)
			case step.Kind == model.Then && !definition.Asserts && !definition.Compiled:
				return fmt.Sprintf("The step %q checks nothing.", step)
			}
		}
	}
	return w.rewritten(c)
}

// rewritten names a finished function that the candidate has changed.
func (w *testWork) rewritten(c *candidate) string {
	pending := slices.DeleteFunc(definitionsOf(w.glue, w.steps), func(d model.StepDefinition) bool { return !d.Pending })
	for _, file := range c.files {
		for _, doc := range readDocuments(w.source, []string{file.Path}) {
			open := stepCode([]*document{doc}, w.glue, pending)
			for d := range splice.All(doc.outline) {
				body := doc.Text[max(d.Start, d.Body):d.End]
				if d.Kind == splice.Function && !strings.Contains(file.Text, body) && !strings.Contains(open, body) && !holdsLine(doc, d, pending) {
					return fmt.Sprintf("It changes %s, which is not pending.", d.Name)
				}
			}
		}
	}
	return ""
}

func holdsLine(doc *document, d *splice.Declaration, definitions []model.StepDefinition) bool {
	return slices.ContainsFunc(definitions, func(definition model.StepDefinition) bool { return doc.holds(d, definition.Position) })
}
