package health

import (
	"math"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Measures are what a cable showed, whether or not that was a fault.
type Measures struct {
	Cable *fabric.Cable
	// Growth is by end, for the ends whose error counters were read twice.
	Growth map[*snapshot.Port]*report.Growth
	// Soak is the shortest time for which an end was watched. An end counts only the errors that it receives.
	Soak time.Duration
	// LightDBm and BER hold the worst lane of each end that gives one.
	LightDBm, BER []float64
	// MarginDB is how far the light stays above its low alarm at the worse end. It is infinite where that is not known.
	MarginDB float64
}

// Measure gives the measures of each cable whose health is judged. Outside an acceptance it gives only soaks.
func Measure(f *fabric.Fabric) []Measures {
	acceptance := f.Options.Profile.Acceptance
	if !acceptance && !slices.ContainsFunc(f.Devices, wasReadTwice) {
		return nil
	}
	var all []Measures
	for l := range linksOf(f) {
		m := Measures{Cable: l.cable, MarginDB: math.Inf(1)}
		for i, p := range l.ends {
			m.addGrowth(p, l.histories[i], acceptance)
			if acceptance {
				m.addSignal(l, p)
			}
		}
		if l.cable != nil && (acceptance || m.Growth != nil) {
			all = append(all, m)
		}
	}
	return all
}

// wasReadTwice reports whether two of a device's readings are from the same kind of source, as those of a soak must be.
func wasReadTwice(d *fabric.Device) bool {
	for i, later := range d.Readings {
		if slices.ContainsFunc(d.Readings[:i], func(earlier *snapshot.Reading) bool { return countAlike(earlier, later) }) {
			return true
		}
	}
	return false
}

func (m *Measures) addSignal(l *link, p *fabric.Port) {
	if ber, known := worstBER(p); known {
		m.BER = append(m.BER, ber)
	}
	own := l.cages.lanesOf(p)
	if rx := rangeOf(own, rxOf); rx.lowLane > 0 {
		m.LightDBm = append(m.LightDBm, rx.low)
		m.MarginDB = min(m.MarginDB, rx.low-l.rxLimits(p, own.module).lowAlarm)
	}
}

// addGrowth takes the soak from the two readings in the snapshot. In an acceptance, the baseline may be the first of them.
func (m *Measures) addGrowth(p *fabric.Port, h history, acceptance bool) {
	g := soakOf(p, history{now: h.now})
	if g == nil && acceptance && len(h.before) > 0 {
		g = soakOf(p, h)
	}
	if g == nil {
		return
	}
	if m.Growth == nil {
		m.Growth, m.Soak = map[*snapshot.Port]*report.Growth{}, g.Interval
	}
	m.Growth[p.Facts], m.Soak = g, min(m.Soak, g.Interval)
}

// soakOf is nil unless an error counter was read twice.
func soakOf(p *fabric.Port, h history) *report.Growth {
	var errors *uint64
	var interval time.Duration
	for _, counter := range errorCounters {
		g := h.growth(counter.of)
		if !g.known {
			continue
		}
		interval = max(interval, g.interval)
		if errors == nil || g.count > *errors {
			errors = new(g.count)
		}
	}
	if errors == nil {
		return nil
	}
	var pauses []counterOf
	if p.Facts.Counters != nil {
		for _, listed := range p.Facts.Counters.PFC {
			pauses = append(pauses, pausesOf(listed.Priority, "received"), pausesOf(listed.Priority, "sent"))
		}
	}
	return &report.Growth{
		Interval: interval, Errors: errors, Drops: h.sum(rxDiscards, txDiscards), Pauses: h.sum(pauses...), Marks: h.sum(ecnMarks),
		RxGbps: h.gbps(rxBytes), TxGbps: h.gbps(txBytes),
	}
}

// sum adds up the growth of counters. It is nil where none is known.
func (h history) sum(counters ...counterOf) *uint64 {
	var total uint64
	known := false
	for _, of := range counters {
		g := h.growth(of)
		total, known = total+g.count, known || g.known
	}
	if !known {
		return nil
	}
	return &total
}

func (h history) gbps(bytes counterOf) *float64 {
	g := h.growth(bytes)
	if !g.known || g.interval <= 0 {
		return nil
	}
	return new(float64(g.count) * 8 / 1e9 / g.interval.Seconds())
}

func rxDiscards(c *snapshot.Counters) snapshot.Counter { return c.RxDiscards }

func txDiscards(c *snapshot.Counters) snapshot.Counter { return c.TxDiscards }

func ecnMarks(c *snapshot.Counters) snapshot.Counter {
	if c.RDMA == nil {
		return snapshot.Counter{}
	}
	return c.RDMA.ECNMarked
}
