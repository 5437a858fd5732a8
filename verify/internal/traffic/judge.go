package traffic

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/report"
)

// measure is a figure that tests give. Each is judged, and traced to a cause, apart from the others.
type measure uint8

const (
	rate measure = iota
	latency
	busRate
)

// The limits that apply where the contract sets none.
const (
	// leastOfLink leaves room for the headers of small packets.
	leastOfLink   = 0.85
	leastOfMedian = 0.9
	// mostLatency is a multiple of the median.
	mostLatency = 2.1
	// fewestForMedian is how many tests it takes for their median to be a yardstick.
	fewestForMedian = 3
)

// tolerance is the share of the median below which a value is slow.
func (m measure) tolerance() float64 {
	if m == latency {
		return 1 / mostLatency
	}
	return leastOfMedian
}

// observation is one measure of one test. Its values are higher for a better result, so a latency is held as its inverse.
type observation struct {
	test  *test
	route routes.Route
	value float64
	// least is the limit. usual is the least that a good path gives, which is lower in a hall that is slow everywhere.
	least, usual float64
	state        state
	// suspects are those that could account for a slow observation.
	suspects []*suspect
}

type state uint8

const (
	unjudged state = iota
	fast
	shared
	slow
	// slowLikeAll is slow, but no slower than the rest of a hall that is slow everywhere.
	slowLikeAll
)

// inquiry holds the observations of one measure, and what follows from them.
type inquiry struct {
	*analysis
	measure measure
	all     []*observation
	groups  [][]*observation
	// cleared marks the links that a fast test is known to have crossed, and fastOn counts the fast tests of each other hop.
	cleared []bool
	fastOn  map[*routes.Hop]int
	// culprits account for the slow tests, but for the isolated ones.
	culprits []*suspect
	isolated []*observation
}

// likeness is the same for tests that should give the same figure.
type likeness struct {
	network, tool, collective string
	path                      report.PathKind
	linkGbps                  float64
	bothWays                  bool
	hosts, ranks              int
	bytes                     int64
}

func (t *test) likeness() likeness {
	like := likeness{network: t.network, tool: t.Result.Tool, path: t.Path, linkGbps: t.LinkGbps, bothWays: t.Result.BothWays}
	if like.path == report.SameRack {
		like.path = report.SameLeaf
	}
	if c := t.Result.Collective; c != nil {
		like.collective, like.hosts, like.ranks, like.bytes = c.Name, len(t.ends), c.Ranks, c.Bytes
	}
	return like
}

func collectiveRate(c *snapshot.Collective) *float64 {
	if c.BusGBytesPerS != nil {
		return c.BusGBytesPerS
	}
	return c.AlgorithmGBytesPerS
}

// valueOf reports false for a test that does not give the measure. A test that failed has a rate of 0.
func (m measure) valueOf(t *test) (float64, bool) {
	result := t.Result
	switch {
	case t.route == nil || (m == busRate) != (t.Path == report.AmongHosts):
		return 0, false
	case result.Failed:
		return 0, m != latency
	case m == busRate:
		return *collectiveRate(result.Collective), true
	case m == rate && result.Gbps != nil:
		return *result.Gbps, true
	case m == latency && result.LatencyUS != nil && *result.LatencyUS > 0:
		// The queues of other traffic say nothing of a link.
		isQueued := t.UnderLoad || t.rate != nil && t.rate.state == shared
		return 1 / *result.LatencyUS, !isQueued
	}
	return 0, false
}

// observe holds each test against its limit.
func (a *analysis) observe(m measure) *inquiry {
	q := &inquiry{analysis: a, measure: m}
	index := map[likeness]int{}
	for _, t := range a.tests {
		value, given := m.valueOf(t)
		if !given {
			continue
		}
		o := &observation{test: t, route: t.route, value: value}
		if m == rate {
			t.rate = o
		}
		if m == latency && !t.Result.BothWays {
			o.route = slices.Concat(t.route, a.net.Route(t.ends[1], t.ends[0]))
		}
		q.all, q.groups = append(q.all, o), appendAt(q.groups, numberOf(index, t.likeness()), o)
	}
	for _, group := range q.groups {
		least := q.leastOf(group)
		for _, o := range group {
			o.least, o.usual = least, least
			switch {
			case o.value < least || o.value == 0:
				o.state = slow
			case least > 0:
				o.state = fast
			}
		}
	}
	return q
}

