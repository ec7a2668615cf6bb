// Package words shows a requirement's wording with its critique, the same way
// in the form, in the critique pane and at the gate.
package words

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/pager"
	"bdd/ui/workbench/syntax"
)

// Part is one field of a wording, and what is known about it.
type Part struct {
	Field    model.Field
	Index    int // of a criterion
	Text     string
	Findings []model.Finding
	Plan     *model.PlannedCriterion // of a criterion, when known
}

// Split deals findings and plans to the title, the story and each criterion.
// rest is the findings about the requirement as a whole, and those that were waived.
func Split(w model.Wording, findings []model.Finding, plans []model.PlannedCriterion) (parts []Part, rest []model.Finding) {
	parts = []Part{{Field: model.FieldTitle, Text: w.Title}, {Field: model.FieldStory, Text: w.Story}}
	for i, text := range w.Criteria {
		part := Part{Field: model.FieldCriterion, Index: i, Text: text}
		if i < len(plans) {
			part.Plan = &plans[i]
		}
		parts = append(parts, part)
	}
	for _, finding := range findings {
		at := -1
		switch span := finding.Span; {
		case finding.Waived != "":
		case span.Field == model.FieldTitle:
			at = 0
		case span.Field == model.FieldStory:
			at = 1
		case span.Field == model.FieldCriterion && span.Index < len(w.Criteria):
			at = 2 + span.Index
		}
		if at < 0 {
			rest = append(rest, finding)
		} else {
			parts[at].Findings = append(parts[at].Findings, finding)
		}
	}
	return parts, rest
}

// Label names the part in a margin.
func (p Part) Label() string {
	switch p.Field {
	case model.FieldTitle:
		return "Title"
	case model.FieldStory:
		return "Story"
	}
	return "AC" + strconv.Itoa(p.Index+1)
}

// Line is the part's text with the words at fault underlined.
func (p Part) Line() canvas.Line {
	line := canvas.Text(themes.Plain, p.Text)
	switch p.Field {
	case model.FieldTitle:
		line = canvas.Text(themes.Strong, p.Text)
	case model.FieldCriterion:
		line = syntax.Criterion(p.Text)
	}
	for _, finding := range p.Findings {
		// Underlining a whole sentence would point at nothing.
		if finding.Span.End-finding.Span.Start == len(p.Text) {
			continue
		}
		line = line.Restyle(finding.Span.Start, finding.Span.End, func(span *canvas.Span) {
			if finding.Blocks() {
				span.Role = themes.Fault
			} else if span.Role != themes.Fault {
				span.Role = themes.Doubt
			}
		})
	}
	return line
}

// Remarks appends the part's findings and how it will be tested.
func (p Part) Remarks(page *pager.Page, indent canvas.Line, glyphs *themes.Glyphs) {
	Findings(page, indent, p.Findings, glyphs)
	if p.Plan == nil || slices.ContainsFunc(p.Findings, model.Finding.Blocks) {
		return
	}
	if p.Plan.Route != model.RoutePending {
		page.Hang(indent.Add(themes.Passing, glyphs.Pass+" "), routeLine(*p.Plan))
		return
	}
	sign, role, text := canvas.Text(themes.Warning, glyphs.Todo+" "), themes.Muted, "needs steps written by hand"
	if unbuildable(*p.Plan) {
		sign, role, text = canvas.Text(themes.Failing, glyphs.Fail+" "), themes.Failing, "cannot be tested in these words"
	}
	if p.Plan.Why != "" {
		text += ": " + p.Plan.Why
	}
	page.Hang(indent.Join(sign), canvas.Text(role, text))
	if p.Plan.Hint != "" {
		page.Hang(indent.Add(themes.Plain, "  "), canvas.Text(themes.Muted, "This would compile: ").Add(themes.Plain, p.Plan.Hint))
	}
}

// routeLine says how a criterion is tested, and what that calls if it is compiled.
func routeLine(plan model.PlannedCriterion) canvas.Line {
	lead := "compiles to "
	switch plan.Route {
	case model.RouteExisting:
		return canvas.Text(themes.Muted, "uses existing steps")
	case model.RouteModel:
		lead = "compiles, as the model read it, to "
	}
	return canvas.Text(themes.Muted, lead).Add(themes.Tag, cmp.Or(plan.Meaning, "a test"))
}

// Findings appends each finding and its fix, the blocking ones first. Those that
// were waived share a line for each reason.
func Findings(page *pager.Page, indent canvas.Line, findings []model.Finding, glyphs *themes.Glyphs) {
	add := func(sign string, role themes.Role, finding model.Finding) {
		page.Hang(indent.Add(role, sign+" "), canvas.Text(role, finding.Message))
		if finding.Fix != "" {
			page.Hang(indent.Add(themes.Plain, "  "), canvas.Text(themes.Muted, finding.Fix))
		}
	}
	var advice []model.Finding
	var reasons []string
	rules := map[string][]string{} // by reason
	for _, finding := range findings {
		switch reason := finding.Waived; {
		case finding.Blocks():
			add(glyphs.Fail, themes.Failing, finding)
		case reason == "":
			advice = append(advice, finding)
		case rules[reason] == nil:
			reasons, rules[reason] = append(reasons, reason), []string{finding.Rule}
		case !slices.Contains(rules[reason], finding.Rule):
			rules[reason] = append(rules[reason], finding.Rule)
		}
	}
	for _, finding := range advice {
		add(glyphs.Warn, themes.Warning, finding)
	}
	for _, reason := range reasons {
		page.Hang(indent.Add(themes.Muted, glyphs.Pass+" "), canvas.Text(themes.Muted, "Waived ("+strings.Join(rules[reason], ", ")+"): "+reason))
	}
}

// Blocking counts the findings that stop the loop.
func Blocking(findings []model.Finding) int { return count(findings, model.Finding.Blocks) }

// Unbuildable counts the criteria for which no test will be generated.
func Unbuildable(plans []model.PlannedCriterion) int { return count(plans, unbuildable) }

func unbuildable(plan model.PlannedCriterion) bool { return plan.Mixes || plan.Clashes }

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

// Tally counts the most serious kind of fault.
func Tally(findings []model.Finding, plans []model.PlannedCriterion, glyphs *themes.Glyphs) canvas.Line {
	if n := Blocking(findings); n > 0 {
		return canvas.Text(themes.Failing, glyphs.Fail+" "+strconv.Itoa(n)+" blocking")
	}
	if n := Unbuildable(plans); n > 0 {
		return canvas.Text(themes.Failing, glyphs.Fail+" "+strconv.Itoa(n)+" to reword")
	}
	if n := count(plans, func(plan model.PlannedCriterion) bool { return plan.Route == model.RoutePending }); n > 0 {
		return canvas.Text(themes.Warning, glyphs.Todo+" "+strconv.Itoa(n)+" by hand")
	}
	if n := count(findings, func(finding model.Finding) bool { return finding.Waived == "" }); n > 0 {
		return canvas.Text(themes.Warning, glyphs.Warn+" "+strconv.Itoa(n)+" advice")
	}
	return canvas.Text(themes.Passing, glyphs.Pass+" clean")
}
