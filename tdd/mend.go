package tdd

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/english"
	"bdd/model/project"
)

// mendBar is the next step while the bar is RED, or stale with id under way.
func (w *workspace) mendBar(id string) (model.Next, bool) {
	state, err := w.state()
	if err != nil {
		return nextOf(err), true
	}
	run := state.Run
	if id == "" && (run == nil || run.Verdict == model.Passed || run.Verdict == model.Empty && len(run.Results) == 0) {
		return model.Next{}, false
	}
	stale, err := w.stale()
	switch {
	case err != nil:
		return nextOf(err), true
	case stale && state.Churned != "":
		return model.Next{Action: model.DoTest, Requirement: id, Why: state.Churned +
			" changed during the last run. If the tests write it, add it to .gitignore; then run them again."}, true
	case stale || run == nil:
		return model.Next{Action: model.DoTest, Requirement: id, Why: "Files have changed since the last run."}, true
	case run.Verdict == model.Passed:
		return model.Next{}, false
	}
	next := w.mendRun(run, id)
	next.Requirement = cmp.Or(next.Requirement, id)
	return next, true
}

// mendRun says what a fresh RED run calls for.
func (w *workspace) mendRun(run *model.Run, id string) model.Next {
	switch run.Verdict {
	case model.BuildFailed:
		next := model.Next{Action: model.DoFixFile, Why: "The project does not build: " + sentence(firstLine(run.Why))}
		if len(run.Diagnostics) > 0 {
			next.At, next.Why = run.Diagnostics[0].Position, "The project does not build: "+sentence(firstLine(run.Diagnostics[0].Message))
		}
		if w.canRefit(id, next.At.File) {
			return model.Next{Action: model.DoGenerate, Requirement: id, Why: next.At.File + " no longer fits the code. Generate the tests again to mend its calls."}
		}
		return next
	case model.Undefined:
		next, _ := w.mendSteps(run)
		return next
	case model.Failed:
		// Steps come before code, or their scenarios would never be seen to fail.
		if next, found := w.mendSteps(run); found {
			return next
		}
		failed := slices.DeleteFunc(slices.Clone(run.Results), func(result model.Result) bool { return result.Outcome != model.TestFailed })
		for _, r := range w.disk.ownersOf(failed, model.Pending) {
			if c, err := w.coverage(w.disk, r); err == nil && len(w.disk.rewritable(r, c.outdated())) > 0 {
				return model.Next{Action: model.DoGenerate, Requirement: r.ID, Why: r.ID + " was reworded, and its old tests fail. Generate them again."}
			}
		}
		next := model.Next{Action: model.DoImplement, At: w.productionLine(failed, id)}
		next.Why = fmt.Sprintf("Write the code that makes %s pass.", english.Count(len(failed), "failing test")) + w.disk.regressions(failed)
		return next
	case model.TimedOut:
		suspect := " Look for code that never returns."
		if len(run.Results) > 0 && !slices.ContainsFunc(run.Results, model.Result.Bad) {
			suspect = " Look for code that never returns, or a server or timer that the tests leave open."
		}
		return model.Next{Action: model.DoImplement, At: w.productionLine(nil, id), Why: sentence(run.Why) + suspect}
	default:
		return model.Next{Action: model.DoFixFile, Why: sentence(run.Why)}
	}
}

// canRefit reports whether generating a requirement's tests again would change a file of test code.
func (w *workspace) canRefit(id, file string) bool {
	if id == "" || w.disk.needRole(file, model.RoleTest) != nil {
		return false
	}
	current, _ := w.disk.Read(file) // the compiler has just read it
	g, err := w.generation(id, Everything, nil)
	return err == nil && slices.ContainsFunc(g.Edits, func(edit model.Edit) bool { return edit.Path == file && !bytes.Equal(edit.Content, current) })
}

// ownersOf lists the requirements of a status that the results are tagged with.
func (v *view) ownersOf(results []model.Result, status model.Status) (owners []model.Requirement) {
	spec, err := v.backlog()
	if err != nil {
		return nil
	}
	seen := map[string]bool{}
	for _, result := range results {
		for _, tag := range result.Tags {
			if r, ok := spec.Get(strings.TrimPrefix(tag, "@")); ok && r.Status == status && !seen[r.ID] {
				seen[r.ID], owners = true, append(owners, r)
			}
		}
	}
	return owners
}

