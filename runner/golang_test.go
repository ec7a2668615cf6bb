package runner_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
)

const addFeature = `@sums
Feature: Add

  @REQ-1
  Scenario: one and two (1+2)
    When I add 1 and 2
    Then the sum is 3

  @REQ-10
  Scenario Outline: add <a>
    When I add <a> and 0
    Then the sum is <a>

    Examples:
      | a |
      | 0 |
      | 5 |
`

const addSteps = `
	var sum int
	sc.Step("^I add (\\d+) and (\\d+)$", func(a, b int) { sum = Add(a, b) })
	sc.Step("^it waits$", func() error { return godog.ErrPending })
	sc.Step("^it is skipped$", func() error { return godog.ErrSkip })
	sc.Step("^the sum is (\\d+)$", func(want int) error {
		if sum != want {
			return fmt.Errorf("want %d, got %d", want, sum)
		}
		return nil
	})
`

const (
	first  = "one and two (1+2) at features/add.feature:5 @sums @REQ-1"
	second = "add 0 at features/add.feature:16 @sums @REQ-10"
	third  = "add 5 at features/add.feature:17 @sums @REQ-10"
)

// add is calc.go, with the body on line 8.
func add(body string) string {
	return "package calc\n\nimport (\"fmt\"; \"os\"; \"syscall\"; \"time\")\n\nvar _, _, _, _ = fmt.Sprint, os.Exit, syscall.Exit, time.Sleep\n\nfunc Add(a, b int) int {\n\t" + body + "\n}\n"
}

func calc(t testing.TB, body string) workspace {
	return scaffolded(t, project.Memory{
		"features/add.feature": addFeature,
		"calc.go":              add(body),
		"steps_test.go": "package calc\n\nimport (\"fmt\"; \"github.com/cucumber/godog\")\n\n" +
			"func init() { stepGroups = append(stepGroups, func(sc *godog.ScenarioContext) {" + addSteps + "}) }\n",
		"unit_test.go": `package calc

import "testing"

func TestAdd(t *testing.T) {
	t.Run("twos", func(t *testing.T) {
		if got := Add(2, 2); got != 4 {
			t.Errorf("Add(2, 2) = %d, want 4", got)
		}
	})
}
`,
	})
}

func TestGoScaffoldWorksAtOnce(t *testing.T) {
	w := scaffolded(t, nil)
	want(t, w.run(runner.Request{}), model.Empty)
	for _, args := range [][]string{{"vet", "./..."}, {"mod", "tidy", "-diff"}} {
		cmd := exec.Command("go", args...)
		cmd.Dir = w.root
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("go %v: %v\n%s", args, err, output)
		}
	}
}

func TestGoVerdicts(t *testing.T) {
	w := calc(t, "return a + b")
	passing := []string{"passed " + first, "passed " + second, "passed " + third}
	for _, test := range []struct {
		name, body, why string
		verdict         model.Verdict
		results         []string
	}{
		{"passed", "return a + b", "", model.Passed, append(passing, "passed TestAdd/twos")},
		{"failed", "return a", "2 of 4 tests failed", model.Failed, []string{
			"failed " + first + " [7: Then the sum is 3] want 3 got 1", passing[1], passing[2], "failed TestAdd/twos at unit_test.go:8 want 4 got 2",
		}},
		{"a panic", `if b == 2 { panic("no") }; return a`, "2 of 4", model.Failed, []string{
			"failed " + first + " [6: When I add 1 and 2] in calc.go:8", passing[1], passing[2], "failed TestAdd/twos in calc.go:8",
		}},
		{"a panic in another goroutine", `go func() { panic("no") }(); time.Sleep(time.Hour); return 0`, "failed", model.Failed, []string{"failed " + first + " in calc.go:8"}},
		{"a syntax error", "return a +* ,", "calc.go:8", model.BuildFailed, nil},
		{"what go vet refuses", "return len(fmt.Sprintf(`%d`, ``))", "calc.go:8", model.BuildFailed, nil},
		{"os.Exit(0)", "if a == 2 { os.Exit(0) }; return a + b", "os.Exit(0)", model.Empty, append(passing, "failed TestAdd/twos")},
		{"syscall.Exit(0) in a step", "if a == 5 { syscall.Exit(0) }; return a + b", `"add 5" never finished`, model.Empty, passing[:2]},
		{"syscall.Exit(0) in a unit test", "if a == 2 { syscall.Exit(0) }; return a + b", `"TestAdd/twos" never finished`, model.Empty, passing},
		{"an exit from init", "return 0 }; func init() { os.Exit(0)", "never finished", model.Empty, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			w.TB = t
			w.write(project.Memory{"calc.go": add(test.body)})
			run := w.run(runner.Request{})
			want(t, run, test.verdict, test.results...)
			if !strings.Contains(run.Why, test.why) || strings.Contains(run.Log, "bdd-probe") {
				t.Errorf("want a reason with %q and a clean log, got %q\n%s", test.why, run.Why, run.Log)
			}
		})
	}
}

