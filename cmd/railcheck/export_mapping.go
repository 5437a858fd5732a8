package main

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/workbook"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

type mappingOptions struct {
	exportFlags
	ranks               rankFlags
	annotate, withRanks bool
}

func (a *app) exportMappingCommand() *cobra.Command {
	var o mappingOptions
	o.files.Checksums = true
	cmd := a.command("mapping PLAN [EVIDENCE...]", message.New("mapping.help"),
		"railcheck export mapping plan.csv -o mapping.xlsx",
		"railcheck export mapping plan.xlsx report/snapshot.json.gz --lang zh -o mapping.xlsx",
		"railcheck export mapping cutsheet.xlsx report/snapshot.json.gz --annotate -o checked.xlsx")
	a.addExportFlags(cmd, &o.exportFlags)
	a.addRankFlags(cmd, &o.ranks)
	flags := cmd.Flags()
	flags.StringVar(&o.checks.profile, "profile", "", a.say(message.New("run.flag-profile")))
	flags.StringVar(&o.checks.waivers, "waivers", "", a.say(message.New("run.flag-waivers")))
	flags.BoolVar(&o.annotate, "annotate", false, a.say(message.New("mapping.flag-annotate")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o.withRanks = flags.Changed("tp") || flags.Changed("pp") || flags.Changed("dp")
		return a.exportMapping(cmd.Context(), &o, args)
	}
	return cmd
}

func (a *app) exportMapping(ctx context.Context, o *mappingOptions, args []string) error {
	if isStdout(o.output) && isTerminal(a.stdout) {
		return message.Error("mapping.needs-file")
	}
	// Excel refuses a workbook under another format's name.
	extensions := []string{"", "xlsx"}
	if o.annotate {
		extensions = append(extensions, "xlsm")
	}
	if !slices.Contains(extensions, extension(o.output)) {
		return message.Error("mapping.not-xlsx", "file", o.output)
	}
	o.showsJobs = true
	r, err := a.reportToExport(ctx, &o.exportFlags, args)
	if err != nil {
		return err
	}
	if o.annotate {
		return a.annotatePlan(&o.exportFlags, r)
	}
	var ranks *placement.RankTable
	if o.withRanks {
		ranks, err = a.placeRanks(r, &o.ranks)
		if err != nil {
			return err
		}
	}
	return a.writeExport(&o.exportFlags, r, func(w io.Writer, opts render.Options) error {
		return workbook.WriteWithRanks(w, r, ranks, opts)
	})
}

func (a *app) annotatePlan(f *exportFlags, r *report.Report) error {
	// A folder may hold a list of devices too, so it is the cables that must all be in one workbook.
	path := r.Plan.Links[0].Source.File
	if slices.ContainsFunc(r.Plan.Links, func(l plan.Link) bool { return l.Source.File != path || l.Source.Sheet == "" }) {
		return message.Error("cli.cannot-read", "file", path, "cause", message.New("workbook.no-workbook"))
	}
	if r.PlanOnly() {
		return message.Error("mapping.needs-evidence")
	}
	original, err := os.Open(path)
	if err != nil {
		return message.Error("cli.cannot-read", "file", path, "cause", err)
	}
	defer original.Close()
	return a.writeExport(f, r, func(w io.Writer, opts render.Options) error {
		if err := workbook.Annotate(w, original, r, opts); err != nil {
			return message.Error("cli.cannot-read", "file", path, "cause", err)
		}
		return nil
	})
}
