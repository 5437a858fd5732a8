package junos

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func readNeighborsTree(r *cli.Reader) {
	entries := r.Root.Each("lldp-neighbor-information")
	for _, entry := range entries {
		// In the detailed form the local port id is an ifIndex.
		n := snapshot.Neighbor{
			LocalPort:   entry.Text("lldp-local-interface", "lldp-local-port-id"),
			SystemName:  entry.Text("lldp-remote-system-name"),
			ChassisID:   entry.Text("lldp-remote-chassis-id"),
			ChassisKind: fact.Kind(entry.Text("lldp-remote-chassis-id-subtype")),
			PortID:      entry.Text("lldp-remote-port-id"), PortKind: fact.Kind(entry.Text("lldp-remote-port-id-subtype")),
			PortDescription: entry.Text("lldp-remote-port-description"), Address: entry.Text("lldp-remote-management-address"),
			TTLSeconds: cli.TTL(entry.Text("lldp-ttl")),
		}
		if n.LocalPort == "" {
			r.BadRow = entry.Name
			continue
		}
		r.AddNeighbor(n)
	}
	// With LLDP off, the same empty element comes with a warning.
	list := r.Root.Find("lldp-neighbors-information")
	r.Empty = list != nil && len(list.Children) == len(list.Each("attributes"))
	if len(entries) == 0 {
		r.BadRow = cmp.Or(r.Root.FirstValue("message"), r.Root.FirstValue("output"))
	}
}

var localLine = screen.Pattern(`^Local Interface +: *(\S+)`)

func readNeighborsDetail(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Local Interface", localLine) {
		f := screen.FieldsOf(screen.From(b.Body, "Neighbour Information:", "Neighbor Information:"))
		r.AddTextEntry(snapshot.Neighbor{
			LocalPort: b.Head[1], SystemName: f.Get("system name"),
			ChassisID: f.Get("chassis id"), ChassisKind: fact.Kind(f.Get("chassis type")),
			PortID: f.Get("port id"), PortKind: fact.Kind(f.Get("port type")),
			PortDescription: f.Get("port description"), Address: f.Get("address"),
		}, b.Last, f.Has("system name", "system description", "supported"))
	}
}

// portIDShape is what "Port info" holds when it is surely no description.
var portIDShape = screen.Pattern(`(?i)^(?:` +
	`(?:et|xe|ge|mge)-\d[\d/:.]*` +
	`|(?:eth|ethernet-?|gi|te|hu|\w*ge|\w*gige|[\w-]*gigabitethernet) ?\d+/[\d/:]+` +
	`|(?:ethernet|swp)\d+(?:s\d+)?` +
	`|\d+` +
	`|(?:[0-9a-f]{2}:){5}[0-9a-f]{2}` +
	`)$`)

// briefTitles is how one release heads the columns of "show lldp neighbors". Old ones have no column for the parent.
type briefTitles struct{ local, chassis, info, name, parent string }

// readNeighborsBrief reads a table whose "Port info" is the far port's description if it sends one, and else its id.
func readNeighborsBrief(r *cli.Reader) {
	for _, titles := range []briefTitles{
		{"Local Interface", "Chassis Id", "Port info", "System Name", "Parent Interface"},
		{"Local Interface", "Chassis Id", "Port info", "System Name", ""},
		{"LocalInterface", "ChassisId", "PortInfo", "SysName", ""},
	} {
		if t, ok := screen.FindTable(r.Text, titles.all()...); ok {
			r.AddRows(t, cli.RowReader{Valid: titles.valid, Read: titles.read})
			return
		}
	}
}

func (t briefTitles) all() []string {
	if t.parent == "" {
		return []string{t.local, t.chassis, t.info, t.name}
	}
	return []string{t.local, t.chassis, t.info, t.name, t.parent}
}

func (t briefTitles) valid(row screen.Row) bool {
	parentFits := t.parent == "" || row.Get(t.parent) == "-" || cli.IsPort(row.Get(t.parent))
	return cli.IsPort(row.Get(t.local)) && row.Get(t.chassis) != "" && parentFits
}

func (t briefTitles) read(row screen.Row, line string) snapshot.Neighbor {
	info, name := row.Get(t.info), row.Get(t.name)
	// A long description runs on into the column of the name.
	if i := strings.LastIndexByte(name, ' '); i >= 0 && strings.Contains(line, info+" "+name) {
		info, name = strings.TrimSpace(info+" "+name[:i]), name[i+1:]
	}
	// "TenGigabitEthernet 0/47" from a neighbour with no name parts just at that column.
	if strings.Contains(name, "/") && strings.Trim(name, "0123456789/:") == "" {
		info, name = info+" "+name, ""
	}
	n := snapshot.Neighbor{LocalPort: row.Get(t.local), ChassisID: row.Get(t.chassis), SystemName: name, PortDescription: info}
	if portIDShape().MatchString(info) {
		n.PortID, n.PortDescription = info, ""
	}
	return n
}
