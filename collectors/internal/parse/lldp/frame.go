// Package lldp reads the LLDP frames that a host hears on its own ports.
package lldp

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
	// EtherType marks an LLDP frame.
	EtherType   = 0x88cc
	frameHeader = 14
	// NearestBridge is the one LLDP address that no bridge forwards, so its sender is at the end of the cable.
	NearestBridge = "\x01\x80\xc2\x00\x00\x0e"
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

// ParseFrame reads an Ethernet frame. A TTL of zero says that the sender is leaving.
func ParseFrame(frame []byte) (n snapshot.Neighbor, ok bool) {
	if len(frame) < frameHeader || string(frame[:6]) != NearestBridge || binary.BigEndian.Uint16(frame[12:]) != EtherType {
		return n, false
	}
	n.Learned = snapshot.ByLLDP
	place := tlvChassis
	for rest := frame[frameHeader:]; len(rest) >= 2 && rest[0]>>1 != tlvEnd; place++ {
		kind, end := int(rest[0]>>1), 2+int(binary.BigEndian.Uint16(rest)&0x1ff)
		// Every frame starts with the chassis, the port and the TTL, and has each just once.
		mandatory := kind <= tlvTTL || place <= tlvTTL
		malformed := mandatory && (kind != place || end < 4)
		if end > len(rest) || malformed {
			return n, false
		}
		value := rest[2:end]
		rest = rest[end:]
		switch kind {
		case tlvChassis:
			n.ChassisKind, n.ChassisID = typedID(fact.ChassisKind, value)
		case tlvPort:
			n.PortKind, n.PortID = typedID(fact.PortKind, value)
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

func typedID(kindOf func(int) snapshot.IDKind, value []byte) (kind snapshot.IDKind, id string) {
	kind, value = kindOf(int(value[0])), value[1:]
	switch {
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
	id = text(value)
	if !utf8.Valid(value) || strings.ContainsFunc(id, unicode.IsControl) {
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
	ip, _ := netip.AddrFromSlice(value[1:])
	if family := value[0]; family == 1 && ip.Is4() || family == 2 && ip.Is6() {
		return ip.String()
	}
	return ""
}
