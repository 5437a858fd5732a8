package fabric

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/report"
)

// nameIndex finds a device by any spelling of its name. A spelling that fits several devices finds nil.
type nameIndex struct {
	exact, folded, short map[string]*Device
	// unpadded, where it is set, gives the same names without the zeros that pad their numbers.
	unpadded func() *nameIndex
}

// indexOf indexes devices by a spelling of their names.
func indexOf(devices []Device, spell func(string) string) nameIndex {
	n := nameIndex{
		exact:  make(map[string]*Device, len(devices)),
		folded: make(map[string]*Device, len(devices)), short: map[string]*Device{},
	}
	for i := range devices {
		n.add(spell(devices[i].Planned.Name), &devices[i])
	}
	return n
}

func (n *nameIndex) add(name string, d *Device) {
	if n.exact == nil {
		n.exact = map[string]*Device{}
		n.folded = map[string]*Device{}
		n.short = map[string]*Device{}
	}
	if n.unpadded != nil {
		n.unpadded().add(unpad(name), d)
	}
	Claim(n.exact, name, d)
	name = foldName(name)
	Claim(n.folded, name, d)
	for name, ok := cutDomain(name); ok; name, ok = cutDomain(name) {
		Claim(n.short, name, d)
	}
}

// find tries the name as it is, in any letter case, as a short form, and with a domain cut off.
// Only one of two names is ever cut, so leaf1.pod1 is not leaf1.pod2. known is true even where several fit.
func (n *nameIndex) find(name string) (d *Device, known bool) {
	d, known = n.exact[name]
	if known || name == "" {
		return d, known
	}
	name = foldName(name)
	d, known = n.folded[name]
	if known {
		return d, true
	}
	d, known = n.short[name]
	if known {
		return d, true
	}
	for name, ok := cutDomain(name); ok; name, ok = cutDomain(name) {
		d, known = n.folded[name]
		if known {
			return d, true
		}
	}
	if n.unpadded != nil {
		return n.unpadded().find(unpad(name))
	}
	return nil, false
}

// unpad makes leaf1 of leaf001.
func unpad(name string) string {
	isDigit := func(i int) bool { return i < len(name) && name[i] >= '0' && name[i] <= '9' }
	kept, inNumber := make([]byte, 0, len(name)), false
	for i := range len(name) {
		if inNumber || name[i] != '0' || !isDigit(i+1) {
			kept = append(kept, name[i])
			inNumber = isDigit(i)
		}
	}
	return string(kept)
}

func foldName(name string) string {
	return strings.ToLower(strings.TrimSuffix(strings.TrimSpace(name), "."))
}

// cutDomain drops a name's last label, unless that is a number as in sw1.2 or an address.
func cutDomain(name string) (string, bool) {
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 || strings.Trim(name[dot+1:], "0123456789") == "" {
		return name, false
	}
	return name[:dot], true
}

// Claim records that key means v. A key that is claimed for two values means nothing from then on.
func Claim[K comparable, V any](m map[K]*V, key K, v *V) {
	if had, taken := m[key]; !taken {
		m[key] = v
	} else if had != v && had != nil {
		m[key] = nil
	}
}

// Named finds a device by the plan's name for it, else by one that it has in the evidence.
func (f *Fabric) Named(name string) *Device {
	if f.isUnsure(name) {
		return f.otherNames.folded[foldName(name)]
	}
	if d, known := f.plannedAs(name); known {
		return d
	}
	d, _ := f.otherNames.find(name)
	return d
}

// plannedAs finds a planned device by any spelling of its name, that of this hall included.
func (f *Fabric) plannedAs(name string) (d *Device, known bool) {
	if d, known := f.respelled[name]; known {
		return d, true
	}
	return f.plannedNames.find(name)
}

// isUnsure reports whether a name is like a device's and yet may be another's.
func (f *Fabric) isUnsure(name string) bool {
	d, known := f.respelled[name]
	return known && d == nil
}

// clonedNames finds the names that several boxes announce, as hosts do that were installed from one image.
// Some hosts send another chassis id on each port, so it takes two chassis with one port name to tell.
// For a switch, two chassis ids on any ports tell, unless they are the MACs of its own ports.
func (f *Fabric) clonedNames() map[string]bool {
	named := func(yield func(*Device, *snapshot.Neighbor) bool) {
		for _, d := range f.Devices {
			for n, in := range d.eachNeighbor {
				isNamed := n.ChassisKind == snapshot.MAC && n.SystemName != "" && !n.FactoryName
				if isNamed && !f.present.isTooOld(in) && !yield(d, n) {
					return
				}
			}
		}
	}
	chassis, suspects := map[string]string{}, map[string]bool{}
	for _, n := range named {
		if first, known := chassis[n.SystemName]; !known {
			chassis[n.SystemName] = n.ChassisID
		} else if first != n.ChassisID {
			suspects[n.SystemName] = true
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	type heard struct {
		by *Device
		n  *snapshot.Neighbor
	}
	firsts, cloned := map[report.Endpoint]heard{}, map[string]bool{}
	for d, n := range named {
		if !suspects[n.SystemName] {
			continue
		}
		far := report.Endpoint{Device: n.SystemName, Port: n.PortID}
		bearer := f.Named(n.SystemName)
		isSwitch := bearer != nil && bearer.Tier() > 0
		isOwnMAC := n.ChassisID != chassis[n.SystemName] && mayBePortMAC(n, chassis[n.SystemName])
		if isSwitch && !isOwnMAC {
			far.Port = ""
		} else if n.PortKind == snapshot.MAC {
			far.Port = n.PortDescription
			if !looksLikePort(far.Port) {
				continue
			}
		}
		switch first, known := firsts[far]; {
		case cloned[n.SystemName]:
		case !known:
			firsts[far] = heard{d, n}
		// Both on one port are a box and the one that it replaced.
		case first.n.ChassisID != n.ChassisID && (first.by != d || first.n.LocalPort != n.LocalPort):
			cloned[n.SystemName] = true
		}
	}
	return cloned
}

// mayBePortMAC reports whether a switch may have sent its port's own MAC as the chassis id, where another of its
// ports sent the id other. The MACs of one switch's ports lie close together.
func mayBePortMAC(n *snapshot.Neighbor, other string) bool {
	const mostMACs = 1024
	number := func(mac string) int64 {
		value, _ := strconv.ParseInt(strings.ReplaceAll(mac, ":", ""), 16, 64)
		return value
	}
	apart := number(n.ChassisID) - number(other)
	return portname.MaySendOwnMAC(n.PortID) && max(apart, -apart) < mostMACs
}

// spellMAC writes a plan's MAC or GUID as a snapshot does.
func spellMAC(s string) string {
	digits := strings.Map(func(r rune) rune {
		if strings.ContainsRune(":-. ", r) {
			return -1
		}
		return r
	}, strings.TrimPrefix(strings.ToLower(s), "0x"))
	switch len(digits) {
	case 12:
		return digits[:2] + ":" + digits[2:4] + ":" + digits[4:6] + ":" + digits[6:8] + ":" + digits[8:10] + ":" + digits[10:]
	case 16:
		return "0x" + digits
	}
	return s
}
