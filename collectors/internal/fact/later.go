package fact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// AddLater adds the facts of a later command of the same session. People run a command again after moving a cable,
// so its neighbours replace the earlier ones. They also run the brief form after the detailed one, which must lose nothing.
func (b *Builder) AddLater(later *snapshot.Reading) {
	if len(b.Neighbors) > 0 {
		keepDetails(b.Neighbors, later.Neighbors)
		b.Neighbors = slices.DeleteFunc(b.Neighbors, replacedBy(later))
	}
	if later.Source.Format == "ip" || later.Source.Format == "ip-json" {
		b.keepDriverCounts(later)
	}
	b.Add(later)
}

// keepDriverCounts stops the kernel's counts from hiding those of "ethtool -S", which some drivers fill alone.
// Nothing clears the kernel's counts, so a later one that is lower is not the same count read again.
func (b *Builder) keepDriverCounts(later *snapshot.Reading) {
	for _, port := range later.Ports {
		at, found := b.index[port.Name]
		if !found || port.Counters == nil || b.Ports[at].Counters == nil {
			continue
		}
		now, was := port.Counters, b.Ports[at].Counters
		for _, pair := range [][2]*snapshot.Counter{
			{&now.CRCErrors, &was.CRCErrors}, {&now.RxDiscards, &was.RxDiscards}, {&now.TxDiscards, &was.TxDiscards},
			{&now.RxBytes, &was.RxBytes}, {&now.TxBytes, &was.TxBytes},
		} {
			if pair[0].Value < pair[1].Value {
				*pair[0] = *pair[1]
			}
		}
	}
}

// replacedBy tells the neighbours that a later reading replaces. A learned MAC gives way to anything new on its port.
// Any other neighbour gives way to one that was heard on its port, or to a complete table.
func replacedBy(later *snapshot.Reading) func(snapshot.Neighbor) bool {
	complete := later.Tables.Neighbors.State == snapshot.Complete
	listed, heard := map[string]bool{}, map[string]bool{}
	for _, n := range later.Neighbors {
		listed[n.LocalPort] = true
		if n.Learned != snapshot.ByMACTable {
			heard[n.LocalPort] = true
		}
	}
	return func(old snapshot.Neighbor) bool {
		if old.Learned == snapshot.ByMACTable {
			return listed[old.LocalPort]
		}
		return complete || heard[old.LocalPort]
	}
}

// keepDetails fills in each later neighbour from the earlier entry for the same one.
func keepDetails(earlier, later []snapshot.Neighbor) {
	if len(later) == 0 {
		return
	}
	byPort := map[string][]snapshot.Neighbor{}
	for _, old := range earlier {
		byPort[old.LocalPort] = append(byPort[old.LocalPort], old)
	}
	for i, now := range later {
		for _, old := range byPort[now.LocalPort] {
			if sameNeighbor(old, now) {
				later[i] = fuller(old, now)
			}
		}
	}
}

// sameNeighbor allows for a brief table, which may leave out the chassis and cut the name.
func sameNeighbor(old, now snapshot.Neighbor) bool {
	starts := func(whole, cut string) bool { return strings.HasPrefix(whole, strings.TrimRight(cut, ".…")) }
	switch {
	case old.Learned != now.Learned:
		return false
	case now.CutOff:
		return starts(old.SystemName, now.SystemName) && starts(old.PortID, now.PortID) && starts(old.ChassisID, now.ChassisID)
	case old.PortID != now.PortID:
		return false
	case now.ChassisID == old.ChassisID:
		return strings.HasPrefix(old.SystemName, now.SystemName)
	}
	return now.ChassisID == "" && old.SystemName == now.SystemName
}

func fuller(old, now snapshot.Neighbor) snapshot.Neighbor {
	if now.CutOff {
		return old
	}
	now.SystemName, now.FactoryName = old.SystemName, old.FactoryName
	now.ChassisID, now.ChassisKind = old.ChassisID, cmp.Or(now.ChassisKind, old.ChassisKind)
	now.PortKind = cmp.Or(now.PortKind, old.PortKind)
	now.PortDescription = cmp.Or(now.PortDescription, old.PortDescription)
	now.Address = cmp.Or(now.Address, old.Address)
	return now
}
