package bundle

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/expansion"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

const maxChecksumsBytes = 256 << 20

// Is reports whether a file is an evidence.zip, whatever its name.
func Is(path string) bool {
	// Looking into a pipe would use up what it carries.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	return has(&archive.Reader, manifestEntry)
}

// Open reads an evidence.zip without unpacking it. It refuses one that does not match its checksums.
func Open(path string) (*Bundle, error) {
	b, err := open(path)
	if err != nil {
		return nil, message.Error("cli.cannot-read", "file", path, "cause", err)
	}
	return b, nil
}

func open(path string) (*Bundle, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if err := expansion.CheckZip(&archive.Reader, info.Size()); err != nil {
		return nil, err
	}
	return read(&archive.Reader)
}

func read(archive *zip.Reader) (*Bundle, error) {
	m, err := readEntry(archive, manifestEntry, fromJSON[manifest])
	if err != nil {
		return nil, err
	}
	if m.Format != format {
		return nil, message.Error("cli.other-format", "found", m.Format, "want", format)
	}
	if err := compareChecksums(archive); err != nil {
		return nil, err
	}
	b := m.bundle()
	if has(archive, planEntry) {
		b.Plan, err = readEntry(archive, planEntry, fromJSON[*plan.Plan])
		if err != nil {
			return nil, err
		}
	}
	if has(archive, baselineEntry) {
		b.Options.Baseline, err = readEntry(archive, baselineEntry, snapshot.Read)
		if err != nil {
			return nil, err
		}
	}
	b.Snapshot, err = readEntry(archive, snapshotEntry, snapshot.Read)
	return b, err
}

func has(archive *zip.Reader, name string) bool {
	_, err := fs.Stat(archive, name)
	return err == nil
}

func readEntry[T any](archive *zip.Reader, name string, parse func(io.Reader) (T, error)) (T, error) {
	var none T
	entry, err := archive.Open(name)
	if err != nil {
		return none, message.Error("cli.cannot-read", "file", name, "cause", err)
	}
	defer entry.Close()
	value, err := parse(entry)
	if err != nil {
		return none, message.Error("cli.cannot-read", "file", name, "cause", err)
	}
	return value, nil
}

func fromJSON[T any](r io.Reader) (T, error) {
	var value T
	err := json.NewDecoder(expansion.JSON(r)).Decode(&value)
	return value, err
}

// compareChecksums refuses an archive in which an entry has been changed, added or removed.
func compareChecksums(archive *zip.Reader) error {
	listed, err := readEntry(archive, checksumsEntry, parseChecksums)
	if err != nil {
		return err
	}
	for _, entry := range archive.File {
		if entry.Name == checksumsEntry || entry.FileInfo().IsDir() {
			continue
		}
		sum, err := readEntry(archive, entry.Name, checksum)
		if err != nil {
			return err
		}
		if sum != listed[entry.Name] {
			return message.Error("run.bundle-changed", "entry", entry.Name)
		}
		delete(listed, entry.Name)
	}
	if removed := slices.Sorted(maps.Keys(listed)); len(removed) > 0 {
		return message.Error("run.bundle-changed", "entry", removed[0])
	}
	return nil
}

// parseChecksums reads the lines that sha256sum prints, and gives each name's sum.
func parseChecksums(r io.Reader) (map[string]string, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxChecksumsBytes))
	sums := map[string]string{}
	for line := range strings.Lines(string(text)) {
		sum, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "  ")
		sums[name] = sum
	}
	return sums, err
}

func checksum(r io.Reader) (string, error) {
	sum := sha256.New()
	_, err := io.Copy(sum, r)
	return hex.EncodeToString(sum.Sum(nil)), err
}
