package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan/internal/cell"
	"github.com/railcheck/railcheck/plan/internal/heading"
	"github.com/railcheck/railcheck/plan/internal/value"
)

// Part is one line of a parts count.
type Part struct {
	// Kind is "device", "rack", "cable" or "transceiver".
	Kind    string
	Network string
	// Item says in words what the part is, with all that the plan knows of it: "Cable, 400G MMF, 10 m".
	Item  Text
	Count int
}

// partKey holds what tells two parts apart, in the order in which they are listed.
type partKey struct {
	kind, tier       int
	network, name    string // a device's role, or a cable's media
	model            string
	mbps, legs, size int
	lengthM          float64
}

const (
	devicePart = iota
	panelPart
	rackPart
	cablePart
	trunkPart
	transceiverPart
)

var partKinds = [...]string{
	devicePart: "device", panelPart: "device", rackPart: "rack",
	cablePart: "cable", trunkPart: "cable", transceiverPart: "transceiver",
}

// Parts counts the devices, racks and cables of any plan, and the transceivers that it names or that fibre needs.
func (p *Plan) Parts() []Part {
	d, counts := p.Design(), map[partKey]int{}
	racks := map[[2]string]bool{}
	for i := range p.Devices {
		dev := &p.Devices[i]
		found := &d.devices[d.index[dev.Name]]
		key := partKey{kind: devicePart, tier: int(found.tier), name: string(found.role), model: dev.Model, size: dev.PortCount}
		key.network = d.SwitchNetwork(dev.Name)
		if found.tier == tierUnknown {
			key.tier = int(tierCore) + 1 // listed last
		}
		counts[key]++
		if place := [2]string{dev.Room, dev.Rack}; dev.Rack != "" && !racks[place] {
			racks[place] = true
			counts[partKey{kind: rackPart}]++
		}
	}
	modules := map[[2]string]partKey{}
	var paths []*Link
	for _, legs := range p.Cables() {
		first := &p.Links[legs[0]]
		key := partKey{kind: cablePart, network: d.Network(legs[0]), name: first.Media, mbps: int(d.speed(legs[0])), legs: len(legs)}
		key.lengthM = p.longest(legs)
		p.countModules(legs, key, modules, counts)
		if len(first.Cords) == 0 {
			counts[key]++
			continue
		}
		for _, leg := range legs {
			path := p.Links[leg]
			path.Network, path.SpeedMbps = key.network, key.mbps
			paths = append(paths, &path)
		}
	}
	countCords(paths, counts)
	for _, key := range modules {
		counts[key]++
	}
	return listParts(counts)
}

// countCords counts the jumpers, trunks and panels of paths. Rows between two panels that share a label are one trunk.
func countCords(paths []*Link, counts map[partKey]int) {
	var jumpers Plan
	trunks, panels := map[[3]string]bool{}, map[string]bool{}
	for _, piece := range Pieces(paths) {
		cord := &piece.Cords[0]
		for _, panel := range [...]string{cord.A.Panel, cord.Z.Panel} {
			if panel != "" && !panels[panel] {
				panels[panel] = true
				counts[partKey{kind: panelPart}]++
			}
		}
		if !piece.isTrunk() {
			jumpers.Links = append(jumpers.Links, *piece)
			continue
		}
		name := cmp.Or(cord.Cable, cord.Label)
		trunk := [3]string{name, min(cord.A.Panel, cord.Z.Panel), max(cord.A.Panel, cord.Z.Panel)}
		if name == "" || !trunks[trunk] {
			trunks[trunk] = true
			counts[partKey{kind: trunkPart, network: piece.Network, name: piece.Media, lengthM: piece.LengthM}]++
		}
	}
	for _, legs := range jumpers.Cables() {
		first := &jumpers.Links[legs[0]]
		key := partKey{kind: cablePart, network: first.Network, name: first.Media, mbps: first.SpeedMbps, legs: len(legs)}
		key.lengthM = jumpers.longest(legs)
		counts[key]++
	}
}

func (p *Plan) longest(legs []int) (lengthM float64) {
	for _, leg := range legs {
		lengthM = max(lengthM, p.Links[leg].LengthM)
	}
	return lengthM
}

