package collectors

import (
	"context"
	"strings"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/saved"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
)

// maxWarnings keeps a folder of the wrong files from burying the result.
const maxWarnings = 20

// FileOptions says how ReadFiles files what it reads.
type FileOptions struct {
	// Device is the name to file every piece under, in place of its file's or folder's.
	Device string
	// Platform is tried first on every piece.
	Platform string
	// Inventory files a piece that is named for an address under that address's device.
	Inventory []access.Target
	// Checksums asks for each path's SHA-256.
	Checksums bool
	// Encoding names how to read a file that has no byte order mark and is not UTF-8. It is GB18030 if empty.
	Encoding string
	// Excerpt, if set, is given each text file's SHA-256 and the parts of it that facts were taken from, which may be none.
	// It is called from many goroutines.
	Excerpt func(file string, sum [32]byte, parts []byte)
}

// Evidence is what some files hold.
type Evidence struct {
	Readings []*snapshot.Reading
	// Warnings name the files that were passed over or read in part, and say why.
	Warnings []plan.Text
	// Files has an entry for each path that was given.
	Files []File
	// Recoded lists the files that were read in FileOptions.Encoding.
	Recoded []string
}

// File is a path that was read. A folder's SHA256 is that of the lines that sha256sum prints for its files.
type File struct {
	Path   string
	SHA256 string
}

// ReadFiles reads snapshots, saved output and terminal logs from files, folders and archives, telling
// each by its content. The path "-" is standard input.
//
// A file that is not understood is a warning. The error is for a path that cannot be read, a named snapshot
// that is damaged or too new, input past a limit, or paths that hold no evidence at all.
func ReadFiles(ctx context.Context, paths []string, opts FileOptions) (*Evidence, error) {
	encoding, err := textfile.ParseEncoding(opts.Encoding)
	if err != nil {
		return nil, err
	}
	options := saved.Options{
		Device: opts.Device, Platform: platform.Named(opts.Platform), Inventory: inventoryRows(opts.Inventory),
		Checksums: opts.Checksums, Encoding: encoding, Limits: saved.DefaultLimits, Excerpt: opts.Excerpt,
	}
	if opts.Platform != "" && options.Platform == nil {
		return nil, message.Error("saved.unknown-platform", "name", textfile.Printable(opts.Platform), "known", platform.Names())
	}
	results, err := saved.Read(ctx, paths, options)
	if err != nil {
		return nil, err
	}
	evidence := new(Evidence)
	understood := len(paths) == 0
	for i, result := range results {
		evidence.Readings = append(evidence.Readings, result.Readings...)
		evidence.Warnings = append(evidence.Warnings, result.Warnings...)
		evidence.Recoded = append(evidence.Recoded, result.Recoded...)
		evidence.Files = append(evidence.Files, File{Path: paths[i], SHA256: result.SHA256})
		understood = understood || result.Understood
	}
	if !understood {
		return nil, noEvidence(paths, evidence.Warnings)
	}
	if extra := len(evidence.Warnings) - maxWarnings; extra > 1 {
		evidence.Warnings = append(evidence.Warnings[:maxWarnings], message.New("saved.more-warnings", "count", extra))
	}
	return evidence, nil
}

func noEvidence(paths []string, warnings []plan.Text) error {
	switch len(warnings) {
	case 0:
		return message.Error("saved.nothing", "path", textfile.Printable(paths[0]))
	case 1:
		return warnings[0].Err()
	}
	return message.Error("saved.nothing-understood", "first", warnings[0], "count", len(warnings)-1)
}

func inventoryRows(targets []access.Target) map[string]saved.Row {
	rows := map[string]saved.Row{}
	shared := map[string]bool{}
	for _, target := range targets {
		host, _, _ := access.SplitAddress(target.Address)
		host = strings.ToLower(host)
		if row, taken := rows[host]; taken && row.Device != target.Device {
			shared[host] = true
		}
		rows[host] = saved.Row{Device: target.Device, Platform: platform.Named(target.Platform)}
	}
	// An address that several devices share, each on its own port, names none of them.
	for host := range shared {
		delete(rows, host)
	}
	for _, target := range targets {
		if name := strings.ToLower(target.Device); rows[name].Platform == nil {
			rows[name] = saved.Row{Device: target.Device, Platform: platform.Named(target.Platform)}
		}
	}
	return rows
}
