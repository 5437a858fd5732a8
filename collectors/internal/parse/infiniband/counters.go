package infiniband

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// counterField is the field that a counter goes in, and the counter's width where it is not extended.
// Counters that point at congestion and not at the cable, such as PortXmitWait, have none.
func counterField(c *snapshot.Counters, name string) (field *snapshot.Counter, bits uint8) {
	switch name {
	case "SymbolErrorCounter", "SymbolErrors":
		return &c.SymbolErrors, 16
	case "LinkErrorRecoveryCounter", "LinkRecovers":
		return &c.Recoveries, 8
	case "LinkDownedCounter", "LinkDowned":
		return &c.LinkDowns, 8
	case "LocalLinkIntegrityErrors", "LinkIntegrityErrors":
		return &c.IntegrityErrors, 4
	case "PortRcvErrors", "RcvErrors":
		return &c.RxErrors, 16
	case "PortXmitDiscards", "XmtDiscards":
		return &c.TxDiscards, 16
	case "PortXmitData", "XmtData":
		return &c.TxBytes, 32
	case "PortRcvData", "RcvData":
		return &c.RxBytes, 32
	}
	return nil, 0
}

// setCounter records a value. InfiniBand's counters stop at their maximum and never wrap.
func setCounter(c *snapshot.Counters, name, digits string, extended bool) {
	field, bits := counterField(c, name)
	value, err := strconv.ParseUint(digits, 10, 64)
	if field == nil || err != nil {
		return
	}
	most := uint64(1)<<bits - 1
	*field = snapshot.Counter{Value: value, Bits: bits, Saturated: !extended && value == most}
	if extended || value > most {
		field.Bits = 64
	}
	if bits == 32 {
		field.Value, field.Bits = value*4, 64 // data is counted in words of four bytes
	}
}

// errorReport is the output of ibqueryerrors, which names only the counters that are over their thresholds.
type errorReport struct {
	subnet
	// checked is how many nodes were asked. It is zero unless all that is left out is known to be under its threshold.
	checked int
	// thresholds and suppressed are the lists at the report's end.
	thresholds, suppressed string
}

func isErrorReport(text string) bool {
	if !startsWithNoise(text) {
		text = head(text)
	}
	hasSummary := strings.Contains(text, "## Summary: ") && strings.Contains(text, " nodes checked")
	hasErrors := strings.Contains(text, "Errors for ") && strings.Contains(text, " GUID 0x")
	return hasSummary || hasErrors
}

func readErrorReport(text string) *errorReport {
	r := new(errorReport)
	text, _ = fact.WholeLines(text)
	var heading end
	checked, ended, allAnswered := 0, false, true
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		key, value, _ := strings.Cut(line, ":")
		switch {
		case strings.Contains(line, "ibwarn"):
			allAnswered = false // a node that did not answer is not listed either
		case strings.HasPrefix(line, "Errors for "):
			// Only a switch's heading has a GUID.
			before, description, _, _ := quoted(line)
			heading = end{kind: adapterNode, description: description}
			if strings.Contains(before, "0x") {
				heading.kind = switchNode
			}
		case strings.HasPrefix(line, "GUID 0x") && heading.kind != unknownNode:
			r.portLine(heading, strings.Fields(key), value)
		case key == "## Summary":
			digits, _, _ := strings.Cut(strings.TrimSpace(value), " ")
			checked, _ = strconv.Atoi(digits)
		case key == "## Thresholds":
			r.thresholds = value
		case key == "## Suppressed":
			r.suppressed, ended = value, true
		}
	}
	r.cut = checked == 0
	if ended && allAnswered {
		r.checked = checked
		for _, n := range r.nodes {
			for _, p := range n.ports {
				r.fillUnlisted(p.counters)
			}
		}
	}
	return r
}

// portLine reads: GUID 0x... port 1: [SymbolErrorCounter == 65535] [LinkDownedCounter == 3 (3.000)]
func (r *errorReport) portLine(e end, words []string, values string) {
	if len(words) != 4 {
		return
	}
	guid, hasGUID := parseGUID(words[1])
	number, isPort := portNumber(words[3]) // "port ALL" is a switch's sum
	if !hasGUID || !isPort {
		return
	}
	e.guid, e.number = guid, number
	p := r.portAt(e)
	p.counters, p.node.listed = new(snapshot.Counters), true
	for {
		pair, rest, ok := between(values, "[", "]")
		if !ok {
			return
		}
		name, value, _ := strings.Cut(pair, " == ")
		value, _, _ = strings.Cut(value, " ")
		setCounter(p.counters, name, value, false)
		values = rest
	}
}

var errorCounters = []string{
	"SymbolErrorCounter", "LinkErrorRecoveryCounter", "LinkDownedCounter", "PortRcvErrors", "PortXmitDiscards",
	"LocalLinkIntegrityErrors",
}

// fillUnlisted sets each error counter that the report left out: to zero, or to "at most" its threshold.
func (r *errorReport) fillUnlisted(c *snapshot.Counters) *snapshot.Counters {
	for _, name := range errorCounters {
		field, bits := counterField(c, name)
		if field.Known() || strings.Contains(r.suppressed, name) {
			continue
		}
		digits, _, _ := between(r.thresholds, "["+name+" = ", "]")
		if threshold := fact.Count(digits).Value; threshold > 0 {
			*field = snapshot.Counter{Value: threshold, AtMost: true}
		} else {
			field.Bits = bits
		}
	}
	return c
}

// query is one port's block of perfquery, which names the port by its address in the subnet alone.
type query struct {
	lid, number int
	counters    *snapshot.Counters
}

func isQuery(text string) bool {
	start := head(text)
	return strings.Contains(start, "counters: Lid ") && strings.Contains(start, "PortSelect:..")
}

func readQueries(text string) []query {
	text, _ = fact.WholeLines(text)
	var (
		queries  []query
		current  *snapshot.Counters
		extended bool
		byPort   = map[query]*snapshot.Counters{}
	)
	for line := range strings.Lines(text) {
		title, place, isHeading := strings.Cut(line, "counters: Lid ")
		if !isHeading {
			if name, value, ok := strings.Cut(line, ":"); ok && current != nil {
				setCounter(current, name, strings.Trim(value, ". \n"), extended)
			}
			continue
		}
		q, ok := queriedPort(place)
		// A port's plain and extended counters come in two blocks.
		if ok && byPort[q] == nil {
			byPort[q] = new(snapshot.Counters)
			queries = append(queries, query{q.lid, q.number, byPort[q]})
		}
		current, extended = byPort[q], strings.Contains(title, "extended")
	}
	return slices.DeleteFunc(queries, func(q query) bool { return !q.counters.SymbolErrors.Known() && !q.counters.TxBytes.Known() })
}

// queriedPort reads "12 port 3".
func queriedPort(place string) (query, bool) {
	words := strings.Fields(place)
	if len(words) < 3 {
		return query{}, false
	}
	lid, _ := strconv.Atoi(words[0])
	number, ok := portNumber(words[2])
	return query{lid: lid, number: number}, ok
}
