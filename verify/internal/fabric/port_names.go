package fabric

import (
	"cmp"
	"encoding/binary"
	"maps"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/hostlist"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// portIndex finds a device's ports by the names that the device and its neighbours use.
// The maps whose names start with "by" are built on first need. In them, a key that several ports share finds nil.
type portIndex struct {
	// listed are the ports that the device gave, and places finds them by name. added holds the other names.
	listed []Port
	places portPlaces
	added  map[string]*Port

	byKey, byAlias, byCage  map[string]*Port
	byID, byNumber, byNotes map[string]*Port
	byIndex                 map[int]*Port
	// families are those of the ports that the device gave, and byFamily those of all its ports.
	families, byFamily map[string]bool
	// aliases are the user's, by the key of the plan's name.
	aliases map[string]*report.Alias
}

// portPlaces gives the place of each name in a list of ports.
type portPlaces map[string]int32

// portLists lets all devices that list the same names share one portPlaces. A hall has thousands of switches,
// and only a few models.
type portLists struct {
	known map[string]portPlaces
	names []byte
}

func (l *portLists) placesIn(ports []snapshot.Port) portPlaces {
	l.names = l.names[:0]
	for i := range ports {
		l.names = append(binary.AppendUvarint(l.names, uint64(len(ports[i].Name))), ports[i].Name...)
	}
	places := l.known[string(l.names)]
	if places == nil {
		places = make(portPlaces, len(ports))
		for i := range ports {
			places[ports[i].Name] = int32(i)
		}
		l.known[string(l.names)] = places
	}
	return places
}

// listPorts makes a port of each that the device gave.
func (d *Device) listPorts(lists *portLists) {
	facts := d.PortFacts
	if len(d.expired) > 0 {
		facts = namesAlone(d.expired)
	}
	d.listed, d.places = make([]Port, len(facts)), lists.placesIn(facts)
	d.Ports = make([]*Port, len(facts))
	for i := range facts {
		p := &d.listed[i]
		p.Device, p.Name, p.Facts, p.index = d, facts[i].Name, &facts[i], int32(i)
		d.Ports[i] = p
	}
}

// exactly finds the port that has this very name, or nil.
func (d *Device) exactly(name string) *Port {
	if p := d.added[name]; p != nil {
		return p
	}
	if i, isListed := d.places[name]; isListed {
		return &d.listed[i]
	}
	return nil
}

// eachName yields each name that exactly finds, with its port.
func (d *Device) eachName(yield func(string, *Port) bool) {
	for name, i := range d.places {
		if d.added[name] == nil && !yield(name, &d.listed[i]) {
			return
		}
	}
	maps.All(d.added)(yield)
}

func (d *Device) addName(name string, p *Port) {
	if d.added == nil {
		d.added = map[string]*Port{}
	}
	d.added[name] = p
}

// namesAlone keeps of old readings only what tells one port from another.
func namesAlone(readings []*snapshot.Reading) []snapshot.Port {
	old, _ := mergePorts(withJoinedNames(readings))
	ports := make([]snapshot.Port, len(old))
	for i, p := range old {
		ports[i] = snapshot.Port{Name: p.Name, MAC: p.MAC, Index: p.Index, NoCable: p.NoCable}
		if d := p.Detail; d != nil {
			ports[i].Detail = &snapshot.PortDetail{
				Aliases: d.Aliases, RDMAName: d.RDMAName, PanelLabel: d.PanelLabel, GUID: d.GUID, Management: d.Management,
			}
		}
	}
	return ports
}

// addPort adds a port that the device did not list, under the name that the device would use.
func (d *Device) addPort(name string) *Port {
	p := &Port{Device: d, Name: name}
	d.Ports = append(d.Ports, p)
	d.addName(name, p)
	if d.byKey != nil {
		Claim(d.byKey, portname.Key(name), p)
	}
	if d.byFamily != nil {
		d.byFamily[portname.Family(name)] = true
	}
	return p
}

// Port finds a port by its exact name, then by another spelling of it, then by the device's other names for it.
func (d *Device) Port(name string) *Port {
	if p := d.exactly(name); p != nil || name == "" {
		return p
	}
	if d.byKey == nil {
		d.indexSpellings()
	}
	key := portname.Key(name)
	if p := cmp.Or(d.byKey[key], d.byAlias[key]); p != nil {
		return p
	}
	return d.atAddress(name)
}

func (d *Device) indexSpellings() {
	d.byKey = make(map[string]*Port, len(d.Ports))
	for name, p := range d.eachName {
		Claim(d.byKey, portname.Key(name), p)
		if p.Facts == nil || p.Facts.Detail == nil {
			continue
		}
		if d.byAlias == nil {
			d.byAlias = map[string]*Port{}
		}
		for other := range OtherNames(p.Facts) {
			Claim(d.byAlias, portname.Key(other), p)
		}
	}
}

// soleLane finds the only port of a cage, which some platforms call Ethernet1/1 and people Ethernet1.
func (d *Device) soleLane(cage string) *Port {
	if d.byCage == nil {
		d.byCage = map[string]*Port{}
		for _, p := range d.Ports {
			if parent, _, ok := portname.Parent(p.OwnName()); ok {
				Claim(d.byCage, portname.Key(parent), p)
			}
		}
	}
	if p := d.byCage[portname.Key(cage)]; p != nil && strings.HasSuffix(p.OwnName(), "/1") {
		return p
	}
	return nil
}

// numbered finds the switch port that a plan names by its numbers alone, as "17" for swp17.
func (d *Device) numbered(name string) *Port {
	if d.Role == plan.Host || !isBare(name) {
		return nil
	}
	if d.byNumber == nil {
		d.byNumber = map[string]*Port{}
		for _, p := range d.Ports {
			if p.Facts != nil && !p.Facts.NoCable && !p.Detail().Management {
				Claim(d.byNumber, portname.Numbers(p.Facts.Name), p)
			}
		}
	}
	return d.byNumber[portname.Key(name)]
}

func isBare(name string) bool { return strings.HasPrefix(portname.Family(name), "#") }

// layPlan makes the plan's cables, and ties each end to the port that the device gave.
func (f *Fabric) layPlan() {
	if f.Plan == nil {
		return
	}
	var patterns []hostlist.Pattern
	for _, alias := range f.Options.Aliases {
		patterns = append(patterns, hostlist.NewPattern(alias.Devices))
	}
	for _, d := range f.Devices {
		d.Role = d.System.Role
		if d.Planned != nil {
			d.Role = cmp.Or(f.Design.Role(d.Name), d.Role)
			d.aliases = aliasesOf(d, f.Options.Aliases, patterns)
		}
	}
	styles := sync.OnceValue(func() map[string]legStyle { return legStyles(f.Plan.Links) })
	cables := make([]Cable, len(f.Plan.Links))
	f.AllCables = make([]*Cable, len(cables))
	for i := range cables {
		c, link := &cables[i], &f.Plan.Links[i]
		*c = Cable{Link: link, Row: i}
		c.A, c.Z = f.layEnd(c, &link.A, styles), f.layEnd(c, &link.Z, styles)
		f.AllCables[i] = c
	}
}

func (f *Fabric) layEnd(c *Cable, end *plan.End, styles func() map[string]legStyle) *Port {
	d := f.plannedNames.exact[end.Device]
	if d == nil { // a plan made in code may leave its devices out
		d = f.addDevice(end.Device)
		d.Planned = &plan.Device{Name: end.Device}
		d.Role = f.Design.Role(end.Device)
		f.plannedNames.add(d.Name, d)
		f.plannedNames.exact[d.Name] = d
	}
	name := d.withoutOwnName(end.Port)
	if d.aliases != nil {
		if alias := d.aliases[portname.Key(name)]; alias != nil {
			name = cmp.Or(alias.Interface, name)
		}
	}
	p := d.exactly(name)
	leg := ""
	if p == nil {
		leg = d.legName(name, styles()[d.Name])
	}
	if p == nil && len(d.Ports) > 0 && d.Ports[0].Facts != nil {
		p = d.Port(name)
		if p == nil {
			p = cmp.Or(d.soleLane(name), d.numbered(name), d.Port(leg))
		}
		if p == nil && end.MAC != "" && !d.listsLike(name) {
			p = d.withID(spellMAC(end.MAC))
		}
	}
	if p == nil {
		p = d.addPort(name)
		d.alsoCall(p, leg)
		p.Missing = d.Tables.Ports.State == snapshot.Complete && d.listsLike(name)
	}
	if p.Cable != nil {
		p.Reused = true
		return p
	}
	p.Name, p.Cable = end.Port, c
	return p
}

// withoutOwnName makes "mlx5_0" of "gpu01 mlx5_0", as plans that follow InfiniBand's node descriptions name a port.
func (d *Device) withoutOwnName(port string) string {
	if at := len(d.Name); len(port) > at+1 && port[at] == ' ' && strings.EqualFold(port[:at], d.Name) {
		return port[at+1:]
	}
	return port
}

// listsLike reports whether the device gave ports that are named like this one.
func (d *Device) listsLike(name string) bool {
	if d.families == nil {
		d.families = familiesOf(d.PortFacts)
	}
	return d.families[portname.Family(name)]
}

// withID finds a port by its MAC or GUID, as the device or the plan gives it.
func (d *Device) withID(id string) *Port {
	if d.byID == nil {
		d.byID = make(map[string]*Port, len(d.Ports))
		for _, p := range d.Ports {
			for _, own := range p.ids() {
				if own != "" {
					Claim(d.byID, own, p)
				}
			}
		}
	}
	return d.byID[id]
}

// ids are the MAC and the GUID of a port that takes a cable. Either may be empty.
func (p *Port) ids() [2]string {
	if p.Facts != nil && p.Facts.NoCable {
		return [2]string{}
	}
	if p.Facts != nil && (p.Facts.MAC != "" || p.Detail().GUID != "") {
		return [2]string{p.Facts.MAC, p.Detail().GUID}
	}
	if end := p.PlannedEnd(); end != nil && end.MAC != "" {
		return [2]string{spellMAC(end.MAC)}
	}
	return [2]string{}
}

// aliasesOf picks the aliases that apply to a device. One for its model or name beats one for every host.
func aliasesOf(d *Device, aliases []report.Alias, patterns []hostlist.Pattern) map[string]*report.Alias {
	isModel := func(model string) bool {
		return strings.EqualFold(model, d.Planned.Model) || strings.EqualFold(model, d.System.Model)
	}
	var own map[string]*report.Alias
	for i := range aliases {
		alias := &aliases[i]
		general := alias.Model == "" && alias.Devices == ""
		switch {
		case general && d.Tier() > 0:
			continue
		case alias.Model != "" && !isModel(alias.Model):
			continue
		case alias.Devices != "" && !patterns[i].Matches(d.Name):
			continue
		case own == nil:
			own = map[string]*report.Alias{}
		}
		if key := portname.Key(alias.Port); own[key] == nil || !general {
			own[key] = alias
		}
	}
	return own
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
