package main

import (
	"math"
	"os"
	"runtime/debug"
)

// tuneGarbageCollector suits the collector to a run that builds one large model and keeps it, where
// collecting at each doubling finds little to free. The limit is soft: a larger fabric passes it and still runs.
func tuneGarbageCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(900 << 20)
	}
}

// tuneGarbageCollectorToServe suits a run that makes garbage for days. With the limit, a hall whose live
// data is near it would be collected without pause.
func tuneGarbageCollectorToServe() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(200)
		debug.SetMemoryLimit(math.MaxInt64)
	}
}
