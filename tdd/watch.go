package tdd

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"bdd/model/project"
)

// Watch runs the tests now, and again whenever a file that can change the bar
// is saved, stopping a run that has gone out of date. Where the language has a
// warm lane, quick news comes first. Results arrive on the bus. It returns when
// ctx ends.
func (e *Engine) Watch(ctx context.Context) error {
	saved := make(chan struct{}, 1)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return project.Watch(ctx, e.root, func(paths []string) {
			if slices.ContainsFunc(paths, maybeSource) {
				select {
				case saved <- struct{}{}:
				default:
				}
			}
		})
	})
	group.Go(func() error {
		e.rerun(ctx, saved)
		return nil
	})
	return group.Wait()
}

func (e *Engine) rerun(ctx context.Context, saved <-chan struct{}) {
	news := &quickNews{Engine: e}
	defer news.lane.Close()
	stop := func() {}
	defer func() { stop() }()
	for tested := ""; ; {
		start, err := reading(e, func(w *workspace) (runStart, error) {
			if err := w.needSound(); err != nil { // so that mending it starts a run
				return runStart{}, err
			}
			return w.prepareRun(&TestRequest{}, false)
		})
		switch {
		case err != nil:
			stop()
			tested = ""
			_, _ = e.announce(TestRequest{}, func() (Tested, error) { return Tested{}, err })
		case start.sources.digest != tested: // saving a README, or the same bytes again, is no reason to start over
			stop()
			tested = start.sources.digest
			stop = inBackground(ctx, func(ctx context.Context) { news.test(ctx, start) })
		}
		select {
		case <-saved:
		case <-ctx.Done():
			return
		}
	}
}

// inBackground starts work, and returns a function that stops it and waits.
func inBackground(ctx context.Context, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	return func() {
		cancel()
		<-done
	}
}
