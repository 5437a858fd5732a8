package verify

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// portIndex finds a device's ports by the names that the device and its neighbours use.
// All but byName are built on first need. A key that several ports share finds nil.
type portIndex struct {
	byName                  map[string]*port
	byKey, byAlias, byCage  map[string]*port
	byID, byNumber, byNotes map[string]*port
	byIndex                 map[int]*port
	// families are those of the ports that the device gave, and byFamily those of all its ports.
	families, byFamily map[string]bool
	// aliases are the user's, by the key of the plan's name.
	aliases map[string]*report.Alias
}

// listPorts makes a port of each that the device gave.
func (d *device) listPorts() {
	facts := d.portFacts
	if len(d.expired) > 0 {
		facts = namesAlone(d.expired)
	}
	ports := make([]port, len(facts))
	d.ports, d.byName = make([]*port, len(facts)), make(map[string]*port, len(facts))
	for i := range facts {
		ports[i] = port{dev: d, name: facts[i].Name, facts: &facts[i], index: int32(i)}
		d.ports[i], d.byName[facts[i].Name] = &ports[i], &ports[i]
	}
}

// namesAlone keeps of old readings only what tells one port from another.
func namesAlone(readings []*snapshot.Reading) []snapshot.Port {
	old, _ := mergePorts(readings)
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
func (d *device) addPort(name string) *port {
	p := &port{dev: d, name: name}
	if d.byName == nil {
		d.byName = map[string]*port{}
	}
	d.ports, d.byName[name] = append(d.ports, p), p
	if d.byKey != nil {
		claim(d.byKey, portname.Key(name), p)
	}
	if d.byFamily != nil {
		d.byFamily[portname.Family(name)] = true
	}
	return p
}

// port finds a port by its exact name, then by another spelling of it, then by the device's other names for it.
func (d *device) port(name string) *port {
	if p := d.byName[name]; p != nil || name == "" {
		return p
	}
	if d.byKey == nil {
		d.indexSpellings()
	}
	key := portname.Key(name)
	return cmp.Or(d.byKey[key], d.byAlias[key])
}

func (d *device) indexSpellings() {
	d.byKey = make(map[string]*port, len(d.ports))
	for name, p := range d.byName {
		claim(d.byKey, portname.Key(name), p)
		if p.facts == nil || p.facts.Detail == nil {
			continue
		}
		if d.byAlias == nil {
			d.byAlias = map[string]*port{}
		}
		for other := range otherNames(p.facts) {
			claim(d.byAlias, portname.Key(other), p)
		}
	}
}

// soleLane finds the only port of a cage, which some platforms call Ethernet1/1 and people Ethernet1.
func (d *device) soleLane(cage string) *port {
	if d.byCage == nil {
		d.byCage = map[string]*port{}
		for _, p := range d.ports {
			if parent, _, ok := portname.Parent(p.ownName()); ok {
				claim(d.byCage, portname.Key(parent), p)
			}
		}
	}
	if p := d.byCage[portname.Key(cage)]; p != nil && strings.HasSuffix(p.ownName(), "/1") {
		return p
	}
	return nil
}

// numbered finds the switch port that a plan names by its numbers alone, as "17" for swp17.
func (d *device) numbered(name string) *port {
	if d.role == plan.Host || !isBare(name) {
		return nil
	}
	if d.byNumber == nil {
		d.byNumber = map[string]*port{}
		for _, p := range d.ports {
			if p.facts != nil && !p.facts.NoCable && !p.detail().Management {
				claim(d.byNumber, portname.Numbers(p.facts.Name), p)
			}
		}
	}
	return d.byNumber[portname.Key(name)]
}

func isBare(name string) bool { return strings.HasPrefix(portname.Family(name), "#") }

// layPlan makes the plan's cables, and ties each end to the port that the device gave.
func (f *fabric) layPlan() {
	if f.plan == nil {
		return
	}
	for _, d := range f.devices {
		d.role = d.system.Role
		if d.planned != nil {
			d.role = cmp.Or(f.design.Role(d.name), d.role)
			d.aliases = aliasesOf(d, f.opts.Aliases)
		}
	}
	cables := make([]cable, len(f.plan.Links))
	f.all = make([]*cable, len(cables))
	for i := range cables {
		c, link := &cables[i], &f.plan.Links[i]
		*c = cable{link: link, row: i}
		c.a, c.z = f.layEnd(c, &link.A), f.layEnd(c, &link.Z)
		f.all[i] = c
	}
}

func (f *fabric) layEnd(c *cable, end *plan.End) *port {
	d := f.plannedNames.exact[end.Device]
	if d == nil { // a plan made in code may leave its devices out
		d = f.addDevice(end.Device)
		d.planned, d.role = &plan.Device{Name: end.Device}, f.design.Role(end.Device)
		f.plannedNames.add(d.name, d)
		f.plannedNames.exact[d.name] = d
	}
	name := d.withoutOwnName(end.Port)
	if d.aliases != nil {
		if alias := d.aliases[portname.Key(name)]; alias != nil {
			name = cmp.Or(alias.Interface, name)
		}
	}
	p := d.byName[name]
	if p == nil && len(d.ports) > 0 && d.ports[0].facts != nil {
		if p = d.port(name); p == nil {
			p = cmp.Or(d.soleLane(name), d.numbered(name))
		}
		if p == nil && end.MAC != "" && !d.listsLike(name) {
			p = d.withID(spellMAC(end.MAC))
		}
	}
	if p == nil {
		p = d.addPort(name)
		p.missing = d.tables.Ports.State == snapshot.Complete && d.listsLike(name)
	}
	if p.cable != nil {
		p.reused = true
		return p
	}
	p.name, p.cable = end.Port, c
	return p
}

// withoutOwnName makes "mlx5_0" of "gpu01 mlx5_0", as plans that follow InfiniBand's node descriptions name a port.
func (d *device) withoutOwnName(port string) string {
	if at := len(d.name); len(port) > at+1 && port[at] == ' ' && strings.EqualFold(port[:at], d.name) {
		return port[at+1:]
	}
	return port
}

// listsLike reports whether the device gave ports that are named like this one.
func (d *device) listsLike(name string) bool {
	if d.families == nil {
		d.families = familiesOf(d.portFacts)
	}
	return d.families[portname.Family(name)]
}

// withID finds a port by its MAC or GUID, as the device or the plan gives it.
func (d *device) withID(id string) *port {
	if d.byID == nil {
		d.byID = make(map[string]*port, len(d.ports))
		for _, p := range d.ports {
			for _, own := range p.ids() {
				if own != "" {
					claim(d.byID, own, p)
				}
			}
		}
	}
	return d.byID[id]
}

// ids are the MAC and the GUID of a port that takes a cable. Either may be empty.
func (p *port) ids() [2]string {
	if p.facts != nil && p.facts.NoCable {
		return [2]string{}
	}
	if p.facts != nil && (p.facts.MAC != "" || p.detail().GUID != "") {
		return [2]string{p.facts.MAC, p.detail().GUID}
	}
	if end := p.plannedEnd(); end != nil && end.MAC != "" {
		return [2]string{spellMAC(end.MAC)}
	}
	return [2]string{}
}

// plannedEnd is the plan's word on this port, or nil.
func (p *port) plannedEnd() *plan.End {
	switch c := p.cable; {
	case c == nil || c.link == nil:
		return nil
	case p == c.a:
		return &c.link.A
	default:
		return &c.link.Z
	}
}

// aliasesOf picks the aliases that apply to a device. One for its model or name beats one for every host.
func aliasesOf(d *device, aliases []report.Alias) map[string]*report.Alias {
	var own map[string]*report.Alias
	for i := range aliases {
		alias := &aliases[i]
		general := alias.Model == "" && alias.Devices == ""
		switch {
		case general && d.tier() > 0:
			continue
		case alias.Model != "" && !strings.EqualFold(alias.Model, d.planned.Model) && !strings.EqualFold(alias.Model, d.system.Model):
			continue
		case alias.Devices != "" && !matches(alias.Devices, d.name):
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

// matches tries a shell pattern, in any letter case. A slash is no separator in a name.
func matches(pattern, name string) bool {
	plain := func(s string) string { return strings.ReplaceAll(strings.ToLower(s), "/", "\x00") }
	ok, _ := path.Match(plain(pattern), plain(name)) // a malformed pattern can still be the name itself
	return ok || strings.EqualFold(pattern, name)
}

// portsTried keeps the search for a planned port short on a device with thousands.
const portsTried = 64

// label is the name that a person at the rack looks for.
func (p *port) label() string {
	if p.dev.aliases != nil && p.wanted() != nil {
		if alias := p.dev.aliases[portname.Key(p.name)]; alias != nil && alias.Label != "" {
			return alias.Label
		}
	}
	name := cmp.Or(p.detail().PanelLabel, p.dev.withoutOwnName(p.name))
	if !isNumber(name) {
		return name
	}
	// A number alone is lost in a sentence. The plan's word for the device's other ports is the best to put before it.
	if i := slices.IndexFunc(p.dev.ports[:min(len(p.dev.ports), portsTried)], func(q *port) bool { return q.wanted() != nil }); i >= 0 {
		if like := p.dev.ports[i].name; isNumber(portname.Key(like)) && !isNumber(like) {
			return strings.TrimRight(like, "0123456789") + name
		}
	}
	return "#" + name
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
