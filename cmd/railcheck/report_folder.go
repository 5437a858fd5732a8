package main

import (
	"io"
	"path/filepath"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/graph"
	"github.com/railcheck/railcheck/render/page"
	"github.com/railcheck/railcheck/render/workbook"
	"github.com/railcheck/railcheck/verify/report"
)

// snapshotFile is the name of the snapshot in the folder of --out.
const snapshotFile = "snapshot.json.gz"

// writeFolder writes every file of --out that it can, so that one failure does not cost the others.
func (a *app) writeFolder(f *reportFlags, v *verification, r *report.Report, opts render.Options) error {
	if f.out == "" {
		return nil
	}
	var failures []error
	save := func(name string, write func(io.Writer) error) {
		if err := a.writeFile(filepath.Join(f.out, name), gzippedIfNamed(name, write)); err != nil {
			failures = append(failures, err)
		}
	}
	// Verifying a folder's own snapshot again leaves that snapshot as it is.
	alreadySaved := !v.live && a.isOnlyEvidence(filepath.Join(f.out, snapshotFile))
	if v.Snapshot != nil && !alreadySaved {
		save(snapshotFile, v.Snapshot.Write)
	}
	if f.raw {
		save("evidence.zip", v.Write)
	}
	if amended := r.AmendedPlan(); amended != nil {
		save("amended-plan.csv", func(w io.Writer) error { return amended.Write(w, "csv") })
	}
	save("report.json", func(w io.Writer) error { return render.JSON(w, r, opts) })
	save("report.xlsx", func(w io.Writer) error { return workbook.Write(w, r, opts) })
	save("report.html", func(w io.Writer) error { return page.Write(w, r, opts) })
	save("topology.svg", func(w io.Writer) error { return graph.Write(w, r, opts) })
	for _, view := range f.viewsOf(r) {
		opts.GraphView, opts.GraphFormat = view, f.graph
		if name := view + "." + f.graph; name != "topology.svg" {
			save(name, func(w io.Writer) error { return graph.Write(w, r, opts) })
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

// viewsOf lists the pictures to draw.
func (f *reportFlags) viewsOf(r *report.Report) []string {
	if f.views != nil {
		return f.views
	}
	// Hosts without a fault are drawn too, so that a folder does not keep the picture of a fault that was fixed.
	if slices.ContainsFunc(r.Devices, func(d report.Device) bool { return len(d.Paths) > 0 }) {
		return []string{"topology", "hosts"}
	}
	return []string{"topology"}
}

func (a *app) isOnlyEvidence(path string) bool {
	var evidence []string
	for _, input := range a.inputs {
		if input.Role == "evidence" {
			evidence = append(evidence, input.File)
		}
	}
	return len(evidence) == 1 && sameFile(evidence[0], path)
}
