// Package parallel shares among the processors work that is the same for many items.
package parallel

import (
	"runtime"
	"sync"
)

// mostWorkers is as many as help. The work mostly waits for memory.
const mostWorkers = 8

// Ranges splits the items from 0 to count into a few ranges, calls work for all of them at once, and waits.
// A range includes from, and ends before to.
func Ranges(count int, work func(from, to int)) {
	workers := min(runtime.GOMAXPROCS(0), mostWorkers, count)
	var group sync.WaitGroup
	for i := range workers {
		group.Go(func() { work(i*count/workers, (i+1)*count/workers) })
	}
	group.Wait()
}

// Both runs two pieces of work side by side, and waits.
func Both(first, second func()) {
	var group sync.WaitGroup
	group.Go(first)
	second()
	group.Wait()
}

// Each calls work for each index from 0 to count, in no fixed order, and waits.
func Each(count int, work func(i int)) {
	Ranges(count, func(from, to int) {
		for i := from; i < to; i++ {
			work(i)
		}
	})
}
