package placement

import (
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// traysInNVL72 is the base size of a block of such racks, even while a tray is out.
const traysInNVL72 = 18

var nvl72Model = regexp.MustCompile(`(?i)NVL[ -]?72|GB[23]00`)

// HasDomains reports whether any host is, or should be, in an NVLink domain or a super pod.
func (t *Topology) HasDomains() bool {
	return slices.ContainsFunc(t.Hosts, func(h Host) bool { return h.Domain.State != "" })
}

// UnknownDomains names the hosts of a rack-scale model whose domain nothing gives. It is empty if there are none.
func (t *Topology) UnknownDomains() []plan.Text {
	return remarkOn("unknown", t.hostsIn(report.DomainUnknown))
}

// OutsideDomains names the hosts that are not in their domain, nor in any other that is known.
func (t *Topology) OutsideDomains() []plan.Text {
	return remarkOn("outside", t.hostsIn(report.DomainOutside))
}

func (t *Topology) hostsIn(state report.DomainState) []string {
	var names []string
	for _, host := range t.Hosts {
		if host.Domain.State == state {
			names = append(names, host.Name)
		}
	}
	return names
}

// remarkOn says why some hosts cannot be placed, or nothing if there are none.
func remarkOn(reason string, names []string) []plan.Text {
	if len(names) == 0 {
		return nil
	}
	return []plan.Text{message.New("domain.hosts-"+reason, "count", len(names), "hosts", words.SomeOf(names))}
}

// Blocks are the sets of hosts that a job should stay within: each domain, and each group of the hosts that need none.
// A host that should be in a domain and is in none that is known is in no block. size is what a whole block holds.
func (t *Topology) Blocks() (blocks []HostGroup, size int) {
	var sizes []int
	places := map[string]int{}
	var ofDomains []int
	for _, group := range t.Groups {
		if group.Tier > 1 {
			break
		}
		var others []int
		for _, i := range group.Members {
			switch domain := t.Hosts[i].Domain; {
			case domain.State == "":
				others = append(others, i)
			case domain.Name != "":
				if _, listed := places[domain.Name]; !listed {
					places[domain.Name] = len(blocks)
					ofDomains = append(ofDomains, len(blocks))
					blocks = append(blocks, HostGroup{Name: domain.Name, Tier: 1, Parent: -1})
				}
				block := &blocks[places[domain.Name]]
				block.Members = append(block.Members, i)
			}
		}
		if len(others) > 0 {
			group.Members = others
			blocks = append(blocks, group)
		}
	}
	census := t.countDomains()
	for _, at := range ofDomains {
		slices.Sort(blocks[at].Members)
		sizes = append(sizes, census.wholeSize(t, blocks[at]))
	}
	if len(sizes) == 0 {
		return blocks, t.PlannedGroupSize
	}
	// The size that most hosts' domains have, as for groups: one rack that is split must not shrink the blocks of a hall.
	var usual tally.Tally[int]
	for _, size := range slices.Backward(slices.Sorted(slices.Values(sizes))) {
		for range size {
			usual.Add(size)
		}
	}
	size, _ = usual.Top()
	return blocks, size
}

// domainCensus counts the hosts that the plan puts in each domain, and lists the domains in each rack.
type domainCensus struct {
	hosts   tally.Tally[string]
	inRacks map[[2]string][]string
}

func (t *Topology) countDomains() *domainCensus {
	c := &domainCensus{inRacks: map[[2]string][]string{}}
	for _, host := range t.Hosts {
		c.hosts.Add(strings.ToLower(host.planned.Domain))
		if name := host.Domain.Name; name != "" {
			rack := [2]string{host.planned.Room, host.planned.Rack}
			c.inRacks[rack] = sortedSet(append(c.inRacks[rack], name))
		}
	}
	return c
}

// wholeSize is how many hosts a domain has when none is out.
func (c *domainCensus) wholeSize(t *Topology, block HostGroup) int {
	size := max(len(block.Members), c.hosts.Count(strings.ToLower(block.Name)))
	d := t.Hosts[block.Members[0]].planned
	fillsRack := len(c.inRacks[[2]string{d.Room, d.Rack}]) <= 1
	if d.Rack == "" {
		fillsRack = 2*size > traysInNVL72
	}
	if fillsRack && nvl72Model.MatchString(d.Model) {
		return max(size, traysInNVL72)
	}
	return size
}
