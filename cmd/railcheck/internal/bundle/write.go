package bundle

import (
	"archive/zip"
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"
)

// Write writes evidence.zip.
func (b *Bundle) Write(to io.Writer) error {
	w, now := &writer{archive: zip.NewWriter(to)}, b.Options.Now
	w.add(manifestEntry, now, asJSON(b.manifest()))
	if b.Plan != nil {
		w.add(planEntry, now, asJSON(b.Plan))
	}
	w.add(snapshotEntry, now, b.Snapshot.Write)
	if b.Options.Baseline != nil {
		w.add(baselineEntry, now, b.Options.Baseline.Write)
	}
	for i, reply := range b.Replies {
		name := fmt.Sprintf("raw/%s/%d-%s", entryName(reply.Device), i+1, entryName(reply.Name))
		w.add(name, now, asBytes(reply.Data))
	}
	if b.Excerpts != nil {
		b.Excerpts.addTo(w, now)
	}
	w.add(checksumsEntry, now, asBytes([]byte(w.checksums.String())))
	if w.err != nil {
		return w.err
	}
	return w.archive.Close()
}

func asJSON(value any) func(io.Writer) error {
	return func(w io.Writer) error { return json.NewEncoder(w).Encode(value) }
}

func asBytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// entryName keeps a device's name from being a path.
func entryName(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, strings.ReplaceAll(name, "..", "__"))
}

// writer adds entries and lists their checksums. After the first error it adds no more.
type writer struct {
	archive   *zip.Writer
	checksums strings.Builder
	err       error
}

func (w *writer) add(name string, modified time.Time, write func(io.Writer) error) {
	if w.err != nil {
		return
	}
	entry, err := w.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
	if err != nil {
		w.err = err
		return
	}
	sum := sha256.New()
	buffer := bufio.NewWriter(io.MultiWriter(entry, sum))
	w.err = cmp.Or(write(buffer), buffer.Flush())
	fmt.Fprintf(&w.checksums, "%x  %s\n", sum.Sum(nil), name)
}
