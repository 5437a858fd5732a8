package fact

import (
	"reflect"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Status reads an administrative or operational state. Testing and dormant are neither up nor down.
func Status(s string) snapshot.Status {
	switch s = strings.ToLower(strings.TrimSpace(s)); {
	case StartsWithAny(s, "up", "enable", "connected", "true"):
		return snapshot.Up
	case HasAny(s, "down", "disable") || StartsWithAny(s, "not", "false", "adm"):
		return snapshot.Down
	}
	return 0
}

// DownReason sorts a device's own words for why a port is down.
func DownReason(words string) snapshot.DownReason {
	s := strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(words))
	switch {
	case HasAny(s, "errdis", "errordis", "errordown", "linkflap", "bpdu", "stormcontrol"):
		return snapshot.ErrorDisabled
	case HasAny(s, "notinserted", "notpresent", "absen", "notransceiver", "noxcvr"):
		return snapshot.NoModule
	case HasAny(s, "unsupported", "invalid", "validationfail", "unapproved", "readfail", "checksum", "unknowntransceiver", "typemismatch"):
		return snapshot.BadModule
	case HasAny(s, "negotiat", "speedmismatch", "fecmismatch", "training"):
		return snapshot.Negotiation
	case HasAny(s, "nosignal", "lossofsignal", "nolight", "rxlos"):
		return snapshot.NoSignal
	}
	return ""
}

// WhyDown records the device's words on a port that is down.
func WhyDown(b *Builder, port, words string) {
	if words = Text(words); words == "" || b.Port(port).Oper != snapshot.Down {
		return
	}
	detail := b.Detail(port)
	detail.DownReason, detail.DownDetail = DownReason(words), words
}

// Media reads what carries the signal out of a module's type, such as "400GBASE-DR4" or "QSFP-100G-CU3M".
func Media(moduleType string) snapshot.Media {
	s := strings.ToUpper(moduleType)
	words := strings.FieldsFunc(s, func(r rune) bool { return r < 'A' || r > 'Z' })
	word := func(some ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(some, w) })
	}
	switch {
	case word("AOC", "AR") || strings.Contains(s, "ACTIVE OPTICAL"):
		return snapshot.AOC
	case word("T", "TX", "BASET"):
		return snapshot.Twisted
	case word("CR", "CU", "DAC", "COPPER", "TWINAX"):
		return snapshot.DAC
	case word("SR", "SX", "VR", "CSR", "ESR", "XSR", "SRL", "SWDM", "SRBD"):
		return snapshot.Multimode
	case word("LR", "DR", "XDR", "FR", "ER", "ZR", "LX", "CWDM", "PSM", "PLR", "LRL", "DWDM"):
		return snapshot.SingleMode
	}
	return ""
}

var (
	logicalKinds = []string{
		"lo", "loop", "loopback", "inloop", "inloopback", "null", "vlan", "vl", "vlanif", "vlan-interface", "vbdif", "irb", "bvi",
		"po", "port-channel", "portchannel", "ae", "lag", "bond", "eth-trunk", "bridge-aggregation", "bagg",
		"route-aggregation", "ragg", "tunnel", "tun", "tu", "nve", "vxlan", "vx", "vtep", "system", "register-tunnel", "reg",
		"virtual-network", "vsi-interface", "sup-eth", "cpu", "recirc-channel", "br_default", "stack-port",
		// Junos lists its internal interfaces with the physical ones.
		"gr", "ip", "lt", "mt", "pd", "pe", "vt", "lc", "ut", "ud", "pfe", "pfh", "bme", "cbp", "demux", "dsc", "esi", "fti", "gre", "ipip",
		"jsrv", "lsi", "mif", "mtun", "pimd", "pime", "pip", "pp", "rbeb", "tap", "vme", "reth", "st", "sxe",
	}
	managementKinds = []string{"management", "ma", "mgmt", "meth", "m-gigabitethernet", "m-ethernet", "mge", "fxp", "me", "em", "re"}
)

// kindOf is the word before a port's number: "et" of "et-0/0/1".
func kindOf(port string) string {
	if i := strings.IndexAny(port, "0123456789"); i >= 0 {
		port = port[:i]
	}
	return strings.ToLower(strings.TrimRight(port, "- "))
}

// Logical reports whether a switch's interface takes no cable.
func Logical(port string) bool {
	return strings.Contains(port, ".") || slices.Contains(logicalKinds, kindOf(port))
}

// Finish marks the ports that take no cable and the management ports, says how much of an MTU is header,
// and drops what was made ready for facts that never came.
func Finish(b *Builder, mtuHeaderBytes *int) {
	for i := range b.Ports {
		port := &b.Ports[i]
		port.NoCable = port.NoCable || Logical(port.Name)
		if !port.NoCable && slices.Contains(managementKinds, kindOf(port.Name)) {
			b.Detail(port.Name).Management = true
		}
		if port.MTU != 0 && port.MTUHeaderBytes == nil {
			port.MTUHeaderBytes = mtuHeaderBytes
		}
		if optic := port.Optic; optic != nil {
			if !slices.ContainsFunc(optic.Lanes, func(lane snapshot.Lane) bool { return lane != snapshot.Lane{} }) {
				optic.Lanes = nil
			}
			if optic.Media == "" {
				optic.Media = Media(optic.Type)
			}
			if optic.Present == nil && (optic.Serial != "" || optic.Part != "" || optic.Lanes != nil) {
				optic.Present = new(true)
			}
		}
		dropEmpty(&port.Detail)
		dropEmpty(&port.Counters)
		dropEmpty(&port.Optic)
	}
}

func dropEmpty[T any](field **T) {
	if *field != nil && reflect.ValueOf(*field).Elem().IsZero() {
		*field = nil
	}
}

// Lane finds or adds a module's lane, counted from zero. A lane that no module has is written to nowhere.
func Lane(optic *snapshot.Optic, index int) *snapshot.Lane {
	const mostLanes = 32
	if index < 0 || index >= mostLanes {
		return &snapshot.Lane{}
	}
	for len(optic.Lanes) <= index {
		optic.Lanes = append(optic.Lanes, snapshot.Lane{})
	}
	return &optic.Lanes[index]
}

// AddPauses records one priority's PFC frames, if the device counted any way.
func AddPauses(counters *snapshot.Counters, priority int, received, sent string) {
	pauses := snapshot.Pauses{Priority: &priority, Received: Count(received), Sent: Count(sent)}
	if pauses.Received.Known() || pauses.Sent.Known() {
		counters.PFC = append(counters.PFC, pauses)
	}
}

// MAC is a MAC address in our spelling. The address of all zeros is a placeholder.
func MAC(s string) string {
	if mac, ok := ParseMAC(s); ok && mac != "00:00:00:00:00:00" {
		return mac
	}
	return ""
}
