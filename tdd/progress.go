package tdd

import (
	"slices"

	"bdd/model"
	"bdd/model/project"
)

// testProgress is how far an approved, pending requirement's tests have come
// on disk. started is false when it has no scenario at all.
func (w *workspace) testProgress(r model.Requirement) (progress model.Progress, started bool, err error) {
	found, err := w.disk.features()
	if err != nil || len(found.tagged[r.Tag()]) == 0 {
		return model.Ready, false, err
	}
	c, err := w.coverage(w.disk, r)
	if err != nil || c.firstGap() >= 0 || len(w.disk.rewritable(r, c.outdated())) > 0 {
		return model.Ready, true, err
	}
	tests, err := w.disk.testsDigest(r.ID, c.examples)
	if err != nil {
		return model.HasTests, true, err
	}
	state, _ := w.state() // coverage has loaded it
	switch last := state.Work[r.ID].Last; {
	case last.Tests != tests:
		return model.HasTests, true, nil
	case last.Passed:
		return model.IsGreen, true, nil
	}
	return model.IsRed, true, nil
}

// needTurn refuses to start one requirement's tests while another's are not
// yet GREEN: one requirement is RED at a time.
func (w *workspace) needTurn(r model.Requirement) error {
	spec, err := w.disk.soundBacklog()
	if err != nil {
		return err
	}
	// Mending tests that are there already makes nothing new RED.
	if progress, _, err := w.testProgress(r); err != nil || progress != model.Ready {
		return err
	}
	busy := func(other string, next model.Next) error {
		return model.Refuse("one_at_a_time", "one requirement is RED at a time, and %s is not GREEN yet", other).Then(next)
	}
	for _, set := range w.stage.Sets() {
		addsScenarios := slices.ContainsFunc(set.Files, func(file model.FileChange) bool { return project.IsFeature(file.Path) })
		if other, ok := spec.Get(set.Requirement); ok && other.ID != r.ID && other.Status == model.Pending && set.Kind == model.TestsChange && addsScenarios {
			return busy(other.ID, decide(set))
		}
	}
	for _, other := range spec.Requirements {
		if other.ID == r.ID || other.Status != model.Pending {
			continue
		}
		progress, _, err := w.testProgress(other)
		if err != nil {
			return err
		}
		if progress == model.IsRed || progress == model.HasTests {
			return busy(other.ID, w.nextFor(other, progress))
		}
	}
	return nil
}

// needUnfrozen keeps agents and models from changing tests that have been seen
// to fail. A person may, at the price of earning RED again.
func (w *workspace) needUnfrozen(r model.Requirement) error {
	if w.author == model.Person {
		return nil
	}
	if r.Status == model.Implemented {
		return model.Refuse("tests_frozen", "%s is implemented, so its tests are frozen", r.ID).
			Then(model.Next{Action: model.DoReword, Requirement: r.ID, Why: "Changing its criteria reopens it."})
	}
	progress, _, err := w.testProgress(r)
	if err != nil || progress != model.IsRed && progress != model.IsGreen {
		return err
	}
	state, _ := w.state() // testProgress has loaded it
	_, seen := state.SeenRed(r.ID, state.Work[r.ID].Last.Tests)
	if !seen || state.Run.Verdict == model.Undefined {
		return nil
	}
	next := w.nextFor(r, progress)
	next.Why = "If a test is wrong, stop and tell the human what to change. If not: " + next.Why
	return model.Refuse("tests_frozen", "the tests of %s froze when they were seen to fail; only a human can change them now", r.ID).
		Then(next)
}
