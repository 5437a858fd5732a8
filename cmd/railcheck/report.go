package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/report"
)

var reportFormats = map[string]func(io.Writer, *report.Report, render.Options) error{
	"text": render.Terminal, "json": render.JSON, "csv": render.CSV, "junit": render.JUnit, "prometheus": render.Prometheus,
}

var verdictCodes = map[report.Verdict]exitCode{report.Pass: exitPass, report.Fail: exitFail, report.Incomplete: exitIncomplete}

// reportFlags say where a report goes, and in what form.
type reportFlags struct {
	// output is the file for the report in format. out is the folder for every deliverable.
	format, output, out string
	graph               string
	views               []string
	all, portCounters   bool
	raw                 bool
	// quiet keeps text off both streams.
	quiet bool
}

func (a *app) addReportFlags(cmd *cobra.Command, f *reportFlags) {
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "text", a.say(message.New("run.flag-format")))
	flags.StringVarP(&f.output, "output", "o", "", a.say(message.New("run.flag-output")))
	flags.BoolVar(&f.all, "all", false, a.say(message.New("run.flag-all")))
	flags.BoolVar(&f.portCounters, "port-counters", false, a.say(message.New("run.flag-port-counters")))
	a.addFolderFlags(cmd, f, "")
}

func (a *app) addFolderFlags(cmd *cobra.Command, f *reportFlags, defaultFolder string) {
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", defaultFolder, a.say(message.New("run.flag-out")))
	flags.StringVar(&f.graph, "graph", "svg", a.say(message.New("run.flag-graph")))
	flags.StringSliceVar(&f.views, "view", nil, a.say(message.New("graph.flag-view")))
}

func (f *reportFlags) validate() error {
	if (f.views != nil || f.graph != "svg") && f.out == "" {
		return message.Error("graph.needs-out")
	}
	for _, view := range f.views {
		if err := oneOf("--view", view, graphViews...); err != nil {
			return err
		}
	}
	if f.raw && f.out == "" {
		return message.Error("run.raw-needs-out")
	}
	if err := oneOf("--graph", f.graph, "svg", "png", "dot"); err != nil {
		return err
	}
	return oneOf("--format", f.format, "text", "json", "csv", "junit", "prometheus")
}

// listsInputs reports whether any output shows the inputs' checksums, which take time to compute.
func (f *reportFlags) listsInputs() bool { return f.out != "" || f.format == "json" }

// prepareOutputs fails now, and not after a long collection, if the outputs cannot be written.
func (a *app) prepareOutputs(f *reportFlags) error {
	if err := f.validate(); err != nil {
		return err
	}
	if f.out != "" {
		if err := a.prepareFolder(f); err != nil {
			return err
		}
	}
	return a.canWrite(f.output)
}

func (a *app) runAndPublish(f *reportFlags, v *verification) error {
	r, err := during(a, message.New("progress.checking"), v.run)
	if err != nil {
		return err
	}
	return a.publish(f, v, r)
}

// publish writes the folder and prints the report. Its error carries the verdict's exit code.
func (a *app) publish(f *reportFlags, v *verification, r *report.Report) error {
	opts := render.Options{Lang: a.lang, All: f.all, PortCounters: f.portCounters, Cover: v.Cover}
	if file, ok := a.stdout.(*os.File); ok && f.output == "" {
		opts.Color = a.useColor()
		opts.Width, _, _ = term.GetSize(int(file.Fd())) // zero when it is no terminal
	}
	// The folder comes first: a closed pipe ends the program, and must not cost a collection.
	folderErr := a.writeFolder(f, v, r, opts)
	if f.quiet && f.format == "text" && f.output == "" {
		return folderErr
	}
	if err := a.printReport(f, r, opts); err != nil {
		return err
	}
	if folderErr != nil {
		return folderErr
	}
	if f.out != "" && f.format == "text" && !f.quiet {
		wrote := message.New("run.wrote", "folder", f.out)
		if r.Acceptance {
			wrote = message.New("accept.wrote", "folder", f.out)
		}
		a.tell(wrote)
	}
	return verdictCodes[r.Verdict]
}

func (a *app) printReport(f *reportFlags, r *report.Report, opts render.Options) error {
	if r.Drift != nil && f.format == "prometheus" {
		r = r.Drift.Fabric // a cable that stays down is no change, and must still fail
	}
	write := func(w io.Writer) error { return reportFormats[f.format](w, r, opts) }
	if opts.Color && f.format == "text" {
		return buffered(a.stdout, write) // writeFile would escape the colours, and render.Terminal escapes the rest itself
	}
	return a.writeFile(f.output, write)
}
