package traffic

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/report"
)

// test is a result laid over the network.
type test struct {
	report.Test
	// ends are the sender and the receiver, or one NIC of each host of a collective.
	ends []*routes.NIC
	// route is nil for a test that cannot be judged, and problem then says why. It leads back too if the traffic did.
	route   routes.Route
	problem problem
	// unknown is the name that was not found.
	unknown string
	network string
	// round is the same for tests of one run that name the same round.
	round int
	// rate is nil unless the test measured the rate of a flow, or failed to.
	rate *observation
}

// problem is why a test cannot be judged, as the catalogue spells it.
type problem string

const (
	cutShort    problem = "cut"
	noFigure    problem = "no-figure"
	unknownEnd  problem = "unknown"
	unnamedEnd  problem = "unnamed"
	noRoute     problem = "no-route"
	tooFast     problem = "too-fast"
	noYardstick problem = "no-limit"
)

func hasTests(r *snapshot.Reading) bool { return r.Fabric != nil && len(r.Fabric.Tests) > 0 }

// readTests lists the results in an order that the order of arguments does not change, and leaves out copies.
func (a *analysis) readTests() {
	readings := slices.DeleteFunc(slices.Clone(a.fabric.Evidence), func(r *snapshot.Reading) bool { return !hasTests(r) })
	slices.SortStableFunc(readings, func(a, b *snapshot.Reading) int { return cmp.Compare(a.Source.Location, b.Source.Location) })
	count := 0
	for _, r := range readings {
		count += len(r.Fabric.Tests)
	}
	type identity struct {
		round, from, to, row int32
		hasRate              bool
	}
	seen := make(map[identity]bool, count)
	find, rounds := newFinder(a.fabric, a.net), map[[2]string]int{}
	tests := make([]test, 0, count)
	for _, r := range readings {
		for i := range r.Fabric.Tests {
			t := test{Test: report.Test{Result: &r.Fabric.Tests[i], File: r.Source.Location, Judgement: report.TestUnjudged}}
			find.place(&t)
			t.round = numberOf(rounds, [2]string{cmp.Or(t.Result.Run, t.File), t.Result.Round})
			if t.route != nil && t.Path != report.AmongHosts && (t.Result.Round != "" || t.Result.Row > 0) {
				id := identity{int32(t.round), int32(t.ends[0].ID), int32(t.ends[1].ID), int32(t.Result.Row), t.Result.Gbps != nil}
				if seen[id] {
					continue
				}
				seen[id] = true
			}
			tests = append(tests, t)
			a.tests = append(a.tests, &tests[len(tests)-1])
		}
	}
}

// numberOf numbers keys from 0, in the order in which they come.
func numberOf[K comparable](numbers map[K]int, key K) int {
	number, known := numbers[key]
	if !known {
		number = len(numbers)
		numbers[key] = number
	}
	return number
}

// appendAt adds an item to one of some lists, and adds lists as needed.
func appendAt[T any](lists [][]T, at int, item T) [][]T {
	for len(lists) <= at {
		lists = append(lists, nil)
	}
	lists[at] = append(lists[at], item)
	return lists
}

// rounds groups the flows that ran together.
func (a *analysis) rounds() [][]*test {
	var rounds [][]*test
	for _, t := range a.tests {
		if t.route != nil && t.Result.Round != "" && t.Path != report.AmongHosts {
			rounds = appendAt(rounds, t.round, t)
		}
	}
	return rounds
}

// finder finds the NICs and the switches that results name.
type finder struct {
	fabric *fabric.Fabric
	net    *routes.Network
	nicsOf map[*fabric.Device][]*routes.NIC
	byLID  map[int]*routes.NIC
	// byAddress is built on first use.
	byAddress map[string]*fabric.Port
	found     map[snapshot.TestEnd]*routes.NIC
}

func newFinder(f *fabric.Fabric, net *routes.Network) *finder {
	find := &finder{
		fabric: f, net: net, nicsOf: map[*fabric.Device][]*routes.NIC{}, byLID: map[int]*routes.NIC{},
		found: make(map[snapshot.TestEnd]*routes.NIC, len(net.NICs)),
	}
	for _, nic := range net.NICs {
		find.nicsOf[nic.Port.Device] = append(find.nicsOf[nic.Port.Device], nic)
		if nic.LID != 0 {
			fabric.Claim(find.byLID, nic.LID, nic)
		}
	}
	return find
}

// place finds a test's ends and its route, or its problem.
func (find *finder) place(t *test) {
	result := t.Result
	isFlow := result.Collective == nil || result.A != snapshot.TestEnd{}
	if isFlow {
		find.placeFlow(t)
	} else {
		find.placeCollective(t)
	}
	hasFigure := result.Gbps != nil || result.LatencyUS != nil || !isFlow && collectiveRate(result.Collective) != nil
	switch {
	case result.CutShort && !result.Failed:
		t.problem = cutShort
	case t.problem == "" && !hasFigure && !result.Failed:
		t.problem = noFigure
	}
	if t.problem != "" {
		t.route = nil
		return
	}
	t.network = networkOf(find.fabric, t.ends[0].Port)
}

