package workbench

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/spec/trace"
	"bdd/tdd"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/pager"
	"bdd/ui/workbench/words"
)

// summary is the page on which a gate is decided: the wording, or each
// criterion with what checks it, and a line for each folded file.
func (a *app) summary(set stagedSet) pager.Page {
	page := a.setHeading(set)
	switch {
	case set.Kind == model.WordingChange && set.Requirement == "" && len(a.review.sets) == 1: // so every staged row is its own
		for _, row := range a.snapshot.Rows {
			if row.Staged {
				page.Hang(canvas.Text(themes.Muted, row.ID+" "), canvas.Text(themes.Plain, row.Title).Add(themes.Muted, "  "+string(row.Status)))
			}
		}
	case set.detail.ID == "":
	case set.retires() && !set.reworded():
		a.wording(&page, tdd.Detail{Row: model.Row{Requirement: set.detail.Requirement}}, canvas.Text(themes.Removed, "GONE "))
	case set.Kind == model.WordingChange:
		a.wasAndNow(&page, set.detail)
	default:
		for i, criterion := range set.detail.Criteria {
			a.checkedBy(&page, i, criterion, set.Mark)
		}
	}
	if page.Gap(); len(set.folded()) > 0 {
		page.Add(canvas.Text(themes.Accent, "Folded files").Add(themes.Muted, "  enter opens them"))
	}
	for _, file := range set.folded() {
		page.Hang(canvas.Text(themes.Muted, a.glyphs.Arrow+" "), canvas.Text(themes.Plain, file.Path+" ").Join(lineCounts(file)).Add(themes.Muted, "  "+file.Summary))
	}
	return page
}

var authors = map[model.Author]string{model.Agent: "  by an agent", model.LocalModel: "  by the model"}

// setHeading is what the reviewer must know before reading, and again before deciding.
func (a *app) setHeading(set stagedSet) pager.Page {
	page := pager.Page{{Text: canvas.Text(themes.Strong, set.Summary).Add(themes.Muted, authors[set.Author])}}
	for _, note := range set.Notes {
		a.warn(&page, note)
	}
	page.Gap()
	return page
}

// wasAndNow shows gate 1 as words, which are easier to judge than JSON.
func (a *app) wasAndNow(page *pager.Page, detail tdd.Detail) {
	now, label := detail.Wording, "NOW  "
	if detail.New {
		label = "NEW  "
	}
	if detail.Was != nil {
		parts, _ := words.Split(*detail.Was, nil, nil)
		for _, part := range parts {
			if part.Text != "" && part.Text != now.Title && part.Text != now.Story && !slices.Contains(now.Criteria, part.Text) {
				page.Hang(canvas.Text(themes.Removed, "WAS  "), canvas.Text(themes.Removed, part.Text))
			}
		}
		page.Gap()
	}
	a.wording(page, detail, canvas.Text(themes.Added, label))
}

// checkedBy appends a criterion with its test: how that is made, or at a mark how it fared.
func (a *app) checkedBy(page *pager.Page, index int, criterion tdd.CriterionDetail, mark bool) {
	part := words.Part{Field: model.FieldCriterion, Index: index, Text: criterion.Text}
	label, scenario := canvas.Text(themes.Muted, part.Label()+" "), criterion.Scenario
	if mark && scenario != nil && scenario.Result != nil {
		sign, role := a.outcomeSign(scenario.Result.Outcome)
		label = canvas.Text(role, sign+" ").Join(label)
	}
	page.Hang(label, part.Line())
	indent := canvas.Line{}.Pad(label.Width(), themes.Plain)
	switch {
	case scenario == nil:
		page.Hang(indent.Add(themes.Warning, a.glyphs.Warn+" "), canvas.Text(themes.Warning, "no scenario stands for it"))
		return
	case trace.StepsDigest(scenario.Steps) != trace.CriterionDigest(criterion.Text):
		page.Hang(indent.Add(themes.Muted, "checked as: "), stepsLine(slices.Concat(scenario.Background, scenario.Steps)))
	}
	if !mark && criterion.Route != "" {
		part.Plan = &criterion.PlannedCriterion
		part.Remarks(page, indent, a.glyphs)
	}
}

// stepsLine says a scenario's steps as one sentence, in the way of a criterion.
func stepsLine(steps []model.Step) canvas.Line {
	clauses := make([]string, len(steps))
	for i, step := range steps {
		if i > 0 {
			step.Keyword = model.Keyword(strings.ToLower(string(step.Keyword)))
		}
		clauses[i] = step.String()
	}
	return words.Part{Field: model.FieldCriterion, Text: strings.Join(clauses, ", ")}.Line()
}
