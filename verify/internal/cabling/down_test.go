package cabling_test

import (
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestCausesOfADownCable(t *testing.T) {
	receiving := func(mW float64) *snapshot.Optic { return &snapshot.Optic{Lanes: []snapshot.Lane{{RxMW: &mW}}} }
	reason := func(r snapshot.DownReason) *snapshot.PortDetail { return &snapshot.PortDetail{DownReason: r} }
	lit := func(host, leaf *snapshot.Port) { host.Optic, leaf.Optic = receiving(1), receiving(1) }
	for _, test := range []struct {
		reason, device string
		owner          report.Owner
		arrange        func(host, leaf *snapshot.Port)
	}{
		{"not-split", "leaf1", report.Network, func(_, leaf *snapshot.Port) { leaf.Name = "swp1" }},
		{"no-such-port", "leaf1", report.Network, func(_, leaf *snapshot.Port) { leaf.Name = "swp7" }},
		{"no-such-interface", "gpu1", report.Crew, func(host, _ *snapshot.Port) { host.Name = "ens7" }},
		{"shut", "gpu1", report.Network, func(host, leaf *snapshot.Port) {
			host.Admin, leaf.Optic = snapshot.Down, receiving(0)
		}},
		{"error-disabled", "leaf1", report.Network, func(_, leaf *snapshot.Port) {
			leaf.Admin, leaf.Detail = snapshot.Down, reason(snapshot.ErrorDisabled)
		}},
		{"no-module", "gpu1", report.Crew, func(host, leaf *snapshot.Port) {
			host.Optic = &snapshot.Optic{Present: new(false)}
			leaf.Optic = receiving(0)
		}},
		{"bad-module", "leaf1", report.Crew, func(_, leaf *snapshot.Port) { leaf.Detail = reason(snapshot.BadModule) }},
		{"no-light", "leaf1", report.Crew, func(host, leaf *snapshot.Port) {
			host.Optic, leaf.Optic = receiving(0), receiving(0.0001)
		}},
		{"no-light-one-way", "gpu1", report.Crew, func(host, leaf *snapshot.Port) {
			host.Optic, leaf.Optic = receiving(0), receiving(1)
		}},
		{"speed-mismatch", "gpu1", report.Network, func(host, leaf *snapshot.Port) {
			lit(host, leaf)
			host.SpeedMbps, leaf.SpeedMbps = 200000, 400000
		}},
		{"fec-mismatch", "leaf1", report.Network, func(host, leaf *snapshot.Port) {
			lit(host, leaf)
			host.FEC, leaf.FEC = plan.FECOff, plan.FECRS
		}},
		{"module-mismatch", "leaf1", report.Crew, func(host, leaf *snapshot.Port) {
			lit(host, leaf)
			host.Optic.Media = snapshot.Multimode
			leaf.Optic.Media = snapshot.SingleMode
		}},
		{"negotiation", "leaf1", report.Network, func(_, leaf *snapshot.Port) { leaf.Detail = reason(snapshot.Negotiation) }},
		{"light-no-link", "leaf1", report.Network, func(host, leaf *snapshot.Port) {
			lit(host, leaf)
			host.FEC, leaf.FEC = plan.FECRS544, plan.FECRS
		}},
		{"seated-no-link", "leaf1", report.Crew, func(host, leaf *snapshot.Port) {
			host.Optic = &snapshot.Optic{Serial: "MT0001", Media: snapshot.DAC}
			leaf.Optic = host.Optic
		}},
		// With nothing to show a cable, the speeds that down ports report explain nothing.
		{"no-link", "leaf1", report.Crew, func(host, leaf *snapshot.Port) { host.SpeedMbps, leaf.SpeedMbps = 200000, 400000 }},
	} {
		t.Run(test.reason, func(t *testing.T) {
			h := testhall.New("gpu1:ens0 leaf1:swp1s0", "gpu1:ens1 leaf1:swp2")
			h.Unplug("gpu1:ens0")
			test.arrange(h.Port("gpu1:ens0"), h.Port("leaf1:swp1s0"))
			r := h.Run(t, verify.Options{})
			testhall.WantLines(t, "cables", testhall.NotOK(r), "gpu1:ens0 down "+test.reason)
			if len(r.Fixes) != 1 || r.Fixes[0].Owner != test.owner || r.Fixes[0].Device != test.device {
				t.Fatalf("jobs: %+v", r.Fixes)
			}
			for _, text := range testhall.TextsOf(r) {
				if en, zh := text.In("en"), text.In("zh"); en == zh || testhall.HasPlaceholder(en+zh) {
					t.Errorf("not worded in both languages: %q, %q", en, zh)
				}
			}
		})
	}
}

func TestASettingOnManyPortsIsOneJob(t *testing.T) {
	h := testhall.SmallRails()
	h.Unplug("leaf1:swp1", "leaf1:swp3")
	h.Port("leaf1:swp1").Admin = snapshot.Down
	h.Port("leaf1:swp3").Admin = snapshot.Down
	testhall.WantLines(t, "jobs", testhall.JobLines(h.Run(t, verify.Options{})), "shut: leaf1: enable swp1 and swp3.")
}

func TestOneCauseIsOneLine(t *testing.T) {
	for _, test := range []struct {
		name    string
		off     []string
		finding string
		cables  int
	}{
		{"a dead leaf", []string{"leaf1"}, "device-down leaf1", 8},
		{"a dead spine", []string{"spine1"}, "device-down spine1", 8},
		{"an unpowered host", []string{"gpu1"}, "device-down gpu1", 4},
		{"an empty rack", []string{"gpu3", "gpu4"}, "rack-down gpu3", 8},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := testhall.SmallRails()
			h.Device("gpu3").Rack, h.Device("gpu4").Rack = "B2", "B2"
			h.PowerOff(test.off...)
			r := h.Run(t, verify.Options{})
			testhall.WantLines(t, "findings", testhall.FindingLines(r), test.finding)
			if len(r.Fixes) != 1 || r.Summary.Down != test.cables {
				t.Errorf("%+v, %q", r.Summary, testhall.JobLines(r))
			}

			r = h.Run(t, verify.Options{BringUp: true})
			if r.Verdict != report.Incomplete || r.Summary.Pending != test.cables || len(r.Findings)+len(r.Fixes) > 0 {
				t.Errorf("in a bring-up: %s, %+v, %q", r.Verdict, r.Summary, testhall.FindingLines(r))
			}

			r = h.Run(t, verify.Options{BringUp: true, Baseline: testhall.SmallRails().Snapshot()})
			if r.Verdict != report.Fail || r.Summary.Down != test.cables || !strings.Contains(r.Findings[0].Message.String(), "It worked") {
				t.Errorf("with a baseline: %s, %+v, %q", r.Verdict, r.Summary, testhall.FindingLines(r))
			}
		})
	}
}

func TestBringUpStillFindsFaultsOfLiveDevices(t *testing.T) {
	h := testhall.SmallRails()
	h.Swap("gpu1:rail0", "gpu1:rail1")
	h.Unplug("gpu2:rail2")
	h.PowerOff("gpu4", "leaf3")
	testhall.WantLines(t, "jobs", testhall.JobLines(h.Run(t, verify.Options{BringUp: true})),
		"swap: gpu1: swap the cables in rail0 and rail1.", "plug-in: leaf2 swp2: plug in the cable from gpu2 rail2.")
}

func TestAHostThatIsOffBehindItsBMC(t *testing.T) {
	h := testhall.SmallRails()
	h.Add("gpu1:bmc", "leaf9:swp1")
	h.Unplug("gpu1:rail0", "gpu1:rail1", "gpu1:rail2", "gpu1:rail3")
	h.Unread("gpu1")
	testhall.WantLines(t, "findings", testhall.FindingLines(h.Run(t, verify.Options{})), "device-down gpu1")
}
