package fabric

// Zone is the part of the design that a cable or a device belongs to. What is unknown or mixed is empty.
type Zone struct{ Network, Plane, Unit string }

// ZoneOfRow is the zone of one of the design's links.
func (f *Fabric) ZoneOfRow(row int) Zone {
	return Zone{f.Design.Network(row), f.Design.Plane(row), f.Design.Unit(row)}
}

// ZoneAt is the zone of a port's planned cable, else that of its device.
func (f *Fabric) ZoneAt(p *Port) Zone {
	if p.PlannedPeer() != nil {
		return f.ZoneOfRow(p.Cable.Row)
	}
	return f.ZoneOf(p.Device)
}

// ZoneOf is what all of a device's planned cables share, but for that of its management port.
func (f *Fabric) ZoneOf(d *Device) Zone {
	if d.zone == nil {
		d.zone = new(f.sharedZone(d.Ports))
	}
	return *d.zone
}

func (f *Fabric) sharedZone(ports []*Port) Zone {
	agreed := func(a, b string) string {
		if a != b {
			return ""
		}
		return a
	}
	var shared Zone
	first := true
	for _, p := range ports {
		if p.PlannedPeer() == nil || p.IsManagement() {
			continue
		}
		own := f.ZoneOfRow(p.Cable.Row)
		if first {
			shared, first = own, false
		}
		shared = Zone{agreed(own.Network, shared.Network), agreed(own.Plane, shared.Plane), agreed(own.Unit, shared.Unit)}
	}
	return shared
}
