package parallel

import (
	"slices"
	"testing"
)

func TestEveryIndexIsVisitedOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 255, 256, 257, 5000} {
		visits := make([]int, n)
		Each(n, func(i int) { visits[i]++ })
		Runs(n, func(start, end int) {
			for i := start; i < end; i++ {
				visits[i] += 10
			}
		})
		if at := slices.IndexFunc(visits, func(count int) bool { return count != 11 }); at >= 0 {
			t.Errorf("index %d of %d has %d", at, n, visits[at])
		}
	}
}
