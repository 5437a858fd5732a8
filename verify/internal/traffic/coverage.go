package traffic

import (
	"math"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// A link's exposure is minus the logarithm of the chance that no test crossed it. So the exposures of tests add up,
// and a link on a known path has an infinite one.
const (
	// enoughExposure leaves a chance of 1%.
	enoughExposure = 2 * math.Ln10
	// doubtedExposure is asked of the links that a slow test may have crossed.
	doubtedExposure = 2 * enoughExposure
)

// exposureOf is what one test gives a link that it crosses with this probability.
func (a *analysis) exposureOf(chance float64) float64 {
	if a.fabric.Options.Profile.Sprayed && chance < 1 {
		return enoughExposure / 2 // a sprayed flow crosses every link, and more than two add nothing
	}
	return -math.Log1p(-chance)
}

// expose adds what some tests on one hop give its links.
func (a *analysis) expose(exposures []float64, h *routes.Hop, tests int) {
	each, last := 0.0, -1.0
	for i, l := range h.Links {
		if h.Chances[i] != last {
			each, last = a.exposureOf(h.Chances[i]), h.Chances[i]
		}
		exposures[l.ID] += float64(tests) * each
	}
}

// exposures gives each link's, by the tests whose rate says something about it.
func (a *analysis) exposures() []float64 {
	q := a.rate
	tests := make([]int, a.net.Hops)
	var hops []*routes.Hop
	count := func(h *routes.Hop) {
		if tests[h.ID] == 0 {
			hops = append(hops, h)
		}
		tests[h.ID]++
	}
	blamed := q.blamedLinks()
	isOpen := func(h *routes.Hop) bool { return h.IsKnown() && !q.cleared[h.Links[0].ID] }
	for _, o := range q.all {
		if o.state == unjudged || o.state == shared {
			continue
		}
		// A slow test shows only its culprit, unless that lies where its path is not known.
		showsAll := o.state != slow || !slices.ContainsFunc(o.route, isOpen)
		showsAll = showsAll && !o.test.Result.Failed
		for _, h := range o.route {
			if showsAll || h.IsKnown() && blamed[h.Links[0].ID] {
				count(h)
			}
		}
	}
	exposures := make([]float64, len(a.net.Links))
	for _, h := range hops {
		a.expose(exposures, h, tests[h.ID])
	}
	return exposures
}

// blamedLinks marks both directions of the cables of the culprits that are beyond doubt.
func (q *inquiry) blamedLinks() []bool {
	blamed := make([]bool, len(q.net.Links))
	for _, s := range q.culprits {
		if !s.isSettled() {
			continue
		}
		for _, l := range s.links {
			blamed[l.ID], blamed[l.Reverse.ID] = true, true
		}
	}
	return blamed
}

// coverage counts the cables in scope by their less exposed direction, and lists those that fall short.
func (a *analysis) coverage(exposures []float64) (c report.TrafficCoverage, untested []int) {
	sprayed := a.fabric.Options.Profile.Sprayed
	leastExposure := enoughExposure
	for _, l := range a.net.Links {
		if l.Reverse.ID < l.ID || !inScope(l) {
			continue
		}
		exposure := min(exposures[l.ID], exposures[l.Reverse.ID])
		isKnown := math.IsInf(exposure, 1)
		if l.IsUplink() {
			c.Uplinks++
			leastExposure = min(leastExposure, exposure)
		} else {
			c.HostCables++
		}
		switch {
		case isKnown && l.IsUplink():
			c.UplinksTested++
		case isKnown:
			c.HostCablesTested++
		case exposure >= enoughExposure && !sprayed:
			c.UplinksLikely++
		default:
			untested = append(untested, l.LowerEnd().Cable.Index)
		}
	}
	c.Text = coverageText(c, sprayed)
	if leastExposure > 0 && leastExposure < enoughExposure && !sprayed {
		percent := math.Floor(-1000*math.Expm1(-leastExposure)) / 10
		c.Text = words.Sentences(c.Text, message.New("traffic.covers-rest", "percent", percent))
	}
	slices.Sort(untested)
	return c, slices.Compact(untested)
}

func coverageText(c report.TrafficCoverage, sprayed bool) plan.Text {
	hosts := message.New("traffic.covers-hosts", "tested", c.HostCablesTested, "count", c.HostCables)
	var uplinks plan.Text
	switch {
	case c.Uplinks == 0:
	case sprayed && c.UplinksTested < c.Uplinks:
		uplinks = message.New("traffic.covers-sprayed", "count", c.Uplinks-c.UplinksTested)
	case c.UplinksLikely == 0:
		uplinks = message.New("traffic.covers-known", "tested", c.UplinksTested, "count", c.Uplinks)
	case c.UplinksTested == 0:
		uplinks = message.New("traffic.covers-likely", "likely", c.UplinksLikely, "count", c.Uplinks)
	default:
		uplinks = message.New("traffic.covers-both", "tested", c.UplinksTested, "likely", c.UplinksLikely, "count", c.Uplinks)
	}
	return words.Sentences(hosts, uplinks)
}

func coverageRows(c report.TrafficCoverage) []report.Coverage {
	uplinks := c.UplinksTested + c.UplinksLikely
	rows := []report.Coverage{
		{Check: "throughput-hosts", Title: message.New("traffic.check-hosts"), Checked: c.HostCablesTested, Of: c.HostCables},
		{Check: "throughput-uplinks", Title: message.New("traffic.check-uplinks"), Checked: uplinks, Of: c.Uplinks},
	}
	return slices.DeleteFunc(rows, func(row report.Coverage) bool { return row.Of == 0 })
}
