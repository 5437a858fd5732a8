package verify

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

func guidOf(name string) string {
	return fmt.Sprintf("0x0002c903%08x", crc32.ChecksumIEEE([]byte(name)))
}

// sweep is the hall as InfiniBand discovery shows it: one file, with nodes keyed by GUID. The switches among the
// unnamed are unmanaged, and each adapter of the hosts among them is a node with its factory text, whose port is named by GUID.
func (h *hall) sweep(unnamed ...string) *snapshot.Snapshot {
	factory := map[string]bool{}
	for _, name := range unnamed {
		factory[name] = true
	}
	node := func(e report.Endpoint) (guid, name, port string) {
		switch {
		case !factory[e.Device]:
			return guidOf(e.Device), e.Device, e.Port
		case strings.HasPrefix(e.Device, "gpu"):
			return guidOf(spell(e)), "ConnectX7 Mellanox Technologies", guidOf(spell(e))
		}
		return guidOf(e.Device), "Quantum Mellanox Technologies", e.Port
	}
	s, nodes := &snapshot.Snapshot{}, map[string]*snapshot.Reading{}
	for _, d := range h.plan.Devices {
		for _, own := range h.ports[d.Name] {
			far, plugged := h.built[d.Name+":"+own]
			if !plugged {
				continue
			}
			guid, name, port := node(report.Endpoint{d.Name, own})
			r := nodes[guid]
			if r == nil {
				r = &snapshot.Reading{
					Name: name, FactoryName: factory[d.Name], FiledAs: "sweep", IDs: []snapshot.ID{{Kind: snapshot.GUID, Value: guid}},
					Source: snapshot.Source{Kind: snapshot.FromFile, Location: "sweep.txt"}, Time: hallTime,
					Tables: snapshot.Tables{Neighbors: snapshot.Table{State: snapshot.Complete}},
				}
				if d.Role == plan.Host {
					r.System.Role = plan.Host
				}
				nodes[guid], s.Readings = r, append(s.Readings, r)
			}
			r.Ports = append(r.Ports, snapshot.Port{Name: port, Oper: snapshot.Up, SpeedMbps: 400000})
			n := snapshot.Neighbor{LocalPort: port, ChassisKind: snapshot.GUID, Learned: snapshot.ByInfiniBand, FactoryName: factory[endpointOf(far).Device]}
			n.ChassisID, n.SystemName, n.PortID = node(endpointOf(far))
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

func TestUnmanagedSwitchesAreNamedByTheirCables(t *testing.T) {
	h := railHall(8, 2, 1)
	h.swap("leaf0:swp1", "leaf0:swp2")
	r := mustRun(t, h.plan, h.sweep("leaf0", "leaf1", "spine0"), Options{})
	wantLines(t, "findings", findingLines(r), "miswired gpu1", "miswired gpu2", "inferred leaf0", "inferred leaf1", "inferred spine0")
	wantLines(t, "jobs", jobLines(r), "swap: leaf0: swap the cables in swp1 and swp2.")
}

func TestFactoryNamedAdaptersAreNotMiswired(t *testing.T) {
	h := railHall(4, 2, 1)
	h.swap("gpu1:rail0", "gpu1:rail1")
	r := mustRun(t, h.plan, h.sweep("gpu1"), Options{})
	wantLines(t, "cables", notOK(r), "gpu1:rail0 unverified peer-unidentified", "gpu1:rail1 unverified peer-unidentified")

	for i := range 2 {
		h.plan.Links[i].A.MAC = guidOf(fmt.Sprint("gpu1:rail", i))
	}
	h.swap("gpu1:rail0", "gpu1:rail1")
	h.swap("gpu1:rail0", "gpu2:rail0")
	r = mustRun(t, h.plan, h.sweep("gpu1"), Options{})
	wantLines(t, "cables with GUIDs in the plan", notOK(r), "gpu1:rail0 miswired", "gpu2:rail0 miswired")
}

func TestLearnNamesAnAdapterByItsGUID(t *testing.T) {
	h := railHall(3, 2, 1)
	seen := h.sweep("gpu1")
	learned := Learn(seen)
	if got := learned.Links[0].A.Device; len(learned.Links) != len(h.plan.Links) || got != guidOf("gpu1:rail0") && got != guidOf("gpu1:rail1") {
		t.Fatalf("learned %+v", learned.Links)
	}
	wantLines(t, "findings", findingLines(mustRun(t, learned, seen, Options{})))
	h.swap("leaf0:swp1", "leaf0:swp2")
	wantLines(t, "jobs after a swap", jobLines(mustRun(t, learned, h.sweep("gpu1"), Options{})), "swap: leaf0: swap the cables in swp1 and swp2.")
}

func TestLearn(t *testing.T) {
	h := newHall("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf1:swp2", "gpu3:eth0 leaf1:swp3", "gpu4:eth0 leaf1:swp4", "gpu5:eth0 leaf1:swp5")
	h.unplug("gpu2:eth0")
	h.plug("leaf1:swp9", "leaf1:swp9")
	h.powerOff("gpu3")
	h.unread("gpu4")
	h.hear("leaf1:swp4", "gpu5:eth1")
	h.port("gpu5:eth0").SpeedMbps = 200000
	h.reading("leaf1").Source.Location, h.reading("leaf1").System.Platform = "192.0.2.7", "cumulus"
	h.reading("gpu1").Source.Location, h.reading("gpu5").Source.Kind = "192.0.2.8:1161", snapshot.FromFile
	learned := Learn(h.snapshot())
	var lines []string
	for _, link := range learned.Links {
		lines = append(lines, fmt.Sprint(link.A.Device, ":", link.A.Port, " ", link.Z.Device, ":", link.Z.Port, " ", link.SpeedMbps))
	}
	for _, d := range learned.Devices {
		lines = append(lines, strings.Join(strings.Fields(d.Name+" "+d.Address+" "+d.Platform), " "))
	}
	for _, problem := range learned.Problems {
		lines = append(lines, problem.Reason)
	}
	wantLines(t, "learned", lines, "gpu1:eth0 leaf1:swp1 400000", "gpu5:eth0 leaf1:swp5 200000", "gpu5:eth1 leaf1:swp4 400000",
		"gpu1", "gpu5", "leaf1 192.0.2.7 cumulus", "loopback", "unreachable")
}

func TestALearnedPlanPassesItsOwnEvidence(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		h.misplug(random)
		h.makeNoise(random)
		whole := random.IntN(2) == 0
		for _, d := range h.plan.Devices {
			if !whole && random.IntN(3) == 0 {
				h.unread(d.Name)
			}
		}
		learned := Learn(h.snapshot())
		if whole && len(learned.Links) != len(h.plan.Links) {
			t.Errorf("learned %d of %d cables", len(learned.Links), len(h.plan.Links))
		}
		r := mustRun(t, learned, h.snapshot(), Options{})
		if wantLines(t, "cables", notOK(r)); t.Failed() {
			t.Log(textsOf(r))
		}
	})
}

func isGUID(name string) bool { return strings.HasPrefix(name, "0x") }
