package main

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/page"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// snapshotsDrawn is how far back the page's trends go: a year of weeks.
const snapshotsDrawn = 52

type driftOptions struct {
	plan, metrics string
	live          bool
	access        accessFlags
	checks        checkFlags
	report        reportFlags
	// remarks holds what was said of the inputs. It is true every week, so it is printed only along with a report.
	remarks bytes.Buffer
}

func (a *app) driftCommand() *cobra.Command {
	var o driftOptions
	cmd := a.command("drift OLD NEW | FOLDER", message.New("drift.help"),
		"railcheck drift last-week.json.gz today.json.gz",
		"railcheck drift snapshots/ --plan plan.xlsx --out report",
		"railcheck drift snapshots/ --live --metrics railcheck.prom")
	cmd.Args = argCount(1, 2)
	cmd.Flags().StringVar(&o.plan, "plan", "", a.say(message.New("drift.flag-plan")))
	cmd.Flags().BoolVar(&o.live, "live", false, a.say(message.New("drift.flag-live")))
	cmd.Flags().StringVar(&o.metrics, "metrics", "", a.say(message.New("drift.flag-metrics")))
	a.addCheckFlags(cmd, &o.checks)
	a.addReportFlags(cmd, &o.report)
	a.addAccessFlags(cmd, &o.access)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := a.drift(cmd.Context(), &o, args)
		if !o.report.quiet {
			_, _ = o.remarks.WriteTo(a.stderr) // there is nowhere left to report a failure
		}
		return err
	}
	return cmd
}

// holdingRemarks runs a step with standard error going to the remarks.
func (a *app) holdingRemarks(o *driftOptions, step func() error) error {
	stderr := a.stderr
	defer func() { a.stderr = stderr }()
	a.stderr = &o.remarks
	return step()
}

func (a *app) drift(ctx context.Context, o *driftOptions, args []string) error {
	o.live = o.live || o.access.inventory != ""
	if o.live && (len(args) > 1 || isFile(args[0])) {
		return message.Error("drift.live-needs-folder")
	}
	var v *verification
	err := a.holdingRemarks(o, func() (err error) {
		v, err = a.newVerification(&o.checks)
		if err == nil {
			v.Plan, err = a.loadOptionalPlan(o.plan)
		}
		return err
	})
	if err != nil {
		return err
	}
	if o.live {
		if err := a.storeSnapshot(ctx, o, v, args[0]); err != nil {
			return err
		}
	}
	var r *report.Report
	err = a.holdingRemarks(o, func() (err error) {
		r, err = a.compare(ctx, o, v, args)
		return err
	})
	if err != nil {
		return err
	}
	if err := a.prepareDriftOutputs(o); err != nil {
		return err
	}
	// The metrics come first, so that an alert does not depend on the report.
	var metricsErr error
	if o.metrics != "" {
		opts := render.Options{PortCounters: o.report.portCounters}
		metricsErr = a.writeFile(o.metrics, func(w io.Writer) error { return render.Prometheus(w, r.Drift.Fabric, opts) })
	}
	a.dropRemarksOfUnread(o)
	// A cron job mails whatever is printed, so a week without news prints nothing.
	o.report.quiet = !o.report.all && !render.IsWorthMail(r)
	return cmp.Or(metricsErr, a.publish(&o.report, v, r))
}

// dropRemarksOfUnread keeps the mail from naming an unread file twice, where the printed report lists it too.
func (a *app) dropRemarksOfUnread(o *driftOptions) {
	if o.report.format != "text" || o.report.output != "" {
		return
	}
	remarks := o.remarks.String()
	for _, reason := range a.unread {
		remarks = strings.Replace(remarks, a.say(message.New("cli.warning", "text", reason))+"\n", "", 1)
	}
	o.remarks.Reset()
	o.remarks.WriteString(remarks)
}

func (a *app) prepareDriftOutputs(o *driftOptions) error {
	if err := a.prepareOutputs(&o.report); err != nil {
		return err
	}
	return a.canWrite(o.metrics)
}

