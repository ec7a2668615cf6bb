package assist

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bdd/llm"
	"bdd/model"
	"bdd/spec/bind"
	"bdd/spec/criterion"
	"bdd/tdd"
)

// Generated is a requirement's staged tests, and a model's part in them.
type Generated struct {
	tdd.Generated
	ByModel bool   // some tests are a model's, not a template's
	Warning string // what was left to the template, and why
	Usage   model.Usage
}

func isPending(c model.PlannedCriterion) bool { return c.Route == model.RoutePending }

// Generate is the engine's, with a model's help for the criteria that rules
// cannot bind. When there are none, it contacts nothing. When the model is
// absent or its work fails a check, the template is staged.
func (a *Assistant) Generate(ctx context.Context, id string, parts model.Parts) (Generated, error) {
	plain, err := a.engine.Rehearse(id, parts, nil)
	if err != nil {
		return Generated{}, err
	}
	var g Generated
	if !a.needsModel(plain, parts) {
		g.Generated, err = a.engine.Generate(id, parts, nil)
		return g, err
	}
	var proposals map[string]model.Proposal
	var written writtenTests
	s, fault := a.open(ctx)
	if fault == nil {
		proposals, written, fault = s.complete(ctx, plain, parts)
		g.Usage, g.Warning = s.usage, written.Warning
	}
	if ctx.Err() != nil {
		return g, ctx.Err()
	}
	engine := a.engine
	switch g.ByModel = fault == nil; {
	case g.ByModel:
		engine = s.stager(model.TestsChange, plain.Requirement.ID)
	case parts.Steps:
		g.Warning = "The pending steps are the template's: " + fault.Error() + "."
	default:
		g.Warning = noUnits + fault.Error() + "."
	}
	if g.Generated, err = engine.Generate(id, parts, proposals); err != nil || len(written.Edits) == 0 {
		return g, err
	}
	for i, planned := range g.Criteria {
		if isPending(planned) && parts.Steps {
			g.Criteria[i].Route, g.Criteria[i].Why, g.Criteria[i].Hint = model.RouteModel, "", ""
		}
	}
	g.Staged, err = s.stageTests(g.Requirement, g.Notes, written)
	return g, err
}

// needsModel reports whether new steps are pending, or unit tests alone are
// asked for, of scenarios that rules did not compile.
func (a *Assistant) needsModel(plain tdd.Generation, parts model.Parts) bool {
	if parts.Steps {
		return len(plain.Edits) > 0 && slices.ContainsFunc(plain.Criteria, isPending)
	}
	if !parts.UnitTests || len(uncompiled(plain.Criteria)) == 0 {
		return false
	}
	detail, _ := a.engine.Detail(plain.Requirement.ID) // Rehearse has read it
	return len(detail.Scenarios) > 0
}

// complete has the model bind the pending criteria, or failing that write their tests.
func (s *session) complete(ctx context.Context, plain tdd.Generation, parts model.Parts) (proposals map[string]model.Proposal, written writtenTests, err error) {
	if parts.Steps {
		if proposals, err = s.bind(ctx, plain, parts); proposals != nil || err != nil {
			return proposals, written, err
		}
	}
	unbound := s.lastFault
	if written, err = s.writeTests(ctx, plain, parts); err != nil && unbound != "" {
		err = fmt.Errorf("%s misread a criterion (%s), and %w", s.model.Name, unbound, err)
	}
	return nil, written, err
}

const bindRole = `You map the steps of a test to actions, as JSON. Given and When steps use these ops:
remember: keep values as inputs for a later call. create: make the object called name. call: call the function name. send: call the method name of the object.
Then steps use these:
expect_result: check what the call returned. expect_query: check what the object's method name returns. expect_error: the call failed. expect_success: it did not.
Point at values by their numbers, which start at 1 in each step. Use every value once. "want" is the value that a check expects.`

