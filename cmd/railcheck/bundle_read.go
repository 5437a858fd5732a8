package main

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// maxBundleEntryBytes bounds what one entry of a bundle may unpack to.
const maxBundleEntryBytes = 4 << 30

// openBundle reads an evidence.zip in place. It returns nil for any other file.
func openBundle(file string) (*trial, error) {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return nil, nil // whoever reads it as something else reports that
	}
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, nil // it is no zip file
	}
	defer archive.Close()
	if _, err := fs.Stat(archive, manifestEntry); err != nil {
		return nil, nil // it is some other zip file
	}
	t, err := readBundle(&archive.Reader)
	if err != nil {
		return nil, message.Error("cli.cannot-read", "file", file, "cause", err)
	}
	return t, nil
}

func readBundle(archive *zip.Reader) (*trial, error) {
	t := &trial{}
	decode := func(into any) func(io.Reader) error {
		return func(r io.Reader) error { return json.NewDecoder(r).Decode(into) }
	}
	readSnapshot := func(into **snapshot.Snapshot) func(io.Reader) error {
		return func(r io.Reader) (err error) { *into, err = snapshot.Read(r); return err }
	}
	if err := readEntry(archive, manifestEntry, decode(t)); err != nil {
		return nil, err
	}
	if t.Format != bundleFormat {
		return nil, message.Error("cli.other-format", "found", t.Format, "want", bundleFormat)
	}
	if err := checkSums(archive); err != nil {
		return nil, err
	}
	for name, read := range map[string]func(io.Reader) error{
		planEntry: decode(&t.plan), snapshotEntry: readSnapshot(&t.seen), baselineEntry: readSnapshot(&t.baseline),
	} {
		if _, err := fs.Stat(archive, name); err == nil || name == snapshotEntry {
			if err := readEntry(archive, name, read); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}

func readEntry(archive *zip.Reader, name string, read func(io.Reader) error) error {
	entry, err := archive.Open(name)
	if err == nil {
		defer entry.Close()
		// The zip reader fails an entry that unpacks to more than it declares.
		if info, statErr := entry.Stat(); statErr == nil && info.Size() > maxBundleEntryBytes {
			err = message.Error("cli.too-large", "limit", maxBundleEntryBytes>>20)
		} else {
			err = read(entry)
		}
	}
	if err != nil {
		return message.Error("cli.cannot-read", "file", name, "cause", err)
	}
	return nil
}

// checkSums refuses a bundle in which an entry has been changed, added or removed.
func checkSums(archive *zip.Reader) error {
	listed := map[string]string{}
	err := readEntry(archive, checksumsEntry, func(r io.Reader) error {
		text, err := io.ReadAll(io.LimitReader(r, 256<<20))
		for line := range strings.Lines(string(text)) {
			sum, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "  ")
			listed[name] = sum
		}
		return err
	})
	for _, entry := range archive.File {
		if err != nil || entry.Name == checksumsEntry || entry.FileInfo().IsDir() {
			continue
		}
		sum := sha256.New()
		err = readEntry(archive, entry.Name, func(r io.Reader) error { _, err := io.Copy(sum, r); return err })
		if err == nil && listed[entry.Name] != fmt.Sprintf("%x", sum.Sum(nil)) {
			err = message.Error("run.bundle-changed", "entry", entry.Name)
		}
		delete(listed, entry.Name)
	}
	for name := range listed {
		if err == nil {
			err = message.Error("run.bundle-changed", "entry", name)
		}
	}
	return err
}
