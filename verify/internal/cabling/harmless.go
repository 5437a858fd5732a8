package cabling

import (
	"net/netip"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// isHarmless reports whether traffic flows the same with the plugs left where they are. That needs the same
// devices joined, and ports that are alike: any on InfiniBand, and on Ethernet those of one VLAN and subnet.
func (j *job) isHarmless() bool {
	if len(j.steps) == 0 || j.presumed {
		return false
	}
	for _, s := range j.steps {
		switch {
		case !s.isMove() || s.from.Device != s.to.Device || s.to.Missing || s.stays.Cable.Index < 0:
			return false
		case s.from.Device.Tier() == 0 && (s.from.PlannedPeer() == nil || s.from.PlannedPeer().Device != s.stays.Device):
			return false // a host's ports differ in the GPU and the switch that they serve
		case s.stays.Learned == snapshot.ByInfiniBand || s.from.Learned == snapshot.ByInfiniBand:
		case vlanOf(s.from) == 0 || vlanOf(s.from) != vlanOf(s.to):
			return false
		case !subnetOf(s.from).IsValid() || subnetOf(s.from) != subnetOf(s.to):
			return false
		}
	}
	return true
}

// vlanOf is the port's own word, else the plan's, else 0.
func vlanOf(p *fabric.Port) int {
	if vlan := p.Detail().AccessVLAN; vlan != 0 || p.PlannedPeer() == nil {
		return vlan
	}
	return p.Cable.Link.VLAN
}

// subnetOf is that of the port or, as an access port has no address, that of its planned peer.
func subnetOf(p *fabric.Port) netip.Prefix {
	for _, end := range [...]*fabric.Port{p, p.PlannedPeer()} {
		if end == nil {
			break
		}
		addresses := end.Detail().Addresses
		if planned := end.PlannedEnd(); planned != nil {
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
