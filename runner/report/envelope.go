package report

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"

	messages "github.com/cucumber/messages/go/v34"
	"github.com/go-json-experiment/json"
	"golang.org/x/text/transform"

	"bdd/model/parallel"
)

// envelopes decodes a report's lines on every core, and yields them in order.
// It ends with an error, which is io.EOF if all could be read.
func envelopes(r io.Reader) iter.Seq2[*envelope, error] {
	const batchSize = 1 << 20
	text := newText(r, transform.Nop, ',')
	lines := bufio.NewReaderSize(text, 64<<10)
	return func(yield func(*envelope, error) bool) {
		var end error
		for end == nil {
			var batch [][]byte
			for size := 0; size < batchSize && end == nil; {
				text.parts = 0
				var line []byte
				switch line, end = lines.ReadBytes('\n'); {
				case end == nil && string(bytes.TrimSpace(line)) == "{":
					end = errors.New("it is pretty-printed, but each message must be on one line")
				case (end == nil || errors.Is(end, io.EOF)) && matters(line):
					batch, size = append(batch, line), size+len(line)
				}
			}
			decoded, errs := make([]envelope, len(batch)), make([]error, len(batch))
			parallel.Each(len(batch), func(i int) { errs[i] = json.Unmarshal(batch[i], &decoded[i], tolerant) })
			for i := range batch {
				if !yield(&decoded[i], errs[i]) || errs[i] != nil {
					return
				}
			}
		}
		yield(nil, end)
	}
}

// matters rules out, without decoding, the bulk of what cannot change a result.
// No text in a message can pass for these signs, since its quotes are escaped.
func matters(line []byte) bool {
	switch kind, rest, _ := bytes.Cut(bytes.TrimSpace(line), []byte(":")); string(kind) {
	case `{"source"`, `{"attachment"`, `{"testStepStarted"`:
		return false
	case `{"testStepFinished"`:
		return !bytes.Contains(rest, []byte(`"status":"PASSED"`))
	}
	return len(bytes.TrimSpace(line)) > 0
}

// envelope is the part of a Cucumber Message that bdd reads. Most of a report is
// the messages of each scenario and step, so those leave out what they can.
type envelope struct {
	GherkinDocument     *document                     `json:"gherkinDocument"`
	ParseError          *messages.ParseError          `json:"parseError"`
	Pickle              *pickle                       `json:"pickle"`
	TestRunStarted      *struct{}                     `json:"testRunStarted"`
	TestRunHookFinished *messages.TestRunHookFinished `json:"testRunHookFinished"`
	TestRunFinished     *messages.TestRunFinished     `json:"testRunFinished"`
	TestCase            *testCase                     `json:"testCase"`
	TestCaseStarted     *testCaseStarted              `json:"testCaseStarted"`
	TestStepFinished    *testStepFinished             `json:"testStepFinished"`
	TestCaseFinished    *testCaseFinished             `json:"testCaseFinished"`
}

type document struct {
	URI     string `json:"uri"`
	Feature part   `json:"feature"`
}

// part is any node of a document, with only the children that its kind has.
type part struct {
	ID       string `json:"id"`
	Keyword  string `json:"keyword"`
	Location struct {
		Line int `json:"line"`
	} `json:"location"`
	Children []struct {
		Rule       *part `json:"rule"`
		Background *part `json:"background"`
		Scenario   *part `json:"scenario"`
	} `json:"children"`
	Steps     []*part `json:"steps"`
	Examples  []*part `json:"examples"`
	TableBody []*part `json:"tableBody"`
}

type pickle struct {
	ID    string   `json:"id"`
	URI   string   `json:"uri"`
	Name  string   `json:"name"`
	Nodes []string `json:"astNodeIds"` // the scenario, then any row
	Tags  []struct {
		Name string `json:"name"`
	} `json:"tags"`
	Steps []struct {
		ID    string   `json:"id"`
		Text  string   `json:"text"`
		Nodes []string `json:"astNodeIds"`
	} `json:"steps"`
}

type testCase struct {
	ID     string        `json:"id"`
	Pickle string        `json:"pickleId"`
	Steps  []plannedStep `json:"testSteps"`
}

type plannedStep struct {
	ID         string `json:"id"`
	PickleStep string `json:"pickleStepId"`
}

type testCaseStarted struct {
	ID       string `json:"id"`
	TestCase string `json:"testCaseId"`
}

type testStepFinished struct {
	Attempt string `json:"testCaseStartedId"`
	Step    string `json:"testStepId"`
	Result  *struct {
		Status    string              `json:"status"`
		Message   string              `json:"message"`
		Exception *messages.Exception `json:"exception"`
	} `json:"testStepResult"`
}

type testCaseFinished struct {
	Attempt       string `json:"testCaseStartedId"`
	WillBeRetried bool   `json:"willBeRetried"`
}
