package fabric

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// keepWorseMeasurements gives each port the worst BER, light and temperature among its readings of one time. No two
// measurements are quite equal, so they cannot dispute each other as settings do. But a good one must not hide a bad one.
func (f *Fabric) keepWorseMeasurements() {
	for p := range f.EachPort {
		if len(p.Device.portSources) < 2 {
			continue
		}
		var last *snapshot.Reading
		for r, facts := range p.eachReading {
			if facts.Counters != nil || facts.Optic != nil {
				last = r
			}
		}
		for r, facts := range p.eachReading {
			if last != nil && r != last && facts.Oper != snapshot.Down && !replaces(last, r) {
				keepWorse(p.Facts, facts)
			}
		}
	}
}

// keepWorse copies each part of merged that it changes, since the snapshot may share that part.
func keepWorse(merged, other *snapshot.Port) {
	if merged.Counters != nil && other.Counters != nil {
		counters := *merged.Counters
		counters.PreFECBER = higher(counters.PreFECBER, other.Counters.PreFECBER)
		merged.Counters = &counters
	}
	if merged.Optic != nil && other.Optic != nil && !Conflict(merged.Optic.Serial, other.Optic.Serial) {
		merged.Optic = worseOptic(*merged.Optic, other.Optic)
	}
}

func worseOptic(optic snapshot.Optic, other *snapshot.Optic) *snapshot.Optic {
	optic.TemperatureC = higher(optic.TemperatureC, other.TemperatureC)
	// One command may list the lanes of a cage, and another those of one leg.
	if len(optic.Lanes) != len(other.Lanes) {
		return &optic
	}
	optic.Lanes = slices.Clone(optic.Lanes)
	for i, lane := range other.Lanes {
		kept := &optic.Lanes[i]
		kept.RxMW, kept.TxMW = lower(kept.RxMW, lane.RxMW), lower(kept.TxMW, lane.TxMW)
		kept.PreFECBER = higher(kept.PreFECBER, lane.PreFECBER)
	}
	return &optic
}

// higher and lower choose between two measurements, either of which may be unknown.

func higher(a, b *float64) *float64 {
	if a == nil || b != nil && *b > *a {
		return b
	}
	return a
}

func lower(a, b *float64) *float64 {
	if a == nil || b != nil && *b < *a {
		return b
	}
	return a
}
