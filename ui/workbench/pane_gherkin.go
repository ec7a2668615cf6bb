package workbench

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/tdd"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/pager"
	"bdd/ui/workbench/syntax"
)

// showGherkin fills the Gherkin pane with the files that hold the selected
// requirement's scenarios, and scrolls to the first of those.
func (a *app) showGherkin(fromTop bool) {
	window := &a.pagers[layout.Gherkin]
	if len(a.detail.Features) == 0 {
		text := "No scenarios yet."
		if a.detail.Progress == model.Ready {
			text += " s generates them from the criteria."
		}
		page := pager.Page{{Text: canvas.Text(themes.Plain, text)}, {}}
		if a.backlog.done == 0 && a.snapshot.Problem == nil {
			page = append(page, a.welcome()...)
		}
		window.Show(page)
		window.Goto(0)
		return
	}
	var files pager.Sequence
	for i, feature := range a.detail.Features {
		if i > 0 {
			files = append(files, pager.Page{{}, {Text: canvas.Text(themes.Strong, feature.Path)}})
		}
		files = append(files, a.newFeatureText(feature))
	}
	if window.Show(files); fromTop {
		window.Goto(a.detail.Scenarios[0].Line - 2) // its tag is on the line above
	}
}

// featureText is a feature file with results in its margin, as a pager's document.
type featureText struct {
	lines  []string
	states []syntax.State
	signs  map[int]canvas.Line // by line number
	asides map[int]canvas.Line
}

func (a *app) newFeatureText(feature tdd.FeatureText) featureText {
	source := strings.TrimPrefix(strings.ReplaceAll(string(feature.Source), "\r\n", "\n"), "\ufeff")
	text := featureText{lines: strings.Split(strings.TrimRight(source, "\n"), "\n"), signs: map[int]canvas.Line{}, asides: map[int]canvas.Line{}}
	var state syntax.State
	for _, line := range text.lines {
		text.states = append(text.states, state)
		_, state = syntax.Gherkin(line, state)
	}
	for _, scenario := range a.detail.Scenarios {
		if scenario.File != feature.Path {
			continue
		}
		text.signs[scenario.Line], text.asides[scenario.Line] = canvas.Text(themes.Muted, a.glyphs.Todo+" "), canvas.Text(themes.Muted, "not run")
		result := scenario.Result
		if result == nil {
			continue
		}
		sign, role := a.outcomeSign(result.Outcome)
		word := string(result.Outcome)
		if a.snapshot.Stale {
			role, word = themes.Muted, word+" before"
		}
		text.signs[scenario.Line], text.asides[scenario.Line] = canvas.Text(role, sign+" "), canvas.Text(role, word)
		ownStep := slices.ContainsFunc(scenario.Steps, func(step model.Step) bool { return step.Line == result.StepLine })
		if ownStep && result.Actual != "" && result.StepLine > scenario.Line && !a.snapshot.Stale {
			text.asides[result.StepLine] = canvas.Text(role, "got "+result.Actual)
		}
	}
	return text
}

func (t featureText) Len() int { return len(t.lines) }

func (t featureText) Rows(item, width int) []canvas.Line {
	margin, own := t.signs[item+1]
	if !own {
		margin = canvas.Text(themes.Plain, "  ")
	}
	line, _ := syntax.Gherkin(t.lines[item], t.states[item])
	rows := line[1:].Hang(margin.Join(line[:1].Fit(width/3, "")), width) // the first span is the indent
	if aside, end := t.asides[item+1], len(rows)-1; aside != nil && rows[end].Width()+1+aside.Width() <= width {
		rows[end] = rows[end].Pad(width-aside.Width(), themes.Plain).Join(aside)
	}
	return rows
}

func (a *app) gherkinHeading() (title string, aside canvas.Line) {
	if len(a.detail.Features) == 0 {
		return "", nil
	}
	if a.detail.Features[0].Staged {
		aside = canvas.Text(themes.Warning, "staged")
	}
	return a.detail.Features[0].Path, aside
}
