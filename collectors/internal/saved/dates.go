package saved

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const (
	// A file whose time is this long after the date inside it has been copied. Time zones explain less.
	copiedAfter = 24 * time.Hour
	// Files whose times are this close were copied together.
	copiedTogether = 10 * time.Minute
)

// dateAtTop reads the date that ibdiagnet, an older script(1), or a terminal that stamps each line puts at the top of a file.
// It is zero if there is none. A time with no zone is taken as local.
func dateAtTop(text string) time.Time {
	top := text[:min(len(text), 2000)]
	first, _, _ := strings.Cut(top, "\n")
	if _, rest, found := strings.Cut(top, "\n# Running timestamp"); found {
		// The zone's name, as in "17:45:38 CST +0800", is ambiguous, and its offset is not.
		if parts := ibdiagnetStamp().FindStringSubmatch(rest); parts != nil {
			return firstThatFits(parts[1]+parts[2], time.DateTime+" -0700")
		}
	}
	if rest, found := strings.CutPrefix(strings.TrimSpace(first), "Script started on "); found {
		return firstThatFits(rest, time.ANSIC, "Mon 02 Jan 2006 03:04:05 PM MST", "Mon 02 Jan 2006 15:04:05 MST")
	}
	if !strings.HasPrefix(strings.TrimPrefix(first, "["), "20") {
		return time.Time{}
	}
	if parts := lineStamp().FindStringSubmatch(first); parts != nil {
		return firstThatFits(strings.Join(parts[1:], " "), "2006 01 02 15:04:05")
	}
	return time.Time{}
}

var (
	ibdiagnetStamp = screen.Pattern(`^ *: (\S+ \S+) \S+( [-+]\d{4})`)
	lineStamp      = screen.Pattern(`^\[?(20\d\d)[-/.](\d\d)[-/.](\d\d)[ T_](\d\d:\d\d:\d\d)`)
)

func firstThatFits(text string, layouts ...string) time.Time {
	for _, layout := range layouts {
		if at, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return at
		}
	}
	return time.Time{}
}

// datedFile is a file with a date inside it, which shows how far the file's own time is wrong.
type datedFile struct {
	modified time.Time
	late     time.Duration
}

// correctFileTimes dates readings by the top of their file, else by the dated files that were copied with theirs.
// If week1/sweep.txt says 2 March and its file's time says 9 March, then week1/errors.txt is a week older than it seems.
func correctFileTimes(roots []*node) {
	byFolder := map[string][]datedFile{}
	eachReading(roots, func(n *node, r *snapshot.Reading) {
		if r.Clock == snapshot.FileClock && !n.dated.IsZero() {
			r.Time, r.Clock = n.dated.UTC(), snapshot.ContentClock
		}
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
	if len(guides) == 0 {
		return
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
