package tdd

import (
	"slices"

	"bdd/model"
	"bdd/spec/criterion"
	"bdd/spec/trace"
	"bdd/tdd/evidence"
)

// Accept stages a human's judgement that what has changed on disk since a
// requirement was proven is harmless, so that the proof stands. A new criterion
// or a changed value is never harmless, and an edited scenario must pass.
func (e *Engine) Accept(id string) (Staged, error) {
	if err := e.needPerson("accept a rewording"); err != nil {
		return Staged{}, err
	}
	return changing(e, func(w *workspace) (Staged, error) {
		_, r, err := w.disk.requirement(id)
		if err != nil {
			return Staged{}, err
		}
		found, err := w.disk.soundFeatures()
		if err != nil {
			return Staged{}, err
		}
		record, err := evidence.Load(w.view, r.ID)
		if err != nil {
			return Staged{}, err
		}
		problems := w.disk.driftOf(r)
		if record.Proof == nil || len(problems) == 0 {
			return Staged{}, model.Refuse("nothing_to_accept", "%s has no proof that anything has drifted from", r.ID).Then(w.next())
		}
		if at := slices.IndexFunc(problems, func(p Problem) bool { return p.Kind != WordingChanged && p.Kind != ScenarioEdited }); at >= 0 {
			return Staged{}, model.Refuse("not_harmless", "%s", problems[at].Message).Then(problems[at].Repair)
		}
		scenarios := provenNow(record.Proof, found.tagged[r.Tag()])
		if err := w.needEditedToPass(r, scenarios); err != nil {
			return Staged{}, err
		}
		if err := reprove(r, &record, scenarios); err != nil {
			return Staged{}, err
		}
		header := wordingSet("Accept the changes to " + r.ID + " as harmless")
		for _, problem := range problems {
			header.Notes = append(header.Notes, problem.Place()+": "+sentence(problem.Message))
		}
		edit, err := record.Edit(header.Summary)
		if err != nil {
			return Staged{}, err
		}
		return w.stageSet(header, r, []model.Edit{edit})
	})
}

func (w *workspace) needEditedToPass(r model.Requirement, scenarios []provenScenario) error {
	for _, scenario := range scenarios {
		if !scenario.edited {
			continue
		}
		state, now, err := w.bar()
		if err != nil {
			return err
		}
		if refusal := state.NeedGreen(now.digest, "accepting an edited scenario"); refusal != nil {
			return refusal.Then(w.toGreen(r.ID))
		}
		if err := w.needPassed(*scenario.example); err != nil {
			return err
		}
	}
	return nil
}

// reprove pairs today's criteria with the proven scenarios. A reworded
// criterion takes the place of one that is no longer there.
func reprove(r model.Requirement, record *evidence.Record, scenarios []provenScenario) error {
	old := record.Proof.Criteria
	digests := make([]string, len(r.Criteria))
	for i, text := range r.Criteria {
		digests[i] = trace.CriterionDigest(text)
	}
	var proven []evidence.Proven
	record.Links = nil
	taken := make([]bool, len(old))
	for i, text := range r.Criteria {
		at := -1
		for n, then := range old {
			replaced := then.Criterion != "" && !slices.Contains(digests, then.Criterion)
			if !taken[n] && (then.Criterion == digests[i] || at < 0 && replaced) {
				at = n
			}
		}
		reopen := model.Next{Action: model.DoGenerate, Requirement: r.ID, Why: "Generate its tests again, which reopens it."}
		if at < 0 {
			return model.Refuse("not_harmless", "criterion %d of %s is new", i+1, r.ID).Then(reopen)
		}
		taken[at] = true
		now := evidence.Proven{Link: trace.Link{Criterion: digests[i]}}
		if s := slices.IndexFunc(scenarios, func(s provenScenario) bool { return s.Proven == old[at] }); s >= 0 {
			example := *scenarios[s].example
			tie := tieOf(example, text)
			if tie == trace.Untied && old[at].By != trace.ByLink && hasLiterals(text) {
				return model.Refuse("not_harmless", "the values of criterion %d of %s are no longer those of %q", i+1, r.ID, example.Name).Then(reopen)
			}
			if now = evidence.Prove(digests[i], example, tie); tie != trace.BySteps {
				now.By = trace.ByLink
				record.Links = append(record.Links, now.Link)
			}
		}
		proven = append(proven, now)
	}
	for _, scenario := range scenarios {
		if scenario.Criterion == "" {
			proven = append(proven, evidence.Prove("", *scenario.example, trace.Untied))
		}
	}
	record.Proof.Criteria, record.Proof.Wording, record.Proof.Accepted = proven, evidence.WordingDigest(r.Wording), true
	return nil
}

func hasLiterals(text string) bool { return len(criterion.Literals(criterion.Normal(text))) > 0 }
