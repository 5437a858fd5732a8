package main

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/scheduler"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

type drainOptions struct {
	exportFlags
	baseline string
}

func (a *app) exportDrainCommand() *cobra.Command {
	var o drainOptions
	cmd := a.command("drain PLAN EVIDENCE...", message.New("export.drain-help"),
		"railcheck export drain plan.csv report/snapshot.json.gz -o drain.sh")
	a.addExportFlags(cmd, &o.exportFlags)
	flags := cmd.Flags()
	flags.StringVar(&o.checks.profile, "profile", "", a.say(message.New("run.flag-profile")))
	flags.StringVar(&o.checks.waivers, "waivers", "", a.say(message.New("run.flag-waivers")))
	flags.StringVar(&o.baseline, "baseline", "", a.say(message.New("run.flag-baseline")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.exportDrain(cmd.Context(), &o, args) }
	return cmd
}

func (a *app) exportDrain(ctx context.Context, o *drainOptions, args []string) error {
	v, err := a.readToExport(ctx, &o.exportFlags, args)
	if err != nil {
		return err
	}
	if v.Snapshot == nil {
		return message.Error("export.drain-needs-evidence")
	}
	if o.baseline != "" {
		v.Options.Baseline, err = a.requireEvidence(ctx, "baseline", []string{o.baseline}, o.files)
		if err != nil {
			return err
		}
	}
	r, err := during(a, message.New("progress.checking"), v.run)
	if err != nil {
		return err
	}
	hosts, err := placement.FaultyHosts(r)
	if err != nil {
		return err
	}
	var gaps, leftOut []plan.Text
	if r.Verdict == report.Incomplete || r.Summary.Unverified > 0 {
		gaps = append(gaps, message.New("export.drain-incomplete"))
	}
	err = a.writeExport(&o.exportFlags, r, func(w io.Writer, opts render.Options) (err error) {
		leftOut, err = scheduler.Drain(w, hosts, gaps, opts)
		return err
	})
	a.tell(message.New("export.drain-count", "count", len(hosts)))
	a.warn(slices.Concat(gaps, leftOut)...)
	if err == nil && len(gaps)+len(leftOut) > 0 {
		return exitIncomplete
	}
	return err
}
