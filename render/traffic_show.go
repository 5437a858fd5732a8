package render

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/render/internal/table"
)

// Traffic writes a row for each run of a traffic tool, as it was read. The format is "text", "csv" or "json".
func Traffic(w io.Writer, seen *snapshot.Snapshot, format string) error {
	type row struct {
		*snapshot.Test
		file       string
		collective snapshot.Collective
	}
	device := func(end snapshot.TestEnd) string {
		if end.Device == "" && end.Address == "" && end.LID != 0 {
			return "LID " + strconv.Itoa(end.LID)
		}
		return cmp.Or(end.Device, end.Address)
	}
	columns := []table.Column[row]{
		table.Text("file", func(r row) string { return r.file }),
		table.Text("tool", func(r row) string { return r.Tool }),
		table.Text("round", func(r row) string { return r.Round }),
		table.Text("a_device", func(r row) string { return device(r.A) }),
		table.Text("a_port", func(r row) string { return r.A.Port }),
		table.Text("z_device", func(r row) string { return device(r.Z) }),
		table.Text("z_port", func(r row) string { return r.Z.Port }),
		table.Text("failed", func(r row) string { return trueOrEmpty(r.Failed) }),
		table.Text("cut_short", func(r row) string { return trueOrEmpty(r.CutShort) }),
		// The tools print the sum of both directions, and so does this.
		table.Number("gbps", func(r row) string {
			if r.BothWays && r.Gbps != nil {
				return figure(new(2 * *r.Gbps))
			}
			return figure(r.Gbps)
		}),
		table.Text("both_ways", func(r row) string { return trueOrEmpty(r.BothWays) }),
		table.Number("latency_us", func(r row) string { return figure(r.LatencyUS) }),
		table.Number("bus_gbytes_per_s", func(r row) string { return figure(r.collective.BusGBytesPerS) }),
		table.Number("algorithm_gbytes_per_s", func(r row) string { return figure(r.collective.AlgorithmGBytesPerS) }),
		table.Text("collective", func(r row) string { return r.collective.Name }),
		table.Number("ranks", func(r row) string { return table.NonZero(r.collective.Ranks) }),
		table.Text("hosts", func(r row) string { return strings.Join(r.collective.Hosts, " ") }),
		table.Text("path", func(r row) string { return strings.Join(r.Path, " ") }),
	}
	rows := func(yield func(row) bool) {
		for _, reading := range seen.Readings {
			if reading.Fabric == nil {
				continue
			}
			for i := range reading.Fabric.Tests {
				r := row{Test: &reading.Fabric.Tests[i], file: reading.Source.Location}
				if r.Collective != nil {
					r.collective = *r.Collective
				}
				if !yield(r) {
					return
				}
			}
		}
	}
	return table.Of("traffic", rows, columns).Write(w, format)
}

func figure(value *float64) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(*value, 'f', -1, 64)
}

func trueOrEmpty(is bool) string {
	if is {
		return "true"
	}
	return ""
}
