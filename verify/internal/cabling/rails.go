package cabling

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// checkRails finds the crossed rails that checkWiring cannot: those of a fabric with no plan, and those that
// were built faithfully from a plan that has them.
func checkRails(f *fabric.Fabric, _ *ledger) check.Outcome {
	if f.Plan == nil {
		return auditRails(f)
	}
	var out check.Outcome
	rails := map[*fabric.Device][]int{}
	for _, d := range f.Devices {
		if d.Tier() > 0 {
			continue
		}
		var first *fabric.Port
		for _, p := range d.Ports {
			c := p.Cable
			if p.PlannedPeer() == nil || c.Link.Rail == nil || !c.InPlace() || c.Index < 0 {
				continue
			}
			leaf := p.PlannedPeer().Device
			served, known := rails[leaf]
			if !known {
				served = f.Design.Rails(leaf.Name)
				rails[leaf] = served
			}
			if len(served) > 0 && !slices.Contains(served, *c.Link.Rail) {
				text := message.New("fabric.planned-cross-rail",
					"port", p.Text(), "rail", *c.Link.Rail, "leaf", leaf.Name, "other", served[0])
				out.Findings = append(out.Findings, check.CableFinding(report.KindCrossRail, report.Warning, c, p, text))
				continue
			}
			first = cmp.Or(first, p)
			if own, other := f.Design.Unit(c.Row), f.Design.Unit(first.Cable.Row); own != other && own != "" && other != "" {
				if a, b := f.ZoneOfRow(c.Row), f.ZoneOfRow(first.Cable.Row); a.Network == b.Network && a.Plane == b.Plane {
					text := message.New("fabric.planned-units",
						"port", p.Text(), "own", own, "first", first.Label(), "other", other)
					out.Findings = append(out.Findings, check.CableFinding(report.KindWrongUnit, report.Warning, c, p, text))
				}
			}
		}
	}
	return out
}
