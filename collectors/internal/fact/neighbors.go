package fact

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Kind reads the name of an LLDP chassis or port id subtype.
func Kind(s string) snapshot.IDKind {
	switch s = strings.ToLower(s); {
	case strings.Contains(s, "mac"):
		return snapshot.MAC
	case strings.Contains(s, "alias"):
		return snapshot.InterfaceAlias
	case strings.Contains(s, "name"):
		return snapshot.InterfaceName
	case strings.Contains(s, "local"):
		return snapshot.Local
	case strings.Contains(s, "component"):
		return snapshot.Component
	case strings.Contains(s, "circuit"):
		return snapshot.CircuitID
	case HasAny(s, "network", "address"):
		return snapshot.Address
	}
	return 0
}

// identifier respells a MAC. With no subtype given, only the separators tell a MAC from a serial number.
func identifier(value string, kind snapshot.IDKind) (string, snapshot.IDKind) {
	value = Text(value)
	if value == "" {
		return "", 0
	}
	if mac, ok := ParseMAC(value); ok && (kind == snapshot.MAC || kind == 0 && (len(value) == 14 || len(value) == 17)) {
		return mac, snapshot.MAC
	}
	return value, kind
}

// AddNeighbor tidies an LLDP neighbour as the device printed it, and adds it unless it names nothing.
func AddNeighbor(b *Builder, n snapshot.Neighbor) {
	n.LocalPort, n.SystemName = Text(n.LocalPort), Text(n.SystemName)
	n.PortDescription, n.Address = Text(n.PortDescription), Text(n.Address)
	n.ChassisID, n.ChassisKind = identifier(n.ChassisID, n.ChassisKind)
	n.PortID, n.PortKind = identifier(n.PortID, n.PortKind)
	n.Learned, n.FactoryName = snapshot.ByLLDP, FactoryName(n.SystemName)
	if n.LocalPort != "" && (n.ChassisID != "" || n.PortID != "" || n.SystemName != "") {
		b.Neighbors = append(b.Neighbors, n)
	}
}

// SetName names the device, unless it has a name already.
func SetName(b *Builder, name string) {
	if b.Name == "" {
		b.Name = Text(name)
		b.FactoryName = FactoryName(b.Name)
	}
}

// AddChassisMAC records a MAC that stands for the whole device.
func AddChassisMAC(b *Builder, s string) {
	if id := (snapshot.ID{Kind: snapshot.MAC, Value: MAC(s)}); id.Value != "" && !slices.Contains(b.IDs, id) {
		b.IDs = append(b.IDs, id)
	}
}

// MACTable gathers the addresses that a switch has learned. The zero MACTable is ready to use.
type MACTable struct {
	ports []string
	macs  map[string][]string
}

// mostMACsOfAHost is how many addresses a port may have learned and still be taken to face one host.
// A port with more faces a switch, and its addresses say nothing about its cable.
const mostMACsOfAHost = 4

// Learn notes one dynamic entry.
func (t *MACTable) Learn(port, address string) {
	mac := MAC(address)
	known := t.macs[port]
	if mac == "" || port == "" || Logical(port) || len(known) > mostMACsOfAHost || slices.Contains(known, mac) {
		return
	}
	if t.macs == nil {
		t.macs = map[string][]string{}
	}
	if known == nil {
		t.ports = append(t.ports, port)
	}
	t.macs[port] = append(known, mac)
}

// AddTo adds the addresses as neighbours of the ports that have no other.
func (t *MACTable) AddTo(b *Builder) {
	heard := map[string]bool{}
	for _, n := range b.Neighbors {
		heard[n.LocalPort] = true
	}
	for _, port := range t.ports {
		if heard[port] || len(t.macs[port]) > mostMACsOfAHost {
			continue
		}
		for _, mac := range t.macs[port] {
			b.Neighbors = append(b.Neighbors, snapshot.Neighbor{
				LocalPort: strings.Clone(port), PortID: mac, PortKind: snapshot.MAC, Learned: snapshot.ByMACTable,
			})
		}
	}
}
