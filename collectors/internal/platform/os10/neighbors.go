package os10

import (
	"encoding/base64"
	"net"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// decodeID decodes an id, which comes as the base64 of the bytes that were on the wire.
func decodeID(encoded, subtype string) (string, snapshot.IDKind) {
	const ipv4, ipv6 = 1 + net.IPv4len, 1 + net.IPv6len // after a byte for the family
	kind := fact.Kind(subtype)
	raw, err := base64.StdEncoding.DecodeString(encoded)
	switch {
	case err != nil:
		return encoded, kind
	case kind == snapshot.MAC && len(raw) == 6:
		return net.HardwareAddr(raw).String(), kind
	case kind == snapshot.Address && (len(raw) == ipv4 || len(raw) == ipv6):
		return net.IP(raw[1:]).String(), kind
	}
	return strings.ToValidUTF8(string(raw), "\uFFFD"), kind
}

func readNeighborsTree(r *cli.Reader) {
	for _, port := range r.Root.Each("interface") {
		for _, entry := range port.At("lldp-rem-neighbor-info").Members() {
			n := snapshot.Neighbor{
				LocalPort: port.Text("name"), SystemName: entry.Text("rem-system-name"),
				PortDescription: entry.Text("rem-port-desc"), TTLSeconds: cli.TTL(entry.Text("rem-ttl")),
			}
			n.ChassisID, n.ChassisKind = decodeID(entry.Text("rem-lldp-chassis-id"), entry.Text("rem-lldp-chassis-id-subtype"))
			n.PortID, n.PortKind = decodeID(entry.Text("rem-lldp-port-id"), entry.Text("rem-lldp-port-subtype"))
			r.AddEntry(n)
		}
	}
	// The same reply has each port's state.
	readPortsTree(r)
	if len(r.Ports) > 0 {
		r.Mark(fact.Ports, snapshot.Partial)
	}
}

var neighborHeading = screen.Pattern(`^Remote Chassis ID Subtype:(.*)`)

func readNeighborsDetail(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Remote Chassis ID Subtype", neighborHeading) {
		f := screen.FieldsOf(b.Body)
		r.AddTextEntry(snapshot.Neighbor{
			LocalPort: f.Get("local port id"), SystemName: f.Get("remote system name"),
			ChassisID: f.Get("remote chassis id"), ChassisKind: fact.Kind(b.Head[1]),
			PortID: f.Get("remote port id"), PortKind: fact.Kind(f.Get("remote port subtype")),
			PortDescription: f.Get("remote port description"),
			Address:         f.Get("remote management address (ipv4)"), TTLSeconds: cli.TTL(f.Get("remote ttl")),
			AgeSeconds: fact.Seconds(f.Get("time since last information change of this neighbor")),
		}, b.Last, f.Has("remote system name") || strings.Contains(b.Body, "-----"))
	}
}

func readNeighborsBrief(r *cli.Reader) {
	t, ok := screen.FindTable(r.Text, "Loc PortID", "Rem Host Name", "Rem Port Id", "Rem Chassis Id")
	if !ok {
		return
	}
	r.AddRows(t, cli.RowReader{
		Valid: func(row screen.Row) bool {
			local := strings.Replace(row.Get("Loc PortID"), " ", "", 1)
			return cli.IsPort(local) && row.Get("Rem Port Id") != "" && row.Get("Rem Chassis Id") != ""
		},
		Read: func(row screen.Row, _ string) snapshot.Neighbor {
			return snapshot.Neighbor{
				LocalPort: row.Get("Loc PortID"), SystemName: row.Get("Rem Host Name"),
				PortID: row.Get("Rem Port Id"), ChassisID: row.Get("Rem Chassis Id"),
			}
		},
	})
}
