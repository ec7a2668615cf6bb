package report

import (
	"fmt"
	"strings"
	"testing"
)

const sampleEvents = `{"kind":"scenario","id":"a","name":"Pays","line":3}
{"kind":"scenario","id":"b","name":"Refunds","line":7}
{"kind":"step","id":"b","outcome":"FAILED","name":"Then 4","line":9,"message":"got 5"}
{"kind":"step","id":"b","outcome":"SKIPPED","name":"And 6","line":10}
{"kind":"step","id":"a","outcome":"PASSED","last":true}
{"kind":"step","id":"b","outcome":"FAILED","last":true}
{"kind":"scenario","id":"c","name":"Empty","line":12,"last":true}
{"kind":"step","id":"c","outcome":"PASSED","last":true}
{"kind":"end"}
`

func TestEvents(t *testing.T) {
	const pays, others = `Pays passed 0 "";`, `Refunds failed 9 "got 5";Empty undefined 0 "the scenario has no steps";`
	for without, want := range map[string]string{
		"":               pays + others,
		`{"kind":"end"}`: pays + others + "the Cucumber report is cut off",
		`{"kind":"step","id":"a","outcome":"PASSED","last":true}`: others + `"Pays" never finished`,
	} {
		report, got := Events(strings.NewReader(strings.Replace(sampleEvents, without, "", 1))), ""
		for _, result := range report.Results {
			got += fmt.Sprintf("%s %s %d %q;", result.Name, result.Outcome, result.StepLine, result.Message)
		}
		if got += report.Incomplete; got != want {
			t.Errorf("without %s: got %s", without, got)
		}
	}
}
