package tdd

import (
	"cmp"
	"fmt"
	"slices"

	"bdd/model"
	"bdd/model/english"
	"bdd/spec/trace"
	"bdd/tdd/evidence"
)

// Mark stages a requirement as implemented, with the evidence that earned it.
// alreadyPassing is a human's word for tests that were never seen to fail.
func (e *Engine) Mark(id string, alreadyPassing bool) (Staged, error) {
	if alreadyPassing {
		if err := e.needPerson("accept tests that never failed"); err != nil {
			return Staged{}, err
		}
	}
	return changing(e, func(w *workspace) (Staged, error) {
		spec, r, err := w.view.requirement(id)
		if err != nil {
			return Staged{}, err
		}
		for _, set := range w.stage.Sets() {
			if set.Requirement == r.ID && !set.Mark {
				return Staged{}, model.Refuse("changes_staged", "%s has staged changes that the bar has not seen", r.ID).Then(decide(set))
			}
		}
		if _, err := w.approved(r.ID); err != nil {
			return Staged{}, err
		}
		earned, err := w.earn(r.ID, alreadyPassing)
		if err != nil {
			return Staged{}, err
		}
		edit, err := earned.record.Edit(proofSummary(earned.record.Proof))
		if err != nil {
			return Staged{}, err
		}
		edit.Routine = true // the summary and the notes say what its digests do not
		r.Status = model.Implemented
		if !w.view.tagsIn(r.FeatureFile)[r.Tag()] {
			r.FeatureFile = earned.featureFile
		}
		header := model.ChangeSet{Kind: model.CodeChange, Mark: true, Summary: "Mark " + r.ID + " implemented", Notes: slices.Concat(earned.notes, w.disk.stepFaults(r.ID))}
		return w.stageRow(header, spec, r, edit)
	})
}

func proofSummary(proof *evidence.Proof) string {
	return fmt.Sprintf("%s passed in a full run; %d failed before", english.Count(len(proof.Criteria), "scenario"), len(proof.Failed))
}

// earned is a requirement's evidence with a proof that holds now.
type earned struct {
	record      evidence.Record
	featureFile string
	notes       []string // for whoever approves the mark
}

// earn proves a requirement from the disk and the last run, or says what is missing.
func (w *workspace) earn(id string, alreadyPassing bool) (earned, error) {
	_, r, err := w.disk.requirement(id)
	if err != nil {
		return earned{}, err
	}
	if _, err := w.disk.soundFeatures(); err != nil {
		return earned{}, err
	}
	c, err := w.coverage(w.disk, r)
	if err != nil {
		return earned{}, err
	}
	proof := &evidence.Proof{Wording: evidence.WordingDigest(r.Wording), Green: evidence.FullRun}
	if r.Status == model.Implemented && len(w.disk.driftOf(r)) == 0 {
		return earned{}, model.Refuse("already_implemented", "%s is implemented already", r.ID).Then(w.next())
	}
	if refusal := cmp.Or(w.disk.needUnaltered(r, c), c.needComplete(r)); refusal != nil {
		return earned{}, refusal
	}
	state, now, err := w.bar()
	if err != nil {
		return earned{}, err
	}
	if refusal := state.NeedGreen(now.digest, "marking "+r.ID+" implemented"); refusal != nil {
		return earned{}, refusal.Then(w.toGreen(r.ID))
	}
	if proof.Tests, err = w.disk.testsDigest(r.ID, c.examples); err != nil {
		return earned{}, err
	}
	red, seen := state.SeenRed(r.ID, proof.Tests)
	proof.Criteria = c.proven(r)
	for i, match := range c.matches {
		example := c.examples[match.Example]
		if err := w.needPassed(example); err != nil {
			return earned{}, err
		}
		if seen && slices.Contains(red.Failed, proof.Criteria[i].Scenario) {
			proof.Failed = append(proof.Failed, example.Name)
		}
	}
	var notes []string
	switch own, shared := w.editedSinceRed(r, c.examples); {
	case len(proof.Failed) > 0:
		steps, err := w.sharedTests(r.ID)
		if err != nil {
			return earned{}, err
		}
		proof.Red = evidence.SeenFailing
		if proof.StepsMoved = len(shared) > 0 || red.Files == nil && steps != red.Steps; proof.StepsMoved {
			notes = append(notes, cmp.Or(someOf(shared), "Shared test code")+" changed between RED and GREEN. Check that no assertion was weakened.")
		}
	case !alreadyPassing:
		return earned{}, neverRed(r, len(red.Failed) > 0, own)
	case len(own) > 0:
		proof.Red = evidence.AlreadyPassing
		notes = append(notes, "Its tests failed, and then "+someOf(own)+" changed. As they are now, they were never seen to fail. The evidence records that you accept this.")
	default:
		proof.Red = evidence.AlreadyPassing
		notes = append(notes, "Its tests were never seen to fail. The evidence records that you accept this.")
	}
	proof.Unattended = w.unattended || state.Work[r.ID].Unattended
	c.record.Proof = proof
	return earned{c.record, c.examples[c.matches[0].Example].File, notes}, nil
}

