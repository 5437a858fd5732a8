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

func (a *app) showCommand() *cobra.Command {
	return a.group("show", message.New("run.show"), "railcheck show neighbors putty.log",
		a.showTable("neighbors", message.New("run.show-neighbors"), render.Neighbors),
		a.showTable("ports", message.New("run.show-ports"), render.Ports),
		a.showTable("affinity", message.New("affinity.help"), render.Affinity),
	)
}

// showTable is a command that prints one view of the merged evidence.
func (a *app) showTable(name string, help message.Text, table func(io.Writer, []report.Device, string, render.Options) error) *cobra.Command {
	var files collectors.FileOptions
	cmd := a.command(name+" EVIDENCE...", help, "railcheck show "+name+" snapshot.json.gz\nrailcheck show "+name+" saved-output/ --format csv")
	cmd.Args = argCount(1, -1)
	format := cmd.Flags().String("format", "text", a.say(message.New("run.flag-table-format")))
	a.fileFlags(cmd, &files)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := oneOf("--format", *format, "text", "csv", "json"); err != nil {
			return err
		}
		devices, err := a.mergeEvidence(cmd.Context(), args, files)
		if err != nil {
			return err
		}
		return a.writeFile("", func(w io.Writer) error { return table(w, devices, *format, render.Options{Lang: a.lang}) })
	}
	return cmd
}

// mergeEvidence warns of each device that gave nothing, so that an empty table is not taken for a fact.
func (a *app) mergeEvidence(ctx context.Context, paths []string, files collectors.FileOptions) ([]report.Device, error) {
	seen, err := a.readEvidence(ctx, paths, files)
	if err != nil {
		return nil, err
	}
	if len(seen.Readings) == 0 {
		return nil, message.Error("run.nothing-read", "files", paths)
	}
	var gaps []message.Text
	for _, reading := range seen.Readings {
		if failure := cmp.Or(reading.Failure, reading.Tables.Neighbors.Failure, reading.Tables.Ports.Failure); failure != nil {
			gaps = append(gaps, message.New("cli.cannot-read", "file", cmp.Or(reading.FiledAs, reading.Name), "cause", failure.Message))
		}
	}
	a.warn(gaps...)
	return verify.Merge(seen), nil
}
