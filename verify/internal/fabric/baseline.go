package fabric

import (
	"cmp"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

// CompareWith ties each device and port to itself in the baseline: by its name, else by its hardware.
func (f *Fabric) CompareWith(baseline *Fabric) {
	f.Baseline = baseline
	for _, d := range f.Devices {
		d.tieTo(cmp.Or(baseline.Named(d.Name), baseline.ByID[d.Name]), baseline)
	}
	// A box that was read under its old name too is not the one that has been renamed.
	isFree := func(was *Device) bool {
		now := f.Named(was.Name)
		return now == nil || !now.IsRead()
	}
	for _, d := range f.Devices {
		for _, r := range d.Readings {
			for _, id := range r.IDs {
				if was := baseline.ByID[id.Value]; !d.Before.IsSeen() && was != nil && isHardwareID(id.Kind) && isFree(was) {
					d.tieTo(was, baseline)
				}
			}
		}
	}
	f.tieRespelled(baseline, isFree)
	for p := range f.EachPort {
		now, was := p.entries()
		if now == nil || !sameChassis(now, was) {
			continue
		}
		far, old := p.Sees, p.Before.Sees
		if !far.Device.Before.IsSeen() && isFree(old.Device) {
			far.Device.tieTo(old.Device, baseline)
		}
		if far.Before == nil && far.Device.Before == old.Device && now.PortID == was.PortID {
			far.Before = old
		}
	}
	f.tieUnresolved(baseline)
}

// IsSeen reports whether a device was read, or heard by a neighbour. It is false for nil, and for a name that only
// the plan has.
func (d *Device) IsSeen() bool {
	return d != nil && (d.IsRead() || slices.ContainsFunc(d.Ports, func(p *Port) bool { return p.Peer != nil }))
}

// tieRespelled ties the devices whose names have gained or lost a prefix, a suffix or the zeros before a number.
func (f *Fabric) tieRespelled(baseline *Fabric, isFree func(*Device) bool) {
	var names []string
	for _, d := range f.Devices {
		if d.Before == nil && !d.Anonymous {
			names = append(names, d.Name)
		}
	}
	found := map[string]*Device{}
	mayBe := func(name string, was *Device) bool { return isFree(was) || f.Named(was.Name).Name == name }
	respell(names, baseline.Devices, mayBe, found)
	for _, d := range f.Devices {
		if was := found[d.Name]; was != nil && d.Before == nil {
			d.tieTo(was, baseline)
		}
	}
}

// tieUnresolved ties the ports that are known only by the MAC or GUID that they send.
func (f *Fabric) tieUnresolved(baseline *Fabric) {
	byID := map[string]*Port{}
	for was := range baseline.EachPort {
		if was.Sees != nil && was.Sees.Vague && isSpelledID(was.Sees.Name) {
			Claim(byID, was.Sees.Name, was.Sees)
		}
	}
	for p := range f.EachPort {
		if far := p.Sees; far != nil && far.Vague && far.Before == nil {
			far.Before = byID[far.Name]
		}
	}
}

// HeardAgain reports whether a port lists, among several, what it was joined to in the baseline.
func (p *Port) HeardAgain() bool {
	return p.Before != nil && p.Before.Peer != nil && slices.ContainsFunc(p.Device.crowds[p], func(q *Port) bool {
		return q.Device.Before == p.Before.Peer.Device && q.MayHaveBeen(p.Before.Peer)
	})
}

// MayHaveMoved reports whether a port that is in doubt, or was in the baseline, hears something that it did not hear then.
// Guests come and go behind a host, so they are no change while the port still hears what it did.
func (p *Port) MayHaveMoved() bool {
	if p.Before == nil || p.Doubt == NoDoubt && p.Before.Doubt == NoDoubt {
		return false
	}
	now, before := p.heardPorts(), p.Before.heardPorts()
	if len(before) == 0 && p.Before.Peer != nil {
		before = []*Port{p.Before.Peer}
	}
	isOld := func(q *Port) bool { return slices.ContainsFunc(before, q.MayHaveBeen) }
	switch {
	case len(before) == 0:
		return false
	case p.Doubt == disputed || len(now) == 0:
		return p.Doubt.lasts()
	case p.Doubt.lasts() && p.Before.Doubt == NoDoubt:
		return true
	}
	return !slices.ContainsFunc(now, isOld)
}

func (d *Device) tieTo(was *Device, baseline *Fabric) {
	d.Before = was
	if was == nil {
		return
	}
	for _, p := range d.Ports {
		p.Before = was.Port(p.OwnName())
		if p.Before == nil && p.PlannedPeer() != nil {
			p.Before = baseline.AllCables[p.Cable.Row].endLike(p)
		}
		// An upgrade may rename an interface. One that is still there under its old name has only lent its MAC.
		if p.Before == nil && p.ids()[0] != "" {
			if old := was.withID(p.ids()[0]); old != nil && d.Port(old.OwnName()) == nil {
				p.Before = old
			}
		}
	}
}

// entries gives what a port hears now and what it heard in the baseline, or neither.
func (p *Port) entries() (now, was *snapshot.Neighbor) {
	if p.entry == nil || p.Before == nil || p.Before.entry == nil {
		return nil, nil
	}
	return p.entry, p.Before.entry
}

func sameChassis(a, b *snapshot.Neighbor) bool {
	return isHardwareID(a.ChassisKind) && a.ChassisID != "" && a.ChassisID == b.ChassisID
}

// HeardAsOther gives the old and the new chassis id of a device whose neighbours all hear other hardware under its name.
func (d *Device) HeardAsOther() (old, current string) {
	for _, p := range d.Ports {
		if p.Peer == nil {
			continue
		}
		now, was := p.Peer.entries()
		if now == nil || p.Peer.Before.Sees.Device != d.Before {
			continue
		}
		if !isHardwareID(now.ChassisKind) || now.ChassisKind != was.ChassisKind {
			continue
		}
		if now.ChassisID == was.ChassisID || isHardwareID(now.PortKind) && now.PortID == was.PortID {
			return "", ""
		}
		old, current = was.ChassisID, now.ChassisID
	}
	return old, current
}

// ForgetBaseline lets the older fabric go, so that a year of snapshots is never in memory at once.
func (f *Fabric) ForgetBaseline() {
	f.Baseline = nil
	for _, d := range f.Devices {
		d.Before = nil
		for _, p := range d.Ports {
			p.Before = nil
			if p.Sees != nil {
				p.Sees.Before = nil
			}
		}
	}
}

// MayHaveBeen reports whether a port could be this one of the baseline. A device that was not read
// at one of the two times is known only as its neighbours describe it, which may be by a MAC.
func (p *Port) MayHaveBeen(was *Port) bool {
	bothRead := p.Device.IsRead() && was.Device.IsRead()
	switch {
	case p.Before == was:
		return true
	case p.Device.Before != was.Device && p.Device.isBMC() != was.Device.isBMC():
		return true // a BMC speaks on its host's port while the host is silent
	case p.Device.Before != was.Device:
		return (p.Device.Anonymous || was.Device.Anonymous) && p.Device.IsRead() != was.Device.IsRead()
	case p.Vague && was.Vague:
		return p.Before == nil
	case p.Vague || was.Vague:
		return true
	}
	return !bothRead && p.Before == nil && !portname.Like(p.Name, was.Name)
}

// StartedWithin reports whether a device, or its agent, has started in the interval that ends at its reading.
func StartedWithin(system snapshot.System, interval time.Duration) bool {
	return system.UptimeSeconds > 0 && system.UptimeSeconds < int64(interval.Seconds())
}
