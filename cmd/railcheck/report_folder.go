package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/draft"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/certificate"
	"github.com/railcheck/railcheck/render/graph"
	"github.com/railcheck/railcheck/render/page"
	"github.com/railcheck/railcheck/render/workbook"
	"github.com/railcheck/railcheck/verify/report"
)

// Some of the files in the folder of --out.
const (
	snapshotFile   = "snapshot.json.gz"
	bundleFile     = "evidence.zip"
	acceptanceFile = "certificate.pdf"
	amendedFile    = "amended-plan.csv"
	reportFile     = "report.json"
	// listFile has the checksum of each file that the last run wrote, which tells them from the user's own.
	listFile = ".railcheck.sha256"
)

var graphViews = []string{"topology", "overview", "jobs", "rails", "hosts", "paths"}

// deliverable is one file of the folder.
type deliverable struct {
	name  string
	write func(io.Writer) error
	// last is set for a file that names the checksum of another, and so must wait for the others.
	last bool
}

// deliverables lists what a run puts in its folder. A new kind of file is a line here.
func (a *app) deliverables(f *reportFlags, v *verification, r *report.Report, opts render.Options) []deliverable {
	var files []deliverable
	add := func(name string, write func(io.Writer) error) {
		files = append(files, deliverable{name: name, write: write})
	}
	// Verifying a folder's own snapshot again leaves that snapshot as it is.
	alreadySaved := !v.live && a.isOnlyEvidence(filepath.Join(f.out, snapshotFile))
	if v.Snapshot != nil && !alreadySaved {
		add(snapshotFile, gzippedIfNamed(snapshotFile, v.Snapshot.Write))
	}
	// A certificate is worth little without the evidence that it names.
	if f.raw || r.Acceptance && v.bundleSum == "" {
		add(bundleFile, v.writeBundle)
	}
	if r.Acceptance {
		write := func(w io.Writer) error { return certificate.Write(w, r, v.bundleSum, opts) }
		files = append(files, deliverable{name: acceptanceFile, write: write, last: true})
	}
	if amended := r.AmendedPlan(); amended != nil {
		if err := a.guardInputs(filepath.Join(f.out, amendedFile)); err != nil {
			a.warn(message.Of(err))
		} else {
			add(amendedFile, func(w io.Writer) error { return amended.Write(w, "csv") })
		}
	}
	add(reportFile, func(w io.Writer) error { return render.JSON(w, r, opts) })
	add("report.xlsx", func(w io.Writer) error { return workbook.Write(w, r, opts) })
	hall := graph.Index(r)
	add("report.html", func(w io.Writer) error { return page.WriteHall(w, hall(), opts) })
	add("topology.svg", func(w io.Writer) error { return graph.WriteHall(w, hall(), opts) })
	for _, view := range f.viewsOf(r) {
		viewOpts := opts
		viewOpts.GraphView, viewOpts.GraphFormat = view, f.graph
		if name := view + "." + f.graph; name != "topology.svg" {
			add(name, func(w io.Writer) error { return graph.WriteHall(w, hall(), viewOpts) })
		}
	}
	return files
}

// viewsOf lists the pictures to draw.
func (f *reportFlags) viewsOf(r *report.Report) []string {
	if f.views != nil {
		return slices.Compact(slices.Sorted(slices.Values(f.views)))
	}
	views := []string{"topology"}
	if slices.ContainsFunc(r.Devices, func(d report.Device) bool { return len(d.Paths) > 0 }) {
		views = append(views, "hosts")
	}
	if r.Job != nil {
		views = append(views, "paths")
	}
	return views
}

// prepareFolder makes the folder, and tries the files that are known before any device is read.
func (a *app) prepareFolder(f *reportFlags) error {
	if err := os.MkdirAll(f.out, 0o777); err != nil {
		return cannotWrite(f.out, err)
	}
	names := []string{reportFile, "report.xlsx", "report.html", "topology.svg"}
	if f.raw {
		names = append(names, bundleFile)
	}
	for _, view := range f.views {
		names = append(names, view+"."+f.graph)
	}
	for _, name := range names {
		if err := a.canWrite(filepath.Join(f.out, name)); err != nil {
			return err
		}
	}
	return nil
}

