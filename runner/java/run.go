package java

import (
	"cmp"
	"context"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

const endedEarly = "the JVM that ran the tests ended early"

// Run implements toolchain.Toolchain. If Cucumber refuses a reporter, the tests run again with the next.
func (t *Toolchain) Run(ctx context.Context, job toolchain.Job) (r toolchain.Report, err error) {
	reporters := []reporter{stockReporter, noReporter}
	// Tests that are a Java module of their own cannot take in a class that has no package.
	if !slices.ContainsFunc(t.paths(), func(file string) bool { return inTests(file) && path.Base(file) == "module-info.java" }) {
		root, folders := t.tool.reporterFolders(t, job)
		remove, err := installReporter(ctx, root, folders...)
		defer remove()
		if err == nil {
			reporters = slices.Insert(reporters, 0, ownReporter)
		}
	}
	for _, using := range reporters {
		var refused bool
		if r, refused, err = t.runWith(ctx, job, using); !refused {
			break
		}
	}
	return r, err
}

func (t *Toolchain) runWith(ctx context.Context, job toolchain.Job, using reporter) (r toolchain.Report, refused bool, err error) {
	run, err := t.tool.prepare(t, job, using)
	if err != nil {
		return r, false, err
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
	exit, err := job.Stream(ctx, cmd, func(line string) {
		seen.take(ansi.Strip(line))
		refused = refused || using.refusedIn(line)
	})
	if err != nil {
		return r, false, err
	}

	r = t.results(run, using)
	refused = refused || using.refusedIn(r.Incomplete)
	switch {
	case seen.fatal != "":
		r.Incomplete = endedEarly + ": " + seen.fatal
	case seen.crashed:
		if r.Incomplete == "" || len(r.Results) == 0 {
			r.Incomplete = endedEarly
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
	return r, refused, nil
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

	// Surefire fails the build alike when tests cannot be found and when one throws
	// what JUnit will not catch, such as an OutOfMemoryError. fatal is the latter's cause.
	testing, givingCause bool
	fatal                string
}

func (o *output) take(line string) {
	says := func(words string) bool { return strings.Contains(line, words) }
	o.failed = o.failed || toolchain.ContainsAny(line, o.tool.failed...)
	o.crashed = o.crashed || toolchain.ContainsAny(line, o.tool.crashed...)
	o.noteFatal(line)
	switch {
	case says("COMPILATION ERROR"), says("BUILD FAILURE") && !strings.Contains(o.errors.String(), ".java:["):
		o.errors = report.Text{} // what came before is an earlier module's failing tests
	case strings.HasPrefix(line, "* "):
		o.explaining = says("What went wrong")
	case o.explaining, strings.HasPrefix(line, "[ERROR] "), strings.HasPrefix(line, "e: "), says(": error: "), strings.HasPrefix(strings.TrimSpace(line), "symbol: "):
		o.errors.Add(line)
	}
}

func (o *output) noteFatal(line string) {
	_, text, _ := strings.Cut(line, "] ")
	switch {
	case o.givingCause:
		o.fatal, o.givingCause = cmp.Or(strings.TrimRight(text, ". "), "see the log"), false
	case strings.Contains(text, "T E S T S"): // the next module's
		o.testing = false
	case strings.HasPrefix(line, "[INFO] Running "):
		o.testing = true
	case o.testing && o.fatal == "" && strings.HasSuffix(text, "There was an error in the forked process"):
		o.givingCause = true
	}
}

// diagnostics puts the name that javac could not find on the line of its error.
func (o *output) diagnostics() []model.Diagnostic {
	return report.Diagnostics(regexp.MustCompile(`\n(?:\[ERROR\])?\s+symbol:\s+`).ReplaceAllString(o.errors.String(), ": "))
}
