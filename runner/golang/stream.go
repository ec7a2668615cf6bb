package golang

import (
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// testEvent is a line of go test -json.
type testEvent struct {
	Action, Package, Test, Output, FailedBuild string
}

// stream turns the output of go test -json into a report.
type stream struct {
	toolchain *Toolchain
	job       toolchain.Job
	only      []string // the unit tests that count, or nil for all
	packages  []*packageRun
	byPath    map[string]*packageRun
	build     report.Text // what the go command and the compiler said
	result    toolchain.Report
}

func newStream(t *Toolchain, job toolchain.Job) *stream {
	return &stream{toolchain: t, job: job, byPath: map[string]*packageRun{}}
}

func (s *stream) read(line string) {
	var event testEvent
	if json.Unmarshal([]byte(line), &event) != nil || event.Action == "" {
		event = testEvent{Action: "build-output", Output: line}
	}
	switch {
	case event.Action == "build-output":
		text := strings.TrimSuffix(event.Output, "\n")
		s.build.Add(text)
		s.job.Log(text)
		s.result.BuildFailed = s.result.BuildFailed || failedToBuild(text)
	case event.Action == "build-fail", event.FailedBuild != "":
		s.result.BuildFailed = true
	case event.Package != "":
		s.result.BuildFailed = s.result.BuildFailed || event.Test == "" && failedToBuild(strings.TrimSpace(event.Output))
		s.packageRun(event.Package).take(event)
	}
}

func failedToBuild(line string) bool {
	return strings.HasPrefix(line, "FAIL") && (strings.HasSuffix(line, "[build failed]") || strings.HasSuffix(line, "[setup failed]"))
}

func (s *stream) packageRun(importPath string) *packageRun {
	run := s.byPath[importPath]
	if run == nil {
		run = newPackageRun(s, path.Join(".", strings.TrimPrefix(importPath, s.toolchain.module)))
		s.byPath[importPath] = run
		s.packages = append(s.packages, run)
	}
	return run
}

func (s *stream) counts(test string) bool {
	top, _, _ := strings.Cut(test, "/")
	return s.only == nil || slices.Contains(s.only, top)
}

func (s *stream) report(exit int) toolchain.Report {
	said := s.build.String()
	if strings.Contains(said, "matched no packages") {
		return toolchain.Report{}
	}
	if s.result.BuildFailed || exit > 0 && len(s.packages) == 0 {
		return toolchain.Report{BuildFailed: true, Diagnostics: report.Diagnostics(strings.ReplaceAll(said, "vet: ", ""))}
	}
	slices.SortFunc(s.packages, func(a, b *packageRun) int { return strings.Compare(a.dir, b.dir) })
	explained := false
	for _, run := range s.packages {
		s.result.Add(run.report())
		explained = explained || run.action == "fail"
	}
	if !explained {
		s.result.Exited(exit)
	}
	return s.result
}

// hasTestMain reports whether a package may end, by design, without running its tests.
func (t *Toolchain) hasTestMain(dir string) bool {
	paths, _ := t.files.List()
	return slices.ContainsFunc(paths, func(file string) bool {
		if path.Dir(file) != dir || !strings.HasSuffix(file, "_test.go") {
			return false
		}
		content, _ := t.files.Read(file)
		return strings.Contains(string(content), "func TestMain(")
	})
}
