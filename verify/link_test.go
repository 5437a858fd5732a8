package verify_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

func withoutSpeeds(p *plan.Plan) {
	for i := range p.Links {
		p.Links[i].SpeedMbps = 0
	}
}

func TestLinkHealthFromOneReading(t *testing.T) {
	slow := func(l lab, ends ...string) {
		for _, end := range ends {
			l.port(end).SpeedMbps = 200_000
		}
	}
	for _, test := range []struct {
		name  string
		plant func(p *plan.Plan, l lab)
		want  []string
	}{
		{"healthy", func(*plan.Plan, lab) {}, nil},
		{"slower than planned", func(_ *plan.Plan, l lab) { slow(l, "h1 eth0", "leaf0 swp1") },
			[]string{"error speed leaf0 swp1", "network: leaf0 swp1: set the speed to 400G at both ends."}},
		{"a module of half the speed", func(_ *plan.Plan, l lab) {
			slow(l, "h1 eth0", "leaf0 swp1")
			l.port("h1 eth0").Optic.Type = "200GBASE-DR4"
		}, []string{"error speed leaf0 swp1", "crew: h1 eth0: replace the module."}},
		{"a rate stated without its line coding", func(_ *plan.Plan, l lab) { l.port("h1 eth0").SpeedMbps = 388_000 }, nil},
		{"slower than its peers at both ends", func(p *plan.Plan, l lab) { withoutSpeeds(p); slow(l, "h1 eth1", "leaf1 swp1") },
			[]string{"error speed leaf1 swp1", "network: leaf1 swp1: set the speed to 400G at both ends."}},
		{"an older host only warns", func(p *plan.Plan, l lab) {
			withoutSpeeds(p)
			slow(l, "h1 eth0", "h1 eth1", "h1 eth2", "h1 eth3")
		}, []string{"warning speed h1 eth0", "warning speed h1 eth1", "warning speed h1 eth2", "warning speed h1 eth3"}},
		{"FEC off at one end", func(_ *plan.Plan, l lab) { l.port("leaf0 swp1").FEC = plan.FECOff },
			[]string{"error fec leaf0 swp1", "network: leaf0 swp1: set FEC to RS."}},
		{"RS and a variant of it", func(_ *plan.Plan, l lab) { l.port("leaf0 swp1").FEC = plan.FECRS544 }, nil},
		{"FEC against the plan", func(p *plan.Plan, _ lab) { p.Links[0].FEC = plan.FECBaseR },
			[]string{"error fec h1 eth0", "network: h1 eth0: set FEC to BASER.", "network: leaf0 swp1: set FEC to BASER."}},
		{"switches take larger frames than hosts send", func(_ *plan.Plan, l lab) {
			l.eachPort(func(device string, p *snapshot.Port) {
				if device[0] != 'h' {
					p.MTU = 9216
				}
			})
		}, nil},
		{"every host at 1500 on jumbo switches", func(_ *plan.Plan, l lab) {
			l.eachPort(func(device string, p *snapshot.Port) {
				if device[0] == 'h' {
					p.MTU = 1500
				}
			})
		}, nil},
		{"one host at 1500", func(_ *plan.Plan, l lab) { l.port("h1 eth0").MTU = 1500 },
			[]string{"error mtu h1 eth0", "network: h1 eth0: set the MTU to 9000."}},
		{"a header counted in the MTU", func(_ *plan.Plan, l lab) {
			l.port("leaf0 swp1").MTU, l.port("leaf0 swp1").MTUHeaderBytes = 9014, new(14)
		}, nil},
		{"a header that leaves too little", func(_ *plan.Plan, l lab) { l.port("leaf0 swp1").MTUHeaderBytes = new(14) },
			[]string{"error mtu leaf0 swp1", "network: leaf0 swp1: set the MTU to 9014."}},
		{"one setting on many ports is one job", func(_ *plan.Plan, l lab) { l.port("leaf0 swp1").MTU, l.port("leaf0 swp2").MTU = 1500, 1500 },
			[]string{"error mtu leaf0 swp1", "error mtu leaf0 swp2", "network: leaf0 swp1 and swp2: set the MTU to 9000."}},
		{"errors in one reading warn", func(_ *plan.Plan, l lab) { l.port("h1 eth0").Counters.CRCErrors = count(7) }, []string{"warning errors h1 eth0"}},
		{"BER past the warning", func(_ *plan.Plan, l lab) { l.port("h1 eth0").Counters.PreFECBER = new(2e-6) }, []string{"warning ber h1 eth0"}},
		{"one noisy and weak lane is dirt", func(_ *plan.Plan, l lab) {
			l.port("h1 eth0").Optic.Lanes[2] = snapshot.Lane{RxMW: milliwatts(-3), PreFECBER: new(3e-5)}
		}, []string{"error ber h1 eth0", "warning optics h1 eth0", "crew: h1 eth0: clean the connectors at both ends."}},
		{"light below the alarm", func(_ *plan.Plan, l lab) { l.port("leaf0 swp1").Optic.Lanes[0].RxMW = milliwatts(-11) },
			[]string{"error optics leaf0 swp1", "crew: leaf0 swp1: clean the connectors at both ends."}},
		{"a failing laser is one job at its own end", func(_ *plan.Plan, l lab) {
			l.port("leaf0 swp1").Optic.Lanes[0].RxMW, l.port("h1 eth0").Optic.Lanes[0].TxMW = milliwatts(-11), milliwatts(-9)
		}, []string{"error optics h1 eth0", "crew: h1 eth0: replace the module."}},
		{"lanes that the link does not use", func(_ *plan.Plan, l lab) {
			l.port("h1 eth0").Optic.Lanes[3] = snapshot.Lane{RxMW: new(0.0), TxMW: milliwatts(-40), PreFECBER: new(0.5)}
		}, nil},
		{"thresholds of zero", func(_ *plan.Plan, l lab) {
			none := snapshot.Thresholds{LowAlarm: new(0.0), HighAlarm: new(0.0), HighWarning: new(0.0)}
			l.port("h1 eth0").Optic.RxLimitsMW, l.port("h1 eth0").Optic.TemperatureLimitsC = none, none
		}, nil},
		{"warm with no threshold", func(_ *plan.Plan, l lab) { l.port("h1 eth0").Optic.TemperatureC = new(71.0) }, []string{"warning optics h1 eth0"}},
		{"warm within its own threshold", func(_ *plan.Plan, l lab) {
			l.port("h1 eth0").Optic.TemperatureC, l.port("h1 eth0").Optic.TemperatureLimitsC.HighWarning = new(71.0), new(75.0)
		}, nil},
		{"multimode against single-mode", func(p *plan.Plan, l lab) {
			p.Links[0].Media, l.port("leaf0 swp1").Optic.Media = "OS2 MPO", snapshot.Multimode
		}, []string{"error module leaf0 swp1", "crew: leaf0 swp1: replace the module."}},
		{"other media than planned", func(p *plan.Plan, _ lab) { p.Links[0].Media = "400G DAC" }, []string{"warning module h1 eth0"}},
		{"too short a reach", func(p *plan.Plan, l lab) { p.Links[0].LengthM, l.port("h1 eth0").Optic.LengthM = 700, 500 }, []string{"warning module h1 eth0"}},
		{"out of its LAG", func(_ *plan.Plan, l lab) {
			l.port("h1 eth0").Detail = &snapshot.PortDetail{LAG: "bond0", LAGActive: new(false)}
		},
			[]string{"warning lag h1 eth0"}},
		{"PFC off on one port", func(_ *plan.Plan, l lab) {
			l.eachPort(func(_ string, p *snapshot.Port) { p.Detail.PFC = &snapshot.Feature{On: true, Priorities: []int{3}} })
			l.port("leaf0 swp1").Detail.PFC = &snapshot.Feature{}
			l.port("leaf0 swp2").Detail.PFC = &snapshot.Feature{On: true}
		}, []string{"warning pfc leaf0 swp1"}},
		{"ECN differs between the ends", func(_ *plan.Plan, l lab) {
			l.port("h1 eth0").Detail.ECN, l.port("leaf0 swp1").Detail.ECN = &snapshot.Feature{}, &snapshot.Feature{On: true}
		}, []string{"warning ecn h1 eth0"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			p, l := labPlan(), readLab(0)
			test.plant(p, l)
			r := judgeLab(t, p, l.Snapshot, verify.Options{})
			r.Findings = slices.DeleteFunc(r.Findings, func(f report.Finding) bool { return f.Port == "" })
			wantLabReport(t, r, test.want...)
			errors := len(slices.DeleteFunc(slices.Clone(test.want), func(line string) bool { return !strings.HasPrefix(line, "error") }))
			if r.Summary.Degraded != errors {
				t.Errorf("%d cables are degraded, want %d", r.Summary.Degraded, errors)
			}
		})
	}
}

