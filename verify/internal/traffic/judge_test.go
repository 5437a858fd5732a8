package traffic_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

var at = testhall.EndpointOf

// smallHall has six hosts on two rails, all of which were read. A test may first change the readings.
func smallHall(t *testing.T, change func(*testhall.Hall)) *hall {
	built := testhall.RailHall(6, 2, 2)
	if change != nil {
		change(built)
	}
	h := newHall(t, built.Plan)
	h.evidence = *built.Snapshot()
	return h
}

func between(from, to string, gbps float64) snapshot.Test { return result(at(from), at(to), gbps) }

func wantVerdict(t *testing.T, r *report.Report, verdict report.Verdict, reasons ...string) {
	t.Helper()
	var got []string
	for _, gap := range r.NotChecked {
		if gap.Required {
			got = append(got, gap.Reason)
		}
		if testhall.HasPlaceholder(gap.Message.String()) {
			t.Errorf("text with a placeholder: %s", gap.Message)
		}
	}
	if r.Verdict != verdict || !slices.Equal(got, reasons) {
		t.Errorf("%s for %q, want %s for %q", r.Verdict, got, verdict, reasons)
	}
}

func TestALinkAtHalfSpeedStaysOneJob(t *testing.T) {
	for _, port := range []string{"gpu2:rail0", "leaf0:swp34"} {
		h := smallHall(t, func(built *testhall.Hall) {
			built.Port(port).SpeedMbps, built.Port(built.Built[port]).SpeedMbps = 200000, 200000
		})
		h.slowCable(at(port), 0.5)
		h.campaign(report.CoverAll)
		r := h.wantBlamed(port)
		if len(r.Fixes) != 1 || len(r.Fixes[0].Findings) != 2 || r.Fixes[0].Pattern != "set-speed" {
			t.Errorf("%s: the jobs are %+v", port, r.Fixes)
		}
	}
}

func TestANarrowPCIeLinkTakesTheBlameFromTheCable(t *testing.T) {
	h := smallHall(t, func(built *testhall.Hall) {
		const address = "0000:19:00.0"
		built.Port("gpu2:rail0").Detail = &snapshot.PortDetail{RDMAName: "mlx5_0", PCIAddress: address}
		built.Reading("gpu2").Host = &snapshot.Host{
			NICs: []snapshot.NIC{{Name: "mlx5_0", Port: "rail0", Address: address}},
			Devices: []snapshot.PCIDevice{{
				Address: address, Kind: snapshot.PCINIC, Parent: "0000:15",
				Link: snapshot.PCIeLink{Generation: 5, Width: 8, MaxGeneration: 5, MaxWidth: 16},
			}},
		}
	})
	h.slowCable(at("gpu2:rail0"), 0.55)
	h.campaign(report.CoverHosts)
	r := h.wantBlamed("gpu2:rail0")
	if len(r.Fixes) != 1 || !strings.HasPrefix(r.Fixes[0].Findings[0], "pcie-link@") || r.Summary.Degraded > 0 {
		t.Errorf("%d cables are degraded, and the jobs are %+v", r.Summary.Degraded, r.Fixes)
	}
}

func TestThePortsOfOneCardShareItsLink(t *testing.T) {
	h := smallHall(t, func(built *testhall.Hall) {
		for _, host := range []string{"gpu1", "gpu2", "gpu3", "gpu4", "gpu5", "gpu6"} {
			built.Port(host + ":rail0").Detail = &snapshot.PortDetail{PCIAddress: "0000:19:00.0"}
			built.Port(host + ":rail1").Detail = &snapshot.PortDetail{PCIAddress: "0000:19:00.1"}
		}
	})
	s := h.pairs(report.CoverHosts)
	for _, round := range s.Rounds {
		senders := map[string]bool{}
		for _, pair := range round {
			senders[pair.A.Device] = true
		}
		if len(senders) < len(round) || len(s.Rounds) > 4 {
			t.Fatalf("%d cards send %d flows, in one of %d rounds", len(senders), len(round), len(s.Rounds))
		}
	}
	together := []snapshot.Test{between("gpu1:rail0", "gpu2:rail0", 220), between("gpu1:rail1", "gpu3:rail1", 220)}
	together[0].Round, together[1].Round = "1", "1"
	h.give(together...)
	h.wantBlamed()

	h.slowDevice("gpu4", 0.5)
	h.campaign(report.CoverHosts)
	if r := h.wantBlamed("gpu4:rail0"); r.Fixes[0].Pattern != "slow-card" {
		t.Errorf("the jobs are %q", testhall.JobLines(r))
	}
}

