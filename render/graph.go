package render

import (
	"cmp"
	"io"

	"github.com/railcheck/railcheck/render/internal/graphviz"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/picture"
	"github.com/railcheck/railcheck/verify"
)

// Graph draws the view of a report that Options.GraphView names, in Options.GraphFormat.
func Graph(w io.Writer, r *verify.Report, opts Options) error {
	return drawHall(w, hall.New(r), opts)
}

func drawHall(w io.Writer, h *hall.Hall, opts Options) error {
	dot, err := picture.DOT(h, picture.Options{
		View:    cmp.Or(opts.GraphView, "topology"),
		Say:     opts.say,
		Summary: summaryLine(h.Report, opts),
		Project: opts.Cover.Project,
		ForPNG:  opts.GraphFormat == "png",
	})
	if err != nil {
		return err
	}
	return graphviz.Draw(w, dot, graphviz.Placed, opts.GraphFormat)
}
