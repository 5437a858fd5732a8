package mib

import (
	"slices"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Formats lists the layouts of a saved walk: snmpsim's recordings, and what snmpwalk prints.
// The device's platform is detected among those given.
func Formats(platforms []*fact.Platform) []fact.Format {
	format := func(name string, opens func(line string) bool, scan func(string, *loader)) fact.Format {
		return fact.Format{
			Name: name, Recognise: startsWith(opens), Parse: parser(scan, platforms), Subject: fact.AnotherDevice,
			Used: func(in fact.Input) string { return knownVariables(in.Text, opens, scan) },
		}
	}
	return []fact.Format{format("snmprec", isRecord, scanRecords), format("snmpwalk", isWalkLine, scanWalk)}
}

// knownVariables is the part of a walk that is in the columns that are read. The rest may list communities and command lines.
func knownVariables(text string, opens func(line string) bool, scan func(string, *loader)) string {
	var kept strings.Builder
	known := false
	l := loader{walk: newWalk()}
	for line := range strings.Lines(text) {
		if opens(line) {
			l.last = ""
			scan(line, &l)
			_, _, known = knownColumnOf(l.last)
		}
		if known {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// startsWith looks past the few lines of comment, prompt or MIB warning that may come before a walk.
func startsWith(matches func(line string) bool) func(fact.Input) bool {
	return func(in fact.Input) bool {
		const most = 16 << 10
		head := in.Text[:min(len(in.Text), most)]
		if !strings.Contains(head, "1.") && !strings.Contains(head, "::") && !strings.Contains(head, "iso.") {
			return false
		}
		for line := range strings.Lines(head) {
			if matches(line) {
				return true
			}
			if strings.HasPrefix(line, "lldp.") || strings.HasPrefix(line, "{") {
				break
			}
		}
		return false
	}
}

var knownColumns = sync.OnceValue(func() map[Column]bool {
	known := map[Column]bool{}
	add := func(columns ...Column) {
		for _, c := range columns {
			known[c] = true
		}
	}
	add(slices.Concat(scalars, nameColumns, portColumns, lagColumns, counterColumns, entityColumns)...)
	add(standardSensors.columns(1, 2, 3, 4, 5)...)
	add(lldpV2LocChassisSubtype, lldpV2LocChassisID, lldpLocPortIDSubtype, lldpLocPortID, lldpLocPortDesc, lldpRemManAddr, ifSpeed,
		dot3HCFCSErrors, dot3HCSymbolErrors, basePortIfIndex, dot1dFdbPort, dot1qFdbPort, dot1qEgressPorts)
	for _, table := range neighborTables {
		add(table.columns()...)
	}
	for _, table := range pauseTables() {
		add(table.sent, table.received)
	}
	for _, own := range vendorMIBs {
		add(slices.Concat(own.ports, own.counters, own.optics)...)
	}
	return known
})

// loader files a saved walk's variables under their columns.
type loader struct {
	*walk
	// last is the OID at which the text ends, unless the walk was seen to end there.
	last string
}

func (l *loader) add(oid string, v Value) {
	l.last = oid
	if v.tag == 0 {
		return
	}
	if c, index, known := knownColumnOf(oid); known {
		l.series(c).Add(index, v)
	}
}

func knownColumnOf(oid string) (c Column, index string, known bool) {
	const longestIndex = 22
	end := len(oid)
	for range longestIndex {
		end = strings.LastIndexByte(oid[:end], '.')
		if end < 0 {
			break
		}
		if c := Column(oid[:end]); knownColumns()[c] {
			return c, oid[end+1:], true
		}
	}
	return "", "", false
}

func walkEnds() *snapshot.Failure {
	return &snapshot.Failure{Cause: snapshot.CauseUnsure, Message: message.New("snmp.walk-ends")}
}

// finish marks the columns that the text may have stopped in or before. A walk prints no sign of its end,
// so that is the rest of the table that its last line is in.
func (l *loader) finish() {
	cut := walkEnds()
	for c := range knownColumns() {
		_, inTable := c.Table().Index(l.last)
		_, inColumn := c.Index(l.last)
		if inTable && (inColumn || CompareOIDs(l.last, string(c)) < 0) {
			l.series(c).Cut = cut
		}
	}
}

// stopsInColumn reports whether the text ends before the last interface or sensor, in a table where every column has them all.
func (l *loader) stopsInColumn(last string) bool {
	for _, first := range []Column{ifDescr, ifName, standardSensors.at(1)} {
		cell, inTable := first.Table().Index(last)
		_, index, _ := strings.Cut(cell, ".")
		if inTable && slices.ContainsFunc(l.indexes(first), func(row string) bool { return CompareOIDs(row, index) > 0 }) {
			return true
		}
	}
	return false
}

func parser(scan func(text string, into *loader), platforms []*fact.Platform) fact.Parser {
	return func(in fact.Input) ([]*snapshot.Reading, error) {
		l := loader{walk: newWalk()}
		// A last line with no line end may have lost part of its value.
		end := strings.LastIndexByte(in.Text, '\n') + 1
		scan(in.Text[:end], &l)
		l.finish()
		// A last line that only lacks its line end may be the last row.
		whole := loader{walk: newWalk(), last: l.last}
		scan(in.Text[end:]+"\n", &whole)
		stopsEarly := l.stopsInColumn(whole.last)
		reading := newDevice(l.walk, l.Detect(platforms)).interpret(fact.AllTables)
		if len(reading.Ports) == 0 && reading.Tables.Neighbors.State == snapshot.Failed {
			return nil, message.Error("snmp.walk-useless")
		}
		// A table that someone did not think to walk has not failed, nor has one that the agent lacks.
		for _, table := range (fact.Ports | fact.Counters | fact.Optics).Of(&reading.Tables) {
			if table.State == snapshot.Failed && (!l.thorough || table.Failure.Cause == snapshot.CauseUnavailable) {
				*table = snapshot.Table{}
			}
		}
		// snmpwalk says so where the agent fell silent. Whatever would have followed is lost.
		if strings.Contains(in.Text, "\nTimeout: No Response") || stopsEarly {
			reading.Tables.Ports.Failure = fact.CutShort().Failure
		}
		return []*snapshot.Reading{reading}, nil
	}
}

func isOID(s string) bool {
	return strings.HasPrefix(s, "1.") && strings.Count(s, ".") >= 5 && strings.Trim(s, "0123456789.") == ""
}
