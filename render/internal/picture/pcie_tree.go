package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// mostBridges bounds the chain above a card, which in a damaged dump may loop.
const mostBridges = 9

// branch is a node of a host's PCIe tree.
type branch struct {
	lines    []string
	parent   *branch
	children []*branch
	depth    int
	// card is set at a leaf, and cable is then an index into the report's, or -1.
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
}

func (t *hostTree) below(parent *branch, name string, lines ...string) *branch {
	if t.named[name] == nil {
		b := &branch{lines: lines, parent: parent, depth: parent.depth + 1, cable: -1}
		t.named[name], parent.children, t.depth = b, append(parent.children, b), max(t.depth, b.depth)
	}
	return t.named[name]
}

func (d *drawing) treeOf(host *report.Device) *hostTree {
	t := &hostTree{trunk: &branch{lines: []string{host.Name}}, named: map[string]*branch{}, devices: map[string]*snapshot.PCIDevice{}}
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
	var gpus, nics []*branch
	for g := range a.GPUs {
		gpus = append(gpus, d.hang(t, &a.GPUs[g], switchOf(slices.IndexFunc(a.Distances[g], near))))
	}
	for n := range a.NICs {
		nics = append(nics, d.hang(t, &a.NICs[n], switchOf(n)))
	}
	for _, path := range host.Paths {
		if path.NIC >= 0 {
			nics[path.NIC].cable = path.Cable
		} else if path.GPU >= 0 && a.GPUs[path.GPU].Port != "" {
			gpus[path.GPU].cable = path.Cable
		}
	}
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
	var chain []string
	for up := t.devices[card.Address]; up != nil && up.Parent != "" && up.Parent != "cpu" && len(chain) < mostBridges; up = t.devices[up.Parent] {
		chain = append(chain, up.Parent)
	}
	for _, address := range slices.Backward(chain) {
		kind := "bridge"
		if bridge := t.devices[address]; strings.Count(address, ":") == 1 {
			kind = "root-complex"
		} else if bridge != nil && bridge.Kind == snapshot.PCISwitch {
			kind = "switch"
		} else if bridge != nil && strings.Count(bridge.Parent, ":") == 1 {
			kind = "root-port"
		}
		at = t.below(at, address, d.say(message.New("pcie.kind-"+kind)), address)
	}
	if chain == nil && statedSwitch >= 0 {
		at = t.below(at, "switch "+strconv.Itoa(statedSwitch), d.say(message.New("pcie.kind-switch")))
	}
	title, facts := card.String(), []string{}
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
	if card.Address != "" {
		facts = append(facts, card.Address)
	}
	if card.Link.Generation != 0 && card.Link.Width != 0 {
		facts = append(facts, fmt.Sprintf("PCIe %d.0 x%d", card.Link.Generation, card.Link.Width))
	}
	leaf := t.below(at, "card "+card.String(), title)
	if leaf.card = card; len(facts) > 0 {
		leaf.lines = []string{title, strings.Join(facts, " · ")}
	}
	return leaf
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
		if b := cmp.Or(t.named["card "+name], t.named[name]); b != nil {
			raise(&b.fault)
			if named = append(named, b); f.Kind == "pcie-link" {
				raise(&b.crossed)
			}
		}
	}
	if f.Kind != "gpu-nic-distance" || len(named) != 2 {
		return
	}
	for a, b := named[0], named[1]; a != b; a = a.parent {
		if a.depth < b.depth {
			a, b = b, a
		}
		raise(&a.crossed)
	}
}
