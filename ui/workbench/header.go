package workbench

import (
	"cmp"
	"strings"

	"bdd/model"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
)

// stageName places the project in the loop, for the header.
func (a *app) stageName() string {
	switch set, next := a.review.current(), a.snapshot.Next.Action; {
	case set.Kind == model.TestsChange:
		return "review"
	case set.Kind == model.WordingChange, a.form() != nil, next == model.DoDraft, next == model.DoReword, next == model.DoGenerate:
		return "spec"
	case a.snapshot.Phase == model.Start && next == model.DoTest:
		return "red"
	case a.snapshot.Phase == model.Start:
		return "spec"
	}
	return strings.ToLower(string(a.snapshot.Phase))
}

func (a *app) loopLine() canvas.Line {
	var line canvas.Line
	current := a.stageName()
	grounds := []themes.Role{themes.AccentBar, themes.GateBar, themes.RedBar, themes.GreenBar, themes.AccentBar}
	for i, name := range []string{"spec", "review", "red", "green", "refactor"} {
		if i > 0 {
			line = line.Add(themes.Muted, " "+a.glyphs.Arrow+" ")
		}
		switch {
		case name == current && a.ASCII:
			line = append(line, canvas.Span{Text: "[" + strings.ToUpper(name) + "]", Ground: grounds[i]})
		case name == current:
			line = append(line, canvas.Span{Text: " " + strings.ToUpper(name) + " ", Ground: grounds[i]})
		case a.Projector:
			line = line.Add(themes.Plain, strings.ToUpper(name))
		default:
			line = line.Add(themes.Muted, name)
		}
	}
	return line
}

func (a *app) drawHeader() {
	row := a.frame.Header.Inset(1, 0)
	if a.frame.Mode == layout.Projector {
		if a.lastKey != "" {
			row = a.canvas.PutRight(row, canvas.Text(themes.Plain, " key ").Join(canvas.Text(themes.Plain, " "+a.lastKey+" ").On(themes.AccentBar)))
		}
		if a.unwatch != nil {
			row = a.canvas.PutRight(row, canvas.Text(themes.Accent, " watching "))
		}
		loop := a.loopLine()
		if loop.Width() > row.W {
			loop = canvas.Text(themes.Accent, "["+strings.ToUpper(a.stageName())+"]")
		}
		a.canvas.Put(row, loop)
		return
	}
	loop := a.loopLine()
	left, rest := row.CutLeft((row.W - loop.Width()) / 2)
	middle, right := rest.CutLeft(loop.Width())
	name := canvas.Text(themes.Accent, "bdd  ").Add(themes.Strong, a.snapshot.Project).Add(themes.Muted, "  "+cmp.Or(a.next().Requirement, a.snapshot.Current))
	a.canvas.Put(left, name.Fit(left.W-2, a.glyphs.Ellipsis))
	a.canvas.Put(middle, loop)
	a.canvas.PutRight(right, canvas.Text(themes.Muted, a.modelWords()).Fit(right.W-2, a.glyphs.Ellipsis))
}

func (a *app) modelWords() string {
	switch {
	case a.llm.model != "":
		return "model " + a.llm.model
	case a.Assistant != nil && a.llm.missing == nil:
		return "model " + a.glyphs.Ellipsis
	}
	return "no model"
}
