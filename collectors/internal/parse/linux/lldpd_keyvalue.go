package linux

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isKeyValue(in fact.Input) bool {
	text := head(in.Text, 128)
	return (strings.HasPrefix(text, "lldp.") || strings.HasPrefix(text, "local-chassis.")) && strings.Contains(text, "=")
}

// parseKeyValue runs on every neighbour of a large fabric, so it scans by hand and allocates per file.
func parseKeyValue(in fact.Input) ([]*snapshot.Reading, error) {
	text, cut := fact.WholeLines(in.Text)
	table := new(lldpTable)
	table.Neighbors = make([]snapshot.Neighbor, 0, strings.Count(text, ".via="))
	var e entry
	prefix := "" // "lldp.PORT." of the open entry. A port's name may hold dots.
	for text != "" {
		end := strings.IndexByte(text, '\n')
		line := text[:end]
		text = text[end+1:]
		equals := strings.IndexByte(line, '=')
		if equals < 0 {
			continue
		}
		key, value := line[:equals], strings.TrimRight(line[equals+1:], " ")
		if next, opened, ok := opensEntry(key, prefix); ok {
			if prefix != "" {
				table.add(&e)
			}
			e, prefix = next, opened
		}
		switch {
		case prefix == "":
		case strings.HasPrefix(key, prefix):
			e.set(key[len(prefix):], value)
		case e.name == "" && e.id == "" && isChassisName(key):
			// Someone who anonymises a capture may leave the wrong port on this line. It still belongs to the open entry.
			e.name = value
		}
	}
	if prefix == "" {
		return nil, message.Error("linux.no-entry")
	}
	table.add(&e)
	return table.done(in, cut), nil
}

func isChassisName(key string) bool {
	return strings.HasPrefix(key, "lldp.") && strings.HasSuffix(key, ".chassis.name")
}

// opensEntry reports whether a key is the first of an entry, and gives the prefix of that entry's keys.
func opensEntry(key, open string) (e entry, prefix string, ok bool) {
	const start = len("lldp.")
	if !strings.HasPrefix(key, "lldp.") {
		const local = "local-chassis."
		return entry{local: true}, local, open != local && strings.HasPrefix(key, local)
	}
	rest := key[start:]
	switch {
	case strings.HasSuffix(rest, ".via"):
		return entry{port: rest[:len(rest)-len(".via")]}, key[:len(key)-len("via")], true
	case strings.HasSuffix(rest, ".status"):
		return entry{port: rest[:len(rest)-len(".status")], local: true}, key[:len(key)-len("status")], true
	}
	return entry{}, "", false
}

func (e *entry) set(key, value string) {
	switch key {
	case "via":
		// "show interfaces" of older releases prints this in place of a status.
		e.local = value == "unknown"
	case "age":
		e.age = value
	case "chassis.mac", "chassis.local", "chassis.ip", "chassis.ifname", "chassis.ifalias", "chassis.unhandled":
		e.chassisType, e.chassis = key[len("chassis."):], value
	case "chassis.name":
		e.name = value
	case "chassis.mgmt-ip":
		e.address = cmp.Or(e.address, value)
	case "port.mac", "port.local", "port.ip", "port.ifname", "port.ifalias", "port.unhandled":
		e.portType, e.id = key[len("port."):], value
	case "port.descr":
		e.details = value
	case "port.ttl", "chassis.ttl":
		e.ttl = value
	}
}
