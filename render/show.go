package render

import (
	"io"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/render/internal/ports"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/report"
)

// Neighbors writes a row per neighbour, as its device gave it. The format is "text", "csv" or "json".
func Neighbors(w io.Writer, devices []report.Device, format string, _ Options) error {
	type row struct {
		device string
		*snapshot.Neighbor
	}
	columns := []table.Column[row]{
		table.Text("device", func(r row) string { return r.device }),
		table.Text("local_port", func(r row) string { return r.LocalPort }),
		table.Text("remote_system", func(r row) string { return r.SystemName }),
		table.Text("remote_port", func(r row) string { return r.PortID }),
		table.Text("remote_chassis", func(r row) string { return r.ChassisID }),
		table.Text("remote_description", func(r row) string { return r.PortDescription }),
		table.Text("remote_address", func(r row) string { return r.Address }),
		table.Text("learned", func(r row) string { return r.Learned.String() }),
		table.Number("age_seconds", func(r row) string {
			if r.AgeSeconds == nil {
				return ""
			}
			return strconv.FormatInt(*r.AgeSeconds, 10)
		}),
		table.Text("cut_off", func(r row) string {
			if !r.CutOff {
				return ""
			}
			return "true"
		}),
	}
	rows := func(yield func(row) bool) {
		for i := range devices {
			for n := range devices[i].Neighbors {
				if !yield(row{devices[i].Name, &devices[i].Neighbors[n]}) {
					return
				}
			}
		}
	}
	return table.Of("neighbors", rows, columns).Write(w, format)
}

// Ports writes a row per port, with its counters and optic. The format is "text", "csv" or "json".
func Ports(w io.Writer, devices []report.Device, format string, _ Options) error {
	type row struct {
		device string
		port   *snapshot.Port
	}
	columns := []table.Column[row]{table.Text("device", func(r row) string { return r.device })}
	for _, c := range ports.Columns() {
		columns = append(columns, table.Column[row]{Name: c.Name, Numeric: c.Numeric, Cell: func(r row) string { return c.Cell(r.port) }})
	}
	rows := func(yield func(row) bool) {
		for i := range devices {
			for p := range devices[i].Ports {
				if !yield(row{devices[i].Name, &devices[i].Ports[p]}) {
					return
				}
			}
		}
	}
	return table.Of("ports", rows, columns).Write(w, format)
}
