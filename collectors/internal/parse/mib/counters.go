package mib

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

var counterColumns = []Column{
	ifHCInOctets, ifHCOutOctets, ifInErrors, ifOutErrors, ifInDiscards, ifOutDiscards, ifDiscontinuityTime,
	dot3FCSErrors, dot3SymbolErrors, mauFECCorrected, mauFECUncorrectable,
}

// pauseTable is one MIB's count of PFC frames. Its index is an ifIndex, and then a priority unless it has one of its own.
type pauseTable struct {
	// vendor is the MIB's enterprise number, and empty for the standard's.
	vendor         string
	sent, received Column
	priority       *int
}

// pauseTables lists the standard's totals last, as they count only where nothing finer is given.
func pauseTables() []pauseTable {
	table := func(e entry, sent, received int, vendor string) pauseTable {
		return pauseTable{vendor: vendor, sent: e.at(sent), received: e.at(received)}
	}
	tables := []pauseTable{
		table(enterprise+"30065.3.11.1.1.1.", 3, 4, arista),
		table(enterprise+"9.9.813.1.2.1.", 2, 3, cisco),
		table(enterprise+"2636.3.15.11.1.", 3, 4, juniper),
		table(enterprise+"2011.5.25.303.4.1.1.", 4, 3, huawei),
		table(enterprise+"33049.15.1.2.1.", 5, 3, mellanox),
	}
	for priority := range 8 {
		t := table(enterprise+"40310.2.2.3.1.", 5+2*priority, 4+2*priority, cumulus)
		t.priority = new(priority)
		tables = append(tables, t)
	}
	return append(tables, table("1.3.111.2.802.1.1.21.1.1.1.", 2, 3, ""))
}

func (d *device) readCounters() snapshot.Table {
	found := false
	for index, port := range d.ports {
		if port.NoCable {
			continue
		}
		count := func(c Column) snapshot.Counter { return d.get(c, index).counter() }
		counters := snapshot.Counters{
			RxBytes: count(ifHCInOctets), TxBytes: count(ifHCOutOctets),
			RxErrors: count(ifInErrors), TxErrors: count(ifOutErrors),
			RxDiscards: count(ifInDiscards), TxDiscards: count(ifOutDiscards),
			CRCErrors:        cmp.Or(count(dot3FCSErrors), count(dot3HCFCSErrors)),
			SymbolErrors:     cmp.Or(count(dot3SymbolErrors), count(dot3HCSymbolErrors)),
			Transitions:      cmp.Or(count(aristaOperChanges), count(ciscoTransitions)),
			FECCorrected:     d.get(mauFECCorrected, index+".1").counter(),
			FECUncorrectable: d.get(mauFECUncorrectable, index+".1").counter(),
			PreFECBER:        huaweiBER(d.get(huaweiBERMantissa, index), d.get(huaweiBERExponent, index)),
		}
		if cleared := d.get(ifDiscontinuityTime, index); cleared.number > 0 {
			counters.Epoch = cleared.digits()
		}
		received := cmp.Or(counters.RxBytes, counters.RxErrors, counters.RxDiscards, counters.CRCErrors, counters.FECCorrected)
		if received.Known() || counters.Transitions.Known() {
			port.Counters, found = &counters, true
		}
	}
	for _, table := range pauseTables() {
		d.readPauses(table)
	}
	missing := &snapshot.Failure{Cause: snapshot.CauseUnavailable, Message: message.New("snmp.no-counters")}
	return d.state(found, missing, append(slices.Clip(counterColumns), ifName, ifDescr)...)
}

func huaweiBER(mantissa, exponent Value) *float64 {
	if mantissa.int() <= 0 || exponent.int() == 0 {
		return nil
	}
	if ratio := float64(mantissa.int()) * math.Pow(10, -math.Abs(float64(exponent.int()))); ratio < 1 {
		return &ratio
	}
	return nil
}

func (d *device) readPauses(table pauseTable) {
	for _, index := range d.rows(table.sent, table.received) {
		port := d.portOf(index)
		if port == nil {
			continue
		}
		pauses := snapshot.Pauses{
			Priority: table.priority,
			Sent:     d.get(table.sent, index).counter(), Received: d.get(table.received, index).counter(),
		}
		if _, digits, indexed := strings.Cut(index, "."); indexed {
			priority, err := strconv.Atoi(digits)
			if err != nil || priority > 7 {
				continue
			}
			pauses.Priority = &priority
		}
		if counters := fact.Ensure(&port.Counters); pauses.Priority != nil || len(counters.PFC) == 0 {
			counters.PFC = append(counters.PFC, pauses)
		}
	}
}
