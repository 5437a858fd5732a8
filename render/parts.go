package render

import (
	"io"
	"strconv"

	"github.com/railcheck/railcheck/plan"
)

// Parts writes a parts count. The format is "text", "csv" or "json".
func Parts(w io.Writer, parts []plan.Part, format string, opts Options) error {
	return table{
		name: "parts", header: []string{"kind", "network", "item", "count"}, numeric: map[string]bool{"count": true},
		rows: func(yield func([]string) bool) {
			for _, part := range parts {
				if !yield([]string{part.Kind, part.Network, part.Item.In(opts.Lang), strconv.Itoa(part.Count)}) {
					return
				}
			}
		},
	}.write(w, format)
}
