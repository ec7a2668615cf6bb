package workbench

import (
	"context"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/tdd"
	"bdd/themes"
	"bdd/ui/workbench/canvas"
	"bdd/ui/workbench/layout"
	"bdd/ui/workbench/pager"
)

// app is the Bubble Tea model. Update decides, commands wait and View draws.
type app struct {
	Options
	ctx     context.Context
	events  *model.Subscription
	running sync.RWMutex // read-locked by each command that must end before Run does
	now     func() time.Time
	after   func(time.Duration, func(time.Time) tea.Msg) tea.Cmd

	theme, projectorTheme *themes.Theme
	glyphs                *themes.Glyphs
	canvas                canvas.Canvas
	width, height         int
	frame                 layout.Frame
	footer                []canvas.Line
	focus                 layout.Pane
	zoom                  bool
	pagers                [layout.Panes]pager.Pager

	loader
	snapshot  model.Snapshot
	runCounts model.Counts // of the snapshot's run
	detail    tdd.Detail   // of the selected requirement
	backlog   backlog
	review    review
	tests     tests
	llm       modelState
	console   *console

	keys     []binding
	lastKey  string
	overlay  overlay
	question *question
	jobs     []*job
	ticking  bool
	unwatch  context.CancelFunc // set while tests rerun on save
	problem  *model.Refusal     // stays until it is dismissed or outgrown
	notice   string             // stays until the next key
	journal  []model.Activity   // what happened here, oldest first
}

func newApp(ctx context.Context, options Options) (*app, error) {
	theme, err := themes.Load(options.Theme)
	if err != nil {
		return nil, err
	}
	glyphs := themes.GlyphsFor(options.ASCII)
	a := &app{Options: options, ctx: ctx, now: time.Now, after: tea.Tick, theme: theme, projectorTheme: theme, glyphs: &glyphs}
	if options.Theme == "" && theme.Name != "mono" {
		if a.projectorTheme, err = themes.Load("projector"); err != nil {
			return nil, err
		}
	}
	a.keys, a.events = a.keyTable(), options.Engine.Bus().Subscribe()
	a.review.seen = map[string]bool{}
	return a, nil
}

// close waits for the commands to see that the context is done.
func (a *app) close() {
	a.running.Lock()
	defer a.running.Unlock()
	a.events.Close()
}

// Init starts everything that the first frame does not wait for.
func (a *app) Init() tea.Cmd {
	return tea.Batch(a.reload(a.showSubject), a.listen(), a.observe(), a.findModel())
}

// Update routes a message, and then lays the screen out.
func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case outcome:
		cmd = msg()
	case tea.KeyMsg:
		cmd = a.input(msg)
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
		a.cancelQuestion()
	case tea.BlurMsg:
		a.cancelQuestion()
	case tea.ResumeMsg:
		cmd = tea.Batch(tea.WindowSize(), a.reload(nil))
	}
	a.arrange()
	return a, tea.Batch(cmd, a.watchEnd(), a.keepTicking())
}

// arrange sizes every pane.
func (a *app) arrange() {
	a.footer = a.footerRows()
	a.frame = layout.Arrange(a.layoutRequest())
	for pane, content := range a.frame.Content {
		if layout.Pane(pane) == layout.Diff && a.reviewing() {
			_, content = content.CutTop(1) // for the strip of parts
		}
		a.pagers[pane].Resize(content.W, content.H)
	}
	a.pagers[layout.Backlog].Reveal(a.backlog.cursor)
}

func (a *app) layoutRequest() layout.Request {
	return layout.Request{
		Width: a.width, Height: a.height, Footer: len(a.footer),
		Focus: a.focus, Zoom: a.zoom, Projector: a.Projector, Bar: a.barRows(), Needs: a.needs,
	}
}

// needs is how many rows a pane asks for. One pane of each column asks for all,
// so that the borders stay still while the cursor moves through the backlog.
func (a *app) needs(pane layout.Pane, width, limit int) int {
	main := layout.Gherkin
	if a.reviewing() || a.llm.streaming() {
		main = layout.Diff
	}
	switch {
	case pane == main || pane == layout.Critique:
		return limit
	case pane == layout.Backlog:
		return max(limit/5, a.pagers[pane].Needs(width, limit))
	case pane != a.focus && main == layout.Diff:
		return 0 // the gate has the column
	case pane != a.focus && pane == layout.Diff:
		if len(a.snapshot.Activity) == 0 && !a.delivering() {
			return 0
		}
		limit /= 8 // enough to follow what an agent or the model is doing
	}
	return max(1, a.pagers[pane].Needs(width, limit))
}
