package verify

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// gapsInSoak says where a soak did not take place. It takes two readings of the counters, by one transport.
func gapsInSoak(f *fabric.Fabric, s *snapshot.Snapshot, start time.Time) []report.NotChecked {
	if start.IsZero() || s == nil {
		return nil
	}
	gap := report.NotChecked{Reason: "soak-incomplete", Required: true}
	devices := slices.DeleteFunc(readOnce(s, start), func(name string) bool { return !needsSoak(f, f.Named(name)) })
	cables := unwatched(f, start)
	switch {
	case len(devices) > 0:
		gap.About = report.SubjectOf(devices...)
		gap.Message = message.New("gap.soak-devices", "count", len(devices), "devices", words.SomeOf(devices))
	case len(cables) > 0:
		for _, c := range cables {
			gap.About += report.SubjectOf(c.Subject())
		}
		gap.Message = message.New("gap.soak-cables", "count", len(cables), "port", cables[0].A.Text())
	default:
		return nil
	}
	return []report.NotChecked{gap}
}

// isExempt reports whether a cable is in a network of which an acceptance asks no soak.
func isExempt(f *fabric.Fabric, c *fabric.Cable) bool {
	return f.Options.Profile.Acceptance && !f.Options.Profile.Requires(f.NetworkOf(c), "soak")
}

func needsSoak(f *fabric.Fabric, d *fabric.Device) bool {
	if d == nil || !f.Options.Profile.Acceptance {
		return true
	}
	return slices.ContainsFunc(d.Ports, func(p *fabric.Port) bool { return p.Cable != nil && !isExempt(f, p.Cable) })
}

// repeats tells whether any transport has given a second reading since the soak began.
type repeats struct {
	kinds []snapshot.SourceKind
	twice bool
}

func (r *repeats) add(reading *snapshot.Reading) {
	r.twice = r.twice || slices.Contains(r.kinds, reading.Source.Kind)
	r.kinds = append(r.kinds, reading.Source.Kind)
}

func isOfSoak(r *snapshot.Reading, start time.Time) bool {
	return r.Clock == snapshot.CollectorClock && !r.Time.Before(start)
}

// readOnce names the devices that gave their counters at one end of the soak only. Errors are counted by the port that
// receives them, so the far end cannot stand in.
func readOnce(s *snapshot.Snapshot, start time.Time) []string {
	byDevice := map[string]*repeats{}
	for _, r := range s.Readings {
		if isOfSoak(r, start) && r.Tables.Counters.State >= snapshot.Partial {
			name := cmp.Or(r.FiledAs, r.Name)
			byDevice[name] = cmp.Or(byDevice[name], new(repeats))
			byDevice[name].add(r)
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(byDevice)), func(name string) bool { return byDevice[name].twice })
}

// unwatched lists the cables in place of which neither end gave its counters twice.
func unwatched(f *fabric.Fabric, start time.Time) []*fabric.Cable {
	isWatched := func(p *fabric.Port) bool {
		var seen repeats
		for _, sample := range p.Samples() {
			if isOfSoak(sample.Reading, start) {
				seen.add(sample.Reading)
			}
		}
		return seen.twice
	}
	return slices.DeleteFunc(slices.Clone(f.Cables), func(c *fabric.Cable) bool {
		return !c.InPlace() || isExempt(f, c) || isWatched(c.A) || isWatched(c.Z)
	})
}
