package main

import (
	"context"
	"sync"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// pendingEvidence waits for files that are being read.
type pendingEvidence func() (*collectors.Evidence, error)

// startReading reads evidence in the background, so that the plan can be loaded meanwhile.
func startReading(ctx context.Context, paths []string, opts collectors.FileOptions) pendingEvidence {
	read := sync.OnceValues(func() (*collectors.Evidence, error) { return readPaths(ctx, paths, opts) })
	go read() //nolint:errcheck // whoever waits for it gets the error
	return read
}

// readPaths takes the snapshot out of each evidence.zip, and has the collectors read the other paths.
func readPaths(ctx context.Context, paths []string, opts collectors.FileOptions) (*collectors.Evidence, error) {
	var (
		bundled collectors.Evidence
		loose   []string
	)
	for _, path := range paths {
		switch sealed, err := openBundle(path); {
		case err != nil:
			return nil, err
		case sealed == nil:
			loose = append(loose, path)
		default:
			bundled.Files = append(bundled.Files, collectors.File{Path: path})
			bundled.Readings = append(bundled.Readings, sealed.seen.Readings...)
		}
	}
	if len(loose) == 0 {
		return &bundled, nil
	}
	found, err := collectors.ReadFiles(ctx, loose, opts)
	if err == nil {
		found.Files, found.Readings = append(bundled.Files, found.Files...), append(bundled.Readings, found.Readings...)
	}
	return found, err
}

// take waits for files and records them as inputs. One that cannot be read is a warning, which reports also list as not checked.
func (a *app) take(role string, pending pendingEvidence) (*snapshot.Snapshot, error) {
	found, err := pending()
	if err != nil {
		return nil, err
	}
	for _, file := range found.Files {
		a.inputs = append(a.inputs, report.Input{Role: role, File: file.Path, SHA256: file.SHA256})
	}
	a.warn(found.Warnings...)
	a.unread = append(a.unread, found.Warnings...)
	return &snapshot.Snapshot{Readings: found.Readings}, nil
}

func (a *app) readEvidence(ctx context.Context, paths []string, opts collectors.FileOptions) (*snapshot.Snapshot, error) {
	return a.take("evidence", startReading(ctx, paths, opts))
}

// readSnapshot reads evidence that a run cannot do without, such as a baseline.
func (a *app) readSnapshot(ctx context.Context, role, path string, opts collectors.FileOptions) (*snapshot.Snapshot, error) {
	seen, err := a.take(role, startReading(ctx, []string{path}, opts))
	if err == nil && len(seen.Readings) == 0 {
		err = message.Error("run.nothing-read", "files", []string{path})
	}
	return seen, err
}

// fileFlags adds the flags that say how to take saved evidence.
func (a *app) fileFlags(cmd *cobra.Command, opts *collectors.FileOptions) {
	cmd.Flags().StringVar(&opts.Device, "device", "", a.say(message.New("run.flag-device")))
	cmd.Flags().StringVar(&opts.Platform, "platform", "", a.say(message.New("run.flag-platform")))
}
