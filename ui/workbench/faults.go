package workbench

import (
	"path"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/tdd"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/pager"
	"bdd/ui/workbench/syntax"
)

const (
	messageLines = 8
	stepsShown   = 8  // before a failure, and with it
	featuresRead = 20 // for the steps of one run's failures
	leastPlace   = 16 // cells in which the end of a path still says something
)

// fault is a diagnostic, or a test that did not pass.
type fault struct {
	*model.Result
	echo bool // a unit test that fails just as a scenario does
}

// appendFaults lists what is wrong in a run: diagnostics, scenarios, unit tests,
// and last the unit tests that add nothing to the scenarios.
func appendFaults(faults []fault, run *model.Run) []fault {
	for _, diagnostic := range run.Diagnostics {
		faults = append(faults, fault{Result: &model.Result{Name: "does not build", Outcome: model.TestFailed, Position: diagnostic.Position, Message: diagnostic.Message}})
	}
	known := map[symptom]bool{}
	for i := range run.Results {
		if result := &run.Results[i]; result.Scenario && result.Bad() {
			faults, known[symptomOf(result)] = append(faults, fault{Result: result}), true
		}
	}
	delete(known, symptom{})
	var echoes []fault
	for i := range run.Results {
		switch result := &run.Results[i]; {
		case result.Scenario || !result.Bad():
		case known[symptomOf(result)]:
			echoes = append(echoes, fault{result, true})
		default:
			faults = append(faults, fault{Result: result})
		}
	}
	return append(faults, echoes...)
}

// symptom is what a failure shows, apart from where it happened.
type symptom struct{ want, got string }

func symptomOf(result *model.Result) symptom {
	if result.Expected != "" || result.Actual != "" {
		return symptom{result.Expected, result.Actual}
	}
	cause, _, _ := strings.Cut(strings.TrimSpace(result.Message), "\n")
	return symptom{got: strings.TrimPrefix(cause, "panic: ")}
}

// failedExamples reads the features in which these runs have failures. A result
// names only the step that failed, and the input is in the steps before it.
func failedExamples(engine *tdd.Engine, runs ...*model.Run) map[model.Position]model.Example {
	examples, read := map[model.Position]model.Example{}, map[string]bool{}
	for _, run := range runs {
		if run == nil {
			continue
		}
		for _, result := range run.Results {
			if !result.Scenario || !result.Bad() || read[result.File] || len(read) == featuresRead {
				continue
			}
			read[result.File] = true
			feature, _ := engine.Feature(result.File) // without it, the failing step is shown alone
			for _, scenario := range feature.Scenarios {
				for _, example := range scenario.Examples {
					examples[model.Position{File: example.File, Line: example.Line}] = example
				}
			}
		}
	}
	return examples
}

// stepsTo is a scenario's steps as far as the one that failed. It is empty if
// the file no longer agrees with the result.
func (t *tests) stepsTo(result *model.Result) []model.Step {
	example := t.examples[model.Position{File: result.File, Line: result.Line}]
	steps := slices.Concat(example.Background, example.Steps)
	switch at := slices.IndexFunc(steps, func(step model.Step) bool { return step.Line == result.StepLine }); {
	case !result.Scenario || example.Name != result.Name:
		return nil
	case result.Step == "":
		return steps
	case at >= 0 && strings.HasSuffix(result.Step, steps[at].Text):
		return steps[:at+1]
	}
	return nil
}

// faultList is the faults as a pager's document.
type faultList struct{ *app }

func (l faultList) Len() int { return len(l.tests.faults) }

func (l faultList) Rows(item, width int) []canvas.Line {
	fault, chosen := l.tests.faults[item], item == l.tests.cursor
	if fault.echo {
		name := l.outcomeLead(fault.Outcome).Add(themes.Plain, fault.Name)
		return []canvas.Line{listRow(name, canvas.Text(themes.Muted, " as above"), width, chosen, l.glyphs)}
	}
	var page pager.Page
	indent := canvas.Text(themes.Plain, "    ")
	name, place := l.outcomeLead(fault.Outcome).Add(themes.Strong, fault.Name), failingLine(fault.Result).Place()
	var aside canvas.Line
	if room := width - name.Width() - 4; room >= min(leastPlace, len(place)) {
		aside = canvas.Text(themes.Muted, " "+l.endOf(place, room))
	} else {
		page.Hang(indent, canvas.Text(themes.Muted, l.endOf(place, width-indent.Width())))
	}
	switch steps := l.tests.stepsTo(fault.Result); {
	case len(steps) > stepsShown:
		page.Hang(indent, canvas.Text(themes.Muted, l.glyphs.Ellipsis+" ").Join(stepsLine(last(steps, stepsShown))))
	case len(steps) > 0:
		page.Hang(indent, stepsLine(steps))
	case fault.Step != "":
		page.Hang(indent, syntax.Criterion(fault.Step))
	}
	if fault.Expected != "" || fault.Actual != "" {
		page.Hang(indent.Add(themes.Muted, "want "), canvas.Text(themes.Passing, fault.Expected))
		page.Hang(indent.Add(themes.Muted, "got  "), canvas.Text(themes.Failing, fault.Actual))
	} else if message := strings.TrimSpace(ansi.Strip(fault.Message)); message != "" {
		_, role := l.outcomeSign(fault.Outcome)
		lines := strings.SplitN(message, "\n", messageLines+1)
		for _, line := range lines[:min(len(lines), messageLines)] {
			page.Hang(indent, canvas.Text(role, strings.TrimSuffix(line, "\r")))
		}
	}
	if code := fault.Code.Place(); code != "" && code != place {
		page.Hang(indent.Add(themes.Muted, "at   "), canvas.Text(themes.Strong, l.endOf(code, width-9)))
	}
	return append([]canvas.Line{listRow(name, aside, width, chosen, l.glyphs)}, page.Flat(width)...)
}

// endOf shortens a place from its start, since the name and the line say most.
func (a *app) endOf(place string, width int) string {
	if ansi.StringWidth(place) > width {
		place = path.Base(place)
	}
	if over := ansi.StringWidth(place) - width; over > 0 {
		return ansi.TruncateLeft(place, over+ansi.StringWidth(a.glyphs.Ellipsis), a.glyphs.Ellipsis)
	}
	return place
}

// failingLine is the step that failed, or else the test's own line.
func failingLine(result *model.Result) model.Position {
	if result.StepLine > 0 {
		return model.Position{File: result.File, Line: result.StepLine}
	}
	return result.Position
}
