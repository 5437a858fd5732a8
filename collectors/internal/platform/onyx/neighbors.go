package onyx

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// neighborOf reads the keys of the detailed form or of the brief one. In text, an id may be followed by its subtype:
// "Eth1/2; port id subtype: Interface Name (5)".
func neighborOf(entry record) snapshot.Neighbor {
	local, _ := entry.port()
	id := func(value, subtypeKey string) (string, snapshot.IDKind) {
		value, subtype, _ := strings.Cut(value, ";")
		return known(value), fact.Kind(subtype + entry.Get(subtypeKey))
	}
	n := snapshot.Neighbor{
		LocalPort: local, SystemName: known(entry.Get("remote system name", "system name")),
		PortDescription: known(entry.Get("remote port description")),
	}
	n.ChassisID, n.ChassisKind = id(entry.Get("remote chassis id", "device id"), "chassis id subtype")
	n.PortID, n.PortKind = id(entry.Get("remote port-id", "port id"), "port id subtype")
	return n
}

func readNeighborsTree(r *cli.Reader) {
	entries := 0
	for _, entry := range records(r.Root) {
		switch port, _ := entry.port(); {
		case entry.Has("remote chassis id", "remote port-id", "device id"):
			entries++
			r.AddEntry(neighborOf(entry))
		case portHeading().MatchString(entry.heading) && !entry.Has("lines") && !continuesNeighbor(r, port):
			r.BadRow = entry.heading
		}
	}
	if ids := r.Root.All("Remote chassis id"); len(ids) > entries {
		r.BadRow = ids[len(ids)-1].Value // an entry that no port heads
	}
	r.Empty = strings.Contains(r.Text, noNeighbor)
}

// continuesNeighbor knows a further object about the port of the last neighbour, such as its list of capabilities.
func continuesNeighbor(r *cli.Reader, port string) bool {
	return len(r.Neighbors) > 0 && r.Neighbors[len(r.Neighbors)-1].LocalPort == port
}

var chassisLine = screen.Pattern(`^Remote chassis id *:.*`)

func readNeighbors(r *cli.Reader) {
	entries := 0
	for _, port := range screen.Blocks(r.Text, "", portHeading) {
		found := screen.Blocks(port.Body, "Remote chassis id", chassisLine)
		switch {
		case len(found) > 0, strings.Contains(port.Body, noNeighbor):
		case r.MayStopIn(port):
			r.Cut = true
		case strings.TrimSpace(port.Body) != "":
			r.BadRow = port.Body
		}
		for _, b := range found {
			entry := record{port.Head[0], screen.FieldsOf(b.Head[0] + "\n" + b.Body)}
			r.AddTextEntry(neighborOf(entry), port.Last && b.Last, entry.Has("remote system name"))
		}
		entries += len(found)
	}
	if strings.Count(r.Text, "Remote chassis id") > entries {
		r.BadRow = screen.From(r.Text, "Remote chassis id") // an entry that no port heads
	}
	r.Empty = r.Prompted && strings.Contains(r.Text, noNeighbor)
}

func readNeighborsBrief(r *cli.Reader) {
	t, ok := screen.FindTable(r.Text, "Local Interface", "Device ID", "Port ID", "System Name")
	if !ok {
		return
	}
	r.AddRows(t, cli.RowReader{
		Valid: func(row screen.Row) bool {
			return portLabel().MatchString(row.Get("Local Interface")) && row.Get("Device ID") != "" && row.Get("Port ID") != ""
		},
		Read: func(row screen.Row, _ string) snapshot.Neighbor {
			return neighborOf(record{row.Get("Local Interface"), screen.Fields{
				"device id": row.Get("Device ID"), "port id": row.Get("Port ID"), "system name": row.Get("System Name"),
			}})
		},
	})
}
