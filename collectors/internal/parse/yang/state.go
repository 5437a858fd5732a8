package yang

import (
	"cmp"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// State is what one device said. The zero State is ready to use.
type State struct {
	// Whole is the tables of which the state is known to hold every row.
	Whole fact.TableSet

	root node
	// time is the device's own clock, which ages are measured against. It is zero if the device did not tell.
	time time.Time
	// unsynced is set when leaves came one by one with no sync after them, and may stop in the middle of a neighbour.
	unsynced bool
}

// Empty reports whether the state holds no value.
func (s *State) Empty() bool { return s.root.empty() }

// Merge takes over a later reply, which holds every row of the tables in whole.
func (s *State) Merge(reply *State, whole fact.TableSet) {
	s.root.overlay(&reply.root)
	s.Whole |= whole
	if reply.time.After(s.time) {
		s.time = reply.time
	}
}

// stamp keeps the latest time: EOS stamps each leaf with when it last changed.
func (s *State) stamp(nanoseconds int64) {
	const year2001 = 1e18
	if t := time.Unix(0, nanoseconds).UTC(); nanoseconds > year2001 && t.After(s.time) {
		s.time = t
	}
}

// Detect picks the device's platform out of some by its own LLDP system description, or returns nil.
func (s *State) Detect(platforms []*fact.Platform) *fact.Platform {
	description := s.root.text("lldp/state/system-description", "system/lldp/system-description", "system/information/description")
	if description == "" {
		return nil
	}
	for _, p := range platforms {
		// A switch may describe itself by its Linux kernel alone, and is still no host.
		if !p.Host && p.Detect != nil && p.Detect(description) {
			return p
		}
	}
	return nil
}

// ReadingOn is Reading with what the platform adds: OpenConfig's MTU counts the header on some and not on others.
// A native model names the platform. Otherwise it is the hint or, if that is nil, the one that is detected.
func (s *State) ReadingOn(hint *fact.Platform, platforms []*fact.Platform) *snapshot.Reading {
	reading := s.Reading()
	if platform := cmp.Or(named(platforms, reading.System.Platform), hint, s.Detect(platforms)); platform != nil {
		reading.System.Platform = platform.Name
		fact.Finish(reading, platform)
	}
	return reading
}

func named(platforms []*fact.Platform, name string) *fact.Platform {
	for _, p := range platforms {
		if p.Name == name {
			return p
		}
	}
	return nil
}
