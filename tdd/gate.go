package tdd

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd/evidence"
)

// checkCommit judges sets by their content, not by their labels, since staged
// files are plain files that anybody may have edited.
func (w *workspace) checkCommit(sets []model.ChangeSet) error {
	for _, set := range sets {
		if refusal := outdated(set); refusal != nil {
			return refusal
		}
	}
	after := w.view
	if len(sets) < len(w.stage.Sets()) {
		after = w.viewWith(sets...)
	}
	for _, set := range sets {
		if err := w.checkFiles(set, after); err != nil {
			return err
		}
	}
	return w.checkMarks(sets, after)
}

// outdated refuses a set that would overwrite a later edit.
func outdated(set model.ChangeSet) *model.Refusal {
	for _, file := range set.Files {
		if file.Outdated {
			return model.Refuse("changed_on_disk", "%s has changed since this change was staged", file.Path).Then(discard(set))
		}
	}
	return nil
}

func discard(set model.ChangeSet) model.Next {
	return model.Next{Action: model.DoDiscard, Requirement: set.Requirement, Digest: set.ShortDigest(), Why: "Discard the staged change and make it again."}
}

// checkFiles holds a set to what its kind may touch, and its spec files to their grammar.
func (w *workspace) checkFiles(set model.ChangeSet, after *view) error {
	for _, file := range set.Files {
		var err error
		switch {
		case set.Mark && !strings.HasPrefix(file.Path, project.SpecDir+"/"):
			return model.Refuse("wrong_kind", "a mark changes only the backlog and the evidence, not %s", file.Path).Then(discard(set))
		case set.Kind == model.CodeChange && !set.Mark:
			if err := w.disk.needRole(file.Path, model.RoleCode); err != nil {
				return model.AsRefusal(err).Then(discard(set))
			}
		case file.Action == model.Delete:
		case project.IsFeature(file.Path):
			_, err = after.feature(file.Path)
		case isBacklogFile(file.Path):
			_, err = after.soundBacklog()
		}
		if err != nil {
			refusal := *model.AsRefusal(err)
			if refusal.At.File == file.Path {
				refusal.At.File, refusal.Next.At.File = file.StagedAt, file.StagedAt
			}
			return &refusal
		}
	}
	return nil
}

// needRole refuses a file that is not of the role. Hidden files configure
// other tools, so they are never code or tests.
func (v *view) needRole(file string, want model.Role) error {
	build, err := v.build()
	if err != nil {
		return err
	}
	role := build.Role(file)
	if strings.HasPrefix(file, ".") || strings.Contains(file, "/.") {
		role = model.RoleBuild
	}
	if role == want {
		return nil
	}
	next := model.Next{Action: model.DoStatus, Why: "Leave " + path.Base(file) + " as it is."}
	if want == model.RoleCode {
		next.Action = model.DoImplement
		return model.Refuse("production_only", "an implementation or refactoring changes production code only, and %s is a %s file", file, role).Then(next)
	}
	next.Action = model.DoWriteSteps
	return model.Refuse("tests_only", "only step definitions and unit tests belong here, and %s is a %s file", file, role).Then(next)
}

// checkMarks makes every requirement that the sets turn implemented, or give a
// new proof, earn it again now.
func (w *workspace) checkMarks(sets []model.ChangeSet, after *view) error {
	at := slices.IndexFunc(sets, func(set model.ChangeSet) bool {
		return slices.ContainsFunc(set.Files, func(file model.FileChange) bool { return strings.HasPrefix(file.Path, project.SpecDir+"/") })
	})
	if at < 0 {
		return nil
	}
	spec, err := after.soundBacklog()
	if err != nil {
		return err
	}
	for _, r := range spec.Requirements {
		if r.Status != model.Implemented {
			continue
		}
		set, marked := sets[at], false
		for _, other := range sets {
			if other.Requirement == r.ID && !marked {
				set, marked = other, other.Mark
			}
		}
		if _, was, err := w.disk.requirement(r.ID); !marked && err == nil && was.Status == model.Implemented {
			continue
		}
		if err := w.checkMark(r, set, sets, after); err != nil {
			refusal := *model.AsRefusal(err)
			if refusal.Code != "stale" {
				refusal.Next = discard(set)
			}
			return &refusal
		}
	}
	return nil
}

func (w *workspace) checkMark(r model.Requirement, set model.ChangeSet, sets []model.ChangeSet, after *view) error {
	staged, err := evidence.Load(after, r.ID)
	if err != nil {
		return err
	}
	unearned := model.Refuse("not_earned", "the staged evidence does not show that %s is implemented", r.ID)
	if staged.Proof == nil || staged.Proof.Wording != evidence.WordingDigest(r.Wording) {
		return unearned
	}
	spec, _ := after.backlog() // r came from it
	if set.Kind == model.WordingChange && set.Author == model.Person && (staged.Proof.Green == evidence.Adopted || w.isRenumbered(staged.Proof, spec)) {
		return nil
	}
	if slices.ContainsFunc(sets, func(other model.ChangeSet) bool { return other.Requirement == r.ID && !other.Mark }) {
		return model.Refuse("changes_staged", "%s has staged changes that the bar has not seen", r.ID)
	}
	now, err := w.earn(r.ID, staged.Proof.Red == evidence.AlreadyPassing && set.Author == model.Person)
	if err != nil {
		return err
	}
	now.record.Proof.Unattended = staged.Proof.Unattended
	if !reflect.DeepEqual(now.record.Proof, staged.Proof) {
		return unearned
	}
	return nil
}
