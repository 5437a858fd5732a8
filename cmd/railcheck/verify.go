package main

import (
	"bytes"
	"context"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/bundle"
	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// verifyOptions are the flags of verify, and of audit, which is verify with no plan.
type verifyOptions struct {
	access accessFlags
	checks checkFlags
	report reportFlags
	files  collectors.FileOptions

	live, bringUp bool
	baseline      string
	soak          time.Duration

	// evidence is set once the files of evidence are being read.
	evidence pendingEvidence
	excerpts bundle.Excerpts
}

// fileOptions asks for the checksums and the excerpts only if an output holds them.
func (o *verifyOptions) fileOptions() collectors.FileOptions {
	opts := o.files
	opts.Checksums = o.report.listsInputs()
	if o.report.raw {
		opts.Excerpt = o.excerpts.Add
	}
	return opts
}

func (o *verifyOptions) asksDevices() bool { return o.live || o.access.inventory != "" || o.soak != 0 }

// changesVerdict reports whether a flag adds evidence or changes how it is checked.
func (o *verifyOptions) changesVerdict() bool {
	return o.asksDevices() || o.baseline != "" || o.bringUp || o.checks.anyGiven()
}

func (a *app) addVerifyFlags(cmd *cobra.Command, o *verifyOptions) {
	flags := cmd.Flags()
	flags.BoolVar(&o.live, "live", false, a.say(message.New("run.flag-live")))
	flags.StringVar(&o.baseline, "baseline", "", a.say(message.New("run.flag-baseline")))
	flags.DurationVar(&o.soak, "soak", 0, a.say(message.New("run.flag-soak")))
	flags.BoolVar(&o.report.raw, "raw", false, a.say(message.New("run.flag-raw")))
	a.addFileFlags(cmd, &o.files)
	a.addCheckFlags(cmd, &o.checks)
	a.addReportFlags(cmd, &o.report)
	a.addAccessFlags(cmd, &o.access)
}

func (a *app) verifyCommand() *cobra.Command {
	var o verifyOptions
	cmd := a.command("verify PLAN [EVIDENCE...]", message.New("run.verify"),
		"railcheck verify plan.xlsx --inventory switches.csv --out report",
		"railcheck verify plan.csv saved-output/ --only rack=B12 --bring-up",
		"railcheck verify plan.xlsx --live --soak 10m --profile acceptance --out handover --raw",
		"railcheck verify handover/evidence.zip")
	a.addVerifyFlags(cmd, &o)
	cmd.Flags().BoolVar(&o.bringUp, "bring-up", false, a.say(message.New("run.flag-bring-up")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.verify(cmd.Context(), &o, args) }
	return cmd
}

func (a *app) verify(ctx context.Context, o *verifyOptions, args []string) error {
	if len(args) == 1 && bundle.Is(args[0]) {
		return a.replay(o, args[0])
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Evidence is read while the plan loads, with two exceptions. If the site names a plan, the first argument may be
	// evidence too. If devices are asked, their inventory is needed to tell which device a file belongs to.
	if len(args) > 1 && a.site.Plan == "" && !o.asksDevices() {
		paceHeap(loadingPace)
		o.evidence = a.startReading(ctx, args[1:], o.fileOptions())
	}
	p, evidence, err := a.planAndEvidence(args)
	if err != nil {
		return err
	}
	return a.check(ctx, o, p, evidence)
}

// replay verifies an evidence.zip again, with the settings and the time that it holds.
func (a *app) replay(o *verifyOptions, path string) error {
	stored, err := bundle.Open(path)
	if err != nil {
		return err
	}
	a.noteInput("evidence", path)
	if o.changesVerdict() || o.report.raw {
		return message.Error("run.replay-flags", "file", path)
	}
	if err := a.prepareOutputs(&o.report); err != nil {
		return err
	}
	v := &verification{Bundle: *stored, bundleSum: checksum(path)}
	if v.isAcceptance() && o.report.out != "" {
		a.warnOfFont(v)
	}
	return a.runAndPublish(&o.report, v)
}

// check gathers the evidence, verifies it and publishes the report. With no plan it is an audit.
func (a *app) check(ctx context.Context, o *verifyOptions, p *plan.Plan, evidence []string) error {
	v, err := a.newVerification(&o.checks)
	if err != nil {
		return err
	}
	v.Plan, v.Options.BringUp = p, o.bringUp
	v.live = o.asksDevices() || (len(evidence) == 0 && a.site.Inventory != "")
	if !v.live && len(evidence) == 0 {
		return message.Error("run.no-evidence")
	}
	if err := a.prepareRun(ctx, o, v, evidence); err != nil {
		return err
	}
	if err := a.prepareCertificate(&o.report, v); err != nil {
		return err
	}
	if v.live {
		if err := a.prepareSoak(o, v); err != nil {
			return err
		}
		if err := a.readDevices(ctx, o, v); err != nil {
			return err
		}
	}
	a.finishReading(ctx, v, o.report.listsInputs())
	return a.runAndPublish(&o.report, v)
}

// prepareRun does what may fail before any device is asked: it reads the inventory and the files, and checks the outputs.
func (a *app) prepareRun(ctx context.Context, o *verifyOptions, v *verification, evidence []string) (err error) {
	if v.live {
		o.files.Inventory, err = a.targets(&o.access, v.Plan)
		if err != nil {
			return err
		}
	}
	if err := a.readFiles(ctx, o, v, evidence); err != nil {
		return err
	}
	return a.prepareOutputs(&o.report)
}

// readFiles reads the saved evidence and the baseline.
func (a *app) readFiles(ctx context.Context, o *verifyOptions, v *verification, evidence []string) (err error) {
	v.Excerpts = &o.excerpts
	if o.evidence == nil {
		o.evidence = a.startReading(ctx, evidence, o.fileOptions())
	}
	if o.baseline != "" {
		v.Options.Baseline, err = a.requireEvidence(ctx, "baseline", []string{o.baseline}, o.fileOptions())
		if err != nil {
			return err
		}
	}
	v.Snapshot, err = a.awaitEvidence("evidence", o.evidence)
	if err != nil {
		return err
	}
	if o.baseline != "" && !v.live && isNewer(v.Options.Baseline, v.Snapshot) {
		a.warn(message.New("run.baseline-newer", "file", o.baseline))
	}
	return nil
}

func isNewer(x, y *snapshot.Snapshot) bool {
	return len(y.Readings) > 0 && x.Time().Sub(y.Time()) > copyingTime
}

// readDevices reads the devices in scope now, and again after a soak.
func (a *app) readDevices(ctx context.Context, o *verifyOptions, v *verification) error {
	if o.report.out != "" {
		// Finding this out after the collection would lose what was collected.
		if err := a.canWrite(filepath.Join(o.report.out, snapshotFile)); err != nil {
			return err
		}
	}
	targets, err := a.targetsInScope(&o.checks, o.files.Inventory, v.Plan)
	if err != nil {
		return err
	}
	opts, err := a.collectorOptions(&o.access)
	if err != nil {
		return err
	}
	if o.report.raw {
		opts.Raw = func(device, name string, data []byte) {
			v.Replies = append(v.Replies, bundle.Reply{Device: device, Name: name, Data: bytes.Clone(data)})
		}
	}
	readOnce := func() error {
		readings, err := a.collectLive(ctx, targets, opts)
		if err != nil && ctx.Err() == nil {
			return err
		}
		v.Snapshot.Readings = append(v.Snapshot.Readings, readings...)
		return nil
	}
	if o.soak > 0 {
		v.Options.SoakStart = time.Now().UTC().Truncate(time.Second)
	}
	if err := readOnce(); err != nil || o.soak <= 0 {
		return err
	}
	a.countDown(ctx, o.soak)
	if ctx.Err() != nil {
		return nil //nolint:nilerr // after Ctrl-C, the first readings are still verified
	}
	return readOnce()
}
