package job

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

// rail is a set of NICs that talk to each other. NCCL moves data between rails inside a host, over NVLink.
// In a network without rails the number is -1, and any NIC may talk to any other.
type rail struct {
	network, plane string
	number         int
}

func railOf(f *fabric.Fabric, c *fabric.Cable) rail {
	if c == nil || c.Row < 0 {
		return rail{number: -1}
	}
	number, known := f.Design.Rail(c.Row)
	if !known {
		number = -1
	}
	return rail{f.Design.Network(c.Row), f.Design.Plane(c.Row), number}
}

func gpuNetworks(f *fabric.Fabric) map[string][]int {
	return placement.GPUNetworks(f.Plan, f.Design, func(row int) bool { return !portname.SaysManagement(f.Design.Network(row)) })
}

// isForGPUs reports whether the plan puts a host's port on a network of the GPUs. A plan without switches has only those.
func (j *Job) isForGPUs(p *fabric.Port) bool {
	if p.PlannedPeer() == nil || p.IsManagement() {
		return false
	}
	_, found := j.gpuNetworks[j.f.Design.Network(p.Cable.Row)]
	return found || len(j.gpuNetworks) == 0
}

// findPaths takes the cables that traffic crosses as they are plugged, and those that it would cross if they were right.
func (j *Job) findPaths() {
	j.net, j.Cables = routes.New(j.f), map[*fabric.Cable]bool{}
	j.nics = j.nicsByHost(j.net)
	for _, d := range j.Hosts {
		for _, p := range d.Ports {
			if j.isForGPUs(p) {
				j.Cables[p.Cable] = true
			}
		}
	}
	for _, l := range j.uplinksBetween(j.net, j.nics) {
		j.Cables[l.From.Cable], j.Cables[l.To.Cable] = true, true
	}
	isOut := func(c *fabric.Cable) bool {
		return c != nil && (c.Status == report.Down || c.Status == report.Miswired)
	}
	if slices.ContainsFunc(j.f.AllCables, isOut) {
		planned := routes.AsPlanned(j.f)
		for _, l := range j.uplinksBetween(planned, j.nicsByHost(planned)) {
			if isOut(l.From.Cable) {
				j.Cables[l.From.Cable] = true
			}
		}
	}
	delete(j.Cables, nil)
}

func (j *Job) nicsByHost(net *routes.Network) map[*fabric.Device][]*routes.NIC {
	nics := map[*fabric.Device][]*routes.NIC{}
	for _, nic := range net.NICs {
		if j.isForGPUs(nic.Port) {
			nics[nic.Port.Device] = append(nics[nic.Port.Device], nic)
		}
	}
	return nics
}

// uplinksBetween lists the links between switches that the NICs of each rail may use to reach each other.
func (j *Job) uplinksBetween(net *routes.Network, nics map[*fabric.Device][]*routes.NIC) []*routes.Link {
	type leafOnRail struct {
		rail
		leaf *routes.Switch
	}
	// One NIC stands for its leaf, except as a destination in a forwarding table, which has a way for each.
	sources, destinations, taken := map[rail][]*routes.NIC{}, map[rail][]*routes.NIC{}, map[leafOnRail]bool{}
	for _, d := range j.Hosts {
		for _, nic := range nics[d] {
			at := leafOnRail{railOf(j.f, nic.Port.Cable), nic.Leaf}
			if !taken[at] {
				sources[at.rail] = append(sources[at.rail], nic)
			}
			if !taken[at] || nic.LID != 0 {
				destinations[at.rail] = append(destinations[at.rail], nic)
			}
			taken[at] = true
		}
	}
	crossed := map[*routes.Hop]bool{}
	for rail, from := range sources {
		for _, a := range from {
			for _, z := range destinations[rail] {
				for _, hop := range net.Route(a, z) {
					crossed[hop] = true
				}
			}
		}
	}
	var uplinks []*routes.Link
	for hop := range crossed {
		if len(j.Hosts) > 1 && len(hop.Links) > 0 && hop.Links[0].IsUplink() {
			uplinks = append(uplinks, hop.Links...)
		}
	}
	return uplinks
}

// describePaths spells the way from each NIC of one host to the NIC of another on the same rail.
func (j *Job) describePaths(a, z *fabric.Device) []plan.Text {
	var lines []plan.Text
	unpaired := slices.Clone(j.nics[z])
	for _, from := range j.nics[a] {
		onRail := railOf(j.f, from.Port.Cable)
		i := slices.IndexFunc(unpaired, func(to *routes.NIC) bool { return railOf(j.f, to.Port.Cable) == onRail })
		if i < 0 {
			continue
		}
		to := unpaired[i]
		unpaired = slices.Delete(unpaired, i, i+1)
		route := j.net.Route(from, to)
		if route == nil || from.Down || to.Down {
			lines = append(lines, message.New("diagnose.no-route", "from", from.Port.Text(), "to", to.Port.Text()))
			continue
		}
		steps := []plan.Text{message.Verbatim(from.Port.Text())}
		for _, hop := range route[:len(route)-1] {
			steps = append(steps, switchesAfter(hop))
		}
		lines = append(lines, words.Join(append(steps, message.Verbatim(to.Port.Text())), func(first, next plan.Text) plan.Text {
			return message.New("diagnose.step", "first", first, "next", next)
		}))
	}
	return lines
}

func switchesAfter(hop *routes.Hop) plan.Text {
	var names []string
	for _, l := range hop.Links {
		names = append(names, l.To.Device.Name)
	}
	slices.SortFunc(names, portname.Compare)
	names = slices.Compact(names)
	if len(names) == 1 {
		return message.Verbatim(names[0])
	}
	return message.New("diagnose.one-of", "count", len(names), "first", names[0], "last", names[len(names)-1])
}
