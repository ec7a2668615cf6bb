//go:build unix

// Package ptytest runs a program in a real pseudo-terminal and reads its screen.
package ptytest

import (
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience allows for a cold build of godog on a busy machine.
const patience = 3 * time.Minute

// Terminal is a terminal that answers no query, with a program running in it.
type Terminal struct {
	t           testing.TB
	cmd         *exec.Cmd
	master, tty *os.File
	before      *term.State
	drawn       chan struct{}
	exited      chan struct{}

	mu       sync.Mutex
	screen   *vt.Emulator
	modes    map[ansi.Mode]bool
	midFrame bool
	lastSeen string
}

// Start runs cmd in a terminal of this size, until the test ends at the latest.
func Start(t testing.TB, cmd *exec.Cmd, width, height int) *Terminal {
	t.Helper()
	p := &Terminal{
		t: t, cmd: cmd, screen: vt.NewEmulator(width, height), modes: map[ansi.Mode]bool{},
		drawn: make(chan struct{}, 1), exited: make(chan struct{}),
	}
	p.screen.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { p.modes[mode] = true },
		DisableMode: func(mode ansi.Mode) { p.modes[mode] = false },
	})
	// Bubble Tea starts a frame by moving to the first row, and ends it on the last.
	p.screen.RegisterCsiHandler('H', func(position ansi.Params) bool {
		row, _, _ := position.Param(0, 1)
		p.midFrame = row == 1
		return false
	})
	var err error
	p.master, p.tty, err = pty.Open()
	p.must(err)
	p.must(pty.Setsize(p.master, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
	p.before, err = term.GetState(p.tty.Fd())
	p.must(err)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = p.tty, p.tty, p.tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	go func() { _, _ = io.Copy(io.Discard, p.screen) }()
	go func() { _, _ = io.Copy(p, p.master) }()
	p.must(cmd.Start())
	go func() {
		_ = cmd.Wait() // Exit reports the code
		close(p.exited)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGHUP)
		p.Exit()
		_, _ = p.tty.Close(), p.master.Close()
	})
	return p
}

func (p *Terminal) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Write draws the program's output.
func (p *Terminal) Write(output []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case p.drawn <- struct{}{}:
	default:
	}
	return p.screen.Write(output)
}

// Type sends bytes as the keyboard would, all at once.
func (p *Terminal) Type(keys string) {
	p.t.Helper()
	_, err := p.master.WriteString(keys)
	p.must(err)
}

// Resize changes the size of the window.
func (p *Terminal) Resize(width, height int) {
	p.t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.screen.Resize(width, height)
	p.must(pty.Setsize(p.master, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

// Screen is the text on the screen. A frame arrives in pieces, and is not shown
// until it is whole: half of it would mix two states of the program.
func (p *Terminal) Screen() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.midFrame || !p.screen.IsAltScreen() {
		p.lastSeen = p.screen.String()
	}
	return p.lastSeen
}

// Until waits for something to be true of the terminal.
func (p *Terminal) Until(what string, holds func() bool) {
	p.t.Helper()
	deadline := time.After(patience)
	for !holds() {
		select {
		case <-p.drawn:
		case <-time.After(20 * time.Millisecond): // not every change is drawn
		case <-deadline:
			p.t.Fatalf("waited in vain for %s; the screen is:\n%s", what, p.Screen())
		}
	}
}

// See waits until the screen holds all the texts at once.
func (p *Terminal) See(texts ...string) {
	p.t.Helper()
	p.Until(strings.Join(texts, " and "), func() bool {
		screen := p.Screen()
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// Restored reports whether the terminal is as the program found it.
func (p *Terminal) Restored() bool {
	now, err := term.GetState(p.master.Fd())
	p.mu.Lock()
	defer p.mu.Unlock()
	return err == nil && reflect.DeepEqual(now, p.before) && !p.screen.IsAltScreen() && !p.screen.CursorHidden() &&
		!p.modes[ansi.ModeBracketedPaste] && !p.modes[ansi.ModeFocusEvent]
}

// Exit waits for the program to end, and returns its exit code.
func (p *Terminal) Exit() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		_ = p.cmd.Process.Kill()
		p.t.Fatalf("the program did not end; the screen is:\n%s", p.Screen())
	}
	return p.cmd.ProcessState.ExitCode()
}
