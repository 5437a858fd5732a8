package main

import (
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
