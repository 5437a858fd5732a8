package main

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/script"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

type pairsOptions struct {
	exportFlags
	cover, format string
	script        script.Options
}

func (a *app) exportPairsCommand() *cobra.Command {
	var o pairsOptions
	cmd := a.command("pairs PLAN [EVIDENCE...] [RESULTS...]", message.New("traffic.pairs-help"),
		"railcheck export pairs plan.csv --cover hosts -o pairs.csv",
		"railcheck export pairs plan.csv --format script --tool perftest -o run.sh",
		"railcheck export pairs plan.csv report/snapshot.json.gz results.csv")
	a.addExportFlags(cmd, &o.exportFlags)
	flags := cmd.Flags()
	flags.StringVar(&o.checks.profile, "profile", "", a.say(message.New("run.flag-profile")))
	flags.StringVar(&o.cover, "cover", "all", a.say(message.New("traffic.flag-cover")))
	flags.StringVar(&o.format, "format", "", a.say(message.New("script.flag-format")))
	flags.IntVar(&o.script.Seconds, "seconds", 5, a.say(message.New("traffic.flag-seconds")))
	flags.StringVar(&o.script.Tool, "tool", "perftest", a.say(message.New("script.flag-tool")))
	flags.BoolVar(&o.script.Latency, "latency", true, a.say(message.New("script.flag-latency")))
	flags.BoolVar(&o.script.GPUMemory, "gpu-memory", false, a.say(message.New("script.flag-gpu-memory")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := o.chooseFormat(flags.Changed); err != nil {
			return err
		}
		return a.exportPairs(cmd.Context(), &o, args)
	}
	return cmd
}

// chooseFormat settles the format, and refuses the flags that it or the tool would ignore.
func (o *pairsOptions) chooseFormat(given func(flag string) bool) (err error) {
	if o.format == "" && extension(o.output) == "sh" {
		o.format = "script"
	}
	o.format, err = exportFormat(o.format, o.output, "csv", "script")
	if err != nil {
		return err
	}
	for _, flag := range []string{"tool", "latency", "gpu-memory"} {
		switch {
		case !given(flag):
		case o.format != "script":
			return message.Error("script.needs-script", "flag", flag)
		case flag != "tool" && o.script.Tool != "perftest":
			return message.Error("script.needs-perftest", "flag", flag)
		}
	}
	return oneOf("--tool", o.script.Tool, script.Tools()...)
}

func (a *app) exportPairs(ctx context.Context, o *pairsOptions, args []string) error {
	s, err := a.planPairs(ctx, o, args)
	if err != nil {
		return err
	}
	write := func(w io.Writer, _ render.Options) error { return render.Pairs(w, s) }
	if o.format == "script" {
		o.script.Lang = a.lang
		runner, err := script.New(s, o.script)
		if err != nil {
			return err
		}
		s, write = runner.Schedule, func(w io.Writer, _ render.Options) error { return runner.Write(w) }
	}
	a.tellSchedule(s, o.script.Seconds)
	return a.writeExport(&o.exportFlags, &report.Report{Plan: s.Plan}, write)
}

func (a *app) planPairs(ctx context.Context, o *pairsOptions, args []string) (*report.Schedule, error) {
	covers := []string{string(report.CoverAll), string(report.CoverHosts), string(report.CoverLoad)}
	if !slices.Contains(covers, o.cover) {
		return nil, message.Error("traffic.bad-cover", "cover", o.cover, "known", covers)
	}
	const day = 24 * 60 * 60
	if o.script.Seconds < 1 || o.script.Seconds > day {
		return nil, message.Error("traffic.bad-seconds", "most", day)
	}
	v, err := a.readToExport(ctx, &o.exportFlags, args)
	if err != nil {
		return nil, err
	}
	defer a.startStep(message.New("progress.scheduling")).end()
	return verify.Pairs(v.Plan, v.Snapshot, v.Options, verify.PairOptions{
		Cover: report.Cover(o.cover), MaxTests: a.site.Traffic.MaxTests,
	})
}

// tellSchedule says what a schedule covers and how long it takes.
func (a *app) tellSchedule(s *report.Schedule, seconds int) {
	a.warn(s.Notes...)
	if len(s.Rounds) == 0 {
		a.tell(message.New("traffic.nothing-to-run"))
	} else {
		a.tell(message.New("traffic.scheduled", "tests", s.Tests(), "rounds", len(s.Rounds),
			"duration", s.Duration(time.Duration(seconds)*time.Second), "seconds", seconds))
	}
	a.tell(s.Coverage.Text)
}