// contract is the least value that the profile allows a test, or 0 if it sets none.
func (q *inquiry) contract(t *test) float64 {
	switch {
	case q.measure == rate:
		return max(q.limits.ThroughputGbps, q.limits.ThroughputPercent/100*t.LinkGbps)
	case q.measure == busRate:
		return q.limits.BusGBytesPerS
	case q.limits.LatencyUS > 0:
		return 1 / q.limits.LatencyUS
	}
	return 0
}

// leastOf is the limit for like tests, or 0 if there is nothing to hold them against.
func (q *inquiry) leastOf(group []*observation) float64 {
	least := q.contract(group[0].test)
	if least > 0 {
		return least
	}
	if q.measure == rate {
		least = leastOfLink * group[0].test.LinkGbps
	}
	values := valuesOf(group, func(o *observation) bool { return o.value > 0 && !o.test.UnderLoad })
	if len(values) < fewestForMedian {
		return least
	}
	return max(least, q.measure.tolerance()*median(values))
}

// valuesOf gives the values of some observations, in rising order.
func valuesOf(observations []*observation, takes func(*observation) bool) []float64 {
	values := make([]float64, 0, len(observations))
	for _, o := range observations {
		if takes(o) {
			values = append(values, o.value)
		}
	}
	slices.Sort(values)
	return values
}

func median(sorted []float64) float64 { return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2 }

// findSlowEverywhere sets apart the tests that are slow because all like them are. No cable is to blame for those.
// It reports whether there are any.
func (q *inquiry) findSlowEverywhere() (found bool) {
	for _, group := range q.groups {
		if !isSlowEverywhere(group) {
			continue
		}
		found = true
		usual := q.measure.tolerance() * median(valuesOf(group, func(o *observation) bool { return o.state != shared }))
		for _, o := range group {
			o.usual = usual
			if o.state != fast && o.value >= usual {
				o.state = slowLikeAll
			}
		}
	}
	return found
}

// isSlowEverywhere reports whether three NICs in four have mostly slow tests, and no one host or leaf is in all of those.
func isSlowEverywhere(group []*observation) bool {
	slowTests := 0
	for _, o := range group {
		if o.state == slow {
			slowTests++
		}
	}
	if slowTests < fewestForMedian || 2*slowTests < len(valuesOf(group, func(o *observation) bool { return o.state != shared })) {
		return false
	}
	balance, slowAt := map[*routes.NIC]int{}, map[*fabric.Device]int{}
	for _, o := range group {
		var devices []*fabric.Device
		for _, nic := range o.test.ends {
			switch o.state {
			case slow:
				balance[nic]++
				devices = appendNew(appendNew(devices, nic.Port.Device), nic.Leaf.Device)
			case fast:
				balance[nic]--
			}
		}
		for _, d := range devices {
			slowAt[d]++
			if slowAt[d] == slowTests {
				return false
			}
		}
	}
	slowNICs := 0
	for _, surplus := range balance {
		if surplus >= 0 {
			slowNICs++
		}
	}
	return 4*slowNICs >= 3*len(balance)
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// judgeTests gives each test the worst judgement of its measures.
func (q *inquiry) judgeTests() {
	for _, o := range q.all {
		t := o.test
		if q.measure == rate {
			t.LeastGbps = rounded(o.least)
		}
		switch {
		case t.Result.Failed:
			t.Judgement = report.TestFailed
		case o.state == slow || o.state == slowLikeAll:
			t.Judgement = report.TestSlow
		case t.Judgement != report.TestUnjudged:
		case o.state == shared:
			t.Judgement = report.TestShared
		case o.state == fast && (t.rate == nil || t.rate.state == fast):
			t.Judgement = report.TestFast
		}
	}
}
