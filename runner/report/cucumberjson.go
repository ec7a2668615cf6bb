package report

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"bdd/model"
	"bdd/runner/toolchain"
)

// CucumberJSON reads the older JSON report, in the dialects of Cucumber-JVM,
// cucumber-js, godog, cucumber-rs and behave.
func CucumberJSON(r io.Reader) toolchain.Report {
	// The dialects disagree on inherited tags, and on the line of an Examples row.
	report := toolchain.Report{Unplaced: true}
	decoder := newJSONValues(r)
	opening, err := decoder.ReadToken()
	if err == nil && opening.Kind() != '[' {
		err = errors.New("it is not a list of features")
	}
	for err == nil && decoder.PeekKind() != ']' {
		var feature jsonFeature
		if err = decoder.next(&feature, anyCase); err != nil {
			break
		}
		if err = checkResults(len(report.Results) + len(feature.Elements)); err == nil {
			report.Add(feature.report())
		}
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	if err != nil {
		report.Incomplete = unreadable("Cucumber JSON", err)
	}
	return report
}

var anyCase = json.MatchCaseInsensitiveNames(true)

type jsonFeature struct {
	URI      string
	Elements []jsonElement
}

// jsonPlace is a line, or behave's "file:line".
type jsonPlace struct {
	Line     int
	Location string
}

type jsonElement struct {
	jsonPlace
	Name, Type, Status   string
	Tags                 []jsonText
	Before, Steps, After []jsonStep
}

type jsonStep struct {
	jsonPlace
	Keyword, Name string
	Hidden        bool // cucumber-js's hooks
	Before, After []jsonStep
	Result        struct {
		Status  string
		Message jsonText `json:"error_message"`
	}
}

// jsonText is a string, a list of lines, or an object with a name.
type jsonText string

func (t *jsonText) UnmarshalJSON(data []byte) error {
	var lines []string
	var named struct{ Name string }
	switch {
	case json.Unmarshal(data, &lines, tolerant) == nil:
		*t = jsonText(strings.Join(lines, "\n"))
	case json.Unmarshal(data, &named, tolerant, anyCase) == nil:
		*t = jsonText(named.Name)
	default:
		return json.Unmarshal(data, (*string)(t), tolerant)
	}
	return nil
}

func (p jsonPlace) position(uri string) model.Position {
	colon := strings.LastIndexByte(p.Location, ':')
	if colon < 0 {
		return model.Position{File: uri, Line: p.Line}
	}
	line, _ := strconv.Atoi(p.Location[colon+1:])
	return model.Position{File: p.Location[:colon], Line: line}
}

func (f jsonFeature) report() (report toolchain.Report) {
	backgrounds := f.backgrounds()
	for i, element := range f.Elements {
		if element.Type == "background" {
			continue
		}
		result := element.result(f.URI, backgrounds[i])
		last := len(report.Results) - 1
		switch {
		case result.Line == 0 && strings.HasPrefix(result.Message, "Could not parse feature file"):
			report.BuildFailed = true
			report.Diagnostics = append(report.Diagnostics, model.Diagnostic{Position: result.Position, Message: result.Message})
		case element.Location != "" && last >= 0 && report.Results[last].Position == result.Position:
			report.Results[last] = result // behave tried it again
		default:
			report.Results = append(report.Results, result)
		}
	}
	return report
}

// backgrounds finds the background steps of each scenario, by its index. The
// JVM puts them just before it, cucumber-rs anywhere but with its line, and
// behave repeats them in the scenario.
func (f jsonFeature) backgrounds() map[int][]jsonStep {
	scenarioAt := map[int]int{}
	for i, element := range f.Elements {
		if element.Type != "background" {
			scenarioAt[element.Line] = i
		}
	}
	steps := map[int][]jsonStep{}
	for i, element := range f.Elements {
		if element.Type != "background" || element.Location != "" {
			continue
		}
		owner, found := scenarioAt[element.Line]
		if !found {
			owner = i + 1
		}
		steps[owner] = append(steps[owner], element.Steps...)
	}
	return steps
}

func (e jsonElement) result(uri string, background []jsonStep) model.Result {
	result := model.Result{Name: e.Name, Scenario: true, Outcome: model.TestPassed, Position: e.position(uri)}
	for _, tag := range e.Tags {
		result.Tags = append(result.Tags, "@"+strings.TrimPrefix(string(tag), "@"))
	}
	for _, step := range slices.Concat(e.Before, background, e.Steps, e.After) {
		for _, part := range slices.Concat(step.Before, []jsonStep{step}, step.After) {
			Fold(&result, part.step())
		}
	}
	if status := stepOutcome(cmp.Or(e.Status, "passed")); status != model.TestPassed {
		Fold(&result, Step{Outcome: status}) // behave reports a failed hook only here
	}
	if len(background)+len(e.Steps) == 0 && e.Status != "skipped" {
		NoSteps(&result)
	}
	return result
}

func (s jsonStep) step() Step {
	step := Step{Outcome: stepOutcome(s.Result.Status), Message: join(string(s.Result.Message))}
	if unchecked, ok := Unchecked(step.Message); ok && step.Outcome == model.TestFailed {
		step.Outcome = unchecked
	}
	if !s.Hidden && s.Name != "" {
		step.Text, step.Line = strings.TrimSpace(strings.TrimSpace(s.Keyword)+" "+s.Name), s.position("").Line
	}
	return step
}
