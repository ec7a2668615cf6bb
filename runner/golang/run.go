package golang

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/process"
	"bdd/runner/toolchain"
)

// Run implements toolchain.Toolchain.
func (t *Toolchain) Run(ctx context.Context, job toolchain.Job) (toolchain.Report, error) {
	if t.godogBefore(oldestGodog) {
		return toolchain.Report{}, errors.New("godog is too old")
	}
	sources := t.godogFiles(resolvingNames)
	overlay, err := t.writeOverlay(job, sources)
	if err != nil {
		return toolchain.Report{}, err
	}
	// go test cannot see every input of a test, so a cached pass may be wrong.
	// The run's own time limit replaces go's.
	cmd := exec.Command("go", "test", "-json", "-count=1", "-timeout=0", "-overlay="+overlay)
	stream := newStream(t, job)
	if job.Filter != (model.Filter{}) {
		stream.only = t.ownTests(job.Filter)
		cmd.Env = filterEnv(job)
		if hosts, known := hostTests(sources); known {
			cmd.Args = append(cmd.Args, "-run=^("+strings.Join(append(hosts, stream.only...), "|")+")$")
		}
	} else if t.isLongSuite() {
		cmd.Env = []string{"BDD_LONG_SUITE=1"}
	}
	cmd.Args = append(cmd.Args, "./...")
	output := process.NewLines(stream.read)
	cmd.Stdout, cmd.Stderr = output, output
	exit, err := job.Exec(ctx, cmd)
	_ = output.Close()
	return stream.report(exit), err
}

// isLongSuite reports whether godog would print far more steps than a run's log
// keeps. Passing those through go test -json takes longer than running them.
func (t *Toolchain) isLongSuite() bool {
	const longest = 500 // lines
	paths, _ := t.files.List()
	lines := 0
	return slices.ContainsFunc(project.FeatureFiles(paths), func(file string) bool {
		lines += strings.Count(toolchain.Read(t.files, file), "\n")
		return lines > longest
	})
}

func filterEnv(job toolchain.Job) []string {
	env := []string{"BDD_SCENARIO=" + job.Filter.Scenario}
	if id := job.Filter.Requirement; id != "" {
		env = append(env, "BDD_TAG="+model.Requirement{ID: id}.Tag())
	}
	if job.Filter.Feature != "" {
		env = append(env, "BDD_FEATURE="+filepath.Join(job.Dir, job.Filter.Feature))
	}
	return env
}

// ownTests names the unit tests that a filter selects. It is never nil.
func (t *Toolchain) ownTests(filter model.Filter) []string {
	names := []string{}
	if filter.Requirement == "" || filter.Feature != "" || filter.Scenario != "" {
		return names
	}
	for _, file := range t.UnitTestFiles(filter.Requirement) {
		content, _ := t.files.Read(file)
		if syntax, err := parser.ParseFile(token.NewFileSet(), file, content, parser.SkipObjectResolution); err == nil {
			names = append(names, testFunctions(syntax)...)
		}
	}
	return names
}

// hostTests names the tests that may run a suite. They are not known when a
// helper builds one, since any test may call it.
func hostTests(sources []godogFile) (names []string, known bool) {
	for _, file := range sources {
		tests := testFunctions(file.syntax)
		if len(tests) == 0 && len(file.suites) > 0 {
			return nil, false
		}
		names = append(names, tests...)
	}
	return names, true
}

func testFunctions(file *ast.File) (names []string) {
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv == nil && strings.HasPrefix(function.Name.Name, "Test") {
			names = append(names, function.Name.Name)
		}
	}
	return names
}
