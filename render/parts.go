package render

import (
	"io"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/table"
)

// Parts writes a parts count. The format is "text", "csv" or "json".
func Parts(w io.Writer, parts []plan.Part, format string, opts Options) error {
	columns := []table.Column[plan.Part]{
		table.Text("kind", func(p plan.Part) string { return p.Kind }),
		table.Text("network", func(p plan.Part) string { return p.Network }),
		table.Text("item", func(p plan.Part) string { return p.Item.In(opts.Lang) }),
		table.Number("count", func(p plan.Part) string { return strconv.Itoa(p.Count) }),
	}
	return table.Of("parts", slices.Values(parts), columns).Write(w, format)
}
