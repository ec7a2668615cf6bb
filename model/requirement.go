package model

import "slices"

// Status is where a requirement stands in the backlog.
type Status string

// The statuses, as a backlog file spells them.
const (
	Draft       Status = "draft" // not yet held to Given/When/Then
	Pending     Status = "pending"
	Implemented Status = "implemented"
	Retired     Status = "retired"
)

// Wording is the part of a requirement that a human approves at gate 1.
type Wording struct {
	Title    string   `json:"title"`
	Story    string   `json:"story"`
	Criteria []string `json:"acceptanceCriteria"`
}

// Equal reports whether the two are the same, letter for letter.
func (w Wording) Equal(other Wording) bool {
	return w.Title == other.Title && w.Story == other.Story && slices.Equal(w.Criteria, other.Criteria)
}

// Requirement is one row of the backlog.
type Requirement struct {
	ID string
	Wording
	Status      Status // lower case, whatever the file's spelling
	FeatureFile string
	Origin      *Origin  // set when the row was imported
	At          Position // the row's id, in the backlog file that owns it
}

// Tag is the Gherkin tag that links a scenario to the requirement.
func (r Requirement) Tag() string { return "@" + r.ID }

// Origin says where an imported requirement came from. Format and Key
// identify it, so that importing again updates the same row.
type Origin struct {
	Format string `json:"format"`
	Key    string `json:"key"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Digest string `json:"digest"` // of the wording as it was imported
}
