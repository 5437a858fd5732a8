package main

import (
	"context"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// storedSnapshots is what a folder of snapshots holds.
type storedSnapshots struct {
	// paths are those that can be read, oldest first.
	paths []string
	// newestIsDamaged is set when one that cannot be read may be newer than all of them.
	newestIsDamaged bool
}

// folderEntry is a file or a folder that may be a snapshot.
type folderEntry struct {
	name, path      string
	taken, modified time.Time
	// damage says why it gave no reading.
	damage message.Text
}

// snapshotsIn lists a folder's snapshots: its files, its folders of saved output, and those that --out wrote.
func (a *app) snapshotsIn(ctx context.Context, folder string) (storedSnapshots, error) {
	var stored storedSnapshots
	listing, err := os.ReadDir(folder)
	if err != nil {
		return stored, message.Error("cli.cannot-read", "file", folder, "cause", err)
	}
	var good, bad []folderEntry
	step := a.startStep(message.New("progress.dating"))
	defer step.end()
	for i, item := range listing {
		step.advance(i, len(listing))
		if strings.HasPrefix(item.Name(), ".") {
			continue
		}
		if entry := a.examine(ctx, folder, item); entry.damage.IsZero() {
			good = append(good, entry)
		} else {
			bad = append(bad, entry)
		}
	}
	slices.SortStableFunc(good, func(x, y folderEntry) int { return x.taken.Compare(y.taken) })
	var newest folderEntry
	for _, newest = range good {
		stored.paths = append(stored.paths, newest.path)
	}
	for _, entry := range bad {
		switch {
		case !entry.isNamedLike(newest):
		// A damaged file has no date inside, so both its name and its time must say that it is an old one.
		case entry.name < newest.name && newest.modified.Sub(entry.modified) > copyingTime:
			a.warn(entry.damage)
		default:
			a.noteUnread(entry.damage)
			stored.newestIsDamaged = stored.newestIsDamaged || entry.name > newest.name || entry.modified.After(newest.modified)
		}
	}
	return stored, ctx.Err()
}

func (a *app) examine(ctx context.Context, folder string, item os.DirEntry) folderEntry {
	entry := folderEntry{name: item.Name(), path: filepath.Join(folder, item.Name())}
	if saved := filepath.Join(entry.path, snapshotFile); isFile(saved) {
		entry.path = saved
	}
	if info, err := os.Stat(entry.path); err == nil {
		entry.modified = info.ModTime()
	}
	found, err := readPaths(ctx, []string{entry.path}, collectors.FileOptions{Encoding: a.site.Encoding})
	switch {
	case err != nil:
		entry.damage = message.Of(err)
	case len(found.Readings) == 0:
		entry.damage = message.New("drift.no-snapshot", "file", entry.path)
	default:
		entry.taken = (&snapshot.Snapshot{Readings: found.Readings}).Time()
	}
	return entry
}

var digits = regexp.MustCompile(`\d+`)

// isNamedLike tells a snapshot that is damaged from the notes and reports that people keep beside their snapshots.
func (e folderEntry) isNamedLike(good folderEntry) bool {
	hasSnapshotEnding := slices.Contains([]string{"json", "gz"}, extension(e.path)) && e.name != reportFile
	return hasSnapshotEnding || digits.ReplaceAllString(e.name, "0") == digits.ReplaceAllString(good.name, "0")
}

// reread yields snapshots that snapshotsIn has found, one at a time. One that has gone since is passed over with a warning.
func (a *app) reread(ctx context.Context, paths []string) iter.Seq[*snapshot.Snapshot] {
	return func(yield func(*snapshot.Snapshot) bool) {
		step := a.startStep(message.New("progress.history"))
		defer step.end()
		for i, path := range paths {
			step.advance(i, len(paths))
			found, err := readPaths(ctx, []string{path}, collectors.FileOptions{Encoding: a.site.Encoding})
			if err != nil {
				a.warn(message.Of(err))
			} else if !yield(&snapshot.Snapshot{Readings: found.Readings}) {
				return
			}
		}
	}
}

// newSnapshotPath is a name that no file of the folder has, and that sorts by time.
func newSnapshotPath(folder string, now time.Time) string {
	stem := filepath.Join(folder, now.UTC().Format("2006-01-02T150405Z"))
	path := stem + ".json.gz"
	for n := 2; isFile(path); n++ {
		path = stem + "_" + strconv.Itoa(n) + ".json.gz"
	}
	return path
}
