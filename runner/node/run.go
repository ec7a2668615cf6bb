package node

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// run is one job under way.
type run struct {
	*Toolchain
	toolchain.Job
}

// Run implements toolchain.Toolchain.
func (t *Toolchain) Run(ctx context.Context, job toolchain.Job) (toolchain.Report, error) {
	if t.broken != nil {
		problem := model.Diagnostic{Position: model.Position{File: manifestFile}, Message: t.broken.Error()}
		return toolchain.Report{BuildFailed: true, Diagnostics: []model.Diagnostic{problem}}, nil
	}
	// Later, the code under test could have left a link in its place.
	if err := os.WriteFile(filepath.Join(job.Scratch, reporterFile), reporterSource, 0o600); err != nil {
		return toolchain.Report{}, err
	}
	r := run{t, job}
	return r.all(ctx, t.commands(), r.scenarios, r.unitTests)
}

// step runs one command, whose report goes to the named file.
type step func(ctx context.Context, c command, file string) (toolchain.Report, error)

// all runs commands in turn, until one shows that the code does not build.
func (r run) all(ctx context.Context, commands []command, scenarios, unitTests step) (toolchain.Report, error) {
	var all toolchain.Report
	for i, c := range commands {
		do := r.prepare
		if c.tool == cucumber {
			do = scenarios
		} else if c.tool.runsUnitTests() {
			do = unitTests
		}
		part, err := do(ctx, c, "report-"+strconv.Itoa(i)+".json")
		if all.Add(part); err != nil || all.BuildFailed || ctx.Err() != nil {
			return all, err
		}
	}
	if all.Incomplete == "" {
		all.Incomplete = r.uncounted(all.Results)
	}
	return all, nil
}

// exec runs a command as a package manager would, and returns the start of its
// output. It takes a tool only from the project's own install.
func (r run) exec(ctx context.Context, c command, words ...string) (exit int, output string, err error) {
	var folders []string
	program := words[0]
	for _, modules := range moduleFolders(r.Dir) {
		folders = append(folders, filepath.Join(modules, ".bin"))
		if local, err := exec.LookPath(filepath.Join(modules, ".bin", words[0])); err == nil && program == words[0] {
			program = local
		}
	}
	if program == string(c.tool) {
		return -1, "", model.Refuse("runtime_missing", "%s is not installed in this project", program).
			Then(model.Next{Action: model.DoInstall, Shell: r.packageManager() + " install", Why: "Install the project's packages."})
	}
	var text report.Text
	cmd := exec.Command(program, words[1:]...) //nolint:noctx // Exec stops it
	cmd.Env = append(slices.Clone(c.env), toolchain.PathWith(folders...))
	exit, err = r.Stream(ctx, cmd, text.Add)
	return exit, text.String(), err
}

// prepare runs a command that gives no report.
func (r run) prepare(ctx context.Context, c command, _ string) (toolchain.Report, error) {
	exit, output, err := r.exec(ctx, c, c.words...)
	name := strings.Join(c.words, " ")
	switch {
	case exit == 0 || err != nil:
		return toolchain.Report{}, err
	case exit < 0:
		return toolchain.Report{Incomplete: report.NeverFinished(name)}, nil
	case c.tool == compiler:
		return toolchain.Report{BuildFailed: true, Diagnostics: report.Diagnostics(output)}, nil
	}
	return toolchain.Report{Results: []model.Result{{Name: name, Outcome: model.TestFailed, Message: output}}}, nil
}

// loose is what a pattern for a scenario's name leaves open: an outline's
// placeholders, and whatever a regular expression or a shell might read.
var loose = lazy.Regexp(`(?:<[^>]*>|[^\w ])+`)