// countModules counts a cable's transceivers. Those in cages that other cables may share go into shared.
func (p *Plan) countModules(legs []int, cable partKey, shared map[[2]string]partKey, counts map[partKey]int) {
	for _, leg := range legs {
		for side, model := range p.Links[leg].Modules() {
			if model == "" && !isFibre(cable.name) {
				continue
			}
			end := p.Links[leg].end(side)
			cage := portname.CertainCage(end.Port)
			if len(legs) > 1 {
				cage = portname.LikelyCage(end.Port)
			}
			key := partKey{kind: transceiverPart, network: cable.network, name: cable.name, model: model, mbps: cable.mbps, legs: 1}
			if cage == end.Port {
				counts[key]++
				continue
			}
			place := [2]string{end.Device, cage}
			key.legs += shared[place].legs
			shared[place] = key
		}
	}
}

// Modules gives the transceivers that a link's row names for its A and Z ends, in columns such as "Optic" or "本端光模块".
func (l *Link) Modules() (models [2]string) {
	var bySide [3]string
	for title, model := range l.Extra {
		if side, ok := heading.ModuleSide(title); ok && !cell.Empty(model) {
			bySide[side] = max(bySide[side], model) // of two columns for one end, always the same one
		}
	}
	return [2]string{cmp.Or(bySide[heading.A], bySide[heading.None]), cmp.Or(bySide[heading.Z], bySide[heading.None])}
}

// isFibre reports whether a medium needs a transceiver at each end. An active optical cable has its own.
func isFibre(media string) bool {
	media = strings.ToLower(media)
	return !strings.Contains(media, "aoc") && !strings.Contains(media, "有源") && slices.ContainsFunc(
		[]string{"mmf", "smf", "om3", "om4", "om5", "os2", "mpo", "mtp", "fiber", "fibre", "单模", "多模", "光纤", "光缆", "尾纤", "跳纤"},
		func(word string) bool { return strings.Contains(media, word) })
}

func listParts(counts map[partKey]int) []Part {
	keys := make([]partKey, 0, len(counts))
	for key := range counts {
		keys = append(keys, key)
	}
	slices.SortFunc(keys, func(a, b partKey) int {
		return cmp.Or(a.kind-b.kind, cmp.Compare(a.network, b.network), a.tier-b.tier,
			cmp.Compare(a.name, b.name), cmp.Compare(a.model, b.model),
			a.mbps-b.mbps, a.legs-b.legs, a.size-b.size, cmp.Compare(a.lengthM, b.lengthM))
	})
	parts := make([]Part, len(keys))
	for i, key := range keys {
		parts[i] = Part{Kind: partKinds[key.kind], Network: key.network, Item: key.text(), Count: counts[key]}
	}
	return parts
}

func (k partKey) text() Text {
	var item Text
	speed := value.FormatSpeed(k.mbps)
	if k.legs > 1 && speed != "" {
		speed = value.FormatWhole(k.legs) + " x " + speed
	}
	detail := func(more Text) { item = message.New("parts.with", "item", item, "detail", more) }
	switch {
	case k.kind == rackPart:
		return message.New("parts.rack")
	case k.kind == panelPart:
		return message.New("parts.panel")
	case k.kind == trunkPart:
		item = message.New("parts.trunk")
	case k.kind == transceiverPart:
		item = message.New("parts.transceiver")
	case k.kind == cablePart && k.legs > 1:
		item = message.New("parts.breakout", "legs", k.legs)
	case k.kind == cablePart:
		item = message.New("parts.cable")
	case Role(k.name).isKnown():
		item = message.New("parts.role-" + k.name)
	case k.name != "":
		item = message.Verbatim(k.name)
	default:
		item = message.New("parts.device")
	}
	if kind := strings.TrimSpace(speed + " " + k.name); k.kind != devicePart && kind != "" {
		detail(message.Verbatim(kind))
	}
	if k.model != "" {
		detail(message.Verbatim(k.model))
	}
	if k.size > 0 {
		detail(message.New("parts.ports", "count", k.size))
	}
	if k.lengthM > 0 {
		detail(message.New("parts.metres", "length", k.lengthM))
	}
	return item
}