func networkOf(f *fabric.Fabric, p *fabric.Port) string {
	if p.Cable == nil || p.Cable.Row < 0 {
		return ""
	}
	return f.Design.Network(p.Cable.Row)
}

func (find *finder) placeFlow(t *test) {
	result := t.Result
	t.A, t.Z = asEndpoint(result.A), asEndpoint(result.Z)
	from, to := find.nic(result.A), find.nic(result.Z)
	if from == nil || to == nil {
		missing := t.A
		if from != nil {
			missing = t.Z
		}
		t.problem, t.unknown = unknownEnd, strings.TrimSpace(missing.Device+" "+missing.Port)
		if missing.Device == "" {
			t.problem = unnamedEnd
		}
		return
	}
	t.ends, t.A, t.Z = []*routes.NIC{from, to}, from.Port.Endpoint(), to.Port.Endpoint()
	t.route = find.net.RouteVia(from, to, find.switches(result.Path))
	if t.route == nil {
		t.problem = noRoute
		return
	}
	t.Path, t.LinkGbps = kindOf(from, to, t.route), float64(t.route.Mbps())/1000
	if result.BothWays {
		t.route = append(t.route, find.net.Route(to, from)...)
	}
	// Such a figure is in another unit, or adds up both directions, or never left the host.
	const margin = 1.1
	portGbps := float64(max(from.Out.Mbps, fabric.ReadSpeed(from.Out.From, from.Out.To))) / 1000
	if result.Gbps != nil && portGbps > 0 && *result.Gbps > margin*portGbps {
		t.problem = tooFast
	}
}

// placeCollective lets one NIC stand for each host, since the output does not say which NICs carried the traffic.
func (find *finder) placeCollective(t *test) {
	t.Path = report.AmongHosts
	for _, name := range t.Result.Collective.Hosts {
		nics := find.nicsOf[find.fabric.Named(name)]
		if len(nics) == 0 {
			t.ends, t.problem, t.unknown = nil, unknownEnd, name
			return
		}
		t.ends, t.route = append(t.ends, nics[0]), append(t.route, nics[0].Out.Hop)
	}
	if len(t.ends) == 0 {
		t.problem = unnamedEnd
	}
}

func asEndpoint(end snapshot.TestEnd) report.Endpoint {
	name := cmp.Or(end.Device, end.Address)
	if name == "" && end.LID != 0 {
		name = "LID " + strconv.Itoa(end.LID)
	}
	return report.Endpoint{Device: name, Port: end.Port}
}

func kindOf(from, to *routes.NIC, route routes.Route) report.PathKind {
	const hopsOfTwoTiers = 4
	rack := from.Port.Device.Rack()
	switch {
	case len(route) > hopsOfTwoTiers:
		return report.AcrossCores
	case from.Leaf != to.Leaf:
		return report.AcrossSpines
	case rack != "" && rack == to.Port.Device.Rack():
		return report.SameRack
	}
	return report.SameLeaf
}

func (find *finder) nic(end snapshot.TestEnd) *routes.NIC {
	nic, known := find.found[end]
	if !known {
		nic = cmp.Or(find.nicByName(end), find.net.NIC(find.portAt(end.Address)), find.byLID[end.LID])
		find.found[end] = nic
	}
	return nic
}

func (find *finder) nicByName(end snapshot.TestEnd) *routes.NIC {
	d := find.fabric.Named(end.Device)
	if d == nil {
		return find.net.NIC(find.portAt(end.Device))
	}
	nics := find.nicsOf[d]
	if end.Port == "" && len(nics) == 1 {
		return nics[0]
	}
	for _, nic := range nics {
		if strings.EqualFold(nic.Port.Name, end.Port) || strings.EqualFold(nic.Port.Label(), end.Port) {
			return nic
		}
	}
	return find.net.NIC(d.Port(end.Port))
}

// switches finds those of a trace. A hop that did not answer, or that is a host, is left out.
func (find *finder) switches(path []string) []*routes.Switch {
	var switches []*routes.Switch
	for _, hop := range path {
		d := find.fabric.Named(hop)
		if d == nil {
			d = find.fabric.ByID[hop]
		}
		if d == nil && find.portAt(hop) != nil {
			d = find.portAt(hop).Device
		}
		if s := find.net.Switch(d); s != nil {
			switches = append(switches, s)
		}
	}
	return switches
}

// portAt finds the one port that has an IP address, or nil.
func (find *finder) portAt(address string) *fabric.Port {
	if address == "" {
		return nil
	}
	if find.byAddress == nil {
		find.byAddress = find.fabric.PortsByAddress()
	}
	return find.byAddress[strings.ToLower(address)]
}
