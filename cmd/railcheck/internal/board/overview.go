package board

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io"
	"time"

	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/graph"
	"github.com/railcheck/railcheck/verify/report"
)

// overviewsKept is enough for the states that a few flapping links go through.
const overviewsKept = 16

// overviews holds the pictures that have been drawn, by overviewKey. Graphviz never frees some of what each drawing takes,
// so a board that runs for weeks must not draw the same one again and again.
type overviews map[string][]byte

// overviewKey is the same for two reports that differ only in their times and measurements.
func overviewKey(r *report.Report) string {
	sum := fnv.New64a()
	add := func(texts ...string) {
		for _, text := range texts {
			_, _ = io.WriteString(sum, text+"\x00") // a hash never fails
		}
	}
	add(string(r.Verdict))
	for _, input := range r.Inputs {
		add(input.SHA256)
	}
	for i := range r.Cables {
		c := &r.Cables[i]
		add(string(c.Status), c.A.Device, c.A.Port, c.Z.Device, c.Z.Port)
		if c.Status == report.Miswired {
			add(fmt.Sprint(c.A.Found, c.Z.Found))
		}
	}
	for i := range r.Devices {
		add(r.Devices[i].Name, r.Devices[i].Rack, string(r.Devices[i].State))
	}
	for i := range r.Findings {
		add(r.Findings[i].ID, fmt.Sprint(r.Findings[i].Severity, r.Findings[i].Waived))
	}
	for i := range r.Fixes {
		add(r.Fixes[i].ID)
	}
	return fmt.Sprintf("%x", sum.Sum64())
}

// write leaves the time out of the picture, since it is shown for as long as it is true.
func (drawn overviews) write(w io.Writer, r *report.Report, opts render.Options) error {
	key := overviewKey(r)
	if drawn[key] == nil {
		undated, picture := *r, &bytes.Buffer{}
		undated.Time, opts.GraphView = time.Time{}, "overview"
		if err := graph.Write(picture, &undated, opts); err != nil {
			return err
		}
		if len(drawn) == overviewsKept {
			clear(drawn)
		}
		drawn[key] = picture.Bytes()
	}
	_, err := w.Write(drawn[key])
	return err
}
