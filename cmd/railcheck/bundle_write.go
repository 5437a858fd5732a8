package main

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

// The entries of evidence.zip.
const (
	bundleFormat   = "railcheck-evidence/1"
	manifestEntry  = "railcheck-evidence.json"
	planEntry      = "plan-as-read.json"
	snapshotEntry  = "snapshot.json"
	baselineEntry  = "baseline.json"
	checksumsEntry = "SHA256SUMS"
)

// writeBundle writes evidence.zip, and warns of each input that it leaves out.
func (t *trial) writeBundle(w io.Writer, warn func(...message.Text)) error {
	b := &bundleWriter{archive: zip.NewWriter(w)}
	defer func() { warn(b.withheld...) }()
	t.Format = bundleFormat
	b.add(manifestEntry, t.Time, asJSON(t))
	if t.plan != nil {
		b.add(planEntry, t.Time, asJSON(t.plan))
	}
	b.add(snapshotEntry, t.Time, t.seen.Write)
	if t.baseline != nil {
		b.add(baselineEntry, t.Time, t.baseline.Write)
	}
	for i, reply := range t.raw {
		name := path.Join("raw", entryName(reply.device), fmt.Sprintf("%d-%s", i+1, entryName(reply.name)))
		b.add(name, t.Time, func(w io.Writer) error { _, err := w.Write(reply.data); return err })
	}
	for i, input := range t.Inputs {
		b.addInput(fmt.Sprintf("inputs/%d-%s", i+1, input.Role), input.File)
	}
	sums := b.sums.String()
	b.add(checksumsEntry, t.Time, func(w io.Writer) error { _, err := io.WriteString(w, sums); return err })
	if b.err != nil {
		return b.err
	}
	return b.archive.Close()
}

func asJSON(value any) func(io.Writer) error {
	return func(w io.Writer) error { return json.NewEncoder(w).Encode(value) }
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

type bundleWriter struct {
	archive *zip.Writer
	sums    strings.Builder
	err     error

	withheld []message.Text
}

func (b *bundleWriter) add(name string, modified time.Time, write func(io.Writer) error) {
	if b.err != nil {
		return
	}
	var entry io.Writer
	if entry, b.err = b.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}); b.err != nil {
		return
	}
	sum := sha256.New()
	b.err = buffered(io.MultiWriter(entry, sum), write)
	fmt.Fprintf(&b.sums, "%x  %s\n", sum.Sum(nil), name)
}

// addInput copies a file or a folder. It passes over what cannot be read, which the report already lists,
// hidden files, and files that hold secrets.
func (b *bundleWriter) addInput(folder, root string) {
	if target, err := filepath.EvalSymlinks(root); err == nil {
		root = target
	}
	_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, walkErr error) error { // it returns only SkipDir
		if walkErr == nil && file != root && strings.HasPrefix(entry.Name(), ".") {
			return skipEntry(entry)
		}
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			below, _ := filepath.Rel(filepath.Dir(root), file) // file is below root
			b.addFile(path.Join(folder, strings.ReplaceAll(filepath.ToSlash(below), "../", "")), file, info.ModTime())
		}
		return nil
	})
}

func skipEntry(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}

func (b *bundleWriter) addFile(name, file string, modified time.Time) {
	source, err := os.Open(file)
	if err != nil {
		return
	}
	defer source.Close()
	if holdsSecrets(source) {
		b.withheld = append(b.withheld, message.New("run.bundle-withheld", "file", file))
		return
	}
	b.add(name, modified, func(w io.Writer) error {
		_, err := io.Copy(w, io.NewSectionReader(source, 0, math.MaxInt64))
		return err
	})
}
