package runner

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"bdd/model"
	"bdd/runner/toolchain"
)

// Request asks for one run.
type Request struct {
	Root   string // absolute
	Filter model.Filter
	Bus    *model.Bus // takes RunOutput and TestFinished
	// Sandboxed runs the build's own view of the files, in a confined copy.
	Sandboxed bool
}

// Run runs the project's Cucumber and unit tests. An error means that there is
// no verdict: a refusal, or ctx's error.
func (b *Build) Run(ctx context.Context, request Request) (*model.Run, error) {
	if err := b.requireConsent(request.Root, request.Sandboxed); err != nil {
		return nil, err
	}
	run := newRun(request)
	site, err := b.openSite(ctx, request)
	if err != nil {
		return nil, b.startError(ctx, request.Root, err)
	}
	defer site.close()
	return b.runAt(ctx, site, request, run, b.toolchain.Run)
}

func newRun(request Request) *model.Run {
	return &model.Run{Started: time.Now(), Filter: request.Filter, Staged: request.Sandboxed}
}

// runAt completes a run with what one of the toolchain's ways of testing reports.
func (b *Build) runAt(ctx context.Context, site *site, request Request, run *model.Run, test func(context.Context, toolchain.Job) (toolchain.Report, error)) (*model.Run, error) {
	limit := time.Duration(b.config.Test.TimeoutSeconds) * time.Second
	limited := ctx
	if limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	places := newLocator(b, site.root)
	prepareToPlace := sync.OnceFunc(func() { go places.examples() }) // while the tests still run
	commands := &executor{site: site, dir: filepath.Join(site.root, b.dir), bus: request.Bus}
	filter := request.Filter
	filter.Feature = b.inner(filter.Feature)
	report, err := test(limited, toolchain.Job{
		Dir: commands.dir, Scratch: site.scratch, Cache: site.cache, Filter: filter,
		Exec: commands.exec, Log: commands.log,
		Progress: func(result model.Result) {
			if result.Scenario && result.Line == 0 {
				prepareToPlace()
			}
			if request.Bus != nil {
				request.Bus.Publish(model.TestFinished{Result: places.settle(result)})
			}
		},
	})
	timedOut := limited.Err() != nil
	if run.Warm { // the project's own command has shown that nothing is missing
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
	} else if ctx.Err() != nil || !timedOut && (err != nil || len(report.Results) == 0) {
		if err := b.startError(ctx, request.Root, err); err != nil {
			return nil, err
		}
	}

	report = places.complete(report, request.Filter)
	run.Results, run.Diagnostics = report.Results, report.Diagnostics
	run.Verdict, run.Why = judge(report, request.Filter)
	if timedOut {
		run.Verdict, run.Why = model.TimedOut, whyTimedOut(report, limit)
	}
	run.Log, run.Command, run.Duration = commands.tail(), commands.shown(), time.Since(run.Started)
	return run, nil
}

// startError explains a run that gave nothing. Asking what is installed costs
// time, so a run that works never does.
func (b *Build) startError(ctx context.Context, root string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for _, need := range b.Needs(ctx, root) {
		if !need.Present && ctx.Err() == nil {
			return model.Refuse("runtime_missing", "%s is needed to run the tests, and is not installed", need.Name).
				Then(model.Next{Action: model.DoInstall, Shell: need.Install, Why: fmt.Sprintf("Install %s.", need.Name)})
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return b.outerError(err)
}
