package render

import (
	"io"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/render/internal/measure"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/report"
)

// History writes ports over time. As "csv" or "json" it has a row for each port and time. As "text" it has a row of
// sparklines for each port, and under a single port a row for each time.
func History(w io.Writer, ports []report.PortHistory, format string) error {
	if format != "text" {
		return samplesTable(ports).Write(w, format)
	}
	if err := sparklinesTable(ports).Text(w); err != nil || len(ports) > 1 {
		return err
	}
	if _, err := io.WriteString(w, "\n"); err != nil {
		return err
	}
	return samplesTable(ports).Text(w)
}

func samplesTable(ports []report.PortHistory) table.Table {
	type row struct {
		report.Endpoint
		*report.PortSample
	}
	var rows []row
	for _, port := range ports {
		for i := range port.Samples {
			rows = append(rows, row{port.Endpoint, &port.Samples[i]})
		}
	}
	columns := []table.Column[row]{
		table.Text("time", func(r row) string { return timeCell(r.Time) }),
		table.Text("device", func(r row) string { return r.Device }),
		table.Text("port", func(r row) string { return r.Port }),
		table.Text("oper", func(r row) string { return r.State }),
	}
	for _, m := range slices.Concat(measure.Drawn, measure.Totals) {
		columns = append(columns, table.Number(m.Name, func(r row) string { return m.Cell(r.PortSample) }))
	}
	return table.Of("history", slices.Values(rows), append(columns,
		table.Text("peer_device", func(r row) string { return r.Peer.Device }),
		table.Text("peer_port", func(r row) string { return r.Peer.Port }),
		table.Text("optic_serial", func(r row) string { return r.Serial }),
	))
}

func sparklinesTable(ports []report.PortHistory) table.Table {
	type row = report.PortHistory
	columns := []table.Column[row]{table.Text("port", func(r row) string { return r.Port })}
	for _, m := range measure.Drawn {
		columns = append(columns, table.Text(m.Name, func(r row) string { return sparkline(m, r.Samples) }))
	}
	return table.Of("history", slices.Values(ports), append(columns,
		table.Text("peer", func(r row) string { return succession(r.Samples, measure.Peer) }),
		table.Text("optic_serial", func(r row) string {
			return succession(r.Samples, func(s *report.PortSample) string { return s.Serial })
		}),
	))
}

// sparkline draws the last samples, and ends in the newest value.
func sparkline(m measure.Measure, samples []report.PortSample) string {
	const longest = 26
	samples = samples[max(len(samples)-longest, 0):]
	bars := []rune("▁▂▃▄▅▆▇█")
	var line []rune
	newest := ""
	for i, height := range m.Heights(samples) {
		if height == nil {
			line = append(line, '·')
			continue
		}
		line = append(line, bars[int(*height*float64(len(bars)-1)+0.5)])
		newest = m.Cell(&samples[i])
	}
	if newest == "" {
		return ""
	}
	return string(line) + " " + newest
}

// succession lists the last few values that a text has had: "OLD1111 → NEW2222".
func succession(samples []report.PortSample, text func(*report.PortSample) string) string {
	const most = 3
	var values []string
	for i := range samples {
		values = append(values, text(&samples[i]))
	}
	values = slices.Compact(slices.DeleteFunc(values, func(value string) bool { return value == "" }))
	if len(values) > most {
		values = append([]string{"…"}, values[len(values)-most:]...)
	}
	return strings.Join(values, " → ")
}
