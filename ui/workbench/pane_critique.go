package workbench

import (
	"bdd/model"
	"bdd/tdd"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/pager"
	"bdd/ui/workbench/words"
)

func (a *app) showCritique(fromTop bool) {
	page := note("Select a requirement to see its wording.")
	if a.detail.ID != "" {
		page = nil
		a.wording(&page, a.detail, nil)
	}
	if a.pagers[layout.Critique].Show(page); fromTop {
		a.pagers[layout.Critique].Goto(0)
	}
}

// wording appends a requirement's words beside a label, each part with its remarks.
func (a *app) wording(page *pager.Page, detail tdd.Detail, label canvas.Line) {
	margin := canvas.Line{}.Pad(label.Width(), themes.Plain)
	parts, rest := words.Split(detail.Wording, detail.Findings, plansOf(detail))
	for _, part := range parts {
		if part.Field == model.FieldCriterion {
			page.Gap()
			label = canvas.Text(themes.Muted, part.Label()+" ").Pad(margin.Width(), themes.Plain)
			if part.Plan != nil && detail.Criteria[part.Index].Scenario != nil && (part.Plan.Meaning == "" || detail.Progress == model.IsDone) {
				part.Plan = nil // its scenario says more than its route
			}
		}
		page.Hang(label, part.Line())
		indent := canvas.Line{}.Pad(label.Width(), themes.Plain)
		part.Remarks(page, indent, a.glyphs)
		label = margin
	}
	page.Gap()
	words.Findings(page, margin, rest, a.glyphs)
}

// plansOf is how each criterion is tested, or nothing in a project with no language.
func plansOf(detail tdd.Detail) (plans []model.PlannedCriterion) {
	for _, criterion := range detail.Criteria {
		if criterion.Route != "" {
			plans = append(plans, criterion.PlannedCriterion)
		}
	}
	return plans
}

func (a *app) critiqueHeading() (title string, aside canvas.Line) {
	if a.detail.ID == "" {
		return "", nil
	}
	return a.detail.ID, words.Tally(a.detail.Findings, plansOf(a.detail), a.glyphs)
}
