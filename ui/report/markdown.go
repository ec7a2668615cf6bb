package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"bdd/model"
	"bdd/themes"
)

// Markdown writes the report as GitHub-flavoured Markdown.
func Markdown(w io.Writer, document Document) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "# %s\n\n%s\n\n%s\n", text(document.Project), document.Progress(), document.Bar())
	list(out, "**Drift:** ", document.Problems)
	for _, r := range document.Requirements {
		fmt.Fprintf(out, "\n## %s %s (%s)\n", text(r.ID), text(r.Title), text(string(r.Status)))
		if r.Story != "" {
			fmt.Fprintf(out, "\n%s\n", text(r.Story))
		}
		if rows := r.Rows(); len(rows) > 0 {
			fmt.Fprint(out, "\n| Criterion | Scenario | Last result |\n|---|---|---|\n")
			for _, row := range rows {
				scenario, result := "none", ""
				if s := row.Scenario; s != nil {
					scenario, result = s.Name+" ("+s.Place()+row.Tied()+")", s.Result
				}
				fmt.Fprintf(out, "| %s | %s | %s |\n", text(row.Text), text(scenario), result)
			}
		}
		list(out, "", r.Evidence)
		list(out, "**Drift:** ", r.Problems)
	}
	return out.Flush()
}

func list(out io.Writer, lead string, items []string) {
	if len(items) > 0 {
		fmt.Fprintln(out)
	}
	for _, item := range items {
		fmt.Fprintf(out, "- %s%s\n", lead, text(item))
	}
}

// text keeps users' words from becoming markup, a link or a new line.
func text(words string) string {
	words = strings.TrimSpace(strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ").Replace(words))
	words = themes.Safe(words)
	opening := len(words) - len(strings.TrimLeft(words, "0123456789")) // "1." and "-" open a list
	var escaped strings.Builder
	for i, r := range words {
		linkish := r == ':' && strings.HasPrefix(words[i:], "://") || r == '.' && strings.HasSuffix(strings.ToLower(words[max(0, i-3):i]), "www")
		if strings.ContainsRune("\\`*_[]<>|&~#!$", r) || linkish || i == opening && strings.ContainsRune("-+=.)", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// Progress says how much of the backlog is implemented.
func (d Document) Progress() string {
	return fmt.Sprintf("%d of %d requirements implemented.", d.Totals[model.Implemented], len(d.Requirements)-d.Totals[model.Retired])
}

// Bar says what the last run showed.
func (d Document) Bar() string {
	run := d.LastRun
	if run == nil {
		return "The tests have not been run in this checkout."
	}
	bar := "GREEN"
	if run.Verdict != model.Passed {
		bar = "RED (" + strings.ReplaceAll(string(run.Verdict), "_", " ") + ")"
	}
	said := fmt.Sprintf("Last run %s: %d of %d tests passed, on %s.", bar, run.Passed(), run.Tests, run.Time.Format("2 Jan 2006 at 15:04 MST"))
	if run.Stale {
		said += " Files have changed since."
	}
	return said
}
