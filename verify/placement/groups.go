package placement

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
)

// HostGroup is hosts that share their leaves or, higher up, groups that share the switches above them.
type HostGroup struct {
	// Name is that of its first switch. A group that only links between equals join, as in a dragonfly, has none
	// of its own and is called "fabric-1" and so on.
	Name string
	// Tier is 1 for a group of hosts, and one more at each step up.
	Tier     int
	Switches []string
	// Members are indexes into the topology's Hosts at tier 1, and into its Groups above.
	Members []int
	// Parent is an index into the topology's Groups, or -1.
	Parent int
}

// switchGraph holds the links between the switches of the compute network.
type switchGraph struct {
	tiers map[string]int
	links [][2]string
	// up lists the switches of a higher tier that each is cabled to, and island is one name for all that are joined.
	up     map[string][]string
	island map[string]string
}

func newSwitchGraph() switchGraph {
	return switchGraph{tiers: map[string]int{}, up: map[string][]string{}, island: map[string]string{}}
}

func (g *switchGraph) add(name string, design *plan.Design) { g.tiers[name], _ = design.Tier(name) }

func (g *switchGraph) has(name string) bool {
	_, ok := g.tiers[name]
	return ok
}

func (g *switchGraph) link(a, z string) { g.links = append(g.links, [2]string{a, z}) }

// finish keeps the links whose two ends were added. It numbers the switches in the order of their names,
// since numbers sort far quicker than names.
func (g *switchGraph) finish() {
	names := slices.Sorted(maps.Keys(g.tiers))
	numbers, tiers, peers := make(map[string]int, len(names)), make([]int, len(names)), make([][]int, len(names))
	for i, name := range names {
		numbers[name], tiers[i] = i, g.tiers[name]
	}
	for _, link := range g.links {
		a, hasA := numbers[link[0]]
		z, hasZ := numbers[link[1]]
		if hasA && hasZ {
			peers[a], peers[z] = append(peers[a], z), append(peers[z], a)
		}
	}
	g.links = nil
	for i, name := range names {
		peers[i] = sortedSet(peers[i])
		var up []string
		for _, far := range peers[i] {
			if tiers[far] > tiers[i] {
				up = append(up, names[far])
			}
		}
		g.up[name] = up
	}
	reached := make([]bool, len(names))
	for start := range names {
		if reached[start] {
			continue
		}
		reached[start] = true
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			g.island[names[queue[0]]] = names[start]
			for _, far := range peers[queue[0]] {
				if !reached[far] {
					reached[far], queue = true, append(queue, far)
				}
			}
		}
	}
}

func (g *switchGraph) above(switches []string) []string {
	var above []string
	for _, name := range switches {
		above = append(above, g.up[name]...)
	}
	return sortedSet(above)
}

func (g *switchGraph) islands(switches []string) []string {
	islands := make([]string, len(switches))
	for i, name := range switches {
		islands[i] = g.island[name]
	}
	return sortedSet(islands)
}

func sortedSet[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}

// groupHosts builds the trees over the layout, and remarks on what does not fit them.
func (t *Topology) groupHosts(layout *switchGraph) {
	leaves, planned := make([][]string, len(t.Hosts)), make([][]string, len(t.Hosts))
	for i, host := range t.Hosts {
		leaves[i], planned[i] = host.leaves, host.plannedLeaves
	}
	t.PlannedGroupSize = usualSize(clusterBySwitches(planned))
	groups := clusterBySwitches(leaves)
	working := t.switches.tiersAbove(groups)
	if tops := len(working[len(working)-1]); tops > 1 {
		t.Notes = append(t.Notes, message.New("export.islands", "count", tops))
	}
	t.listGroups(layout.tiersAbove(groups))
	var strays []string
	for _, host := range t.Hosts {
		if slices.ContainsFunc(host.NICs, func(nic Attachment) bool {
			_, own := slices.BinarySearchFunc(t.Groups[host.Group].Switches, nic.Leaf, portname.Compare)
			return !own
		}) {
			strays = append(strays, host.Name)
		}
	}
	if len(strays) > 0 {
		t.Notes = append(t.Notes, message.New("export.strays", "count", len(strays), "hosts", words.SomeOf(strays)))
	}
}

