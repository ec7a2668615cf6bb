package tdd

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/codegen"
	"bdd/spec/backlog"
	"bdd/tdd/evidence"
	"bdd/tdd/machine"
)

// Renumber stages another number for a requirement: in the backlog, its tags,
// its evidence and the names of its tests. Two branches that each drafted the
// same id can then be merged.
func (e *Engine) Renumber(id, to string) (Staged, error) {
	if err := e.needPerson("renumber a requirement"); err != nil {
		return Staged{}, err
	}
	return changing(e, func(w *workspace) (Staged, error) {
		if sets := w.stage.Sets(); len(sets) > 0 {
			return Staged{}, model.Refuse("changes_staged", "renumbering starts from what is on disk, and there are staged changes").Then(decide(sets[0]))
		}
		spec, r, err := w.disk.requirement(id)
		if err != nil {
			return Staged{}, err
		}
		prefix, _, _ := strings.Cut(r.ID, "-")
		if _, taken := spec.Get(to); taken || !backlog.ValidID(to) || !strings.HasPrefix(to, prefix+"-") {
			return Staged{}, model.Refuse("bad_id", "%q is not a free id that starts with %s-", to, prefix).
				Then(model.Next{Action: model.DoList, Why: "Pick a number that no branch uses."})
		}
		edits, err := w.disk.renumbered(r.ID, to)
		if err != nil {
			return Staged{}, err
		}
		from := r.ID
		r.ID = to
		staged, err := w.stageSet(wordingSet(fmt.Sprintf("Renumber %s as %s", from, to)), r, edits)
		if err != nil {
			return staged, err
		}
		state, err := w.state()
		if err != nil {
			return staged, err
		}
		return staged, w.note(to, func(work *machine.Work) { *work = state.Work[from] })
	})
}

func (v *view) renumbered(id, to string) ([]model.Edit, error) {
	paths, err := v.listing()
	if err != nil {
		return nil, err
	}
	prefix, number, _ := strings.Cut(id, "-")
	_, newNumber, _ := strings.Cut(to, "-")
	replacer := func(before string) func(string) string {
		spelled := regexp.MustCompile("(" + before + ")" + regexp.QuoteMeta(number) + `(\D|$)`)
		return func(text string) string { return spelled.ReplaceAllString(text, "${1}"+newNumber+"${2}") }
	}
	prefix = regexp.QuoteMeta(prefix)
	inTag, inName := replacer("@"+prefix+"-"), replacer("(?i:"+prefix+")[-_]?")
	inJSON := strings.NewReplacer(`"`+id+`"`, `"`+to+`"`).Replace
	inCode := func(text string) string { return codegen.Respell(text, inName) }
	build, _ := v.build() // with no language there are no tests to rename

	var edits []model.Edit
	for _, file := range paths {
		target, respell := file, inJSON
		switch {
		case file == evidence.Path(id):
			target = evidence.Path(to)
		case isBacklogFile(file):
		case project.IsFeature(file):
			respell = inTag
		case build != nil && build.Role(file) == model.RoleTest:
			target, respell = inName(file), inCode
		default:
			continue
		}
		content, err := v.Read(file)
		if err != nil {
			return nil, err
		}
		if target != file {
			if project.Exists(v, target) {
				return nil, model.Refuse("bad_id", "%s exists already", target).Then(model.Next{Action: model.DoList, Why: "Pick another number."})
			}
			edits = append(edits, model.Edit{Path: file, Delete: true, Summary: "now " + target, Routine: true})
		}
		if text := respell(string(content)); text != string(content) || target != file {
			edits = append(edits, model.Edit{Path: target, Content: []byte(text), Summary: id + " is now " + to, Routine: target != file})
		}
	}
	return edits, nil
}

// isRenumbered reports whether a proof is that of a requirement which is
// implemented on disk, and gone afterwards.
func (w *workspace) isRenumbered(proof *evidence.Proof, after *backlog.Backlog) bool {
	before, err := w.disk.backlog()
	if err != nil {
		return false
	}
	return slices.ContainsFunc(before.Requirements, func(was model.Requirement) bool {
		if _, stays := after.Get(was.ID); stays || was.Status != model.Implemented {
			return false
		}
		record, _ := evidence.Load(w.disk, was.ID) // a damaged one proves nothing
		return reflect.DeepEqual(record.Proof, proof)
	})
}

// MergeBacklogs joins two versions of a backlog file with their ancestor, by
// requirement and field.
func MergeBacklogs(base, ours, theirs []byte) ([]byte, error) {
	merged, ok := backlog.Merge(base, ours, theirs)
	if !ok {
		return nil, model.Refuse("merge_conflict", "both sides have drafted the same id, or changed the same words").
			Then(model.Next{Why: "For an id, abort the merge and renumber it on one branch. Otherwise, mend the file by hand."})
	}
	return merged, nil
}
