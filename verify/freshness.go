package verify

import (
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// checkFreshness holds an acceptance to evidence that is younger than the profile's limit.
func checkFreshness(f *fabric) outcome {
	if !f.opts.Profile.Acceptance {
		return outcome{}
	}
	limit := f.opts.Profile.Effective().MaxAge()
	isStale := func(d *device) bool {
		// A table that was never read has no time, and is another check's gap.
		for _, at := range [...]time.Time{d.portsAt, d.neighborsAt} {
			if !at.IsZero() && f.opts.Now.Sub(at) > limit {
				return true
			}
		}
		return d.isRead() && (f.opts.Now.IsZero() || f.opts.Now.Sub(d.readAt()) > limit)
	}
	coverage := report.Coverage{Check: "fresh", Title: message.New("link.check-fresh"), Required: true}
	for _, c := range f.cables {
		if !c.inPlace() {
			continue
		}
		if coverage.Of++; !isStale(c.a.dev) && !isStale(c.z.dev) {
			coverage.Checked++
		}
	}
	out := outcome{coverage: []report.Coverage{coverage}}
	if stale := coverage.Of - coverage.Checked; stale > 0 {
		out.notChecked = []report.NotChecked{{Reason: "old-evidence", Message: message.New("link.old-evidence", "count", stale, "limit", limit)}}
	}
	return out
}
