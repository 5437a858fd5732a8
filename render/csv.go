package render

import (
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/report"
)

// CSV writes a row per cable. An audit has findings and no cables, so it gets a row per finding.
func CSV(w io.Writer, r *report.Report, opts Options) error {
	if r.Plan == nil && r.Summary.Planned == 0 {
		return findingsTable(r, opts).CSV(w)
	}
	return cablesTable(r, opts).CSV(w)
}

func cablesTable(r *report.Report, opts Options) table.Table {
	header := []string{
		"a_device", "a_port", "z_device", "z_port", "status", "seen", "seen_at", "reason",
		"a_found_device", "a_found_port", "z_found_device", "z_found_port", "label", "file", "sheet", "row", "detail", "fix",
	}
	// A cable's row has its first job.
	jobs := map[int]string{}
	for _, fix := range slices.Backward(r.Fixes) {
		text := fix.Message.In(opts.Lang)
		for _, i := range fix.Cables {
			jobs[i] = text
		}
	}
	return table.Table{Header: header, Rows: func(yield func([]string) bool) {
		var row []string
		for i := range r.Cables {
			c := &r.Cables[i]
			row = append(row[:0], c.A.Device, c.A.Port, c.Z.Device, c.Z.Port)
			row = append(row, string(c.Status), string(c.Seen), timeCell(c.SeenAt), c.Reason)
			for _, found := range [...]*report.Endpoint{c.A.Found, c.Z.Found} {
				if found == nil {
					found = &report.Endpoint{}
				}
				row = append(row, found.Device, found.Port)
			}
			if link := c.Link; link != nil {
				row = append(row, link.Label, link.Source.File, link.Source.Sheet, table.NonZero(link.Source.Row))
			} else {
				row = append(row, "", "", "", "")
			}
			row = append(row, c.Detail.In(opts.Lang), jobs[i])
			if !yield(row) {
				return
			}
		}
	}}
}

func findingsTable(r *report.Report, opts Options) table.Table {
	type row = report.Finding
	return table.Of("findings", slices.Values(r.Findings), []table.Column[row]{
		table.Text("id", func(f row) string { return f.ID }),
		table.Text("kind", func(f row) string { return f.Kind }),
		table.Text("severity", func(f row) string { return string(f.Severity) }),
		table.Text("device", func(f row) string { return f.Device }),
		table.Text("port", func(f row) string { return f.Port }),
		table.Text("waived", func(f row) string { return strconv.FormatBool(f.Waived) }),
		table.Text("message", func(f row) string { return f.Message.In(opts.Lang) }),
	})
}

func timeCell(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