func TestTestsFollowTheCablesAsTheyAre(t *testing.T) {
	h := smallHall(t, func(built *testhall.Hall) {
		built.Swap("gpu1:rail0", "gpu1:rail1")
		built.Unplug("gpu3:rail0")
	})
	s := h.pairs(report.CoverHosts)
	for _, pair := range slices.Concat(s.Rounds...) {
		isSwapped := pair.A.Device == "gpu1" || pair.Z.Device == "gpu1"
		if pair.A.Endpoint == at("gpu3:rail0") || isSwapped == (pair.A.Port == pair.Z.Port) {
			t.Errorf("%v to %v", pair.A.Endpoint, pair.Z.Endpoint)
		}
	}
	if len(s.Notes) != 1 || !strings.Contains(s.Notes[0].String(), "gpu3 rail0") {
		t.Errorf("the notes are %v", s.Notes)
	}
	h.give(between("gpu3:rail0", "gpu4:rail0", 0))
	if r := h.wantBlamed("gpu3:rail0"); slices.ContainsFunc(r.Fixes, func(f report.Fix) bool { return f.Pattern == "slow-cable" }) {
		t.Errorf("a cable that is down has a second job: %q", testhall.JobLines(r))
	}
}

func TestTwoStoriesGiveNoJobUntilMoreTestsSettleThem(t *testing.T) {
	h := smallHall(t, nil)
	h.slowCable(at("gpu2:rail0"), 0.5)
	h.give(between("gpu1:rail0", "gpu2:rail0", 194))
	r := h.wantBlamed("throughput@gpu1:rail0~leaf0:swp1|gpu2:rail0~leaf0:swp2")
	if len(r.Fixes) > 0 || r.Summary.Degraded > 0 {
		t.Errorf("the jobs are %q", testhall.JobLines(r))
	}
	h.campaign(report.CoverHosts)
	h.wantBlamed("gpu2:rail0")
}

func TestALoneSlowTestIsRepeated(t *testing.T) {
	h := smallHall(t, nil)
	h.campaign(report.CoverHosts)
	h.give(between("gpu1:rail0", "gpu4:rail0", 194))
	wantVerdict(t, h.wantBlamed(), report.Incomplete, "unsettled-test")
	s := h.pairs(report.CoverHosts)
	if s.Tests() != 2 {
		t.Fatalf("asks for %d tests", s.Tests())
	}
	h.play(s)
	r := h.wantBlamed()
	wantVerdict(t, r, report.Pass)
	testhall.WantLines(t, "findings", testhall.FindingLines(r), "throughput")

	h.give(between("gpu2:rail0", "gpu5:rail0", 194), between("gpu2:rail0", "gpu5:rail0", 190))
	h.wantBlamed("throughput@pairs")
}

func TestALoneSlowTestAcrossTheSpinesIsOutweighed(t *testing.T) {
	h := generated(t, designs["rails"])
	h.campaign(report.CoverAll)
	h.give(result(h.nics[0], h.nics[len(h.nics)-1], 194))
	wantVerdict(t, h.wantBlamed(), report.Incomplete, "unsettled-test")
	h.campaign(report.CoverAll)
	wantVerdict(t, h.wantBlamed(), report.Incomplete) // no device was read
}

func TestAResultThatCannotBeJudgedIsNeverFast(t *testing.T) {
	good := between("gpu1:rail0", "gpu2:rail0", 388)
	changed := func(change func(*snapshot.Test)) snapshot.Test {
		test := good
		change(&test)
		return test
	}
	for name, test := range map[string]snapshot.Test{
		"cut":          changed(func(test *snapshot.Test) { test.CutShort = true }),
		"no figure":    changed(func(test *snapshot.Test) { test.Gbps = nil }),
		"nameless":     changed(func(test *snapshot.Test) { test.A = snapshot.TestEnd{} }),
		"unknown host": between("gpu9:rail0", "gpu2:rail0", 388),
		"unknown port": between("gpu1:rail7", "gpu2:rail0", 388),
		"loopback":     between("gpu1:rail0", "gpu1:rail0", 388),
		"in megabits":  between("gpu1:rail0", "gpu2:rail0", 388000),
		"no yardstick": {Collective: &snapshot.Collective{Hosts: []string{"gpu1", "gpu2"}, BusGBytesPerS: new(90.0)}},
	} {
		t.Run(name, func(t *testing.T) {
			h := smallHall(t, nil)
			h.give(test)
			r := h.wantBlamed()
			wantVerdict(t, r, report.Incomplete, "unjudged-test")
			if r.Traffic.Tests[0].Judgement != report.TestUnjudged || r.Traffic.Coverage.HostCablesTested > 0 {
				t.Errorf("got %+v", r.Traffic)
			}
		})
	}
}

