package form

import (
	"bdd/model"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/field"
	"bdd/ui/workbench/pager"
	"bdd/ui/workbench/words"
)

// Rows draws the form, scrolled to the cursor and the remarks under it.
func (f *Form) Rows(width, height int, glyphs *themes.Glyphs) []canvas.Line {
	const margin = 8
	indent := canvas.Line{}.Pad(margin, themes.Plain)
	parts, rest := words.Split(f.Wording(), f.findings, f.plans)
	var rows []canvas.Line
	focusEnd := 0
	for i, input := range f.fields {
		part := words.Part{Field: model.FieldCriterion, Text: input.Text()}
		if i < firstCriterion || !blank(input) {
			part, parts = parts[0], parts[1:]
		}
		part.Index = i - firstCriterion
		label, line := canvas.Text(themes.Muted, "  "+part.Label()), part.Line()
		if i == f.focus {
			label, line = canvas.Text(themes.Accent, glyphs.Pointer+" "+part.Label()), input.WithCursor(line)
		}
		if part.Text == "" {
			line = line.Add(themes.Muted, example(i, len(f.fields)))
		}
		var page pager.Page
		page.Hang(label.Pad(margin, themes.Plain), line)
		if i == f.focus {
			for _, step := range f.offered() {
				page.Hang(indent.Add(themes.Muted, "existing step: "), canvas.Text(themes.Tag, step))
			}
		}
		part.Remarks(&page, indent, glyphs)
		rows = append(rows, page.Flat(width)...)
		if i == f.focus {
			focusEnd = len(rows)
		}
		rows = append(rows, nil)
	}
	var page pager.Page
	words.Findings(&page, indent, rest, glyphs)
	rows = append(rows, page.Flat(width)...)

	if f.OnLast() {
		focusEnd = len(rows)
	}
	f.overflow = len(rows) - height
	f.top = max(0, min(max(f.top, focusEnd-height), f.overflow, field.CursorRow(rows)))
	return rows[f.top:]
}

// example stands in an empty field. It is bracketed, because not every theme has dim text.
func example(index, fields int) string {
	switch {
	case index == 0:
		return "(a few words that name the behaviour)"
	case index == 1:
		return "(e.g. As a shopper, I want my total so that I can pay)"
	case fields == firstCriterion+1:
		return `(e.g. Given "1,2", when add is called, then the result is 3)`
	}
	return "(another criterion, or enter to finish)"
}
