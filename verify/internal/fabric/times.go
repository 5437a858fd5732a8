package fabric

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

const (
	// Tie is how close two times must be for neither reading to count as the newer, whatever their clocks.
	Tie = time.Minute
	// oneTime is how long it may take to read a hall, or to copy its files. Readings this close are of one time.
	oneTime = 20 * time.Minute
	// tooOld is how much older than the rest a reading proves nothing: a weekly job has missed two runs by then.
	tooOld = 13 * 24 * time.Hour
)

// isLater reports whether a reading is surely newer than another. A file's time may be only that of a copy.
func isLater(newer, older *snapshot.Reading) bool {
	if newer.Clock == snapshot.FileClock || older.Clock == snapshot.FileClock {
		return isOfLaterTime(newer, older)
	}
	return newer.Time.Sub(older.Time) > Tie
}

// isOfLaterTime reports whether a reading is so much newer than another that the two are not of one time.
// It is false where either is nil.
func isOfLaterTime(newer, older *snapshot.Reading) bool {
	return newer != nil && older != nil && newer.Time.Sub(older.Time) > oneTime
}

// replaces reports whether a device's reading counts in place of one that comes before it in order of time.
func replaces(newer, older *snapshot.Reading) bool {
	// A log's commands bear one time, and stand in the order in which they were typed.
	oneFile := !isLive(newer.Source.Kind) && newer.Source.Location != "" && newer.Source.Location == older.Source.Location
	return isLater(newer, older) || isRepeat(newer, older) || oneFile
}

// isRepeat reports whether a device was read again in the same way, by a clock that can tell seconds apart.
func isRepeat(newer, older *snapshot.Reading) bool {
	dated := newer.Clock != snapshot.FileClock && older.Clock != snapshot.FileClock
	return dated && newer.Source.Kind == older.Source.Kind && newer.Time.After(older.Time)
}

// present is the time of the rest of the evidence, against which a reading is old.
type present struct {
	// newest is that of any list of neighbours, and dated that of one whose time is not merely its file's.
	newest, dated time.Time
	// usual is the middle one of the times of the Ethernet readings.
	usual time.Time
}

func presentOf(readings []*snapshot.Reading, now time.Time) present {
	var p present
	var ethernet []time.Time
	for _, r := range readings {
		// One clock that is set to next year must not make all the others old.
		isAhead := !now.IsZero() && r.Time.Sub(now) > tooOld
		if len(r.Neighbors) == 0 || isAhead {
			continue
		}
		if r.Time.After(p.newest) {
			p.newest = r.Time
		}
		if r.Clock != snapshot.FileClock && r.Time.After(p.dated) {
			p.dated = r.Time
		}
		if mainWay(r) == snapshot.ByLLDP {
			ethernet = append(ethernet, r.Time)
		}
	}
	if len(ethernet) > 0 {
		slices.SortFunc(ethernet, time.Time.Compare)
		p.usual = ethernet[len(ethernet)/2]
	}
	return p
}

// isTooOld reports whether a reading is weeks older than the rest. Copied files seem new, so a few of them
// cannot make a dated reading old.
func (p present) isTooOld(r *snapshot.Reading) bool {
	switch {
	case r == nil || r.Time.IsZero():
		return false
	case r.Clock == snapshot.FileClock:
		return p.newest.Sub(r.Time) > tooOld
	}
	return p.dated.Sub(r.Time) > tooOld || p.usual.Sub(r.Time) > tooOld && mainWay(r) == snapshot.ByLLDP
}

// AreOld reports whether some facts of these ports were read, and only weeks before the rest of the evidence.
func (f *Fabric) AreOld(ports []*Port, has func(*snapshot.Port) bool) bool {
	old := false
	for _, p := range ports {
		for r, facts := range p.eachReading {
			if !has(facts) {
				continue
			}
			if !f.present.isTooOld(r) {
				return false
			}
			old = true
		}
	}
	return old
}

// forgetOverruled takes back what a port was seen to be joined to, where a later reading of either end says otherwise.
func (f *Fabric) forgetOverruled() {
	var older []*Port
	latest := &snapshot.Reading{}
	for _, d := range f.Devices {
		if d.ReadAt().After(latest.Time) {
			latest = d.Readings[len(d.Readings)-1]
		}
	}
	for p := range f.EachPort {
		if p.Sees != nil && isOfLaterTime(latest, p.heardIn) {
			older = append(older, p)
		}
	}
	if len(older) == 0 {
		return
	}
	// lastSeenBy gives, for each port, the one with the newest reading among those that see it.
	lastSeenBy := map[*Port]*Port{}
	for p := range f.EachPort {
		// A port in doubt may be joined to any of those that it hears.
		seen := []*Port{p.Sees}
		if p.Sees == nil {
			seen = p.heardPorts()
		}
		for _, q := range seen {
			if other := lastSeenBy[q]; other == nil || p.heardIn.Time.After(other.heardIn.Time) {
				lastSeenBy[q] = p
			}
		}
	}
	older = slices.DeleteFunc(older, func(p *Port) bool { return !p.isOverruled(lastSeenBy) })
	for _, p := range older {
		p.Sees, p.entry, p.Learned, p.Outdated = nil, nil, 0, true
	}
}

func (p *Port) isOverruled(lastSeenBy map[*Port]*Port) bool {
	q := p.Sees
	for _, third := range [...]*Port{lastSeenBy[p], lastSeenBy[q]} {
		if third != nil && third != p && third != q && isOfLaterTime(third.heardIn, p.heardIn) {
			return true
		}
	}
	if q.Sees == p {
		return false
	}
	// A MAC table is for the hosts that speak no LLDP, so their silence says nothing against it.
	leftOut := p.Learned == snapshot.ByLLDP && isOfLaterTime(q.Device.allNeighborsIn, p.heardIn)
	return leftOut || isOfLaterTime(q.heardIn, p.heardIn)
}

// forgetOlderSettings drops a port's speed and FEC where a later reading of the far end shows that they have changed.
func (f *Fabric) forgetOlderSettings() {
	for p := range f.EachPort {
		q := p.Peer
		if q == nil || !p.IsUp() || !q.IsUp() {
			continue
		}
		otherSpeed := q.Facts.SpeedMbps != 0 && q.Facts.SpeedMbps != p.Facts.SpeedMbps
		if (otherSpeed || UnlikeFEC(p.Facts.FEC, q.Facts.FEC)) && isOfLaterTime(q.stateIn(), p.stateIn()) {
			facts := *p.Facts
			facts.SpeedMbps, facts.FEC = 0, ""
			p.Facts = &facts
		}
	}
}

// stateIn is the reading that last gave the port's state, or nil.
func (p *Port) stateIn() *snapshot.Reading {
	var last *snapshot.Reading
	for r, facts := range p.eachReading {
		if facts.Oper != 0 || facts.Admin == snapshot.Down {
			last = r
		}
	}
	return last
}
