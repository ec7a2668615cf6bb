package tdd

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/parallel"
	"bdd/spec/backlog"
	"bdd/tdd/evidence"
)

// ProblemKind is a way in which spec, tests and code fall out of step.
type ProblemKind string

// The kinds of problem.
const (
	Invalid         ProblemKind = "invalid" // a backlog, feature or evidence file that is not valid
	DuplicateID     ProblemKind = "duplicate_id"
	NoEvidence      ProblemKind = "no_evidence"
	WordingChanged  ProblemKind = "wording_changed"
	NoScenario      ProblemKind = "no_scenario"
	ScenarioEdited  ProblemKind = "scenario_edited"
	ScenarioDeleted ProblemKind = "scenario_deleted"
	ScenarioSkipped ProblemKind = "scenario_skipped"
	UnknownTag      ProblemKind = "unknown_tag"
	NotGreen        ProblemKind = "not_green"
)

// Problem is one piece of drift, with its repair.
type Problem struct {
	ID      string
	Kind    ProblemKind
	Message string
	model.Position
	Repair model.Next
}

// Check finds drift in the files on disk, and runs nothing unless run is set.
func (e *Engine) Check(ctx context.Context, run bool) ([]Problem, error) {
	problems, err := reading(e, func(w *workspace) ([]Problem, error) { return w.disk.drift() })
	if err != nil || !run || slices.ContainsFunc(problems, func(p Problem) bool { return p.Kind == Invalid || p.Kind == DuplicateID }) {
		return problems, err
	}
	tested, err := e.Test(ctx, TestRequest{})
	if err != nil {
		return nil, err
	}
	return reading(e, func(w *workspace) ([]Problem, error) {
		more, err := w.disk.runProblems(tested.Run, problems)
		return append(problems, more...), err
	})
}

func (v *view) drift() ([]Problem, error) {
	go v.features() //nolint:errcheck // parsed while the backlog loads, and asked for again below
	spec, err := v.backlog()
	found, featuresErr := v.features()
	if model.Refused(err, "no_project") || featuresErr != nil {
		return nil, cmp.Or(err, featuresErr)
	}
	if err != nil {
		return []Problem{problemOf("", err)}, nil
	}
	var problems []Problem
	for _, broken := range found.broken {
		problems = append(problems, problemOf("", broken))
	}
	byRow := make([][]Problem, len(spec.Requirements))
	// Scenarios in a broken file would all look deleted, and a duplicate's evidence is another's.
	if len(found.broken) == 0 && spec.Duplicate() == nil {
		parallel.Each(len(byRow), func(i int) { byRow[i] = v.driftOf(spec.Requirements[i]) })
	}
	return slices.Concat(problems, invalidRows(spec), slices.Concat(byRow...), unknownTags(spec.Requirements, found)), nil
}

func problemOf(id string, err error) Problem {
	refusal := model.AsRefusal(err)
	return Problem{ID: id, Kind: Invalid, Message: refusal.Message, Position: refusal.At, Repair: refusal.Next}
}

// invalidRows is what the validator finds. Which file holds a requirement's
// scenarios is left to its evidence, so that moving them is no drift.
func invalidRows(spec *backlog.Backlog) []Problem {
	var problems []Problem
	for _, finding := range spec.Validate(func(string, string) (exists, hasTag bool) { return true, true }) {
		problem := Problem{ID: finding.ID, Kind: Invalid, Message: finding.Message, Position: finding.Position}
		switch finding.Rule {
		case backlog.RuleEmptyBacklog:
			continue
		case backlog.RuleDuplicateID:
			problem.Kind = DuplicateID
		}
		problem.Repair = model.Next{Action: model.DoFixFile, Requirement: finding.ID, At: finding.Position, Why: sentence(finding.Fix)}
		problems = append(problems, problem)
	}
	return problems
}

// unknownTags finds tags that look like this backlog's ids and are not. A
// ticket such as @JIRA-12 has another prefix, and is none of our business.
func unknownTags(rows []model.Requirement, found *features) []Problem {
	prefixes, ids := map[string]bool{"REQ": true}, make(map[string]bool, len(rows))
	for _, r := range rows {
		prefix, _, _ := strings.Cut(r.ID, "-")
		prefixes[prefix], ids[r.ID] = true, true
	}
	var problems []Problem
	for tag, examples := range found.tagged {
		id := tag[1:]
		prefix, number, _ := strings.Cut(id, "-")
		if ids[id] || !prefixes[prefix] || number == "" || strings.Trim(number, "0123456789") != "" {
			continue
		}
		at := examples[0].Position
		repair := model.Next{Action: model.DoFixFile, At: at, Why: "Correct or remove the tag, or restore the requirement."}
		problems = append(problems, Problem{id, UnknownTag, "the tag " + tag + " names no requirement", at, repair})
	}
	slices.SortFunc(problems, func(a, b Problem) int { return cmp.Compare(a.ID, b.ID) })
	return problems
}

// runProblems is what only a real run shows: a RED bar, and proven scenarios
// that the runner left out.
func (v *view) runProblems(run *model.Run, known []Problem) ([]Problem, error) {
	spec, err := v.backlog()
	if err != nil {
		return nil, err
	}
	if run.Verdict != model.Passed {
		return redProblems(run, func(id string) bool { _, ok := spec.Get(id); return ok }), nil
	}
	found, err := v.features()
	if err != nil {
		return nil, err
	}
	ran := resultsOf(run)
	var problems []Problem
	for _, r := range spec.Requirements {
		record, err := evidence.Load(v, r.ID)
		if r.Status != model.Implemented || err != nil || record.Proof == nil {
			continue
		}
		for _, then := range provenNow(record.Proof, found.tagged[r.Tag()]) {
			if then.example == nil {
				continue
			}
			at := then.example.Position
			if result, _ := ran.of(*then.example); result.Outcome != model.TestPassed && !slices.ContainsFunc(known, func(p Problem) bool { return p.Position == at }) {
				repair := model.Next{Action: model.DoFixFile, Requirement: r.ID, At: at, Why: "Remove whatever keeps the runner from it."}
				problems = append(problems, Problem{r.ID, ScenarioSkipped, fmt.Sprintf("the scenario %q that proved %s did not run", then.Name, r.ID), at, repair})
			}
		}
	}
	return problems, nil
}

func redProblems(run *model.Run, isID func(string) bool) []Problem {
	var problems []Problem
	repair := model.Next{Action: model.DoTest, Why: "Make the bar GREEN."}
	for _, result := range run.Results {
		if !result.Bad() {
			continue
		}
		problem := Problem{Kind: NotGreen, Position: result.Position, Repair: repair}
		problem.Message = strings.TrimSuffix(fmt.Sprintf("%q is %s: %s", result.Name, result.Outcome, firstLine(result.Message)), ": ")
		if at := slices.IndexFunc(result.Tags, func(tag string) bool { return isID(strings.TrimPrefix(tag, "@")) }); at >= 0 {
			problem.ID = strings.TrimPrefix(result.Tags[at], "@")
		}
		problems = append(problems, problem)
	}
	for _, diagnostic := range run.Diagnostics {
		problems = append(problems, Problem{Kind: NotGreen, Message: diagnostic.Message, Position: diagnostic.Position, Repair: repair})
	}
	if len(problems) == 0 {
		problems = append(problems, Problem{Kind: NotGreen, Message: run.Why, Repair: repair})
	}
	return problems
}
