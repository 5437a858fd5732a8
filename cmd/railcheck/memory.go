package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// heapPace says when to collect garbage next. The heap may reach roomMiB, but grows by no less than leastPercent
// of what is live, and by no more than mostPercent.
type heapPace struct{ roomMiB, leastPercent, mostPercent int64 }

// A run builds one large model and keeps it. Each collection walks that whole model, so the pace follows how much
// garbage the work makes.
var (
	usualPace = heapPace{680, 33, 400}
	// Half of what loading allocates is the text of files.
	loadingPace = heapPace{340, 60, math.MaxInt32}
	// Checking keeps nearly all that it allocates.
	checkingPace = heapPace{340, 200, math.MaxInt32}
	// Writing every report allocates about two thirds of what is live, which then takes no further collection.
	reportingPace = heapPace{680, 120, 400}
	// A board makes garbage for days, and short steps would keep a processor busy.
	servingPace = heapPace{0, 200, 200}
)

func (p heapPace) percent(live int64) int {
	live = max(live, 4<<20) // Go takes no heap for smaller than this
	toFillRoom := 100 * (p.roomMiB<<20 - live) / live
	return int(min(max(toFillRoom, p.leastPercent), p.mostPercent))
}

// heap holds the pace in use, which is nil where the user has tuned the collector.
var heap struct {
	sync.Mutex
	pace *heapPace
}

// tuneGarbageCollector leaves the collector alone if the user has tuned it. Its soft limit is nine tenths of the memory
// that the container or the machine has.
func tuneGarbageCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	if memory, err := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)(); err == nil {
		debug.SetMemoryLimit(int64(memory / 10 * 9))
	}
	heap.pace = new(usualPace)
	followHeap()
}

// paceHeap sets the pace for the work that comes next.
func paceHeap(pace heapPace) {
	heap.Lock()
	defer heap.Unlock()
	if heap.pace != nil {
		heap.pace = &pace
		setNextCollection()
	}
}

// followHeap sets the next step of the heap, now and after every collection.
func followHeap() {
	heap.Lock()
	defer heap.Unlock()
	setNextCollection()
	// Nothing refers to the new object, so the next collection frees it and calls the function.
	runtime.AddCleanup(new(*int), func(struct{}) { followHeap() }, struct{}{})
}

func setNextCollection() {
	// Go counts the program's variables as live too.
	sizes := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/globals:bytes"}}
	metrics.Read(sizes)
	debug.SetGCPercent(heap.pace.percent(int64(sizes[0].Value.Uint64() + sizes[1].Value.Uint64())))
}
