package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/tdd"
	"bdd/ui/reply"
)

func (a *app) spec() *cobra.Command {
	return group(&cobra.Command{
		Use:   "spec",
		Short: "Write, check and close requirements",
		Long:  "The backlog in requirements/requirements.json is the source of truth. Every edit to it is staged, and waits for \"bdd changes commit\".",
	},
		a.specList(), a.specShow(), a.specDraft(), a.specReword(), a.specRefine(), a.specWaive(), a.specValidate(),
		a.specMark(), a.specAccept(), a.specLink(), a.specSetFeature(), a.specRetire(), a.specInclude(),
		a.specRenumber(), a.specMerge(),
	)
}

func (a *app) specList() *cobra.Command {
	return a.command(&cobra.Command{Use: "list", Short: "List the requirements"}, func(context.Context, []string) (answer, error) {
		_, rows, err := a.engine.List()
		return answer{json: reply.NewRows(rows), text: func(p *page) {
			if len(rows) == 0 {
				p.next(a.next())
			}
			p.table("", reply.Each(rows, func(row model.Row) []span { return []span{strong(row.ID), statusWord(row), plain(row.Title)} }))
		}}, err
	})
}

func statusWord(row model.Row) span {
	word := string(row.Status) + stagedNote(row.Staged)
	switch {
	case row.Staged:
		return warning(word)
	case row.Status == model.Implemented:
		return passing(word)
	default:
		return muted(word)
	}
}

func (a *app) specShow() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "show ID",
		Short: "Show a requirement, and where its tests and code are",
	}, func(_ context.Context, args []string) (answer, error) {
		detail, err := a.engine.Show(args[0])
		if err != nil {
			return answer{}, err
		}
		next := a.next()
		return answer{json: reply.NewRequirement(detail, next.String()), next: next, text: func(p *page) { p.detail(detail) }}, nil
	})
}

func (p *page) detail(detail tdd.Detail) {
	p.wrap(strong(detail.ID+"  "), strong(detail.Title+"  "), statusWord(detail.Row))
	p.wrap(plain(""), plain(detail.Story))
	p.gap()
	for _, criterion := range detail.Criteria {
		switch scenario := criterion.Scenario; {
		case scenario == nil || scenario.Result == nil:
			p.route(criterion.PlannedCriterion)
		case scenario.Result.Outcome == model.TestPassed:
			p.wrap(passing(p.Pass+" passed    "), plain(criterion.Text))
		default:
			p.wrap(failing(fmt.Sprintf("%s %-10s", p.Fail, scenario.Result.Outcome)), plain(criterion.Text))
		}
	}
	p.gap()
	p.findings(detail.Findings)
	p.gap()
	rows := [][]span{{muted("spec"), plain(p.place(detail.At))}}
	add := func(label string, files []string) {
		if len(files) > 0 {
			rows = append(rows, []span{muted(label), plain(strings.Join(reply.Each(files, p.path), " "))})
		}
	}
	add("scenarios", reply.Each(detail.Features, func(feature tdd.FeatureText) string { return feature.Path }))
	add("steps", detail.StepFiles)
	add("unit tests", detail.UnitTestFiles)
	add("code", detail.ProductionFiles)
	p.table("", rows)
}

func (a *app) specMark() *cobra.Command {
	var alreadyPassing bool
	cmd := a.command(&cobra.Command{
		Use:   "mark-implemented ID",
		Short: "Stage a requirement as implemented, once it has earned it",
		Long:  "Stage a requirement as implemented, with its evidence. Each criterion needs a scenario of its own that passed in a fresh full run, and at least one must have been seen to fail.",
	}, func(_ context.Context, args []string) (answer, error) {
		staged, err := a.engine.Mark(args[0], alreadyPassing)
		return stagedAnswer(a, staged, err, reply.NewMarked)
	})
	cmd.Flags().BoolVar(&alreadyPassing, "already-passing", false, "accept tests that never failed; the evidence says so")
	return cmd
}

func (a *app) specLink() *cobra.Command {
	var criterion int
	var scenario string
	cmd := a.command(&cobra.Command{
		Use:     "link ID",
		Short:   "Stage your word that a scenario stands for a criterion",
		Long:    "Link a criterion to a scenario that says the same in other words. Leave out a flag when there is only one choice. The link lapses when either side changes.",
		Example: `bdd spec link REQ-002 --criterion 1 --scenario "Paying by card"`,
	}, func(_ context.Context, args []string) (answer, error) {
		staged, err := a.engine.Link(args[0], criterion, scenario)
		return a.worded(staged, err)
	})
	cmd.Flags().IntVar(&criterion, "criterion", 0, "the criterion's `NUMBER`, from 1")
	cmd.Flags().StringVar(&scenario, "scenario", "", "the scenario's `NAME`, or its FILE:LINE")
	completeFlag(cmd, "scenario", a.scenarioNames)
	return cmd
}

func (a *app) specSetFeature() *cobra.Command {
	var file string
	cmd := a.command(&cobra.Command{
		Use:   "set-feature ID",
		Short: "Stage the feature file that a requirement's scenarios go in",
	}, func(_ context.Context, args []string) (answer, error) {
		staged, err := a.engine.SetFeature(args[0], file)
		return stagedAnswer(a, staged, err, reply.NewFeatureSet)
	})
	cmd.Flags().StringVar(&file, "file", "", "the feature file's `PATH`, from the project's root")
	completeFlag(cmd, "file", a.featurePaths)
	return require(cmd, "file")
}

func (a *app) specRetire() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "retire ID",
		Short: "Stage the end of a requirement, and remove its tests",
		Long:  "Stage the end of a requirement. Its row and evidence stay as a record. Its unit tests go, and so do the scenarios that serve no other requirement.",
	}, func(_ context.Context, args []string) (answer, error) {
		staged, err := a.engine.Retire(args[0])
		return stagedAnswer(a, staged, err, reply.NewMarked)
	})
}

func (a *app) specInclude() *cobra.Command {
	var from string
	add := a.command(&cobra.Command{
		Use:     "add PATH",
		Short:   "Stage an include of another backlog file, new or existing",
		Example: "bdd spec include add requirements/billing.json",
	}, func(_ context.Context, args []string) (answer, error) {
		included, err := a.engine.Include(args[0], from)
		return stagedAnswer(a, included.Staged, err, func(_ tdd.Staged, nextStep string) reply.Included {
			return reply.NewIncluded(included, nextStep)
		})
	})
	add.Flags().StringVar(&from, "from", "", "the backlog `FILE` that includes it, if not the main one")
	completeFlag(add, "from", backlogFiles)
	return group(&cobra.Command{Use: "include", Short: "Split the backlog over several files"}, add)
}
