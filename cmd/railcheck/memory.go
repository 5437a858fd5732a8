package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// A run builds one large model and keeps it, so collecting garbage at each doubling of the heap finds little to free.
// The heap grows in long steps up to comfortableHeap, and in short ones beyond it.
const (
	comfortableHeap  = 680 << 20
	mostGCPercent    = 400
	leastGCPercent   = 33
	servingGCPercent = 200
)

// serving is set by a run that makes garbage for days, in which short steps would keep a processor busy.
var serving atomic.Bool

// tuneGarbageCollector leaves the collector alone if the user has tuned it. Its soft limit is nine tenths of the memory
// that the container or the machine has.
func tuneGarbageCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	if memory, err := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)(); err == nil {
		debug.SetMemoryLimit(int64(memory / 10 * 9))
	}
	followHeap()
}

// followHeap sets the next step of the heap, now and after every collection.
func followHeap() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercent(int64(live[0].Value.Uint64()), serving.Load()))
	// Nothing refers to the new object, so the next collection frees it and calls the function.
	runtime.AddCleanup(new(*int), func(struct{}) { followHeap() }, struct{}{})
}

// gcPercent is how far a heap with so many live bytes may grow before the next collection.
func gcPercent(live int64, serving bool) int {
	if serving {
		return servingGCPercent
	}
	toComfortable := 100 * (comfortableHeap - live) / max(live, 1)
	return int(min(max(toComfortable, leastGCPercent), mostGCPercent))
}
