package cli

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/ui/report"
)

func (a *app) report() *cobra.Command {
	var format string
	formats := []string{"markdown", "html", "json"}
	cmd := a.command(&cobra.Command{
		Use:   "report",
		Short: "Trace each requirement to its scenarios, results and evidence",
		Long: "Print the backlog with each criterion's scenario, its last result and the evidence. The HTML is one page that needs nothing else. " +
			"Without --format it is text on a terminal, and JSON when piped.",
		Example: "bdd report --format html > report.html\nbdd report --format markdown >> \"$GITHUB_STEP_SUMMARY\"",
	}, func(context.Context, []string) (answer, error) {
		render := report.Markdown
		switch strings.ToLower(format) {
		case "", "markdown", "md":
		case "html":
			render = report.HTML
		case "json":
			a.json = true
		default:
			return answer{}, usagef("--format is one of: %s", strings.Join(formats, ", "))
		}
		traced, err := a.engine.Report()
		if err != nil {
			return answer{}, err
		}
		document := report.New(traced)
		if a.json || format == "" && !a.forPeople() {
			return answer{json: document}, nil
		}
		if format == "" {
			return answer{text: func(p *page) { p.report(document) }}, nil
		}
		var text bytes.Buffer
		err = render(&text, document)
		return answer{text: func(p *page) { p.Write(text.Bytes()) }}, err // both formats spell out control characters
	})
	cmd.Flags().StringVar(&format, "format", "", "the `FORMAT`: "+strings.Join(formats, ", "))
	completeFlag(cmd, "format", cobra.FixedCompletions(formats, noFiles))
	return cmd
}

func (p *page) report(document report.Document) {
	p.line(strong(document.Project))
	p.wrap(plain(""), muted(document.Progress()+" "+document.Bar()))
	p.notes(document.Problems)
	for _, r := range document.Requirements {
		p.gap()
		p.wrap(strong(r.ID+" "), strong(r.Title), muted("  "+string(r.Status)))
		for _, row := range r.Rows() {
			sign, proof := muted("  "+p.Todo+" "), "no scenario"
			if s := row.Scenario; s != nil {
				proof = s.Result + ": " + p.place(s.Position) + row.Tied()
				if s.Result == string(model.TestPassed) {
					sign = passing("  " + p.Pass + " ")
				} else if s.Bad() {
					sign = failing("  " + p.Fail + " ")
				}
				row.Text = cmp.Or(row.Text, s.Name)
			}
			p.wrap(sign, plain(row.Text), muted("\n"+proof))
		}
		for _, told := range r.Evidence {
			p.wrap(plain("  "), muted(told))
		}
		p.notes(r.Problems)
	}
}
