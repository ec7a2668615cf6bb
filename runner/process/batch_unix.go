//go:build unix

package process

import (
	"io"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// usualPipe is what a pipe holds unless it is widened, and smallestPipe what any does.
	usualPipe, smallestPipe = 64 << 10, 16 << 10
	// gatheringPerPipe is how long output piles up between two reads of a usual pipe.
	gatheringPerPipe = 5 * time.Millisecond
)

// batch returns a pipe that is copied to output in batches, and what waits for
// the last. The pipe is kept from Go's poller, which would wake for each write
// and so slow a chatty runner by a tenth.
func batch(output io.Writer) (pipe io.Writer, finish func(), err error) {
	var ends [2]int
	syscall.ForkLock.RLock()
	if err = unix.Pipe(ends[:]); err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, err
	}
	ours, theirs := os.NewFile(uintptr(ends[0]), "output"), os.NewFile(uintptr(ends[1]), "output")
	r := &relay{to: output, ended: make(chan struct{})}
	size, copied := widen(ours), make(chan struct{})
	go func() {
		defer close(copied)
		defer ours.Close()
		r.copy(ours, size)
	}()
	return theirs, func() {
		_ = theirs.Close()
		close(r.ended)
		select {
		case <-copied:
		case <-time.After(drain):
			r.abandon()
		}
	}, nil
}

type relay struct {
	ended chan struct{} // the command has

	mu sync.Mutex
	to io.Writer // nil once abandoned
}

// copy pauses after each read, unless the pipe was filling up.
func (r *relay) copy(pipe io.Reader, size int) {
	pipes := size / usualPipe
	for data := make([]byte, size); ; {
		n, err := pipe.Read(data)
		if err != nil || !r.pass(data[:n]) {
			return
		}
		if n < smallestPipe*pipes {
			select {
			case <-time.After(gatheringPerPipe * time.Duration(pipes)):
			case <-r.ended:
			}
		}
	}
}

func (r *relay) pass(data []byte) (wanted bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.to != nil {
		_, _ = r.to.Write(data)
	}
	return r.to != nil
}

// abandon leaves the copy to end when whoever still holds the pipe writes or dies.
func (r *relay) abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.to = nil
}
