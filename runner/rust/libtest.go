package rust

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

var (
	unitStart   = pattern(`^running \d+ tests?$`)
	unitLine    = pattern(`\btest (.+?)(?: - (?:should panic|compile(?: fail)?))? \.\.\. (ok|FAILED|ignored)\b`)
	unitOutput  = pattern(`^---- (.+) stdout ----$`)
	unitSummary = pattern(`^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored;`)
	panicked    = pattern(`(?m)^thread '.*'(?: \(\d+\))? panicked at (.+):(\d+):\d+:\n`)
	stepsFailed = pattern(`(?m)^\d+ (?:steps? failed|hook errors?)`)
)

// unitTests reads what one program's libtest harness prints.
type unitTests struct {
	file          string
	started, open bool // open until the harness gives its totals
	results, done []model.Result
	failure       string // the test whose output is being shown
	output        map[string]*report.Text
}

func (u *unitTests) take(line string) {
	if !u.open {
		if unitStart().MatchString(line) {
			u.started, u.open, u.output, u.failure = true, true, map[string]*report.Text{}, ""
		}
		return
	}
	if match := unitSummary().FindStringSubmatch(line); match != nil {
		u.settle(match[1:])
	} else if match := unitOutput().FindStringSubmatch(line); match != nil {
		u.failure, u.output[match[1]] = match[1], new(report.Text)
	} else if line == "failures:" {
		u.failure = ""
	} else if u.failure != "" {
		u.output[u.failure].Add(line)
	} else if match := unitLine().FindStringSubmatch(line); match != nil {
		outcome := map[string]model.Outcome{"ok": model.TestPassed, "FAILED": model.TestFailed, "ignored": model.TestSkipped}[match[2]]
		u.results = append(u.results, model.Result{Name: match[1], Outcome: outcome, Position: model.Position{File: u.file}})
	}
}

// settle takes the harness's totals. They also count a test whose line was
// broken up by output that the harness does not capture.
func (u *unitTests) settle(totals []string) {
	for i, outcome := range []model.Outcome{model.TestPassed, model.TestFailed, model.TestSkipped} {
		missing, _ := strconv.Atoi(totals[i])
		for _, result := range u.results {
			if result.Outcome == outcome {
				missing--
			}
		}
		for range min(missing, maxUnnamed) {
			u.results = append(u.results, model.Result{Name: u.unclaimed(outcome), Outcome: outcome})
		}
	}
	for i := range u.results {
		if output := u.output[u.results[i].Name]; output != nil && u.results[i].Bad() {
			explain(&u.results[i], output.String())
		}
	}
	u.open, u.done, u.results = false, append(u.done, u.results...), nil
}

// maxUnnamed bounds what a line of totals can make bdd hold in memory.
const maxUnnamed = 100_000

// unclaimed names a test that has no line: by its output if it failed.
func (u *unitTests) unclaimed(outcome model.Outcome) string {
	for _, name := range slices.Sorted(maps.Keys(u.output)) {
		if outcome == model.TestFailed && !slices.ContainsFunc(u.results, func(r model.Result) bool { return r.Name == name }) {
			return name
		}
	}
	return fmt.Sprintf("a test in %s", u.file)
}

// explain puts a panic's message ahead of what the test printed before it.
func explain(result *model.Result, output string) {
	result.Message = output
	match := panicked().FindStringSubmatchIndex(output)
	if match == nil {
		return
	}
	result.Code.File = output[match[2]:match[3]]
	result.Code.Line, _ = strconv.Atoi(output[match[4]:match[5]])
	result.Message = strings.TrimSpace(output[match[1]:] + "\n" + output[:match[0]])
	module, _, nested := strings.Cut(result.Name, "::")
	switch dir, isRoot := strings.CutSuffix(result.File, "main.rs"); {
	case isRoot && nested && strings.HasPrefix(dir, "tests/"):
		result.File = dir + module + ".rs"
	case strings.HasPrefix(result.File, "src/"):
		result.File = cmp.Or(result.Code.File, result.File)
	}
	if strings.HasSuffix(result.Code.File, result.File) {
		result.Position = result.Code
	}
}

func (u *unitTests) finish() toolchain.Report {
	r := toolchain.Report{Results: append(u.done, u.results...)}
	if u.open {
		r.Incomplete = "ended before all its tests had finished"
	}
	return r
}
