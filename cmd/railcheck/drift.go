package main

import (
	"cmp"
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

type driftOptions struct {
	plan   string
	checks checkFlags
	report reportFlags
}

func (a *app) driftCommand() *cobra.Command {
	var o driftOptions
	cmd := a.command("drift OLD NEW | FOLDER", message.New("drift.help"),
		"railcheck drift last-week.json.gz today.json.gz",
		"railcheck drift snapshots/ --plan plan.xlsx --out report")
	cmd.Args = argCount(1, 2)
	cmd.Flags().StringVar(&o.plan, "plan", "", a.say(message.New("drift.flag-plan")))
	a.addCheckFlags(cmd, &o.checks)
	a.addReportFlags(cmd, &o.report)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.drift(cmd.Context(), &o, args) }
	return cmd
}

func (a *app) drift(ctx context.Context, o *driftOptions, paths []string) error {
	v, err := a.newVerification(&o.checks)
	if err != nil {
		return err
	}
	v.Plan, err = a.loadOptionalPlan(o.plan)
	if err != nil {
		return err
	}
	if len(paths) == 1 {
		paths, err = a.snapshotsIn(ctx, paths[0])
		if err != nil {
			return err
		}
	}
	r, err := a.compareSnapshots(ctx, v, paths, o.report.listsInputs())
	if err != nil {
		return err
	}
	if r.Drift.From.Sub(r.Drift.To) > copyingTime {
		return message.Error("drift.swapped", "first", paths[0], "second", paths[1])
	}
	if err := a.prepareOutputs(&o.report); err != nil {
		return err
	}
	// A cron job mails whatever is printed, so a week without news prints nothing.
	anyFixed := slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Trend == report.Fixed && !f.Waived })
	o.report.quiet = r.Verdict == report.Pass && !o.report.all && !anyFixed
	return a.publish(&o.report, v, r)
}

// compareSnapshots reads one snapshot at a time, so that a folder of any size fits in memory.
func (a *app) compareSnapshots(ctx context.Context, v *verification, paths []string, listInputs bool) (*report.Report, error) {
	var readErr error
	snapshots := func(yield func(*snapshot.Snapshot) bool) {
		for i, path := range paths {
			role := "baseline"
			if i == len(paths)-1 {
				role = "evidence"
			}
			var seen *snapshot.Snapshot
			seen, readErr = a.requireEvidence(ctx, role, []string{path}, collectors.FileOptions{Checksums: listInputs})
			if readErr != nil || !yield(seen) {
				return
			}
		}
	}
	v.Options.Now = time.Now().UTC().Truncate(time.Second)
	v.Options.Unread = a.unreadFiles
	r, err := verify.Drift(v.Plan, snapshots, v.Options)
	if err := cmp.Or(readErr, err); err != nil {
		return nil, err
	}
	if listInputs {
		r.Inputs = a.checksummedInputs()
	}
	return r, nil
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
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if saved := filepath.Join(path, snapshotFile); isFile(saved) {
			path = saved
		}
		found, err := collectors.ReadFiles(ctx, []string{path}, collectors.FileOptions{Encoding: a.site.Encoding})
		switch {
		case err != nil && strings.HasSuffix(path, ".gz"):
			a.noteUnread(message.Of(err))
		case err == nil && len(found.Readings) > 0:
			paths = append(paths, path)
			times[path] = (&snapshot.Snapshot{Readings: found.Readings}).Time()
		}
	}
	slices.SortStableFunc(paths, func(x, y string) int { return times[x].Compare(times[y]) })
	return paths, ctx.Err()
}
