package page

import (
	"slices"
	"strconv"
	"time"

	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/ports"
	"github.com/railcheck/railcheck/verify/report"
)

// mostDetails bounds the details kept for cables that are not faulty, since a run that saw nothing has one for each.
const mostDetails = 50_000

// addResults adds the parts that hold what a run found. assets/hall.js decodes them.
func (p *Page) addResults(h *hall.Hall, opts render.Options) {
	p.add("status", statusRunsOf(h.Report.Cables))
	p.add("reads", readsOf(h))
	p.add("freePorts", freePortsOf(h))
	faulty := []int{}
	for i := range h.Devices {
		if h.Devices[i].Faulty {
			faulty = append(faulty, i)
		}
	}
	p.add("faultyDevices", faulty)
	p.addNotes(h, opts)
}

// statusRuns is the part "status". It has an item in each column for each run of cables that are alike.
type statusRuns struct {
	Status []report.Status `json:"status,omitempty"`
	Seen   []report.Seen   `json:"seen,omitempty"`
	Count  []int           `json:"count"`
}

func statusRunsOf(cables []report.Cable) statusRuns {
	runs := statusRuns{Count: []int{}}
	for i := range cables {
		c := &cables[i]
		if i == 0 || c.Status != cables[i-1].Status || c.Seen != cables[i-1].Seen {
			runs.Status = append(runs.Status, c.Status)
			runs.Seen = append(runs.Seen, c.Seen)
			runs.Count = append(runs.Count, 0)
		}
		runs.Count[len(runs.Count)-1]++
	}
	return runs
}

// reads is the part "reads": when each device was read.
type reads struct {
	Latest int64 `json:"latest"`
	// SecondsBefore counts back from Latest. It is -1 for a device that was not read.
	SecondsBefore []int64 `json:"secondsBefore"`
	Silent        []int   `json:"silent"`
}

func readsOf(h *hall.Hall) reads {
	all := reads{SecondsBefore: slices.Repeat([]int64{-1}, len(h.Devices)), Silent: []int{}}
	for i := range h.Devices {
		all.Latest = max(all.Latest, seconds(h.Devices[i].ReadAt))
	}
	for i := range h.Devices {
		d := &h.Devices[i]
		if !d.ReadAt.IsZero() {
			all.SecondsBefore[i] = all.Latest - seconds(d.ReadAt)
		}
		if d.Silent {
			all.Silent = append(all.Silent, i)
		}
	}
	return all
}

func seconds(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.Unix()
}

// freePortsOf names the free ports of each switch that has any, by the switch's place in the hall.
func freePortsOf(h *hall.Hall) map[int][]string {
	free := map[int][]string{}
	for place, names := range ports.FreeByDevice(h) {
		free[place] = printable(names)
	}
	return free
}

// note holds what few cables have. A part "notes/N" has the notes of the cables in "cables/N", by cable.
type note struct {
	Detail      string    `json:"detail,omitempty"`
	FoundA      *foundEnd `json:"foundA,omitempty"`
	FoundZ      *foundEnd `json:"foundZ,omitempty"`
	RailReached *int      `json:"railReached,omitempty"`
	SeenAt      *int64    `json:"seenAt,omitempty"`
}

func (p *Page) addNotes(h *hall.Hall, opts render.Options) {
	details := 0
	for start := 0; start < len(h.Cables); start += cablesInPart {
		notes := map[int]note{}
		for i := start; i < min(start+cablesInPart, len(h.Cables)); i++ {
			c, n := &h.Report.Cables[i], noteOf(h, i)
			if !c.Detail.IsZero() && (hall.Faulty(c.Status) || details < mostDetails) {
				n.Detail = opts.Say(c.Detail)
				details++
			}
			if n != (note{}) {
				notes[i] = n
			}
		}
		p.add("notes/"+strconv.Itoa(start/cablesInPart), notes)
	}
}

func noteOf(h *hall.Hall, cable int) note {
	c := &h.Report.Cables[cable]
	n := note{FoundA: foundEndOf(h, c.A.Found), FoundZ: foundEndOf(h, c.Z.Found)}
	if rail, wrong := h.WrongRail(cable); wrong {
		n.RailReached = new(rail)
	}
	if seconds(c.SeenAt) != usualSeenAt(h, cable) {
		n.SeenAt = new(seconds(c.SeenAt))
	}
	return n
}

// foundEnd is where a miswired cable now leads.
type foundEnd struct {
	Device    string `json:"device"`
	Port      string `json:"port"`
	PortLabel string `json:"portLabel"`
}

func foundEndOf(h *hall.Hall, end *report.Endpoint) *foundEnd {
	if end == nil {
		return nil
	}
	shown := h.Shown(*end)
	return &foundEnd{Device: shown.Device, Port: textfile.Printable(end.Port), PortLabel: shown.Port}
}

// usualSeenAt is when the later of the ends that saw a cable was read. The page assumes it where a note gives no time.
func usualSeenAt(h *hall.Hall, cable int) int64 {
	a, z := seconds(h.Devices[h.Cables[cable].A].ReadAt), seconds(h.Devices[h.Cables[cable].Z].ReadAt)
	switch h.Report.Cables[cable].Seen {
	case report.SeenBoth:
		return max(a, z)
	case report.SeenA:
		return a
	case report.SeenZ:
		return z
	}
	return 0
}
