package tdd

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"bdd/model"
	"bdd/runner"
)

// headStart lets the runner's process start before bdd competes for a core.
const headStart = 10 * time.Millisecond

// runReadingAhead fills the caches while the tests run, so that little is left
// to do when they end. It stops the tests if their result could not be kept.
func (e *Engine) runReadingAhead(ctx context.Context, build *runner.Build, request TestRequest) (run *model.Run, err error) {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		run, err = e.run(ctx, build, request)
		return err
	})
	group.Go(func() error {
		time.Sleep(headStart)
		_, err := reading(e, func(w *workspace) (struct{}, error) {
			err := w.needSound()
			if err == nil && request.WithNext {
				w.rehearseNext()
			}
			return struct{}{}, err
		})
		return err
	})
	err = group.Wait()
	return run, err
}

// needSound refuses a state or a backlog that a run cannot be recorded against.
func (w *workspace) needSound() error {
	if _, err := w.state(); err != nil {
		return err
	}
	_, err := w.view.soundBacklog()
	return err
}

// rehearseNext does the slow parts of nextAfterRun, whatever the verdict turns out to be.
func (w *workspace) rehearseNext() {
	r, ok := w.disk.onlyStarted()
	if !ok {
		w.next()
		return
	}
	w.isWellWorded(r)
	w.productionLine(nil, r.ID)
}
