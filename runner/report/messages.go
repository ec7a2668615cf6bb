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
		nodes: map[string]node{}, pickles: map[string]*messages.Pickle{},
		cases: map[string]*testCase{}, attempts: map[string]*attempt{},
	}
	for values := newJSONValues(r); ; {
		var message envelope
		if err := cmp.Or(checkResults(max(len(s.pickles), len(s.report.Results))), values.next(&message)); err != nil {
			if !errors.Is(err, io.EOF) || !s.finished {
				s.report.Incomplete = unreadable("Cucumber Messages", err)
			}
			if !errors.Is(err, errPastLimit) {
				s.report.Incomplete = cmp.Or(s.unfinished(), s.report.Incomplete)
			}
			return s.report
		}
		s.take(&message)
	}
}

type messageStream struct {
	report    toolchain.Report
	nodes     map[string]node // scenarios, rows and steps, by id
	pickles   map[string]*messages.Pickle
	cases     map[string]*testCase
	attempts  map[string]*attempt // those under way
	hookError string
	finished  bool
}

type node struct {
	line    int
	keyword string
}

type attempt struct {
	result model.Result
	steps  map[string]Step // by test step; hooks are absent
}

func (s *messageStream) take(e *envelope) {
	switch {
	case e.GherkinDocument != nil && e.GherkinDocument.Feature != nil:
		s.index(e.GherkinDocument)
	case e.ParseError != nil:
		s.parseError(e.ParseError)
	case e.Pickle != nil:
		s.pickles[e.Pickle.Id] = e.Pickle
	case e.TestCase != nil:
		s.cases[e.TestCase.ID] = e.TestCase
	case e.TestRunStarted != nil:
		s.finished = false
	case e.TestCaseStarted != nil:
		s.start(e.TestCaseStarted)
	case e.TestStepFinished != nil && e.TestStepFinished.Result != nil:
		if a := s.attempts[e.TestStepFinished.Attempt]; a != nil {
			result, step := e.TestStepFinished.Result, a.steps[e.TestStepFinished.Step]
			step.Outcome, step.Message = stepOutcome(result.Status), errorText(result.Message, result.Exception)
			Fold(&a.result, step)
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

func (s *messageStream) index(document *messages.GherkinDocument) {
	add := func(id string, at *messages.Location, keyword string) {
		if at != nil {
			s.nodes[document.Uri+" "+id] = node{int(at.Line), keyword}
		}
	}
	child := func(background *messages.Background, scenario *messages.Scenario) {
		background, scenario = cmp.Or(background, &messages.Background{}), cmp.Or(scenario, &messages.Scenario{})
		add(scenario.Id, scenario.Location, "")
		for _, step := range present(slices.Concat(background.Steps, scenario.Steps)) {
			add(step.Id, step.Location, step.Keyword)
		}
		for _, examples := range present(scenario.Examples) {
			for _, row := range present(examples.TableBody) {
				add(row.Id, row.Location, "")
			}
		}
	}
	for _, outer := range present(document.Feature.Children) {
		child(outer.Background, outer.Scenario)
		if outer.Rule != nil {
			for _, inner := range present(outer.Rule.Children) {
				child(inner.Background, inner.Scenario)
			}
		}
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
	a := &attempt{steps: map[string]Step{}, result: model.Result{Name: pickle.Name, Scenario: true, Outcome: model.TestPassed}}
	a.result.File = pickle.Uri
	for _, id := range pickle.AstNodeIds { // the scenario, then any row
		a.result.Line = s.nodes[pickle.Uri+" "+id].line
	}
	s.report.Unplaced = s.report.Unplaced || a.result.Line == 0
	for _, tag := range present(pickle.Tags) {
		a.result.Tags = append(a.result.Tags, tag.Name)
	}
	written := map[string]Step{}
	for _, step := range present(pickle.Steps) {
		var at node
		if len(step.AstNodeIds) > 0 {
			at = s.nodes[pickle.Uri+" "+step.AstNodeIds[0]]
		}
		written[step.Id] = Step{Text: at.keyword + step.Text, Line: at.line}
	}
	for _, step := range planned.Steps {
		a.steps[step.ID] = written[step.PickleStep]
	}
	if len(written) == 0 {
		NoSteps(&a.result)
	}
	s.attempts[started.ID] = a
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

// present leaves out JSON's nulls.
func present[T any](items []*T) []*T {
	return slices.DeleteFunc(slices.Clone(items), func(item *T) bool { return item == nil })
}