// usualSize is the size of the group that most members are in, and the larger of two that tie.
func usualSize(groups []HostGroup) int {
	members := map[int]int{}
	for _, group := range groups {
		members[len(group.Members)] += len(group.Members)
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(members)), func(a, b int) int { return cmp.Or(members[a]-members[b], a-b) })
}

// tiersAbove climbs from the groups of hosts, until one group is left or nothing joins those that are.
func (g *switchGraph) tiersAbove(groups []HostGroup) [][]HostGroup {
	tiers := [][]HostGroup{groups}
	for top := tiers[0]; len(top) > 1; top = tiers[len(tiers)-1] {
		above := make([][]string, len(top))
		islands := make([][]string, len(top))
		climbs := false
		for i, group := range top {
			above[i] = g.above(group.Switches)
			islands[i] = g.islands(group.Switches)
			climbs = climbs || len(above[i]) > 0
		}
		if climbs {
			tiers = append(tiers, clusterBySwitches(above))
			continue
		}
		if joined := clusterBySwitches(islands); len(joined) < len(top) {
			for i := range joined {
				joined[i].Switches = nil
			}
			tiers = append(tiers, joined)
		}
		break
	}
	return tiers
}

// listGroups puts the tiers into one list, each in the order of the one above it, and names the groups.
func (t *Topology) listGroups(tiers [][]HostGroup) {
	starts := make([]int, len(tiers)+1)
	for i, tier := range tiers {
		starts[i+1] = starts[i] + len(tier)
	}
	t.Groups = make([]HostGroup, starts[len(tiers)])
	next, nameless := slices.Clone(starts), 0
	var place func(tier, index, parent int) int
	place = func(tier, index, parent int) int {
		at, group := next[tier], tiers[tier][index]
		next[tier]++
		group.Tier, group.Parent = tier+1, parent
		if len(group.Switches) > 0 {
			group.Name = group.Switches[0]
		}
		for group.Name == "" || len(group.Switches) == 0 && t.switches.has(group.Name) {
			nameless++
			group.Name = "fabric-" + strconv.Itoa(nameless)
		}
		for i, member := range group.Members {
			if tier == 0 {
				t.Hosts[member].Group = at
			} else {
				group.Members[i] = place(tier-1, member, at)
			}
		}
		t.Groups[at] = group
		return at
	}
	for index := range tiers[len(tiers)-1] {
		place(len(tiers)-1, index, -1)
	}
}

// clusterBySwitches groups items by the switches that each is cabled to, in the order of their first members.
// The commonest sets found the groups, and any other joins the one that has half its switches: so a cable
// that is down does not split a group, and one that strays does not merge two.
func clusterBySwitches(sets [][]string) []HostGroup {
	keys := make([]string, len(sets))
	alike := map[string]int{}
	order := make([]int, len(sets))
	for i, set := range sets {
		keys[i], order[i] = strings.Join(set, "\x00"), i
		alike[keys[i]]++
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(alike[keys[b]], alike[keys[a]]), cmp.Compare(len(sets[b]), len(sets[a])))
	})
	founder, claimed := make([]int, len(sets)), map[string]int{}
	for _, i := range order {
		var claims []int
		for _, name := range sets[i] {
			if by, ok := claimed[name]; ok {
				claims = append(claims, by)
			}
		}
		best, count := tally.Of(claims, func(by int) int { return by }).Top()
		founder[i] = best
		if count == 0 || 2*count < len(sets[i]) && len(claims) < len(sets[i]) {
			founder[i] = i
		}
		for _, name := range sets[i] {
			if _, ok := claimed[name]; !ok {
				claimed[name] = founder[i]
			}
		}
	}
	var groups []HostGroup
	places, users := map[int]int{}, map[string][]int{}
	for i, set := range sets {
		at, ok := places[founder[i]]
		if !ok {
			at = len(groups)
			places[founder[i]] = len(groups)
			groups = append(groups, HostGroup{})
		}
		groups[at].Members = append(groups[at].Members, i)
		for _, name := range set {
			users[name] = append(users[name], at)
		}
	}
	for name, by := range users {
		at, _ := tally.Of(by, func(at int) int { return at }).Top()
		groups[at].Switches = append(groups[at].Switches, name)
	}
	for _, group := range groups {
		slices.SortFunc(group.Switches, portname.Compare)
	}
	return groups
}