// regressions is a sentence, after a space, about failures of what was implemented.
func (v *view) regressions(failed []model.Result) string {
	var ids []string
	for _, r := range v.ownersOf(failed, model.Implemented) {
		ids = append(ids, r.ID)
	}
	if len(ids) == 0 {
		return ""
	}
	return " What was implemented fails too (" + someOf(ids) + "): if that behaviour is meant to change, reword it."
}

// mendSteps points at the first step that is missing, ambiguous or pending, and
// reports whether it has found the step itself.
func (w *workspace) mendSteps(run *model.Run) (next model.Next, found bool) {
	next = model.Next{Action: model.DoWriteSteps, Why: sentence(run.Why)}
	at := slices.IndexFunc(run.Results, func(result model.Result) bool { return result.Bad() && result.Outcome != model.TestFailed })
	if at < 0 {
		return next, false
	}
	result := run.Results[at]
	next.At = model.Position{File: result.File, Line: cmp.Or(result.StepLine, result.Line)}
	feature, _ := w.disk.feature(result.File)
	var examples []model.Example
	for _, scenario := range feature.Scenarios {
		examples = append(examples, slices.DeleteFunc(slices.Clone(scenario.Examples), func(e model.Example) bool { return e.Line != result.Line })...)
	}
	uses, err := w.disk.stepUses(examples) // the run's own position serves when the glue cannot be read
	if model.Refused(err, opaqueSteps) {
		why := fmt.Sprintf("%s: the step %q is %s. Give it one definition that works.", next.At.Place(), result.Step, result.Outcome)
		if result.Step == "" {
			why = fmt.Sprintf("%s: a step of %q is %s. Give it one definition that works.", next.At.Place(), result.Name, result.Outcome)
		}
		return model.Next{Action: model.DoWriteSteps, Why: why}, true
	}
	for _, use := range uses {
		switch {
		case len(use.Definitions) == 0 && result.Outcome == model.TestUndefined:
			return model.Next{Action: model.DoDefineSteps, At: use.At(), Why: fmt.Sprintf("The step %q has no definition.", use.Step)}, true
		case len(use.Definitions) > 1 && result.Outcome == model.TestAmbiguous:
			next.At = use.Definitions[1].Position
			next.Why = fmt.Sprintf("The step %q is also defined at %s. Keep one definition.", use.Step, use.Definitions[0].Place())
			return next, true
		case len(use.Definitions) == 1 && use.Definitions[0].Pending:
			next.At, next.Why = use.Definitions[0].Position, fmt.Sprintf("Write the pending step %q. Give it only stubs to call, so that it is seen to fail.", use.Step)
			return next, true
		}
	}
	return next, false
}

// productionLine guesses where the missing code belongs: in the stack of a
// failure, or else in the file that holds the requirement's functions.
func (w *workspace) productionLine(failed []model.Result, id string) model.Position {
	build, err := w.disk.build()
	if err != nil {
		return model.Position{}
	}
	for _, result := range failed {
		if result.Code.File != "" && build.Role(result.Code.File) == model.RoleCode {
			return result.Code
		}
	}
	_, r, err := w.disk.requirement(id)
	sources, sourcesErr := w.sources()
	if err != nil || sourcesErr != nil {
		return model.Position{}
	}
	of := project.Digest(slices.Concat([]string{sources.digest, id}, r.Criteria)...)
	known := w.parsed.production.Load()
	if known == nil || known.of != of {
		known = &productionGuess{of: of}
		// The rest of the backlog shapes a function's signature, but not its place.
		if compiler, err := w.disk.compilerOf([]model.Requirement{r}); err == nil {
			if files := w.disk.productionFiles(compiler.Plan(r)); len(files) > 0 {
				known.file = files[0]
			}
		}
		w.parsed.production.Store(known)
	}
	return model.Position{File: known.file}
}

// productionFiles lists the files that a requirement's compiled steps call into.
func (v *view) productionFiles(plan model.Plan) []string {
	var g Generation
	_ = v.render(newDrafts(v), &g, plan, Everything) // a hint only; Generate reports the error
	return g.ProductionFiles
}
