package runner

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/toolchain"
	"bdd/runner/warm"
)

// Lane gives quick news from processes that are already loaded. It is ready
// once it has agreed with a run of the project's own command, and until it
// disagrees with one or a build file changes.
//
// The zero Lane is cold. One lane serves one project, in the sandbox or out of
// it, and one run at a time.
type Lane struct {
	builds   string // the digest of the build files that the rest is for
	site     *site
	pool     *warm.Pool
	ready    bool
	disproof error
}

// HasLane reports whether the build's language can have a warm lane.
func (b *Build) HasLane() bool {
	_, ok := b.toolchain.(toolchain.Warmer)
	return ok
}

// Ready reports whether the lane can run this build.
func (l *Lane) Ready(b *Build) bool {
	if !b.HasLane() {
		l.Close()
	} else if builds := b.buildDigest(); builds != l.builds {
		l.Close()
		l.builds, l.disproof = builds, nil
	}
	return l.ready
}

// Run is Build.Run for quick news, in a lane that is Ready. After an error that
// is not ctx's, the lane is cold.
func (l *Lane) Run(ctx context.Context, b *Build, request Request) (*model.Run, error) {
	run, err := l.run(ctx, b, request)
	if err != nil && ctx.Err() == nil {
		l.Close()
	}
	return run, err
}

// Prove holds the lane to a run of the project's own command. news is the
// lane's run of the same files; if it is nil, the lane runs them now, silently,
// which also loads it. An error says why the lane is cold, as a clause.
func (l *Lane) Prove(ctx context.Context, b *Build, request Request, news, own *model.Run) (err error) {
	// The runs say nothing of a build file that was saved since Ready was last asked.
	ran := l.builds
	if l.Ready(b); l.disproof != nil || l.builds != ran || own.Verdict == model.TimedOut {
		return l.disproof
	}
	if news == nil && len(own.Results) == 0 { // agreeing that nothing ran would prove nothing
		return nil
	}
	if news == nil {
		request.Bus = nil
		if news, err = l.Run(ctx, b, request); err != nil {
			return err
		}
		defer l.Refill()
	}
	if l.ready = agree(news, own); !l.ready {
		l.Close()
		l.disproof = fmt.Errorf("the warm lane's run was %s, and the project's own was %s", brief(news), brief(own))
	}
	return l.disproof
}

// agree allows for runs that ended early to have reported more, or less.
func agree(news, own *model.Run) bool {
	return news.Verdict == own.Verdict && (news.Counts() == own.Counts() || own.Verdict == model.Empty || own.Verdict == model.BuildFailed)
}

func brief(run *model.Run) string {
	return fmt.Sprintf("%s with %d of %d passing", run.Verdict, run.Counts().Passed(), run.Counts().Tests)
}

// Refill gets ready for the next run, in the background.
func (l *Lane) Refill() {
	if l.pool != nil {
		l.pool.Refill()
	}
}

// Close ends the lane's processes, and leaves it cold.
func (l *Lane) Close() {
	if l.pool != nil {
		l.pool.Close()
		l.site.close()
	}
	l.site, l.pool, l.ready = nil, nil, false
}

func (l *Lane) run(ctx context.Context, b *Build, request Request) (*model.Run, error) {
	warmer, ok := b.toolchain.(toolchain.Warmer)
	if !ok {
		return nil, fmt.Errorf("%s has no warm lane", b.language.Title)
	}
	if err := b.requireConsent(request.Root, request.Sandboxed); err != nil {
		return nil, err
	}
	run := newRun(request)
	run.Warm = true
	if err := l.open(ctx, b, request); err != nil {
		return nil, err
	}
	site := *l.site
	var err error
	if site.scratch, err = l.pool.Empty("reports"); err != nil {
		return nil, err
	}
	return b.runAt(ctx, &site, request, run, func(ctx context.Context, job toolchain.Job) (toolchain.Report, error) {
		return warmer.RunWarm(ctx, job, l.pool, filepath.Join(request.Root, b.dir))
	})
}

// open makes the lane's site, or brings it up to date with the build's files.
func (l *Lane) open(ctx context.Context, b *Build, request Request) error {
	if l.site != nil {
		return l.site.update(b.files)
	}
	site, err := b.openSite(ctx, request)
	if err != nil {
		return err
	}
	dir := filepath.Join(site.root, b.dir)
	pool, err := warm.NewPool(site.scratch, func(cmd *exec.Cmd) { site.prepare(cmd, dir) })
	if err != nil {
		site.close()
		return err
	}
	l.site, l.pool = site, pool
	return nil
}

// buildDigest covers what a loaded process may have read before its run.
func (b *Build) buildDigest() string {
	parts := []string{b.language.Name, b.dir}
	paths, _ := b.files.List()
	for _, file := range paths {
		if b.Role(file) == model.RoleBuild {
			content, _ := b.files.Read(file)
			parts = append(parts, file, string(content))
		}
	}
	return project.Digest(parts...)
}
