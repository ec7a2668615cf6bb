package tdd

import (
	"bdd/model"
	"bdd/spec/trace"
	"bdd/tdd/evidence"
	"bdd/tdd/machine"
)

// observe ties a full run to the content that it ran on.
func (w *workspace) observe(run *model.Run, before sources) (machine.Observed, error) {
	after, err := w.sources()
	if err != nil {
		return machine.Observed{}, err
	}
	seen := machine.Observed{Run: run, Sources: after.digest, Sightings: map[string]machine.Sighting{}}
	if seen.Churned = after.changedSince(before); seen.Churned != "" {
		seen.Sources = before.digest
	}
	spec, err := w.disk.backlog()
	if err != nil {
		return seen, nil // the bar stands even if the backlog was broken meanwhile
	}
	found, err := w.disk.features()
	if err != nil {
		return seen, err
	}
	ran := resultsOf(run)
	for _, r := range found.started(spec) {
		if seen.Sightings[r.ID], err = w.sight(r, found.tagged[r.Tag()], ran); err != nil {
			return seen, err
		}
	}
	return seen, nil
}

func (w *workspace) sight(r model.Requirement, examples []model.Example, ran results) (machine.Sighting, error) {
	tests, err := w.disk.testsDigest(r.ID, examples)
	if err != nil {
		return machine.Sighting{}, err
	}
	sighting := machine.Sighting{Tests: tests, Passed: true}
	for _, example := range examples {
		result, _ := ran.of(example)
		sighting.Passed = sighting.Passed && result.Outcome == model.TestPassed
		if result.Outcome == model.TestFailed {
			sighting.Failed = append(sighting.Failed, trace.ExampleDigest(example))
		}
	}
	if len(sighting.Failed) > 0 {
		sighting.Wording, sighting.Files = evidence.WordingDigest(r.Wording), w.testFiles(examples)
		sighting.Steps, err = w.sharedTests(r.ID)
	}
	return sighting, err
}
