package main

import (
	"cmp"
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

type showOptions struct {
	files  collectors.FileOptions
	format string
}

// tableWriter prints one view of the merged evidence.
type tableWriter func(w io.Writer, devices []report.Device, format string, opts render.Options) error

func (a *app) showCommand() *cobra.Command {
	return a.group("show", message.New("run.show"), []string{"railcheck show neighbors putty.log"},
		a.showTableCommand("neighbors", message.New("run.show-neighbors"), render.Neighbors),
		a.showTableCommand("ports", message.New("run.show-ports"), render.Ports),
		a.showTableCommand("affinity", message.New("affinity.help"), render.Affinity),
		a.showTrafficCommand(),
		a.showInventoryCommand(),
	)
}

func (a *app) showTableCommand(name string, help message.Text, write tableWriter) *cobra.Command {
	var o showOptions
	cmd := a.command(name+" EVIDENCE...", help,
		"railcheck show "+name+" snapshot.json.gz",
		"railcheck show "+name+" saved-output/ --format csv")
	cmd.Args = argCount(1, -1)
	cmd.Flags().StringVar(&o.format, "format", "text", a.say(message.New("run.flag-table-format")))
	a.addFileFlags(cmd, &o.files)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.showTable(cmd.Context(), &o, args, write) }
	return cmd
}

func (a *app) showTable(ctx context.Context, o *showOptions, evidence []string, write tableWriter) error {
	if err := oneOf("--format", o.format, "text", "csv", "json"); err != nil {
		return err
	}
	seen, err := a.requireEvidence(ctx, "evidence", evidence, o.files)
	if err != nil {
		return err
	}
	// Without a warning, the empty table of a device that gave nothing would be taken for a fact.
	var gaps []message.Text
	for _, reading := range seen.Readings {
		if failure := cablingFailure(reading); failure != nil {
			name := cmp.Or(reading.FiledAs, reading.Name)
			gaps = append(gaps, message.New("cli.cannot-read", "file", name, "cause", failure.Message))
		}
	}
	a.warn(gaps...)
	step := a.startStep(message.New("progress.merging"))
	devices := verify.Merge(seen)
	step.end()
	return a.writeFile("", func(w io.Writer) error { return write(w, devices, o.format, render.Options{Lang: a.lang}) })
}
