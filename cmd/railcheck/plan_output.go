package main

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/railcheck/railcheck/plan"
)

// writePlan writes a plan in the format that the path's extension names, or as CSV where it has none.
func (a *app) writePlan(path string, p *plan.Plan) error {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if format == "" {
		format = "csv"
	}
	return a.writeFile(path, func(w io.Writer) error { return p.Write(w, format) })
}
