package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/labels"
)

// maxFontBytes is over twice the size of the largest collection of Chinese fonts.
const maxFontBytes = 256 << 20

func (a *app) exportLabelsCommand() *cobra.Command {
	cmd := a.command("labels PLAN", message.New("labels.help"), `railcheck export labels plan.csv -o labels.pdf
railcheck export labels plan.csv --only rack=B12 --sheet 5160 -o b12.pdf
railcheck export labels plan.csv -o labels.csv`)
	var e exporting
	var how labels.Printing
	a.exportingFlags(cmd, &e)
	flags := cmd.Flags()
	format := flags.String("format", "", a.say(message.New("labels.flag-format")))
	font := flags.String("font", "", a.say(message.New("labels.flag-font")))
	flags.StringVar(&how.Sheet, "sheet", "L7160", a.say(message.New("labels.flag-sheet")))
	flags.IntVar(&how.Skip, "skip", 0, a.say(message.New("labels.flag-skip")))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := exportFormat(*format, e.output, "csv", "pdf")
		if err != nil {
			return err
		}
		if format == "pdf" && (e.output == "" || e.output == "-") && isTerminal(a.stdout) {
			return message.Error("labels.needs-file")
		}
		if *font != "" {
			if how.Font, err = textfile.ReadAtMost(*font, maxFontBytes, message.Error("labels.bad-font")); err != nil {
				return message.Error("cli.cannot-read", "file", *font, "cause", err)
			}
			a.noteInput("font", *font)
		}
		r, err := a.exportReport(cmd.Context(), &e, args)
		if err != nil {
			return err
		}
		return a.writeExport(&e, r, func(w io.Writer, opts render.Options) error {
			if format == "csv" {
				return labels.CSV(w, r)
			}
			return labels.PDF(w, r, how, opts)
		})
	}
	return cmd
}
