package rust

import (
	"context"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

var (
	plainTag    = pattern(`^@[\w.-]+$`)
	reportFile  = pattern(`"([\w./-]+\.(json|xml))"`)
	placeholder = pattern(`<[^>]*>`)
)

// Run implements toolchain.Toolchain. It reads what the test programs print, so a
// project needs no feature of cucumber-rs and no writer for bdd's sake.
func (t *Toolchain) Run(ctx context.Context, job toolchain.Job) (toolchain.Report, error) {
	if built := t.built.Load(); built != nil && job.Cache != "" {
		if err := built.seed(ctx, job.Dir); err != nil {
			job.Log("building the dependencies again: " + err.Error())
		}
	}
	written := t.expectReports(job.Dir)
	out := t.newOutput(job)
	exit, err := job.Stream(ctx, t.command(job.Filter), out.take)
	if err != nil {
		return toolchain.Report{}, err
	}
	result := out.finish(exit)
	if !result.BuildFailed && out.silentSuite != "" {
		result.Add(written(out.silentSuite))
	}
	result.Exited(exit)
	t.placeUnitTests(result.Results)
	if id := job.Filter.Requirement; id != "" {
		name := moduleName(codegen.Group(id))
		result.Results = slices.DeleteFunc(result.Results, func(r model.Result) bool {
			return !r.Scenario && !strings.HasPrefix(r.Name, name+"::") && !strings.HasSuffix(r.File, "/"+name+"_test.rs")
		})
	}
	return result, nil
}

// placeUnitTests gives a test that panicked in another file the line that declares it.
func (t *Toolchain) placeUnitTests(results []model.Result) {
	crates, _ := t.crates()
	for i, r := range results {
		if r.Scenario || !r.Bad() || r.Line > 0 {
			continue
		}
		name := r.Name[strings.LastIndexByte(r.Name, ':')+1:]
		for _, c := range crates {
			source := scan(toolchain.Read(t.files, c.path(r.File)))
			// The second is a row of the cases macro.
			if at := max(strings.Index(source.Code, "fn "+name+"("), strings.Index(source.Code, name+": [")); at >= 0 {
				results[i].Position = model.Position{File: c.path(r.File), Line: source.Line(at)}
				break
			}
		}
	}
}

// command builds the whole workspace even for a filter: one package alone may have other features, and be built again.
func (t *Toolchain) command(filter model.Filter) *exec.Cmd {
	cmd := exec.Command("cargo", "test", "--no-fail-fast", "--message-format=short")
	// In one member of a larger workspace, the flag would test its siblings too.
	if root, err := t.readCrate(manifestFile); err == nil && len(root.Workspace.Members) > 0 {
		cmd.Args = append(cmd.Args, "--workspace")
	}
	cmd.Env = []string{"CARGO_TERM_QUIET=false", "CARGO_TERM_VERBOSE=false", "CARGO_TERM_COLOR=never", "RUST_BACKTRACE=0", noInstall}
	if filter == (model.Filter{}) {
		return cmd
	}
	for _, s := range t.suites() {
		cmd.Args = append(cmd.Args, "--test", s.Name)
	}
	for _, file := range t.UnitTestFiles(filter.Requirement) {
		if filter == (model.Filter{Requirement: filter.Requirement}) {
			cmd.Args = append(cmd.Args, "--test", targetOf(file))
		}
	}
	takesOptions := len(t.suites()) > 0 && !slices.ContainsFunc(t.suites(), func(s *suite) bool { return !s.ownHarness() })
	if tag := (model.Requirement{ID: filter.Requirement}).Tag(); plainTag().MatchString(tag) {
		cmd.Env = append(cmd.Env, "CUCUMBER_FILTER_TAGS="+tag)
	} else if filter.Scenario != "" && takesOptions {
		// An outline's rows have its name with the values filled in.
		cmd.Args = append(cmd.Args, "--", "--name="+placeholder().ReplaceAllString(regexp.QuoteMeta(filter.Scenario), ".*"))
	}
	return cmd
}

// targetOf names the program that a file under a tests folder belongs to.
func targetOf(file string) string {
	name, _, _ := strings.Cut(file[strings.LastIndex(file, "tests/")+len("tests/"):], "/")
	return strings.TrimSuffix(name, ".rs")
}

// expectReports watches the report files that the suites name. What it returns
// reads them, for a suite whose writer prints nothing.
func (t *Toolchain) expectReports(dir string) func(silent string) toolchain.Report {
	readers := map[*report.Expected]report.Reader{}
	for _, s := range t.suites() {
		match := reportFile().FindStringSubmatch(s.root().Text)
		switch {
		case match == nil:
		case match[2] == "json" && strings.Contains(s.root().Code, "Json::"):
			readers[report.Expect(dir, s.crate.path(match[1]))] = report.CucumberJSON
		case strings.Contains(s.root().Code, "JUnit::"):
			readers[report.Expect(dir, s.crate.path(match[1]))] = report.JUnit
		}
	}
	return func(silent string) (all toolchain.Report) {
		if len(readers) == 0 {
			return toolchain.Report{Incomplete: silent + " ended without reporting any scenario"}
		}
		for expected, reader := range readers {
			part, _ := expected.Read(reader)
			all.Add(part)
		}
		for i := range all.Results {
			// cucumber-rs skips only at a step that it has no function for.
			if all.Results[i].Scenario = true; all.Results[i].Outcome == model.TestSkipped {
				all.Results[i].Outcome = model.TestUndefined
			}
		}
		all.Unsorted = false
		return all
	}
}
