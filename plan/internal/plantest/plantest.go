// Package plantest builds small plans for the tests of the plan packages.
package plantest

import (
	"strings"

	"github.com/railcheck/railcheck/plan"
)

// Sketch builds a plan of four columns from rows such as "gpu1 rail0 leaf1 swp1".
func Sketch(rows ...string) *plan.Plan {
	p := &plan.Plan{}
	seen := map[string]bool{}
	for _, row := range rows {
		f := strings.Fields(row)
		p.Links = append(p.Links, plan.Link{A: plan.End{Device: f[0], Port: f[1]}, Z: plan.End{Device: f[2], Port: f[3]}})
		for _, name := range []string{f[0], f[2]} {
			if !seen[name] {
				seen[name] = true
				p.Devices = append(p.Devices, plan.Device{Name: name})
			}
		}
	}
	return p
}

// FourColumns is the plan with nothing but its devices' and ports' names.
func FourColumns(p *plan.Plan) *plan.Plan {
	bare := &plan.Plan{}
	for _, d := range p.Devices {
		bare.Devices = append(bare.Devices, plan.Device{Name: d.Name})
	}
	for _, l := range p.Links {
		a := plan.End{Device: l.A.Device, Port: l.A.Port}
		z := plan.End{Device: l.Z.Device, Port: l.Z.Port}
		bare.Links = append(bare.Links, plan.Link{A: a, Z: z})
	}
	return bare
}
