package render

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

// CSV writes a row per cable. An audit has findings and no cables, so it gets a row per finding.
func CSV(w io.Writer, r *report.Report, opts Options) error {
	if r.Plan == nil && r.Summary.Planned == 0 {
		return findingsTable(r, opts).csv(w)
	}
	return cablesTable(r, opts).csv(w)
}

func cablesTable(r *report.Report, opts Options) table {
	header := []string{
		"a_device", "a_port", "z_device", "z_port", "status", "seen", "seen_at", "reason",
		"a_found_device", "a_found_port", "z_found_device", "z_found_port", "label", "file", "sheet", "row", "detail", "fix",
	}
	jobs := map[int]string{}
	for _, fix := range slices.Backward(r.Fixes) {
		words := fix.Message.In(opts.Lang)
		for _, i := range fix.Cables {
			jobs[i] = words
		}
	}
	return table{header: header, rows: func(yield func([]string) bool) {
		var row []string
		for i := range r.Cables {
			c := &r.Cables[i]
			row = append(row[:0], c.A.Device, c.A.Port, c.Z.Device, c.Z.Port, string(c.Status), string(c.Seen), timeCell(c.SeenAt), c.Reason)
			for _, found := range [...]*report.Endpoint{c.A.Found, c.Z.Found} {
				if found == nil {
					found = &report.Endpoint{}
				}
				row = append(row, found.Device, found.Port)
			}
			if link := c.Link; link != nil {
				row = append(row, link.Label, link.Source.File, link.Source.Sheet, countCell(link.Source.Row))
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

func findingsTable(r *report.Report, opts Options) table {
	header := []string{"id", "kind", "severity", "device", "port", "waived", "message"}
	return table{header: header, rows: func(yield func([]string) bool) {
		for _, f := range r.Findings {
			if !yield([]string{f.ID, f.Kind, string(f.Severity), f.Device, f.Port, strconv.FormatBool(f.Waived), f.Message.In(opts.Lang)}) {
				return
			}
		}
	}}
}

func (t table) csv(w io.Writer) error {
	out := csv.NewWriter(w)
	if err := out.Write(t.header); err != nil {
		return err
	}
	for row := range t.rows {
		for i, cell := range row {
			row[i] = textfile.GuardCell(textfile.Printable(cell))
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func timeCell(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// countCell is for numbers whose zero means unknown.
func countCell(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
