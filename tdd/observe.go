package tdd

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"bdd/model"
	"bdd/model/project"
)

// A lock on one of these files ends with its process, so none can be left behind.
const (
	observerLock = project.PrivateDir + "/locks/workbench"
	runLock      = project.PrivateDir + "/locks/run"
	lockRetry    = 10 * time.Millisecond
)

func (e *Engine) lockFile(file string) (*flock.Flock, error) {
	name, err := project.MakeRoom(e.root, file)
	return flock.New(name), err
}

// turn is the right to run the project's tests.
type turn struct {
	release func()
	waited  bool
}

// takeTurnToRun keeps two runs from sharing the project's build folders.
func (e *Engine) takeTurnToRun(ctx context.Context) (turn, error) {
	if !e.hasProject() {
		return turn{release: func() {}}, nil // the run is about to be refused
	}
	lock, err := e.lockFile(runLock)
	if err != nil {
		return turn{}, err
	}
	free, _ := lock.TryLock()
	if !free {
		e.bus.Publish(model.Notice{Text: "Waiting for another run of this project's tests."})
		if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
			return turn{}, err
		}
	}
	return turn{release: func() { _ = lock.Unlock() }, waited: !free}, nil
}

func (e *Engine) hasProject() bool {
	_, err := os.Stat(filepath.Join(e.root, project.SpecDir))
	return err == nil
}

// Observe is for a front end with a human at it. Until ctx ends, it publishes
// ProjectChanged for what other processes and editors do, and lets agents know
// that somebody is there to answer a gate.
func (e *Engine) Observe(ctx context.Context) error {
	var presence *flock.Flock
	// Only a project gets a lock file, and this folder may become one later.
	appear := func() {
		if presence != nil || !e.hasProject() {
			return
		}
		if lock, err := e.lockFile(observerLock); err == nil {
			presence = lock
			_, _ = lock.TryRLockContext(ctx, lockRetry) // without it, agents only wait less
		}
	}
	appear()
	defer func() {
		if presence != nil {
			_ = presence.Unlock()
		}
	}()
	return project.Watch(ctx, e.root, func(paths []string) {
		appear()
		e.bus.Publish(model.ProjectChanged{Sources: slices.ContainsFunc(paths, maybeSource)})
	})
}

func maybeSource(file string) bool {
	return !project.IsPrivate(file) && !strings.HasPrefix(file, project.SpecDir+"/")
}

// Observed reports whether a workbench is open on this project, in any process.
func (e *Engine) Observed() bool {
	lock := flock.New(filepath.Join(e.root, observerLock), flock.SetFlag(os.O_RDWR))
	free, err := lock.TryLock()
	_ = lock.Unlock()
	return err == nil && !free
}
