package eos

import (
	"net/netip"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// readNeighborsTree reads the brief form, a list of rows, and the detailed one, which is keyed by port.
func readNeighborsTree(r *cli.Reader) {
	r.Empty = true
	for _, list := range r.Root.All("lldpNeighbors") {
		if list.At("neighborPort") != nil {
			if !list.Open {
				n := snapshot.Neighbor{
					LocalPort: list.Text("port"), PortID: screen.Unquote(list.Text("neighborPort")),
					TTLSeconds: cli.TTL(list.Text("ttl")),
				}
				n.SystemName, n.ChassisID = cli.DeviceID(list.Text("neighborDevice"))
				r.AddEntry(n)
			}
			continue
		}
		for _, port := range list.Members() {
			isEmpty := len(port.Children) == 0 && port.Value == ""
			if !isEmpty && port.At("lldpNeighborInfo") == nil {
				r.BadRow = port.Name
			}
			for _, entry := range port.Each("lldpNeighborInfo") {
				far := entry.At("neighborInterfaceInfo")
				r.AddEntry(snapshot.Neighbor{
					LocalPort: port.Name, SystemName: entry.Text("systemName"),
					ChassisID: screen.Unquote(entry.Text("chassisId")), ChassisKind: fact.Kind(entry.Text("chassisIdType")),
					PortID:          screen.Unquote(far.Text("interfaceId_v2", "interfaceId")),
					PortKind:        fact.Kind(far.Text("interfaceIdType")),
					PortDescription: far.Text("interfaceDescription"), Address: entry.Text("managementAddresses/address"),
					TTLSeconds: cli.TTL(entry.Text("ttl")),
					AgeSeconds: between(entry.Text("lastChangeTime"), entry.Text("lastContactTime")),
				})
			}
		}
	}
}

var (
	lldpPort     = screen.Pattern(`^Interface (\S+) detected (\d+) LLDP neighbors`)
	lldpNeighbor = screen.Pattern(`^Neighbor .*, age \d+ second`)
)

func readNeighborsDetail(r *cli.Reader) {
	for _, port := range screen.Blocks(r.Text, " detected ", lldpPort) {
		entries := screen.Blocks(port.Body, "Neighbor ", lldpNeighbor)
		r.CheckCount(port, len(entries))
		for _, entry := range entries {
			f := screen.FieldsOf(entry.Body)
			n := snapshot.Neighbor{
				LocalPort: port.Head[1], SystemName: screen.Unquote(f.Get("system name")),
				ChassisID: screen.Unquote(f.Get("chassis id")), ChassisKind: fact.Kind(f.Get("chassis id type")),
				PortID: screen.Unquote(f.Get("port id")), PortKind: fact.Kind(f.Get("port id type")),
				PortDescription: screen.Unquote(f.Get("port description")),
				TTLSeconds:      cli.TTL(f.Get("time to live")),
				AgeSeconds:      fact.Seconds(screen.After(entry.Body, "Last changed")),
			}
			if _, err := netip.ParseAddr(f.Get("management address")); err == nil {
				n.Address = f.Get("management address")
			}
			pastName := f.Has("system name", "system description", "system capabilities") ||
				strings.Contains(entry.Body, "IEEE802") || strings.HasSuffix(entry.Body, "\n\n")
			r.AddTextEntry(n, port.Last && entry.Last, pastName)
		}
		if port.Last && r.Cut {
			markCutOff(r.Neighbors, port.Head[1])
		}
	}
}

// markCutOff marks the neighbours of a port whose list was cut short. The one that was lost may be the far end of the cable.
func markCutOff(neighbors []snapshot.Neighbor, port string) {
	for i := range neighbors {
		if neighbors[i].LocalPort == port {
			neighbors[i].CutOff = true
		}
	}
}

func readNeighborsBrief(r *cli.Reader) {
	t, ok := screen.FindTable(r.Text, "Port ", "Neighbor Device ID", "Neighbor Port ID", "TTL")
	if !ok {
		return
	}
	r.AddRows(t, cli.RowReader{
		Valid: func(row screen.Row) bool {
			return cli.IsPort(row.Get("Port ")) && row.Get("Neighbor Port ID") != "" && screen.IsNumber(row.Get("TTL"))
		},
		Read: func(row screen.Row, _ string) snapshot.Neighbor {
			n := snapshot.Neighbor{
				LocalPort: row.Get("Port "), PortID: screen.Unquote(row.Get("Neighbor Port ID")),
				TTLSeconds: cli.TTL(row.Get("TTL")),
			}
			n.SystemName, n.ChassisID = cli.DeviceID(row.Get("Neighbor Device ID"))
			return n
		},
	})
}

func readMACsTree(r *cli.Reader) {
	var table fact.MACTable
	for _, entry := range r.Root.Find("unicastTable").Each("tableEntries") {
		if entry.Text("entryType") == "dynamic" && !r.Cut {
			table.Learn(entry.Text("interface"), entry.Text("macAddress"))
		}
	}
	table.AddTo(&r.Builder)
	r.Empty = true
}

// between is the seconds from one Unix time to another.
func between(then, now string) *int64 {
	if fact.Amount(then) == 0 || fact.Amount(now) == 0 {
		return nil
	}
	return fact.Age(fact.Amount(now) - fact.Amount(then))
}
