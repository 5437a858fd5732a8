package infiniband

import (
	"sync"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Set holds the InfiniBand output of one run. The pieces explain each other: a map names a sweep's nodes, and a
// sweep names the ports that counters give by number. So each piece is parsed into one stand-in reading, which
// takes a source and a time like any other, and Resolve replaces the stand-ins once all are there.
//
// The zero Set is ready to use, and its formats may parse in parallel.
type Set struct {
	mu     sync.Mutex
	pieces map[*snapshot.Reading]*piece
}

// piece is one tool's output. One of its kinds of content is set.
type piece struct {
	origin  *snapshot.Reading
	sweep   *subnet
	errors  *errorReport
	queries []query
	names   []mapEntry
}

// QueryFormat names perfquery's layout. Its counters are seldom those of the host that ran it.
const QueryFormat = "perfquery"

// Formats lists the layouts, whose parsers add to this set.
func (s *Set) Formats() []fact.Format {
	untimed := func(read func(string) *subnet) func(string) (piece, time.Time) {
		return func(text string) (piece, time.Time) { return piece{sweep: read(text)}, time.Time{} }
	}
	return []fact.Format{
		s.format("ibnetdiscover", isTopology, func(text string) (piece, time.Time) {
			sweep, at := readTopology(text)
			return piece{sweep: sweep}, at
		}),
		s.format("ibnetdiscover-ports", isPortList, untimed(readPortList)),
		// ibqueryerrors -r quotes iblinkinfo's lines, so it is tried first.
		s.format("ibqueryerrors", isErrorReport, func(text string) (piece, time.Time) { return piece{errors: readErrorReport(text)}, time.Time{} }),
		s.format("iblinkinfo", isLinkInfo, untimed(readLinkInfo)),
		s.format("subnet-lst", isLst, untimed(readLst)),
		s.format("ibdiagnet-net-dump", isNetDump, untimed(readNetDump)),
		s.format("ibdiagnet-db-csv", isDatabase, untimed(readDatabase)),
		s.format(QueryFormat, isQuery, func(text string) (piece, time.Time) { return piece{queries: readQueries(text)}, time.Time{} }),
		s.format("node-name-map", isNameMap, func(text string) (piece, time.Time) { return piece{names: readNameMap(text)}, time.Time{} }),
	}
}

func (s *Set) format(name string, recognise func(string) bool, read func(string) (piece, time.Time)) fact.Format {
	parse := func(in fact.Input) ([]*snapshot.Reading, error) {
		p, at := read(in.Text)
		if p.errors == nil && len(p.queries)+len(p.names) == 0 && (p.sweep == nil || len(p.sweep.nodes) == 0) {
			return nil, message.Error("infiniband.nothing", "format", name)
		}
		p.origin = &snapshot.Reading{Time: at.UTC()}
		switch {
		case p.sweep != nil && p.sweep.cut, p.errors != nil && p.errors.cut:
			p.origin.Tables.Ports = fact.CutShort()
		case p.sweep != nil && len(p.sweep.nodes) == 1 && p.sweep.nodes[0].kind == adapterNode:
			p.origin.Tables.Ports.Failure = &snapshot.Failure{Cause: snapshot.CauseUnavailable, Message: message.New("infiniband.alone")}
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.pieces == nil {
			s.pieces = map[*snapshot.Reading]*piece{}
		}
		s.pieces[p.origin] = &p
		return []*snapshot.Reading{p.origin}, nil
	}
	subject := fact.Fabric
	if name == QueryFormat {
		subject = fact.FabricNode
	}
	return fact.Format{
		Name: name, Recognise: func(in fact.Input) bool { return recognise(in.Text) }, Parse: parse,
		Subject: subject,
	}
}

// Resolve replaces the stand-ins in each list with the readings of their devices. It tells warn of what it cannot place.
func (s *Set) Resolve(lists []*[]*snapshot.Reading, warn func(list int, place string, cause error)) {
	if len(s.pieces) == 0 {
		return
	}
	all := &together{names: map[uint64]string{}}
	for _, list := range lists {
		for _, reading := range *list {
			if p := s.pieces[reading]; p != nil {
				all.add(p)
			}
		}
	}
	for _, p := range all.sweeps {
		p.sweep.identify(all.names)
	}
	for i, list := range lists {
		var resolved []*snapshot.Reading
		for _, reading := range *list {
			p := s.pieces[reading]
			if p == nil {
				resolved = append(resolved, reading)
				continue
			}
			readings, err := all.readings(p)
			if resolved = append(resolved, readings...); err != nil {
				warn(i, reading.Source.Location, err)
			}
		}
		*list = resolved
	}
}
