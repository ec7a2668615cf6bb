package golang

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/process"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// exitZero is the panic that go test makes of os.Exit(0).
const exitZero = "unexpected call to os.Exit(0) during test"

// packageRun is the run of one package's test binary.
type packageRun struct {
	stream    *stream
	dir       string
	action    string // pass, fail or skip, once it has ended
	summed    bool   // the testing package printed its last line
	closed    bool   // the go command printed its own
	exited    bool   // something called os.Exit(0)
	tests     []*unitTest
	byName    map[string]*unitTest
	suites    suites
	lines     *process.Lines // go splits a long line over several events
	speaker   string         // the test whose output is being read
	crash     report.Text    // from the line that starts a fatal panic
	hasCrash  bool
	unclaimed report.Text // output outside any test
}

type unitTest struct {
	name                  string
	outcome               model.Outcome // empty until it ends
	output                report.Text
	isParent, childFailed bool
}

func newPackageRun(s *stream, dir string) *packageRun {
	p := &packageRun{stream: s, dir: dir, byName: map[string]*unitTest{}, suites: suites{progress: s.job.Progress}}
	p.lines = process.NewLines(p.line)
	return p
}

func (p *packageRun) take(event testEvent) {
	test := p.byName[event.Test]
	switch {
	case event.Action == "output":
		p.speaker = event.Test
		p.closed = p.closed || strings.HasPrefix(event.Output, "ok  \t"+event.Package) || strings.HasPrefix(event.Output, "FAIL\t"+event.Package)
		_, _ = p.lines.Write([]byte(event.Output))
	case event.Action == "run":
		p.hasCrash, p.crash = false, report.Text{} // whatever panicked, the binary lives
		test = &unitTest{name: event.Test}
		p.tests = append(p.tests, test)
		p.byName[test.name] = test
		p.eachParent(test, func(parent *unitTest) { parent.isParent = true })
	case outcomeOf(event.Action) == "":
	case event.Test == "", p.closed: // go credits the package's end to a test that was left running
		p.action = event.Action
	case test != nil:
		p.end(test, outcomeOf(event.Action))
	}
}

func outcomeOf(action string) model.Outcome {
	switch action {
	case "pass":
		return model.TestPassed
	case "fail":
		return model.TestFailed
	case "skip":
		return model.TestSkipped
	}
	return ""
}

func (p *packageRun) end(test *unitTest, outcome model.Outcome) {
	test.outcome = outcome
	if outcome == model.TestFailed {
		p.eachParent(test, func(parent *unitTest) { parent.childFailed = true })
	} else {
		test.output = report.Text{}
	}
	if result, ok := p.result(test); ok {
		p.stream.job.Progress(result)
	}
}

func (p *packageRun) eachParent(test *unitTest, visit func(*unitTest)) {
	for at, letter := range test.name {
		if letter == '/' && p.byName[test.name[:at]] != nil {
			visit(p.byName[test.name[:at]])
		}
	}
}

func (p *packageRun) line(line string) {
	line, event, probed := strings.Cut(line, probeMarker)
	p.exited = p.exited || strings.Contains(line, exitZero) || strings.Contains(event, exitZero)
	if probed {
		p.suites.take(event, p.speaker)
	}
	if probed && line == "" || strings.HasPrefix(line, "=== ") {
		return
	}
	p.stream.job.Log(line)
	p.hasCrash = p.hasCrash || strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	test := p.byName[p.speaker]
	switch {
	case p.speaker == "" && (line == "PASS" || line == "FAIL"):
		p.summed, p.hasCrash, p.crash = true, false, report.Text{}
	case strings.HasPrefix(line, "FAIL\t"), strings.HasPrefix(strings.TrimSpace(line), "--- FAIL: "):
	case p.hasCrash:
		p.crash.Add(line)
	case test != nil:
		test.output.Add(strings.TrimPrefix(strings.TrimPrefix(line, "    "), "    ")) // a message's later lines have both
	default:
		p.unclaimed.Add(line)
	}
}

var (
	loggedAt = lazy.Regexp(`(?m)^\s*([\w.-]+\.go):(\d+): ?`)
	// testFrame is a test's own place in the trace of a panic, which a deferred function logged.
	testFrame = lazy.Regexp(`\.Test[^\s(]*\(.*\n\t.*/([\w.-]+_test\.go):(\d+)`)
)

// result is what a finished test adds to the bar. A parent speaks through its
// subtests, and a test that runs a suite through its scenarios, unless it
// failed for a reason of its own.
func (p *packageRun) result(test *unitTest) (model.Result, bool) {
	failed := test.outcome == model.TestFailed
	hosting, suiteFailed := p.suites.hostedBy(test.name)
	switch {
	case test.outcome == "", test.childFailed, suiteFailed:
		return model.Result{}, false
	case !failed && (hosting || test.isParent), !hosting && !p.stream.counts(test.name):
		return model.Result{}, false
	}
	result := model.Result{Name: test.name, Outcome: test.outcome}
	if failed {
		result.Message = test.output.String()
		if at := loggedAt().FindStringSubmatch(result.Message); at != nil {
			if frame := testFrame().FindStringSubmatch(result.Message); frame != nil {
				at = frame
			}
			result.File = path.Join(p.dir, at[1])
			result.Line, _ = strconv.Atoi(at[2])
			result.Message = loggedAt().ReplaceAllString(result.Message, "")
		}
	}
	return result, true
}

func (p *packageRun) report() toolchain.Report {
	_ = p.lines.Close()
	crashed := p.hasCrash && p.action == "fail" && !p.exited
	r := p.suites.report()
	for _, test := range p.tests {
		if result, ok := p.result(test); ok {
			r.Results = append(r.Results, result)
		}
	}
	running, interrupted := p.running()
	switch {
	case r.BuildFailed:
		r.Diagnostics = report.Diagnostics(p.suites.complaint(p))
	case p.exited:
		r.Incomplete = "the code under test called os.Exit(0)"
	case crashed:
		r.Results = p.blame(r.Results, running, interrupted)
	case interrupted:
		r.Incomplete = report.NeverFinished(running.Name)
	case p.action == "fail" && !slices.ContainsFunc(r.Results, model.Result.Bad) && (p.stream.only == nil || !p.summed):
		r.Incomplete = "the tests in " + p.folder() + " exited with an error, though none failed"
	case p.action == "", p.action == "pass" && !p.summed && !p.stream.toolchain.hasTestMain(p.dir):
		r.Incomplete = "the tests in " + p.folder() + " never finished"
	}
	return r
}

// running is the scenario or test that was under way when the binary ended.
func (p *packageRun) running() (model.Result, bool) {
	if scenario, ok := p.suites.running(); ok {
		return scenario, true
	}
	for _, test := range slices.Backward(p.tests) {
		if test.outcome == "" {
			return model.Result{Name: test.name}, true
		}
	}
	return model.Result{}, false
}

// blame gives a fatal panic to the test that met it. The testing package
// reports a test's own panic as its failure first; one from another goroutine,
// or a stack overflow, leaves the test running.
func (p *packageRun) blame(results []model.Result, running model.Result, interrupted bool) []model.Result {
	if last := len(results) - 1; !interrupted && last >= 0 && results[last].Outcome == model.TestFailed {
		results[last].Message = strings.TrimSpace(results[last].Message + "\n" + p.crash.String())
		return results
	}
	running.Name = cmp.Or(running.Name, "starting the tests in "+p.folder())
	running.Outcome, running.Message = model.TestFailed, p.crash.String()
	return append(results, running)
}

func (p *packageRun) folder() string { return path.Join(path.Base(p.stream.toolchain.module), p.dir) }
