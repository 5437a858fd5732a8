package health

import (
	"time"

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
		// A table that was never read has no time, and is another check's gap.
		for _, at := range [...]time.Time{d.PortsAt, d.NeighborsAt} {
			if !at.IsZero() && f.Options.Now.Sub(at) > limit {
				return true
			}
		}
		return d.IsRead() && (f.Options.Now.IsZero() || f.Options.Now.Sub(d.ReadAt()) > limit)
	}
	coverage := report.Coverage{Check: "fresh", Title: message.New("link.check-fresh"), Required: true}
	for _, c := range f.Cables {
		if !c.InPlace() {
			continue
		}
		coverage.Of++
		if !isStale(c.A.Device) && !isStale(c.Z.Device) {
			coverage.Checked++
		}
	}
	out := check.Outcome{Coverage: []report.Coverage{coverage}}
	if stale := coverage.Of - coverage.Checked; stale > 0 {
		out.NotChecked = []report.NotChecked{
			{Reason: "old-evidence", Message: message.New("link.old-evidence", "count", stale, "limit", limit)},
		}
	}
	return out
}
