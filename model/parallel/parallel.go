// Package parallel spreads numbered work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work with every index below n, and waits.
func Each(n int, work func(i int)) {
	if n == 1 {
		work(0)
		return
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

// Runs is Each for work whose neighbouring indexes share something, such as a
// buffer or an open folder. Each call gets those from start to end-1.
func Runs(n int, work func(start, end int)) {
	const length = 256
	Each((n+length-1)/length, func(i int) { work(i*length, min(n, (i+1)*length)) })
}
