package render

import (
	"io"
	"strconv"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/table"
)

// Parts writes a parts count. The format is "text", "csv" or "json".
func Parts(w io.Writer, parts []plan.Part, format string, opts Options) error {
	return table.Table{
		Name: "parts", Header: []string{"kind", "network", "item", "count"}, Numeric: map[string]bool{"count": true},
		Rows: func(yield func([]string) bool) {
			for _, part := range parts {
				if !yield([]string{part.Kind, part.Network, part.Item.In(opts.Lang), strconv.Itoa(part.Count)}) {
					return
				}
			}
		},
	}.Write(w, format)
}
