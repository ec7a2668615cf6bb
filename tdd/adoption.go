package tdd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/model/english"
	"bdd/spec/adopt"
	"bdd/spec/backlog"
	"bdd/spec/gherkin"
	"bdd/spec/trace"
	"bdd/spec/wording"
	"bdd/tdd/evidence"
)

// adoption turns a project's scenarios into backlog rows, tags and evidence.
type adoption struct {
	*Adopted
	view   *view
	spec   *backlog.Backlog
	editor *backlog.Editor
	critic *wording.Critic
	ran    results
	edits  []model.Edit
}

func (w *workspace) adoptScenarios(drafts *drafts, adopted *Adopted) (err error) {
	a := adoption{Adopted: adopted, view: w.newView(drafts.files()), ran: resultsOf(adopted.Run)}
	if a.spec, err = a.view.soundBacklog(); err != nil {
		return err
	}
	if a.critic, err = w.critic(); err != nil {
		return err
	}
	found, err := a.view.features()
	if err != nil {
		return err
	}
	a.editor = a.spec.Edit()
	for _, broken := range found.broken {
		a.Skipped = append(a.Skipped, skip(broken.At, broken.Message))
	}
	for _, r := range a.spec.Requirements {
		if err := a.implementedRow(r, found.tagged[r.Tag()]); err != nil {
			return err
		}
	}
	for _, feature := range found.all {
		if err := a.feature(feature); err != nil {
			return err
		}
	}
	a.Skipped = append(a.Skipped, failingUnitTests(adopted.Run)...)
	drafts.put(a.editor.Edits()...)
	drafts.edits = append(drafts.edits, a.edits...) // each is a file of its own, and there may be thousands
	return nil
}

// implementedRow gives evidence to a row that was implemented before bdd knew it.
func (a *adoption) implementedRow(r model.Requirement, examples []model.Example) error {
	if r.Status != model.Implemented {
		return nil
	}
	record, err := evidence.Load(a.view, r.ID)
	if err != nil || record.Proof != nil {
		return err
	}
	if skipped, ok := notPassing(a.ran, examples); ok {
		a.Skipped = append(a.Skipped, skipped)
		return nil
	}
	if len(examples) == 0 {
		a.Skipped = append(a.Skipped, skip(r.At, r.ID+" is marked implemented, but no scenario is tagged "+r.Tag()))
		return nil
	}
	c := coverage{examples: examples, matches: trace.Criteria(r.Criteria, examples, trace.Known{Links: record.Links})}
	proven := c.proven(r)
	for i, match := range c.matches {
		if match.Tie == trace.Untied {
			proven = append(proven, evidence.Proven{Link: trace.Link{Criterion: trace.CriterionDigest(r.Criteria[i])}})
			a.Skipped = append(a.Skipped, skip(r.At, fmt.Sprintf("criterion %d of %s is adopted with no scenario of its own", i+1, r.ID)))
		}
	}
	return a.record(r, record, proven, c.spare())
}

// feature makes one requirement of the scenarios that belong to none.
func (a *adoption) feature(feature model.Feature) error {
	var scenarios []model.Scenario
	var firsts, otherRows []model.Example
	for _, scenario := range feature.Scenarios {
		if len(scenario.Examples) == 0 || slices.ContainsFunc(scenario.Examples, a.isLinked) {
			continue
		}
		if skipped, ok := notPassing(a.ran, scenario.Examples); ok {
			a.Skipped = append(a.Skipped, skipped)
			continue
		}
		scenarios = append(scenarios, scenario)
		firsts, otherRows = append(firsts, scenario.Examples[0]), append(otherRows, scenario.Examples[1:]...)
	}
	if len(scenarios) == 0 {
		return nil
	}
	r := model.Requirement{ID: a.freeID(), Wording: adopt.Wording(feature, firsts), Status: model.Implemented, FeatureFile: feature.Path}
	if refusal := invalid(r); refusal != nil {
		a.Skipped = append(a.Skipped, skip(model.Position{File: feature.Path, Line: feature.Line}, "its scenarios do not read as criteria: "+refusal.Message))
		return nil
	}
	tags := map[int]string{}
	for _, scenario := range scenarios {
		tags[scenario.Line] = r.Tag()
	}
	source, err := a.view.Read(feature.Path)
	if err == nil {
		source, err = gherkin.AddTags(feature.Path, source, tags)
	}
	if err == nil {
		err = a.editor.Add("", r)
	}
	if err != nil {
		return err
	}
	a.edits = append(a.edits, model.Edit{Path: feature.Path, Content: source, Summary: "tag its scenarios " + r.Tag(), Routine: true})

	record := evidence.Record{Version: evidence.Version, ID: r.ID}
	var proven []evidence.Proven
	for i, example := range firsts {
		// A link, because the criterion may leave out a table or add a missing When.
		one := evidence.Prove(trace.CriterionDigest(r.Criteria[i]), example, trace.ByLink)
		if one.Criterion == one.Scenario {
			one.By = trace.BySteps
		} else {
			record.Links = append(record.Links, one.Link)
		}
		proven = append(proven, one)
	}
	return a.record(r, record, proven, otherRows)
}

func (a *adoption) isLinked(example model.Example) bool {
	return slices.ContainsFunc(example.Tags, func(tag string) bool {
		_, known := a.spec.Get(tag[1:])
		return known
	})
}

// freeID is the next id that no scenario carries as a tag for other reasons.
func (a *adoption) freeID() string {
	found, _ := a.view.features() // the caller is walking them
	id := a.editor.NextID()
	for len(found.tagged["@"+id]) > 0 {
		number, _ := strconv.Atoi(strings.TrimPrefix(id, "REQ-"))
		id = fmt.Sprintf("REQ-%03d", number+1)
	}
	return id
}

// record writes adopted evidence. The critique's blocking findings are waived,
// so that old wording does not stand in the way of a later bug fix.
func (a *adoption) record(r model.Requirement, record evidence.Record, proven []evidence.Proven, others []model.Example) error {
	for _, example := range others {
		proven = append(proven, evidence.Prove("", example, trace.Untied))
	}
	record.Proof = &evidence.Proof{Wording: evidence.WordingDigest(r.Wording), Criteria: proven, Red: evidence.Adopted, Green: evidence.Adopted}
	for _, finding := range a.critic.Requirement(r) {
		waiver := evidence.Waiver{Rule: finding.Rule, Words: evidence.WordsDigest(r.Wording, finding), Reason: "adopted as it was written"}
		if finding.Blocks() && !slices.Contains(record.Waivers, waiver) {
			record.Waivers = append(record.Waivers, waiver)
		}
	}
	summary := r.ID + " is adopted"
	if waived := len(record.Waivers); waived > 0 {
		summary += ", with " + english.Count(waived, "finding") + " waived"
	}
	edit, err := record.Edit(summary)
	edit.Routine = true
	a.edits, a.Requirements = append(a.edits, edit), append(a.Requirements, r.ID)
	return err
}
