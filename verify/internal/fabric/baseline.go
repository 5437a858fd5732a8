package fabric

import (
	"cmp"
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
				if was := baseline.ByID[id.Value]; d.Before == nil && was != nil && isHardwareID(id.Kind) && isFree(was) {
					d.tieTo(was, baseline)
				}
			}
		}
	}
	for p := range f.EachPort {
		now, was := p.entries()
		if now == nil || !sameChassis(now, was) {
			continue
		}
		far, old := p.Sees, p.Before.Sees
		if far.Device.Before == nil && isFree(old.Device) {
			far.Device.tieTo(old.Device, baseline)
		}
		if far.Before == nil && far.Device.Before == old.Device && now.PortID == was.PortID {
			far.Before = old
		}
	}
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
	case p.Device.Before != was.Device:
		return (p.Device.Anonymous || was.Device.Anonymous) && p.Device.IsRead() != was.Device.IsRead()
	case p.Vague || was.Vague:
		return true
	}
	return !bothRead && p.Before == nil && !portname.Like(p.Name, was.Name)
}

// StartedWithin reports whether a device, or its agent, has started in the interval that ends at its reading.
func StartedWithin(system snapshot.System, interval time.Duration) bool {
	return system.UptimeSeconds > 0 && system.UptimeSeconds < int64(interval.Seconds())
}
