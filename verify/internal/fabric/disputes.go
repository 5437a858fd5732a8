package fabric

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// portFact is something of a port on which readings of one time must agree.
type portFact struct {
	isKnown func(*snapshot.Port) bool
	differs func(a, b *snapshot.Port) bool
	// byLayout marks a fact by which two commands may mean different things, so that only like readings are compared.
	byLayout bool
}

var portFacts = []portFact{
	{
		isKnown: func(p *snapshot.Port) bool { return p.Oper == snapshot.Up || p.Oper == snapshot.Down },
		differs: func(a, b *snapshot.Port) bool { return a.Oper != b.Oper },
	},
	{
		isKnown: func(p *snapshot.Port) bool { return p.SpeedMbps != 0 && p.Oper != snapshot.Down },
		differs: func(a, b *snapshot.Port) bool { return a.SpeedMbps != b.SpeedMbps },
	},
	{
		isKnown:  func(p *snapshot.Port) bool { return p.MTU != 0 && p.Oper != snapshot.Down },
		differs:  func(a, b *snapshot.Port) bool { return a.MTU != b.MTU },
		byLayout: true,
	},
	{
		isKnown:  func(p *snapshot.Port) bool { return p.FEC != "" && p.Oper != snapshot.Down },
		differs:  func(a, b *snapshot.Port) bool { return UnlikeFEC(a.FEC, b.FEC) },
		byLayout: true,
	},
}

// forgetDisputedFacts makes unknown the state and the settings of the ports whose readings disagree, and lists those ports.
func (f *Fabric) forgetDisputedFacts() []*Port {
	var ports []*Port
	for p := range f.EachPort {
		if len(p.Device.portSources) > 1 && slices.ContainsFunc(portFacts, p.isDisputed) {
			// The facts of a device with several readings are a copy, so the snapshot is not changed.
			p.Facts.Admin, p.Facts.Oper = 0, 0
			p.Facts.SpeedMbps, p.Facts.MTU, p.Facts.FEC = 0, 0, ""
			ports = append(ports, p)
		}
	}
	return ports
}

// isDisputed reports whether the last reading that gives a fact differs from another of the same time.
func (p *Port) isDisputed(fact portFact) bool {
	var last *snapshot.Reading
	var newest *snapshot.Port
	for r, facts := range p.eachReading {
		if fact.isKnown(facts) {
			last, newest = r, facts
		}
	}
	// An IPoIB interface may be down, or give another speed, while its InfiniBand port works.
	byLayout := fact.byLayout || p.Detail().GUID != ""
	for r, facts := range p.eachReading {
		if !fact.isKnown(facts) || !fact.differs(facts, newest) || replaces(last, r) {
			continue
		}
		if !byLayout || r.Source.Format == last.Source.Format && r.Source.Kind == last.Source.Kind {
			return true
		}
	}
	return false
}
