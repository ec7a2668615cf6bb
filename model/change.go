package model

// ChangeKind is what a change set is allowed to touch.
type ChangeKind string

// The kinds. Wording waits at gate 1 and tests at gate 2.
const (
	WordingChange ChangeKind = "wording"
	TestsChange   ChangeKind = "tests"
	CodeChange    ChangeKind = "code"
)

// Author is who asked for a change.
type Author string

// The authors.
const (
	Person     Author = "person"
	Agent      Author = "agent" // anything that arrives over MCP
	LocalModel Author = "model"
)

// FileAction is what a change does to a file.
type FileAction string

// The file actions.
const (
	Create FileAction = "create"
	Modify FileAction = "modify"
	Delete FileAction = "delete"
)

// FileChange is one staged file.
type FileChange struct {
	Path    string     `json:"path"`
	Action  FileAction `json:"action"`
	Summary string     `json:"summary"`
	// Outdated means that the file has changed on disk since it was staged.
	Outdated bool `json:"outdated,omitempty"`
	// Routine means that bdd wrote all of the change and that it decides nothing
	// of its own, as with compiled steps or digests. An edit in staging ends that.
	Routine  bool   `json:"-"`
	Before   []byte `json:"-"` // what it replaces
	After    []byte `json:"-"`
	StagedAt string `json:"-"` // the root-relative plain file that holds After
}

// ChangeSet is what one approval covers.
type ChangeSet struct {
	// ID stays the same while the set is staged; Digest covers its paths, its
	// bytes and the files that they replace.
	ID          string       `json:"-"`
	Digest      string       `json:"digest"`
	Kind        ChangeKind   `json:"kind"`
	Requirement string       `json:"requirement,omitempty"`
	Author      Author       `json:"author"`
	Mark        bool         `json:"mark,omitempty"` // it marks Requirement implemented
	Summary     string       `json:"summary"`
	Notes       []string     `json:"notes,omitempty"` // what the reviewer should know
	Files       []FileChange `json:"files"`
}

// ShortDigest is the digest as screens and commands show it.
func (s ChangeSet) ShortDigest() string { return s.Digest[:min(8, len(s.Digest))] }