// needPassed refuses a scenario that the last run, which was GREEN, left out.
func (w *workspace) needPassed(example model.Example) error {
	if result, _ := w.results().of(example); result.Outcome == model.TestPassed {
		return nil
	}
	return model.Refuse("not_run", "the scenario %q did not run, so it proves nothing", example.Name).
		In(example.Position, "Remove whatever skips it or keeps the runner from it, then run the tests.")
}

// neverRed refuses tests that have not failed as they are now. edited names the
// files that voided an earlier RED, if they are known.
func neverRed(r model.Requirement, voided bool, edited []string) *model.Refusal {
	refusal := model.Refuse("never_red", "the tests of %s were never seen to fail, so they may check nothing", r.ID)
	next := model.Next{Action: model.DoMarkPassed, Requirement: r.ID, Why: "Break the code to see them fail, or let a human accept them as already passing."}
	if len(edited) > 0 {
		refusal.Message = fmt.Sprintf("tests freeze at RED, and %s changed after those of %s failed", someOf(edited), r.ID)
		next.At = model.Position{File: edited[0]}
		next.Why = "Put the test back. If the edit is right, break the code to see it fail, or let a human mark it as already passing."
	} else if voided {
		refusal.Message = "the tests of " + r.ID + " have changed since they were seen to fail"
	}
	return refusal.Then(next)
}

// needComplete refuses while a criterion has no scenario of its own.
func (c coverage) needComplete(r model.Requirement) *model.Refusal {
	gap := c.firstGap()
	if gap < 0 && len(c.matches) > 0 {
		return nil
	}
	if gap < 0 {
		return model.Refuse("no_criteria", "%s has no criteria", r.ID).Then(model.Next{Action: model.DoReword, Requirement: r.ID, At: r.At})
	}
	refusal := model.Refuse("no_scenario", "criterion %d of %s has no scenario of its own: %s", gap+1, r.ID, r.Criteria[gap])
	refusal.At = r.At
	next := model.Next{Action: model.DoGenerate, Requirement: r.ID, Why: "Generate its scenario."}
	if spare := c.spare(); len(spare) > len(c.outdated()) {
		next.Why = fmt.Sprintf("Generate its scenario, or have a human link it to %q if that stands for it.", spare[0].Name)
	}
	return refusal.Then(next)
}

// proven lists each criterion that has a scenario, with that scenario.
func (c coverage) proven(r model.Requirement) []evidence.Proven {
	var all []evidence.Proven
	for i, match := range c.matches {
		if match.Tie != trace.Untied {
			all = append(all, evidence.Prove(trace.CriterionDigest(r.Criteria[i]), c.examples[match.Example], match.Tie))
		}
	}
	return all
}
