package tdd

import (
	"cmp"
	"slices"

	"bdd/model"
	"bdd/model/parallel"
	"bdd/spec/backlog"
	"bdd/tdd/evidence"
)

// Validate checks the structure of the backlog, staged over disk.
func (e *Engine) Validate() ([]model.Finding, error) {
	return reading(e, func(w *workspace) ([]model.Finding, error) { return w.view.validate() })
}

// ValidateAll is Validate, and also parses every feature file.
func (e *Engine) ValidateAll() ([]model.Finding, error) {
	return reading(e, func(w *workspace) ([]model.Finding, error) {
		findings, err := w.view.validate()
		if err != nil {
			return nil, err
		}
		found, err := w.view.features()
		if err != nil {
			return nil, err
		}
		for _, broken := range found.broken {
			findings = append(findings, FindingOf(broken))
		}
		return findings, nil
	})
}

// FindingOf presents a file that cannot be read as a finding.
func FindingOf(refusal *model.Refusal) model.Finding {
	return model.Finding{
		Rule: refusal.Code, Category: model.Structure, Severity: model.Blocking,
		Message: refusal.Message, Fix: refusal.Next.Why, Position: refusal.At,
	}
}

func (v *view) validate() ([]model.Finding, error) {
	spec, err := v.backlog()
	if err != nil {
		return nil, err
	}
	tagsByFile := map[string]map[string]bool{}
	return spec.Validate(func(file, tag string) (exists, hasTag bool) {
		tags, known := tagsByFile[file]
		if !known {
			tags = v.tagsIn(file)
			tagsByFile[file] = tags
		}
		return tags != nil, tags[tag]
	}), nil
}

// tagsIn returns the tags on a file's scenarios, or nil if there is no such file.
func (v *view) tagsIn(file string) map[string]bool {
	source, err := v.Read(file)
	if err != nil {
		return nil
	}
	tags := map[string]bool{}
	feature, _ := v.cache.parse(file, source) // a broken file has no tags
	for _, scenario := range feature.Scenarios {
		for _, example := range scenario.Examples {
			for _, tag := range example.Tags {
				tags[tag] = true
			}
		}
	}
	return tags
}

// Refine criticises one requirement's wording, staged over disk.
func (e *Engine) Refine(id string) ([]model.Finding, error) {
	return reading(e, func(w *workspace) ([]model.Finding, error) {
		_, findings, err := w.view.findingsOf(id)
		return findings, err
	})
}

// RefineAll criticises every requirement that is not retired, in backlog order.
func (e *Engine) RefineAll() ([]model.Finding, error) {
	return reading(e, func(w *workspace) ([]model.Finding, error) {
		byRow, err := w.view.findings(func(r model.Requirement) bool { return r.Status != model.Retired })
		return slices.Concat(byRow...), err
	})
}

// findings validates and criticises the wanted rows of the backlog, with
// waivers applied. The result is by row.
func (v *view) findings(want func(model.Requirement) bool) ([][]model.Finding, error) {
	spec, err := v.soundBacklog()
	if err != nil {
		return nil, err
	}
	rows := spec.Requirements
	byRow := make([][]model.Finding, len(rows))
	if !slices.ContainsFunc(rows, want) {
		return byRow, nil
	}
	index, err := v.index()
	if err != nil {
		return nil, err
	}
	errs := make([]error, len(rows))
	parallel.Runs(len(rows), func(start, end int) {
		for i := start; i < end; i++ {
			if want(rows[i]) {
				byRow[i], errs[i] = v.complete(spec, rows[i], index.Findings(i))
			}
		}
	})
	return byRow, cmp.Or(errs...)
}

// complete applies waivers to a row's critique, puts the validator's findings
// before it, and locates them all.
func (v *view) complete(spec *backlog.Backlog, r model.Requirement, findings []model.Finding) ([]model.Finding, error) {
	if len(findings) > 0 && v.hasEvidence(r.ID) {
		record, err := evidence.Load(v, r.ID)
		if err != nil {
			return nil, err
		}
		record.Waive(r.Wording, findings)
	}
	if invalid := backlog.ValidateRequirement(r); len(invalid) > 0 {
		findings = append(invalid, findings...)
	}
	for i := range findings {
		spec.Locate(&findings[i])
	}
	return findings, nil
}

// hasEvidence looks in the listing, which is cheaper than a read for each row.
func (v *view) hasEvidence(id string) bool {
	_, err := v.listing()
	return err != nil || v.lists(evidence.Path(id))
}

func (v *view) findingsOf(id string) (model.Requirement, []model.Finding, error) {
	spec, r, err := v.requirement(id)
	if err != nil {
		return r, nil, err
	}
	index, err := v.index()
	if err != nil {
		return r, nil, err
	}
	findings, err := v.complete(spec, r, index.Check(r))
	return r, findings, err
}

// approved returns a requirement whose wording has passed gate 1, and refuses any other.
func (w *workspace) approved(id string) (model.Requirement, error) {
	_, r, err := w.view.requirement(id)
	if err != nil {
		return r, err
	}
	if set, staged := w.stagedWording(r); staged {
		return r, model.Refuse("wording_staged", "the wording of %s is staged, and no human has approved it yet", r.ID).Then(decide(set))
	}
	r, findings, err := w.disk.findingsOf(r.ID)
	if err != nil {
		return r, err
	}
	if r.Status == model.Retired {
		return r, model.Refuse("retired", "%s is retired", r.ID).Then(model.Next{Action: model.DoList, Why: "Pick another requirement."})
	}
	if refusal := wordingRefusal(r, findings); refusal != nil {
		return r, refusal
	}
	return r, nil
}

// wordingRefusal says why nothing may be built on this wording, or is nil.
func wordingRefusal(r model.Requirement, findings []model.Finding) *model.Refusal {
	next := model.Next{Action: model.DoReword, Requirement: r.ID, At: r.At}
	var refusal *model.Refusal
	if at := slices.IndexFunc(findings, model.Finding.Blocks); at >= 0 {
		finding := findings[at]
		refusal = model.Refuse("wording_blocked", "the wording of %s has a blocking finding (%s): %s", r.ID, finding.Rule, finding.Message)
		next.At, next.Why = finding.Position, "Reword "+r.ID+": "+sentence(finding.Message)
	} else if r.Status == model.Draft {
		refusal = model.Refuse("draft", "%s is a draft", r.ID)
		next.Why = r.ID + " is a draft: give it a story and Given/When/Then criteria."
	} else {
		return nil
	}
	refusal.At = next.At
	return refusal.Then(next)
}

// stagedWording finds the set that holds unapproved wording for a requirement.
func (w *workspace) stagedWording(r model.Requirement) (model.ChangeSet, bool) {
	for _, set := range w.stage.Sets() {
		switch {
		case set.Kind != model.WordingChange:
		case set.Requirement == r.ID:
			return set, true
		case set.Requirement == "" && w.differsFromDisk(r) && slices.ContainsFunc(set.Files, func(f model.FileChange) bool { return f.Path == r.At.File }):
			return set, true
		}
	}
	return model.ChangeSet{}, false
}

// differsFromDisk reports whether a row's words or status are staged.
func (w *workspace) differsFromDisk(r model.Requirement) bool {
	if w.view == w.disk {
		return false
	}
	spec, err := w.disk.backlog()
	if err != nil {
		return true
	}
	approved, ok := spec.Get(r.ID)
	return !ok || approved.Status != r.Status || !approved.Equal(r.Wording)
}