func TestLinkHealthByGrowth(t *testing.T) {
	const week = 7 * 24 * time.Hour
	crc := func(before, now snapshot.Counter) func(lab, lab) {
		return func(was, l lab) {
			was.port("h1 eth0").Counters.CRCErrors, l.port("h1 eth0").Counters.CRCErrors = before, now
		}
	}
	flaps := func(n uint64) func(lab, lab) {
		return func(_, l lab) { l.port("h1 eth0").Counters.Transitions = count(1 + 2*n) }
	}
	failed := []string{"error errors h1 eth0", "crew: h1 eth0: clean or replace the cable."}
	flapping := []string{"error flapping h1 eth0", "crew: h1 eth0: reseat the cable at both ends, and replace it if that does not help."}
	for _, test := range []struct {
		name     string
		interval time.Duration
		soak     bool
		plant    func(before, now lab)
		want     []string
		says     string
	}{
		{"new errors", 30 * time.Minute, false, crc(count(10), count(4000)), failed, "3,990 new CRC errors in 30 min"},
		{"new errors in a soak", 10 * time.Minute, true, crc(count(10), count(11)), failed, "1 new CRC error in 10 min"},
		{"old errors", week, false, crc(count(9000), count(9000)), nil, ""},
		{"cleared", week, false, crc(count(500), count(0)), nil, ""},
		{"cleared, and counting again", week, false, crc(count(500), count(20)), []string{"warning errors h1 eth0"}, "20 CRC errors"},
		{"cleared, and counting fast", week, false, crc(count(90_000), count(50_000)), []string{"warning errors h1 eth0"}, "at least 50,000 new CRC errors in 7 days"},
		{"a few errors while the far end restarted", week, false, func(was, l lab) { crc(count(0), count(2))(was, l); l.device("leaf0").System.UptimeSeconds = 600 },
			[]string{"warning errors h1 eth0"}, "far end restarted"},
		{"many errors although the far end restarted", week, false, func(was, l lab) { crc(count(0), count(5000))(was, l); l.device("leaf0").System.UptimeSeconds = 600 }, failed, ""},
		{"another box", week, false, func(was, l lab) { crc(count(3), count(30))(was, l); l.device("h1").System.Serial = "OTHER" }, []string{"warning errors h1 eth0"}, ""},
		{"wrapped at 32 bits", week, false, crc(snapshot.Counter{Value: math.MaxUint32 - 1, Bits: 32}, snapshot.Counter{Value: 3, Bits: 32}), failed, " 5 new"},
		{"saturated on the way", week, false, crc(snapshot.Counter{Value: 5, Bits: 16}, snapshot.Counter{Value: 65535, Bits: 16, Saturated: true}), failed, "at least 65,530"},
		{"saturated all along", week, false, crc(snapshot.Counter{Value: 255, Bits: 8, Saturated: true}, snapshot.Counter{Value: 255, Bits: 8, Saturated: true}),
			[]string{"warning errors h1 eth0"}, "at least 255"},
		{"rebooted", week, false, func(was, l lab) { crc(count(1), count(2))(was, l); l.device("h1").System.UptimeSeconds = 600 }, []string{"warning errors h1 eth0"}, ""},
		{"another kind of source", week, false, func(was, l lab) { crc(count(1), count(2))(was, l); was.device("h1").Source.Kind = snapshot.FromSNMP },
			[]string{"warning errors h1 eth0"}, ""},
		{"plugged in since", week, false, func(was, l lab) { crc(count(0), count(2))(was, l); flaps(9)(was, l); was.unplug("h1 eth0") },
			[]string{"warning errors h1 eth0"}, "plugged"},
		{"the histogram's tail", week, false, func(was, l lab) {
			was.port("h1 eth0").Counters.FECHistogram = []uint64{9, 9, 9, 0, 0, 0, 0, 0, 0}
			l.port("h1 eth0").Counters.FECHistogram = []uint64{99, 99, 99, 9, 0, 0, 0, 2, 1}
		}, []string{"warning errors h1 eth0"}, "3 codewords"},
		{"one flap in a soak", 10 * time.Minute, true, flaps(1), flapping, "1 time in 10 min"},
		{"a few flaps in a week", week, false, flaps(34), []string{"warning flapping h1 eth0"}, "34 times in 7 days"},
		{"five flaps a day", week, false, flaps(35), flapping, ""},
		{"the far end rebooted", week, false, func(was, l lab) { flaps(1)(was, l); l.device("leaf0").System.UptimeSeconds = 600 }, nil, ""},
		{"a last change within the soak", 10 * time.Minute, true, func(was, l lab) {
			was.port("h1 eth0").Counters.Transitions, l.port("h1 eth0").Counters.Transitions = snapshot.Counter{}, snapshot.Counter{}
			l.port("h1 eth0").Detail.LastChangeSeconds = new(int64(400))
		}, flapping, "at least 1"},
		{"pauses", time.Hour, false, func(was, l lab) {
			was.port("leaf0 swp1").Counters.PFC = []snapshot.Pauses{{Priority: new(2), Sent: count(900)}, {Priority: new(3), Sent: count(1)}}
			l.port("leaf0 swp1").Counters.PFC = []snapshot.Pauses{{Priority: new(2), Sent: count(901)}, {Priority: new(3), Sent: count(501)}}
		}, []string{"info pfc-pauses leaf0 swp1"}, "sent 500 PFC pauses for priority 3"},
		{"one uplink carries all", time.Hour, false, func(_, l lab) { l.port("leaf1 swp12").Counters.TxBytes = count(1000) }, []string{"info uplink-imbalance leaf1"}, "leaf1 swp11"},
		{"a host that retransmits", time.Hour, false, func(was, l lab) {
			for _, end := range []string{"h1 eth0", "h2 eth0", "h3 eth0"} {
				was.port(end).Counters.RDMA, l.port(end).Counters.RDMA = &snapshot.RDMA{Retransmits: count(0)}, &snapshot.RDMA{Retransmits: count(5000)}
			}
			l.port("h2 eth0").Counters.RDMA.Retransmits = count(900_000)
		}, []string{"info rdma-congestion h2"}, "250.0 a second"},
	} {
		t.Run(test.name, func(t *testing.T) {
			before, now := readLab(0), readLab(test.interval)
			test.plant(before, now)
			opts := verify.Options{Baseline: before.Snapshot}
			if test.soak {
				now.Readings, opts.Baseline = append(before.Readings, now.Readings...), nil
			}
			r := judgeLab(t, labPlan(), now.Snapshot, opts)
			wantLabReport(t, r, test.want...)
			if len(r.Findings) > 0 && !strings.Contains(r.Findings[0].Message.String(), test.says) {
				t.Errorf("%q does not say %q", r.Findings[0].Message, test.says)
			}
		})
	}
}

