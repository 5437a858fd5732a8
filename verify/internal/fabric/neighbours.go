package fabric

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/parallel"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
)

// sighting is one neighbour entry: who is at the far end of a port.
type sighting struct {
	at  *Port
	n   *snapshot.Neighbor
	in  *snapshot.Reading
	dev *Device
	// to is the port of dev, once it has been resolved.
	to *Port
	// lingers marks an entry that names a port which is down.
	lingers bool
	// inCrowd marks an entry that must be weighed against the others of its port.
	inCrowd bool
}

// owner is who has a MAC or a GUID. port is nil where several ports share it, and dev too where several devices do.
type owner struct {
	dev  *Device
	port *Port
}

// sight finds the device behind each neighbour entry that a discovery protocol gave.
func (f *Fabric) sight() []sighting {
	var cloned map[string]bool
	var sightings []sighting
	parallel.Both(func() { cloned = f.clonedNames() }, func() { sightings = f.listSightings() })
	byName := make(map[string]*Device, len(f.Devices))
	for name := range cloned {
		byName[name] = nil
	}
	for i := range sightings {
		n := sightings[i].n
		far, cached := byName[n.SystemName]
		if !cached {
			far = f.bearer(n)
			byName[n.SystemName] = far
		}
		if far != nil && far.impersonated {
			far = cmp.Or(f.withChassis(n), far)
		} else if far != nil && far.announced != n.ChassisID && isHardwareID(n.ChassisKind) {
			far.announced = n.ChassisID
			f.claimID(n.ChassisID, far)
		}
		sightings[i].dev = far
	}
	strangers := map[string]*Device{}
	for i := range sightings {
		if s := &sightings[i]; s.dev == nil {
			s.dev = f.withChassis(s.n)
			if s.dev == nil {
				s.dev = f.stranger(s, cloned[s.n.SystemName], strangers)
			}
		}
	}
	return sightings
}

// listSightings lists the entries that count, each at its own port, in the order of the devices.
func (f *Fabric) listSightings() []sighting {
	starts := make([]int, len(f.Devices)+1)
	for i, d := range f.Devices {
		starts[i+1] = starts[i] + len(d.neighbors) + len(d.alsoListed)
	}
	sightings := make([]sighting, starts[len(f.Devices)])
	parallel.Each(len(f.Devices), func(i int) {
		d, next := f.Devices[i], starts[i]
		d.byID = nil // it may have been built before the plan's MACs were all laid
		for n, in := range d.eachNeighbor {
			n = withoutGroupAddresses(n)
			if n == nil || n.Learned == snapshot.ByMACTable || n.CutOff {
				continue
			}
			at := d.localPort(n.LocalPort)
			if at.Facts != nil && at.Facts.NoCable || f.leavesOut(at, in) {
				continue
			}
			at.heard = min(at.heard+1, 2)
			sightings[next] = sighting{at: at, n: n, in: in}
			next++
		}
	})
	return slices.DeleteFunc(sightings, func(s sighting) bool { return s.at == nil })
}

// leavesOut reports whether a port's entry is too old to count, and notes that for the report.
func (f *Fabric) leavesOut(at *Port, in *snapshot.Reading) bool {
	if !f.present.isTooOld(in) {
		return false
	}
	at.Outdated, at.Device.tooOld = true, in
	return true
}

func isHardwareID(kind snapshot.IDKind) bool { return kind == snapshot.MAC || kind == snapshot.GUID }

func (d *Device) localPort(name string) *Port {
	if p := d.spelled(name); p != nil {
		return p
	}
	return d.addPort(name)
}

// bearer is the known device that bears a neighbour's name.
func (f *Fabric) bearer(n *snapshot.Neighbor) *Device {
	if n.FactoryName {
		return f.plannedNames.exact[n.SystemName] // a plan may really call a device "switch"
	}
	d := f.Named(n.SystemName)
	if d != nil && !f.isUnsure(n.SystemName) {
		d.Anonymous = false
	}
	return d
}

