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
	return table.Table{
		Name: "neighbors",
		Header: []string{
			"device", "local_port", "remote_system", "remote_port", "remote_chassis",
			"remote_description", "remote_address", "learned", "age_seconds", "cut_off",
		},
		Numeric: map[string]bool{"age_seconds": true},
		Rows: func(yield func([]string) bool) {
			for i := range devices {
				for _, n := range devices[i].Neighbors {
					age, cut := "", ""
					if n.AgeSeconds != nil {
						age = strconv.FormatInt(*n.AgeSeconds, 10)
					}
					if n.CutOff {
						cut = "true"
					}
					if !yield([]string{devices[i].Name, n.LocalPort, n.SystemName, n.PortID, n.ChassisID, n.PortDescription, n.Address, n.Learned.String(), age, cut}) {
						return
					}
				}
			}
		},
	}.Write(w, format)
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
