// Package process runs a command so that nothing it starts outlives it.
package process

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"sync"
	"time"
)

const (
	// grace is how long an interrupted command has to clean up before it is killed.
	grace = time.Second
	// drain is how long a descendant may hold the output open after the command has ended.
	drain = 2 * time.Second
)

// Run runs cmd in a process group of its own and returns its exit code, or -1
// when it was stopped or died of a signal. When ctx is done the group is
// interrupted, and soon after killed. The group is also killed when cmd ends,
// and when this program dies. An error means that cmd could not start.
func Run(ctx context.Context, cmd *exec.Cmd) (exit int, err error) {
	return run(ctx, cmd, func() {})
}

// RunBatched is Run for a command whose Stdout and Stderr are set, and can wait
// up to 20 ms for each line.
func RunBatched(ctx context.Context, cmd *exec.Cmd) (exit int, err error) {
	var finishers []func()
	finish := sync.OnceFunc(func() {
		var all sync.WaitGroup
		for _, finish := range finishers {
			all.Go(finish)
		}
		all.Wait()
	})
	defer finish()
	pipes := map[io.Writer]io.Writer{cmd.Stdout: nil, cmd.Stderr: nil} // a shared one keeps the order of lines
	for output := range pipes {
		pipe, finish, err := batch(output)
		if err != nil {
			return -1, err
		}
		pipes[output], finishers = pipe, append(finishers, finish)
	}
	cmd.Stdout, cmd.Stderr = pipes[cmd.Stdout], pipes[cmd.Stderr]
	return run(ctx, cmd, finish)
}

func run(ctx context.Context, cmd *exec.Cmd, awaitOutput func()) (exit int, err error) {
	if ctx.Err() != nil {
		return -1, nil
	}
	cmd.WaitDelay = drain
	group, err := start(cmd)
	if err != nil {
		return -1, err
	}
	defer group.close()

	waited := make(chan error, 1)
	go func() {
		err := cmd.Wait()
		awaitOutput()
		waited <- err
	}()
	select {
	case err := <-waited:
		if cmd.ProcessState == nil {
			return -1, errors.Join(errors.New("lost track of the command"), err)
		}
		return cmd.ProcessState.ExitCode(), nil
	case <-ctx.Done():
	}
	group.interrupt()
	select {
	case <-waited:
	case <-time.After(grace):
		group.kill()
		_ = cmd.Process.Kill() // it may have left the group
		<-waited
	}
	return -1, nil
}
