package report

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"bdd/model"
)

const (
	sampleMessages = `{"gherkinDocument":{"uri":"a.feature","feature":{"children":[{"rule":{"children":[{"scenario":{"id":"s","location":{"line":3},` +
		`"steps":[{"id":"w","keyword":"Then ","location":{"line":4}}],"examples":[{"tableBody":[{"id":"r","location":{"line":7}}]}]}}]}}]}}}
{"pickle":{"id":"p","uri":"a.feature","name":"n","astNodeIds":["s","r"],"tags":[{"name":"@REQ-1"}],"steps":[{"id":"ps","text":"it is 1","astNodeIds":["w","r"]}]}}
{"testCase":{"id":"c","pickleId":"p","testSteps":[{"id":"h","hookId":"x"},{"id":"t","pickleStepId":"ps"}]}}
{"testCaseStarted":{"id":"a","testCaseId":"c"}}
{"testStepFinished":{"testCaseStartedId":"a","testStepId":"t","testStepResult":{"status":"FAILED","message":"no"}}}
{"testCaseFinished":{"testCaseStartedId":"a"}}
{"testRunFinished":{"success":false}}`
	sampleJSON = `[{"uri":"a.feature","elements":[{"name":"n","line":7,"tags":[{"name":"@REQ-1"}],
  "steps":[{"keyword":"Then ","name":"it is 1","line":4,"result":{"status":"failed","error_message":"no"}}]}]}]`
	sampleJUnit = "<testsuite><testcase name='n' classname='a.B'><failure message='n&#27;o\x1b'/></testcase></testsuite>"
	sampleTRX   = `<TestRun><Results><UnitTestResult testId="1" testName="n" outcome="Failed"><Output><ErrorInfo><Message>no&#x1B;</Message></ErrorInfo></Output></UnitTestResult></Results>
  <TestDefinitions><UnitTest id="1"><TestMethod className="a.B, Assembly"/></UnitTest></TestDefinitions></TestRun>`
)

func TestReadersGiveTheDetailsOfAFailure(t *testing.T) {
	scenario := model.Result{
		Name: "n", Scenario: true, Outcome: model.TestFailed, Tags: []string{"@REQ-1"},
		Position: model.Position{File: "a.feature", Line: 7}, Step: "Then it is 1", StepLine: 4, Message: "no",
	}
	unit := model.Result{Name: "n", Outcome: model.TestFailed, Position: model.Position{File: "a.B"}, Message: "no"}
	for _, test := range []struct {
		read   Reader
		report string
		want   model.Result
	}{{Messages, sampleMessages, scenario}, {CucumberJSON, sampleJSON, scenario}, {JUnit, sampleJUnit, unit}, {TRX, sampleTRX, unit}} {
		if got := test.read(strings.NewReader(test.report)); got.Incomplete != "" || !reflect.DeepEqual(got.Results, []model.Result{test.want}) {
			t.Errorf("want %+v, got %+v", test.want, got)
		}
		if got := test.read(strings.NewReader("<html>Not found</html>")); got.Incomplete == "" {
			t.Errorf("another format was read as %+v", got)
		}
	}
}

func TestHalfACharacterSpoilsNoReport(t *testing.T) {
	for _, half := range []string{`\ud83d`, "\xf0"} {
		for sample, read := range map[string]Reader{sampleMessages: Messages, sampleJSON: CucumberJSON} {
			got := read(strings.NewReader(strings.Replace(sample, `"no"`, `"no`+half+`"`, 1)))
			if got.Incomplete != "" || len(got.Results) != 1 || got.Results[0].Message != "no\ufffd" {
				t.Errorf("with %q, got %+v", half, got)
			}
		}
	}
}

func TestMessagesKeepTheirOrderAcrossBatches(t *testing.T) {
	const attempts = 10_000
	described, attempt, _ := strings.Cut(sampleMessages, `{"testCaseStarted"`)
	attempt, end, _ := strings.Cut(`{"testCaseStarted"`+attempt, `{"testRunFinished"`)
	report := []byte("\ufeff" + described)
	for i := range attempts {
		// The message quotes what marks a step that passed.
		failed := strings.Replace(attempt, `"no"`, fmt.Sprintf(`"%d \"status\":\"PASSED\""`, i), 1)
		report = append(report, strings.ReplaceAll(failed+`{"attachment":{"body":"x"}}`+"\n\n", "\n", "\r\n")...)
	}
	got := Messages(bytes.NewReader(append(report, `{"testRunFinished"`+end...)))
	if got.Incomplete != "" || len(got.Results) != attempts {
		t.Fatalf("got %d results, and %q", len(got.Results), got.Incomplete)
	}
	for i, result := range got.Results {
		if want := fmt.Sprintf(`%d "status":"PASSED"`, i); result.Message != want || result.StepLine != 4 {
			t.Fatalf("want %s, got %+v", want, result)
		}
	}
}

func TestPrettyPrintedMessagesAreNamedAsTheCause(t *testing.T) {
	got := Messages(strings.NewReader(strings.ReplaceAll(sampleMessages, "{", "{\r\n  ")))
	if !strings.Contains(got.Incomplete, "each message must be on one line") {
		t.Errorf("got %q", got.Incomplete)
	}
}

func TestOnlyThisRunsReportsAreRead(t *testing.T) {
	dir := t.TempDir()
	write := func(name string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(sampleJUnit), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("old.xml")
	expected := Expect(dir, "*.xml")
	_ = os.Symlink("old.xml", filepath.Join(dir, "link.xml"))
	if report, found := expected.Read(JUnit); found || report.Incomplete == "" || len(report.Results) > 0 {
		t.Errorf("an earlier report was read: %+v", report)
	}
	write("new.xml")
	if report, found := expected.Read(JUnit); !found || len(report.Results) != 1 {
		t.Errorf("want the new report alone, got %+v", report)
	}
}

func FuzzReaders(f *testing.F) {
	for _, seed := range []string{sampleMessages, sampleJSON, sampleJUnit, sampleTRX, `{"pickle":{"tags":[null],"steps":[null]}}`, "a.go:1:2: want 1, got 2"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		Diagnostics(string(data))
		results := []model.Result{{Outcome: model.TestFailed, Message: string(data)}}
		for _, read := range []Reader{Messages, CucumberJSON, JUnit, TRX} {
			results = append(results, read(bytes.NewReader(data)).Results...)
		}
		for _, result := range results {
			Explain(&result, func(name string) (string, bool) { return name, true })
			if result.Outcome == "" || len(result.Message) > messageBytes {
				t.Errorf("no outcome, or an unbounded message: %+v", result)
			}
		}
	})
}
