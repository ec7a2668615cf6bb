package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/tdd"
	"bdd/tdd/assist"
	"bdd/ui/reply"
)

func (a *app) generate() *cobra.Command {
	return a.command(&cobra.Command{
		Use:     "generate ID",
		Short:   "Turn a requirement's criteria into tests that can fail",
		Long:    "Stage a scenario for each criterion, its step definitions, unit tests and a production stub, for you to review at gate 2. \"bdd help criteria\" says which criteria compile to real assertions; a local model tries the others, and what it cannot do gets pending steps for you to fill in.",
		Example: "bdd generate REQ-001",
	}, a.generating(tdd.Everything))
}

// generating stages some parts of a requirement's tests.
func (a *app) generating(parts model.Parts) action {
	return func(ctx context.Context, args []string) (answer, error) {
		generated, err := a.assistant().Generate(ctx, args[0], parts)
		if err != nil {
			return answer{}, err
		}
		next := a.next()
		json := struct {
			reply.Generated
			reply.Assisted
		}{reply.NewGenerated(generated.Generated, next.String()), reply.NewAssisted(generated.Warning, generated.Usage)}
		return answer{json: json, next: next, text: func(p *page) { p.generated(generated) }}, nil
	}
}

func (a *app) steps() *cobra.Command {
	return group(&cobra.Command{Use: "steps", Short: "Find and generate step definitions"}, a.stepsMissing(), a.stepsGenerate())
}

func (a *app) stepsMissing() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "missing",
		Short: "List the steps that have no definition",
	}, func(context.Context, []string) (answer, error) {
		vocabulary, err := a.engine.Steps()
		if err != nil {
			return answer{}, err
		}
		next := a.word(model.Next{Action: model.DoDefineSteps, Why: "Generate the missing definitions."})
		if len(vocabulary.Missing) == 0 {
			next = a.next()
		}
		return answer{json: reply.NewMissingSteps(vocabulary, next.String()), next: next, text: func(p *page) {
			if len(vocabulary.Missing) == 0 {
				p.done("Every step has a definition.")
			}
			for _, use := range vocabulary.Missing {
				p.line(strong(p.place(use.At())+": "), plain(use.Step.String()))
			}
		}}, nil
	})
}

func (a *app) stepsGenerate() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "generate [ID]",
		Short: "Stage a definition for each missing step, or for one requirement's",
	}, func(ctx context.Context, args []string) (answer, error) {
		if len(args) > 0 {
			return a.generatedPart(a.assistant().Generate(ctx, args[0], model.Parts{Steps: true}))
		}
		generated, err := a.engine.GenerateMissingSteps()
		return a.generatedPart(assist.Generated{Generated: generated}, err)
	})
}

func (a *app) unitTest() *cobra.Command {
	generate := a.command(&cobra.Command{
		Use:   "generate ID",
		Short: "Stage unit tests for a requirement's criteria",
	}, func(ctx context.Context, args []string) (answer, error) {
		return a.generatedPart(a.assistant().Generate(ctx, args[0], model.Parts{UnitTests: true}))
	})
	return group(&cobra.Command{Use: "unittest", Short: "Generate unit tests"}, generate)
}

func (a *app) generatedPart(generated assist.Generated, err error) (answer, error) {
	if err != nil {
		return answer{}, err
	}
	source, err := a.engine.Source()
	if err != nil {
		return answer{}, err
	}
	next := a.next()
	json := struct {
		reply.GeneratedPart
		reply.Assisted
	}{reply.NewGeneratedPart(generated.Generated, source, next.String()), reply.NewAssisted(generated.Warning, generated.Usage)}
	return answer{json: json, next: next, text: func(p *page) { p.generated(generated) }}, nil
}

func (p *page) generated(generated assist.Generated) {
	for _, criterion := range generated.Criteria {
		p.route(criterion)
	}
	p.staged(generated.Staged)
	p.modelNews(generated.Warning, generated.Usage)
}

// route shows a criterion after where its step definitions come from.
func (p *page) route(criterion model.PlannedCriterion) {
	const indent = "            "
	switch criterion.Route {
	case model.RouteRule:
		p.wrap(passing(p.Pass+" compiled  "), plain(criterion.Text))
	case model.RouteExisting:
		p.wrap(passing(p.Pass+" existing  "), plain(criterion.Text))
	case model.RouteModel:
		p.wrap(accent(p.Pass+" by model  "), plain(criterion.Text))
	case model.RoutePending:
		p.wrap(warning(p.Todo+" pending   "), plain(criterion.Text))
	default:
		p.wrap(plain(indent), plain(criterion.Text))
	}
	if said := cmp.Or(criterion.Why, criterion.Meaning); said != "" {
		p.wrap(plain(indent), muted(said))
	}
	if criterion.Hint != "" {
		p.wrap(plain(indent), muted("This would compile: "), plain(criterion.Hint))
	}
}
