package java

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/process"
	"bdd/runner/report"
	"bdd/runner/toolchain"
	"bdd/runner/warm"
)

// What the pool holds beside the classes of each source set.
const (
	shimFile = "Warm.java"
	apiFile  = "api.txt"
)

// warmRun is one run in the resident JVM. That holds the compiler and the test
// frameworks; the project and its other dependencies are loaded anew each time.
type warmRun struct {
	*Toolchain
	toolchain.Job
	pool      *warm.Pool
	jvm       warm.Command
	libraries classPath
	options   []string // the compiler's
}

// RunWarm implements toolchain.Warmer.
func (t *Toolchain) RunWarm(ctx context.Context, job toolchain.Job, pool *warm.Pool, dir string) (toolchain.Report, error) {
	options, err := t.plainMaven()
	if err != nil {
		return toolchain.Report{}, err
	}
	libraries, err := t.classPath(pool.Notes, dir)
	if err != nil {
		return toolchain.Report{}, err
	}
	shim, err := pool.Install(shimFile, []byte(template("support/"+shimFile)))
	if err != nil {
		return toolchain.Report{}, err
	}
	r := warmRun{t, job, pool, residentJVM(job, libraries, shim), libraries, options}
	if broken, err := r.compileAll(ctx); err != nil || broken != nil {
		return *cmp.Or(broken, &toolchain.Report{}), err
	}
	return r.test(ctx)
}

func residentJVM(job toolchain.Job, libraries classPath, shim string) warm.Command {
	args := []string{jdkTool("java"), "-ea", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms96m", "-Dbasedir=" + job.Dir}
	if job.Cache != "" { // the JVM ignores HOME and TMPDIR
		args = append(args, "-Djava.io.tmpdir="+job.Scratch, "-Duser.home="+job.Scratch)
	}
	return warm.Command{Args: append(args, "-cp", joinPaths(libraries.frameworks), shim), Resident: true}
}

// compileAll returns a report only if the tests cannot run.
func (r warmRun) compileAll(ctx context.Context) (*toolchain.Report, error) {
	if broken, err := r.compile(ctx, "main", "", r.libraries.others); err != nil || broken != nil {
		return broken, err
	}
	return r.compile(ctx, "test", r.pool.Notes["main api"], slices.Concat([]string{r.pool.Path("main")}, r.libraries.frameworks, r.libraries.others))
}

// compile builds a whole source set into an empty folder, unless neither its
// sources nor the declarations that they were compiled against have changed.
func (r warmRun) compile(ctx context.Context, set, against string, libraries []string) (*toolchain.Report, error) {
	var sources []string
	inputs := []string{against}
	for _, file := range r.paths() {
		if strings.HasPrefix(file, "src/"+set+"/java/") && path.Ext(file) == ".java" {
			sources, inputs = append(sources, filepath.Join(r.Dir, file)), append(inputs, file, r.read(file))
		}
	}
	digest := project.Digest(inputs...)
	if r.pool.Notes[set] == digest {
		return nil, nil
	}
	r.pool.Notes[set], r.pool.Notes[set+" api"] = "", ""
	classes, err := r.pool.Empty(set)
	if err != nil || len(sources) == 0 {
		return nil, err
	}
	seen := output{tool: r.tool}
	api := report.Expect(r.Scratch, set+apiFile)
	exit, err := r.ask(ctx, seen.take, slices.Concat(
		[]string{"compile", filepath.Join(r.Scratch, set+apiFile), "-g", "-proc:none", "-d", classes, "-cp", joinPaths(append([]string{classes}, libraries...))},
		r.options, []string{"--"}, sources))
	switch {
	case err != nil || ctx.Err() != nil:
		return &toolchain.Report{}, err
	case exit < 0:
		return nil, errors.New("the compiler cannot be kept loaded")
	case exit > 0:
		return &toolchain.Report{BuildFailed: true, Diagnostics: seen.diagnostics()}, nil
	}
	api.Read(func(from io.Reader) toolchain.Report {
		declarations, _ := io.ReadAll(io.LimitReader(from, report.MaxSize))
		r.pool.Notes[set], r.pool.Notes[set+" api"] = digest, project.Digest(string(declarations))
		return toolchain.Report{}
	})
	return nil, nil
}

func (r warmRun) test(ctx context.Context) (toolchain.Report, error) {
	const messages, junit = "messages.ndjson", "junit.xml"
	if _, err := installReporter(ctx, r.Scratch, reporterFolder); err != nil {
		return toolchain.Report{}, err
	}
	request := []string{
		"test", filepath.Join(r.Scratch, junit), filepath.Join(r.Scratch, reporterFolder),
		"-Dcucumber.plugin=" + ownReporter.setting(nil, filepath.Join(r.Scratch, messages)), "-Dcucumber.publish.enabled=false",
	}
	for _, setting := range cucumberSettings(r.Filter) {
		request = append(request, "-D"+setting)
	}
	for _, set := range []string{"test", "main"} {
		request = append(request, r.pool.Path(set), filepath.Join(r.Dir, "src", set, "resources"))
	}
	expected := launch{messages: report.Expect(r.Scratch, messages), junit: report.Expect(r.Scratch, junit)}
	exit, err := r.ask(ctx, func(string) {}, slices.Concat(request, r.libraries.others, []string{"--"}, r.testClasses()))
	results := r.results(expected, ownReporter)
	if exit != 0 && ctx.Err() == nil {
		results.Incomplete = endedEarly
	}
	return results, err
}

// testClasses picks by name, as Surefire does.
func (r warmRun) testClasses() (classes []string) {
	wanted := []string{unitTestClass(r.Filter.Requirement)}
	for _, runner := range r.runners() {
		wanted = append(wanted, runner.class())
	}
	_ = fs.WalkDir(os.DirFS(r.pool.Path("test")), ".", func(file string, _ fs.DirEntry, _ error) error {
		class, compiled := strings.CutSuffix(file, ".class")
		name := path.Base(class)
		isTest := strings.HasPrefix(name, "Test") || strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests") || strings.HasSuffix(name, "TestCase")
		if compiled && isTest && !strings.Contains(name, "$") && (r.Filter == model.Filter{} || slices.Contains(wanted, name)) {
			classes = append(classes, strings.ReplaceAll(class, "/", "."))
		}
		return nil
	})
	return classes
}

func (r warmRun) ask(ctx context.Context, take func(line string), request []string) (int, error) {
	lines := process.NewLines(func(line string) { take(line); r.Log(line) })
	defer lines.Close()
	return r.pool.Ask(ctx, r.jvm, request, lines)
}

func joinPaths(paths []string) string { return strings.Join(paths, string(filepath.ListSeparator)) }
