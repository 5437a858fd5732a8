package snmp

import (
	"context"
	"slices"
	"strings"

	"github.com/gosnmp/gosnmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

var (
	vendorPortColumns    = map[string][]column{arista: {aristaErrDisabled}, cisco: {ciscoAccessVLAN}}
	vendorCounterColumns = map[string][]column{arista: {aristaOperChanges}, cisco: {ciscoTransitions}, huawei: {huaweiBERMantissa, huaweiBERExponent}}
)

// Read fetches the tables that the request names. What every device needs comes first, so that a deadline
// costs the least; the rest is asked for only where the first answers show a use for it.
func Read(ctx context.Context, request transport.Request) (*snapshot.Reading, error) {
	client, greeting, err := connect(ctx, request)
	if err != nil {
		return nil, err
	}
	defer client.close()
	f := &fetcher{client: client, walk: newWalk(), budget: fullBudget, ceiling: fullBudget}
	f.thorough = true
	switch greeting.Error {
	case gosnmp.NoError:
		f.keepScalars(greeting)
	case gosnmp.AuthorizationError, gosnmp.NoAccess:
		return nil, fact.Fail(snapshot.CausePermission, message.New("snmp.not-authorised"))
	default:
		f.fetch(ctx, scalars...)
	}
	d := identify(f.walk, request.Platform)
	f.fetch(ctx, d.firstColumns(request.Tables)...)
	if request.Tables&fact.Neighbors != 0 {
		f.settleNeighbors(ctx)
	}
	reading := interpret(f.walk, d.platform, request.Tables)
	for f.fetch(ctx, d.furtherColumns(reading, request.Tables)...) {
		reading = interpret(f.walk, d.platform, request.Tables)
	}
	if request.Keep != nil {
		request.Keep("snmp.snmprec", f.records())
	}
	if len(reading.Ports) == 0 && len(reading.Neighbors) == 0 && reading.Tables.Neighbors.State != snapshot.Complete {
		if cut := f.cut(nameColumns...); cut != nil {
			return nil, fact.Fail(cut.Cause, cut.Message)
		}
		return nil, fact.Fail(snapshot.CauseUnavailable, message.New("snmp.narrow-view"))
	}
	return reading, nil
}

func (f *fetcher) keepScalars(reply *gosnmp.SnmpPacket) {
	for _, variable := range reply.Variables {
		name := column(strings.TrimSuffix(strings.TrimPrefix(variable.Name, "."), ".0"))
		if v := valueOf(variable); v.tag != 0 && slices.Contains(scalars, name) {
			f.series(name).add("0", v)
		}
	}
}

func (d *device) firstColumns(tables fact.TableSet) []column {
	columns := slices.Clone(nameColumns)
	if tables&fact.Neighbors != 0 {
		columns = append(append(columns, neighborTables[0].columns()...), lldpLocPortID)
	}
	if tables&fact.Ports != 0 {
		columns = slices.Concat(columns, portColumns, vendorPortColumns[d.vendor])
	}
	if tables&fact.Counters != 0 {
		columns = slices.Concat(columns, counterColumns, vendorCounterColumns[d.vendor])
	}
	return columns
}

// furtherColumns lists what the reading so far shows a use for. It may name columns that are already there.
func (d *device) furtherColumns(reading *snapshot.Reading, tables fact.TableSet) []column {
	var columns []column
	need := func(wanted bool, more ...column) {
		if wanted {
			columns = append(columns, more...)
		}
	}
	d.out = snapshot.Reading{}
	d.readPorts()
	d.out.Neighbors = reading.Neighbors
	if tables&fact.Neighbors != 0 {
		locate := d.newLocator()
		rows, _, _ := d.neighborRows(neighborTables[0])
		need(slices.ContainsFunc(rows, func(row neighborRow) bool { return locate.byID(row.port) == nil }), lldpLocPortIDSubtype, lldpLocPortDesc, basePortIfIndex)
		need(slices.ContainsFunc(reading.Neighbors, func(n snapshot.Neighbor) bool {
			return n.Learned == snapshot.ByLLDP && (n.SystemName == "" || n.FactoryName)
		}), lldpRemManAddr)
		quiet := len(d.quietPorts()) > 0
		need(quiet, basePortIfIndex)
		need(quiet && d.has(basePortIfIndex), dot1qFdbPort)
		need(quiet && d.columns[dot1qFdbPort] != nil && !d.has(dot1qFdbPort), dot1dFdbPort)
	}
	if tables&fact.Ports != 0 {
		need(!d.has(ifHighSpeed), ifSpeed)
		need(d.has(dot1qPvid), basePortIfIndex, dot1qEgressPorts)
		need(slices.ContainsFunc(d.indexes(ifType), func(index string) bool { return d.get(ifType, index).int() == lagType }), lagColumns...)
	}
	if tables&fact.Counters != 0 {
		need(!d.has(dot3FCSErrors), dot3HCFCSErrors, dot3HCSymbolErrors)
		for _, table := range pauseTables() {
			need(table.vendors == nil || slices.Contains(table.vendors, d.vendor) || slices.Contains(table.vendors, d.platform), table.sent, table.received)
		}
	}
	if tables&fact.Optics != 0 {
		need(true, slices.Concat(entityColumns, standardSensors.columns(1, 2, 3, 4, 5), opticColumns(d.vendor))...)
	}
	return columns
}

// settleNeighbors finds the MIB that lists the neighbours, and reads it again if it changed under the walk.
func (f *fetcher) settleNeighbors(ctx context.Context) {
	d := identify(f.walk, "")
	if !f.has(neighborTables[0].columns()...) {
		columns := append(neighborTables[1].columns(), lldpV2LocChassisSubtype, lldpV2LocChassisID)
		if d.vendor == nokia {
			columns = append(columns, neighborTables[2].columns()...)
		}
		f.fetch(ctx, columns...)
	}
	columns := d.neighborTable().columns()
	for retry := range 2 {
		if f.cut(columns...) != nil || !d.neighborsAreRagged() || !f.neighborsChanged(ctx) {
			return
		}
		for _, c := range columns {
			if retry == 0 {
				delete(f.columns, c)
			} else if f.has(c) {
				f.series(c).cut = &snapshot.Failure{Cause: snapshot.CauseCutShort, Message: message.New("snmp.changing")}
			}
		}
		f.fetch(ctx, columns...)
	}
}

// neighborsAreRagged reports whether some row lacks a column that others have. Some agents are always so.
func (d *device) neighborsAreRagged() bool {
	rows, cells, _ := d.neighborRows(d.neighborTable())
	return slices.ContainsFunc(cells, func(values map[string]value) bool { return len(values) > 0 && len(values) < len(rows) })
}

func (f *fetcher) neighborsChanged(ctx context.Context) bool {
	before := f.scalar(lldpStatsRemTablesChange)
	delete(f.columns, lldpStatsRemTablesChange)
	f.fetch(ctx, lldpStatsRemTablesChange)
	return f.scalar(lldpStatsRemTablesChange) != before
}
