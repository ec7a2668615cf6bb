package workbench

import (
	"math"
	"slices"
	"strings"

	"bdd/model"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
)

// footerRows is the status, the next step and the keys: three rows, or more
// where a message has to wrap.
func (a *app) footerRows() []canvas.Line {
	if q := a.question; q != nil {
		var keys canvas.Line
		if q.armed {
			keys = canvas.Text(themes.Accent, " y").Add(themes.Plain, " "+q.verb).Add(themes.Muted, "   any other key cancels")
		}
		return slices.Concat(a.banner(themes.AccentBar, q.text, math.MaxInt), a.message(nil, canvas.Text(themes.Plain, q.effect), math.MaxInt), []canvas.Line{keys})
	}
	return slices.Concat(a.statusRows(), a.nextRows(), []canvas.Line{a.keysRow()})
}

// message wraps text beside a label, in at most limit rows.
func (a *app) message(label, text canvas.Line, limit int) []canvas.Line {
	rows := text.Hang(canvas.Text(themes.Plain, " ").Join(label), a.width-1)
	if len(rows) > limit { // a later row's first span is its indent
		rows[limit-1] = rows[limit-1].Join(rows[limit][1:]).Fit(a.width-1, a.glyphs.Ellipsis)
		rows = rows[:limit]
	}
	return rows
}

func (a *app) banner(ground themes.Role, text string, limit int) []canvas.Line {
	rows := a.message(nil, canvas.Text(themes.Plain, text), limit)
	for i, row := range rows {
		rows[i] = row.On(ground).Pad(a.width, ground)
	}
	return rows
}

// room is how many rows one message may take.
func (a *app) room() int { return max(1, min(a.height/7, 4)) }

func (a *app) nextRows() []canvas.Line {
	var rows []canvas.Line
	if a.notice != "" {
		rows = a.message(canvas.Text(themes.Warning, a.glyphs.Warn+" "), canvas.Text(themes.Warning, a.notice), a.room()+1)
	}
	if line, ok := a.overlay.(*lineInput); ok {
		label := canvas.Text(themes.Accent, " "+line.label+" ").Fit(a.width/2, a.glyphs.Ellipsis)
		return append(rows, line.field.Row(label, a.width))
	}
	if rows != nil {
		return rows
	}
	next := a.next()
	text := canvas.Text(themes.Plain, sentence(next.Why))
	switch {
	case a.form() != nil && a.form().Faults() > 0:
		text = canvas.Text(themes.Plain, "Mend what is marked "+a.glyphs.Fail+". No test is built on it as it stands.")
	case a.form() != nil:
		text = canvas.Text(themes.Plain, "Stage the wording. You review it at gate 1 before anything is written.")
	case a.hanging():
		text = canvas.Text(themes.Warning, "The last run took "+seconds(a.snapshot.Run.Duration)+". If your code may never return, stop this one.")
	case a.needStep() != "":
		text = canvas.Text(themes.Muted, "Wait, or look around.")
	case next.Action == model.DoReview && a.review.allSeen():
		text = canvas.Text(themes.Plain, "Decide. "+effect(a.review.current().ChangeSet))
	case next.Action == model.DoReview:
		text = canvas.Text(themes.Plain, "Read on to the end. "+effect(a.review.current().ChangeSet))
	case next.Action == model.DoReword && a.critiquing(next.Requirement):
		text = canvas.Text(themes.Plain, "Reword "+next.Requirement+", so that a test can check it.")
	case next.Shell != "":
		text = text.Add(themes.Strong, " "+next.Shell)
	case next.At.File != "" && next.Action != model.DoReword && !strings.Contains(next.Why, next.At.File):
		text = text.Add(themes.Muted, "  "+next.At.Place())
	}
	return a.message(canvas.Text(themes.Accent, "Next  "), text, a.room())
}

func briefKeys(keys string) string {
	return strings.Replace(strings.TrimSuffix(keys, " shift+tab"), "1 2 3 4 5", "1-5", 1)
}

// keysRow offers the keys that make sense now, as many as fit, and always
// the way to help or the way out.
func (a *app) keysRow() canvas.Line {
	hint := func(key, label string) canvas.Line {
		return canvas.Text(themes.Accent, " "+key).Add(themes.Muted, " "+label+" ")
	}
	var row canvas.Line
	help := hint("?", "help")
	if a.overlay != nil {
		help = hint("esc", "close")
	}
	for _, b := range a.keys {
		if b.scope&a.scope() == 0 || b.hint == nil || b.unavailable() != "" {
			continue
		}
		label := b.hint()
		if label == "" {
			continue
		}
		if wider := row.Join(hint(strings.ReplaceAll(briefKeys(b.Help().Key), " ", "/"), label)); wider.Width()+help.Width() <= a.width {
			row = wider
		}
	}
	return row.Pad(a.width-help.Width(), themes.Plain).Join(help)
}
