package health

import (
	"math"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// A fault is worse than it was when its light is this much lower, or its BER or its count this many times higher.
const worseLightDB, worseFactor = 1, 5

// Sampler reads the measures of the ports of one fabric.
type Sampler struct{ cages cages }

// NewSampler remembers which ports share a module, so it is not to outlive its fabric.
func NewSampler() Sampler { return Sampler{cages{}} }

// Sample gives the measures of a port. One that was not read has only its peer.
func (s Sampler) Sample(p *fabric.Port) report.PortSample {
	sample := report.PortSample{Time: p.Device.ReadAt(), Serial: serialOf(p)}
	if p.IsDown() {
		sample.State = "down"
	} else if p.IsUp() {
		sample.State = "up"
	}
	if p.Peer != nil {
		sample.Peer = p.Peer.Endpoint()
	}
	if p.Facts == nil {
		if p.Peer != nil && sample.Time.IsZero() {
			sample.Time = p.Peer.Device.ReadAt()
		}
		return sample
	}
	if rx := rangeOf(s.cages.lanesOf(p), rxOf); rx.lowLane > 0 {
		sample.RxDBm = new(rx.low)
	}
	if ber, known := worstBER(p); known {
		sample.BER = new(ber)
	}
	h := historyOf(p)
	// One bad frame may show in several counters, so the highest stands for all.
	for _, counter := range errorCounters {
		if c := h.highest(counter.of); c.Known() && (sample.Errors == nil || float64(c.Value) > *sample.Errors) {
			sample.Errors = new(float64(c.Value))
		}
	}
	if c := h.highest(linkDowns); c.Known() {
		sample.Flaps = new(float64(c.Value))
	} else if c := h.highest(func(c *snapshot.Counters) snapshot.Counter { return c.Transitions }); c.Known() {
		sample.Flaps = new(float64(c.Value / 2))
	}
	return sample
}

// Badness measures a kind of fault at a port, on a scale on which one more is clearly worse.
// It is not known for a kind that has no measure, or where the facts are lacking.
func (s Sampler) Badness(kind string, p *fabric.Port) (badness float64, known bool) {
	if p.Facts == nil {
		return 0, false
	}
	inFactors := func(value float64) (float64, bool) { return math.Log(value) / math.Log(worseFactor), value > 0 }
	daily := func(g growth) (float64, bool) { return inFactors(float64(g.count) / max(g.interval.Hours()/24, 1)) }
	h := historyOf(p)
	switch kind {
	case report.KindSpeed:
		const clearlySlower = 0.9
		return math.Log(float64(p.Facts.SpeedMbps)) / math.Log(clearlySlower), p.Facts.SpeedMbps > 0
	case report.KindOptics:
		rx := rangeOf(s.cages.lanesOf(p), rxOf)
		return -rx.low / worseLightDB, rx.lowLane > 0
	case report.KindBER:
		ber, _ := worstBER(p)
		return inFactors(ber)
	case report.KindFlapping:
		return daily(flapsOf(p, h))
	case report.KindErrors:
		var most growth
		for _, counter := range errorCounters {
			most = worse(most, h.growth(counter.of))
		}
		return daily(most)
	}
	return 0, false
}
