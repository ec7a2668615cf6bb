package process

import (
	"os"

	"golang.org/x/sys/unix"
)

// widen lets a pipe hold more, so that it can be read less often, and returns its size.
func widen(pipe *os.File) int {
	size, _ := unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, 4*usualPipe)
	return max(size, usualPipe)
}
