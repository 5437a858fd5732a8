package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// mostBridges bounds the chain above a card, which in a damaged dump may loop.
const mostBridges = 9

// mostOfAKind bounds the work of dot. Of more GPUs or NICs, such as virtual functions, only those with a cable are drawn.
const mostOfAKind = 64

const noCable = -1

// branch is a node of a host's PCIe tree.
type branch struct {
	name     string
	lines    []string
	parent   *branch
	children []*branch
	depth    int
	// card is set at a leaf, and cable is then an index into the report's, or noCable.
	card  *report.Card
	cable int
	// fault marks the node itself, and crossed its link to its parent.
	fault, crossed report.Severity
}

// hostTree holds a host's branches by the names that findings mark them with.
type hostTree struct {
	trunk   *branch
	named   map[string]*branch
	devices map[string]*snapshot.PCIDevice
	depth   int
	// leftOut counts the cards that are not in the tree.
	leftOut int
}

func (t *hostTree) below(parent *branch, name string, lines ...string) *branch {
	if t.named[name] == nil {
		b := &branch{name: name, lines: lines, parent: parent, depth: parent.depth + 1, cable: noCable}
		t.named[name] = b
		t.depth = max(t.depth, b.depth)
		parent.children = append(parent.children, b)
	}
	return t.named[name]
}

func (d *drawing) treeOf(host *report.Device) *hostTree {
	t := &hostTree{trunk: &branch{cable: noCable}, named: map[string]*branch{}, devices: map[string]*snapshot.PCIDevice{}}
	for i := range host.Host.Devices {
		t.devices[host.Host.Devices[i].Address] = &host.Host.Devices[i]
	}
	a := host.Affinity()
	near := func(far snapshot.Distance) bool { return far == snapshot.PIX || far == snapshot.PXB }
	// A matrix shows no bridges. There a switch goes by the first GPU that a NIC shares it with.
	switchOf := func(nic int) int {
		if nic < 0 {
			return -1
		}
		return slices.IndexFunc(a.Distances, func(row []snapshot.Distance) bool { return near(row[nic]) })
	}
	gpuCables, nicCables := map[int]int{}, map[int]int{}
	for _, path := range host.Paths {
		if path.NIC >= 0 {
			nicCables[path.NIC] = path.Cable
		} else if path.GPU >= 0 && a.GPUs[path.GPU].Port != "" {
			gpuCables[path.GPU] = path.Cable
		}
	}
	hangAll := func(cards []report.Card, cables map[int]int, statedSwitch func(card int) int) {
		for i := range cards {
			cable, onPath := cables[i]
			switch {
			case onPath:
				d.hang(t, &cards[i], statedSwitch(i)).cable = cable
			case i < mostOfAKind:
				d.hang(t, &cards[i], statedSwitch(i))
			default:
				t.leftOut++
			}
		}
	}
	hangAll(a.GPUs, gpuCables, func(gpu int) int { return switchOf(slices.IndexFunc(a.Distances[gpu], near)) })
	hangAll(a.NICs, nicCables, switchOf)
	return t
}

// hang adds a card below its NUMA node, its root complex and its bridges, as far as those are known.
func (d *drawing) hang(t *hostTree, card *report.Card, statedSwitch int) *branch {
	at := t.trunk
	if card.NUMA != nil {
		lines := []string{d.say(message.New("host.numa", "node", *card.NUMA))}
		if card.Socket != nil {
			lines = append(lines, d.say(message.New("pcie.socket", "socket", *card.Socket)))
		}
		at = t.below(at, lines[0], lines...)
	}
	bridges := t.bridgesAbove(card.Address)
	for _, address := range slices.Backward(bridges) {
		at = t.below(at, address, d.say(t.bridgeKind(address)), address)
	}
	if bridges == nil && statedSwitch >= 0 {
		at = t.below(at, "switch "+strconv.Itoa(statedSwitch), d.say(message.New("pcie.kind-switch")))
	}
	leaf := t.below(at, "card "+card.String(), d.cardLines(t, card)...)
	leaf.card = card
	return leaf
}

// bridgesAbove lists the addresses from a card's parent up to its root complex.
func (t *hostTree) bridgesAbove(address string) []string {
	var bridges []string
	for len(bridges) < mostBridges {
		device := t.devices[address]
		if device == nil || device.Parent == "" || device.Parent == "cpu" {
			break
		}
		address = device.Parent
		bridges = append(bridges, address)
	}
	return bridges
}

func (t *hostTree) bridgeKind(address string) plan.Text {
	// A root complex has only a domain and a bus, as in 0000:08.
	isRootComplex := func(address string) bool { return strings.Count(address, ":") == 1 }
	bridge := t.devices[address]
	switch {
	case isRootComplex(address):
		return message.New("pcie.kind-root-complex")
	case bridge != nil && bridge.Kind == snapshot.PCISwitch:
		return message.New("pcie.kind-switch")
	case bridge != nil && isRootComplex(bridge.Parent):
		return message.New("pcie.kind-root-port")
	}
	return message.New("pcie.kind-bridge")
}

func (d *drawing) cardLines(t *hostTree, card *report.Card) []string {
	title := card.String()
	if title == card.Address {
		title = d.say(message.New("pcie.nameless-nic"))
		if device := t.devices[card.Address]; device != nil && device.Kind == snapshot.PCIGPU {
			title = "GPU"
		}
	}
	if card.Port != "" && card.Port != title {
		title += " · " + card.Port
	}
	if card.Slot != "" {
		title += " · " + d.say(message.New("pcie.slot", "slot", card.Slot))
	}
	var facts []string
	if card.Address != "" {
		facts = append(facts, card.Address)
	}
	if card.Link.Generation != 0 && card.Link.Width != 0 {
		facts = append(facts, fmt.Sprintf("PCIe %d.0 x%d", card.Link.Generation, card.Link.Width))
	}
	if len(facts) == 0 {
		return []string{title}
	}
	return []string{title, strings.Join(facts, " · ")}
}

// mark colours what a finding names and, for a distance, the way between its two cards.
func (t *hostTree) mark(f *report.Finding) {
	raise := func(was *report.Severity) {
		if *was != report.Error {
			*was = f.Severity
		}
	}
	var named []*branch
	for _, name := range f.PCIe {
		b := cmp.Or(t.named["card "+name], t.named[name])
		if b == nil {
			continue
		}
		named = append(named, b)
		raise(&b.fault)
		if f.Kind == report.KindPCIeLink {
			raise(&b.crossed)
		}
	}
	if f.Kind != report.KindDistance || len(named) != 2 {
		return
	}
	// The deeper of the two climbs, until they meet.
	for a, b := named[0], named[1]; a != b; a = a.parent {
		if a.depth < b.depth {
			a, b = b, a
		}
		raise(&a.crossed)
	}
}
