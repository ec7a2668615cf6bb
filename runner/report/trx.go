package report

import (
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/toolchain"
)

// TRX reads Visual Studio's test results. It counts the results and ignores the
// counters, which leave some out. A result's File is its class.
func TRX(r io.Reader) toolchain.Report {
	var (
		results []trxResult
		summary *trxSummary
		classes = map[string]string{}
	)
	err := eachElement(r, []string{"TestRun"}, func(decoder *xml.Decoder, start *xml.StartElement) (err error) {
		switch start.Name.Local {
		case "UnitTestResult":
			var result trxResult
			if err = decoder.DecodeElement(&result, start); err == nil {
				results = append(results, result.leaves()...)
				err = checkResults(len(results))
			}
		case "UnitTest":
			var test trxDefinition
			err = decoder.DecodeElement(&test, start)
			classes[test.ID], _, _ = strings.Cut(test.Method.Class, ",") // an assembly may follow
		case "ResultSummary":
			err = decoder.DecodeElement(&summary, start)
		}
		return err
	})
	report := toolchain.Report{Unplaced: true, Unsorted: true}
	for _, result := range results {
		report.Results = append(report.Results, result.result(classes[result.Test]))
	}
	if err != nil {
		report.Incomplete = unreadable("TRX", err)
	} else if summary != nil {
		report.Incomplete = summary.incomplete(report.Results)
	}
	return report
}

type trxResult struct {
	Test    string      `xml:"testId,attr"`
	Name    string      `xml:"testName,attr"`
	Outcome string      `xml:"outcome,attr"`
	Message string      `xml:"Output>ErrorInfo>Message"`
	Trace   string      `xml:"Output>ErrorInfo>StackTrace"`
	Output  string      `xml:"Output>StdOut"`
	Inner   []trxResult `xml:"InnerResults>UnitTestResult"`
}

type trxDefinition struct {
	ID     string `xml:"id,attr"`
	Method struct {
		Class string `xml:"className,attr"`
	} `xml:"TestMethod"`
}

type trxSummary struct {
	Outcome string   `xml:"outcome,attr"`
	Infos   []string `xml:"RunInfos>RunInfo>Text"`
}

// leaves are the rows of a data-driven test, and the test itself if it failed by itself.
func (r trxResult) leaves() (rows []trxResult) {
	for _, inner := range r.Inner {
		rows = append(rows, inner.leaves()...)
	}
	if len(rows) == 0 || r.failed() && !slices.ContainsFunc(rows, trxResult.failed) {
		rows = append(rows, r)
	}
	return rows
}

func (r trxResult) failed() bool { return r.outcome() == model.TestFailed }

func (r trxResult) outcome() model.Outcome {
	switch r.Outcome {
	case "Passed", "Warning", "Completed":
		return model.TestPassed
	case "NotExecuted", "Inconclusive", "Pending":
		return model.TestSkipped
	}
	return model.TestFailed
}

func (r trxResult) result(class string) model.Result {
	result := model.Result{Name: r.Name, Outcome: r.outcome(), Position: model.Position{File: class}}
	// Reqnroll logs each step, and under it how the step ended.
	previous := ""
	for line := range strings.Lines(r.Output) {
		line = strings.TrimSpace(line)
		if ending, ok := strings.CutPrefix(line, "-> "); !ok {
			previous = line
		} else if result.Scenario = true; !strings.HasPrefix(ending, "done") && !strings.HasPrefix(ending, "duration") {
			result.Step = previous
			break
		}
	}
	if result.Scenario {
		result.Steps = r.Output
	}
	if result.Outcome == model.TestPassed {
		result.Step = ""
		return result
	}
	result.Message = join(r.Message, r.Trace)
	if outcome, ok := Unchecked(r.Message); ok {
		result.Scenario, result.Outcome = true, outcome
	}
	return result
}

func (s trxSummary) incomplete(results []model.Result) string {
	for _, info := range s.Infos {
		if strings.Contains(info, "test run was aborted") {
			return firstLine(info)
		}
	}
	ended := s.Outcome == "Completed" || s.Outcome == "Passed" || s.Outcome == "Warning"
	if s.Outcome == "Aborted" || s.Outcome == "Timeout" || !ended && len(results) > 0 && !slices.ContainsFunc(results, model.Result.Bad) {
		return "the TRX report gives the run's outcome as " + cmp.Or(s.Outcome, "unknown")
	}
	return ""
}
