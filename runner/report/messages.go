package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	messages "github.com/cucumber/messages/go/v34"

	"bdd/model"
	"bdd/runner/toolchain"
)

// Messages reads Cucumber Messages, as NDJSON.
func Messages(r io.Reader) toolchain.Report {
	s := messageStream{
		nodes: map[nodeID]node{}, pickles: map[string]*pickle{},
		cases: map[string]*testCase{}, attempts: map[string]*attempt{},
	}
	var err error
	for message, unread := range envelopes(r) {
		if err = cmp.Or(checkResults(max(len(s.pickles), len(s.report.Results))), unread); err != nil {
			break
		}
		s.take(message)
	}
	if !errors.Is(err, io.EOF) || !s.finished {
		s.report.Incomplete = unreadable("Cucumber Messages", err)
	}
	if !errors.Is(err, errPastLimit) {
		s.report.Incomplete = cmp.Or(s.unfinished(), s.report.Incomplete)
	}
	return s.report
}

type messageStream struct {
	report    toolchain.Report
	nodes     map[nodeID]node // scenarios, rows and steps
	pickles   map[string]*pickle
	cases     map[string]*testCase
	attempts  map[string]*attempt // those under way
	hookError string
	finished  bool
}

type nodeID struct{ uri, id string }

type node struct {
	line    int
	keyword string
}

type attempt struct {
	result  model.Result
	planned *testCase
	pickle  *pickle
}

func (s *messageStream) take(e *envelope) {
	switch {
	case e.GherkinDocument != nil:
		s.index(e.GherkinDocument.URI, &e.GherkinDocument.Feature)
	case e.ParseError != nil:
		s.parseError(e.ParseError)
	case e.Pickle != nil:
		s.pickles[e.Pickle.ID] = e.Pickle
	case e.TestCase != nil:
		s.cases[e.TestCase.ID] = e.TestCase
	case e.TestRunStarted != nil:
		s.finished = false
	case e.TestCaseStarted != nil:
		s.start(e.TestCaseStarted)
	case e.TestStepFinished != nil && e.TestStepFinished.Result != nil:
		if a := s.attempts[e.TestStepFinished.Attempt]; a != nil {
			result, before := e.TestStepFinished.Result, a.result.Outcome
			Fold(&a.result, Step{Outcome: stepOutcome(result.Status), Message: errorText(result.Message, result.Exception)})
			if a.result.Outcome != before {
				a.result.Step, a.result.StepLine = s.written(a, e.TestStepFinished.Step)
			}
		}
	case e.TestCaseFinished != nil:
		s.finish(e.TestCaseFinished)
	case e.TestRunHookFinished != nil && e.TestRunHookFinished.Result != nil:
		if result := e.TestRunHookFinished.Result; result.Status == messages.TestStepResultStatus_FAILED {
			s.hookError = cmp.Or(s.hookError, "a hook around the run failed: "+firstLine(errorText(result.Message, result.Exception)))
		}
	case e.TestRunFinished != nil:
		s.end(e.TestRunFinished)
	}
}

func (s *messageStream) index(uri string, parts ...*part) {
	for _, p := range parts {
		if p == nil {
			continue
		}
		s.nodes[nodeID{uri, p.ID}] = node{p.Location.Line, p.Keyword}
		for _, child := range p.Children {
			s.index(uri, child.Rule, child.Background, child.Scenario)
		}
		s.index(uri, slices.Concat(p.Steps, p.Examples, p.TableBody)...)
	}
}

func (s *messageStream) parseError(e *messages.ParseError) {
	diagnostic := model.Diagnostic{Message: join(e.Message)}
	if e.Source != nil {
		diagnostic.File = e.Source.Uri
		if at := e.Source.Location; at != nil {
			diagnostic.Line, diagnostic.Column = int(at.Line), int(at.Column)
		}
	}
	s.report.BuildFailed, s.report.Diagnostics = true, append(s.report.Diagnostics, diagnostic)
}

func (s *messageStream) start(started *testCaseStarted) {
	planned := s.cases[started.TestCase]
	if planned == nil || s.pickles[planned.Pickle] == nil {
		s.report.Incomplete = "the Cucumber Messages report runs a scenario that it does not describe"
		return
	}
	pickle := s.pickles[planned.Pickle]
	a := &attempt{planned: planned, pickle: pickle, result: model.Result{Name: pickle.Name, Scenario: true, Outcome: model.TestPassed}}
	a.result.File = pickle.URI
	for _, id := range pickle.Nodes {
		a.result.Line = s.nodes[nodeID{pickle.URI, id}].line
	}
	s.report.Unplaced = s.report.Unplaced || a.result.Line == 0
	for _, tag := range pickle.Tags {
		a.result.Tags = append(a.result.Tags, tag.Name)
	}
	if len(pickle.Steps) == 0 {
		NoSteps(&a.result)
	}
	s.attempts[started.ID] = a
}

// written is a test step as its feature has it. A hook has no text or line.
func (s *messageStream) written(a *attempt, testStep string) (text string, line int) {
	planned := slices.IndexFunc(a.planned.Steps, func(step plannedStep) bool { return step.ID == testStep })
	for _, step := range a.pickle.Steps {
		if planned >= 0 && step.ID == a.planned.Steps[planned].PickleStep {
			var at node
			if len(step.Nodes) > 0 {
				at = s.nodes[nodeID{a.pickle.URI, step.Nodes[0]}]
			}
			return at.keyword + step.Text, at.line
		}
	}
	return "", 0
}

func (s *messageStream) finish(finished *testCaseFinished) {
	a := s.attempts[finished.Attempt]
	delete(s.attempts, finished.Attempt)
	if a != nil && !finished.WillBeRetried {
		s.report.Results = append(s.report.Results, a.result)
	}
}

func (s *messageStream) end(finished *messages.TestRunFinished) {
	s.finished = true
	s.report.Incomplete = cmp.Or(s.report.Incomplete, s.unfinished())
	if finished.Success || s.report.BuildFailed || slices.ContainsFunc(s.report.Results, model.Result.Bad) {
		return
	}
	why := "Cucumber reported a failure, though no scenario failed"
	if message := errorText(finished.Message, finished.Exception); message != "" {
		why = "Cucumber stopped: " + firstLine(message)
	}
	s.report.Incomplete = cmp.Or(s.report.Incomplete, s.hookError, why)
}

// unfinished names a scenario that is under way, if any is.
func (s *messageStream) unfinished() string {
	var names []string
	for _, a := range s.attempts {
		names = append(names, a.result.Name)
	}
	if len(names) == 0 {
		return ""
	}
	return NeverFinished(slices.Min(names))
}

// NeverFinished words, for Report.Incomplete, that a test was under way when the run ended.
func NeverFinished(name string) string { return fmt.Sprintf("%q never finished", name) }

func errorText(message string, exception *messages.Exception) string {
	if exception == nil {
		return join(message)
	}
	return join(cmp.Or(exception.Message, message), cmp.Or(exception.StackTrace, message))
}
