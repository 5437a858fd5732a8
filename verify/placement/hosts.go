package placement

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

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
	host := Host{Name: name, GPUs: b.opts.GPUs}
	if d.Host != nil {
		host.GPUs = cmp.Or(d.Host.GPUCount, len(affinity.GPUs), host.GPUs)
	}
	host.GPUs = shareGPUs(ports, places, host.GPUs)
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
		if !b.switches.has(leaf) {
			continue
		}
		if rails := b.design.Rails(leaf); len(rails) == 1 {
			p.Rail = &rails[0]
		}
		p.Leaf = leaf
		host.NICs = append(host.NICs, p.Attachment)
	}
	slices.SortStableFunc(host.NICs, compareRails)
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
		p := computePort{Attachment: Attachment{Port: end.Port}, row: row, end: end, atZ: end.Device == b.report.Plan.Links[row].Z.Device}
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
		return cmp.Or(compareRails(x.Attachment, y.Attachment), portname.Compare(x.Port, y.Port))
	})
	return ports
}

// placeRails gives each port its place, and returns the number of places. A host that has most of the network's
// rails keeps gaps for the rest, and one with fewer is another kind of machine.
func (b *topologyBuilder) placeRails(ports []computePort) int {
	for i := 1; i < len(ports); i++ {
		if ports[i].place = ports[i-1].place; ports[i].Rail == nil || compareRails(ports[i-1].Attachment, ports[i].Attachment) != 0 {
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

// mostGPUs bounds what a plan or a flag can make of one host.
const mostGPUs = 1024

// shareGPUs gives each port its GPUs, and returns their number. Where the plan names a port's GPU,
// it serves that and the unnamed ones after it. Otherwise GPUs and rails are matched in order.
func shareGPUs(ports []computePort, places, count int) int {
	var named []int
	for _, p := range ports {
		if p.end.GPU == nil || *p.end.GPU < 0 || *p.end.GPU >= mostGPUs {
			named = nil
			break
		}
		named = report.WithRail(named, *p.end.GPU)
	}
	first := 0
	if named != nil {
		last, step := named[len(named)-1], 1
		if len(named) > 1 {
			step = named[1] - named[0]
		}
		if named[0] == 1 {
			first = 1 // sheets that people write often count from 1
		}
		count = cmp.Or(count, last-first+step)
	} else if ports[0].Rail != nil {
		count = cmp.Or(count, places)
	}
	count = min(count, mostGPUs)
	for i := range ports {
		p := &ports[i]
		from := p.place * count / places
		to := max(from+1, (p.place+1)*count/places)
		if named != nil {
			from, to = *p.end.GPU-first, count
			if next := slices.Index(named, *p.end.GPU) + 1; next < len(named) {
				to = named[next] - first
			}
		}
		for gpu := from; gpu < min(to, count); gpu++ {
			p.GPUs = append(p.GPUs, gpu)
		}
	}
	return count
}

// followPaths takes the host's own word on the port's NIC and GPU.
func (p *computePort) followPaths(paths []report.Path, cable int, a *report.Affinity) {
	for _, path := range paths {
		if path.Cable != cable {
			continue
		}
		// A matrix without its legend calls the NICs NIC0 and so on.
		if path.NIC >= 0 && !strings.HasPrefix(a.NICs[path.NIC].Name, "NIC") {
			p.RDMAName = cmp.Or(p.RDMAName, a.NICs[path.NIC].Name)
		}
		if path.Rail != nil && path.GPU >= 0 && len(p.GPUs) == 1 && a.GPUs[path.GPU].Index != nil {
			p.GPUs[0] = *a.GPUs[path.GPU].Index
		}
	}
}

// rdmaDevice matches the names that only an RDMA device bears. One such as ibp24s0 may be an IPoIB interface's alone.
var rdmaDevice = regexp.MustCompile(`^((mlx[45]|hns|ionic|erdma|hfi1)_(bond_)?\d+|(bnxt_re|irdma)\d+|roce[psoP]\w+)$`)

// rdmaName is the name that a port's device gave, or "".
func rdmaName(facts *snapshot.Port) string {
	switch {
	case facts == nil:
		return ""
	case facts.Detail != nil && facts.Detail.RDMAName != "":
		return facts.Detail.RDMAName
	case rdmaDevice.MatchString(facts.Name):
		return facts.Name
	}
	return ""
}

func (p *computePort) plannedRDMAName(link *plan.Link) string {
	column := "a_rdma_name"
	if p.atZ {
		column = "z_rdma_name"
	}
	if link.Extra[column] == "" && rdmaDevice.MatchString(p.Port) {
		return p.Port
	}
	return link.Extra[column]
}
