package fabric_test

import (
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

func TestAGoodMeasurementHidesNoBadOneOfTheSameTime(t *testing.T) {
	light := func(dbm float64) *snapshot.Optic {
		return &snapshot.Optic{
			Lanes:      []snapshot.Lane{{RxMW: testhall.Milliwatts(dbm)}},
			RxLimitsMW: snapshot.Thresholds{LowAlarm: testhall.Milliwatts(-10)},
		}
	}
	good := snapshot.Port{Name: "swp1", Counters: &snapshot.Counters{PreFECBER: new(1e-12)}, Optic: light(-1)}
	for name, bad := range map[string]snapshot.Port{
		"BER":   {Name: "swp1", Counters: &snapshot.Counters{PreFECBER: new(3e-4)}},
		"light": {Name: "swp1", Optic: light(-14)},
	} {
		for age, degraded := range map[time.Duration]int{-5 * time.Minute: 1, 0: 1, 5 * time.Minute: 1, 3 * time.Hour: 0} {
			h := testhall.TwoHosts()
			add := func(file string, age time.Duration, port snapshot.Port) {
				h.Extra = append(h.Extra, &snapshot.Reading{
					Name: "leaf1", Time: testhall.HallTime.Add(-age), Clock: snapshot.FileClock,
					Source: snapshot.Source{Kind: snapshot.FromFile, Location: file}, Ports: []snapshot.Port{port},
				})
			}
			add("a.txt", age, bad)
			add("b.txt", 0, good)
			if got := h.Run(t, verify.Options{}).Summary.Degraded; got != degraded {
				t.Errorf("bad %s, %v older: %d cables are degraded, want %d", name, age, got, degraded)
			}
		}
	}
}
