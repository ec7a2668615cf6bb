// Package backlog loads, validates and edits the requirements files. An edit
// changes the values that differ and leaves every other byte alone.
package backlog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/model/project"
)

// Backlog is the root requirements file with everything that it includes.
// It is safe for concurrent use, and its fields must not be changed.
type Backlog struct {
	Project      string
	Description  string
	Requirements []model.Requirement // a file's own rows, then its includes, depth first
	Files        []string            // in the same order

	view   model.Files
	files  []*file
	places []place        // of each requirement
	index  map[string]int // the first row with each id
}

// Load reads the backlog. The refusal has the code "no_project" when there is none.
func Load(view model.Files) (*Backlog, error) {
	data, err := view.Read(project.BacklogFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, model.Refuse("no_project", "there is no %s here", project.BacklogFile).
			Then(model.Next{Action: model.DoInit, Why: "Start a project here, or work in a folder that has one."})
	}
	if err != nil {
		return nil, err
	}
	root, err := parse(project.BacklogFile, data)
	if err != nil {
		return nil, err
	}
	tree := newTree(view)
	if err := tree.add(root, nil); err != nil {
		return nil, err
	}
	b := &Backlog{
		Project: root.project, Description: root.description, Requirements: root.rows, Files: []string{root.Path},
		view: view, files: tree.files, places: root.places,
	}
	for _, f := range b.files[1:] {
		b.Files = append(b.Files, f.Path)
		b.Requirements, b.places = append(b.Requirements, f.rows...), append(b.places, f.places...)
	}
	b.index = make(map[string]int, len(b.Requirements))
	for i, r := range slices.Backward(b.Requirements) {
		b.index[r.ID] = i
	}
	return b, nil
}

// Reload is Load, but parses nothing if the view has the same bytes as one of
// the known backlogs. Those may be nil.
func Reload(view model.Files, known ...*Backlog) (*Backlog, error) {
	changed := func(f *file) bool {
		data, err := view.Read(f.Path)
		return err != nil || !f.Holds(data)
	}
	for _, b := range known {
		if b != nil && !slices.ContainsFunc(b.files, changed) {
			same := *b
			same.view = view
			return &same, nil
		}
	}
	return Load(view)
}

// New returns an empty backlog.
func New(project string) []byte {
	return fmt.Appendf(nil, "{\n  %q: %s,\n  %q: []\n}\n", keyProject, quote(project), keyRequirements)
}

// Get returns the first requirement with this id.
func (b *Backlog) Get(id string) (model.Requirement, bool) {
	i, ok := b.index[id]
	if !ok {
		return model.Requirement{}, false
	}
	return b.Requirements[i], true
}

// NextID is the id after the highest REQ-n.
func (b *Backlog) NextID() string { return formatID(b.highest() + 1) }

func (b *Backlog) highest() uint64 {
	var highest uint64
	for i := range b.Requirements {
		highest = max(highest, idNumber(b.Requirements[i].ID))
	}
	return highest
}

const idPrefix = "REQ-"

func formatID(n uint64) string { return fmt.Sprintf("%s%03d", idPrefix, n) }

// idNumber is the n of REQ-n, and 0 for any other id.
func idNumber(id string) uint64 {
	if digits, ok := strings.CutPrefix(id, idPrefix); ok {
		if n, err := strconv.ParseUint(digits, 10, 63); err == nil {
			return n
		}
	}
	return 0
}

// Duplicate returns a refusal that names both places of the first repeated id, or nil.
func (b *Backlog) Duplicate() error {
	if len(b.index) == len(b.Requirements) {
		return nil
	}
	for i, r := range b.Requirements {
		if b.index[r.ID] != i {
			finding := b.duplicate(r.ID, b.NextID())
			return model.Refuse("duplicate_id", "%s", finding.Message).In(r.At, finding.Fix)
		}
	}
	return nil
}

// Locate fills in the position of a finding from its ID and Span.
func (b *Backlog) Locate(finding *model.Finding) {
	if i, ok := b.index[finding.ID]; ok {
		b.locate(finding, i)
	} else {
		finding.Position = model.Position{File: project.BacklogFile}
	}
}

func (b *Backlog) locate(finding *model.Finding, row int) {
	p, span := b.places[row], finding.Span
	var at int32
	switch {
	case finding.Rule == RuleStatus:
		at = p.status
	case finding.Rule == RuleNoFeature || finding.Rule == RuleMissingFeature || finding.Rule == RuleUntagged:
		at = cmp.Or(p.featureFile, p.status)
	case span.Field == model.FieldTitle:
		at = p.title
	case span.Field == model.FieldStory:
		at = p.story
	case span.Field == model.FieldCriterion && span.Index < len(b.Requirements[row].Criteria):
		at = p.file.criteriaAt[int(p.firstCriterion)+span.Index]
	case span.Field != model.FieldNone:
		at = p.criteria
	}
	offset := int(cmp.Or(at, p.id))
	if at != 0 && span.Field != model.FieldNone && p.file.Text[offset] == '"' {
		offset += rawOffset(p.file.Text[offset:], span.Start)
	}
	finding.Position = p.file.At(offset)
}
