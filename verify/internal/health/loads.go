package health

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// Loads gives the load of each port on a cable in scope whose counters were read twice.
func Loads(f *fabric.Fabric) map[*fabric.Port]check.Load {
	loads := map[*fabric.Port]check.Load{}
	for l := range linksOf(f) {
		for i, p := range l.ends {
			h := l.histories[i]
			if !h.isReadTwice() {
				continue
			}
			loads[p] = check.Load{
				SentBytes:     h.rate(txBytes),
				ReceivedBytes: h.rate(func(c *snapshot.Counters) snapshot.Counter { return c.RxBytes }),
				Retransmits:   h.rate(retransmits),
				HasPauses:     len(p.Facts.Counters.PFC) > 0,
			}
		}
	}
	return loads
}

func (h history) isReadTwice() bool { return len(h.now) > 0 && len(h.now)+len(h.before) >= 2 }

func (h history) rate(of counterOf) *float64 {
	if g := h.growth(of); g.known {
		return new(g.perSecond())
	}
	return nil
}

func retransmits(c *snapshot.Counters) snapshot.Counter {
	if c.RDMA == nil {
		return snapshot.Counter{}
	}
	return c.RDMA.Retransmits
}
