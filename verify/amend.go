package verify

import (
	"net/netip"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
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
