package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/graph"
	"github.com/railcheck/railcheck/render/page"
	"github.com/railcheck/railcheck/render/workbook"
	"github.com/railcheck/railcheck/verify/report"
)

type renderer func(io.Writer, *report.Report, render.Options) error

var stdoutFormats = map[string]renderer{
	"text": render.Terminal, "json": render.JSON, "csv": render.CSV, "junit": render.JUnit, "prometheus": render.Prometheus,
}

// reporting holds the flags that say where a report goes.
type reporting struct {
	format, output, out string
	graph               string
	views               []string
	all, portCounters   bool
	raw                 bool
	// quiet keeps text off both streams.
	quiet bool
}

func (a *app) reportingFlags(cmd *cobra.Command, r *reporting) {
	flags := cmd.Flags()
	flags.StringVar(&r.format, "format", "text", a.say(message.New("run.flag-format")))
	flags.StringVarP(&r.output, "output", "o", "", a.say(message.New("run.flag-output")))
	flags.StringVar(&r.out, "out", r.out, a.say(message.New("run.flag-out")))
	a.graphFlags(cmd, r)
	flags.BoolVar(&r.all, "all", false, a.say(message.New("run.flag-all")))
	flags.BoolVar(&r.portCounters, "port-counters", false, a.say(message.New("run.flag-port-counters")))
}

func (a *app) graphFlags(cmd *cobra.Command, r *reporting) {
	cmd.Flags().StringVar(&r.graph, "graph", "svg", a.say(message.New("run.flag-graph")))
	cmd.Flags().StringSliceVar(&r.views, "view", nil, a.say(message.New("graph.flag-view")))
}

func (r *reporting) check() error {
	if (r.views != nil || r.graph != "svg") && r.out == "" {
		return message.Error("graph.needs-out")
	}
	for _, view := range r.views {
		if err := oneOf("--view", view, "topology", "overview", "jobs", "rails", "hosts"); err != nil {
			return err
		}
	}
	if r.raw && r.out == "" {
		return message.Error("run.raw-needs-out")
	}
	if err := oneOf("--graph", r.graph, "svg", "png", "dot"); err != nil {
		return err
	}
	return oneOf("--format", r.format, "text", "json", "csv", "junit", "prometheus")
}

// listsInputs reports whether any output shows the inputs' checksums, which take time to compute.
func (r *reporting) listsInputs() bool { return r.out != "" || r.format == "json" }

// prepare fails now, and not after a long collection, if the outputs cannot be written.
func (a *app) prepare(r *reporting) error {
	if err := r.check(); err != nil {
		return err
	}
	if err := a.guardInputs(r.output); r.output != "" && err != nil {
		return err
	}
	if r.out == "" {
		return nil
	}
	if err := os.MkdirAll(r.out, 0o777); err != nil {
		return message.Error("cli.cannot-write", "file", r.out, "cause", err)
	}
	for _, name := range []string{"report.json", "report.xlsx", "report.html", "topology.svg"} {
		if err := a.guardInputs(filepath.Join(r.out, name)); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) renderOptions(r *reporting, t *trial) render.Options {
	opts := render.Options{Lang: a.lang, All: r.all, PortCounters: r.portCounters, Cover: t.Cover}
	if file, ok := a.stdout.(*os.File); ok && r.output == "" {
		opts.Color = a.useColor()
		opts.Width, _, _ = term.GetSize(int(file.Fd())) // zero when it is no terminal
	}
	return opts
}

// publish writes the folder and prints the report. Its error carries the verdict's exit code.
func (a *app) publish(r *reporting, t *trial, result *report.Report) error {
	opts := a.renderOptions(r, t)
	// The folder comes first: a closed pipe ends the program, and must not cost a collection.
	saveErr := a.writeFolder(r, t, result, opts)
	if r.quiet && r.format == "text" && r.output == "" {
		return saveErr
	}
	if err := a.writeFile(r.output, func(w io.Writer) error { return stdoutFormats[r.format](w, result, opts) }); err != nil {
		return err
	}
	if saveErr != nil {
		return saveErr
	}
	if r.out != "" && r.format == "text" && !r.quiet {
		a.tell(message.New("run.wrote", "folder", r.out))
	}
	return verdictCode(result.Verdict)
}

func verdictCode(verdict report.Verdict) exitCode {
	return map[report.Verdict]exitCode{report.Pass: exitPass, report.Fail: exitFail, report.Incomplete: exitIncomplete}[verdict]
}

// writeFolder writes every file that it can, so that one failure does not cost the others.
func (a *app) writeFolder(r *reporting, t *trial, result *report.Report, opts render.Options) error {
	if r.out == "" {
		return nil
	}
	var failures []error
	save := func(name string, write func(io.Writer) error) {
		if err := a.writeFile(filepath.Join(r.out, name), gzippedIfNamed(name, write)); err != nil {
			failures = append(failures, err)
		}
	}
	draw := func(name string, with renderer, opts render.Options) {
		save(name, func(w io.Writer) error { return with(w, result, opts) })
	}
	// Verifying a folder's own snapshot again leaves that snapshot as it is.
	if t.seen != nil && !a.isOnlyEvidence(filepath.Join(r.out, "snapshot.json.gz"), t) {
		save("snapshot.json.gz", t.seen.Write)
	}
	if r.raw {
		save("evidence.zip", func(w io.Writer) error { return t.writeBundle(w, a.warn) })
	}
	if amended := result.AmendedPlan(); amended != nil {
		save("amended-plan.csv", func(w io.Writer) error { return amended.Write(w, "csv") })
	}
	draw("report.json", render.JSON, opts)
	draw("report.xlsx", workbook.Write, opts)
	draw("report.html", page.Write, opts)
	draw("topology.svg", graph.Write, opts)
	views := r.views
	if views == nil {
		views = []string{"topology"}
		// It is drawn for sound hosts too, so that a folder does not keep the picture of a fault that was fixed.
		if slices.ContainsFunc(result.Devices, func(d report.Device) bool { return len(d.Paths) > 0 }) {
			views = append(views, "hosts")
		}
	}
	for _, view := range views {
		opts.GraphView, opts.GraphFormat = view, r.graph
		if name := view + "." + r.graph; name != "topology.svg" {
			draw(name, graph.Write, opts)
		}
	}
	if len(failures) == 0 {
		return nil
	}
	for _, err := range failures[1:] {
		a.warn(message.Of(err))
	}
	return failures[0]
}

func (a *app) isOnlyEvidence(path string, t *trial) bool {
	count, same := 0, false
	for _, input := range a.inputs {
		if input.Role == "evidence" {
			count++
			same = sameFile(input.File, path)
		}
	}
	return count == 1 && same && !t.live
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
