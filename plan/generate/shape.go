package generate

import (
	"cmp"
	"math"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// shape is the arithmetic of one network. The counts of switches are those of one plane.
type shape struct {
	tiers int
	// A unit is hostsPerUnit hosts on leavesPerUnit leaves, with linksPerLeaf links from each host to each.
	hostsPerUnit, leavesPerUnit, linksPerLeaf, units int
	downCages, uplinks                               int // of a leaf
	unitsPerPod, pods, spinesPerPod                  int
	spineDown, spineUp                               int
	// podsAbreast pods serve the same units: one, or one for each rail.
	podsAbreast int
	// coresPerGroup cores join the spines that have the same place in their pods.
	coresPerGroup int
	// groupLinks is the number of links between two groups of a Dragonfly+.
	groupLinks int
}

func (s shape) links(hosts int) int {
	return hosts*s.leavesPerUnit*s.linksPerLeaf + s.units*s.leavesPerUnit*s.uplinks + s.pods*s.spinesPerPod*s.spineUp
}

// shapeFor sizes the network. When it does not fit, the error says what would.
func (n *network) shapeFor(hosts int) (shape, error) {
	s, fault := n.size(hosts)
	if fault.IsZero() {
		return s, nil
	}
	fits := func(changed network, hosts int) bool {
		_, fault := changed.size(hosts)
		return fault.IsZero()
	}
	var remedies []plan.Text
	if most := n.mostHosts(hosts); most > 0 {
		remedies = append(remedies, message.New("generate.try-hosts", "hosts", most))
	}
	for _, radix := range []int{8, 16, 32, 36, 40, 48, 64, 128, 144, 256, 512, 1024} {
		changed := *n
		changed.Radix = radix
		if n.SpineRadix > 0 {
			changed.SpineRadix = max(n.SpineRadix, radix)
		}
		if radix > n.Radix && fits(changed, hosts) {
			remedies = append(remedies, message.New("generate.try-key", "key", "radix", "value", radix))
			break
		}
	}
	if n.Tiers > 0 && n.Design != designDragonfly {
		changed := *n
		changed.Tiers = 0
		if s, fault := changed.size(hosts); fault.IsZero() {
			remedies = append(remedies, message.New("generate.try-key", "key", "tiers", "value", s.tiers))
		}
	}
	if len(remedies) == 0 {
		return s, message.Error("generate.no-fit", "network", n.name, "fault", fault)
	}
	options := remedies[0]
	for _, next := range remedies[1:] {
		options = message.New("generate.or", "first", options, "second", next)
	}
	return s, message.Error("generate.no-fit-but", "network", n.name, "fault", fault, "options", options)
}

// mostHosts is the largest number of hosts below a limit that fits, or 0.
func (n *network) mostHosts(limit int) int {
	s, _ := n.size(limit)
	if s.hostsPerUnit == 0 {
		return 0
	}
	for hosts := (limit - 1) / s.hostsPerUnit * s.hostsPerUnit; hosts > 0; hosts -= s.hostsPerUnit {
		changed := s
		changed.units = hosts / s.hostsPerUnit
		if n.sizeUpperTiers(&changed).IsZero() {
			return hosts
		}
	}
	return 0
}

// size fills the leaves with as many hosts as fit, and then sizes the tiers above. The text says what does not fit.
func (n *network) size(hosts int) (shape, plan.Text) {
	ports := n.NICs * n.sides / n.Planes
	s := shape{leavesPerUnit: ports, linksPerLeaf: 1, podsAbreast: 1}
	if n.podForEachRail {
		s.podsAbreast = ports
	}
	if n.Design == designTopOfRack {
		s.leavesPerUnit = 1
		if n.DualHomed && n.Planes%2 == 1 {
			s.leavesPerUnit = 2
		}
		s.linksPerLeaf = ports / s.leavesPerUnit
	}
	cages := func(hosts int) int { return ceilDiv(hosts*s.linksPerLeaf, n.Breakout) }
	uplinks := func(hosts int) int {
		if n.Tiers == 1 {
			return 0
		}
		return ceilRatio(float64(hosts*s.linksPerLeaf)*float64(n.speed), n.Oversubscription*float64(n.uplinkSpeed))
	}
	if n.shapeIsOpen && s.leavesPerUnit == 1 && n.Design != designDragonfly && cages(hosts) <= n.Radix {
		s.tiers = 1
		s.hostsPerUnit = hosts
		s.units = 1
		s.downCages = cages(hosts)
		return s, plan.Text{}
	}
	most := n.Radix * n.Breakout / s.linksPerLeaf
	for most > 0 && cages(most)+uplinks(most) > n.Radix {
		most--
	}
	if want := max(n.HostsPerUnit, 1); want > most {
		return s, message.New("generate.leaf-full",
			"hosts", want, "down", cages(want), "up", uplinks(want), "radix", n.Radix, "most", most)
	}
	s.hostsPerUnit = cmp.Or(n.HostsPerUnit, most)
	together := max(n.unitsBuiltTogether, 1)
	s.units = ceilDiv(hosts, s.hostsPerUnit*together) * together
	s.downCages = cages(s.hostsPerUnit)
	s.uplinks = uplinks(s.hostsPerUnit)
	fault := n.sizeUpperTiers(&s)
	return s, fault
}

func (n *network) spineRadix() int { return cmp.Or(n.SpineRadix, n.Radix) }

// sizeUpperTiers takes two tiers if they hold the leaves and the spec allows it, and otherwise pods under cores, or groups.
func (n *network) sizeUpperTiers(s *shape) plan.Text {
	leaves, radix := s.units*s.leavesPerUnit, n.spineRadix()
	if n.Tiers == 1 {
		s.tiers = 1
		if s.units > 1 {
			return message.New("generate.one-tier", "most", s.hostsPerUnit)
		}
		return plan.Text{}
	}
	counts := divisors(s.uplinks)
	if n.Spines > 0 {
		if !slices.Contains(counts, n.Spines) {
			return message.New("generate.spines-uneven", "uplinks", s.uplinks, "spines", n.Spines, "fit", counts)
		}
		counts = []int{n.Spines}
	}
	mayBeOnePod := n.UnitsPerPod == 0 || n.UnitsPerPod >= s.units || n.Tiers == 2
	if n.Design != designDragonfly && n.Tiers != 3 && mayBeOnePod {
		// The fewest spines among which each leaf's uplinks divide evenly.
		for _, spines := range counts {
			if down := leaves * s.uplinks / spines; down <= radix {
				s.tiers = 2
				s.pods = 1
				s.unitsPerPod = s.units
				s.spinesPerPod = spines
				s.spineDown = down
				s.spineUp = 0
				return plan.Text{}
			}
		}
		if n.Tiers == 2 {
			return message.New("generate.spine-full", "leaves", leaves, "need", leaves*s.uplinks/slices.Max(counts), "radix", radix)
		}
	}
	if fault := n.sizePods(s, counts); !fault.IsZero() {
		return fault
	}
	if n.Design == designDragonfly {
		s.tiers = 2
		if s.pods < 2 {
			return message.New("generate.one-group")
		}
		s.groupLinks = s.spinesPerPod * s.spineUp / (s.pods - 1)
		if s.groupLinks == 0 {
			return message.New("generate.groups", "groups", s.pods, "links", s.spinesPerPod*s.spineUp)
		}
		return plan.Text{}
	}
	s.tiers = 3
	for _, cores := range divisors(s.spineUp) {
		if s.pods*s.spineUp/cores <= radix {
			s.coresPerGroup = cores
			return plan.Text{}
		}
	}
	return message.New("generate.core-full", "pods", s.pods, "radix", radix)
}

// sizePods makes pods as large as a spine allows, and then uses the fewest spines.
func (n *network) sizePods(s *shape, spineCounts []int) plan.Text {
	ports := func(units, spines int) (down, up int) {
		down = units * s.leavesPerUnit / s.podsAbreast * s.uplinks / spines
		return down, ceilRatio(float64(down), n.SpineOversubscription)
	}
	fits := func(units, spines int) bool {
		down, up := ports(units, spines)
		return down+up <= n.spineRadix()
	}
	mostSpines := slices.Max(spineCounts)
	most := 0
	for fits(most+1, mostSpines) {
		most++
	}
	if want := max(n.UnitsPerPod, 1); want > most {
		down, up := ports(want, mostSpines)
		return message.New("generate.pod-full", "units", want, "down", down, "up", up, "radix", n.spineRadix(), "most", most)
	}
	// A third tier, or a second group, needs two pods to join.
	s.unitsPerPod = cmp.Or(n.UnitsPerPod, min(most, ceilDiv(s.units, 2)))
	s.pods = ceilDiv(s.units, s.unitsPerPod) * s.podsAbreast
	s.spinesPerPod = spineCounts[slices.IndexFunc(spineCounts, func(spines int) bool { return fits(s.unitsPerPod, spines) })]
	s.spineDown, s.spineUp = ports(s.unitsPerPod, s.spinesPerPod)
	return plan.Text{}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// ceilRatio forgives the rounding in a ratio such as 2.67.
func ceilRatio(a, b float64) int { return max(1, int(math.Ceil(a/b-0.01))) }

func divisors(n int) []int {
	var all []int
	for d := 1; d <= n; d++ {
		if n%d == 0 {
			all = append(all, d)
		}
	}
	return all
}
