package assist

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
	"bdd/tdd"
	"bdd/tdd/assist/splice"
)

// WriteSteps stages bodies for a requirement's pending steps, generating its
// tests first if it has none.
func (a *Assistant) WriteSteps(ctx context.Context, id string) (Outcome, error) {
	plain, err := a.engine.Rehearse(id, tdd.Everything, nil)
	if err != nil {
		return Outcome{}, err
	}
	if len(plain.Edits) > 0 {
		g, err := a.Generate(ctx, id, tdd.Everything)
		if err != nil {
			return Outcome{Usage: g.Usage}, err
		}
		return Outcome{Staged: []tdd.Staged{g.Staged}, Warning: g.Warning, Usage: g.Usage}, nil
	}
	s, err := a.open(ctx)
	if err != nil {
		return Outcome{}, err
	}
	written, err := s.writeTests(ctx, plain, tdd.Everything)
	if err != nil {
		return Outcome{Usage: s.usage}, err
	}
	staged, err := s.stageTests(plain.Requirement, plain.Notes, written)
	if err != nil {
		return Outcome{Usage: s.usage}, err
	}
	return Outcome{Staged: []tdd.Staged{staged}, Warning: written.Warning, Usage: s.usage}, nil
}

// writtenTests are a model's part in a requirement's tests.
type writtenTests struct {
	Solution
	parts []string // for the reviewer
}

func (w *writtenTests) add(part string, solution Solution) {
	w.parts, w.Edits = append(w.parts, part), append(w.Edits, solution.Edits...)
	maps.Copy(w.basis, solution.basis)
}

func (s *session) stageTests(r model.Requirement, notes []string, written writtenTests) (tdd.Staged, error) {
	note := fmt.Sprintf("%s wrote %s. Check that they test what the criteria say. %s", s.model.Name, strings.Join(written.parts, " and "), written.Warning)
	return s.stager(model.TestsChange, r.ID).ProposeTests(tdd.Proposal{
		Requirement: r.ID, Summary: "Tests for " + r.ID + ": " + r.Title, Notes: append(slices.Clip(notes), strings.TrimSpace(note)), Rewrite: written.unlessEdited,
	})
}

// testWork is the writing of what rules could not give a requirement's tests.
type testWork struct {
	trials
	*session
	generation tdd.Generation
	config     project.Config
	source     tdd.Source // with the generation's edits
	glue       model.Glue
	steps      []model.Step
}

// writeTests fills in the pending steps that the project will have once the
// generation is staged, and then the unit tests. Steps stand without those.
func (s *session) writeTests(ctx context.Context, generation tdd.Generation, parts model.Parts) (written writtenTests, err error) {
	warm, done := s.inLane()
	defer done()
	w := &testWork{trials: warm, session: s, generation: generation}
	for _, planned := range generation.Criteria {
		w.steps = append(w.steps, planned.Steps...)
	}
	if w.config, err = s.engine.Config(); err != nil {
		return written, err
	}
	if w.source, err = s.engine.Source(); err != nil {
		return written, err
	}
	if w.source, w.glue, err = w.with(generation.Edits); err != nil {
		return written, err
	}
	written.basis = basis{}
	if parts.Steps {
		steps, err := w.writeSteps(ctx)
		if err != nil {
			return written, err
		}
		written.add("the bodies of the steps", steps)
	}
	if !parts.UnitTests {
		return written, nil
	}
	switch units, err := w.writeUnits(ctx, written.Edits); {
	case err != nil && (!parts.Steps || ctx.Err() != nil):
		return written, err
	case err != nil:
		written.Warning = noUnits + err.Error() + "."
	case len(units.Edits) > 0:
		written.add("the unit tests", units)
	}
	return written, nil
}

func (w *testWork) writeSteps(ctx context.Context) (Solution, error) {
	id := w.generation.Requirement.ID
	b, err := w.stepsBrief(w.objection(model.TestsChange, id))
	if err != nil {
		return Solution{}, err
	}
	if _, err := w.run(ctx, nil); err != nil {
		return Solution{}, err
	}
	return (&search{session: w.session, Budget: Budget{Attempts: w.tries}, job: "writing the steps of " + id, brief: b, judge: w.judgeSteps}).solve(ctx)
}

