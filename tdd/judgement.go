package tdd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/spec/backlog"
	"bdd/spec/trace"
	"bdd/tdd/evidence"
)

// Waive stages a human's reason for letting a rule's findings stand on one
// requirement. The waiver lapses when the words change.
func (e *Engine) Waive(id, rule, reason string) (Staged, error) {
	if err := e.needPerson("waive a finding"); err != nil {
		return Staged{}, err
	}
	return changing(e, func(w *workspace) (Staged, error) {
		if _, _, err := w.editable(id); err != nil {
			return Staged{}, err
		}
		r, findings, err := w.view.findingsOf(id)
		if err != nil {
			return Staged{}, err
		}
		reword := model.Next{Action: model.DoReword, Requirement: r.ID, At: r.At}
		if reason = strings.TrimSpace(reason); reason == "" {
			reword.Why = "Give a reason, or reword it."
			return Staged{}, model.Refuse("no_reason", "a waiver needs a reason").Then(reword)
		}
		record, err := evidence.Load(w.view, r.ID)
		if err != nil {
			return Staged{}, err
		}
		record.Waivers = nil // rebuilt from the findings, which drops the lapsed ones
		waived := false
		unwaivable := ruleNames(backlog.ValidateRequirement(r))
		for _, finding := range findings {
			waiver := evidence.Waiver{Rule: finding.Rule, Words: evidence.WordsDigest(r.Wording, finding), Reason: finding.Waived}
			if finding.Rule == rule && !slices.Contains(unwaivable, rule) {
				waiver.Reason, waived = reason, true
			}
			if waiver.Reason != "" && !slices.Contains(record.Waivers, waiver) {
				record.Waivers = append(record.Waivers, waiver)
			}
		}
		if slices.Contains(unwaivable, rule) {
			reword.Why = "Reword " + r.ID + " until it is valid."
			return Staged{}, model.Refuse("not_waivable", "%s makes %s invalid, and cannot be waived", rule, r.ID).Then(reword)
		}
		if !waived {
			return Staged{}, model.Refuse("no_such_finding", "%s has no finding of the rule %q; it has: %s",
				r.ID, rule, cmp.Or(strings.Join(ruleNames(findings), ", "), "none")).
				Then(model.Next{Action: model.DoStatus, Why: "Name a rule from its critique."})
		}
		summary := fmt.Sprintf("Waive %s on %s: %s", rule, r.ID, reason)
		edit, err := record.Edit(summary)
		if err != nil {
			return Staged{}, err
		}
		return w.stageSet(wordingSet(summary), r, []model.Edit{edit})
	})
}

func ruleNames(findings []model.Finding) []string {
	var names []string
	for _, finding := range findings {
		if !slices.Contains(names, finding.Rule) {
			names = append(names, finding.Rule)
		}
	}
	return names
}

// Link stages a human's word that a scenario stands for a criterion, counted
// from 1. scenario is a name or FILE:LINE. Either may be left out when only
// one criterion lacks a scenario, or only one scenario is spare.
func (e *Engine) Link(id string, number int, scenario string) (Staged, error) {
	if err := e.needPerson("link a criterion to a scenario"); err != nil {
		return Staged{}, err
	}
	return changing(e, func(w *workspace) (Staged, error) {
		_, r, err := w.editable(id)
		if err != nil {
			return Staged{}, err
		}
		c, err := w.coverage(w.view, r)
		if err != nil {
			return Staged{}, err
		}
		index, example, refusal := c.pick(r, number, scenario)
		if refusal != nil {
			return Staged{}, refusal.Then(model.Next{Action: model.DoLink, Requirement: r.ID, Why: "Name the criterion and the scenario."})
		}
		if err := w.view.needOpenToLink(r, index, example); err != nil {
			return Staged{}, err
		}
		link := trace.Link{Criterion: trace.CriterionDigest(r.Criteria[index]), Scenario: trace.ExampleDigest(example)}
		c.record.Links = append(slices.DeleteFunc(c.record.Links, func(old trace.Link) bool {
			return old.Criterion == link.Criterion || old.Scenario == link.Scenario
		}), link)
		summary := fmt.Sprintf("Link criterion %d of %s to %q", index+1, r.ID, example.Name)
		edit, err := c.record.Edit(summary)
		if err != nil {
			return Staged{}, err
		}
		return w.stageSet(testsSet(summary, linkNotes(r.Criteria[index], example)...), r, []model.Edit{edit})
	})
}

