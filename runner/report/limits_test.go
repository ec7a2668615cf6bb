package report

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bdd/runner/toolchain"
)

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(data []byte) (int, error) {
	n := copy(data, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestAnEndlessReportStopsAtALimit(t *testing.T) {
	for _, test := range []struct {
		read                  Reader
		start, repeated, want string
	}{
		{JUnit, "<testsuite>", "<a>", "2000000 tags"},
		{Events, "", `{"kind":"scenario"}`, "200000 tests"},
		{TRX, "<TestRun>", " ", "128 MiB"},
		{CucumberJSON, `[{"elements":[`, "{},", "2000000 tags or values"},
		{CucumberJSON, "[", `{"elements":[{},{},{},{},{}]},`, "200000 tests"},
	} {
		report := test.read(io.MultiReader(strings.NewReader(test.start), &endless{text: strings.Repeat(test.repeated, 4096)}))
		if !strings.Contains(report.Incomplete, test.want) {
			t.Errorf("%s%s...: got %q", test.start, test.repeated, report.Incomplete)
		}
	}
}

func TestALimitIsNamedThoughAScenarioIsUnderWay(t *testing.T) {
	started, _, _ := strings.Cut(sampleMessages, `{"testStepFinished"`)
	report := Messages(strings.NewReader(started + `{"a":[` + strings.Repeat("0,", 2*maxParts)))
	if !strings.Contains(report.Incomplete, "past the limit") {
		t.Errorf("got %q", report.Incomplete)
	}
}

func TestTooManyTestsAreNoWholeReport(t *testing.T) {
	report := JUnit(strings.NewReader("<testsuite>" + strings.Repeat("<testcase/>", maxResults+1) + "</testsuite>"))
	if !strings.Contains(report.Incomplete, "200000 tests") {
		t.Errorf("got %q", report.Incomplete)
	}
}

func TestAHugeReportIsNotOpened(t *testing.T) {
	dir := t.TempDir()
	expected, name := Expect(dir, "*.xml"), filepath.Join(dir, "a.xml")
	if os.WriteFile(name, nil, 0o600) != nil || os.Truncate(name, MaxSize+1) != nil {
		t.Fatal("cannot make the report")
	}
	report, _ := expected.Read(func(io.Reader) toolchain.Report { return toolchain.Report{} })
	if !strings.Contains(report.Incomplete, "a.xml") || !strings.Contains(report.Incomplete, "128 MiB") {
		t.Errorf("got %q", report.Incomplete)
	}
}