// storeSnapshot reads the devices in scope, and adds what they gave to the folder.
func (a *app) storeSnapshot(ctx context.Context, o *driftOptions, v *verification, folder string) error {
	var targets []access.Target
	err := a.holdingRemarks(o, func() (err error) {
		targets, err = a.targets(&o.access, v.Plan)
		if err == nil {
			targets, err = a.targetsInScope(&o.checks, targets, v.Plan)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return cannotWrite(folder, err)
	}
	if err := a.canWrite(newSnapshotPath(folder, time.Now())); err != nil {
		return err
	}
	if err := a.prepareDriftOutputs(o); err != nil {
		return err
	}
	opts, err := a.collectorOptions(&o.access)
	if err != nil {
		return err
	}
	readings, err := a.collectLive(ctx, targets, opts)
	if err != nil {
		return err
	}
	seen := &snapshot.Snapshot{Readings: readings}
	path := newSnapshotPath(folder, time.Now())
	if err := a.writeFile(path, gzippedIfNamed(path, seen.Write)); err != nil {
		a.rescue(seen)
		return err
	}
	if ctx.Err() != nil {
		return exitIncomplete
	}
	return nil
}

// snapshotsToCompare lists at least two snapshots, oldest first.
func (a *app) snapshotsToCompare(ctx context.Context, o *driftOptions, args []string) ([]string, error) {
	if len(args) > 1 {
		return args, nil
	}
	if isFile(args[0]) {
		return nil, message.Error("drift.too-few")
	}
	stored, err := a.snapshotsIn(ctx, args[0])
	if err != nil || len(stored.paths) == 0 {
		return nil, cmp.Or(err, message.Error("drift.too-few"))
	}
	// A snapshot beside itself shows no change, and all its faults. That suits the first week, and keeps last week's
	// changes from being told again when this week's snapshot is lost.
	isFirst := o.live && len(stored.paths) == 1
	if isFirst || stored.newestIsDamaged && !o.live {
		return append(stored.paths, stored.paths[len(stored.paths)-1]), nil
	}
	return stored.paths, nil
}

// compare reads one snapshot at a time, so that a folder of any size fits in memory.
func (a *app) compare(ctx context.Context, o *driftOptions, v *verification, args []string) (*report.Report, error) {
	paths, err := a.snapshotsToCompare(ctx, o, args)
	if err != nil {
		return nil, err
	}
	step := a.startStep(message.New("progress.comparing"))
	var readErr error
	snapshots := func(yield func(*snapshot.Snapshot) bool) {
		role, unreadBefore := "baseline", len(a.unread)
		for i, path := range paths {
			step.advance(i, len(paths))
			if i == len(paths)-1 {
				// What an earlier week lacked was said in that week.
				role = "evidence"
				if len(args) == 1 {
					a.unread = a.unread[:unreadBefore]
				}
			}
			var seen *snapshot.Snapshot
			seen, readErr = a.requireEvidence(ctx, role, []string{path}, collectors.FileOptions{Checksums: o.report.listsInputs()})
			if readErr != nil || !yield(seen) {
				return
			}
		}
	}
	v.Options.Now = time.Now().UTC().Truncate(time.Second)
	v.Options.Unread = a.unreadFiles
	v.Options.JudgeFabric = o.metrics != "" || o.report.format == "prometheus"
	r, err := verify.Drift(v.Plan, snapshots, v.Options)
	step.end()
	if err := cmp.Or(readErr, err); err != nil {
		return nil, err
	}
	if r.Drift.From.Sub(r.Drift.To) > copyingTime {
		return nil, message.Error("drift.swapped", "first", paths[0], "second", paths[1])
	}
	if o.report.out != "" {
		recent := slices.Compact(paths[max(len(paths)-snapshotsDrawn, 0):])
		r.Drift.Histories = verify.History(v.Plan, a.reread(ctx, recent), page.TrendPorts(r), v.Options)
	}
	if o.report.listsInputs() {
		r.Inputs = a.checksummedInputs()
	}
	return r, nil
}
