package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/bundle"
	"github.com/railcheck/railcheck/internal/message"
)

// earlierFiles finds what an earlier run left in a folder, and this run does not replace.
// Stale files are to be removed. Those in use are inputs of this run, and stay until the next.
func (a *app) earlierFiles(folder string, replaced []deliverable) (stale, inUse []string) {
	sums := writtenEarlier(folder)
	for _, file := range replaced {
		delete(sums, file.name)
	}
	// A snapshot states no verdict, and cannot be made again.
	delete(sums, snapshotFile)
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		path := filepath.Join(folder, name)
		switch sum := checksum(path); {
		case sum == "":
		case sum != sums[name]:
			a.warn(message.New("output.edited", "file", path))
		case a.guardInputs(path) != nil:
			inUse = append(inUse, path)
			if !a.isOnlyEvidence(path) {
				a.warn(message.New("output.in-use", "file", path))
			}
		default:
			stale = append(stale, path)
		}
	}
	return stale, inUse
}

// writtenEarlier gives the checksums of the files that the last run wrote, by name.
func writtenEarlier(folder string) map[string]string {
	sums := map[string]string{}
	list, err := readAtMost(filepath.Join(folder, listFile), 1<<20)
	for line := range strings.Lines(string(list)) {
		if sum, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok && name == filepath.Base(name) {
			sums[name] = sum
		}
	}
	if !os.IsNotExist(err) || !isFile(filepath.Join(folder, reportFile)) {
		return sums
	}
	// This report was copied without its hidden files, or is of the first release. Only names can tell.
	names := []string{amendedFile}
	if bundle.Is(filepath.Join(folder, bundleFile)) {
		names = append(names, bundleFile)
	}
	for _, view := range graphViews {
		names = append(names, view+".svg", view+".png", view+".dot")
	}
	for _, name := range names {
		sums[name] = checksum(filepath.Join(folder, name))
	}
	return sums
}
