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
		state, err := w.state()
		if err != nil {
			return Staged{}, err
		}
		header := wordingSet(fmt.Sprintf("Renumber %s as %s", from, to))
		if r.Status == model.Pending && len(state.Work[from].Red.Failed) > 0 {
			header.Notes = []string{"Its tests will have to be seen to fail again. If they pass by now, mark it implemented first."}
		}
		staged, err := w.stageSet(header, r, edits)
		if err != nil {
			return staged, err
		}
		// Its runs stay behind: they were of tests with other names.
		was := state.Work[from]
		return staged, w.note(to, func(work *machine.Work) { *work = machine.Work{Generated: was.Generated, Unattended: was.Unattended} })
	})
}

func (v *view) renumbered(id, to string) ([]model.Edit, error) {
	paths, err := v.listing()
	if err != nil {
		return nil, err
	}
	inTag, inName := respellers(id, to)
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

// respellers change an id's number in Gherkin tags, and in the names that code
// makes of it, such as Req005Steps, req_005 and TestREQ005. They leave alone
// what only looks like one: for the id A-1, that is "sha1" and "a1".
func respellers(id, to string) (inTag, inName func(string) string) {
	prefix, number, _ := strings.Cut(id, "-")
	_, newNumber, _ := strings.Cut(to, "-")
	replacer := func(pattern string, isID func(found []string) bool) func(string) string {
		spelled := regexp.MustCompile(pattern)
		return func(text string) string {
			return spelled.ReplaceAllStringFunc(text, func(match string) string {
				found := spelled.FindStringSubmatch(match)
				if found[2] != number || !isID(found) {
					return match
				}
				return found[1] + newNumber + found[3]
			})
		}
	}
	anyCase := "(?i:" + prefix + ")" // a valid id has only letters and digits
	startsWord := `(?:\b|_)` + anyCase + `|[a-z0-9]` + prefix[:1] + "(?i:" + prefix[1:] + ")"
	inTag = replacer(`(@`+prefix+`-)(\d+)()`, func([]string) bool { return true })
	inName = replacer(`((?:`+startsWord+`)[-_]?)(\d+)([A-Z_]?)`, func(found []string) bool {
		return len(found[1]+found[3]) > len(prefix)
	})
	return inTag, inName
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
