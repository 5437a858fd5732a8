package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/plan/internal/value"
)

// face is the side of a patch panel that a port is on.
type face uint8

const (
	noPanel face = iota
	frontFace
	rearFace
	eitherFace // the plan does not say, or calls both sides by one name
)

// maxPanels bounds a path, so that a loop of panels ends.
const maxPanels = 32

var panelRoles = []string{"patchpanel", "panel", "patch", "pp", "odf", "配线架", "光纤配线架"}

type panelPort struct {
	device, port string
	face         face
}

// rearPort is where a front port leads. The position tells apart the front ports that share a trunk.
type rearPort struct {
	port     string
	position int
}

type linkEnd struct{ link, side int }

// panels is the passive part of a plan.
type panels struct {
	*loader
	isPanel map[string]bool
	fronts  map[panelPort]map[int]string // by rear port and position
	plugged map[panelPort][]linkEnd
}

// followPanels makes one link of each path through patch panels, and drops the panels, which no device can see.
func (l *loader) followPanels() {
	p := panels{loader: l, isPanel: map[string]bool{}, fronts: map[panelPort]map[int]string{}, plugged: map[panelPort][]linkEnd{}}
	p.mapRearsToFronts()
	for _, d := range l.Devices {
		if d.Role != "" && slices.Contains(panelRoles, value.Squash(string(d.Role))) {
			p.isPanel[d.Name] = true
		}
	}
	if len(p.isPanel) == 0 && len(l.faces) == 0 {
		return
	}
	p.plug()
	whole, followed := p.traceAll()
	kept, linked := l.Links[:0], map[string]bool{}
	for i, link := range l.Links {
		path, startsPath := whole[i]
		switch {
		case startsPath:
			link = path
		case followed[i]:
			l.skip("through-panel", link.Source)
			continue
		case l.faces[i] != [2]face{}:
			l.skip("ends-at-panel", link.Source)
			continue
		}
		kept = append(kept, link)
		linked[link.A.Device], linked[link.Z.Device] = true, true
	}
	l.Links = kept
	l.dropDevices(func(d Device) bool { return p.isPanel[d.Name] && !linked[d.Name] })
}

func (p panels) mapRearsToFronts() {
	for front, rear := range p.rears {
		key := panelPort{front.device, rear.port, rearFace}
		if p.fronts[key] == nil {
			p.fronts[key] = map[int]string{}
		}
		if held, ok := p.fronts[key][rear.position]; ok && held != front.port {
			front.port = "" // two fronts claim the position, so neither can be trusted
		}
		p.fronts[key][rear.position] = front.port
		p.isPanel[front.device] = true
	}
}

// traceAll follows every cable from a device to a panel. By index of Links, it gives the whole link
// of each path for its first cable, and marks the further cables of the paths.
func (p panels) traceAll() (whole map[int]Link, followed map[int]bool) {
	whole, followed = map[int]Link{}, map[int]bool{}
	for i := range p.Links {
		faces := p.faces[i]
		deviceSide := slices.Index(faces[:], noPanel)
		if followed[i] || deviceSide < 0 || faces[1-deviceSide] == noPanel {
			continue
		}
		link, path := p.trace(linkEnd{i, 1 - deviceSide})
		if path != nil {
			whole[i] = link
		}
		for _, hop := range path {
			followed[hop] = true
		}
	}
	return whole, followed
}

// plug settles the face of every end that is on a panel, and notes which cables are in each port.
func (p panels) plug() {
	for i := range p.Links {
		faces := p.faces[i]
		for side := range sides {
			end := p.Links[i].end(side)
			if faces[side] == noPanel && p.isPanel[end.Device] {
				faces[side] = p.faceOf(end)
			}
			if faces[side] != noPanel {
				key := panelPort{end.Device, end.Port, faces[side]}
				p.plugged[key] = append(p.plugged[key], linkEnd{i, side})
				p.faces[i] = faces
			}
		}
	}
	for key := range p.plugged {
		p.isPanel[key.device] = true
	}
}

