package scheduler

import (
	"io"
	"strconv"

	"github.com/railcheck/railcheck/render/internal/ranks"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/placement"
)

// Ranks writes a row for each rank, as "text", "csv" or "json".
func Ranks(w io.Writer, t *placement.RankTable, format string) error {
	type row struct {
		number int
		*placement.Rank
	}
	columns := []table.Column[row]{
		table.Number("rank", func(r row) string { return strconv.Itoa(r.number) }),
		table.Text("host", func(r row) string { return r.Host }),
		table.Number("gpu", func(r row) string { return strconv.Itoa(r.GPU) }),
		table.Text("nic", func(r row) string { return ranks.NICs(r.Rank) }),
		table.Text("leaf", func(r row) string { return ranks.Leaves(r.Rank) }),
		table.Text("port", func(r row) string { return ranks.Ports(r.Rank) }),
		table.Text("rail", func(r row) string { return ranks.Rails(r.Rank) }),
		table.Number("tp_rank", func(r row) string { return strconv.Itoa(r.Tensor.Index) }),
		table.Number("pp_rank", func(r row) string { return strconv.Itoa(r.Pipeline.Index) }),
		table.Number("dp_rank", func(r row) string { return strconv.Itoa(r.Data.Index) }),
		table.Text("tp_span", func(r row) string { return string(r.Tensor.Span) }),
		table.Text("pp_span", func(r row) string { return string(r.Pipeline.Span) }),
		table.Text("dp_span", func(r row) string { return string(r.Data.Span) }),
	}
	rows := func(yield func(row) bool) {
		for i := range t.Ranks {
			if !yield(row{i, &t.Ranks[i]}) {
				return
			}
		}
	}
	return table.Of("ranks", rows, columns).Write(w, format)
}
