package render

import (
	"io"
	"strconv"

	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/report"
)

// Pairs writes a schedule of traffic tests as CSV, with a row for each test.
func Pairs(w io.Writer, s *report.Schedule) error {
	header := []string{"round", "a_device", "a_port", "z_device", "z_port", "a_ip", "z_ip", "a_rdma", "z_rdma", "path_kind"}
	return table.Table{Header: header, Rows: func(yield func([]string) bool) {
		var row []string
		for i, round := range s.Rounds {
			number := strconv.Itoa(i + 1)
			for _, pair := range round {
				a, z := pair.A, pair.Z
				row = append(row[:0], number, a.Device, a.Port, z.Device, z.Port)
				row = append(row, a.Address, z.Address, a.RDMAName, z.RDMAName, string(pair.Path))
				if !yield(row) {
					return
				}
			}
		}
	}}.CSV(w)
}
