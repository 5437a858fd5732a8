package fabric

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// Mismatch is a device that bears its planned name, and not the serial number, MAC or GUID that the plan gives it.
type Mismatch struct {
	Device *Device
	// ports are those whose card is another than planned. There are none where the whole box is.
	ports       []*Port
	id, planned string
	// owner is the other device to which the plan gives id, or nil.
	owner *Device
}

// Text says how the device differs from the plan.
func (m *Mismatch) Text() plan.Text {
	name := m.Device.Name
	if len(m.ports) > 0 {
		name = m.ports[0].Text()
	}
	if m.owner != nil {
		return message.New("cable.hardware-of-other", "device", name, "id", m.id, "other", m.owner.Name)
	}
	return message.New("cable.hardware-unplanned", "device", name, "id", m.id, "planned", m.planned)
}

// otherHardware is the mismatch at either end of a cable, or nil.
func (c *Cable) otherHardware() *Mismatch {
	for _, p := range c.Ends() {
		if m := p.Device.mismatch; m != nil && (len(m.ports) == 0 || slices.Contains(m.ports, p)) {
			return m
		}
	}
	return nil
}

// compareHardware holds each device against the serial number and the MACs that the plan gives it.
func (f *Fabric) compareHardware() {
	owners := map[string]*Device{}
	for _, d := range f.Devices {
		if d.Planned != nil && spellSerial(d.Planned.Serial) != "" {
			Claim(owners, spellSerial(d.Planned.Serial), d)
		}
		for _, p := range d.Ports {
			if id := p.plannedID(); id != "" {
				Claim(owners, id, d)
			}
		}
	}
	if len(owners) == 0 {
		return
	}
	for _, d := range f.Devices {
		if d.Planned == nil {
			continue
		}
		d.mismatch = d.otherBox(owners)
		if d.mismatch == nil {
			d.mismatch = d.otherCards(owners)
		}
		if d.mismatch != nil {
			f.OtherHardware = append(f.OtherHardware, d.mismatch)
		}
	}
}

// spellSerial is empty for what stands where a serial number is unknown, such as "N/A" or "To be filled by O.E.M.".
func spellSerial(serial string) string {
	if !strings.ContainsAny(serial, "123456789") {
		return ""
	}
	return strings.ToUpper(strings.TrimSpace(serial))
}

// plannedID is the MAC or GUID that the plan gives for the port or its chassis, or "".
func (p *Port) plannedID() string {
	if end := p.PlannedEnd(); end != nil && end.MAC != "" && isSpelledID(spellMAC(end.MAC)) {
		return spellMAC(end.MAC)
	}
	return ""
}

// chassisIDs lists the ids of the box as a whole, by its own word and by that of its neighbours.
func (d *Device) chassisIDs() []string {
	var ids []string
	for _, r := range d.Readings {
		if isOfLaterTime(d.Readings[len(d.Readings)-1], r) {
			continue
		}
		for _, id := range r.IDs {
			ids = append(ids, id.Value)
		}
	}
	for _, p := range d.Ports {
		if far := p.Peer; far != nil && far.entry != nil {
			ids = append(ids, far.entry.ChassisID)
		}
	}
	return ids
}

// shownIDs are the port's MAC and GUID as its device gives them, else as its neighbour hears them.
func (p *Port) shownIDs() [2]string {
	if p.Facts != nil && (p.Facts.MAC != "" || p.Detail().GUID != "") {
		return p.ids()
	}
	if p.Peer != nil && p.Peer.entry != nil && isHardwareID(p.Peer.entry.PortKind) {
		return [2]string{p.Peer.entry.PortID}
	}
	return [2]string{}
}

func (d *Device) otherBox(owners map[string]*Device) *Mismatch {
	serial, planned := spellSerial(d.System.Serial), spellSerial(d.Planned.Serial)
	for _, id := range append(d.chassisIDs(), serial) {
		if owner := owners[id]; owner != nil && owner != d {
			return &Mismatch{Device: d, id: id, owner: owner}
		}
	}
	if Conflict(serial, planned) {
		return &Mismatch{Device: d, id: d.System.Serial, planned: d.Planned.Serial}
	}
	return nil
}

func (d *Device) otherCards(owners map[string]*Device) *Mismatch {
	// The plan may give the id of the chassis, and the members of a bond show one MAC between them.
	shown := map[string]bool{}
	for _, id := range d.chassisIDs() {
		shown[id] = true
	}
	onPorts := map[string]int{}
	for _, p := range d.Ports {
		for _, id := range p.shownIDs() {
			shown[id] = true
			onPorts[id]++
		}
	}
	var found *Mismatch
	for _, p := range d.Ports {
		planned := p.plannedID()
		for _, id := range p.shownIDs() {
			owner := owners[id]
			if owner == d {
				continue
			}
			// A switch's chassis id is often not among what was read, so only a host can be known to lack an id.
			isLacking := d.Tier() == 0 && planned != "" && !shown[planned]
			isOwnID := len(id) == len(planned) && onPorts[id] == 1 && p.Detail().LAG == ""
			if owner != nil || isLacking && isOwnID {
				found = cmp.Or(found, &Mismatch{Device: d, id: id, planned: planned, owner: owner})
				found.ports = append(found.ports, p)
			}
		}
	}
	return found
}