func TestGoFiltersAndFeatures(t *testing.T) {
	w := calc(t, "return a + b")
	w.write(project.Memory{"features/more.feature": `Feature: More
  Scenario: undefined
    When nobody wrote this
  Scenario: pending
    When it waits
  @REQ-2
  Scenario: skipped
    When it is skipped
`})
	undefined := "undefined undefined at features/more.feature:2 [3: When nobody wrote this]"
	skipped := "skipped skipped at features/more.feature:7 @REQ-2 [8: When it is skipped]"
	run := func(filter model.Filter) *model.Run { return w.run(runner.Request{Filter: filter}) }

	for _, number := range []string{"1", "10"} {
		w.write(project.Memory{"req_" + number + "_unit_test.go": "package calc\nimport \"testing\"\nfunc TestReq" + number + "(*testing.T) {}\n"})
	}
	want(t, run(model.Filter{Requirement: "REQ-1"}), model.Passed, "passed "+first, "passed TestReq1")
	want(t, run(model.Filter{Requirement: "REQ-2"}), model.Empty, skipped)
	want(t, run(model.Filter{Requirement: "REQ-3"}), model.Empty)
	want(t, run(model.Filter{Scenario: "add 5"}), model.Passed, "passed "+third)
	want(t, run(model.Filter{Scenario: "add <a>"}), model.Passed, "passed "+second, "passed "+third)
	want(t, run(model.Filter{Feature: "features/more.feature"}), model.Undefined,
		undefined, "pending pending at features/more.feature:4 [5: When it waits]", skipped)

	w.write(project.Memory{"features/more.feature": "Feature: More\n  Scenario: a\n    When it waits\n  nonsense\n"})
	if broken := run(model.Filter{}); broken.Verdict != model.BuildFailed || !strings.Contains(broken.Why, "features/more.feature:4") {
		t.Errorf("want a build failure at the feature's line, got %s: %s", broken.Verdict, broken.Why)
	}
}

func TestGoErrorInTheSuiteFileKeepsItsPlace(t *testing.T) {
	w := scaffolded(t, nil)
	suite, _ := os.ReadFile(filepath.Join(w.root, "features_test.go"))
	w.write(project.Memory{"features_test.go": strings.Replace(string(suite), "t.Fail()", "t.Flail()", 1)})
	run := w.run(runner.Request{})
	if len(run.Diagnostics) != 1 || run.Diagnostics[0].Place() != "features_test.go:23:5" || !strings.Contains(run.Log, "features_test.go:23") {
		t.Errorf("got %v\n%s", run.Diagnostics, run.Log)
	}
}

func TestGoErrorBesideAPatternKeepsItsPlace(t *testing.T) {
	w := scaffolded(t, project.Memory{"steps_test.go": "\ufeffpackage calc\r\n\r\nimport \"github.com/cucumber/godog\"\r\n\r\n" +
		"func steps(sc *godog.ScenarioContext) {\r\n\tsc.Step(`é` + inside, after)\r\n\tsc.Step(`two\r\nlines`, below,\r\n\t)\r\n}\r\n"})
	var places []string
	for _, diagnostic := range w.run(runner.Request{}).Diagnostics {
		places = append(places, diagnostic.Place())
	}
	if want := []string{"steps_test.go:6:17", "steps_test.go:6:25", "steps_test.go:8:9"}; !slices.Equal(places, want) {
		t.Errorf("got %v, want %v", places, want)
	}
}

