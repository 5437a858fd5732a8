package local

import (
	"encoding/binary"
	"encoding/hex"
	"net"
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const (
	lldpType    = 0x88cc
	frameHeader = 14
	// nearestBridge is the one LLDP address that no bridge forwards, so its sender is at the end of the cable.
	nearestBridge = "\x01\x80\xc2\x00\x00\x0e"
)

// The types of TLV, from IEEE 802.1AB.
const (
	tlvEnd = iota
	tlvChassis
	tlvPort
	tlvTTL
	tlvPortDescription
	tlvSystemName
	tlvAddress = 8
)

// The kinds of id, by subtype.
var (
	chassisKinds = [8]snapshot.IDKind{
		1: snapshot.Component, 2: snapshot.InterfaceAlias, 3: snapshot.Component, 4: snapshot.MAC,
		5: snapshot.Address, 6: snapshot.InterfaceName, 7: snapshot.Local,
	}
	portKinds = [8]snapshot.IDKind{
		1: snapshot.InterfaceAlias, 2: snapshot.Component, 3: snapshot.MAC, 4: snapshot.Address,
		5: snapshot.InterfaceName, 6: snapshot.CircuitID, 7: snapshot.Local,
	}
)

// parseFrame reads an Ethernet frame. A TTL of zero says that the sender is leaving.
func parseFrame(frame []byte) (n snapshot.Neighbor, ok bool) {
	if len(frame) < frameHeader || string(frame[:6]) != nearestBridge || binary.BigEndian.Uint16(frame[12:]) != lldpType {
		return n, false
	}
	n.Learned = snapshot.ByLLDP
	place := tlvChassis
	for rest := frame[frameHeader:]; len(rest) >= 2 && rest[0]>>1 != tlvEnd; place++ {
		kind, end := int(rest[0]>>1), 2+int(binary.BigEndian.Uint16(rest)&0x1ff)
		// Every frame starts with the chassis, the port and the TTL, and has each just once.
		if end > len(rest) || min(kind, place) <= tlvTTL && (kind != place || end < 4) {
			return n, false
		}
		value := rest[2:end]
		switch rest = rest[end:]; kind {
		case tlvChassis:
			n.ChassisKind, n.ChassisID = typedID(chassisKinds, value)
		case tlvPort:
			n.PortKind, n.PortID = typedID(portKinds, value)
		case tlvTTL:
			n.TTLSeconds = int32(binary.BigEndian.Uint16(value))
		case tlvPortDescription:
			n.PortDescription = text(value)
		case tlvSystemName:
			n.SystemName = text(value)
			n.FactoryName = fact.FactoryName(n.SystemName)
		case tlvAddress:
			if n.Address == "" && len(value) > 0 && int(value[0]) < len(value) {
				n.Address = address(value[1:][:value[0]])
			}
		}
	}
	return n, place > tlvTTL && n.PortID != ""
}

func typedID(kinds [8]snapshot.IDKind, value []byte) (kind snapshot.IDKind, id string) {
	if int(value[0]) < len(kinds) {
		kind = kinds[value[0]]
	}
	switch value = value[1:]; {
	case kind == snapshot.MAC && len(value) == 6:
		return kind, net.HardwareAddr(value).String()
	case kind == snapshot.MAC:
		// Some switches spell the address out.
		if mac, ok := fact.ParseMAC(text(value)); ok {
			return kind, mac
		}
		kind = 0
	case kind == snapshot.Address && address(value) != "":
		return kind, address(value)
	}
	if id = text(value); !utf8.Valid(value) || strings.ContainsFunc(id, unicode.IsControl) {
		id = hex.EncodeToString(value)
	}
	return kind, id
}

// text drops the NUL with which some switches end a string.
func text(value []byte) string {
	return strings.ToValidUTF8(strings.TrimRight(string(value), "\x00 "), "\ufffd")
}

// address reads an IANA address family, 1 for IPv4 and 2 for IPv6, and the address after it.
func address(value []byte) string {
	if len(value) == 0 {
		return ""
	}
	if ip, ok := netip.AddrFromSlice(value[1:]); ok && (value[0] == 1 && ip.Is4() || value[0] == 2 && ip.Is6()) {
		return ip.String()
	}
	return ""
}
