package fabric

import (
	"cmp"
)

// zone is the part of the design that a cable or a device belongs to. What is unknown or mixed is empty.
type zone struct{ Network, Plane, Unit string }

func (f *Fabric) ZoneOfRow(row int) zone {
	return zone{f.Design.Network(row), f.Design.Plane(row), f.Design.Unit(row)}
}

// ZoneAt is the zone of a port's planned cable, else that of its device.
func (f *Fabric) ZoneAt(p *Port) zone {
	if p.PlannedPeer() != nil {
		return f.ZoneOfRow(p.Cable.Row)
	}
	return f.ZoneOf(p.Device)
}

// ZoneOf is what all of a device's planned cables share, but for that of its management port.
func (f *Fabric) ZoneOf(d *Device) zone {
	if d.zone != nil {
		return *d.zone
	}
	agreed := func(a, b string) string {
		if a != b {
			return ""
		}
		return a
	}
	for _, p := range d.Ports {
		if p.PlannedPeer() == nil || p.IsManagement() {
			continue
		}
		z := f.ZoneOfRow(p.Cable.Row)
		if d.zone != nil {
			z = zone{agreed(z.Network, d.zone.Network), agreed(z.Plane, d.zone.Plane), agreed(z.Unit, d.zone.Unit)}
			*d.zone = z
		} else {
			d.zone = new(z)
		}
	}
	d.zone = cmp.Or(d.zone, &zone{})
	return *d.zone
}
