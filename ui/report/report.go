// Package report presents the trace from requirements to results as JSON,
// Markdown or one HTML page. Users' text stays text in each.
package report

import (
	"time"

	"bdd/model"
	"bdd/spec/trace"
	"bdd/tdd"
	"bdd/tdd/evidence"
	"bdd/ui/reply"
)

// Document is the report. Its JSON form is a public interface.
type Document struct {
	Project      string               `json:"project"`
	LastRun      *Run                 `json:"lastRun"`
	Totals       map[model.Status]int `json:"totals"`
	Requirements []Requirement        `json:"requirements"`
	Problems     []string             `json:"problems"` // those that belong to no requirement
}

// Run is the last full run.
type Run struct {
	Verdict model.Verdict `json:"verdict"`
	Stale   bool          `json:"stale"`
	Time    time.Time     `json:"time"`
	model.Counts
}

// Requirement is one row of the backlog, traced.
type Requirement struct {
	ID             string        `json:"id"`
	Title          string        `json:"title"`
	Status         model.Status  `json:"status"`
	Story          string        `json:"story"`
	Source         *model.Origin `json:"source,omitempty"`
	Criteria       []Criterion   `json:"criteria"`
	OtherScenarios []Scenario    `json:"otherScenarios"` // tagged, but standing for no criterion
	Evidence       []string      `json:"evidence"`
	Problems       []string      `json:"problems"`
}

// Criterion is a criterion and the scenario that stands for it, if any does.
type Criterion struct {
	Text     string    `json:"text"`
	Scenario *Scenario `json:"scenario"`
	By       trace.Tie `json:"by,omitempty"`
}

// Scenario is an example with its last result.
type Scenario struct {
	Name string `json:"name"`
	model.Position
	Result  string `json:"result"` // an outcome, or "not run"
	Message string `json:"message,omitempty"`
}

// New builds the document.
func New(traced tdd.Report) Document {
	document := Document{Project: traced.Project, Totals: map[model.Status]int{}, Problems: []string{}}
	if run := traced.Run; run != nil {
		document.LastRun = &Run{run.Verdict, traced.Stale, run.Started.UTC().Truncate(time.Second), run.Counts()}
	}
	problems := map[string][]string{}
	for _, detail := range traced.Requirements {
		problems[detail.ID] = []string{}
		document.Totals[detail.Status]++
	}
	for _, problem := range traced.Problems {
		text := problem.Place() + ": " + problem.Message
		if own, known := problems[problem.ID]; known {
			problems[problem.ID] = append(own, text)
		} else {
			document.Problems = append(document.Problems, text)
		}
	}
	document.Requirements = reply.Each(traced.Requirements, func(detail tdd.Detail) Requirement {
		return newRequirement(detail, problems[detail.ID])
	})
	return document
}

func newRequirement(detail tdd.Detail, problems []string) Requirement {
	r := Requirement{
		ID: detail.ID, Title: detail.Title, Status: detail.Status, Story: detail.Story, Source: detail.Origin,
		OtherScenarios: []Scenario{}, Evidence: tell(detail.Status, detail.Evidence), Problems: problems,
	}
	used := map[model.Position]bool{}
	r.Criteria = reply.Each(detail.Criteria, func(c tdd.CriterionDetail) Criterion {
		criterion := Criterion{Text: c.Text, By: c.Tie}
		if c.Scenario != nil {
			criterion.Scenario, used[c.Scenario.Position] = new(newScenario(*c.Scenario)), true
		}
		return criterion
	})
	for _, scenario := range detail.Scenarios {
		if !used[scenario.Position] {
			r.OtherScenarios = append(r.OtherScenarios, newScenario(scenario))
		}
	}
	return r
}

func newScenario(detail tdd.ScenarioDetail) Scenario {
	scenario := Scenario{Name: detail.Name, Position: detail.Position, Result: "not run"}
	if result := detail.Result; result != nil {
		scenario.Result = string(result.Outcome)
		if result.Bad() {
			scenario.Message = result.Message
		}
	}
	return scenario
}

// Bad reports whether the scenario ran, and kept the bar from being GREEN.
func (s Scenario) Bad() bool {
	return s.Result != "not run" && model.Result{Outcome: model.Outcome(s.Result)}.Bad()
}

// Tied says how the scenario stands for the criterion, unless it holds its very steps.
func (c Criterion) Tied() string {
	switch c.By {
	case trace.ByLink:
		return ", linked by a human"
	case trace.ByLiterals:
		return ", in other words"
	}
	return ""
}

// Failing reports whether one of its scenarios did not pass in the last run.
func (r Requirement) Failing() bool {
	for _, criterion := range r.Rows() {
		if s := criterion.Scenario; s != nil && s.Bad() {
			return true
		}
	}
	return false
}

// Rows is the criteria, and then the other scenarios with no text.
func (r Requirement) Rows() []Criterion {
	return append(r.Criteria[:len(r.Criteria):len(r.Criteria)], reply.Each(r.OtherScenarios, func(s Scenario) Criterion { return Criterion{Scenario: &s} })...)
}

// tell puts evidence into words for somebody who does not know its format.
func tell(status model.Status, record evidence.Record) []string {
	told := []string{}
	if proof := record.Proof; proof != nil && status == model.Retired {
		told = append(told, "It was implemented before it was retired.")
	} else if proof != nil && status != model.Implemented {
		told = append(told, "It was implemented once, in an earlier form.")
	} else if proof != nil {
		told = append(told, map[evidence.How]string{
			evidence.SeenFailing:    "Its tests were seen to fail, and then passed in a full run.",
			evidence.AlreadyPassing: "Its tests passed in a full run, but were never seen to fail.",
			evidence.Adopted:        "It was adopted: implemented before bdd knew it.",
		}[proof.Red])
		for _, remark := range []struct {
			applies bool
			text    string
		}{
			{proof.StepsMoved, "Shared test code was edited between RED and GREEN."},
			{proof.Unattended, "A gate was passed with no human looking."},
			{proof.Accepted, "A human accepted a later rewording as harmless."},
		} {
			if remark.applies {
				told = append(told, remark.text)
			}
		}
	}
	for _, waiver := range record.Waivers {
		told = append(told, "The rule "+waiver.Rule+" is waived: "+waiver.Reason)
	}
	return told
}
