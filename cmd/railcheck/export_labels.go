package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/labels"
)

// maxFontBytes is over twice the size of the largest collection of Chinese fonts.
const maxFontBytes = 256 << 20

type labelsOptions struct {
	exportFlags
	format, font string
	layout       labels.Printing
}

func (a *app) exportLabelsCommand() *cobra.Command {
	var o labelsOptions
	cmd := a.command("labels PLAN", message.New("labels.help"),
		"railcheck export labels plan.csv -o labels.pdf",
		"railcheck export labels plan.csv --only rack=B12 --sheet 5160 -o b12.pdf",
		"railcheck export labels plan.csv --sheet 90x29 --flag -o roll.pdf",
		"railcheck export labels plan.csv -o labels.csv")
	a.addExportFlags(cmd, &o.exportFlags)
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", "", a.say(message.New("labels.flag-format")))
	flags.StringVar(&o.font, "font", "", a.say(message.New("labels.flag-font")))
	flags.StringVar(&o.layout.Sheet, "sheet", "L7160", a.say(message.New("labels.flag-sheet")))
	flags.BoolVar(&o.layout.Flag, "flag", false, a.say(message.New("labels.flag-flag")))
	flags.IntVar(&o.layout.Skip, "skip", 0, a.say(message.New("labels.flag-skip")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.exportLabels(cmd.Context(), &o, args) }
	return cmd
}

func (a *app) exportLabels(ctx context.Context, o *labelsOptions, args []string) error {
	format, err := exportFormat(o.format, o.output, "csv", "pdf")
	if err != nil {
		return err
	}
	if format == "pdf" && isStdout(o.output) && isTerminal(a.stdout) {
		return message.Error("labels.needs-file")
	}
	if o.font != "" {
		o.layout.Font, err = textfile.ReadAtMost(o.font, maxFontBytes, message.Error("labels.bad-font"))
		if err != nil {
			return message.Error("cli.cannot-read", "file", o.font, "cause", err)
		}
		a.noteInput("font", o.font)
	}
	r, err := a.reportToExport(ctx, &o.exportFlags, args)
	if err != nil {
		return err
	}
	return a.writeExport(&o.exportFlags, r, func(w io.Writer, opts render.Options) error {
		if format == "csv" {
			return labels.CSV(w, r)
		}
		// A PDF goes to no pager, so its progress is shown even where it is written to a pipe.
		step := a.startStep(message.New("progress.labels"))
		defer step.end()
		o.layout.Progress = step.advance
		return labels.PDF(w, r, o.layout, opts)
	})
}
