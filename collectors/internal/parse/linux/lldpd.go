package linux

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// entry is one interface block of lldpd's output, in whichever format it came.
type entry struct {
	port, age, ttl        string
	chassisType, chassis  string
	name, address         string
	portType, id, details string
	// local marks a block of "show interfaces" or "show chassis", which describes this device.
	local bool
}

// lldpTable gathers entries into a reading.
type lldpTable struct {
	fact.Builder
	sawLocal bool
	// broken is set when an entry lacked the ids that every LLDP frame carries.
	broken bool
}

func (t *lldpTable) add(e *entry) {
	if e.local {
		t.addLocal(e)
		return
	}
	if e.port == "" || e.id == "" {
		t.broken = true
		return
	}
	n := snapshot.Neighbor{
		LocalPort: e.port, SystemName: e.name, PortDescription: e.details, Address: e.address,
		Learned: snapshot.ByLLDP, FactoryName: fact.FactoryName(e.name),
	}
	n.ChassisKind, n.ChassisID = typedID(e.chassisType, e.chassis)
	n.PortKind, n.PortID = typedID(e.portType, e.id)
	if e.ttl != "" {
		n.TTLSeconds = int32(min(integer(e.ttl), 1<<16))
	}
	if e.age != "" {
		n.AgeSeconds = age(e.age)
	}
	t.Neighbors = append(t.Neighbors, n)
}

func (t *lldpTable) addLocal(e *entry) {
	t.sawLocal = true
	if e.name != "" {
		t.Name, t.FactoryName = strings.Clone(e.name), fact.FactoryName(e.name)
	}
	if kind, value := typedID(e.chassisType, e.chassis); kind == snapshot.MAC {
		fact.AddChassisMAC(&t.Builder, value)
	}
	if e.port == "" || e.id == "" {
		return
	}
	t.Tables.Ports.State = snapshot.Partial
	kind, value := typedID(e.portType, e.id)
	switch {
	case kind == snapshot.MAC:
		t.Port(e.port).MAC = value
	case value != e.port:
		t.Detail(e.port).Aliases = []string{strings.Clone(value)}
	default:
		t.Port(e.port)
	}
}

func (t *lldpTable) done(in fact.Input, cut bool) []*snapshot.Reading {
	switch {
	case t.sawLocal && len(t.Neighbors) == 0:
	case cut || t.broken:
		t.Tables.Neighbors = fact.CutShort()
	case asksForSomePorts(in.Command):
		t.Tables.Neighbors.State = snapshot.Partial
	default:
		t.Tables.Neighbors.State = snapshot.Complete
	}
	fact.Compact(&t.Reading)
	return []*snapshot.Reading{&t.Reading}
}

// asksForSomePorts reports whether a command names an interface or filters its output.
func asksForSomePorts(command string) bool {
	_, arguments, found := strings.Cut(command, "lldp")
	return found && slices.ContainsFunc(strings.Fields(arguments), func(word string) bool {
		return slices.Contains([]string{"ports", "grep", "head", "tail"}, word) || looksLikePort(word)
	})
}

func typedID(lldpdType, value string) (snapshot.IDKind, string) {
	switch lldpdType {
	case "mac":
		if address, ok := mac(value); ok {
			return snapshot.MAC, address
		}
	case "ifname":
		return snapshot.InterfaceName, value
	case "ifalias":
		return snapshot.InterfaceAlias, value
	case "local":
		return snapshot.Local, value
	case "ip":
		return snapshot.Address, value
	}
	return 0, value
}

// age reads "35 days, 08:24:00".
func age(text string) *int64 {
	days, rest, _ := strings.Cut(text, " ")
	_, clock, ok := strings.Cut(rest, ", ")
	if !ok || len(clock) != len("00:00:00") {
		return nil
	}
	return new(int64(integer(days))*86400 + int64(integer(clock[:2])*3600+integer(clock[3:5])*60+integer(clock[6:])))
}

// WithoutLastPort drops the neighbours of the last port of a list that was cut short. That port may have had
// a second neighbour, and the first alone would wrongly be taken for the far end of its cable.
func WithoutLastPort(neighbors []snapshot.Neighbor) []snapshot.Neighbor {
	end := len(neighbors)
	for end > 0 && neighbors[end-1].LocalPort == neighbors[len(neighbors)-1].LocalPort {
		end--
	}
	return neighbors[:end]
}