// needOpenToLink refuses a link where bdd can read both sides, and they differ.
func (v *view) needOpenToLink(r model.Requirement, index int, example model.Example) error {
	compiler, err := v.compiler()
	if err != nil {
		return nil //nolint:nilerr // with no language nothing compiles, so it is the human's call
	}
	asked, tested := compiler.Plan(r).Criteria[index].Meaning, compiler.PlanSteps(r, []model.Example{example}).Criteria[0].Meaning
	if asked == "" || tested == "" || asked == tested || tieOf(example, r.Criteria[index]) != trace.Untied {
		return nil
	}
	refusal := model.Refuse("different_meaning", "criterion %d of %s means “%s”, and this scenario tests “%s”", index+1, r.ID, asked, tested)
	refusal.At = example.Position
	return refusal.Then(model.Next{Action: model.DoGenerate, Requirement: r.ID, Why: "Generate the criterion's own scenario, or reword the criterion."})
}

// tieOf is how an example stands for a criterion by its words alone.
func tieOf(example model.Example, criterion string) trace.Tie {
	return trace.Criteria([]string{criterion}, []model.Example{example}, trace.Known{})[0].Tie
}

// linkNotes spells out both sides of a link, since its file holds only digests.
func linkNotes(criterion string, example model.Example) []string {
	steps := make([]string, len(example.Steps))
	for i, step := range example.Steps {
		steps[i] = step.String()
	}
	notes := []string{"The criterion: " + criterion, "The scenario at " + example.Place() + ": " + strings.Join(steps, " / ")}
	if hasLiterals(criterion) && tieOf(example, criterion) == trace.Untied {
		notes = append(notes, "The scenario lacks some of the criterion's values. Link them only if it proves the criterion all the same.")
	}
	return notes
}

// pick resolves what Link was given.
func (c coverage) pick(r model.Requirement, number int, scenario string) (int, model.Example, *model.Refusal) {
	var none model.Example
	if number == 0 {
		gap := c.firstGap()
		if gap < 0 {
			return 0, none, model.Refuse("nothing_to_link", "every criterion of %s has a scenario", r.ID)
		}
		if (coverage{matches: c.matches[gap+1:]}).firstGap() >= 0 {
			return 0, none, model.Refuse("which_criterion", "several criteria of %s have no scenario; the first is number %d", r.ID, gap+1)
		}
		number = gap + 1
	}
	if number < 1 || number > len(r.Criteria) {
		return 0, none, model.Refuse("which_criterion", "%s has criteria 1 to %d, and no number %d", r.ID, len(r.Criteria), number)
	}
	candidates := c.spare()
	if scenario != "" {
		candidates = slices.DeleteFunc(slices.Clone(c.examples), func(example model.Example) bool {
			return example.Name != scenario && fmt.Sprintf("%s:%d", example.File, example.Line) != scenario
		})
	}
	if len(candidates) == 1 {
		return number - 1, candidates[0], nil
	}
	choices := make([]string, len(c.examples))
	for i, example := range c.examples {
		choices[i] = fmt.Sprintf("%q (%s:%d)", example.Name, example.File, example.Line)
	}
	return 0, none, model.Refuse("which_scenario", "%d scenarios fit, not one; those tagged %s are: %s",
		len(candidates), r.Tag(), cmp.Or(strings.Join(choices, ", "), "none"))
}
