package workbench

import (
	"cmp"

	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/pager"
)

// welcome is the opening screen: the loop, the version and the model found.
func (a *app) welcome() pager.Page {
	var page pager.Page
	page.Add(canvas.Text(themes.Accent, "bdd").Add(themes.Muted, " "+a.Version), nil)
	for _, step := range []struct {
		role       themes.Role
		name, what string
	}{
		{themes.Accent, "SPEC", "Say what it should do. You approve the wording."},
		{themes.Warning, "REVIEW", "Each criterion becomes a test. You approve those."},
		{themes.Failing, "RED", "The tests fail, which shows that they can."},
		{themes.Passing, "GREEN", "Write the code that makes them pass."},
		{themes.Keyword, "REFACTOR", "Tidy up while the bar stays green."},
	} {
		page.Hang(canvas.Text(step.role, step.name).Pad(10, themes.Plain), canvas.Text(themes.Plain, step.what))
	}
	page.Gap()
	page.Hang(canvas.Text(themes.Muted, "Model").Pad(10, themes.Plain), canvas.Text(themes.Muted, cmp.Or(a.needModel(), a.llm.model)))
	return page
}

func (a *app) welcoming() bool {
	return a.loaded && len(a.snapshot.Rows) == 0 && !a.reviewing() && !a.llm.streaming() && a.focus == layout.Backlog
}

func (a *app) drawWelcome() {
	page, area := a.welcome(), a.frame.Body.Inset(1, 0)
	closing := canvas.Text(themes.Strong, a.whyNoRows())
	if a.snapshot.Problem != nil && a.hasProject() {
		page = nil // this is no new project
	}
	page.Add(nil, closing)
	width := min(area.W, 62)
	rows := page.Flat(width)
	if len(rows) > area.H {
		rows = closing.Wrap(width)
	}
	a.canvas.PutRows(area.Center(width, len(rows)), rows)
}
