package fabric

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
)

// portsTried keeps a search among a device's ports short on one with thousands.
const portsTried = 256

func (d *Device) firstPorts() []*Port { return d.Ports[:min(len(d.Ports), portsTried)] }

// Label is the name that a person at the rack looks for.
func (p *Port) Label() string {
	if p.Device.aliases != nil && p.PlannedPeer() != nil {
		if alias := p.Device.aliases[portname.Key(p.Name)]; alias != nil && alias.Label != "" {
			return alias.Label
		}
	}
	own, printed := p.Device.withoutOwnName(p.Name), p.PanelLabel()
	// A plan may give both ports of a twin module the name of its cage, which alone does not tell them apart.
	isTwin := func(q *Port) bool { return q != p && q.PanelLabel() == printed }
	if printed != "" && slices.ContainsFunc(p.Device.firstPorts(), isTwin) {
		return printed + " (" + own + ")"
	}
	name := cmp.Or(printed, own)
	if !isNumber(name) {
		return name
	}
	// A number alone is lost in a sentence. The plan's word for the device's other ports is the best to put before it.
	if i := slices.IndexFunc(p.Device.firstPorts(), func(q *Port) bool { return q.PlannedPeer() != nil }); i >= 0 {
		if like := p.Device.Ports[i].Name; isNumber(portname.Key(like)) && !isNumber(like) {
			return strings.TrimRight(like, "0123456789") + name
		}
	}
	return "#" + name
}

// PanelLabel is the name printed beside the port, by the device's word or else the plan's. It may be empty.
func (p *Port) PanelLabel() string {
	if label := p.Detail().PanelLabel; label != "" || p.PlannedPeer() == nil {
		return label
	}
	return p.Cable.Link.PanelLabelAt(p.side())
}

// PlugLabel is the label of the plug that the plan puts in the port. It may be empty.
func (p *Port) PlugLabel() string {
	if p.PlannedPeer() == nil {
		return ""
	}
	return p.Cable.Link.LabelAt(p.side())
}

// PlugID is what the plan calls the whole cable in the port, which the legs of a breakout share. It may be empty.
func (p *Port) PlugID() string {
	if p.PlannedPeer() == nil {
		return ""
	}
	link := p.Cable.Link
	if cords := link.Cords; len(cords) > 0 {
		return cmp.Or(cords[p.side()*(len(cords)-1)].Cable, p.PlugLabel())
	}
	return cmp.Or(link.Cable, link.Label)
}

// side is 0 for the A end of the port's cable, and 1 for the Z end.
func (p *Port) side() int {
	if p == p.Cable.A {
		return 0
	}
	return 1
}
