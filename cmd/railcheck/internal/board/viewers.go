package board

import (
	"maps"
	"slices"
	"sync"

	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	mostViewers = 256
	// mostInRack is the most devices of one rack that are read often. In a plan with no racks, all devices share one.
	mostInRack = 128
)

// watch is what one viewer has open, in the page's spelling.
type watch struct {
	racks, devices []string
}

type viewers struct {
	changed chan struct{}

	mu      sync.Mutex
	watches map[*watch]bool
}

func newViewers() *viewers {
	return &viewers{changed: make(chan struct{}, 1), watches: map[*watch]bool{}}
}

// join reports false if there is no room.
func (v *viewers) join(w *watch) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.watches) >= mostViewers {
		return false
	}
	v.watches[w] = true
	select {
	case v.changed <- struct{}{}:
	default:
	}
	return true
}

// leave needs no signal: after the next report, the rack is no longer read often.
func (v *viewers) leave(w *watch) {
	v.mu.Lock()
	defer v.mu.Unlock()
	delete(v.watches, w)
}

func (v *viewers) count() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	return len(v.watches)
}

// watched names the devices to read often: those that are open, and the far end of each cable that its
// open end does not see, as when only switches are read.
func (v *viewers) watched(r *report.Report) []string {
	racks, devices := map[string]int{}, map[string]bool{}
	v.mu.Lock()
	for w := range v.watches {
		for _, rack := range w.racks {
			racks[rack] = mostInRack
		}
		for _, device := range w.devices {
			devices[device] = true
		}
	}
	v.mu.Unlock()
	if len(racks)+len(devices) == 0 {
		return nil
	}
	open := map[string]bool{}
	for i := range r.Devices {
		d := &r.Devices[i]
		rack := textfile.Printable(d.Rack)
		if racks[rack] > 0 || devices[textfile.Printable(d.Name)] {
			racks[rack]--
			open[d.Name] = true
		}
	}
	watched := maps.Clone(open)
	for i := range r.Cables {
		c := &r.Cables[i]
		if c.Seen == report.SeenBoth {
			continue
		}
		unseenByA := open[c.A.Device] && c.Seen != report.SeenA
		unseenByZ := open[c.Z.Device] && c.Seen != report.SeenZ
		if unseenByA || unseenByZ {
			watched[c.A.Device], watched[c.Z.Device] = true, true
		}
	}
	return slices.Collect(maps.Keys(watched))
}
