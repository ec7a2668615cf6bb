package report

import (
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/toolchain"
)

// JUnit reads JUnit XML, Surefire's included. It counts the test cases and
// ignores the totals, which are often wrong. A result's File is the case's
// file where the report has one, and otherwise its class.
func JUnit(r io.Reader) toolchain.Report {
	report := toolchain.Report{Unplaced: true, Unsorted: true}
	err := eachElement(r, []string{"testsuites", "testsuite"}, func(decoder *xml.Decoder, start *xml.StartElement) error {
		if start.Name.Local != "testcase" {
			return nil
		}
		var test junitCase
		if err := decoder.DecodeElement(&test, start); err != nil {
			return err
		}
		if len(test.Failures) > 0 && test.Failures[0].Type == "Parser Error" { // cucumber-rs
			report.BuildFailed = true
			report.Diagnostics = append(report.Diagnostics, model.Diagnostic{Message: test.Failures[0].text()})
		} else {
			report.Results = append(report.Results, test.result())
		}
		return checkResults(len(report.Results) + len(report.Diagnostics))
	})
	if err != nil {
		report.Incomplete = unreadable("JUnit", err)
	}
	return report
}

// junitCase leaves out Surefire's flakyFailure and rerunFailure, which are earlier tries.
type junitCase struct {
	Name     string         `xml:"name,attr"`
	Class    string         `xml:"classname,attr"`
	File     string         `xml:"file,attr"`
	Failures []junitProblem `xml:"failure"`
	Errors   []junitProblem `xml:"error"`
	Skipped  *junitProblem  `xml:"skipped"`
	Output   string         `xml:"system-out"`
}

type junitProblem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Body    string `xml:",chardata"`
}

func (p junitProblem) text() string { return join(p.Message, p.Body) }

// listedStep is a line of the step list that Cucumber's own formatter prints.
var listedStep = lazy.Regexp(`(?m)^(\S.*?)\.{2,}(passed|failed|skipped|pending|undefined|ambiguous)\r?$`)

func (c junitCase) result() model.Result {
	result := model.Result{Name: c.Name, Outcome: model.TestPassed, Position: model.Position{File: cmp.Or(c.File, c.Class)}}
	var problem junitProblem
	if problems := slices.Concat(c.Failures, c.Errors); len(problems) > 0 {
		result.Outcome, problem = model.TestFailed, problems[0]
	} else if c.Skipped != nil {
		result.Outcome, problem = model.TestSkipped, *c.Skipped
	} else {
		return result
	}
	result.Message = problem.text()
	if outcome, ok := Unchecked(problem.Type + " " + result.Message); ok {
		result.Scenario, result.Outcome = true, outcome
	}
	for _, step := range listedStep().FindAllStringSubmatch(c.Output+"\n"+problem.Body, -1) {
		if outcome := stepOutcome(step[2]); outcome != model.TestPassed && outcome != model.TestSkipped {
			result.Scenario, result.Outcome, result.Step = true, outcome, strings.TrimSpace(step[1])
			break
		}
	}
	return result
}
