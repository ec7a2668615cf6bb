// Package form edits a requirement's wording, and critiques it on each keystroke.
package form

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/field"
	"bdd/ui/workbench/words"
)

// Critic judges unsaved wording.
type Critic func(model.Wording) ([]model.Finding, []model.PlannedCriterion)

// firstCriterion is the index of the field after the title and the story.
const firstCriterion = 2

// Form is a title, a story and criteria, with always one empty criterion last.
type Form struct {
	fields   []*field.Field
	focus    int
	critic   Critic
	findings []model.Finding
	plans    []model.PlannedCriterion
	steps    []string // the project's own
	top      int
	overflow int // rows that did not fit
}

// New returns a form that holds some wording.
func New(w model.Wording) *Form {
	f := &Form{}
	f.Set(w)
	return f
}

// Set replaces the wording.
func (f *Form) Set(w model.Wording) {
	f.fields, f.focus = nil, 0
	for _, text := range append([]string{w.Title, w.Story}, w.Criteria...) {
		f.fields = append(f.fields, field.New(text))
	}
	f.changed()
}

// Judge starts the critique, which may take a moment to get ready.
func (f *Form) Judge(critic Critic) {
	f.critic = critic
	f.changed()
}

// Wording is what has been typed, without the empty criteria.
func (f *Form) Wording() model.Wording {
	w := model.Wording{Title: f.fields[0].Text(), Story: f.fields[1].Text()}
	for _, criterion := range f.fields[firstCriterion:] {
		if !blank(criterion) {
			w.Criteria = append(w.Criteria, criterion.Text())
		}
	}
	return w
}

// Faults counts what would stop tests from being built on the parts typed so far.
func (f *Form) Faults() int { return words.Blocking(f.findings) + words.Unbuildable(f.plans) }

// Tally sums the critique up, once there is something to judge.
func (f *Form) Tally(glyphs *themes.Glyphs) canvas.Line {
	if len(f.findings) == 0 && len(f.Wording().Criteria) == 0 {
		return nil
	}
	return words.Tally(f.findings, f.plans, glyphs)
}

// ShowFault moves to the first field whose structure is wrong, and names it.
func (f *Form) ShowFault() (label string, found bool) {
	parts, _ := words.Split(f.Wording(), f.findings, nil)
	at := slices.IndexFunc(parts, func(part words.Part) bool {
		return slices.ContainsFunc(part.Findings, func(finding model.Finding) bool { return finding.Blocks() && finding.Category == model.Structure })
	})
	if at < 0 {
		return "", false
	}
	f.Move(-len(f.fields)) // which drops the empty criteria, so that fields and parts line up
	f.Move(at)
	return parts[at].Label(), true
}

// Progress is how far the rows last drawn were scrolled, and whether they can be.
func (f *Form) Progress() (fraction float64, scrolls bool) {
	return float64(f.top) / float64(max(1, f.overflow)), f.overflow > 0
}

// Suggestion is a phrasing that would compile for the criterion under the cursor, or "".
func (f *Form) Suggestion() string {
	// Only the field under the cursor can be empty before the last, and it then has no plan.
	if at := f.focus - firstCriterion; at >= 0 && at < len(f.plans) && !blank(f.fields[f.focus]) {
		return f.plans[at].Hint
	}
	return ""
}

// TakeSuggestion puts the Suggestion in the place of what was typed.
func (f *Form) TakeSuggestion() {
	f.fields[f.focus].Set(f.Suggestion())
	f.changed()
}

// OnLast reports whether the cursor is in the empty criterion at the end.
func (f *Form) OnLast() bool { return f.focus == len(f.fields)-1 }

// Move goes to another field, and stops at either end.
func (f *Form) Move(by int) {
	f.focus = max(0, min(f.focus+by, len(f.fields)-1))
	f.tidy()
}

// Key types into the focused field. Pasted lines become a criterion each.
func (f *Form) Key(key tea.KeyMsg) {
	if key.Paste && f.focus >= firstCriterion {
		lines := strings.FieldsFunc(string(key.Runes), func(r rune) bool { return r == '\n' || r == '\r' })
		for i, line := range lines {
			if i > 0 {
				f.focus++
				f.fields = slices.Insert(f.fields, f.focus, field.New(""))
			}
			f.fields[f.focus].Key(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(line), Paste: true})
		}
	} else {
		f.fields[f.focus].Key(key)
	}
	f.changed()
}

// tidy drops the empty criteria that the cursor has left, and keeps one last.
func (f *Form) tidy() {
	for i := len(f.fields) - 1; i >= firstCriterion; i-- {
		if blank(f.fields[i]) && i != f.focus {
			f.fields = slices.Delete(f.fields, i, i+1)
			if i < f.focus {
				f.focus--
			}
		}
	}
	if last := len(f.fields) - 1; last < firstCriterion || !blank(f.fields[last]) {
		f.fields = append(f.fields, field.New(""))
	}
}

func (f *Form) changed() {
	f.tidy()
	if f.critic == nil {
		return
	}
	w := f.Wording()
	f.findings, f.plans = f.critic(w)
	// A part that is still empty shows an example, not a complaint.
	f.findings = slices.DeleteFunc(slices.Clone(f.findings), func(finding model.Finding) bool {
		if span := finding.Span; span.Field != model.FieldNone && span.Field != model.FieldCriteria {
			return span.Of(w) == ""
		}
		return len(w.Criteria) == 0
	})
}

func blank(f *field.Field) bool { return strings.TrimSpace(f.Text()) == "" }
