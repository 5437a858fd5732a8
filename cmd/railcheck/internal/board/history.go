package board

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	changesKept = 2000
	// groupedFrom is the number of changes of one kind, at one time, from which they share one line.
	groupedFrom = 8
)

// The kinds of change.
const (
	kindBroke     = "broke"
	kindMiswired  = "miswired"
	kindDegraded  = "degraded"
	kindRight     = "right"
	kindSilent    = "silent"
	kindAnswering = "answering"
	kindPlan      = "plan"
)

type change struct {
	At     time.Time `json:"at"`
	Kind   string    `json:"kind"`
	Device string    `json:"device,omitempty"`
	Text   plan.Text `json:"text"`
}

// cableKey names a cable by its ends in order, so that its record survives edits to the plan.
type cableKey [2]report.Endpoint

func keyOf(a, z report.Endpoint) cableKey {
	if cmp.Or(cmp.Compare(a.Device, z.Device), cmp.Compare(a.Port, z.Port)) > 0 {
		return cableKey{z, a}
	}
	return cableKey{a, z}
}

// cableRecord is what the board remembers of a cable.
type cableRecord struct {
	// Last is the latest status that rested on evidence.
	Last report.Status `json:"last"`
	// Worked is set once the cable has been seen in its place.
	Worked bool `json:"worked,omitempty"`
}

// history remembers what earlier reports said, and keeps the timeline of changes.
type history struct {
	mu      sync.Mutex
	cables  map[cableKey]cableRecord
	changes []change
	// plan is the one whose spelling the records follow.
	plan *plan.Plan
	// installed holds the devices that have been seen at the end of a cable, in its place or not.
	installed map[string]bool
	// answering holds each device that has ever been read, and whether it still is.
	answering map[string]bool
	unsaved   bool
}

func newHistory() *history {
	return &history{cables: map[cableKey]cableRecord{}, installed: map[string]bool{}, answering: map[string]bool{}}
}

func isInPlace(s report.Status) bool { return s == report.OK || s == report.Degraded }

func isBroken(s report.Status) bool { return s == report.Down || s == report.Miswired }

// evidence is what the history adds to the readings: the devices that are installed, whether or not they show life now.
// It goes into the snapshot, so that verify gives the board's report from that file too.
func (h *history) evidence(p *plan.Plan, at time.Time) *snapshot.Reading {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.plan != p {
		h.plan = p
		h.followSpelling()
	}
	return &snapshot.Reading{
		Source: snapshot.Source{Kind: snapshot.FromUser, Format: historyFormat}, Time: at, Clock: snapshot.CollectorClock,
		Fabric: &snapshot.Fabric{Installed: slices.Sorted(maps.Keys(h.installed))},
	}
}

func (h *history) noteInstalled(c *report.Cable) {
	for _, end := range [...]*report.CableEnd{&c.A, &c.Z} {
		if end.Found != nil {
			h.installed[end.Device], h.installed[end.Found.Device] = true, true
		} else if isInPlace(c.Status) {
			h.installed[end.Device] = true
		}
	}
}

// note records a report, and says for each of its cables whether it has ever been in place.
func (h *history) note(r *report.Report, now time.Time) []bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	worked, changed := make([]bool, len(r.Cables)), map[string][]*report.Cable{}
	for i := range r.Cables {
		c := &r.Cables[i]
		if c.Link == nil {
			continue
		}
		h.noteInstalled(c)
		key := keyOf(c.A.Endpoint, c.Z.Endpoint)
		was := h.cables[key]
		worked[i] = was.Worked || isInPlace(c.Status)
		if c.Status == was.Last || c.Status == report.Unverified || c.Status == report.Pending {
			continue
		}
		h.cables[key] = cableRecord{c.Status, worked[i]}
		h.unsaved = true
		if kind := kindOf(was, c.Status); kind != "" {
			changed[kind] = append(changed[kind], c)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(changed)) {
		h.noteCables(now, kind, changed[kind])
	}
	h.noteDevices(r, now)
	return worked
}

// kindOf is empty for a change that is no news, such as the first sight of a cable.
func kindOf(was cableRecord, now report.Status) string {
	switch {
	case was.Last == "":
		return ""
	case now == report.OK:
		return kindRight
	case now == report.Degraded:
		return kindDegraded
	case was.Worked && !isBroken(was.Last):
		return kindBroke
	case now == report.Miswired:
		return kindMiswired
	}
	return ""
}

// noteCables gives a device that had many cables change at once a single line.
func (h *history) noteCables(at time.Time, kind string, cables []*report.Cable) {
	counts, listed := map[string]int{}, map[string]bool{}
	for _, c := range cables {
		counts[c.A.Device]++
		counts[c.Z.Device]++
	}
	for _, c := range cables {
		device := c.A.Device
		if counts[c.Z.Device] > counts[device] {
			device = c.Z.Device
		}
		if counts[device] < groupedFrom {
			status := message.New("graph.status-" + string(c.Status))
			text := message.New("board.cable-"+kind, "status", status, "a", c.A.Device+" "+c.A.Port, "z", c.Z.Device+" "+c.Z.Port)
			h.add(change{at, kind, device, text})
		} else if !listed[device] {
			listed[device] = true
			h.add(change{at, kind, device, message.New("board.cables-"+kind, "device", device, "count", counts[device])})
		}
	}
}

func (h *history) noteDevices(r *report.Report, now time.Time) {
	changed := map[string][]string{}
	for i := range r.Devices {
		d := &r.Devices[i]
		wasAnswering, known := h.answering[d.Name]
		switch {
		case d.State == report.Unreachable && wasAnswering:
			h.answering[d.Name] = false
			changed[kindSilent] = append(changed[kindSilent], d.Name)
		case d.State == report.Read && !wasAnswering:
			h.answering[d.Name], h.unsaved = true, true
			if known {
				changed[kindAnswering] = append(changed[kindAnswering], d.Name)
			}
		}
	}
	for _, kind := range []string{kindSilent, kindAnswering} {
		names := changed[kind]
		if len(names) >= groupedFrom {
			h.add(change{now, kind, "", message.New("board.devices-"+kind, "count", len(names), "device", names[0])})
			continue
		}
		for _, name := range names {
			h.add(change{now, kind, name, message.New("board.device-"+kind, "device", name)})
		}
	}
}

func (h *history) notePlan(cables int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.add(change{At: time.Now(), Kind: kindPlan, Text: message.New("board.reloaded", "count", cables)})
}

func (h *history) add(c change) {
	if len(h.changes) >= changesKept {
		h.changes = h.changes[len(h.changes)-changesKept+1:]
	}
	h.changes = append(h.changes, c)
	h.unsaved = true
}

func (h *history) latest(most int) []change {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.changes[max(0, len(h.changes)-most):])
}
