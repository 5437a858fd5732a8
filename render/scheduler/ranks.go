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
	return table.Table{
		Name:    "ranks",
		Header:  []string{"rank", "host", "gpu", "nic", "leaf", "port", "rail", "tp_rank", "pp_rank", "dp_rank", "tp_span", "pp_span", "dp_span"},
		Numeric: map[string]bool{"rank": true, "gpu": true, "tp_rank": true, "pp_rank": true, "dp_rank": true},
		Rows: func(yield func([]string) bool) {
			for i := range t.Ranks {
				r := &t.Ranks[i]
				if !yield([]string{
					strconv.Itoa(i), r.Host, strconv.Itoa(r.GPU),
					ranks.NICs(r), ranks.Leaves(r), ranks.Ports(r), ranks.Rails(r),
					strconv.Itoa(r.Tensor.Index), strconv.Itoa(r.Pipeline.Index), strconv.Itoa(r.Data.Index),
					string(r.Tensor.Span), string(r.Pipeline.Span), string(r.Data.Span),
				}) {
					return
				}
			}
		},
	}.Write(w, format)
}
