package verify_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// signing is the lab, read twice an hour apart. The cables of leaf3 are a network of their own.
type signing struct {
	plan        *plan.Plan
	first, last testhall.Lab
	opts        verify.Options
}

func newSigning(other string) *signing {
	s := &signing{plan: testhall.LabPlan(), first: testhall.ReadLab(0), last: testhall.ReadLab(time.Hour)}
	for i := range s.plan.Links {
		link := &s.plan.Links[i]
		link.Network = "compute"
		if link.A.Device == "leaf3" || link.Z.Device == "leaf3" {
			link.Network = other
		}
	}
	s.opts = verify.Options{Now: testhall.LabStart.Add(2 * time.Hour), Profile: report.Profile{
		Acceptance: true, Soak: 30 * time.Minute, Require: map[string][]string{"Compute": {"speed", "fec", "errors", "optics"}},
	}}
	return s
}

func (s *signing) run(t *testing.T) *report.Report {
	return testhall.MustRun(t, s.plan, &snapshot.Snapshot{Readings: slices.Concat(s.first.Readings, s.last.Readings)}, s.opts)
}

func (s *signing) change(change func(*snapshot.Port), ports ...string) {
	for _, port := range ports {
		change(s.first.Port(port))
		change(s.last.Port(port))
	}
}

// outcome gives the verdicts of the hall and its networks, and the ids of the gaps that stand in the way.
func outcome(r *report.Report) string {
	words := []string{string(r.Verdict)}
	for _, n := range r.Networks {
		words = append(words, string(n.Verdict))
	}
	for _, gap := range r.NotChecked {
		if gap.Required && !gap.Waived {
			words = append(words, gap.ID)
		}
	}
	return strings.Join(words, " ")
}

func TestEachNetworkHasItsOwnRequirements(t *testing.T) {
	bare := func(s *signing) {
		s.change(func(p *snapshot.Port) { p.Counters, p.Optic, p.FEC = nil, nil, "" }, "h1 eth3", "leaf3 swp1")
	}
	require := func(name string) func(*signing) {
		return func(s *signing) { s.opts.Profile.Require["compute"] = []string{name} }
	}
	for _, test := range []struct {
		name, other, want string
		plant             func(*signing)
	}{
		{"all there", "storage", "pass pass pass", func(*signing) {}},
		{"management needs no counters", "带外管理", "pass pass pass", bare},
		{"storage does", "storage",
			"incomplete pass incomplete gap:no-fec@storage gap:no-traffic@storage gap:short-soak@storage gap:no-optics@storage", bare},
		{"a slow cable fails its own network", "oob", "fail pass fail", func(s *signing) {
			s.change(func(p *snapshot.Port) { p.SpeedMbps = 100_000 }, "h1 eth3")
		}},
		{"one device was read late", "oob", "incomplete incomplete pass gap:short-soak@compute", func(s *signing) {
			s.first.Device("leaf0").Time = testhall.LabStart.Add(31 * time.Minute)
		}},
		{"no BER", "oob", "incomplete incomplete pass gap:no-ber@compute", require("ber")},
		{"no host dumps", "oob", "incomplete incomplete pass gap:no-hosts@compute", require("hosts")},
		{"no tests", "oob", "incomplete incomplete pass gap:no-throughput@compute gap:no-throughput-uplinks@compute", require("throughput")},
		{"InfiniBand is lossless by itself", "oob", "pass pass pass", func(s *signing) {
			require("lossless")(s)
			for _, r := range slices.Concat(s.first.Readings, s.last.Readings) {
				for i := range r.Neighbors {
					r.Neighbors[i].Learned = snapshot.ByInfiniBand
				}
			}
		}},
		{"a soak is never passed over", "oob", "incomplete incomplete pass gap:short-soak@compute", func(s *signing) {
			s.opts.Profile.Require, s.opts.Profile.Soak = map[string][]string{"compute": {"speed"}}, 2*time.Hour
		}},
		{"a device in repair", "oob", "pass pass pass", func(s *signing) {
			s.change(func(p *snapshot.Port) { p.FEC = "" }, "h1 eth0", "leaf0 swp1")
			s.opts.Waivers = []report.Waiver{{Device: "h1"}}
		}},
	} {
		s := newSigning(test.other)
		test.plant(s)
		if got := outcome(s.run(t)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTheSoakIsMeasured(t *testing.T) {
	s := newSigning("storage")
	s.first.Device("leaf3").Time = testhall.LabStart.Add(20 * time.Minute)
	s.first.Port("h1 eth0").Counters.TxDiscards, s.last.Port("h1 eth0").Counters.TxDiscards = testhall.Count(5), testhall.Count(12)
	r := s.run(t)
	if got, want := r.Soak.Text.In("en"), "Soak: 40 min to 60 min on 24 cables. Load: 8 Gbit/s on the median"; !strings.HasPrefix(got, want) {
		t.Errorf("got %q", got)
	}
	if compute := r.Networks[0].Soak; compute.ShortestSeconds != 3600 || compute.Cables != 18 {
		t.Errorf("compute has %+v", compute)
	}
	if g := r.Growth[r.Cables[0].A.Facts]; *g.Drops != 7 || *g.Errors != 0 || *g.RxGbps != 8 || g.Pauses != nil {
		t.Errorf("h1 eth0 has %+v", g)
	}
}

func TestAWaivedGapStaysOnTheRecord(t *testing.T) {
	s := newSigning("oob")
	s.opts.Profile.Require["compute"] = []string{"ber"}
	s.opts.Waivers = []report.Waiver{{ID: "gap:no-ber@compute", Expires: testhall.LabStart}}
	if r := s.run(t); r.Verdict != report.Incomplete {
		t.Errorf("an expired waiver gives %s", r.Verdict)
	}
	s.opts.Waivers[0].Expires = time.Time{}
	r := s.run(t)
	kept := slices.ContainsFunc(r.NotChecked, func(gap report.NotChecked) bool { return gap.Reason == "no-ber" && gap.Waived })
	if outcome(r) != "pass pass pass" || !kept || r.Waivers[0].State != "applied" {
		t.Errorf("%s, waiver %s, gaps %v", outcome(r), r.Waivers[0].State, gapReasons(r))
	}
}

func TestAnUnseenCableCanBeWaivedByItsGap(t *testing.T) {
	h := testhall.TwoHosts()
	h.Deafen("gpu1:eth0", "leaf1:swp1")
	var waivers []report.Waiver
	for _, gap := range h.Run(t, verify.Options{}).NotChecked {
		waivers = append(waivers, report.Waiver{ID: gap.ID})
	}
	if r := h.Run(t, verify.Options{Waivers: waivers}); r.Verdict != report.Pass {
		t.Errorf("with every gap waived: %s", r.Verdict)
	}
	h.Deafen("gpu2:eth0", "leaf1:swp2")
	if r := h.Run(t, verify.Options{Waivers: waivers}); r.Verdict != report.Incomplete {
		t.Errorf("with a second cable unseen: %s", r.Verdict)
	}
}

func TestAProfileNamesOnlyWhatExists(t *testing.T) {
	for want, require := range map[string]map[string][]string{
		"the networks are compute and oob": {"backend": {"speed"}},
		"lossless and throughput":          {"oob": {"jitter"}},
		"empty list":                       {"oob": nil},
	} {
		_, err := verify.Run(newSigning("oob").plan, nil, verify.Options{Profile: report.Profile{Acceptance: true, Require: require}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v", require, err)
		}
	}
}