// withChassis finds a neighbour by its chassis id, its management address or the id of its port.
func (f *Fabric) withChassis(n *snapshot.Neighbor) *Device {
	if d := f.ByID[n.ChassisID]; d != nil {
		return d
	}
	if isHardwareID(n.ChassisKind) {
		if d := f.portWithID(n.ChassisID).dev; d != nil {
			return d
		}
	}
	if isHardwareID(n.PortKind) {
		if d := cmp.Or(f.portWithID(n.PortID).dev, f.ByID[n.PortID]); d != nil {
			return d
		}
	}
	return f.ByID[n.Address]
}

func (f *Fabric) portWithID(id string) owner {
	if f.portsByID != nil {
		return f.portsByID[id]
	}
	count := 0
	for _, d := range f.Devices {
		count += len(d.Ports)
	}
	f.portsByID = make(map[string]owner, count)
	for _, d := range f.Devices {
		for _, p := range d.Ports {
			for _, own := range p.ids() {
				if own == "" {
					continue
				}
				switch had, taken := f.portsByID[own]; {
				case !taken:
					f.portsByID[own] = owner{d, p}
				case had.dev == d:
					f.portsByID[own] = owner{dev: d}
				default:
					f.portsByID[own] = owner{}
				}
			}
		}
	}
	return f.portsByID[id]
}

// stranger is the device for a neighbour that is neither planned nor read.
func (f *Fabric) stranger(s *sighting, cloned bool, nameless map[string]*Device) *Device {
	n := s.n
	namesake, planned := f.plannedAs(n.SystemName)
	d, seen := f.otherNames.find(n.SystemName)
	// NIC firmware gives its product's name, which has blanks and is the same on every host.
	isOwnName := n.SystemName != "" && !n.FactoryName && !strings.Contains(n.SystemName, " ")
	isAmbiguous := cloned || planned || seen && d == nil
	if isOwnName && !isAmbiguous {
		if d == nil {
			d = f.addDevice(n.SystemName)
			f.otherNames.add(d.Name, d)
		}
		return d
	}
	id := cmp.Or(n.ChassisID, n.Address)
	d = nameless[id]
	if d == nil {
		d = f.addDevice(cmp.Or(id, cmp.Or(n.SystemName, "?")+"@"+s.at.Device.Name+":"+s.at.Name))
		if cloned {
			d.goesBy = namesake
		}
		if cloned || planned {
			d.unsureName, d.mayBeStranger = n.SystemName, f.isUnsure(n.SystemName)
		}
		d.Anonymous = true
		if id != "" {
			nameless[id] = d
		}
	}
	return d
}

// spelled is like port, and also finds a planned port that the plan names more briefly than the device does.
func (d *Device) spelled(name string) *Port {
	if p := d.Port(name); p != nil || d.Planned == nil || name == "" {
		return p
	}
	var brief [3]*Port
	if cage, ok := strings.CutSuffix(name, "/1"); ok {
		brief[0] = d.Port(cage)
	}
	isFrontPort := !portname.IsManagement(name, true) && !portname.IsLogical(strings.TrimSuffix(name, ".0"))
	if d.Role != plan.Host && !isBare(name) && isFrontPort {
		brief[1] = d.Port(portname.Numbers(name))
	}
	brief[2] = d.soleLane(name)
	for _, p := range brief {
		if p != nil && p.Facts == nil && !p.Missing {
			return p
		}
	}
	return nil
}

