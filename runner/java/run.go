package java

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// Run implements toolchain.Toolchain.
func (t *Toolchain) Run(ctx context.Context, job toolchain.Job) (toolchain.Report, error) {
	run, err := t.tool.prepare(t, job)
	if err != nil {
		return toolchain.Report{}, err
	}
	program := t.tool.program
	if wrapper := t.wrapper(); wrapper != "" && job.Cache == "" {
		program = filepath.Join(job.Dir, wrapper)
	}
	cmd := exec.Command(program, run.args...) //nolint:noctx // Exec stops it
	if job.Cache != "" {
		// The JVM ignores HOME and TMPDIR.
		cmd.Env = []string{`JAVA_TOOL_OPTIONS=-XX:-UsePerfData "-Djava.io.tmpdir=` + job.Scratch + `" "-Duser.home=` + job.Scratch + `"`}
	}
	seen := output{tool: t.tool}
	exit, err := job.Stream(ctx, cmd, func(line string) { seen.take(ansi.Strip(line)) })
	if err != nil {
		return toolchain.Report{}, err
	}

	r := t.results(run)
	switch {
	case seen.crashed:
		if r.Incomplete == "" || len(r.Results) == 0 {
			r.Incomplete = "the JVM that ran the tests ended early"
		}
	case exit > 0: // the tool was told to go on after a test fails
		r.BuildFailed, r.Diagnostics = true, append(r.Diagnostics, seen.diagnostics()...)
	case seen.failed && r.Incomplete == "" && !slices.ContainsFunc(r.Results, model.Result.Bad):
		r.Incomplete = "a test failed that is in no report"
	}
	if job.Filter != (model.Filter{}) && !r.Unsorted {
		r.Results = slices.DeleteFunc(r.Results, func(result model.Result) bool {
			own := job.Filter == model.Filter{Requirement: job.Filter.Requirement} && simpleName(result.File) == unitTestClass(job.Filter.Requirement)
			return !result.Scenario && !own
		})
	}
	return r, nil
}

// cucumberSettings narrow the run, and have JUnit's reports name a scenario in full.
func cucumberSettings(filter model.Filter) []string {
	settings := []string{"cucumber.junit-platform.naming-strategy=long", "cucumber.junit-platform.naming-strategy.long.example-name=pickle"}
	if filter.Requirement != "" {
		settings = append(settings, "cucumber.filter.tags="+model.Requirement{ID: filter.Requirement}.Tag())
	}
	if filter.Scenario != "" {
		// Loose enough for an outline's rows, and with nothing that a launcher script could misread.
		settings = append(settings, "cucumber.filter.name=.*"+regexp.MustCompile(`(?:<[^>]*>|\W)+`).ReplaceAllString(filter.Scenario, ".*")+".*")
	}
	return settings
}

// output is what matters in the build tool's own words.
type output struct {
	tool            buildTool
	errors          report.Text
	explaining      bool // Gradle is saying what went wrong
	failed, crashed bool
}

func (o *output) take(line string) {
	says := func(words string) bool { return strings.Contains(line, words) }
	o.failed = o.failed || toolchain.ContainsAny(line, o.tool.failed...)
	o.crashed = o.crashed || toolchain.ContainsAny(line, o.tool.crashed...)
	switch {
	case says("COMPILATION ERROR"), says("BUILD FAILURE") && !strings.Contains(o.errors.String(), ".java:["):
		o.errors = report.Text{} // what came before is an earlier module's failing tests
	case strings.HasPrefix(line, "* "):
		o.explaining = says("What went wrong")
	case o.explaining, strings.HasPrefix(line, "[ERROR] "), strings.HasPrefix(line, "e: "), says(": error: "), strings.HasPrefix(strings.TrimSpace(line), "symbol: "):
		o.errors.Add(line)
	}
}

// diagnostics puts the name that javac could not find on the line of its error.
func (o *output) diagnostics() []model.Diagnostic {
	return report.Diagnostics(regexp.MustCompile(`\n(?:\[ERROR\])?\s+symbol:\s+`).ReplaceAllString(o.errors.String(), ": "))
}
