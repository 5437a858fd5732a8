package parallel

import (
	"runtime"
	"slices"
	"testing"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, processors := range []int{1, 3, 64} {
		runtime.GOMAXPROCS(processors)
		for _, count := range []int{0, 1, 2, 7, 1000} {
			visits := make([]int, count)
			Each(count, func(i int) { visits[i]++ })
			if !slices.Equal(visits, slices.Repeat([]int{1}, count)) {
				t.Errorf("%d items on %d processors were visited %v times", count, processors, visits)
			}
		}
	}
}
