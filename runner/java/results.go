package java

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// results joins the unit tests in the JUnit reports with the scenarios in
// the reporter's file. A runner that names its own plugins writes none, and two
// in one module write over each other: then the JUnit reports give both.
func (t *Toolchain) results(run launch, using reporter) toolchain.Report {
	junit, found := run.junit.Read(report.JUnit)
	messages, wrote := run.messages.Read(using.reader())
	if !found {
		if junit.Incomplete = ""; len(messages.Results) > 0 {
			junit.Incomplete = "the build wrote no JUnit report where it usually does"
		}
	}
	var runners []string
	for _, runner := range t.runners() {
		runners = append(runners, runner.class())
	}
	classes := map[string]bool{}
	for _, file := range t.paths() {
		classes[toolchain.Stem(file)] = classes[toolchain.Stem(file)] || isSource(file) && inTests(file)
	}
	var units, scenarios []model.Result
	ran := 0
	for _, result := range junit.Results {
		class := simpleName(result.File)
		switch isRunner := slices.Contains(runners, class); {
		case slices.Contains(runners, simpleName(result.Name)),
			isRunner && slices.Contains([]string{"", "initializationError", "executionError", "Cucumber"}, result.Name):
			// The runner itself is no test.
			if why, _, _ := strings.Cut(result.Message, "\n"); result.Bad() {
				junit.Incomplete = "Cucumber could not run: " + strings.TrimRight(why, ". ")
			}
		case !isRunner && (classes[class] || qualifiedClass().MatchString(result.File)):
			result.Scenario = false
			units = append(units, result)
		default:
			if scenarios = append(scenarios, withStep(result)); result.Outcome != model.TestSkipped {
				ran++
			}
		}
	}
	if ran > len(messages.Results) || !wrote {
		junit.Results = slices.Concat(scenarios, units)
		junit.Unplaced, junit.Unsorted = len(scenarios) > 0, len(scenarios) > 0
		return junit
	}
	if len(messages.Results) == 0 { // a runner that could not start says why, and leaves its messages cut off
		messages.Incomplete = cmp.Or(junit.Incomplete, messages.Incomplete)
	}
	messages.Add(toolchain.Report{Results: units, Incomplete: junit.Incomplete})
	return messages
}

var (
	qualifiedClass = lazy.Regexp(`^(?:[a-z_]\w*\.)+[A-Z][\w$]*$`)
	stepFrame      = lazy.Regexp(`(?m)^\s*at .*\((\w+:.*\.feature):(\d+)\)\r?$`)
)

// simpleName is the outermost class in a qualified name.
func simpleName(class string) string {
	outer, _, _ := strings.Cut(class, "$")
	return outer[strings.LastIndex(outer, ".")+1:]
}

// withStep finds the failing step in the frame that Cucumber adds to a stack trace.
func withStep(result model.Result) model.Result {
	if m := stepFrame().FindStringSubmatch(result.Message); m != nil {
		result.File = m[1]
		result.StepLine, _ = strconv.Atoi(m[2])
	}
	return result
}
