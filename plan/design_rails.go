package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
)

// Two or three ports on as many leaves are as likely a bond on a redundant pair as they are rails.
const fewestInferredRails = 4

// findRails gives each host's link a rail. It infers rails only in a network where the plan states none.
func (d *Design) findRails() {
	// The host links of each network that states no rail, host by host.
	unstated := map[string][]int32{}
	stated := map[string]bool{}
	for i := range d.devices {
		if d.devices[i].tier != tierHost {
			continue
		}
		for _, link := range d.linksOf(int32(i)) {
			if d.links[link].kind != linkAccess {
				continue
			}
			network := d.Network(int(link))
			if rail, ok := d.statedRail(int(link)); ok {
				d.links[link].rail = int32(rail)
				stated[network] = true
			} else if !stated[network] {
				unstated[network] = append(unstated[network], link)
			}
		}
	}
	for network, links := range unstated {
		if !stated[network] {
			d.inferRails(links)
		}
	}
	d.findLeafRails()
}

// statedRail is the rail in a link's column, or in a port name such as "rail3".
func (d *Design) statedRail(link int) (int, bool) {
	if rail := d.plan.Links[link].Rail; rail != nil {
		return *rail, *rail >= 0 && *rail < 1<<16
	}
	if port := d.lowEnd(link).Port; len(port) > 4 && strings.EqualFold(port[:4], "rail") {
		rail, err := strconv.ParseUint(strings.TrimLeft(port[4:], " -_"), 10, 16)
		return int(rail), err == nil
	}
	return 0, false
}

// inferRails tries each plane by itself, as with two-port NICs, and then the network as a whole, as when
// each NIC has its own plane.
func (d *Design) inferRails(links []int32) {
	planes := map[string][]int32{}
	for _, link := range links {
		plane := d.Plane(int(link))
		planes[plane] = append(planes[plane], link)
	}
	found := false
	for _, part := range planes {
		found = d.numberRails(part) || found
	}
	if !found && len(planes) > 1 {
		d.numberRails(links)
	}
}

// numberRails numbers the ports of fully cabled hosts in order, and keeps the numbers as rails if nearly
// every link then lands on a leaf of its own number. The few that do not are for lint to report.
func (d *Design) numberRails(links []int32) bool {
	var hosts [][]int32
	var widths tally.Tally[int]
	for start, i := 0, 1; i <= len(links); i++ {
		if i == len(links) || d.links[links[i]].low != d.links[links[start]].low {
			hosts = append(hosts, links[start:i])
			if i-start >= fewestInferredRails {
				widths.Add(i - start)
			}
			start = i
		}
	}
	width, full := widths.Top()
	if full < 2 {
		return false
	}
	rails := make(map[int32]int32, len(links))
	byPort := map[string]int32{} // the rail of each port name, or noRail if hosts differ
	for _, host := range hosts {
		if len(host) != width {
			continue
		}
		slices.SortFunc(host, d.compareHostPorts)
		for rail, link := range host {
			rails[link] = int32(rail)
			port := d.lowEnd(int(link)).Port
			if before, seen := byPort[port]; !seen {
				byPort[port] = int32(rail)
			} else if before != int32(rail) {
				byPort[port] = noRail
			}
		}
	}
	if !d.leavesAgree(links, rails) {
		return false
	}
	for _, host := range hosts {
		for _, link := range host {
			if rail, ok := rails[link]; ok {
				d.links[link].rail = rail
			} else if rail, ok := byPort[d.lowEnd(int(link)).Port]; ok && 2*len(host) > width {
				// A host with far fewer links is another kind of machine that happens to share port names.
				d.links[link].rail = rail
			}
		}
	}
	return true
}

// leavesAgree reports whether four in five of the numbered links have the number that is commonest on their leaf.
func (d *Design) leavesAgree(links []int32, rails map[int32]int32) bool {
	leaves := map[int32]*tally.Tally[int32]{}
	for _, link := range links {
		rail, numbered := rails[link]
		if !numbered {
			continue
		}
		leaf := d.links[link].high
		if leaves[leaf] == nil {
			leaves[leaf] = new(tally.Tally[int32])
		}
		leaves[leaf].Add(rail)
	}
	agree := 0
	for _, numbers := range leaves {
		if _, count := numbers.Top(); count > 1 {
			agree += count
		}
	}
	return tally.FourFifths.Reached(agree, len(rails))
}

func (d *Design) compareHostPorts(a, b int32) int {
	x, y := d.lowEnd(int(a)), d.lowEnd(int(b))
	if x.GPU != nil && y.GPU != nil && *x.GPU != *y.GPU {
		return cmp.Compare(*x.GPU, *y.GPU)
	}
	return portname.CompareAdapters(x.Port, y.Port)
}

// findLeafRails gives a leaf each rail that has over half as many links on it as its commonest rail.
func (d *Design) findLeafRails() {
	var votes tally.Tally[int32]
	for i := range d.devices {
		if !d.devices[i].isSwitch {
			continue
		}
		votes.Reset()
		for _, link := range d.linksOf(int32(i)) {
			if l := d.links[link]; l.rail != noRail {
				votes.Add(l.rail)
			}
		}
		_, most := votes.Top()
		for n, rail := range votes.Values() {
			if tally.MoreThanHalf.Reached(votes.Counts()[n], most) {
				d.devices[i].rails = append(d.devices[i].rails, int(rail))
			}
		}
		slices.Sort(d.devices[i].rails)
	}
}