func (p panels) faceOf(end *End) face {
	_, front := p.rears[panelPort{end.Device, end.Port, frontFace}]
	rear := p.fronts[panelPort{end.Device, end.Port, rearFace}] != nil
	switch {
	case front == rear:
		return eitherFace
	case front:
		return frontFace
	}
	return rearFace
}

// trace follows a cable from its end on a panel to the next device. The path is nil if it reaches none.
func (p panels) trace(start linkEnd) (link Link, path []int) {
	var positions []int
	var hops []linkEnd
	for at := start; len(path) < maxPanels; {
		hops = append(hops, at)
		if p.faces[at.link][at.side] == noPanel {
			return p.join(hops), path
		}
		end := p.Links[at.link].end(at.side)
		out := p.across(panelPort{end.Device, end.Port, p.faces[at.link][at.side]}, &positions)
		next := p.plugged[out]
		if len(next) == 2 && out.face == eitherFace {
			next = slices.DeleteFunc(slices.Clone(next), func(e linkEnd) bool { return e == at })
		}
		if len(next) != 1 || next[0] == at {
			break
		}
		at = linkEnd{next[0].link, 1 - next[0].side}
		path = append(path, at.link)
	}
	return link, nil
}

// join makes one link of a path, which is given by the far end of each of its rows. The first row describes the link.
func (p panels) join(hops []linkEnd) Link {
	first, last := hops[0], hops[len(hops)-1]
	link, lastRow := p.Links[first.link], &p.Links[last.link]
	*link.end(first.side) = *lastRow.end(last.side)
	link.LengthM, link.Cords = 0, nil
	var via []string
	for _, hop := range hops {
		row := &p.Links[hop.link]
		link.Cords = append(link.Cords, Cord{
			A: p.portAt(linkEnd{hop.link, 1 - hop.side}), Z: p.portAt(hop),
			Label: row.Label, Cable: row.Cable, Media: row.Media, LengthM: row.LengthM,
		})
		link.LengthM += row.LengthM
		link.Media = cmp.Or(link.Media, row.Media)
		if hop != last {
			via = append(via, row.end(hop.side).name())
		}
	}
	if first.side == 0 {
		link.Cords = reversed(link.Cords)
	}
	extra := map[string]string{"via": strings.Join(via, " > ")}
	maps.Copy(extra, link.Extra)
	link.Extra = extra
	link.SetPanelLabel(first.side, lastRow.PanelLabelAt(last.side))
	return link
}

// portAt is zero for an end that is on a device.
func (p panels) portAt(at linkEnd) PanelPort {
	if p.faces[at.link][at.side] == noPanel {
		return PanelPort{}
	}
	end := p.Links[at.link].end(at.side)
	panel := &p.Devices[p.index[end.Device]]
	return PanelPort{Panel: end.Device, Port: end.Port, Room: panel.Room, Rack: panel.Rack, U: panel.U}
}

// across is the port on the other face of a panel, or the zero port. A position on a trunk is remembered
// until the panel at the trunk's other end.
func (p panels) across(in panelPort, positions *[]int) panelPort {
	isTrunk := func(fronts map[int]string) bool { return len(fronts) > 1 || len(fronts) == 1 && fronts[1] == "" }
	switch in.face {
	case frontFace:
		rear := p.rears[in]
		out := panelPort{in.device, rear.port, rearFace}
		if isTrunk(p.fronts[out]) {
			*positions = append(*positions, rear.position)
		}
		return out
	case rearFace:
		position := 1
		if isTrunk(p.fronts[in]) {
			last := len(*positions) - 1
			if last < 0 {
				return panelPort{}
			}
			position = (*positions)[last]
			*positions = (*positions)[:last]
		}
		return panelPort{in.device, p.fronts[in][position], frontFace}
	}
	return in
}
