package health

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// How much congestion is worth a line.
const (
	pausesListed = 3
	// A host stands out when its rate is this many times the median host's, and at least one a second.
	standOutFactor = 10
	// A leaf is lopsided when one uplink carries this share of all that they send.
	lopsidedShare = 0.9
)

// checkCongestion informs of how traffic behaved between two readings. It fails nothing.
func checkCongestion(f *fabric.Fabric) check.Outcome {
	if f.Baseline == nil && !slices.ContainsFunc(f.Devices, (*fabric.Device).HasPortsTwice) {
		return check.Outcome{}
	}
	var (
		pauses  []pauseGrowth
		uplinks = map[*fabric.Device][]uplinkGrowth{}
		hosts   = make([]map[*fabric.Device]growth, len(rdmaCounters))
	)
	for l := range linksOf(f) {
		for i, p := range l.ends {
			h := l.histories[i]
			if !h.isReadTwice() {
				continue
			}
			pauses = append(pauses, pausesAt(p, h)...)
			if l.isJoined() && p.Device.Role == plan.Leaf && p.Peer.Device.Tier() > 1 {
				uplinks[p.Device] = append(uplinks[p.Device], uplinkGrowth{p, h.growth(txBytes)})
			}
			addRDMA(hosts, p.Device, h)
		}
	}
	findings := fastestPauses(pauses)
	for _, d := range f.Devices {
		findings = append(findings, lopsided(d, uplinks[d], f.Options.Profile.Effective().TrafficBytes)...)
	}
	return check.Outcome{Findings: append(findings, standingOut(hosts)...)}
}

type pauseGrowth struct {
	at        *fabric.Port
	priority  *int
	direction string
	growth
}

// pausesAt gives the priority and direction whose pauses grew most at a port, if any did.
func pausesAt(p *fabric.Port, h history) []pauseGrowth {
	var most pauseGrowth
	for _, listed := range p.Facts.Counters.PFC {
		for _, direction := range [...]string{"received", "sent"} {
			if g := h.growth(pausesOf(listed.Priority, direction)); g.count > most.count {
				most = pauseGrowth{p, listed.Priority, direction, g}
			}
		}
	}
	if most.count == 0 {
		return nil
	}
	return []pauseGrowth{most}
}

func pausesOf(priority *int, direction string) counterOf {
	return func(c *snapshot.Counters) snapshot.Counter {
		for _, pauses := range c.PFC {
			switch {
			case (pauses.Priority == nil) != (priority == nil) || priority != nil && *pauses.Priority != *priority:
			case direction == "sent":
				return pauses.Sent
			default:
				return pauses.Received
			}
		}
		return snapshot.Counter{}
	}
}

func fastestPauses(pauses []pauseGrowth) []report.Finding {
	slices.SortStableFunc(pauses, func(a, b pauseGrowth) int { return cmp.Compare(b.perSecond(), a.perSecond()) })
	var findings []report.Finding
	for i, g := range pauses[:min(len(pauses), pausesListed)] {
		priority := message.New("congestion.all-priorities")
		if g.priority != nil {
			priority = message.New("congestion.priority", "priority", *g.priority)
		}
		text := message.New("congestion.pauses-"+g.direction, "port", g.at.Text(), "count", g.count, "priority", priority,
			"period", g.period(), "rank", i+1, "ports", len(pauses))
		findings = append(findings, check.PortFinding(report.KindPFCPauses, report.Info, g.at, text))
	}
	return findings
}

type uplinkGrowth struct {
	at *fabric.Port
	growth
}

func lopsided(leaf *fabric.Device, uplinks []uplinkGrowth, leastBytes uint64) []report.Finding {
	if len(uplinks) < 2 || slices.ContainsFunc(uplinks, func(u uplinkGrowth) bool { return !u.known }) {
		return nil
	}
	total := 0.0
	for _, u := range uplinks {
		total += float64(u.count)
	}
	busiest := slices.MaxFunc(uplinks, func(a, b uplinkGrowth) int { return cmp.Compare(a.count, b.count) })
	if busiest.count == 0 || busiest.count < leastBytes || float64(busiest.count) < lopsidedShare*total {
		return nil
	}
	text := message.New("congestion.lopsided", "port", busiest.at.Text(), "percent", int(100*float64(busiest.count)/total),
		"uplinks", len(uplinks), "period", busiest.period())
	return []report.Finding{check.DeviceFinding(report.KindUplinkImbalance, report.Info, leaf, "", text)}
}

var rdmaCounters = []struct {
	name string
	of   func(*snapshot.RDMA) snapshot.Counter
}{
	{"retransmits", func(r *snapshot.RDMA) snapshot.Counter { return r.Retransmits }},
	{"ecn-marked", func(r *snapshot.RDMA) snapshot.Counter { return r.ECNMarked }},
	{"cnp-sent", func(r *snapshot.RDMA) snapshot.Counter { return r.CNPSent }},
	{"cnp-received", func(r *snapshot.RDMA) snapshot.Counter { return r.CNPReceived }},
}

// addRDMA adds a port's growth to its host's sum for each counter.
func addRDMA(hosts []map[*fabric.Device]growth, host *fabric.Device, h history) {
	for i, counter := range rdmaCounters {
		g := h.growth(func(c *snapshot.Counters) snapshot.Counter {
			if c.RDMA == nil {
				return snapshot.Counter{}
			}
			return counter.of(c.RDMA)
		})
		if !g.known {
			continue
		}
		if hosts[i] == nil {
			hosts[i] = map[*fabric.Device]growth{}
		}
		g.count += hosts[i][host].count
		hosts[i][host] = g
	}
}

func standingOut(byCounter []map[*fabric.Device]growth) []report.Finding {
	const fewestHosts = 3
	var findings []report.Finding
	for i, hosts := range byCounter {
		if len(hosts) < fewestHosts {
			continue
		}
		var rates []float64
		for _, g := range hosts {
			rates = append(rates, g.perSecond())
		}
		slices.Sort(rates)
		median, name := rates[(len(rates)-1)/2], rdmaCounters[i].name
		for host, g := range hosts {
			if rate := g.perSecond(); rate >= max(1, standOutFactor*median) {
				text := message.New("congestion.rdma", "device", host.Name,
					"count", g.count, "what", message.New("congestion.count-"+name),
					"period", g.period(), "rate", oneDecimal(rate), "median", oneDecimal(median))
				findings = append(findings, check.DeviceFinding(report.KindRDMACongestion, report.Info, host, name, text))
			}
		}
	}
	return findings
}
