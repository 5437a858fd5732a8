package main

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
)

// checking holds the flags that verify and audit share.
type checking struct {
	access    accessFlags
	judging   judging
	reporting reporting
	files     collectors.FileOptions

	live, bringUp bool
	baseline      string
	soak          time.Duration

	evidence pendingEvidence
}

func (c *checking) asksDevices() bool { return c.live || c.access.inventory != "" || c.soak != 0 }

func (a *app) checkingFlags(cmd *cobra.Command, c *checking) {
	flags := cmd.Flags()
	flags.BoolVar(&c.live, "live", false, a.say(message.New("run.flag-live")))
	flags.StringVar(&c.baseline, "baseline", "", a.say(message.New("run.flag-baseline")))
	flags.DurationVar(&c.soak, "soak", 0, a.say(message.New("run.flag-soak")))
	flags.BoolVar(&c.reporting.raw, "raw", false, a.say(message.New("run.flag-raw")))
	a.fileFlags(cmd, &c.files)
	a.judgingFlags(cmd, &c.judging)
	a.reportingFlags(cmd, &c.reporting)
	c.access.lang = a.lang
	c.access.flags(cmd)
}

func (a *app) verifyCommand() *cobra.Command {
	var c checking
	cmd := a.command("verify PLAN [EVIDENCE...]", message.New("run.verify"), `railcheck verify plan.xlsx --inventory switches.csv --out report
railcheck verify plan.csv saved-output/ --only rack=B12 --bring-up
railcheck verify plan.xlsx --live --soak 10m --profile acceptance --out handover --raw
railcheck verify handover/evidence.zip`)
	a.checkingFlags(cmd, &c)
	cmd.Flags().BoolVar(&c.bringUp, "bring-up", false, a.say(message.New("run.flag-bring-up")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if replayed, err := a.replay(&c, args); replayed {
			return err
		}
		ctx, cancel := context.WithCancel(cmd.Context())
		defer cancel()
		// Evidence waits for the plan only where the site may name that, or an inventory files the evidence.
		if len(args) > 1 && a.site.Plan == "" && !c.asksDevices() {
			c.files.Checksums = c.reporting.listsInputs()
			c.evidence = startReading(ctx, args[1:], c.files)
		}
		p, evidence, err := a.planAndRest(args)
		if err != nil {
			return err
		}
		return a.check(ctx, &c, p, evidence)
	}
	return cmd
}

// replay judges an evidence.zip again, if that is the only argument, with the settings and the time that it holds.
func (a *app) replay(c *checking, args []string) (bool, error) {
	if len(args) != 1 {
		return false, nil
	}
	t, err := openBundle(args[0])
	if t == nil {
		return err != nil, err
	}
	a.noteInput("evidence", args[0])
	if c.asksDevices() || c.baseline != "" || c.bringUp || c.reporting.raw ||
		c.judging.only != nil || c.judging.profile != "" || c.judging.waivers != "" {
		return true, message.Error("run.replay-flags", "file", args[0])
	}
	if err := a.prepare(&c.reporting); err != nil {
		return true, err
	}
	return true, a.conclude(&c.reporting, t)
}

// check gathers the evidence and judges it. With no plan it is an audit.
func (a *app) check(ctx context.Context, c *checking, p *plan.Plan, evidence []string) error {
	t, err := a.newTrial(&c.judging)
	if err != nil {
		return err
	}
	t.plan, t.BringUp = p, c.bringUp
	t.live = c.asksDevices() || (len(evidence) == 0 && a.site.Inventory != "")
	if !t.live && len(evidence) == 0 {
		return message.Error("run.no-evidence")
	}
	if t.live {
		if c.files.Inventory, err = a.targets(&c.access, p); err != nil {
			return err
		}
	}
	c.files.Checksums = c.reporting.listsInputs()
	if c.evidence == nil {
		c.evidence = startReading(ctx, evidence, c.files)
	}
	if c.baseline != "" {
		if t.baseline, err = a.readSnapshot(ctx, "baseline", c.baseline, c.files); err != nil {
			return err
		}
	}
	if t.seen, err = a.take("evidence", c.evidence); err != nil {
		return err
	}
	// Saved files that were copied together may be in any order.
	if t.baseline != nil && !t.live && len(t.seen.Readings) > 0 && newestTime(t.baseline.Readings).Sub(newestTime(t.seen.Readings)) > time.Minute {
		a.warn(message.New("run.baseline-newer", "file", c.baseline))
	}
	if err := a.prepare(&c.reporting); err != nil {
		return err
	}
	if t.live {
		// Finding this out after the collection would lose it.
		if err := a.guardInputs(filepath.Join(c.reporting.out, "snapshot.json.gz")); c.reporting.out != "" && err != nil {
			return err
		}
		if err := a.gather(ctx, c, t); err != nil {
			return err
		}
	}
	a.closeEvidence(ctx, t, c.reporting.listsInputs())
	return a.conclude(&c.reporting, t)
}

func (a *app) conclude(r *reporting, t *trial) error {
	report, err := t.judge()
	if err != nil {
		return err
	}
	return a.publish(r, t, report)
}

// gather reads the devices in scope now, and again after a soak.
func (a *app) gather(ctx context.Context, c *checking, t *trial) error {
	targets, err := targetsInScope(c.files.Inventory, t)
	if err != nil {
		return err
	}
	opts, err := a.collectOptions(&c.access)
	if err != nil {
		return err
	}
	if c.reporting.raw {
		opts.Raw = t.keepRaw
	}
	for round := 0; round == 0 || (round == 1 && c.soak > 0 && a.countDown(ctx, c.soak)); round++ {
		readings, err := a.collectLive(ctx, targets, opts)
		if err != nil && ctx.Err() == nil {
			return err
		}
		t.seen.Readings = append(t.seen.Readings, readings...)
	}
	return nil
}

// targetsInScope leaves out the planned devices that are at neither end of a cable in scope.
func targetsInScope(targets []access.Target, t *trial) ([]access.Target, error) {
	if len(t.Only) == 0 || t.plan == nil {
		return targets, nil
	}
	scope, err := verify.Scope(t.plan, t.Only)
	if err != nil {
		return nil, err
	}
	outside := map[string]bool{}
	for _, device := range t.plan.Devices {
		outside[device.Name] = true
	}
	for _, name := range scope {
		outside[name] = false
	}
	// The way into an InfiniBand subnet is needed wherever its host stands.
	return slices.DeleteFunc(slices.Clone(targets), func(target access.Target) bool { return outside[target.Device] && target.Adapter == "" }), nil
}
