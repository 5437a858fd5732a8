package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/workbook"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

func (a *app) exportMappingCommand() *cobra.Command {
	cmd := a.command("mapping PLAN [EVIDENCE...]", message.New("mapping.help"), `railcheck export mapping plan.csv -o mapping.xlsx
railcheck export mapping plan.xlsx report/snapshot.json.gz --lang zh -o mapping.xlsx
railcheck export mapping cutsheet.xlsx report/snapshot.json.gz --annotate -o checked.xlsx`)
	var e exporting
	e.files.Checksums = true
	a.exportingFlags(cmd, &e)
	flags := cmd.Flags()
	flags.StringVar(&e.judging.profile, "profile", "", a.say(message.New("run.flag-profile")))
	flags.StringVar(&e.judging.waivers, "waivers", "", a.say(message.New("run.flag-waivers")))
	annotate := flags.Bool("annotate", false, a.say(message.New("mapping.flag-annotate")))
	var job rankFlags
	a.rankFlags(cmd, &job)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if (e.output == "" || e.output == "-") && isTerminal(a.stdout) {
			return message.Error("mapping.needs-file")
		}
		// Excel refuses a workbook under another format's name.
		if ext := strings.ToLower(filepath.Ext(e.output)); !slices.Contains([]string{"", ".xlsx"}, ext) && (!*annotate || ext != ".xlsm") {
			return message.Error("mapping.not-xlsx", "file", e.output)
		}
		r, err := a.exportReport(cmd.Context(), &e, args)
		if err != nil {
			return err
		}
		if *annotate {
			return a.annotatePlan(&e, r)
		}
		var ranks *placement.RankTable
		if slices.ContainsFunc(rankSizeFlags, flags.Changed) {
			if ranks, err = a.placeRanks(r, &job); err != nil {
				return err
			}
		}
		return a.writeExport(&e, r, func(w io.Writer, opts render.Options) error {
			return workbook.WriteWithRanks(w, r, ranks, opts)
		})
	}
	return cmd
}

func (a *app) annotatePlan(e *exporting, r *report.Report) error {
	// A folder may hold a list of devices too, so it is the cables that must all be in one workbook.
	path := r.Plan.Links[0].Source.File
	if slices.ContainsFunc(r.Plan.Links, func(l plan.Link) bool { return l.Source.File != path || l.Source.Sheet == "" }) {
		return message.Error("cli.cannot-read", "file", path, "cause", message.New("workbook.no-workbook"))
	}
	if r.Verdict == "" {
		return message.Error("mapping.needs-evidence")
	}
	original, err := os.Open(path)
	if err != nil {
		return message.Error("cli.cannot-read", "file", path, "cause", err)
	}
	defer original.Close()
	return a.writeExport(e, r, func(w io.Writer, opts render.Options) error { return workbook.Annotate(w, original, r, opts) })
}
