package fact

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Kind reads the name of an LLDP chassis or port id subtype.
func Kind(s string) snapshot.IDKind {
	s = strings.ToLower(s)
	switch {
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

// IEEE 802.1AB numbers the subtypes of the two ids differently.
var (
	chassisKinds = [...]snapshot.IDKind{
		1: snapshot.Component, 2: snapshot.InterfaceAlias, 3: snapshot.Component, 4: snapshot.MAC,
		5: snapshot.Address, 6: snapshot.InterfaceName, 7: snapshot.Local,
	}
	portKinds = [...]snapshot.IDKind{
		1: snapshot.InterfaceAlias, 2: snapshot.Component, 3: snapshot.MAC, 4: snapshot.Address,
		5: snapshot.InterfaceName, 6: snapshot.CircuitID, 7: snapshot.Local,
	}
)

// ChassisKind reads the number of an LLDP chassis id subtype.
func ChassisKind(subtype int) snapshot.IDKind {
	if subtype < 0 || subtype >= len(chassisKinds) {
		return 0
	}
	return chassisKinds[subtype]
}

// PortKind reads the number of an LLDP port id subtype.
func PortKind(subtype int) snapshot.IDKind {
	if subtype < 0 || subtype >= len(portKinds) {
		return 0
	}
	return portKinds[subtype]
}

// identifier respells a MAC. With no subtype given, only the separators tell a MAC from a serial number.
func identifier(value string, kind snapshot.IDKind) (string, snapshot.IDKind) {
	value = Text(value)
	if value == "" {
		return "", 0
	}
	hasSeparators := len(value) == len("0200.0000.0001") || len(value) == len("02:00:00:00:00:01")
	mayBeMAC := kind == snapshot.MAC || kind == 0 && hasSeparators
	if mac, ok := ParseMAC(value); ok && mayBeMAC {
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
	namesSomething := n.ChassisID != "" || n.PortID != "" || n.SystemName != ""
	if n.LocalPort != "" && namesSomething {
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
