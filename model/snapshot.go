package model

import "time"

// Phase is where the project stands in the RED, GREEN, REFACTOR cycle.
type Phase string

// The phases.
const (
	Start    Phase = "START"
	Red      Phase = "RED"
	Green    Phase = "GREEN"
	Refactor Phase = "REFACTOR"
)

// Progress is how far one requirement has come.
type Progress string

// The progress of a requirement, in loop order.
const (
	NeedsWording Progress = "wording" // a draft, invalid, or blocked by a finding
	AtGate       Progress = "gate"    // a change set of its own awaits a human
	Ready        Progress = "ready"   // approved wording, and a criterion with no scenario
	HasTests     Progress = "tests"   // its scenarios have not run as they are now
	IsRed        Progress = "red"
	IsGreen      Progress = "green"
	IsDone       Progress = "done"
	IsRetired    Progress = "retired"
)

// Row is a requirement as the backlog shows it: staged wording over the disk.
type Row struct {
	Requirement
	Staged   bool
	Progress Progress
	Findings []Finding // the validator's, then the critique's of open requirements
}

// Entry is one move of the state machine.
type Entry struct {
	Time    time.Time `json:"timestamp"`
	Phase   Phase     `json:"phase"`
	Verdict Verdict   `json:"verdict,omitempty"` // empty when the move was not a run
	Counts  Counts    `json:"lastRun"`
	Note    string    `json:"note,omitempty"`
}

// Activity is one thing that an agent did.
type Activity struct {
	Time time.Time `json:"time"`
	Text string    `json:"text"`
	// Ongoing means that it lasts until the next one.
	Ongoing bool `json:"ongoing,omitempty"`
}

// Snapshot is the whole truth about a project at one moment. Events only
// announce that a new one is worth taking.
type Snapshot struct {
	Project  string
	Language string
	Phase    Phase
	Stale    bool    // something has been edited since Run
	Run      *Run    // the last full run, or nil
	Trial    *Run    // the sandbox run of just what is staged, by any process, or nil
	History  []Entry // oldest first
	Rows     []Row
	Sets     []ChangeSet // oldest first
	Current  string      // the requirement that the loop is working on
	Next     Next
	Problem  *Refusal   // why the project could only be read in part
	Activity []Activity // the latest, oldest first
}