func TestEndsAndHopsAreFoundByAnyName(t *testing.T) {
	h := smallHall(t, func(built *testhall.Hall) {
		built.Plan.Links[0].A.IP = "10.0.0.1/31"
		built.Port("gpu2:rail1").Detail = &snapshot.PortDetail{RDMAName: "mlx5_1"}
		built.Port("spine1:swp1").Detail = &snapshot.PortDetail{Addresses: []string{"10.9.0.1/31"}}
	})
	slow := snapshot.Test{
		A: snapshot.TestEnd{Address: "10.0.0.1"}, Z: snapshot.TestEnd{Device: "GPU2.example.com", Port: "mlx5_1"},
		Gbps: new(100.0), Path: []string{"*", "10.9.0.1", "gpu2"},
	}
	h.give(slow, between("gpu1:rail0", "gpu3:rail0", 388), between("gpu3:rail1", "gpu2:rail1", 388))
	if r := h.wantBlamed("throughput@leaf0~spine1|leaf1~spine1"); r.Traffic.Tests[0].Z != at("gpu2:rail1") {
		t.Errorf("got %+v", r.Traffic.Tests[0])
	}
}

func TestAContractReplacesTheDefaultLimits(t *testing.T) {
	for _, c := range []struct {
		limit func(*report.Limits)
		share float64
		want  []string
	}{
		{func(*report.Limits) {}, 0.95, nil},
		{func(l *report.Limits) { l.ThroughputGbps = 378 }, 0.95, []string{"gpu2:rail0"}},
		{func(l *report.Limits) { l.ThroughputPercent = 94 }, 0.95, []string{"gpu2:rail0"}},
		{func(l *report.Limits) { l.ThroughputGbps = 250 }, 0.7, nil},
		{func(l *report.Limits) { l.ThroughputGbps = 399 }, 1, []string{"throughput@everywhere"}},
	} {
		h := smallHall(t, nil)
		h.opts.Profile.Limits = new(report.DefaultLimits())
		c.limit(h.opts.Profile.Limits)
		h.slowCable(at("gpu2:rail0"), c.share)
		h.campaign(report.CoverHosts)
		h.wantBlamed(c.want...)
	}
}

func TestLatencyIsJudgedLikeRate(t *testing.T) {
	h := smallHall(t, nil)
	var tests []snapshot.Test
	for _, pair := range slices.Concat(h.pairs(report.CoverHosts).Rounds...) {
		test := result(pair.A.Endpoint, pair.Z.Endpoint, 1)
		test.Gbps, test.LatencyUS = nil, new(2.0)
		if pair.A.Endpoint == at("gpu4:rail1") || pair.Z.Endpoint == at("gpu4:rail1") {
			test.LatencyUS = new(9.0)
		}
		tests = append(tests, test)
	}
	h.give(tests...)
	r := h.wantBlamed("gpu4:rail1")
	got := *r.Traffic.Paths[0].LatencyUS
	if got != (report.Spread{Median: 2, P99: 9, Worst: 9}) || r.Traffic.Coverage.HostCablesTested > 0 {
		t.Errorf("got %+v and %+v", got, r.Traffic.Coverage)
	}
	h.opts.Profile.Limits = new(report.DefaultLimits())
	h.opts.Profile.Limits.LatencyUS = 10
	h.wantBlamed()
}

func TestCollectivesNameTheHost(t *testing.T) {
	h := smallHall(t, nil)
	hosts := []string{"gpu1", "gpu2", "gpu3", "gpu4", "gpu5", "gpu6"}
	for i, host := range hosts {
		pair, bus := []string{host, hosts[(i+1)%len(hosts)]}, 90.0
		if slices.Contains(pair, "gpu5") {
			bus = 50
		}
		h.give(snapshot.Test{Collective: &snapshot.Collective{Hosts: pair, BusGBytesPerS: &bus}})
	}
	h.wantBlamed("gpu5")
}

func TestACopyOfTheResultsCountsOnce(t *testing.T) {
	h := smallHall(t, nil)
	h.slowCable(at("gpu2:rail0"), 0.5)
	h.play(h.pairs(report.CoverHosts))
	tests := h.evidence.Readings[len(h.evidence.Readings)-1].Fabric.Tests
	for i := range tests {
		tests[i].Run = "monday"
	}
	h.give(tests...)
	if r := h.wantBlamed("gpu2:rail0"); len(r.Traffic.Tests) != len(tests) {
		t.Errorf("%d tests of %d", len(r.Traffic.Tests), len(tests))
	}
}
