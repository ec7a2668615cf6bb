// Package evidence is the committed record of how each requirement was proven.
// There is one file a requirement, with no timestamps, so that branches merge.
package evidence

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/criterion"
	"bdd/spec/trace"
)

// Version is the format of an evidence file.
const Version = 1

// How says how RED or GREEN was earned.
type How string

// The ways.
const (
	SeenFailing    How = "seen-failing"
	AlreadyPassing How = "already-passing" // a human accepted tests that never failed
	FullRun        How = "full-run"
	Adopted        How = "adopted" // it was implemented before bdd knew it
)

// Record is one requirement's evidence file.
type Record struct {
	Version  int                       `json:"version"`
	ID       string                    `json:"id"`
	Proof    *Proof                    `json:"proof,omitempty"`
	Links    []trace.Link              `json:"links,omitempty"`
	Waivers  []Waiver                  `json:"waivers,omitempty"`
	Bindings map[string]model.Proposal `json:"bindings,omitempty"` // a model's, by criterion text
}

// Proof is what was true when the requirement was marked implemented.
type Proof struct {
	Wording    string   `json:"wording"`         // see WordingDigest
	Tests      string   `json:"tests,omitempty"` // digest of its scenarios and its own unit tests
	Criteria   []Proven `json:"criteria"`
	Red        How      `json:"red"`
	Failed     []string `json:"failed,omitempty"` // the scenarios that were seen failing
	Green      How      `json:"green"`
	StepsMoved bool     `json:"sharedStepsEditedSinceRed,omitempty"`
	Accepted   bool     `json:"rewordingAccepted,omitempty"` // a human judged a later change harmless
	Unattended bool     `json:"unattended,omitempty"`        // a gate was passed with no human looking
}

// Proven ties a criterion to the scenario that proved it. In an adopted proof,
// either side may be missing.
type Proven struct {
	trace.Link
	Name string    `json:"scenarioName"`
	By   trace.Tie `json:"by,omitempty"`
	// SkipTag is a tag such as @wip that the scenario ran in spite of.
	SkipTag string `json:"skipTag,omitempty"`
}

// Prove records that an example stands for the criterion with this digest.
func Prove(criterionDigest string, example model.Example, by trace.Tie) Proven {
	link := trace.Link{Criterion: criterionDigest, Scenario: trace.ExampleDigest(example)}
	return Proven{Link: link, Name: example.Name, By: by, SkipTag: SkipTag(example)}
}

// skipTags are the tags that runners and their usual settings leave out.
var skipTags = []string{"@skip", "@skipped", "@ignore", "@ignored", "@disabled", "@wip", "@pending", "@todo", "@manual", "@xfail"}

// SkipTag returns a tag of the example that usually keeps it from running.
func SkipTag(example model.Example) string {
	for _, tag := range example.Tags {
		if slices.Contains(skipTags, strings.ToLower(tag)) {
			return tag
		}
	}
	return ""
}

// Waiver lets one rule's finding stand for as long as the words stay the same.
type Waiver struct {
	Rule   string `json:"rule"`
	Words  string `json:"words"` // see WordsDigest
	Reason string `json:"reason"`
}

// Path is where a requirement's evidence is kept. An invalid id stays one file name.
func Path(id string) string { return project.EvidenceDir + "/" + url.PathEscape(id) + ".json" }

// Load reads a requirement's evidence. With no file, the record is empty.
func Load(files model.Files, id string) (Record, error) {
	record := Record{Version: Version, ID: id}
	_, err := project.LoadRecord(files, Path(id), Version, &record)
	record.ID = id
	return record, err
}

// Edit is the record as a file.
func (r Record) Edit(summary string) (model.Edit, error) {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(r)
	return model.Edit{Path: Path(r.ID), Content: content.Bytes(), Summary: summary}, err
}

// WordingDigest covers a requirement's story and criteria, but not their
// typography or the order of the criteria.
func WordingDigest(w model.Wording) string {
	parts := make([]string, 0, len(w.Criteria)+1)
	for _, text := range w.Criteria {
		parts = append(parts, trace.CriterionDigest(text))
	}
	slices.Sort(parts)
	return project.Digest(append(parts, criterion.Normal(w.Story))...)
}

// WordsDigest covers the words that a finding is about.
func WordsDigest(w model.Wording, finding model.Finding) string {
	if words := finding.Span.Of(w); words != "" {
		return project.Digest(criterion.Normal(words))
	}
	return WordingDigest(w)
}

// Waive marks the findings that a waiver still covers.
func (r Record) Waive(w model.Wording, findings []model.Finding) {
	for i, finding := range findings {
		for _, waiver := range r.Waivers {
			if waiver.Rule == finding.Rule && waiver.Words == WordsDigest(w, finding) {
				findings[i].Waived = waiver.Reason
			}
		}
	}
}
