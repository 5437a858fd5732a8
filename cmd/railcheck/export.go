package main

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/report"
)

func (a *app) exportCommand() *cobra.Command {
	return a.group("export", message.New("mapping.export"), []string{"railcheck export mapping plan.xlsx -o mapping.xlsx"},
		a.exportMappingCommand(),
		a.exportLabelsCommand(),
		a.exportNetBoxCommand(),
		a.exportSlurmCommand(),
		a.exportDrainCommand(),
		a.exportKubernetesCommand(),
		a.exportNCCLCommand(),
		a.exportRanksCommand(),
		a.exportPairsCommand(),
	)
}

// exportFlags are the flags that every export takes.
type exportFlags struct {
	checks checkFlags
	files  collectors.FileOptions
	output string
	// showsJobs is set by an export that lists the crew's jobs.
	showsJobs bool
}

func (a *app) addExportFlags(cmd *cobra.Command, f *exportFlags) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", a.say(message.New("mapping.flag-output")))
	a.addScopeFlag(cmd, &f.checks)
	a.addFileFlags(cmd, &f.files)
}

// reportToExport verifies the arguments PLAN [EVIDENCE...]. With no evidence, the report is of the plan only.
func (a *app) reportToExport(ctx context.Context, f *exportFlags, args []string) (*report.Report, error) {
	v, err := a.readToExport(ctx, f, args)
	if err != nil {
		return nil, err
	}
	v.Options.WithoutMoves = !f.showsJobs
	return during(a, message.New("progress.checking"), v.run)
}

// readToExport reads the arguments PLAN [EVIDENCE...].
func (a *app) readToExport(ctx context.Context, f *exportFlags, args []string) (*verification, error) {
	p, evidence, err := a.planAndEvidence(args)
	if err != nil {
		return nil, err
	}
	v, err := a.newVerification(&f.checks)
	if err != nil {
		return nil, err
	}
	v.Plan = p
	if len(evidence) > 0 {
		v.Snapshot, err = a.requireEvidence(ctx, "evidence", evidence, f.files)
		if err != nil {
			return nil, err
		}
	}
	a.finishReading(ctx, v, f.files.Checksums)
	return v, nil
}

// writeExport writes the output of an export. If that lacks rows of the plan, the error is exitIncomplete.
func (a *app) writeExport(f *exportFlags, r *report.Report, write func(io.Writer, render.Options) error) error {
	opts := render.Options{Lang: a.lang, Cover: render.Cover(a.site.Cover)}
	if err := a.writeFile(f.output, func(w io.Writer) error { return write(w, opts) }); err != nil {
		return err
	}
	if refusedRows(r.Plan) > 0 {
		return exitIncomplete
	}
	return nil
}

// exportFormat is the format that was asked for, else the one that the output's name ends in, else the first known.
func exportFormat(asked, output string, known ...string) (string, error) {
	if asked == "" {
		asked = extension(output)
		if asked == "txt" {
			asked = "text"
		}
	}
	switch {
	case asked == "":
		return known[0], nil
	case slices.Contains(known, asked):
		return asked, nil
	}
	return "", message.Error("report.unknown-format", "format", asked, "known", known)
}
