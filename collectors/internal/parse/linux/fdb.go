package linux

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// A port that has learned more MACs than this leads to a switch, and they say nothing of its cable.
const maxLearnedMACs = 8

// LearnedMACs gathers a MAC table.
type LearnedMACs struct {
	ports []string
	macs  map[string][]string
}

// Add notes that a port has learned an address.
func (t *LearnedMACs) Add(port, address string) {
	address, ok := mac(address)
	known := t.macs[port]
	if !ok || port == "" || takesNoCable(port, "", "") || len(known) > maxLearnedMACs || slices.Contains(known, address) {
		return
	}
	if t.macs == nil {
		t.macs = map[string][]string{}
	}
	if known == nil {
		t.ports = append(t.ports, port)
	}
	t.macs[port] = append(known, address)
}

// Done gives the MACs as neighbours. It leaves the state of the neighbour table to LLDP.
func (t *LearnedMACs) Done() []*snapshot.Reading {
	reading := new(snapshot.Reading)
	for _, port := range t.ports {
		if len(t.macs[port]) > maxLearnedMACs {
			continue
		}
		for _, address := range t.macs[port] {
			reading.Neighbors = append(reading.Neighbors,
				snapshot.Neighbor{LocalPort: port, PortID: address, PortKind: snapshot.MAC, Learned: snapshot.ByMACTable})
		}
	}
	fact.Compact(reading)
	return []*snapshot.Reading{reading}
}

func isFDB(in fact.Input) bool {
	text := head(in.Text, 100)
	if strings.HasPrefix(text, "[") {
		return strings.HasPrefix(strings.TrimLeft(text, "[{ \n\t"), `"mac"`) && strings.Contains(text, `"ifname"`)
	}
	return len(text) > 22 && text[2] == ':' && text[17:22] == " dev "
}

// ParseFDB reads "bridge fdb", as text or JSON.
func ParseFDB(in fact.Input) ([]*snapshot.Reading, error) {
	var table LearnedMACs
	add := func(port, address, flags string) {
		for _, notLearnedHere := range []string{"permanent", "static", "extern_learn", "self", "dst"} {
			if strings.Contains(flags, notLearnedHere) {
				return
			}
		}
		table.Add(port, address)
	}
	switch text := strings.TrimSpace(in.Text); {
	case text == "[]":
	case !isFDB(in):
		return nil, message.Error("linux.not-understood", "tool", "bridge")
	case text[0] == '[':
		if !json.Valid([]byte(text)) {
			return nil, message.Error("linux.bad-json", "tool", "bridge")
		}
		for _, row := range gjson.Parse(text).ForEach {
			add(row.Get("ifname").Str, row.Get("mac").Str, row.Raw)
		}
	default:
		lines, _ := fact.WholeLines(in.Text)
		for line := range strings.Lines(lines) {
			if words := strings.Fields(line); len(words) > 2 && words[1] == "dev" {
				add(words[2], words[0], line)
			}
		}
	}
	return table.Done(), nil
}
