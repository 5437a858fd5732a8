package testhall

import (
	"fmt"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
)

// Scenario is a hall, and the cables that are not right, the findings and the jobs that a run must give for it.
type Scenario struct {
	Name                    string
	Hall                    func() *Hall
	Arrange                 func(h *Hall)
	Opts                    verify.Options
	Cables, Findings, Fixes []string
}

// TwoHosts has gpu1 and gpu2 on leaf1.
func TwoHosts() *Hall { return New("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf1:swp2") }

// SmallRails has four hosts, four rails and two spines.
func SmallRails() *Hall { return RailHall(4, 4, 2) }

// Halls gives a function that makes a new hall with these cables.
func Halls(cables ...string) func() *Hall { return func() *Hall { return New(cables...) } }

// RunScenarios runs each scenario as a test, and checks that its texts are worded in both languages.
func RunScenarios(t *testing.T, scenarios []Scenario) {
	for _, s := range scenarios {
		t.Run(s.Name, func(t *testing.T) {
			h := s.Hall()
			if s.Arrange != nil {
				s.Arrange(h)
			}
			r := h.Run(t, s.Opts)
			WantLines(t, "cables", NotOK(r), s.Cables...)
			WantLines(t, "findings", FindingLines(r), s.Findings...)
			WantLines(t, "jobs", JobLines(r), s.Fixes...)
			for _, text := range TextsOf(r) {
				if en, zh := text.In("en"), text.In("zh"); en == zh || HasPlaceholder(en) || HasPlaceholder(zh) {
					t.Errorf("not worded in both languages: %q, %q", en, zh)
				}
			}
		})
	}
}

// CallItself changes the name that a device gives, to its neighbours and in its own reading.
func (h *Hall) CallItself(device, name string) {
	h.Announce(device, func(n *snapshot.Neighbor) { n.SystemName = name })
	if r := h.Reading(device); r != nil {
		r.Name = name
	}
}

// LeaveUnnamed gives a device its factory name. Its own reading stays filed under the plan's name.
func (h *Hall) LeaveUnnamed(device, factory string) {
	h.Announce(device, func(n *snapshot.Neighbor) { n.SystemName, n.FactoryName = factory, factory != "" })
	if r := h.Reading(device); r != nil {
		r.Name, r.FactoryName = factory, factory != ""
	}
}

// NICHall has a plan that calls NIC0 and NIC1 what the hosts call ens0 and ens1.
func NICHall() *Hall {
	h := New()
	for n := 1; n <= 5; n++ {
		for r := range 2 {
			link := h.Add(fmt.Sprintf("gpu%d:ens%d", n, r), fmt.Sprintf("leaf%d:swp%d", r, n))
			link.A.Port, link.Rail = fmt.Sprintf("NIC%d", r), new(r)
		}
		h.Device(fmt.Sprintf("gpu%d", n)).Model = "XE9680"
	}
	return h
}