func (r run) scenarios(ctx context.Context, c command, file string) (toolchain.Report, error) {
	format := "message:" + filepath.Join(r.Scratch, file)
	if strings.Count(format, ":") > 1 {
		format = `"message":"` + filepath.Join(r.Scratch, file) + `"`
	}
	words := append(slices.Clone(c.words), "--format", format)
	if id := r.Filter.Requirement; id != "" && !strings.ContainsAny(id, `()\ `) {
		words = append(words, "--tags", "@"+id)
	}
	if name := r.Filter.Scenario; name != "" {
		words = append(words, "--name", loose().ReplaceAllString(name, ".*"))
	}
	if feature := r.Filter.Feature; feature != "" && !strings.ContainsAny(feature, "[]{}()*?") {
		words = append(words, "./"+feature)
	}
	want := report.Expect(r.Scratch, file)
	exit, output, err := r.exec(ctx, c, words...)
	scenarios, _ := want.Read(report.Messages)
	if exit > 0 && len(scenarios.Results) == 0 && !scenarios.BuildFailed && thrown().MatchString(output) && !strings.Contains(output, "process exiting") {
		return r.loadFailure(ctx, output), err
	}
	scenarios.Exited(exit)
	return scenarios, err
}

var (
	// thrown matches the first line of an error as Node prints it.
	thrown = lazy.Regexp(`(?m)^ *\[?\w*Error(?: \[\w+\])?: .*`)
	// pointed matches the excerpt that Node prints above an error that nothing caught,
	// or the syntax error that Babel gives Jest.
	pointed = lazy.Regexp(`(?m)^(\S.*\.[cm]?[jt]sx?):(\d+)\n.*\n[ \t]*\^*\n|SyntaxError: (\S.*\.[cm]?[jt]sx?): .*\((\d+):\d+\)`)
)

// loadFailure explains steps that did not load. Cucumber catches the syntax
// error of an ES module and so loses its place, which Node alone gives.
func (r run) loadFailure(ctx context.Context, output string) toolchain.Report {
	if strings.Contains(output, "SyntaxError") && !pointed().MatchString(output) {
		var imports strings.Builder
		for _, file := range r.glueFiles() {
			imports.WriteString("import " + strconv.Quote("./"+(&url.URL{Path: file}).EscapedPath()) + ";")
		}
		r.Log = func(string) {}
		_, again, _ := r.exec(ctx, command{}, "node", "--input-type=module", "--eval", imports.String())
		if strings.Contains(again, thrown().FindString(output)) {
			output = again
		}
	}
	return r.buildFailure(output)
}

// buildFailure places the error that kept a file from loading.
func (r run) buildFailure(output string) toolchain.Report {
	failure := toolchain.Report{BuildFailed: true, Diagnostics: report.Diagnostics(strings.ReplaceAll(output, "Unable to compile TypeScript:", "\n"))}
	if len(failure.Diagnostics) == 0 || failure.Diagnostics[0].File != "" {
		return failure
	}
	problem := &failure.Diagnostics[0]
	if message := thrown().FindString(output); message != "" {
		problem.Message = strings.TrimSpace(message)
	}
	if at := pointed().FindStringSubmatch(output); at != nil && r.own(at[1]+at[3]) != "" {
		problem.File = r.own(at[1] + at[3])
		problem.Line, _ = strconv.Atoi(at[2] + at[4])
		return failure
	}
	traced := model.Result{Message: output}
	report.Explain(&traced, func(name string) (string, bool) { return r.own(name), r.own(name) != "" })
	problem.Position = traced.Code
	return failure
}

// own returns the package's file that an absolute path or a URL names, or "".
func (r run) own(name string) string {
	if address, err := url.Parse(name); err == nil && address.Scheme == "file" {
		if name = address.Path; filepath.VolumeName(strings.TrimPrefix(name, "/")) != "" {
			name = name[1:]
		}
	}
	file, err := filepath.Rel(r.Dir, filepath.FromSlash(name))
	if file = filepath.ToSlash(file); err != nil || !filepath.IsLocal(file) || toolchain.InFolder(file, "node_modules") {
		return ""
	}
	return file
}