// run tries the requirement's tests, as generated and then edited.
func (w *testWork) run(ctx context.Context, edits []model.Edit) (*model.Run, error) {
	return w.try(ctx, model.Filter{Requirement: w.generation.Requirement.ID}, slices.Concat(w.generation.Edits, edits))
}

// codeUnderTest shows the production code that some text seems to be about.
func (w *testWork) codeUnderTest(b *brief, text string) ([]*document, error) {
	leads := clues{names: map[string]bool{}}
	leads.mention(text)
	production, err := leads.focus(w.source)
	if err == nil {
		b.prompt += fmt.Sprintf("\nThe code under test, in %s:\n%s\n", production[0].Path, b.fenced(leads.show(production, leads.targets(production))))
	}
	return production, err
}

// with reads the project as it would be after some edits.
func (w *testWork) with(edits []model.Edit) (source tdd.Source, glue model.Glue, err error) {
	source.Files = project.Overlay(w.source.Files, edits...)
	if source.Build, err = runner.Open(source.Files, w.config); err != nil {
		return source, glue, err
	}
	glue, err = source.Build.Glue()
	return source, glue, err
}

func (w *testWork) stepsBrief(objection string) (*brief, error) {
	r, used := w.generation.Requirement, definitionsOf(w.glue, w.steps)
	var pending, written []model.StepDefinition
	var open, all []string
	for _, definition := range used {
		if all = append(all, definition.File); definition.Pending {
			pending, open = append(pending, definition), append(open, definition.File)
		} else {
			written = append(written, definition)
		}
	}
	docs := readDocuments(w.source, open)
	if len(docs) == 0 || !splice.Supports(docs[0].Path) {
		return nil, model.Refuse("no_pending_steps", "%s has no pending step that a model could write", r.ID).Then(w.engine.Next())
	}
	// With no written step of its own, another of the project's shows the style.
	if at := slices.IndexFunc(w.glue.Definitions, func(d model.StepDefinition) bool { return !d.Pending && !d.Compiled }); at >= 0 && len(written) == 0 {
		written, all = w.glue.Definitions[at:at+1], append(all, w.glue.Definitions[at].File)
	}
	tests := readDocuments(w.source, all)
	todo := stepCode(docs, w.glue, pending)
	if len(docs) == 1 && len(docs[0].Text) < len(todo)+maxStepBytes {
		todo = docs[0].Text
	}
	if doc, state := w.world(docs, todo); doc != nil {
		docs, todo = append(docs, doc), todo+"\n// In "+doc.Path+":\n"+state
	}
	b := newBrief(w.source, nil, docs, nil)
	b.prompt = fmt.Sprintf("%s\n%s\n\nScenarios:\n%s\n", r.Title, r.Story, clip(strings.Join(r.Criteria, "\n"), maxExampleBytes))

	style := stepCode(tests, w.glue, written)
	if _, err := w.codeUnderTest(b, b.prompt+style); err != nil {
		return nil, err
	}
	if style != "" {
		b.prompt += "\nSteps that are written:\n" + b.fenced(clip(style, maxStepBytes)) + "\n"
	}
	b.prompt += fmt.Sprintf("\nPending %s steps, in %s:\n%s\n\n%sWrite the bodies of the pending steps. They must use the code under test, and a Then step must fail "+
		"when the result is wrong. Keep each name, pattern and parameter.%s",
		w.source.Build.Framework(), docs[0].Path, b.fenced(todo), objection, onlyChanges)
	b.maxTokens = 600 + len(todo)/2
	return b, nil
}

// world finds the type that holds a scenario's state, where the steps take
// one that is declared in another test file.
func (w *testWork) world(docs []*document, steps string) (*document, string) {
	const name = "World"
	paths, _ := w.source.List() // the glue came from the same listing
	for _, file := range paths {
		shown := slices.ContainsFunc(docs, func(doc *document) bool { return doc.Path == file })
		if shown || !strings.Contains(steps, name) || path.Ext(file) != path.Ext(docs[0].Path) || w.source.Build.Role(file) != model.RoleTest {
			continue
		}
		for _, doc := range readDocuments(w.source, []string{file}) {
			isWorld := func(d *splice.Declaration) bool { return d.Kind == splice.Value && (d.Name == name || d.Owner == name) }
			if state := doc.excerpt(isWorld); state != "" {
				return doc, state
			}
		}
	}
	return nil, ""
}
