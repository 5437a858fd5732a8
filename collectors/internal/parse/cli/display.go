package cli

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Huawei and Comware word many of their "display" commands alike.

var (
	// NeighborIndex is the heading of one LLDP neighbour.
	NeighborIndex = screen.Pattern(`^(?:LLDP n|N)eighbor index *:`)
	// ModuleHeading is the heading of one module, with its port.
	ModuleHeading = screen.Pattern(`^(?:Port )?(\S+\d) (?:transceiver )?(?:diagnostic |manufacture )?information:`)
)

// frameHeaderBytes is the Ethernet header and checksum, which a maximum frame length counts.
const frameHeaderBytes = 18

var uptimeLine = screen.Pattern(`(?m)^\s*\S+ (.*?)(?: Rout\w+(?: Switch)?| Switch)? uptime is (.*)`)

// DisplayVersion reads "display version", which Huawei and Comware lay out alike.
func DisplayVersion(r *Reader) {
	if line := uptimeLine().FindStringSubmatch(r.Text); line != nil {
		r.System.Model, r.System.UptimeSeconds = fact.Text(line[1]), fact.Or0(fact.Seconds(line[2]))
	}
	r.System.OSVersion = screen.After(r.Text, "Version ")
	// The product's release, in brackets, says more than VRP's own number.
	if release := strings.Fields(screen.UpTo(screen.After(r.System.OSVersion, "("), ")")); len(release) > 0 {
		r.System.OSVersion = release[len(release)-1]
	}
}

// DisplayLocal reads what the switch says of itself over LLDP.
func DisplayLocal(r *Reader) {
	f := screen.FieldsOf(r.Text)
	fact.SetName(&r.Builder, f.Get("system name"))
	fact.AddChassisMAC(&r.Builder, f.Get("chassis id"))
}

// DisplayNeighbor reads one neighbour's lines, which Huawei and Comware word alike.
func DisplayNeighbor(r *Reader, port, body string, last bool) {
	f := screen.FieldsOf(body)
	n := snapshot.Neighbor{
		LocalPort: port, SystemName: f.Get("system name"),
		ChassisID: f.Get("chassis id"), ChassisKind: fact.Kind(f.Get("chassis type")),
		PortID: f.Get("port id"), PortKind: fact.Kind(f.Get("port id type", "port id subtype")),
		PortDescription: f.Get("port description"),
		Address:         f.Get("management address", "management address value"), TTLSeconds: TTL(f.Get("time to live")),
	}
	// Comware's short form has "GigabitEthernet1/0/1/Interface name", and no system name.
	withSubtype := func(s string) (string, snapshot.IDKind) {
		i := max(strings.LastIndexByte(s, '/'), 0)
		return s[:i], fact.Kind(s[i:])
	}
	if f.Has("portid/subtype") {
		n.ChassisID, n.ChassisKind = withSubtype(f.Get("chassisid/subtype"))
		n.PortID, n.PortKind = withSubtype(f.Get("portid/subtype"))
	}
	hasLaterKey := f.Has("system description", "system capabilities supported", "expired time", "portid/subtype")
	goesOnAfterName := f.Has("system name") && !strings.HasSuffix(strings.TrimSpace(body), n.SystemName)
	r.AddTextEntry(n, last, hasLaterKey || goesOnAfterName || strings.HasSuffix(body, "\n\n"))
}

// DisplayState reads "UP", "Administratively DOWN", "DOWN(Transceiver type mismatch)" or "ERROR DOWN(link-flap)".
func DisplayState(r *Reader, name, state string) {
	state = strings.TrimSpace(screen.UpTo(state, "(ifindex"))
	port, upper := r.Port(name), strings.ToUpper(state)
	switch {
	case strings.HasPrefix(upper, "UP"):
		port.Admin, port.Oper = snapshot.Up, snapshot.Up
	case strings.Contains(upper, "ADMINISTRATIVELY"):
		port.Admin, port.Oper = snapshot.Down, snapshot.Down
	case strings.Contains(upper, "DOWN"):
		port.Admin, port.Oper = snapshot.Up, snapshot.Down
		if upper != "DOWN" {
			r.SetWhyDown(name, state)
		}
	}
}

// DisplayMTU prefers a routed port's MTU to the longest frame, which is all that a switched port has.
func DisplayMTU(port *snapshot.Port, mtu, frame string) {
	if size := fact.Int(mtu); size != 0 {
		port.MTU, port.MTUHeaderBytes = size, new(0)
	} else if size := fact.Int(frame); size != 0 {
		port.MTU, port.MTUHeaderBytes = size, new(frameHeaderBytes)
	}
}
