package board

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

// lookEvery is how often the plan's file is looked at. Polling works on network shares, and survives
// editors that save by renaming.
const lookEvery = 500 * time.Millisecond

// fingerprint changes when a file, or any file in a folder, is saved.
func fingerprint(path string) string {
	var all strings.Builder
	add := func(info fs.FileInfo, err error) {
		if err == nil && !info.IsDir() && !isLockFile(info.Name()) {
			fmt.Fprintln(&all, info.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	add(os.Stat(path))
	entries, _ := os.ReadDir(path) // a file has none
	for _, entry := range entries {
		add(entry.Info())
	}
	return all.String()
}

// isLockFile finds the files that Office and vim keep beside one that is open.
func isLockFile(name string) bool {
	return strings.HasPrefix(name, "~$") || strings.HasSuffix(name, ".swp")
}

// followPlan loads the plan again whenever it has been saved.
func (b *Board) followPlan(ctx context.Context) {
	if b.config.Reload == nil {
		return
	}
	last := b.planLoaded
	for sleep(ctx, lookEvery) {
		// Half of a CSV file is a valid plan, so wait until the file is the same twice in a row.
		now := fingerprint(b.config.PlanPath)
		if now == last && now != b.planLoaded {
			b.planLoaded = now
			b.setNotice(&b.planNotice, b.reload())
		}
		last = now
	}
}

func (b *Board) reload() error {
	hall, err := b.config.Reload()
	if err == nil {
		err = b.check(hall)
	}
	if err != nil {
		return message.Error("board.plan-broken", "cause", err)
	}
	b.poller.setTargets(hall.Targets)
	b.hall.Store(&hall)
	b.history.notePlan(len(hall.Plan.Links))
	b.config.Tell(message.New("board.reloaded", "count", len(hall.Plan.Links)))
	b.announce()
	return nil
}
