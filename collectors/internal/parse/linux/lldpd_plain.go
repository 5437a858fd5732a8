package linux

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

const rule = "----------------------------------------"

func isLLDPPlain(in fact.Input) bool {
	text := head(in.Text, 600)
	if fact.HasAny(text, "-\nLLDP neighbors:\n", "-\nLLDP interfaces:\n", "-\nLocal chassis:\n") {
		return true
	}
	return strings.Contains(text, "Interface:") && strings.Contains(text, ", via: ")
}

// ParseLLDPPlain reads lldpd's default format: neighbours, interfaces or the local chassis.
func ParseLLDPPlain(in fact.Input) ([]*snapshot.Reading, error) {
	if !isLLDPPlain(in) {
		return nil, message.Error("linux.not-understood", "tool", "lldpctl")
	}
	table := new(lldpTable)
	var e *entry
	local, closed := false, false
	text, cut := fact.WholeLines(in.Text)
	// The closing rule holds no value, so it needs no line end.
	if cut && strings.HasPrefix(in.Text[len(text):], rule) {
		text, cut = in.Text, false
	}
	for line := range strings.Lines(text) {
		key, value, _ := field(line)
		if key != "" {
			closed = strings.HasPrefix(key, rule)
		}
		switch key {
		case "LLDP neighbors", "LLDP interfaces":
			local = key == "LLDP interfaces"
			table.sawLocal = table.sawLocal || local
		case "Local chassis", "Interface":
			if e != nil {
				table.add(e)
			}
			port, _, _ := strings.Cut(value, ",")
			_, time, _ := strings.Cut(value, "Time: ")
			e = &entry{port: port, age: time, local: local || key == "Local chassis"}
		default:
			if e != nil {
				e.setPlain(key, value)
			}
		}
	}
	if e != nil {
		table.add(e)
	}
	return table.done(in, cut || !closed), nil
}

// setPlain keeps the first of each field: a later one may be a line of some free text.
func (e *entry) setPlain(key, value string) {
	switch {
	case key == "ChassisID" && e.chassis == "":
		e.chassisType, e.chassis, _ = strings.Cut(value, " ")
	case key == "PortID" && e.id == "":
		e.portType, e.id, _ = strings.Cut(value, " ")
	case key == "SysName":
		e.name = cmp.Or(e.name, value)
	case key == "MgmtIP":
		e.address = cmp.Or(e.address, value)
	case key == "PortDescr":
		e.details = cmp.Or(e.details, value)
	case key == "TTL":
		e.ttl = value
	}
}
