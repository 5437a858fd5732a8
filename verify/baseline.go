package verify

import (
	"cmp"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// compareWith ties each device and port to itself in the baseline: by its name, else by its hardware.
func (f *fabric) compareWith(baseline *fabric) {
	f.baseline = baseline
	for _, d := range f.devices {
		d.tieTo(cmp.Or(baseline.named(d.name), baseline.ids[d.name]), baseline)
	}
	// A box that was read under its old name too is not the one that has been renamed.
	isFree := func(was *device) bool {
		now := f.named(was.name)
		return now == nil || !now.isRead()
	}
	for _, d := range f.devices {
		for _, r := range d.readings {
			for _, id := range r.IDs {
				if was := baseline.ids[id.Value]; d.before == nil && was != nil && isHardwareID(id.Kind) && isFree(was) {
					d.tieTo(was, baseline)
				}
			}
		}
	}
	for p := range f.eachPort {
		now, was := p.entries()
		if now == nil || !sameChassis(now, was) {
			continue
		}
		far, old := p.sees, p.before.sees
		if far.dev.before == nil && isFree(old.dev) {
			far.dev.tieTo(old.dev, baseline)
		}
		if far.before == nil && far.dev.before == old.dev && now.PortID == was.PortID {
			far.before = old
		}
	}
}

func (d *device) tieTo(was *device, baseline *fabric) {
	if d.before = was; was == nil {
		return
	}
	for _, p := range d.ports {
		if p.before = was.port(p.ownName()); p.before == nil && p.wanted() != nil {
			p.before = baseline.all[p.cable.row].endLike(p)
		}
		// An upgrade may rename an interface. One that is still there under its old name has only lent its MAC.
		if p.before == nil && p.ids()[0] != "" {
			if old := was.withID(p.ids()[0]); old != nil && d.port(old.ownName()) == nil {
				p.before = old
			}
		}
	}
}

// entries gives what a port hears now and what it heard in the baseline, or neither.
func (p *port) entries() (now, was *snapshot.Neighbor) {
	if p.entry == nil || p.before == nil || p.before.entry == nil {
		return nil, nil
	}
	return p.entry, p.before.entry
}

func sameChassis(a, b *snapshot.Neighbor) bool {
	return isHardwareID(a.ChassisKind) && a.ChassisID != "" && a.ChassisID == b.ChassisID
}

// heardAsOther gives the old and the new chassis id of a device whose neighbours all hear other hardware under its name.
func (d *device) heardAsOther() (old, current string) {
	for _, p := range d.ports {
		if p.peer == nil {
			continue
		}
		now, was := p.peer.entries()
		if now == nil || p.peer.before.sees.dev != d.before || !isHardwareID(now.ChassisKind) || now.ChassisKind != was.ChassisKind {
			continue
		}
		if now.ChassisID == was.ChassisID || isHardwareID(now.PortKind) && now.PortID == was.PortID {
			return "", ""
		}
		old, current = was.ChassisID, now.ChassisID
	}
	return old, current
}
