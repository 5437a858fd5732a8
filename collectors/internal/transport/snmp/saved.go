package snmp

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Formats are the layouts of a saved walk: snmpsim's recordings, and what snmpwalk prints.
var Formats = []fact.Format{
	{Name: "snmprec", Recognise: startsWith(isRecord), Parse: parseWith(scanRecords), Subject: fact.AnotherDevice},
	{Name: "snmpwalk", Recognise: startsWith(isWalkLine), Parse: parseWith(scanWalk), Subject: fact.AnotherDevice},
}

// The comments with which a raw capture says how whole it is.
const (
	cutComment = "# railcheck: cut short: "
	endComment = "# railcheck: end of walk"
)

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

var knownColumns = sync.OnceValue(func() map[column]bool {
	known := map[column]bool{}
	add := func(columns ...column) {
		for _, c := range columns {
			known[c] = true
		}
	}
	add(slices.Concat(scalars, nameColumns, portColumns, lagColumns, counterColumns, entityColumns, standardSensors.columns(1, 2, 3, 4, 5))...)
	add(lldpV2LocChassisSubtype, lldpV2LocChassisID, lldpLocPortIDSubtype, lldpLocPortID, lldpLocPortDesc, lldpRemManAddr, ifSpeed,
		dot3HCFCSErrors, dot3HCSymbolErrors, basePortIfIndex, dot1dFdbPort, dot1qFdbPort, dot1qEgressPorts)
	for _, table := range neighborTables {
		add(table.columns()...)
	}
	for _, table := range pauseTables() {
		add(table.sent, table.received)
	}
	for _, vendor := range []string{arista, cisco, juniper, huawei, h3c} {
		add(slices.Concat(opticColumns(vendor), vendorPortColumns[vendor], vendorCounterColumns[vendor])...)
	}
	return known
})

// loader files a saved walk's variables under their columns.
type loader struct {
	*walk
	// last is the OID at which the text ends, unless the walk was seen to end there.
	last string
}

func (l *loader) add(oid string, v value) {
	l.last = oid
	if v.tag == 0 {
		return
	}
	const longestIndex = 22
	end := len(oid)
	for range longestIndex {
		if end = strings.LastIndexByte(oid[:end], '.'); end < 0 {
			return
		}
		if c := column(oid[:end]); knownColumns()[c] {
			l.series(c).add(oid[end+1:], v)
			return
		}
	}
}

// finish marks the columns that the text may have stopped in or before. A walk prints no sign of its end,
// so that is the rest of the table that its last line is in.
func (l *loader) finish() {
	cut := &snapshot.Failure{Cause: snapshot.CauseCutShort, Message: message.New("snmp.walk-ends")}
	for c := range knownColumns() {
		table := c[:strings.LastIndexByte(string(c), '.')]
		_, inTable := indexIn(table, l.last)
		_, inColumn := indexIn(c, l.last)
		if inTable && (inColumn || compareOIDs(l.last, string(c)) < 0) {
			l.series(c).cut = cut
		}
	}
}

func parseWith(scan func(text string, into *loader)) fact.Parser {
	return func(in fact.Input) ([]*snapshot.Reading, error) {
		l := loader{walk: newWalk()}
		// A last line with no line end may have lost part of its value.
		scan(in.Text[:strings.LastIndexByte(in.Text, '\n')+1], &l)
		l.finish()
		reading := interpret(l.walk, "", fact.AllTables)
		if len(reading.Ports) == 0 && reading.Tables.Neighbors.State == snapshot.Failed {
			return nil, message.Error("snmp.walk-useless")
		}
		// A table that someone did not think to walk has not failed, nor has one that the agent lacks.
		for _, table := range (fact.Ports | fact.Counters | fact.Optics).Of(&reading.Tables) {
			if table.State == snapshot.Failed && (!l.thorough || table.Failure.Cause == snapshot.CauseUnavailable) {
				*table = snapshot.Table{}
			}
		}
		return []*snapshot.Reading{reading}, nil
	}
}

func isOID(s string) bool {
	return strings.HasPrefix(s, "1.") && strings.Count(s, ".") >= 5 && strings.Trim(s, "0123456789.") == ""
}

func isRecord(line string) bool {
	oid, rest, _ := strings.Cut(line, "|")
	return strings.Contains(rest, "|") && isOID(oid)
}

func scanRecords(text string, into *loader) {
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if name, ok := strings.CutPrefix(line, cutComment); ok {
			into.series(column(name)).cut = &snapshot.Failure{Cause: snapshot.CauseCutShort, Message: message.New("snmp.walk-ends")}
		} else if line == endComment {
			into.last, into.thorough = "", true
		}
		oid, rest, _ := strings.Cut(line, "|")
		if tag, data, ok := strings.Cut(rest, "|"); ok && isOID(oid) {
			into.add(oid, recordValue(tag, data))
		}
	}
}

func recordValue(tag, data string) value {
	tag, isHex := strings.CutSuffix(tag, "x")
	if isHex {
		decoded, err := hex.DecodeString(data)
		if err != nil {
			return value{}
		}
		data = string(decoded)
	}
	switch number, _ := strconv.ParseUint(tag, 10, 8); number {
	case tagString:
		return value{tag: tagString, bytes: data}
	case tagOID:
		return value{tag: tagOID, bytes: strings.TrimPrefix(data, ".")}
	case tagInteger, tagCounter32, tagGauge, tagTicks, tagCounter64:
		return numberValue(byte(number), data)
	}
	return value{}
}

func numberValue(tag byte, digits string) value {
	if n, err := strconv.ParseUint(digits, 10, 64); err == nil {
		return value{tag: tag, number: n}
	}
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return value{tag: tag, number: uint64(n)} //nolint:gosec // stored by its bits
	}
	return value{}
}

// records writes the walk as a .snmprec file, which snmpsim can serve and scanRecords reads back.
func (w *walk) records() []byte {
	var out bytes.Buffer
	for _, c := range slices.SortedFunc(maps.Keys(w.columns), func(a, b column) int { return compareOIDs(string(a), string(b)) }) {
		if w.cut(c) != nil {
			fmt.Fprintf(&out, "%s%s\n", cutComment, c)
		}
		for _, index := range slices.SortedFunc(slices.Values(w.indexes(c)), compareOIDs) {
			switch v := w.get(c, index); {
			case v.tag == tagInteger:
				fmt.Fprintf(&out, "%s.%s|%d|%d\n", c, index, v.tag, v.int())
			case v.isNumber():
				fmt.Fprintf(&out, "%s.%s|%d|%d\n", c, index, v.tag, v.number)
			case strings.ContainsFunc(v.bytes, func(r rune) bool { return r < ' ' || r > '~' }) || v.bytes != v.text():
				fmt.Fprintf(&out, "%s.%s|%dx|%x\n", c, index, v.tag, v.bytes)
			default:
				fmt.Fprintf(&out, "%s.%s|%d|%s\n", c, index, v.tag, v.bytes)
			}
		}
	}
	out.WriteString(endComment + "\n")
	return out.Bytes()
}
