// Package saved reads evidence that people kept: command output, terminal logs and snapshots,
// as files, folders and archives.
package saved

import (
	"context"
	"encoding/hex"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/infiniband"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// Limits bounds the work that input can cause.
type Limits struct {
	// FileBytes is for one file once unpacked. Snapshots are streamed, and have limits of their own.
	FileBytes int64
	// UnpackedBytes is for all that comes out of archives in one run.
	UnpackedBytes int64
	Files         int64
	// Nesting is how many layers of packing may lie one inside another. A .tar.gz is two.
	Nesting int
}

// DefaultLimits leaves room: a cluster of 100,000 GPUs gives about 100,000 files and 2 GiB, and its
// largest file, an InfiniBand sweep, is about 130 MiB.
var DefaultLimits = Limits{FileBytes: 256 << 20, UnpackedBytes: 64 << 30, Files: 2_000_000, Nesting: 6}

// Row is what an inventory says of a device.
type Row struct {
	Device   string
	Platform *fact.Platform
}

// Options says how to read and file evidence.
type Options struct {
	Device   string
	Platform *fact.Platform
	// Inventory holds each row under its device's name and under its address, in lower case.
	Inventory map[string]Row
	Checksums bool
	Encoding  textfile.Encoding
	Limits    Limits
	// Excerpt, if set, is given each text file's SHA-256 and the parts of it that gave facts.
	Excerpt func(file string, sum [32]byte, parts []byte)
}

// Result is what one path gave.
type Result struct {
	Readings []*snapshot.Reading
	Warnings []message.Text
	SHA256   string
	// Recoded lists the files that were read in Options.Encoding.
	Recoded []string
	// Understood reports whether any file was a snapshot or held facts.
	Understood bool
}

// node is a file, folder or archive. Nodes fill in any order, and are read out in the order of their names.
type node struct {
	name       string
	readings   []*snapshot.Reading
	pieces     []*infiniband.Piece
	warnings   []message.Text
	understood bool
	// modified is the time of a text file, and dated the one that its first lines give, if any.
	modified, dated time.Time
	// recoded is the file's location, if it was read in Options.Encoding.
	recoded string
	// refusal ends the run if the node was named by the user, and is a warning if it was only found.
	refusal  error
	sum      []byte
	children []*node
	// excerpt gathers the parts that gave facts while the file is read.
	excerpt []byte
}

type reader struct {
	Options
	ctx             context.Context
	formats         []layout
	work            errgroup.Group
	files, unpacked atomic.Int64
	pastLimit       atomic.Pointer[error]
	names           sync.Map
	// neededKinds holds each formatKind that a parser was found to take facts from.
	neededKinds sync.Map
}

// Read reads the paths in parallel, and gives a result for each. The path "-" is standard input.
func Read(ctx context.Context, paths []string, opts Options) ([]Result, error) {
	r := &reader{Options: opts, ctx: ctx, formats: layouts()}
	r.work.SetLimit(2 * runtime.GOMAXPROCS(0))
	roots := make([]*node, len(paths))
	for i, path := range paths {
		roots[i] = &node{}
		r.spawn(func() { r.root(roots[i], path) })
	}
	_ = r.work.Wait() // no job returns an error
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := r.pastLimit.Load(); err != nil {
		return nil, *err
	}
	correctFileTimes(roots)
	joinPieces(roots)
	results := make([]Result, len(paths))
	for i, root := range roots {
		if root.refusal != nil {
			return nil, root.refusal
		}
		root.gather(&results[i])
		if opts.Checksums {
			results[i].SHA256 = hex.EncodeToString(root.checksum())
		}
	}
	return results, nil
}

// spawn hands a job to an idle worker, or does it at once. So no job ever waits for another.
func (r *reader) spawn(job func()) {
	if !r.work.TryGo(func() error { job(); return nil }) {
		job()
	}
}

func (r *reader) stopped() bool { return r.ctx.Err() != nil || r.pastLimit.Load() != nil }

func (r *reader) stop(place string, cause error) {
	r.pastLimit.CompareAndSwap(nil, new(at(place, cause).Err()))
}

// count notes one more file, and reports whether to go on.
func (r *reader) count(place string) bool {
	if r.files.Add(1) > r.Limits.Files {
		r.stop(place, message.Error("saved.too-many-files", "limit", r.Limits.Files))
	}
	return !r.stopped()
}

func at(place string, cause error) message.Text {
	return message.New("saved.at", "file", textfile.Printable(place), "cause", cause)
}

func (n *node) warn(place string, cause error) { n.warnings = append(n.warnings, at(place, cause)) }

func (n *node) gather(into *Result) {
	into.Readings = append(into.Readings, n.readings...)
	into.Warnings = append(into.Warnings, n.warnings...)
	into.Understood = into.Understood || n.understood
	if n.recoded != "" {
		into.Recoded = append(into.Recoded, n.recoded)
	}
	if n.refusal != nil {
		into.Warnings = append(into.Warnings, message.Of(n.refusal))
		into.Readings = append(into.Readings, lost("", n.refusal))
	}
	for _, child := range n.children {
		child.gather(into)
	}
}
