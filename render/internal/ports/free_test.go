package ports

import (
	"strings"
	"testing"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestFree(t *testing.T) {
	for _, c := range []struct {
		used    string
		count   int
		names   string
		unnamed int
	}{
		{"swp1 swp2", 4, "swp3 swp4", 0},
		{"swp1 swp2 swp4 mgmt0", 4, "swp3", 0},
		{"et-0/0/0 et-0/0/1 fxp0", 4, "et-0/0/2 et-0/0/3", 0},
		{"Ethernet1 Ethernet2 Ma1", 3, "Ethernet3", 0},
		{"swp1s0 swp1s1 swp2s0", 3, "swp3", 0},
		{"p01 p02 p10", 11, "p03 p04 p05 p06 p07 p08 p09 p11", 0},
		{"swp1 swp2", 2, "", 0},
		{"Ethernet0 Ethernet8", 32, "", 30},
		{"swp1 swp2 uplink", 8, "", 5},
		{"swp1 swp2 swp9", 4, "", 1},
		{"swp0 swp1 swp4", 4, "", 1},
		{"swp1 swp2", 1_000_000, "", 999_998},
		{"swp1 swp2 swp5", 0, "swp3 swp4", 0},
		{"swp1 swp2 swp900", 0, "", 0},
		{"", 4, "", 4},
	} {
		names, unnamed := Free(strings.Fields(c.used), &plan.Device{PortCount: c.count})
		if got := strings.Join(names, " "); got != c.names || unnamed != c.unnamed {
			t.Errorf("%q of %d ports: got %q and %d more, want %q and %d more", c.used, c.count, got, unnamed, c.names, c.unnamed)
		}
	}
}

func TestNoPortIsFreeThatIsPlannedOutOfScopeOrHoldsAMiswiredCable(t *testing.T) {
	p := &plan.Plan{Devices: []plan.Device{{Name: "leaf01", PortCount: 5}}}
	for _, port := range []string{"swp1", "swp2"} {
		p.Links = append(p.Links, plan.Link{A: plan.End{Device: "gpu-" + port, Port: "rail0"}, Z: plan.End{Device: "leaf01", Port: port}})
	}
	miswired := report.Cable{
		A: report.CableEnd{
			Endpoint: report.Endpoint{Device: "gpu-swp1", Port: "rail0"},
			Found:    &report.Endpoint{Device: "leaf01", Port: "swp4"},
		},
		Z: report.CableEnd{Endpoint: report.Endpoint{Device: "leaf01", Port: "swp1"}},
	}
	r := &report.Report{Plan: p, Scope: []string{"device=gpu-swp1"}, Cables: []report.Cable{miswired}, Devices: make([]report.Device, 1)}
	r.Devices[0].Name = "leaf01"
	if got := strings.Join(FreeByDevice(hall.New(r))[0], " "); got != "swp3 swp5" {
		t.Errorf("the free ports are %q, want swp3 and swp5", got)
	}
}
