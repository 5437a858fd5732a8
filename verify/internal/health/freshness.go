package health

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// CheckFreshness holds an acceptance to evidence that is younger than the profile's limit.
func CheckFreshness(f *fabric.Fabric) check.Outcome {
	if !f.Options.Profile.Acceptance {
		return check.Outcome{}
	}
	limit := f.Options.Profile.Effective().MaxAge()
	isStale := func(d *fabric.Device) bool {
		return d.IsRead() && (f.Options.Now.IsZero() || f.Options.Now.Sub(OldestEvidence(d)) > limit)
	}
	coverage := report.Coverage{Check: "fresh", Title: message.New("link.check-fresh")}
	for _, c := range f.Cables {
		if c.InPlace() {
			coverage.Count(c.Index, !isStale(c.A.Device) && !isStale(c.Z.Device))
		}
	}
	return check.Outcome{Coverage: []report.Coverage{coverage}}
}

// OldestEvidence is the time of the oldest table that a device is judged by. It is zero for a device that was not read.
func OldestEvidence(d *fabric.Device) time.Time {
	oldest := d.ReadAt()
	// A table that was never read has no time, and is another check's gap.
	for _, at := range [...]time.Time{d.PortsAt, d.NeighborsAt} {
		if !at.IsZero() && at.Before(oldest) {
			oldest = at
		}
	}
	return oldest
}

func anyFact(*snapshot.Port) bool { return true }

func hasCounters(p *snapshot.Port) bool { return p.Counters != nil }

func hasOptic(p *snapshot.Port) bool { return p.Optic != nil }

func hasCountersOrOptic(p *snapshot.Port) bool { return hasCounters(p) || hasOptic(p) }
