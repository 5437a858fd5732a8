package nxos

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func readNeighborsTree(r *cli.Reader) {
	for _, entry := range r.Root.Each("ROW_nbor_detail") {
		r.AddEntry(snapshot.Neighbor{
			LocalPort: entry.Text("l_port_id"), SystemName: entry.Text("sys_name"),
			ChassisID: entry.Text("chassis_id"), ChassisKind: fact.Kind(entry.Text("chassis_type")),
			PortID: entry.Text("port_id"), PortKind: fact.Kind(entry.Text("port_type")),
			PortDescription: entry.Text("port_desc"), Address: entry.Text("mgmt_addr"),
		})
	}
	for _, entry := range r.Root.Each("ROW_nbor") {
		n := snapshot.Neighbor{
			LocalPort: entry.Text("l_port_id"), PortID: entry.Text("port_id"), PortKind: fact.Kind(entry.Text("port_type")),
			Address: entry.Text("mgmt_addr"), TTLSeconds: cli.TTL(entry.Text("hold_time")),
		}
		n.SystemName, n.ChassisID = cli.DeviceID(entry.Text("chassis_id"))
		r.AddEntry(n)
	}
	r.Empty = r.Root.FirstValue("neigh_count") == "0"
	r.Ended = r.Ended && fact.Int(r.Root.FirstValue("neigh_count")) <= len(r.Neighbors)
}

var chassisLine = screen.Pattern(`^Chassis id:(.*)`)

// readNeighbors reads the detailed form and the brief one, which start with the same header.
func readNeighbors(r *cli.Reader) {
	total := screen.After(r.Text+r.Tail, "Total entries displayed:")
	r.Ended = total != ""
	entries := screen.Blocks(r.Text, "Chassis id:", chassisLine)
	for _, entry := range entries {
		f := screen.FieldsOf(entry.Body)
		r.AddTextEntry(snapshot.Neighbor{
			LocalPort: f.Get("local port id"), SystemName: f.Get("system name"), ChassisID: entry.Head[1],
			PortID: f.Get("port id"), PortDescription: f.Get("port description"), Address: f.Get("management address"),
		}, entry.Last, f.Has("system name"))
	}
	if len(entries) == 0 {
		readNeighborsBrief(r)
	}
	r.Empty = total == "0"
	if r.MayBeCut() {
		r.Cut = true
	}
	if fact.Int(total) > len(r.Neighbors) {
		r.Ended, r.Prompted = false, false
	}
}

// briefRow holds the name, the blanks after it, the local port, the hold time and, past the capabilities, the far port.
var briefRow = screen.Pattern(`^(.*?)(\s*)((?:Ethernet|Eth|mgmt|Gi|Te|Fa|Twe|Fo|Hu)\d[\d/]*)\s+(\d+)\s+` +
	`(?:[BRTCWPSO]+(?:, ?[BRTCWPSO])*\s+)?(\S.*)$`)

// readNeighborsBrief allows for a long name, which gets a line of its own or runs into the port. Old releases cut it to fit.
func readNeighborsBrief(r *cli.Reader) {
	const nameWidth = 20
	t, ok := screen.FindTable(r.Text, "Device ID", "Local Intf", "Hold-time")
	if !ok {
		return
	}
	above := ""
	for line := range strings.Lines(screen.UpTo(t.Body, "Total entries displayed") + r.Tail) {
		text := strings.TrimSpace(line)
		cells := briefRow().FindStringSubmatch(text)
		if cells == nil {
			if above != "" && text != "" {
				r.BadRow = above
			}
			if text != "" && !strings.HasPrefix("Total entries displayed", screen.UpTo(text, ":")) {
				above = text
			}
			continue
		}
		id := cells[1]
		if id == "" {
			id = above
		} else if above != "" {
			r.BadRow = above
		}
		cutToFit := len(cells[1]) == nameWidth && cells[2] == ""
		n := snapshot.Neighbor{
			LocalPort: cells[3], PortID: cells[5], TTLSeconds: cli.TTL(cells[4]),
			CutOff: cutToFit || !strings.HasSuffix(line, "\n"),
		}
		n.SystemName, n.ChassisID = cli.DeviceID(id)
		r.AddNeighbor(n)
		above = ""
	}
	if above != "" && r.Tail == "" && !r.MayBeCut() {
		r.BadRow = above
	}
}
