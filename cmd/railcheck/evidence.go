package main

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/bundle"
	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// copyingTime is how far apart the times of saved files may be, in either order, when they were copied together.
const copyingTime = time.Minute

// addFileFlags adds the flags that say how to read saved evidence.
func (a *app) addFileFlags(cmd *cobra.Command, opts *collectors.FileOptions) {
	cmd.Flags().StringVar(&opts.Device, "device", "", a.say(message.New("run.flag-device")))
	cmd.Flags().StringVar(&opts.Platform, "platform", "", a.say(message.New("run.flag-platform")))
}

// pendingEvidence waits for files that are being read.
type pendingEvidence func() (*collectors.Evidence, error)

// startReading reads evidence in the background, so that the plan can be loaded meanwhile.
func (a *app) startReading(ctx context.Context, paths []string, opts collectors.FileOptions) pendingEvidence {
	opts.Encoding = a.site.Encoding
	read := sync.OnceValues(func() (*collectors.Evidence, error) { return readPaths(ctx, paths, opts) })
	go read() //nolint:errcheck // whoever waits for it gets the error
	return read
}

// readPaths takes the snapshot out of each evidence.zip, and has the collectors read the other paths.
func readPaths(ctx context.Context, paths []string, opts collectors.FileOptions) (*collectors.Evidence, error) {
	var bundled collectors.Evidence
	var others []string
	for _, path := range paths {
		if !bundle.Is(path) {
			others = append(others, path)
			continue
		}
		stored, err := bundle.Open(path)
		if err != nil {
			return nil, err
		}
		bundled.Files = append(bundled.Files, collectors.File{Path: path})
		bundled.Readings = append(bundled.Readings, stored.Snapshot.Readings...)
	}
	if len(others) == 0 {
		return &bundled, nil
	}
	found, err := collectors.ReadFiles(ctx, others, opts)
	if err != nil {
		return nil, err
	}
	found.Files = append(bundled.Files, found.Files...)
	found.Readings = append(bundled.Readings, found.Readings...)
	return found, nil
}

// awaitEvidence waits for files and records them as inputs.
// One that cannot be read is a warning, which reports also list as not checked.
func (a *app) awaitEvidence(role string, pending pendingEvidence) (*snapshot.Snapshot, error) {
	found, err := during(a, message.New("progress.files"), pending)
	if err != nil {
		return nil, err
	}
	for _, file := range found.Files {
		a.inputs = append(a.inputs, report.Input{Role: role, File: file.Path, SHA256: file.SHA256})
	}
	a.noteRecoded(found.Recoded...)
	a.noteUnread(found.Warnings...)
	return &snapshot.Snapshot{Readings: found.Readings}, nil
}

func (a *app) noteUnread(reasons ...message.Text) {
	a.warn(reasons...)
	a.unread = append(a.unread, reasons...)
}

func (a *app) unreadFiles() []message.Text { return a.unread }

// requireEvidence reads evidence that a run cannot do without, and fails if it holds no reading.
func (a *app) requireEvidence(
	ctx context.Context, role string, paths []string, opts collectors.FileOptions,
) (*snapshot.Snapshot, error) {
	seen, err := a.awaitEvidence(role, a.startReading(ctx, paths, opts))
	if err == nil && len(seen.Readings) == 0 {
		return nil, message.Error("run.nothing-read", "files", paths)
	}
	return seen, err
}

// cablingFailure is the failure, if any, that leaves a device's cables unseen: its own, or that of its neighbours or ports.
func cablingFailure(r *snapshot.Reading) *snapshot.Failure {
	return cmp.Or(r.Failure, r.Tables.Neighbors.Failure, r.Tables.Ports.Failure)
}
