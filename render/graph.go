package render

import (
	"cmp"
	"io"

	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/picture"
	"github.com/railcheck/railcheck/verify/report"
)

// Graph draws the view of a report that Options.GraphView names, in Options.GraphFormat.
func Graph(w io.Writer, r *report.Report, opts Options) error {
	return drawHall(w, hall.New(r), opts)
}

func drawHall(w io.Writer, h *hall.Hall, opts Options) error {
	return picture.Write(w, h, picture.Options{
		View:    cmp.Or(opts.GraphView, "topology"),
		Say:     opts.say,
		Summary: summaryLine(h.Report, opts),
		Project: opts.Cover.Project,
		Format:  cmp.Or(opts.GraphFormat, "svg"),
	})
}