// The project's own formatter sees the expression that matched each step.
func TestGoCompilesEachPatternOnce(t *testing.T) {
	w := scaffolded(t, project.Memory{
		"features/a.feature": "Feature: A\n  Scenario: one\n    Given a\n    And b\n    And c\n  Scenario: two\n    Given a\n    And c\n",
		"features_test.go": `package calc

import ("io"; "regexp"; "testing"; cuke "github.com/cucumber/godog")

type collector struct{ *cuke.BaseFmt }

var seen = map[*regexp.Regexp]bool{}

func (collector) Passed(_ *cuke.Scenario, _ *cuke.Step, d *cuke.StepDefinition) { seen[d.Expr] = true }

type ladder struct{}

func (ladder) Step(name string, height int) {}

func steps(sc *cuke.ScenarioContext) {
	sc.Step("^a$", func() {})
	sc.Step(regexp.MustCompile("^b$"), func() {})
	for _, letter := range "cd" {
		sc.Given("^"+string(letter)+"$", func() {})
	}
	if sc := (ladder{}); true {
		sc.Step("not godog's", 1)
	}
}

func TestFeatures(t *testing.T) {
	cuke.Format("collector", "", func(name string, out io.Writer) cuke.Formatter { return collector{cuke.NewBaseFmt(name, out)} })
	cuke.TestSuite{ScenarioInitializer: steps, Options: &cuke.Options{Format: "collector"}}.Run()
	if len(seen) != 3 {
		t.Errorf("%d expressions for 3 patterns", len(seen))
	}
}
`})
	want(t, w.run(runner.Request{}), model.Passed, "passed one at features/a.feature:2", "passed two at features/a.feature:6")
}

// Each package runs godog in another way, and none knows of bdd.
func TestExistingGodogProject(t *testing.T) {
	styles := map[string]string{
		"main": `func TestMain(m *testing.M) {
			options := godog.Options{Format: "progress"}
			status := godog.TestSuite{ScenarioInitializer: steps, Options: &options}.Run()
			os.Exit(max(status, m.Run()))
		}`,
		"mainonly": `func TestMain(*testing.M) { os.Exit(godog.TestSuite{ScenarioInitializer: steps}.Run()) }`,
		"nested": `func TestAll(t *testing.T) {
			t.Run("suite", func(t *testing.T) {
				suite := &godog.TestSuite{}
				suite.ScenarioInitializer, suite.Options = steps, &godog.Options{Format: "pretty", TestingT: t, Concurrency: 4}
				if features, _ := suite.RetrieveFeatures(); len(features) != 1 || suite.Run() != 0 { t.Fail() }
			})
		}`,
		"plain": `func TestSpecs(t *testing.T) {
			t.Parallel()
			if (godog.TestSuite{ScenarioInitializer: steps, Options: &godog.Options{Format: "junit", Strict: true, FS: os.DirFS(".")}}).Run() != 0 { t.Fatal("failed") }
		}`,
	}
	w := scaffolded(t, nil)
	if err := os.Remove(filepath.Join(w.root, "features_test.go")); err != nil {
		t.Fatal(err)
	}
	var results []string
	for name, style := range styles {
		feature := "test/" + name + "/features/sum.feature"
		w.write(project.Memory{
			feature: "Feature: Sum\n  Background:\n    When I add 1 and 1\n  Rule: r\n    Scenario: right\n      Then the sum is 2\n" +
				"    Scenario: wrong\n      Then the sum is 3\n    @REQ-1\n    Scenario: unwritten\n      Then nobody wrote this\n",
			"test/" + name + "/suite_test.go": "\ufeffpackage specs // of sums\r\n\nimport (\"fmt\"; \"os\"; \"testing\"; \"github.com/cucumber/godog\")\n\nvar _ = os.Exit\n" +
				"func Add(a, b int) int { return a + b }\nfunc steps(sc *godog.ScenarioContext) {" + addSteps + "}\n" + style,
		})
		results = append(results, "passed right at "+feature+":5", "failed wrong at "+feature+":7 [8: Then the sum is 3] want 3 got 2",
			"undefined unwritten at "+feature+":10 @REQ-1 [11: Then nobody wrote this]")
	}
	slices.Sort(results)
	sorted := func(run *model.Run) *model.Run {
		slices.SortFunc(run.Results, func(a, b model.Result) int { return strings.Compare(summary(a), summary(b)) })
		return run
	}
	want(t, sorted(w.run(runner.Request{})), model.Failed, results...)
	want(t, sorted(w.run(runner.Request{Filter: model.Filter{Requirement: "REQ-1"}})), model.Undefined, results[2*len(styles):]...)
	if dir := w.open().FeatureDir(); dir != "test/main/features" {
		t.Errorf("new features go to %s", dir)
	}
}

