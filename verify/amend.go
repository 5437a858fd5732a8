package verify

import (
	"net/netip"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// isHarmless reports whether traffic flows the same with the plugs left where they are. That needs the same
// devices joined, and ports that are alike: any on InfiniBand, and on Ethernet those of one VLAN and subnet.
func (j *job) isHarmless() bool {
	if len(j.steps) == 0 || j.presumed {
		return false
	}
	for _, s := range j.steps {
		switch {
		case !s.isMove() || s.from.dev != s.to.dev || s.to.missing || s.stays.cable.index < 0:
			return false
		case s.from.dev.tier() == 0 && (s.from.wanted() == nil || s.from.wanted().dev != s.stays.dev):
			return false // a host's ports differ in the GPU and the switch that they serve
		case s.stays.learned == snapshot.ByInfiniBand || s.from.learned == snapshot.ByInfiniBand:
		case s.from.vlan() == 0 || s.from.vlan() != s.to.vlan() || !s.from.subnet().IsValid() || s.from.subnet() != s.to.subnet():
			return false
		}
	}
	return true
}

// vlan is the port's own word, else the plan's, else 0.
func (p *port) vlan() int {
	if vlan := p.detail().AccessVLAN; vlan != 0 || p.wanted() == nil {
		return vlan
	}
	return p.cable.link.VLAN
}

// subnet is that of the port or, as an access port has no address, that of its planned peer.
func (p *port) subnet() netip.Prefix {
	for _, end := range [...]*port{p, p.wanted()} {
		if end == nil {
			break
		}
		addresses := end.detail().Addresses
		if planned := end.plannedEnd(); planned != nil {
			addresses = append(slices.Clip(addresses), planned.IP)
		}
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address); err == nil && !prefix.Addr().IsLinkLocalUnicast() {
				return prefix.Masked()
			}
		}
	}
	return netip.Prefix{}
}

// AmendedPlan is a copy of the plan that accepts every harmless mistake as it was built, so that those jobs
// need not be done. It is nil if no job is harmless.
func (r *Report) AmendedPlan() *plan.Plan {
	var amended *plan.Plan
	var rows map[*plan.Link]int
	for i := range r.Fixes {
		fix := &r.Fixes[i]
		if !fix.Harmless {
			continue
		}
		if amended == nil {
			amended = &plan.Plan{Devices: slices.Clone(r.Plan.Devices), Links: slices.Clone(r.Plan.Links)}
			rows = make(map[*plan.Link]int, len(r.Plan.Links))
			for row := range r.Plan.Links {
				rows[&r.Plan.Links[row]] = row
			}
		}
		// An end's MAC and address belong to the port, and go with it to its new row.
		was, slots := map[Endpoint]plan.End{}, map[Endpoint]*plan.End{}
		for _, index := range fix.Cables {
			link := &amended.Links[rows[r.Cables[index].Link]]
			for _, end := range [...]*plan.End{&link.A, &link.Z} {
				at := Endpoint{end.Device, end.Port}
				was[at], slots[at] = *end, end
			}
		}
		for _, move := range fix.Moves {
			end, planned := was[*move.From]
			if !planned {
				end = plan.End{Device: move.From.Device, Port: move.From.Port}
			}
			if slot := slots[*move.To]; slot != nil {
				*slot = end
			}
		}
	}
	return amended
}
