package cli

import (
	"context"

	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/model/english"
	"bdd/tdd"
	"bdd/ui/reply"
)

type problemRow struct {
	ID      string          `json:"id"`
	Kind    tdd.ProblemKind `json:"kind"`
	Message string          `json:"message"`
	File    string          `json:"file"`
	Line    int             `json:"line"`
	Repair  string          `json:"repair"`
}

func (a *app) check() *cobra.Command {
	var run, text bool
	cmd := a.command(&cobra.Command{
		Use:   "check",
		Short: "Find drift between the spec, the scenarios and the evidence",
		Long: "Compare each implemented requirement with its evidence, with no model and no run, and exit 1 on any drift. " +
			"Reformatting, moving a scenario and unrelated changes raise nothing. It is made for CI and pre-commit hooks.",
		Example: "bdd check\nbdd check --run --text",
	}, func(ctx context.Context, _ []string) (answer, error) {
		problems, err := a.engine.Check(ctx, run)
		if err != nil {
			return answer{}, err
		}
		rows := reply.Each(problems, func(p tdd.Problem) problemRow {
			return problemRow{p.ID, p.Kind, p.Message, p.File, p.Line, a.word(p.Repair).String()}
		})
		said := answer{exit: exitIf(len(rows) > 0), text: func(p *page) { p.problems(rows) }}
		if !text {
			next := a.word(model.Next{Action: model.DoStatus}).String()
			if len(rows) > 0 {
				next = rows[0].Repair
			}
			said.json = struct {
				OK       bool         `json:"ok"`
				Problems []problemRow `json:"problems"`
				NextStep string       `json:"nextStep"`
			}{len(rows) == 0, rows, next}
		}
		return said, nil
	})
	cmd.Flags().BoolVar(&run, "run", false, "also run the tests, and require a GREEN bar")
	cmd.Flags().BoolVar(&text, "text", false, "answer in file:line text when piped too, as a CI log wants")
	return cmd
}

func (p *page) problems(problems []problemRow) {
	if len(problems) == 0 {
		p.done("The spec, the scenarios and the evidence are in step.")
		return
	}
	for _, problem := range problems {
		var at span
		if problem.File != "" {
			at = strong(p.place(model.Position{File: problem.File, Line: problem.Line}) + ": ")
		}
		p.line(at, plain(problem.Message), muted(" ["+string(problem.Kind)+"]"))
		p.wrap(plain("    "), muted(problem.Repair))
	}
	p.gap()
	p.line(failing(p.Fail+" "), plain(english.Count(len(problems), "problem")))
}

func (a *app) specAccept() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "accept ID",
		Short: "Stage your word that a change to a proven requirement is harmless",
		Long:  "Let the proof of a requirement stand after a rewording of it or of its scenarios. A new criterion or a changed value is refused, and an edited scenario must pass.",
	}, func(_ context.Context, args []string) (answer, error) { return a.worded(a.engine.Accept(args[0])) })
}
