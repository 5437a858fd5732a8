package main

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

type pairsOptions struct {
	exportFlags
	cover, format string
	seconds       int
}

func (a *app) exportPairsCommand() *cobra.Command {
	var o pairsOptions
	cmd := a.command("pairs PLAN [EVIDENCE...] [RESULTS...]", message.New("traffic.pairs-help"),
		"railcheck export pairs plan.csv --cover hosts -o pairs.csv",
		"railcheck export pairs plan.csv report/snapshot.json.gz results.csv")
	a.addExportFlags(cmd, &o.exportFlags)
	flags := cmd.Flags()
	flags.StringVar(&o.checks.profile, "profile", "", a.say(message.New("run.flag-profile")))
	flags.StringVar(&o.cover, "cover", "all", a.say(message.New("traffic.flag-cover")))
	flags.StringVar(&o.format, "format", "", a.say(message.New("traffic.flag-format")))
	flags.IntVar(&o.seconds, "seconds", 5, a.say(message.New("traffic.flag-seconds")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.exportPairs(cmd.Context(), &o, args) }
	return cmd
}

func (a *app) exportPairs(ctx context.Context, o *pairsOptions, args []string) error {
	if _, err := exportFormat(o.format, o.output, "csv"); err != nil {
		return err
	}
	s, err := a.planPairs(ctx, o, args)
	if err != nil {
		return err
	}
	return a.writeExport(&o.exportFlags, &report.Report{Plan: s.Plan}, func(w io.Writer, _ render.Options) error {
		return render.Pairs(w, s)
	})
}

// planPairs makes the schedule, and tells what it covers and how long it takes.
func (a *app) planPairs(ctx context.Context, o *pairsOptions, args []string) (*report.Schedule, error) {
	covers := []string{string(report.CoverAll), string(report.CoverHosts), string(report.CoverLoad)}
	if !slices.Contains(covers, o.cover) {
		return nil, message.Error("traffic.bad-cover", "cover", o.cover, "known", covers)
	}
	const day = 24 * 60 * 60
	if o.seconds < 1 || o.seconds > day {
		return nil, message.Error("traffic.bad-seconds", "most", day)
	}
	v, err := a.readToExport(ctx, &o.exportFlags, args)
	if err != nil {
		return nil, err
	}
	s, err := verify.Pairs(v.Plan, v.Snapshot, v.Options, verify.PairOptions{
		Cover: report.Cover(o.cover), MaxTests: a.site.Traffic.MaxTests,
	})
	if err != nil {
		return nil, err
	}
	a.warn(s.Notes...)
	if len(s.Rounds) == 0 {
		a.tell(message.New("traffic.nothing-to-run"))
	} else {
		a.tell(message.New("traffic.scheduled", "tests", s.Tests(), "rounds", len(s.Rounds),
			"duration", s.Duration(time.Duration(o.seconds)*time.Second), "seconds", o.seconds))
	}
	a.tell(s.Coverage.Text)
	return s, nil
}
