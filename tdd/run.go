package tdd

import (
	"context"
	"time"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
	"bdd/tdd/machine"
)

// TestRequest says which tests to run, and on which files.
type TestRequest struct {
	Filter model.Filter
	// Staged runs the staged files over the disk, in the sandbox.
	Staged bool
	// Candidate is tried on top of the staged files, in the sandbox.
	Candidate []model.Edit
	// Lane may answer a run in the sandbox sooner, if that run does not pass.
	Lane *runner.Lane
	// WithNext saves a caller that wants NextAfterRun from reading the project again.
	WithNext bool
}

func (r TestRequest) sandboxed() bool { return r.Staged || len(r.Candidate) > 0 }

// Tested is a finished run, and where it left the state machine.
type Tested struct {
	Run   *model.Run
	Phase model.Phase
	Stale bool
	Next  model.Next // if it was asked for
}

// Test runs the project's own Cucumber and unit tests. Only a full run of the
// files on disk moves the phase.
func (e *Engine) Test(ctx context.Context, request TestRequest) (Tested, error) {
	return e.announce(request, func() (Tested, error) { return e.test(ctx, request, nil) })
}

func (e *Engine) announce(request TestRequest, test func() (Tested, error)) (Tested, error) {
	e.bus.Publish(model.RunStarted{Filter: request.Filter, Staged: request.sandboxed()})
	tested, err := test()
	e.bus.Publish(model.RunFinished{Run: tested.Run, Err: err})
	return tested, err
}

// test reads the project for itself, unless the caller has just done so.
func (e *Engine) test(ctx context.Context, request TestRequest, before *runStart) (Tested, error) {
	sandboxed := request.sandboxed()
	asked, waited := time.Now(), false
	if !sandboxed {
		turn, err := e.takeTurnToRun(ctx)
		if err != nil {
			return Tested{}, err
		}
		defer turn.release()
		waited = turn.waited
	}
	// The project stays unlocked while the tests run.
	if before == nil {
		start, err := reading(e, func(w *workspace) (runStart, error) { return w.prepareRun(&request, sandboxed) })
		if err != nil {
			return Tested{}, err
		}
		if waited {
			if tested, ok := e.testedSince(asked, start.sources); ok {
				return tested, nil
			}
		}
		before = &start
	}
	run, err := e.runReadingAhead(ctx, before.build, request)
	if err != nil {
		return Tested{}, err
	}
	run.Filter, run.Staged = request.Filter, sandboxed
	finish := func(w *workspace) (Tested, error) {
		w.keepTrial(before.staged, run)
		tested, err := w.finishRun(run, before.sources)
		if err == nil && request.WithNext {
			tested.Next = w.nextAfterRun(run)
		}
		return tested, err
	}
	if run.Full() {
		return changing(e, finish)
	}
	return reading(e, finish)
}

// testedSince is somebody else's run of these very sources, if it ended while this one waited its turn.
func (e *Engine) testedSince(asked time.Time, of sources) (Tested, bool) {
	state, err := reading(e, func(w *workspace) (*machine.State, error) { return w.state() })
	if err != nil || state.Run == nil || state.Stale(of.digest) {
		return Tested{}, false
	}
	if ended := state.Run.Started.Add(state.Run.Duration); ended.Before(asked) || ended.After(time.Now()) {
		return Tested{}, false
	}
	return Tested{Run: state.Run, Phase: state.Phase, Next: e.NextAfterRun(state.Run)}, true
}

func (e *Engine) run(ctx context.Context, build *runner.Build, request TestRequest) (*model.Run, error) {
	asked := runner.Request{Root: e.root, Filter: request.Filter, Bus: &e.bus, Sandboxed: request.sandboxed()}
	if request.Lane != nil && asked.Sandboxed && build.HasLane() {
		return tryInLane(ctx, request.Lane, build, asked)
	}
	return build.Run(ctx, asked)
}

// runStart is what a run needs to know of the moment that it started.
type runStart struct {
	build   *runner.Build
	sources sources
	staged  string // the stagedDigest, if the run is of all that is staged and no more
}

func (w *workspace) prepareRun(request *TestRequest, sandboxed bool) (start runStart, err error) {
	v := w.disk
	if sandboxed {
		v = w.newView(project.Overlay(w.view, request.Candidate...))
	}
	// Nothing runs outside a project. The slower checks happen during the run.
	if !w.view.lists(project.BacklogFile) {
		if _, err := w.view.backlog(); err != nil {
			return start, err
		}
	}
	if id := request.Filter.Requirement; id != "" {
		if _, _, err := v.requirement(id); err != nil {
			return start, err
		}
	}
	if file := request.Filter.Feature; file != "" {
		if request.Filter.Feature, err = w.existingFeature(file); err != nil {
			return start, err
		}
	}
	if start.build, err = v.build(); err != nil {
		return start, err
	}
	if request.Staged && len(request.Candidate) == 0 && request.Filter == (model.Filter{}) {
		start.staged = w.stagedDigest()
	}
	if !sandboxed && request.Filter == (model.Filter{}) {
		start.sources, err = w.sources()
	}
	return start, err
}

func (w *workspace) finishRun(run *model.Run, before sources) (Tested, error) {
	state, err := w.state()
	if err != nil {
		return Tested{}, err
	}
	if run.Full() {
		seen, err := w.observe(run, before)
		if err != nil {
			return Tested{}, err
		}
		if state.Record(seen, time.Now()) {
			if err := w.savePrivate(stateFile, state); err != nil {
				return Tested{}, err
			}
		}
	}
	return Tested{Run: run, Phase: state.Phase, Stale: !w.isFresh()}, nil
}
