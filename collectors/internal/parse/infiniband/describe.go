package infiniband

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

const managedPrefix = "MF0;"

// identity is what a node's description says of it.
type identity struct {
	// name is the switch's or the host's.
	name    string
	factory bool
	// adapter is the host's name for the node, such as "mlx5_5".
	adapter string
	model   string
	// chip places a node in a director, which has several: "L16/U2". It is empty for a switch's first or only chip.
	chip string
	// aggregator marks the SHARP node inside a switch.
	aggregator bool
}

var productWords = []string{
	"Mellanox", "NVIDIA", "Nvidia", "Voltaire", "QLogic", "ConnectX", "BlueField", "Infiniscale", "Topspin", "Cisco",
}

// isProductText knows the description that a node has until someone names it.
func isProductText(description string) bool {
	return description == "" || strings.Contains(description, " ") && fact.HasAny(description, productWords...)
}

func describeSwitch(description string) identity {
	if rest, managed := strings.CutPrefix(description, managedPrefix); managed {
		name, place, _ := strings.Cut(rest, ":")
		model, chip, _ := strings.Cut(place, "/")
		if chip == "U1" {
			chip = ""
		}
		factory := name == "" || fact.FactoryName(name) || isDefaultName(name)
		return identity{name: name, factory: factory, model: model, chip: chip}
	}
	// Voltaire puts the name after a "#". Until one is set, it is the model and the end of the GUID.
	if product, name, ok := strings.Cut(description, " # "); ok && strings.HasPrefix(product, "Voltaire ") {
		model := strings.TrimPrefix(product, "Voltaire ")
		return identity{name: name, factory: strings.HasPrefix(name, model+"-"), model: product}
	}
	return identity{name: description, factory: isProductText(description) || fact.FactoryName(description)}
}

// isDefaultName knows the name that MLNX-OS makes of its MAC: "switch-de779e".
func isDefaultName(name string) bool {
	hex, ok := strings.CutPrefix(name, "switch-")
	_, err := strconv.ParseUint(hex, 16, 32)
	return ok && len(hex) == 6 && err == nil
}

func describeAdapter(description string) identity {
	if strings.HasSuffix(description, "Aggregation Node") {
		return identity{aggregator: true}
	}
	host, rest, _ := strings.Cut(description, " ")
	adapter, more, _ := strings.Cut(strings.TrimSpace(rest), " ")
	endsInNumberedWord := more == "" && strings.ContainsAny(adapter, "0123456789")
	switch {
	case isAdapterName(adapter), endsInNumberedWord && !isProductText(description):
		return identity{name: host, factory: fact.FactoryName(host), adapter: adapter}
	case rest == "" && fact.StartsWithAny(host, "HCA-", "mlx5_"):
		return identity{factory: true, adapter: host}
	}
	return identity{name: description, factory: rest != "" || host == "" || fact.FactoryName(host)}
}

func isAdapterName(word string) bool {
	return fact.StartsWithAny(word, "HCA-", "mlx4_", "mlx5_", "ibp", "ibP", "ibs", "ibo")
}

// identify names every node. A user's map goes before a node's own description.
func (s *subnet) identify(names map[uint64]string) {
	for _, n := range s.nodes {
		n.id = spellGUID(n.guid)
		describe := describeSwitch
		if n.kind == adapterNode {
			describe = describeAdapter
		}
		n.identity = describe(n.description)
		mapped := n.mapped(names)
		if mapped == "" || n.aggregator {
			continue
		}
		// A map may give a whole description, such as "gpu01 mlx5_0", or only a name.
		if given := describe(mapped); given.adapter != "" || given.model != "" {
			n.identity = given
		} else {
			n.name, n.factory = mapped, false
		}
	}
	s.markSharedNames()
}

func (n *node) mapped(names map[uint64]string) string {
	if len(names) == 0 {
		return ""
	}
	if at := slices.IndexFunc(n.ports, func(p *port) bool { return names[p.guid] != "" }); at >= 0 {
		return names[n.ports[at].guid]
	}
	return names[n.guid]
}

// markSharedNames treats a name as a factory name if several devices give it, as hosts cloned from one image do.
func (s *subnet) markSharedNames() {
	type place struct {
		name, part string
		number     int
	}
	taken := make(map[place]*node, len(s.nodes))
	shared := map[string]bool{}
	claim := func(at place, n *node) {
		if other := taken[at]; other != nil && other != n {
			shared[n.name] = true
		}
		taken[at] = n
	}
	for _, n := range s.nodes {
		switch {
		case n.factory || n.aggregator:
		case n.kind == switchNode && n.guid != 0:
			claim(place{name: n.name, part: n.chip}, n)
		case n.adapter != "":
			for _, p := range n.ports {
				claim(place{n.name, n.adapter, p.number}, n)
			}
		}
	}
	for _, n := range s.nodes {
		n.factory = n.factory || shared[n.name]
	}
}
