package placement

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// computePort is one of a host's rows in the plan, with what was seen of it.
type computePort struct {
	Attachment
	row   int
	end   plan.End
	facts *snapshot.Port
	// atZ says that the host is the row's Z end.
	atZ bool
	// place is its rail's place among those that the host should have.
	place int
}

func (b *topologyBuilder) host(name string, d *report.Device, rows []int) Host {
	ports := b.computePorts(rows)
	places := b.placeRails(ports)
	affinity := d.Affinity()
	count := affinity.GPUCount
	// Cards with ports of their own are asked one by one, so those that were read may not be all.
	if count > 0 && d.Host.GPUCount == 0 && affinity.GPUs[0].Port != "" {
		count = max(count, cmp.Or(b.opts.GPUs, places))
	}
	host := Host{Name: name, GPUs: shareGPUs(ports, places, cmp.Or(count, b.opts.GPUs)), Domain: d.Domain, seen: d}
	for i := range ports {
		p := &ports[i]
		p.RDMAName = rdmaName(p.facts)
		if cable, inScope := b.cables[&b.report.Plan.Links[p.row]]; inScope {
			p.followPaths(d.Paths, cable, &affinity)
		}
		if given := b.opts.RDMANames; len(given) == len(ports) {
			p.RDMAName = cmp.Or(p.RDMAName, given[i])
		} else if len(given) == places && len(ports) < places {
			p.RDMAName = cmp.Or(p.RDMAName, given[p.place])
		}
		p.RDMAName = cmp.Or(p.RDMAName, p.plannedRDMAName(&b.report.Plan.Links[p.row]))
		leaf, ofZ := b.peers(p.row)
		if p.atZ {
			leaf = ofZ
		}
		_, planned, _ := b.design.Ends(p.row)
		host.plannedLeaves = append(host.plannedLeaves, planned.Device)
		if !b.switches.has(leaf) {
			host.leaves = append(host.leaves, planned.Device)
			continue
		}
		host.leaves = append(host.leaves, leaf)
		if rails := b.design.Rails(leaf); len(rails) == 1 {
			p.Rail = &rails[0]
		}
		p.Leaf = leaf
		host.NICs = append(host.NICs, p.Attachment)
	}
	slices.SortStableFunc(host.NICs, compareRails)
	host.leaves, host.plannedLeaves = sortedSet(host.leaves), sortedSet(host.plannedLeaves)
	return host
}

func compareRails(x, y Attachment) int {
	rail := func(a Attachment) int {
		if a.Rail == nil {
			return -1
		}
		return *a.Rail
	}
	return cmp.Compare(rail(x), rail(y))
}

// computePorts are in the order of their planned rails.
func (b *topologyBuilder) computePorts(rows []int) []computePort {
	ports := make([]computePort, len(rows))
	for i, row := range rows {
		end, _, _ := b.design.Ends(row)
		p := computePort{
			Attachment: Attachment{Port: end.Port, plannedIP: end.IP}, row: row, end: end, atZ: end.Device == b.report.Plan.Links[row].Z.Device,
		}
		if rail, ok := b.design.Rail(row); ok {
			p.Rail = &rail
		}
		if c := b.cable(row); c != nil && p.atZ {
			p.facts = c.Z.Facts
		} else if c != nil {
			p.facts = c.A.Facts
		}
		ports[i] = p
	}
	slices.SortFunc(ports, func(x, y computePort) int {
		return cmp.Or(compareRails(x.Attachment, y.Attachment), portname.CompareAdapters(x.Port, y.Port))
	})
	return ports
}

// placeRails gives each port its place, and returns the number of places. A host that has most of the network's
// rails keeps gaps for the rest, and one with fewer is another kind of machine.
func (b *topologyBuilder) placeRails(ports []computePort) int {
	for i := 1; i < len(ports); i++ {
		ports[i].place = ports[i-1].place
		if ports[i].Rail == nil || compareRails(ports[i-1].Attachment, ports[i].Attachment) != 0 {
			ports[i].place++
		}
	}
	own := ports[len(ports)-1].place + 1
	if ports[0].Rail == nil || 2*own <= len(b.rails) {
		return own
	}
	for i := range ports {
		ports[i].place, _ = slices.BinarySearch(b.rails, *ports[i].Rail)
	}
	return len(b.rails)
}

// followPaths takes the host's own word on the port's NIC and GPU.
func (p *computePort) followPaths(paths []report.Path, cable int, a *report.Affinity) {
	for _, path := range paths {
		if path.Cable != cable {
			continue
		}
		if path.NIC >= 0 {
			p.RDMAName = cmp.Or(p.RDMAName, a.NICs[path.NIC].RDMAName())
		}
		if path.Rail != nil && path.GPU >= 0 && len(p.GPUs) == 1 && a.GPUs[path.GPU].Index != nil {
			p.GPUs[0] = *a.GPUs[path.GPU].Index
		}
	}
}

// rdmaName is the name that a port's device gave, or "".
func rdmaName(facts *snapshot.Port) string {
	switch {
	case facts == nil:
		return ""
	case facts.Detail != nil && facts.Detail.RDMAName != "":
		return facts.Detail.RDMAName
	case portname.IsRDMADevice(facts.Name):
		return facts.Name
	}
	return ""
}

func (p *computePort) plannedRDMAName(link *plan.Link) string {
	column := "a_rdma_name"
	if p.atZ {
		column = "z_rdma_name"
	}
	if link.Extra[column] == "" && portname.IsRDMADevice(p.Port) {
		return p.Port
	}
	return link.Extra[column]
}
