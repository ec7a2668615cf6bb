package workbench

import (
	"reflect"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

const (
	briskFlush = 2 * time.Millisecond
	briskFor   = 6 * briskFlush
	idleFlush  = 100 * time.Millisecond
)

// paced flushes a frame as soon as it is drawn, and seldom wakes otherwise.
//
// Bubble Tea v1 flushes on a ticker with one fixed rate, and no rate is both
// quick and cheap: its default of 60 holds a key for up to 17 ms, and costs
// about 1% of a core all day. It has no API for that ticker, so this reaches
// the field by name. Its public alternative, to run with no renderer, also gives
// up raw mode, resizing and suspending.
type paced struct {
	*app
	program *tea.Program

	mu    sync.Mutex
	relax *time.Timer // pending while the ticker is brisk
}

func (p *paced) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	_, cmd := p.app.Update(msg)
	return p, cmd
}

// flushTicker is the private field. A test fails if a new version changes it.
func flushTicker(program *tea.Program) reflect.Value {
	return reflect.ValueOf(program).Elem().FieldByName("renderer").Elem().Elem().FieldByName("ticker")
}

func (p *paced) View() string {
	frame := p.app.View()
	ticker := (*time.Ticker)(flushTicker(p.program).UnsafePointer())

	p.mu.Lock()
	defer p.mu.Unlock()
	// Resetting a brisk ticker would put off the flush for as long as frames keep coming.
	if p.relax == nil || !p.relax.Stop() {
		ticker.Reset(briskFlush)
	}
	var relax *time.Timer
	relax = time.AfterFunc(briskFor, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.relax == relax {
			ticker.Reset(idleFlush)
		}
	})
	p.relax = relax
	return frame
}
