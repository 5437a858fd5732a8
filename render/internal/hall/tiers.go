package hall

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/disjoint"
	"github.com/railcheck/railcheck/plan"
)

const unknownTier = -1

// placeDevices gives each device its tier, its network and, where a plan states it, its rail.
func (h *Hall) placeDevices(design *plan.Design) {
	for i := range h.Devices {
		d := &h.Devices[i]
		d.Tier = slices.Index([]plan.Role{plan.Host, plan.Leaf, plan.Spine, plan.Core}, d.Role)
		d.Network = h.mainNetwork(d)
		if design == nil {
			continue
		}
		d.Role = cmp.Or(design.Role(d.Name), d.Role)
		if tier, ok := design.Tier(d.Name); ok {
			d.Tier = tier
		}
		if d.Tier > 0 {
			d.UnitName = design.LeafUnit(d.Name)
		}
		if rails := design.Rails(d.Name); len(rails) == 1 && rails[0] >= 0 {
			d.Rail = rails[0]
		}
	}
	for i := range h.Devices {
		if h.Devices[i].Tier == unknownTier {
			h.Devices[i].Tier = h.guessTier(i)
		}
	}
}

// guessTier takes a device for a leaf if it is cabled to a spine, or is at a Z end, which by custom is the upper one.
func (h *Hall) guessTier(device int) int {
	for _, c := range h.Devices[device].Cables {
		if h.Cables[c].Z == device || h.Devices[h.Cables[c].Other(device)].Tier > 1 {
			return 1
		}
	}
	return 0
}

// mainNetwork is the network that most of a device's cables are in, by Boyer and Moore's majority vote.
func (h *Hall) mainNetwork(d *Device) int {
	leader, lead := 0, 0
	for _, c := range d.Cables {
		switch network := h.Cables[c].Network; {
		case lead == 0:
			leader, lead = network, 1
		case network == leader:
			lead++
		default:
			lead--
		}
	}
	return leader
}

// groupDevices joins devices tier by tier from the hosts up, and notes the units and pods that they form on the way.
func (h *Hall) groupDevices() {
	groups := disjoint.New[int](len(h.Devices))
	top := 2
	for i := range h.Devices {
		top = max(top, h.Devices[i].Tier)
	}
	for tier := 1; tier <= top; tier++ {
		for i, c := range h.Cables {
			if h.leadsUpTo(i, tier) {
				groups.Join(c.A, c.Z)
			}
		}
		for i := range h.Devices {
			d := &h.Devices[i]
			if max(d.Tier, 1) == tier {
				d.Unit = groups.Find(i)
			}
			if max(d.Tier, 2) == tier {
				d.Pod = groups.Find(i)
			}
		}
	}
}

// leadsUpTo reports whether a cable of the design joins a tier to a lower one, within the main network of both its devices.
func (h *Hall) leadsUpTo(cable, tier int) bool {
	if h.Report.Plan != nil && h.Report.Cables[cable].Link == nil {
		return false
	}
	c := h.Cables[cable]
	a, z := &h.Devices[c.A], &h.Devices[c.Z]
	inMainNetwork := a.Network == c.Network && z.Network == c.Network
	return inMainNetwork && a.Tier != z.Tier && max(a.Tier, z.Tier) == tier
}
