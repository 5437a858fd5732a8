package bundle

import (
	"archive/zip"
	"bufio"
	"cmp"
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
)

// Write writes evidence.zip. It returns the input files that it left out because they seem to hold secrets.
func (b *Bundle) Write(to io.Writer) (withheld []string, err error) {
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
	for i, input := range b.Inputs {
		w.addInput(fmt.Sprintf("inputs/%d-%s", i+1, input.Role), input.File)
	}
	w.add(checksumsEntry, now, asBytes([]byte(w.checksums.String())))
	if w.err != nil {
		return w.withheld, w.err
	}
	return w.withheld, w.archive.Close()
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
	withheld  []string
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

// addInput copies a file or a folder. It leaves out hidden files, and what cannot be read, which the report already lists.
func (w *writer) addInput(folder, root string) {
	if target, err := filepath.EvalSymlinks(root); err == nil {
		root = target
	}
	_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, _ error) error { // this function returns no failure
		if file != root && strings.HasPrefix(entry.Name(), ".") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			relative, _ := filepath.Rel(filepath.Dir(root), file) // file is below root
			name := strings.ReplaceAll(filepath.ToSlash(relative), "../", "")
			w.addFile(path.Join(folder, name), file, info.ModTime())
		}
		return nil
	})
}

func (w *writer) addFile(name, file string, modified time.Time) {
	source, err := os.Open(file)
	if err != nil {
		return
	}
	defer source.Close()
	if holdsSecrets(source) {
		w.withheld = append(w.withheld, file)
		return
	}
	w.add(name, modified, func(entry io.Writer) error {
		_, err := io.Copy(entry, io.NewSectionReader(source, 0, math.MaxInt64))
		return err
	})
}
