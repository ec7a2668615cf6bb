//go:build unix && !linux

package process

import "os"

// widen returns a pipe's size, which only Linux can change.
func widen(*os.File) int { return usualPipe }