func TestALongGoSuiteLogsItsTotalsAlone(t *testing.T) {
	w := calc(t, "return a + b%2")
	short := w.run(runner.Request{})
	w.write(project.Memory{"features/add.feature": addFeature + strings.Repeat("# a long file\n", 500)})
	long := w.run(runner.Request{})
	var results []string
	for _, result := range short.Results {
		results = append(results, summary(result))
	}
	want(t, long, model.Failed, results...)
	const step, totals = "When I add 1 and 2", "3 scenarios (2 passed, 1 failed)"
	if !strings.Contains(short.Log, step) || strings.Contains(long.Log, step) || !strings.Contains(long.Log, totals) {
		t.Errorf("the logs are\n%s\n\nand\n%s", short.Log, long.Log)
	}
}

func TestGoUnitTestsAloneAreNotGreen(t *testing.T) {
	w := calc(t, "return a + b")
	w.write(project.Memory{"features_test.go": "package calc\n", "steps_test.go": "package calc\n"})
	want(t, w.run(runner.Request{}), model.Empty, "passed TestAdd/twos")
}

func TestGoRunIsCancelled(t *testing.T) {
	w := calc(t, "if a == 5 { time.Sleep(time.Hour) }; return a + b")
	var bus model.Bus
	events := bus.Subscribe()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for batch := events.Wait(ctx); batch != nil; batch = events.Wait(ctx) {
			for _, event := range batch {
				if finished, ok := event.(model.TestFinished); ok && summary(finished.Result) == "passed "+second {
					return
				}
			}
		}
	}()
	if _, err := w.open().Run(ctx, runner.Request{Root: w.root, Bus: &bus}); !errors.Is(err, context.Canceled) {
		t.Errorf("want the run cancelled after early news of a result, got %v", err)
	}
}

func TestGoRunTimesOut(t *testing.T) {
	w := calc(t, "for {}")
	w.write(project.Memory{project.ConfigFile: "[test]\ntimeout_seconds = 1\n"})
	want(t, w.run(runner.Request{}), model.TimedOut)
}

func TestGoIsMissing(t *testing.T) {
	w := scaffolded(t, nil)
	t.Setenv("PATH", t.TempDir())
	for _, sandboxed := range []bool{false, true} {
		_, err := w.open().Run(t.Context(), runner.Request{Root: w.root, Sandboxed: sandboxed})
		if refusal := model.AsRefusal(err); refusal.Code != "no_sandbox" && (refusal.Code != "runtime_missing" || refusal.Next.Shell == "") {
			t.Errorf("want a refusal that says how to install Go, got %#v", err)
		}
	}
}

func TestGoTrialRunsStagedCodeAndLeavesTheProjectAlone(t *testing.T) {
	w := calc(t, "return 0")
	if len(w.open().Consents()) > 0 {
		t.Skip("this machine has no sandbox")
	}
	// As a version manager's does, this go needs something that the sandbox lacks.
	realGo, _ := exec.LookPath("go")
	shims := t.TempDir()
	if err := os.WriteFile(filepath.Join(shims, "go"), []byte("#!/bin/sh\nexec \"$REAL_GO\" \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("REAL_GO", realGo)
	t.Setenv("PATH", shims+string(os.PathListSeparator)+os.Getenv("PATH"))

	planted := filepath.Join(w.root, "planted")
	staged := model.Edit{Path: "calc.go", Content: []byte(add("os.WriteFile(`" + planted + "`, nil, 0o600); os.WriteFile(`planted`, nil, 0o600); return a + b"))}
	run := w.run(runner.Request{Sandboxed: true}, staged)
	want(t, run, model.Passed, "passed "+first, "passed "+second, "passed "+third, "passed TestAdd/twos")
	if _, err := os.Stat(planted); err == nil || run.Full() {
		t.Errorf("the trial wrote in the project, or counts as evidence")
	}
}

func BenchmarkGoRun(b *testing.B) {
	w := calc(b, "return a + b")
	b.Run("go test", func(b *testing.B) {
		for b.Loop() {
			cmd := exec.Command("go", "test", "-count=1", "./...")
			if cmd.Dir = w.root; cmd.Run() != nil {
				b.Fatal("go test failed")
			}
		}
	})
	for name, sandboxed := range map[string]bool{"bdd": false, "sandbox": true} {
		b.Run(name, func(b *testing.B) {
			w.run(runner.Request{Sandboxed: sandboxed})
			for b.Loop() {
				if run := w.run(runner.Request{Sandboxed: sandboxed}); run.Verdict != model.Passed {
					b.Fatal(run.Log)
				}
			}
		})
	}
}