// writeFolder changes the folder of --out as a whole, or not at all.
func (a *app) writeFolder(f *reportFlags, v *verification, r *report.Report, opts render.Options) error {
	if f.out == "" {
		return nil
	}
	holdsARun := isFile(filepath.Join(f.out, reportFile)) || isFile(filepath.Join(f.out, snapshotFile))
	if holdsARun && v.Snapshot != nil && readNothing(v.Snapshot) {
		a.warn(message.New("output.nothing-read", "file", f.out))
		return exitIncomplete
	}
	paceHeap(reportingPace)
	err := a.replaceFolder(f, a.deliverables(f, v, r, opts))
	if err == nil {
		return nil
	}
	if v.live {
		a.rescue(v.Snapshot)
	}
	return message.Error("output.folder-unchanged", "cause", err, "folder", f.out)
}

func (a *app) replaceFolder(f *reportFlags, files []deliverable) error {
	folder := folderDraft{app: a, path: f.out, sums: map[string][]byte{}}
	defer func() { a.drafts.Discard(folder.drafts...) }()
	if err := folder.addAll(files); err != nil {
		return err
	}
	var list strings.Builder
	for _, file := range files {
		if sum := folder.sums[file.name]; sum != nil {
			fmt.Fprintf(&list, "%x  %s\n", sum, file.name)
		}
	}
	defer draft.Lock(f.out)()
	stale, inUse := a.earlierFiles(f.out, files)
	for _, path := range inUse {
		fmt.Fprintf(&list, "%s  %s\n", checksum(path), filepath.Base(path))
	}
	if err := folder.add(deliverable{name: listFile, write: text(list.String())}); err != nil {
		return err
	}
	if err := a.drafts.Commit(folder.drafts, stale); err != nil {
		return err
	}
	if len(stale) > 0 && !f.quiet {
		a.tell(message.New("output.removed", "files", stale))
	}
	return nil
}

// folderDraft gathers the drafts of a folder's files.
type folderDraft struct {
	app  *app
	path string

	mu     sync.Mutex
	drafts []*draft.File
	// sums holds each draft's SHA-256, by the file's name.
	sums map[string][]byte
}

// addAll writes the files side by side. If several fail, the error is that of the first in the list.
func (f *folderDraft) addAll(files []deliverable) error {
	step := f.app.startStep(message.New("progress.reports"))
	defer step.end()
	step.advance(0, len(files))
	failures := make([]error, len(files))
	for _, last := range []bool{false, true} {
		var writers sync.WaitGroup
		for i, file := range files {
			if file.last == last {
				writers.Go(func() {
					failures[i] = f.add(file)
					step.done.Add(1)
				})
			}
		}
		writers.Wait()
		if err := cmp.Or(failures...); err != nil {
			return err
		}
	}
	return nil
}

func (f *folderDraft) add(file deliverable) error {
	path, sum := filepath.Join(f.path, file.name), sha256.New()
	if err := f.app.guardOutput(path); err != nil {
		return err
	}
	if isStream(path) {
		return f.app.writeFile(path, file.write)
	}
	written, err := f.app.drafts.Write(path, func(w io.Writer) error { return buffered(io.MultiWriter(w, sum), file.write) })
	if err != nil {
		return cannotWrite(path, err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.drafts, f.sums[file.name] = append(f.drafts, written), sum.Sum(nil)
	return nil
}

// rescue saves what was read from devices when the folder could not be written, since it may have taken hours to get.
func (a *app) rescue(seen *snapshot.Snapshot) {
	file, err := os.CreateTemp("", "railcheck-*-"+snapshotFile)
	if err != nil {
		return // the folder's failure is the one to report
	}
	if file.Close() == nil && a.replaceFile(file.Name(), gzippedIfNamed(snapshotFile, seen.Write)) == nil {
		a.tell(message.New("output.rescued", "file", file.Name()))
	}
}

// readNothing reports whether every reading is the record of a failure.
func readNothing(seen *snapshot.Snapshot) bool {
	return !slices.ContainsFunc(seen.Readings, func(r *snapshot.Reading) bool {
		hasFacts := len(r.Ports) > 0 || len(r.Neighbors) > 0 || r.Host != nil
		return hasFacts || cablingFailure(r) == nil
	})
}

func (a *app) isOnlyEvidence(path string) bool {
	var evidence []string
	for _, input := range a.inputs {
		if input.Role == "evidence" {
			evidence = append(evidence, input.File)
		}
	}
	return len(evidence) == 1 && sameFile(evidence[0], path)
}
