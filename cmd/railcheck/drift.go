package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

func (a *app) driftCommand() *cobra.Command {
	var (
		j judging
		r reporting
	)
	cmd := a.command("drift OLD NEW | FOLDER", message.New("drift.help"), `railcheck drift last-week.json.gz today.json.gz
railcheck drift snapshots/ --plan plan.xlsx --out report`)
	cmd.Args = argCount(1, 2)
	planFile := cmd.Flags().String("plan", "", a.say(message.New("drift.flag-plan")))
	a.judgingFlags(cmd, &j)
	a.reportingFlags(cmd, &r)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		t, err := a.newTrial(&j)
		if err != nil {
			return err
		}
		if *planFile == "" {
			*planFile = a.site.Plan
		}
		if *planFile != "" {
			if t.plan, err = a.loadPlan(*planFile); err != nil {
				return err
			}
		}
		if len(args) == 1 {
			if args, err = a.snapshotsIn(cmd.Context(), args[0]); err != nil {
				return err
			}
		}
		return a.drift(cmd.Context(), t, &r, args)
	}
	return cmd
}

// drift reads one snapshot at a time, so that a folder of any size fits in memory.
func (a *app) drift(ctx context.Context, t *trial, r *reporting, paths []string) error {
	var readErr error
	t.Time = time.Now().UTC().Truncate(time.Second)
	result, err := verify.Drift(t.plan, func(yield func(*snapshot.Snapshot) bool) {
		for i, path := range paths {
			role := "baseline"
			if i == len(paths)-1 {
				role = "evidence"
			}
			var seen *snapshot.Snapshot
			if seen, readErr = a.readSnapshot(ctx, role, path, collectors.FileOptions{Checksums: r.listsInputs()}); readErr != nil || !yield(seen) {
				return
			}
		}
	}, t.options())
	switch {
	case readErr != nil:
		return readErr
	case err != nil:
		return err
	// The times of saved files that were copied together may be in any order.
	case result.Drift.From.Sub(result.Drift.To) > time.Minute:
		return message.Error("drift.swapped", "first", paths[0], "second", paths[1])
	}
	if err := a.prepare(r); err != nil {
		return err
	}
	if t.Unread = a.unread; r.listsInputs() {
		t.Inputs = a.checksummedInputs()
	}
	t.annotate(result)
	if result.Verdict == report.Pass && len(t.Unread) > 0 {
		result.Verdict = report.Incomplete
	}
	fixed := slices.ContainsFunc(result.Findings, func(f report.Finding) bool { return f.Trend == report.Fixed && !f.Waived })
	r.quiet = result.Verdict == report.Pass && !r.all && !fixed
	return a.publish(r, t, result)
}

// snapshotsIn lists a folder's snapshots, oldest first: its files, and those that --out left in the folders within it.
func (a *app) snapshotsIn(ctx context.Context, folder string) ([]string, error) {
	if isFile(folder) {
		return nil, message.Error("drift.too-few")
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, message.Error("cli.cannot-read", "file", folder, "cause", err)
	}
	var paths []string
	times := map[string]time.Time{}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if _, err := os.Stat(filepath.Join(path, "snapshot.json.gz")); err == nil {
			path = filepath.Join(path, "snapshot.json.gz")
		}
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		found, err := collectors.ReadFiles(ctx, []string{path}, collectors.FileOptions{})
		switch {
		case err != nil && strings.HasSuffix(path, ".gz"):
			a.warn(message.Of(err))
			a.unread = append(a.unread, message.Of(err))
		case err == nil && len(found.Readings) > 0:
			paths, times[path] = append(paths, path), newestTime(found.Readings)
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return times[a].Compare(times[b]) })
	return paths, ctx.Err()
}

func newestTime(readings []*snapshot.Reading) (newest time.Time) {
	for _, r := range readings {
		if r.Time.After(newest) {
			newest = r.Time
		}
	}
	return newest
}