// bindExamples are criteria with their answers.
func bindExamples() []llm.Message {
	return []llm.Message{
		llm.User(numbered(`Given a parcel weighing 3, when we work out postage to "FR", then the customer owes 12`)),
		llm.Assistant(`{"actions":[{"step":1,"op":"remember","args":[{"name":"weight","literal":1}]},` +
			`{"step":2,"op":"call","name":"postage","args":[{"name":"country","literal":1}]},{"step":3,"op":"expect_result","want":1}]}`),
		llm.User(numbered(`Given a tank holding 40, when 15 leak out, then 25 are left`)),
		llm.Assistant(`{"actions":[{"step":1,"op":"create","name":"tank","args":[{"name":"level","literal":1}]},` +
			`{"step":2,"op":"send","name":"leak","args":[{"name":"amount","literal":1}]},{"step":3,"op":"expect_query","name":"level","want":1}]}`),
	}
}

// numbered lists a criterion's steps, and the literals of each.
func numbered(text string) string {
	var lines strings.Builder
	for i, step := range criterion.Steps(text) {
		fmt.Fprintf(&lines, "Step %d: %s %s\n", i+1, step.Kind, step.Text)
		for n, literal := range criterion.Literals(step.Text) {
			fmt.Fprintf(&lines, "  value %d: %s\n", n+1, literal.Text)
		}
	}
	return lines.String()
}

// isExample reports whether a criterion has a value going in and one coming out.
// Anything else is prose, and a binding of it would be a guess.
func isExample(planned model.PlannedCriterion) bool {
	in, out := false, false
	for _, step := range planned.Steps {
		valued := len(criterion.Literals(step.Text)) > 0
		in, out = in || valued && step.Kind != model.Then, out || valued && step.Kind == model.Then
	}
	return in && out
}

// bind asks how the pending criteria read. It returns nil unless all of them
// compile that way, into tests that build and fail.
func (s *session) bind(ctx context.Context, plain tdd.Generation, parts model.Parts) (map[string]model.Proposal, error) {
	id := plain.Requirement.ID
	pending := slices.DeleteFunc(slices.Clone(plain.Criteria), func(c model.PlannedCriterion) bool { return !isPending(c) })
	if !slices.ContainsFunc(pending, isExample) || s.writesByHand() {
		return nil, nil
	}
	proposals, generation := map[string]model.Proposal{}, plain
	chat := append([]llm.Message{llm.System(bindRole)}, bindExamples()...)
	for _, planned := range pending {
		asked := llm.User(s.objection(model.TestsChange, id) + numbered(planned.Text))
		q := question{job: "binding the steps of " + id, schema: bind.ProposalSchema(), maxTokens: 400, messages: append(slices.Clip(chat), asked)}
		err := ask(ctx, s, q, func(proposal model.Proposal) (err error) {
			if err := bind.Check(planned.Text, proposal); err != nil {
				return err
			}
			with := maps.Clone(proposals)
			with[planned.Text] = proposal
			next, err := s.engine.Rehearse(id, parts, with)
			if err != nil {
				return err
			}
			if now := next.Criteria[slices.Index(plain.Requirement.Criteria, planned.Text)]; isPending(now) {
				return errors.New(now.Why)
			}
			if len(proposals) == 0 { // the first answer sets the names for the rest
				chat = append(chat, asked, llm.Assistant(encoded(proposal)))
			}
			proposals, generation = with, next
			return nil
		})
		if model.Refused(err, badReply) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
	}
	if !parts.Scenarios {
		return proposals, nil
	}
	run, err := (&trials{test: s.test}).try(ctx, model.Filter{Requirement: id}, generation.Edits)
	switch {
	case model.Refused(err, noSandbox): // these are templates, and a human sees them next
	case err != nil:
		return nil, err
	case run.Verdict != model.Failed:
		return nil, nil
	}
	return proposals, nil
}

// writesByHand reports whether the project's steps are all its own. A binding
// would invent functions beside the code that such a project has.
func (s *session) writesByHand() bool {
	found, _ := s.engine.Steps() // Rehearse has read them
	return slices.ContainsFunc(found.Definitions, func(d model.StepDefinition) bool { return !d.Pending }) &&
		!slices.ContainsFunc(found.Definitions, func(d model.StepDefinition) bool { return d.Compiled })
}

func encoded(proposal model.Proposal) string {
	text, _ := json.Marshal(proposal) // it holds only strings and numbers
	return string(text)
}
