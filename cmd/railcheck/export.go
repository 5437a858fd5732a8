package main

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/report"
)

func (a *app) exportCommand() *cobra.Command {
	return a.group("export", message.New("mapping.export"), "railcheck export mapping plan.xlsx -o mapping.xlsx",
		a.exportMappingCommand(),
		a.exportLabelsCommand(),
		a.exportSlurmCommand(),
		a.exportKubernetesCommand(),
		a.exportNCCLCommand(),
		a.exportRanksCommand(),
	)
}

// exporting holds the flags that every export shares.
type exporting struct {
	judging judging
	files   collectors.FileOptions
	output  string
}

func (a *app) exportingFlags(cmd *cobra.Command, e *exporting) {
	cmd.Flags().StringVarP(&e.output, "output", "o", "", a.say(message.New("mapping.flag-output")))
	cmd.Flags().StringArrayVar(&e.judging.only, "only", nil, a.say(message.New("run.flag-only")))
	a.fileFlags(cmd, &e.files)
}

// exportReport judges the arguments PLAN [EVIDENCE...]. With no evidence the report has no verdict:
// it lists the cables and devices in scope, and the rows that the plan's reader refused.
func (a *app) exportReport(ctx context.Context, e *exporting, args []string) (*report.Report, error) {
	p, evidence, err := a.planAndRest(args)
	if err != nil {
		return nil, err
	}
	t, err := a.newTrial(&e.judging)
	if err != nil {
		return nil, err
	}
	if t.seen, err = a.readEvidence(ctx, evidence, e.files); err != nil {
		return nil, err
	}
	if len(evidence) > 0 && len(t.seen.Readings) == 0 {
		return nil, message.Error("run.nothing-read", "files", evidence)
	}
	t.plan = p
	a.closeEvidence(ctx, t, e.files.Checksums)
	r, err := t.judge()
	if err != nil || len(evidence) > 0 {
		return r, err
	}
	return &report.Report{
		Time: r.Time, Scope: r.Scope, Inputs: r.Inputs, Plan: p, Devices: r.Devices, Cables: r.Cables,
		NotChecked: slices.DeleteFunc(r.NotChecked, func(n report.NotChecked) bool { return n.Reason != "refused-row" }),
	}, nil
}

// writeExport writes the output of an export. Its error carries the exit code of one that lacks rows of the plan.
func (a *app) writeExport(e *exporting, r *report.Report, write func(io.Writer, render.Options) error) error {
	opts := render.Options{Lang: a.lang, Cover: render.Cover(a.site.Cover)}
	if err := a.writeFile(e.output, func(w io.Writer) error { return write(w, opts) }); err != nil {
		return err
	}
	if slices.ContainsFunc(r.Plan.Problems, func(p plan.Problem) bool { return p.Kind == plan.Refused }) {
		return exitIncomplete
	}
	return nil
}

// exportFormat is the format that was asked for, else the one that the output's name ends in, else the first known.
func exportFormat(asked, output string, known ...string) (string, error) {
	if asked == "" {
		if asked = strings.ToLower(strings.TrimPrefix(filepath.Ext(output), ".")); asked == "txt" {
			asked = "text"
		}
	}
	for _, format := range known {
		if asked == format || asked == "" {
			return format, nil
		}
	}
	return "", message.Error("report.unknown-format", "format", asked, "known", known)
}
