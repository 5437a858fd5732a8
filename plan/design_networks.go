package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/disjoint"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
)

// fabricFacts is what the links of one fabric say about it.
type fabricFacts struct {
	networks, planes, ports, sheets tally.Tally[string]
	speeds                          tally.Tally[int]
}

// findFabrics groups the switches that reach each other, and gives each group its network and plane.
func (d *Design) findFabrics() {
	sets := disjoint.New[int32](len(d.devices))
	for _, l := range d.links {
		if l.kind == linkTrunk {
			sets.Join(l.low, l.high)
		}
	}
	for i := range d.devices {
		root := sets.Find(int32(i))
		switch {
		case !d.devices[i].isSwitch:
		case root == int32(i):
			d.devices[i].fabric = int32(len(d.fabrics))
			d.fabrics = append(d.fabrics, designFabric{})
		default:
			d.devices[i].fabric = d.devices[root].fabric
		}
	}
	facts := make([]fabricFacts, len(d.fabrics))
	for i, l := range d.links {
		if l.kind == linkOther {
			continue
		}
		link, fabric := &d.plan.Links[i], d.devices[l.high].fabric
		f := &facts[fabric]
		f.sheets.Add(link.Source.Sheet)
		if link.Network != "" {
			f.networks.Add(link.Network)
		}
		if link.Plane != "" {
			f.planes.Add(link.Plane)
		}
		if l.kind == linkTrunk {
			d.fabrics[fabric].trunks++
		} else if d.fromHost(l) {
			d.fabrics[fabric].access++
			f.ports.Add(d.lowEnd(i).Port)
			f.speeds.Add(link.SpeedMbps)
		}
	}
	for i := range facts {
		if names := facts[i].networks.Values(); len(names) == 1 {
			d.fabrics[i].network = names[0]
		}
		if names := facts[i].planes.Values(); len(names) == 1 {
			d.fabrics[i].plane = names[0]
		}
	}
	d.nameNetworks(facts)
	d.namePlanes(facts)
}

// nameNetworks tells unnamed fabrics apart only if some host is on both and they take different kinds of
// port, or stand on sheets such as "Compute" and "Storage".
// Others may be rails, planes or halls of one network, whose upper tier the plan leaves out.
func (d *Design) nameNetworks(facts []fabricFacts) {
	type kind struct {
		stem  string
		speed int
		use   string
	}
	kinds := make([]kind, len(facts))
	size := map[kind]int{}
	sheets := map[kind][]string{}
	var order []kind
	unnamed := func(i int32) bool { return facts[i].networks.Total() == 0 && d.fabrics[i].access > 0 }
	for i := range facts {
		if unnamed(int32(i)) {
			port, _ := facts[i].ports.Top()
			speed, _ := facts[i].speeds.Top()
			sheet, _ := facts[i].sheets.Top()
			kinds[i] = kind{portname.Stem(port), speed, networkWord(sheet)}
			sheets[kinds[i]] = append(sheets[kinds[i]], facts[i].sheets.Values()...)
			if size[kinds[i]] == 0 {
				order = append(order, kinds[i])
			}
			size[kinds[i]] += d.fabrics[i].access
		}
	}
	if len(order) < 2 {
		return
	}
	apart := map[kind]bool{}
	d.eachFabricPair(func(a, b int32) {
		if unnamed(a) && unnamed(b) && kinds[a] != kinds[b] {
			apart[kinds[a]], apart[kinds[b]] = true, true
		}
	})
	slices.SortStableFunc(order, func(a, b kind) int { return cmp.Or(size[b]-size[a], b.speed-a.speed) })
	names := map[kind]string{}
	for _, k := range order {
		if apart[k] {
			names[k] = cmp.Or(ownSheet(sheets, k), "network-"+strconv.Itoa(len(names)+1))
		}
	}
	for i := range facts {
		if unnamed(int32(i)) {
			d.fabrics[i].network = names[kinds[i]]
		}
	}
}

// networkWords tell what a network is for, in the name of its sheet.
var networkWords = strings.Fields("compute storage management mgmt oob frontend backend 参数 计算 样本 存储 业务 带外 带内 管理")

func networkWord(sheet string) string {
	sheet = strings.ToLower(sheet)
	if i := slices.IndexFunc(networkWords, func(word string) bool { return strings.Contains(sheet, word) }); i >= 0 {
		return networkWords[i]
	}
	return ""
}

// ownSheet is the sheet that holds all the cables of one network and none of another, or "".
func ownSheet[K comparable](sheets map[K][]string, network K) string {
	own := slices.Compact(slices.Clone(sheets[network]))
	for other, theirs := range sheets {
		if len(own) != 1 || other != network && slices.Contains(theirs, own[0]) {
			return ""
		}
	}
	return own[0]
}

// namePlanes finds, in each network, fabrics with spines of their own that serve the same hosts alike.
func (d *Design) namePlanes(facts []fabricFacts) {
	if len(facts) < 2 {
		return
	}
	isPlane := make([]bool, len(facts))
	d.eachFabricPair(func(a, b int32) {
		x, y := d.fabrics[a], d.fabrics[b]
		sameSize := 10*min(x.access, y.access) >= 9*max(x.access, y.access)
		bothHaveSpines := x.trunks > 0 && y.trunks > 0
		stated := facts[a].planes.Total()+facts[b].planes.Total() > 0
		if x.network == y.network && bothHaveSpines && sameSize && !stated {
			isPlane[a], isPlane[b] = true, true
		}
	})
	// The planes of separate halls get the same names, since they take the same host ports.
	firstPorts := map[string][]string{}
	first := make([]string, len(facts))
	for i := range facts {
		if isPlane[i] {
			first[i] = slices.MinFunc(facts[i].ports.Values(), portname.Compare)
			firstPorts[d.fabrics[i].network] = append(firstPorts[d.fabrics[i].network], first[i])
		}
	}
	for network, ports := range firstPorts {
		slices.SortFunc(ports, portname.Compare)
		firstPorts[network] = slices.Compact(ports)
	}
	for i := range facts {
		if ports := firstPorts[d.fabrics[i].network]; isPlane[i] && len(ports) > 1 {
			n, _ := slices.BinarySearchFunc(ports, first[i], portname.Compare)
			d.fabrics[i].plane = strconv.Itoa(n + 1)
		}
	}
}

// eachFabricPair visits the pairs of fabrics that each host is on.
func (d *Design) eachFabricPair(visit func(a, b int32)) {
	var fabrics []int32
	for i := range d.devices {
		if d.devices[i].tier != tierHost {
			continue
		}
		fabrics = fabrics[:0]
		for _, link := range d.linksOf(int32(i)) {
			l := d.links[link]
			fabric := d.devices[l.high].fabric
			if l.kind != linkAccess || len(fabrics) == mostHostLinks || slices.Contains(fabrics, fabric) {
				continue
			}
			for _, other := range fabrics {
				visit(other, fabric)
			}
			fabrics = append(fabrics, fabric)
		}
	}
}
