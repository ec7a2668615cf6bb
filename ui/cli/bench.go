package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd/assist/katas"
	"bdd/ui/reply"
)

func (a *app) bench() *cobra.Command {
	return group(&cobra.Command{Use: "bench", Short: "Measure a model"}, a.benchKatas(), a.benchAgent())
}

func (a *app) benchKatas() *cobra.Command {
	var bench katas.Bench
	var out string
	cmd := a.command(&cobra.Command{
		Use:   "katas DIR",
		Short: "Score the model on katas, with and without bdd's loop",
		Long: "Have the model solve each kata three ways: with the loop of \"bdd implement\", with its first prompt alone, and by resampling that prompt under the same token budget. " +
			"A kata is a folder with requirements/requirements.json, and in hidden.json a list of further criteria that only the scoring sees. Nothing in DIR is changed.",
		Example: "bdd bench katas ./katas --language python --model qwen2.5-coder:7b --out results.json",
	}, func(ctx context.Context, args []string) (answer, error) {
		if bench.Budget < 1 {
			return answer{}, usagef("--budget must be at least 1")
		}
		earlier, err := loadBench[katas.Report](out, katas.ReportVersion)
		if err != nil {
			return answer{}, err
		}
		bench.Assistant = a.assistant()
		bench.Progress = func(report katas.Report) error {
			row := report.Katas[len(report.Katas)-1]
			a.engine.Bus().Publish(model.Notice{Text: fmt.Sprintf("%s: loop %s, baseline %s, resample %s.", row.Name, scored(row.Loop).text, scored(row.Baseline).text, scored(row.Resample).text)})
			return saveBench(out, report)
		}
		report, err := bench.Run(ctx, args[0], earlier)
		if model.Refused(err, "unknown_language") {
			err = usageError{err}
		}
		return answer{json: report, text: func(p *page) { p.katas(report) }}, err
	})
	cmd.Flags().StringVar(&bench.Language, "language", katas.DefaultLanguage, "the `LANGUAGE`: "+strings.Join(languageNames(), ", "))
	completeFlag(cmd, "language", cobra.FixedCompletions(languageNames(), noFiles))
	cmd.Flags().IntVar(&bench.Budget, "budget", katas.DefaultBudget, "the `TOKENS`, in and out, that an arm may spend on a kata")
	cmd.Flags().IntVar(&bench.Seed, "seed", 1, "the `N` that the model's sampling starts from")
	cmd.Flags().StringVar(&out, "out", "", "save the JSON in `FILE` after each kata, and resume from it")
	return cmd
}

func loadBench[Report any](file string, version int) (report Report, err error) {
	data, err := project.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return report, nil
	}
	if err != nil {
		return report, err
	}
	err = project.DecodeVersioned(file, data, version, &report)
	return report, err
}

func saveBench(file string, report any) error {
	if file == "" {
		return nil
	}
	var data bytes.Buffer
	if err := reply.Write(&data, report); err != nil {
		return err
	}
	return project.WriteFile(filepath.Dir(file), filepath.Base(file), data.Bytes())
}

func scored(result katas.Result) span {
	switch {
	case result.Solved:
		return passing("pass")
	case result.Visible:
		return warning("fail (hidden)")
	}
	return failing("fail")
}

func (p *page) katas(report katas.Report) {
	p.line(strong(report.Model), muted(fmt.Sprintf("  %s, %d tokens a kata; calls, tokens in/out, seconds", report.Language, report.Budget)))
	rows := [][]span{{{}, strong("loop"), {}, strong("baseline"), {}, strong("resample")}}
	for _, row := range report.Katas {
		cells := []span{plain(row.Name)}
		for _, result := range []katas.Result{row.Loop, row.Baseline, row.Resample} {
			cells = append(cells, scored(result), muted(fmt.Sprintf("%d %d/%d %.0fs", result.Calls, result.InputTokens, result.OutputTokens, result.Seconds)))
		}
		rows = append(rows, cells)
	}
	of := func(solved int) span { return strong(fmt.Sprintf("%d/%d", solved, len(report.Katas))) }
	p.width = 0 // a row is wider than prose
	p.table("", append(rows, []span{strong("solved"), of(report.Solved.Loop), {}, of(report.Solved.Baseline), {}, of(report.Solved.Resample)}))
}