func TestAuditJudgesAPortWithNoNeighbour(t *testing.T) {
	l := readLab(0)
	l.port("leaf0 swp9").Oper = snapshot.Up
	l.port("leaf0 swp9").Optic.Lanes[0].RxMW = milliwatts(-12)
	wantLabReport(t, judgeLab(t, nil, l.Snapshot, verify.Options{}), "error optics leaf0 swp9", "crew: leaf0 swp9: clean the connectors at both ends.")
}

func TestAProfileChangesTheLimits(t *testing.T) {
	l, limits := readLab(0), report.DefaultLimits()
	l.port("h1 eth0").Counters.PreFECBER, limits.PreFECBERFail = new(2e-7), 1e-7
	r := judgeLab(t, labPlan(), l.Snapshot, verify.Options{Profile: report.Profile{Limits: &limits}})
	wantLabReport(t, r, "error ber h1 eth0", "crew: h1 eth0: clean or replace the cable.")
	if !slices.ContainsFunc(r.Limits, func(l report.Limit) bool { return l.Name == "pre_fec_ber_fail" && l.Value == "1e-07" }) {
		t.Errorf("the report does not list the limit: %v", r.Limits)
	}
}

func TestAcceptanceNeedsEveryFact(t *testing.T) {
	bothEnds := func(change func(*snapshot.Port)) func(*plan.Plan, lab, lab) {
		return func(_ *plan.Plan, before, now lab) {
			for _, l := range []lab{before, now} {
				change(l.port("h1 eth0"))
				change(l.port("leaf0 swp1"))
			}
		}
	}
	for _, test := range []struct {
		name, lacks string
		age         time.Duration
		plant       func(p *plan.Plan, before, now lab)
	}{
		{"all there", "", 0, func(*plan.Plan, lab, lab) {}},
		{"no speed", "speed", 0, bothEnds(func(p *snapshot.Port) { p.SpeedMbps = 0 })},
		{"no FEC", "fec", 0, bothEnds(func(p *snapshot.Port) { p.FEC = "" })},
		{"no optic power", "optics", 0, bothEnds(func(p *snapshot.Port) { p.Optic = nil })},
		{"copper has none", "", 0, bothEnds(func(p *snapshot.Port) { p.Optic = &snapshot.Optic{Media: snapshot.DAC} })},
		{"idle", "traffic", 0, bothEnds(func(p *snapshot.Port) { p.Counters.RxBytes, p.Counters.TxBytes = count(1), count(1) })},
		{"one reading", "traffic", 0, func(_ *plan.Plan, before, _ lab) { before.Readings = nil }},
		{"old", "fresh", 25 * time.Hour, func(*plan.Plan, lab, lab) {}},
	} {
		t.Run(test.name, func(t *testing.T) {
			p, before, now := labPlan(), readLab(0), readLab(10*time.Minute)
			test.plant(p, before, now)
			now.Readings = append(before.Readings, now.Readings...)
			r := judgeLab(t, p, now.Snapshot, verify.Options{Now: labStart.Add(time.Hour + test.age), Profile: report.Profile{Acceptance: true}})
			var lacking []string
			for _, c := range r.Coverage {
				if c.Required && c.Checked < c.Of && slices.Contains([]string{"speed", "fec", "optics", "traffic", "fresh"}, c.Check) {
					lacking = append(lacking, c.Check)
				}
			}
			if got := strings.Join(lacking, " "); got != test.lacks || got != "" && r.Verdict != report.Incomplete {
				t.Errorf("the verdict is %s for lack of %q, want a lack of %q", r.Verdict, got, test.lacks)
			}
		})
	}
}
