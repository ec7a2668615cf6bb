package report

import (
	"cmp"
	"errors"
	"io"

	"bdd/model"
	"bdd/runner/toolchain"
)

// Event is a line from one of bdd's own Cucumber plugins, for godog and for
// Cucumber-JVM. They leave out a step that passed, unless it is the last.
type Event struct {
	Kind    string   `json:"kind"` // scenario, step or end
	ID      string   `json:"id"`   // of the scenario
	Name    string   `json:"name"`
	File    string   `json:"file"`
	Line    int      `json:"line"`
	Tags    []string `json:"tags"`
	Outcome string   `json:"outcome"`
	Message string   `json:"message"`
	Trace   string   `json:"trace"`
	Last    bool     `json:"last"` // the scenario has no further step
}

// Suite follows the events of one run of Cucumber.
type Suite struct {
	Ended, Bad bool
	scenarios  []*scenario
	byID       map[string]*scenario
}

type scenario struct {
	model.Result
	ended bool
}

// Take returns the result of a scenario, if the event ends one.
func (s *Suite) Take(event Event) (result model.Result, ended bool) {
	current := s.byID[event.ID]
	switch {
	case event.Kind == "end":
		s.Ended = true
		return result, false
	case event.Kind == "scenario":
		current = &scenario{Result: model.Result{
			Name: event.Name, Scenario: true, Outcome: model.TestPassed, Tags: event.Tags,
			Position: model.Position{File: event.File, Line: event.Line},
		}}
		if event.Last {
			NoSteps(&current.Result)
		}
		if s.byID == nil {
			s.byID = map[string]*scenario{}
		}
		s.scenarios, s.byID[event.ID] = append(s.scenarios, current), current
	case current == nil:
		return result, false
	default:
		Fold(&current.Result, Step{Text: event.Name, Line: event.Line, Outcome: stepOutcome(event.Outcome), Message: join(event.Message, event.Trace)})
	}
	s.Bad = s.Bad || current.Bad()
	ended = event.Last && !current.ended
	current.ended = current.ended || event.Last
	return current.Result, ended
}

// Running is a scenario that is under way.
func (s *Suite) Running() (model.Result, bool) {
	for _, scenario := range s.scenarios {
		if !scenario.ended && !s.Ended {
			return scenario.Result, true
		}
	}
	return model.Result{}, false
}

// Results leaves out the scenarios that are under way.
func (s *Suite) Results() (results []model.Result) {
	for _, scenario := range s.scenarios {
		if scenario.ended || s.Ended {
			results = append(results, scenario.Result)
		}
	}
	return results
}

// Events reads a file that holds the events of one run of Cucumber-JVM.
func Events(r io.Reader) toolchain.Report {
	var suite Suite
	ended := false // unlike godog, Cucumber-JVM ends every scenario that it survives
	for values := newJSONValues(r); ; {
		var event Event
		switch err := cmp.Or(checkResults(len(suite.scenarios)), values.next(&event)); {
		case err == nil && event.Kind == "end":
			ended = true
		case err == nil:
			suite.Take(event)
		default:
			report := toolchain.Report{Results: suite.Results()}
			if running, ok := suite.Running(); ok && !errors.Is(err, errPastLimit) {
				report.Incomplete = NeverFinished(running.Name)
			} else if !errors.Is(err, io.EOF) || !ended {
				report.Incomplete = unreadable("Cucumber", err)
			}
			return report
		}
	}
}
