package mib

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// LiveWalk is a walk that can ask its agent for more. It decides which columns to ask for.
type LiveWalk struct {
	*walk
	fill func([]*Series)
}

// NewLiveWalk starts a walk. The fill function adds the agent's rows to some empty columns, or says why it could not.
func NewLiveWalk(fill func([]*Series)) *LiveWalk {
	live := &LiveWalk{newWalk(), fill}
	live.thorough = true
	return live
}

// Scalars lists what identifies a device. They are asked for first.
func Scalars() []Column { return slices.Clone(scalars) }

// AddScalar keeps the value of one of Scalars, given with the OID of its instance.
func (l *LiveWalk) AddScalar(oid string, v Value) {
	column := Column(strings.TrimSuffix(strings.TrimPrefix(oid, "."), ".0"))
	if v.tag != 0 && slices.Contains(scalars, column) {
		l.series(column).Add("0", v)
	}
}

// Fetch asks for those columns that have not been asked for yet, and returns them.
func (l *LiveWalk) Fetch(columns ...Column) (missing []*Series) {
	for _, c := range columns {
		if l.columns[c] == nil {
			missing = append(missing, l.series(c))
		}
	}
	l.fill(missing)
	return missing
}

// Read fetches and interprets some tables. What every device needs comes first, so that a deadline costs the least;
// the rest is asked for only where the first answers show a use for it. The platform may be nil.
func (l *LiveWalk) Read(platform *fact.Platform, tables fact.TableSet) (*snapshot.Reading, error) {
	d := newDevice(l.walk, platform)
	l.Fetch(d.firstColumns(tables)...)
	if tables&fact.Neighbors != 0 {
		l.fetchNeighbors(d)
	}
	reading := d.interpret(tables)
	for {
		fetched := l.Fetch(d.furtherColumns(tables)...)
		if len(fetched) == 0 {
			break
		}
		if slices.ContainsFunc(fetched, func(s *Series) bool { return s.Len() > 0 || s.Cut != nil }) {
			d = newDevice(l.walk, platform)
			reading = d.interpret(tables)
		}
	}
	if len(reading.Ports) > 0 || len(reading.Neighbors) > 0 || reading.Tables.Neighbors.State == snapshot.Complete {
		return reading, nil
	}
	if cut := l.cut(nameColumns...); cut != nil {
		return nil, fact.Fail(cut.Cause, cut.Message)
	}
	return nil, fact.Fail(snapshot.CauseUnavailable, message.New("snmp.narrow-view"))
}

func (d *device) firstColumns(tables fact.TableSet) []Column {
	columns := slices.Clone(nameColumns)
	if tables&fact.Neighbors != 0 {
		columns = append(append(columns, lldpNeighbors.columns()...), lldpLocPortID)
	}
	if tables&fact.Ports != 0 {
		columns = slices.Concat(columns, portColumns, vendorMIBs[d.vendor].ports)
	}
	if tables&fact.Counters != 0 {
		columns = slices.Concat(columns, counterColumns, vendorMIBs[d.vendor].counters)
	}
	return columns
}

// furtherColumns lists what the interpreted walk shows a use for. It may name columns that are already there.
func (d *device) furtherColumns(tables fact.TableSet) []Column {
	var columns []Column
	need := func(wanted bool, more ...Column) {
		if wanted {
			columns = append(columns, more...)
		}
	}
	if tables&fact.Neighbors != 0 {
		locate := d.newLocator()
		rows, _ := d.neighborRows(lldpNeighbors)
		onUnknownPort := func(row *neighborRow) bool { return locate.byID(row.port) == nil }
		need(slices.ContainsFunc(rows, onUnknownPort), lldpLocPortIDSubtype, lldpLocPortDesc, basePortIfIndex)
		need(slices.ContainsFunc(d.out.Neighbors, isNameless), lldpRemManAddr)
		if len(d.quietPorts()) > 0 {
			columns = append(columns, basePortIfIndex)
			need(d.has(basePortIfIndex), dot1qFdbPort)
			need(d.columns[dot1qFdbPort] != nil && !d.has(dot1qFdbPort), dot1dFdbPort)
		}
	}
	if tables&fact.Ports != 0 {
		need(!d.has(ifHighSpeed), ifSpeed)
		need(d.has(dot1qPvid), basePortIfIndex, dot1qEgressPorts)
		need(slices.ContainsFunc(d.indexes(ifType), d.isLAG), lagColumns...)
	}
	if tables&fact.Counters != 0 {
		need(!d.has(dot3FCSErrors), dot3HCFCSErrors, dot3HCSymbolErrors)
		for _, table := range pauseTables() {
			need(slices.Contains([]string{"", d.vendor, d.quirks.PauseMIB}, table.vendor), table.sent, table.received)
		}
	}
	need(tables&fact.Optics != 0, d.opticColumns()...)
	return columns
}

func isNameless(n snapshot.Neighbor) bool {
	return n.Learned == snapshot.ByLLDP && (n.SystemName == "" || n.FactoryName)
}

// fetchNeighbors finds the MIB that lists the neighbours, and reads it once more if it changed during the walk.
func (l *LiveWalk) fetchNeighbors(d *device) {
	if !l.has(lldpNeighbors.columns()...) {
		columns := append(lldpV2Neighbors.columns(), lldpV2LocChassisSubtype, lldpV2LocChassisID)
		l.Fetch(append(columns, vendorMIBs[d.vendor].neighbors...)...)
	}
	columns := d.neighborTable().columns()
	changedDuringWalk := func() bool { return l.cut(columns...) == nil && d.neighborsHaveGaps() && l.neighborsChanged() }
	if !changedDuringWalk() {
		return
	}
	l.fetchAgain(columns...)
	if !changedDuringWalk() {
		return
	}
	for _, c := range columns {
		if l.has(c) {
			l.series(c).Cut = &snapshot.Failure{Cause: snapshot.CauseUnsure, Message: message.New("snmp.changing")}
		}
	}
}

// neighborsHaveGaps reports whether some row lacks a column that others have. On some agents that is normal.
func (d *device) neighborsHaveGaps() bool {
	rows, _ := d.neighborRows(d.neighborTable())
	return slices.ContainsFunc(rows, func(row *neighborRow) bool { return row.listed != rows[0].listed })
}

func (l *LiveWalk) neighborsChanged() bool {
	before := l.scalar(lldpStatsRemTablesChange)
	l.fetchAgain(lldpStatsRemTablesChange)
	return l.scalar(lldpStatsRemTablesChange) != before
}

func (l *LiveWalk) fetchAgain(columns ...Column) {
	for _, c := range columns {
		delete(l.columns, c)
	}
	l.Fetch(columns...)
}