// findPort resolves a neighbour's port on this device. The id comes first, since a description is free text.
func (d *Device) findPort(n *snapshot.Neighbor) *Port {
	if isHardwareID(n.PortKind) {
		if p := d.withID(n.PortID); p != nil {
			return p
		}
		return d.described(n.PortDescription)
	}
	index, err := 0, strconv.ErrSyntax
	if n.PortID != "" && n.PortID[0] <= '9' {
		index, err = strconv.Atoi(n.PortID)
	}
	if err != nil {
		if p := d.spelled(n.PortID); p != nil || d.couldHave(n.PortID) {
			return p
		}
		return d.described(n.PortDescription)
	}
	// A number is a name only where the device's ports are named by numbers.
	if p := d.Port(n.PortID); p != nil && (p.Facts != nil || n.PortKind != snapshot.Local || n.PortDescription == "") {
		return p
	}
	if p := d.indexed(index); p != nil {
		return p
	}
	return d.described(n.PortDescription)
}

func (d *Device) indexed(index int) *Port {
	if d.byIndex == nil {
		d.byIndex = map[int]*Port{}
		for _, p := range d.Ports {
			if p.Facts != nil && p.Facts.Index != 0 && !p.Facts.NoCable {
				Claim(d.byIndex, p.Facts.Index, p)
			}
		}
	}
	return d.byIndex[index]
}

// described finds the port that has this description, else the one that it names.
func (d *Device) described(text string) *Port {
	if text == "" {
		return nil
	}
	if d.byNotes == nil {
		d.byNotes = map[string]*Port{}
		for _, p := range d.Ports {
			if p.Facts != nil && p.Facts.Description != "" {
				Claim(d.byNotes, p.Facts.Description, p)
			}
		}
	}
	if p, known := d.byNotes[text]; known {
		return p
	}
	return d.spelled(text)
}

// couldHave reports whether a name is like those of the ports that the device is known or planned to have.
func (d *Device) couldHave(name string) bool {
	if name == "" {
		return false
	}
	// What looks like free text, such as port1_0_9, is a name where the device has others of that shape.
	if portname.IsFreeText(name) {
		shape, tried := portname.Stem(name), d.Ports[:min(len(d.Ports), portsTried)]
		return slices.ContainsFunc(tried, func(p *Port) bool { return portname.Stem(p.OwnName()) == shape })
	}
	if d.byFamily == nil {
		d.byFamily = map[string]bool{}
		for own := range d.eachName {
			d.byFamily[portname.Family(own)] = true
		}
	}
	return d.byFamily[portname.Family(name)]
}

// farPort resolves a neighbour's port on this device, and adds one that nobody has named before.
func (d *Device) farPort(n *snapshot.Neighbor) *Port {
	if p := d.findPort(n); p != nil {
		return p
	}
	// An id is opaque when it is no name: a MAC, an address, or an index. InfiniBand's ports are named by their numbers.
	isIndex := n.Learned != snapshot.ByInfiniBand && isNumber(n.PortID)
	opaque := n.PortID == "" || isHardwareID(n.PortKind) || n.PortKind == snapshot.Address || isIndex
	onlyHeardOf := d.Planned == nil && !d.IsRead()
	hasNoList := d.Planned == nil && len(d.PortFacts) == 0
	switch {
	case !opaque && (onlyHeardOf || len(d.Ports) == 0 || d.couldHave(n.PortID)):
		return d.addPort(n.PortID)
	case opaque && looksLikePort(n.PortDescription) && (hasNoList || d.couldHave(n.PortDescription)):
		return d.addPort(n.PortDescription)
	}
	name := cmp.Or(n.PortID, n.PortDescription, "?")
	if opaque && looksLikePort(n.PortDescription) {
		name = n.PortDescription
	}
	return &Port{Device: d, Name: name, Vague: true}
}

// looksLikePort tells a description that is an interface's name from one that a person wrote.
func looksLikePort(text string) bool {
	numbers := portname.Numbers(text)
	if numbers == "" || strings.ContainsAny(text, " _,>()[]") || strings.Contains(numbers, "-") {
		return false
	}
	// After a colon, a port's name has the number of a leg, and a description such as "gpu1:eth0" has a word.
	colon := strings.LastIndexByte(numbers, ':')
	return colon < 0 || !strings.ContainsFunc(numbers[colon+1:], func(r rune) bool { return r > '9' })
}
