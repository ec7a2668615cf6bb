package workbench

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// outcome is the message that a command sends back: the rest of its work, to
// be done inside Update, where the app may be touched.
type outcome func() tea.Cmd

// background runs slow work off the screen's goroutine. A panic is carried to
// Update, where Bubble Tea restores the terminal before it prints.
func (a *app) background(work func() outcome) tea.Cmd {
	return func() (msg tea.Msg) {
		a.running.RLock()
		defer a.running.RUnlock()
		defer func() {
			if cause := recover(); cause != nil {
				stack := debug.Stack()
				msg = outcome(func() tea.Cmd { panic(fmt.Sprintf("%v\n\n%s", cause, stack)) })
			}
		}()
		if a.ctx.Err() != nil {
			return nil
		}
		if rest := work(); rest != nil {
			return rest
		}
		return nil
	}
}

// later does something inside Update after a delay.
func (a *app) later(delay time.Duration, then outcome) tea.Cmd {
	return a.after(delay, func(time.Time) tea.Msg { return then })
}

// job is an operation that the user started and can stop.
type job struct {
	label   string // such as "Running tests"
	started time.Time
	stop    context.CancelFunc
	gated   bool // it waits at gates, so deciding must stay possible
}

// start runs an operation. It counts as running until the screen shows its
// result, so that a quick second key never acts on the state before it.
func (a *app) start(label string, operation func(context.Context) error, succeeded outcome) tea.Cmd {
	ctx, stop := context.WithCancel(a.ctx)
	started := &job{label: label, started: a.now(), stop: stop}
	a.jobs, a.problem = append(a.jobs, started), nil
	return a.background(func() outcome {
		defer stop()
		err := operation(ctx)
		return func() tea.Cmd {
			return a.reload(func() tea.Cmd {
				a.jobs = slices.DeleteFunc(a.jobs, func(other *job) bool { return other == started })
				if err != nil || succeeded == nil {
					return a.fail(err)
				}
				return succeeded()
			})
		}
	})
}

func (a *app) delivering() bool { return len(a.jobs) > 0 && a.jobs[0].gated }

// interrupt stops the newest job, or else the watch that is running the tests.
// With nothing to stop, it quits.
func (a *app) interrupt() tea.Cmd {
	switch {
	case len(a.jobs) > 0:
		a.jobs[len(a.jobs)-1].stop()
		return nil
	case a.tests.live != nil && a.unwatch != nil:
		return a.toggleWatch()
	}
	return tea.Quit
}

const tickEvery = 100 * time.Millisecond

// keepTicking moves the spinner and the clock, but only while something runs:
// an idle workbench has no timer of its own.
func (a *app) keepTicking() tea.Cmd {
	if a.ticking || len(a.jobs) == 0 && a.tests.live == nil && !a.agentIsBusy() {
		return nil
	}
	a.ticking = true
	return a.later(tickEvery, func() tea.Cmd {
		a.ticking = false
		return nil
	})
}

func last[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }

// nothing is the operation of a job that only waits for a fresh snapshot.
func nothing(context.Context) error { return nil }
