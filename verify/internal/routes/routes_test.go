package routes_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

// twoLeaves has two cables from leaf1 to spine1, and one between each other leaf and spine.
func twoLeaves() *testhall.Hall {
	return testhall.New(
		"gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf2:swp1", "gpu3:eth0 leaf1:swp2", "gpu4:eth0 leaf9:swp1",
		"leaf1:swp5 spine1:swp1", "leaf1:swp6 spine1:swp2", "leaf1:swp7 spine2:swp1",
		"leaf2:swp5 spine1:swp3", "leaf2:swp7 spine2:swp3")
}

type network struct {
	*routes.Network
	fabric *fabric.Fabric
}

func build(h *testhall.Hall, tables ...snapshot.ForwardingTable) network {
	s := h.Snapshot()
	for _, r := range s.Readings {
		for i := range r.Ports {
			r.Ports[i].Index = 0 // the tables then go by the number in a port's name
		}
	}
	s.Readings = append(s.Readings, &snapshot.Reading{Fabric: &snapshot.Fabric{Forwarding: tables}})
	f := fabric.Match(h.Plan, s, fabric.Options{})
	f.SetStatuses()
	return network{routes.New(f), f}
}

func (n network) nic(host string) *routes.NIC { return n.NIC(n.fabric.Named(host).Port("eth0")) }

// want compares the hops between the two leaves.
func (n network) want(t *testing.T, from, to string, via []string, want string) {
	t.Helper()
	var seen []*routes.Switch
	for _, name := range via {
		seen = append(seen, n.Switch(n.fabric.Named(name)))
	}
	route := n.RouteVia(n.nic(from), n.nic(to), seen)
	var hops []string
	for _, h := range route[1 : len(route)-1] {
		var links []string
		for i, l := range h.Links {
			links = append(links, fmt.Sprintf("%s %.0f%%", l.From.Subject(), 100*h.Chances[i]))
		}
		hops = append(hops, strings.Join(links, ", "))
	}
	if got := strings.Join(hops, " > "); got != want {
		t.Errorf("%s to %s by %v:\n got  %s\n want %s", from, to, via, got, want)
	}
}

const everyPath = "leaf1:swp5 33%, leaf1:swp6 33%, leaf1:swp7 33% > spine1:swp3 67%, spine2:swp3 33%"

func TestECMPSpreadsEvenlyAtEachSwitch(t *testing.T) {
	n := build(twoLeaves())
	n.want(t, "gpu1", "gpu3", nil, "")
	n.want(t, "gpu1", "gpu2", nil, everyPath)
	n.want(t, "gpu2", "gpu1", nil, "leaf2:swp5 50%, leaf2:swp7 50% > spine1:swp1 25%, spine1:swp2 25%, spine2:swp1 50%")
	if route := n.Route(n.nic("gpu1"), n.nic("gpu4")); route != nil {
		t.Errorf("a route of %d hops between two islands", len(route))
	}
}

func TestACableThatIsDownCarriesNothing(t *testing.T) {
	h := twoLeaves()
	h.Unplug("leaf2:swp5")
	build(h).want(t, "gpu1", "gpu2", nil, "leaf1:swp7 100% > spine2:swp3 100%")
}

func TestATraceNarrowsTheRouteIfItFitsTheCabling(t *testing.T) {
	n := build(twoLeaves())
	n.want(t, "gpu1", "gpu2", []string{"leaf1", "spine2", "leaf2"}, "leaf1:swp7 100% > spine2:swp3 100%")
	n.want(t, "gpu1", "gpu2", []string{"spine1"}, "leaf1:swp5 50%, leaf1:swp6 50% > spine1:swp3 100%")
	n.want(t, "gpu1", "gpu2", []string{"leaf2", "spine2", "leaf1"}, everyPath)
	n.want(t, "gpu1", "gpu2", []string{"leaf9"}, everyPath)
}

func table(name string, ports ...byte) snapshot.ForwardingTable {
	return snapshot.ForwardingTable{GUID: testhall.GUIDOf(name), Name: name, Ports: append([]byte{0}, ports...)}
}

func TestForwardingTablesGiveThePath(t *testing.T) {
	// The LIDs 1, 2 and 3 are those of gpu1, gpu2 and gpu3.
	leaf1, leaf2 := table("leaf1", 1, 6, 2), table("leaf2", 5, 1, 7)
	n := build(twoLeaves(), leaf1, leaf2, table("spine1", 2, 3, 1), table("spine7", 1))
	n.want(t, "gpu1", "gpu2", nil, "leaf1:swp6 100% > spine1:swp3 100%")
	n.want(t, "gpu2", "gpu1", []string{"spine1"}, "leaf2:swp5 100% > spine1:swp2 100%")
	if !slices.Equal(n.StrayTables, []string{"spine7"}) {
		t.Errorf("stray tables: %q", n.StrayTables)
	}
	var crossing []string
	for _, l := range n.Links {
		if !l.IsUplink() || l.From.Device.Name != "spine1" {
			continue
		}
		for leaf, to := range n.Crossing(l) {
			crossing = append(crossing, l.From.Name+" "+leaf.Device.Name+" "+to.Port.Device.Name)
		}
	}
	testhall.WantLines(t, "crossing", crossing, "swp2 leaf2 gpu1", "swp3 leaf1 gpu2")

	// Past a switch without a table, and where the tables go round in a circle, any shortest path may be taken.
	build(twoLeaves(), leaf1, leaf2).want(t, "gpu2", "gpu1", nil, "leaf2:swp5 100% > spine1:swp1 50%, spine1:swp2 50%")
	build(twoLeaves(), leaf1, leaf2, table("spine1", 2, 1, 1)).want(t, "gpu1", "gpu2", nil, everyPath)
}
