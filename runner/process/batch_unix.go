//go:build unix

package process

import (
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// gathering is how long output piles up between two reads.
	gathering = 5 * time.Millisecond
	pipeSize  = 64 << 10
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
	r := &relay{from: os.NewFile(uintptr(ends[0]), "output"), to: output, ended: make(chan struct{})}
	theirs := os.NewFile(uintptr(ends[1]), "output")
	copied := make(chan struct{})
	go func() {
		defer close(copied)
		r.copy()
	}()
	return theirs, func() {
		_ = theirs.Close()
		close(r.ended)
		defer time.AfterFunc(drain, func() { r.abandoned.Store(true) }).Stop()
		<-copied
	}, nil
}

type relay struct {
	from      *os.File
	to        io.Writer
	ended     chan struct{} // the command has
	abandoned atomic.Bool
}

func (r *relay) copy() {
	defer r.from.Close()
	const patience = 100 // milliseconds, before looking at abandoned again
	watched := []unix.PollFd{{Fd: int32(r.from.Fd()), Events: unix.POLLIN}}
	for data := make([]byte, pipeSize); !r.abandoned.Load(); {
		if ready, _ := unix.Poll(watched, patience); ready <= 0 {
			continue
		}
		n, err := r.from.Read(data)
		if err != nil {
			return
		}
		if _, _ = r.to.Write(data[:n]); n < pipeSize/4 { // a pipe may hold no more than that
			select {
			case <-time.After(gathering):
			case <-r.ended:
			}
		}
	}
}
