package report

import messages "github.com/cucumber/messages/go/v34"

// envelope is the part of a Cucumber Message that bdd reads. Most of a report is
// the messages of each scenario and step, so those leave out what they can.
type envelope struct {
	GherkinDocument     *messages.GherkinDocument     `json:"gherkinDocument"`
	ParseError          *messages.ParseError          `json:"parseError"`
	Pickle              *messages.Pickle              `json:"pickle"`
	TestRunStarted      *struct{}                     `json:"testRunStarted"`
	TestRunHookFinished *messages.TestRunHookFinished `json:"testRunHookFinished"`
	TestRunFinished     *messages.TestRunFinished     `json:"testRunFinished"`
	TestCase            *testCase                     `json:"testCase"`
	TestCaseStarted     *testCaseStarted              `json:"testCaseStarted"`
	TestStepFinished    *testStepFinished             `json:"testStepFinished"`
	TestCaseFinished    *testCaseFinished             `json:"testCaseFinished"`
}

type testCase struct {
	ID     string `json:"id"`
	Pickle string `json:"pickleId"`
	Steps  []struct {
		ID         string `json:"id"`
		PickleStep string `json:"pickleStepId"`
	} `json:"testSteps"`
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
