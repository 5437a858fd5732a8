// Package graph draws a report as SVG, PNG or DOT.
package graph

import (
	"cmp"
	"io"

	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/picture"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Write draws the view of a report that Options.GraphView names, in Options.GraphFormat.
func Write(w io.Writer, r *report.Report, opts render.Options) error {
	return WriteHall(w, hall.New(r), opts)
}

// WriteHall is like Write for a report that is indexed already.
func WriteHall(w io.Writer, h *hall.Hall, opts render.Options) error {
	return picture.Write(w, h, picture.Options{
		View:    cmp.Or(opts.GraphView, "topology"),
		Say:     opts.Say,
		Summary: words.Summary(h.Report, opts.Lang),
		Project: opts.Cover.Project,
		Format:  cmp.Or(opts.GraphFormat, "svg"),
	})
}
