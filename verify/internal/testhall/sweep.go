package testhall

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// GUIDOf makes up the GUID of a device or a port.
func GUIDOf(name string) string {
	return fmt.Sprintf("0x0002c903%08x", crc32.ChecksumIEEE([]byte(name)))
}

// Sweep is the hall as InfiniBand discovery shows it: one file, with nodes keyed by GUID. The switches among the
// unnamed are unmanaged, and each adapter of the hosts among them is a node with its factory text, whose port is named by GUID.
func (h *Hall) Sweep(unnamed ...string) *snapshot.Snapshot {
	factory := map[string]bool{}
	for _, name := range unnamed {
		factory[name] = true
	}
	node := func(e report.Endpoint) (guid, name, port string) {
		switch {
		case !factory[e.Device]:
			return GUIDOf(e.Device), e.Device, e.Port
		case strings.HasPrefix(e.Device, "gpu"):
			return GUIDOf(Spell(e)), "ConnectX7 Mellanox Technologies", GUIDOf(Spell(e))
		}
		return GUIDOf(e.Device), "Quantum Mellanox Technologies", e.Port
	}
	s, nodes := &snapshot.Snapshot{}, map[string]*snapshot.Reading{}
	for _, d := range h.Plan.Devices {
		for _, own := range h.Ports[d.Name] {
			far, plugged := h.Built[d.Name+":"+own]
			if !plugged {
				continue
			}
			guid, name, port := node(report.Endpoint{Device: d.Name, Port: own})
			r := nodes[guid]
			if r == nil {
				r = &snapshot.Reading{
					Name: name, FactoryName: factory[d.Name],
					FiledAs: "sweep", IDs: []snapshot.ID{{Kind: snapshot.GUID, Value: guid}},
					Source: snapshot.Source{Kind: snapshot.FromFile, Location: "sweep.txt"}, Time: HallTime,
					Tables: snapshot.Tables{Neighbors: snapshot.Table{State: snapshot.Complete}},
				}
				if d.Role == plan.Host {
					r.System.Role = plan.Host
				}
				nodes[guid] = r
				s.Readings = append(s.Readings, r)
			}
			r.Ports = append(r.Ports, snapshot.Port{Name: port, Oper: snapshot.Up, SpeedMbps: 400000})
			n := snapshot.Neighbor{
				LocalPort: port, ChassisKind: snapshot.GUID,
				Learned: snapshot.ByInfiniBand, FactoryName: factory[EndpointOf(far).Device],
			}
			n.ChassisID, n.SystemName, n.PortID = node(EndpointOf(far))
			if isGUID(n.PortID) {
				n.PortKind = snapshot.GUID
			}
			if isGUID(port) {
				r.Ports[len(r.Ports)-1].Detail = &snapshot.PortDetail{GUID: port}
			}
			r.Neighbors = append(r.Neighbors, n)
		}
	}
	return s
}

func isGUID(name string) bool { return strings.HasPrefix(name, "0x") }
