package saved

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

const (
	// A file whose time is this long after the date inside it has been copied. Time zones explain less.
	copiedAfter = 24 * time.Hour
	// Files whose times are this close were copied together.
	copiedTogether = 10 * time.Minute
)

// datedFile is a file with a date inside it, which shows how far the file's own time is wrong.
type datedFile struct {
	modified time.Time
	late     time.Duration
}

// correctCopiedTimes dates the files that have no date inside by those that were copied with them.
// If week1/sweep.txt says 2 March and its file's time says 9 March, then week1/errors.txt is a week older than it seems.
func correctCopiedTimes(roots []*node) {
	byFolder := map[string][]datedFile{}
	eachReading(roots, func(n *node, r *snapshot.Reading) {
		if r.Clock != snapshot.ContentClock {
			return
		}
		folder, file := filepath.Dir(r.Source.Location), datedFile{n.modified, n.modified.Sub(r.Time)}
		byFolder[folder] = append(byFolder[folder], file)
	})
	byLateness := func(a, b datedFile) int { return cmp.Compare(a.late, b.late) }
	// Where a folder's dated files are of several days, nothing tells which of them an undated one belongs to.
	guides := map[string]datedFile{}
	for folder, files := range byFolder {
		newest, oldest := slices.MinFunc(files, byLateness), slices.MaxFunc(files, byLateness)
		if newest.late > copiedAfter && oldest.late-newest.late < copiedAfter {
			guides[folder] = newest
		}
	}
	eachReading(roots, func(_ *node, r *snapshot.Reading) {
		dated, found := guides[filepath.Dir(r.Source.Location)]
		if found && r.Clock == snapshot.FileClock && r.Time.Sub(dated.modified).Abs() < copiedTogether {
			r.Time = r.Time.Add(-dated.late)
		}
	})
}

// eachReading visits what was read from text. The readings of a snapshot were dated when it was made.
func eachReading(nodes []*node, visit func(*node, *snapshot.Reading)) {
	for _, n := range nodes {
		eachReading(n.children, visit)
		if n.modified.IsZero() {
			continue
		}
		for _, r := range n.readings {
			visit(n, r)
		}
		for _, piece := range n.pieces {
			visit(n, &piece.Origin)
		}
	}
}
