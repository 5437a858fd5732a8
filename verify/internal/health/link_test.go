package health_test

import (
	"math"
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

func withoutSpeeds(p *plan.Plan) {
	for i := range p.Links {
		p.Links[i].SpeedMbps = 0
	}
}

func TestLinkHealthFromOneReading(t *testing.T) {
	slow := func(l testhall.Lab, ends ...string) {
		for _, end := range ends {
			l.Port(end).SpeedMbps = 200_000
		}
	}
	for _, test := range []struct {
		name  string
		plant func(p *plan.Plan, l testhall.Lab)
		want  []string
	}{
		{"healthy", func(*plan.Plan, testhall.Lab) {}, nil},
		{"slower than planned", func(_ *plan.Plan, l testhall.Lab) { slow(l, "h1 eth0", "leaf0 swp1") },
			[]string{"error speed leaf0 swp1", "network: leaf0 swp1: set the speed to 400G at both ends."}},
		{"a module of half the speed", func(_ *plan.Plan, l testhall.Lab) {
			slow(l, "h1 eth0", "leaf0 swp1")
			l.Port("h1 eth0").Optic.Type = "200GBASE-DR4"
		}, []string{"error speed leaf0 swp1", "crew: h1 eth0: replace the module."}},
		{"a rate stated without its line coding", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("h1 eth0").SpeedMbps = 388_000
		}, nil},
		{"slower than its peers at both ends", func(p *plan.Plan, l testhall.Lab) {
			withoutSpeeds(p)
			slow(l, "h1 eth1", "leaf1 swp1")
		},
			[]string{"error speed leaf1 swp1", "network: leaf1 swp1: set the speed to 400G at both ends."}},
		{"an older host only warns", func(p *plan.Plan, l testhall.Lab) {
			withoutSpeeds(p)
			slow(l, "h1 eth0", "h1 eth1", "h1 eth2", "h1 eth3")
		}, []string{"warning speed h1 eth0", "warning speed h1 eth1", "warning speed h1 eth2", "warning speed h1 eth3"}},
		{"FEC off at one end", func(_ *plan.Plan, l testhall.Lab) { l.Port("leaf0 swp1").FEC = plan.FECOff },
			[]string{"error fec leaf0 swp1", "network: leaf0 swp1: set FEC to RS."}},
		{"RS and a variant of it", func(_ *plan.Plan, l testhall.Lab) { l.Port("leaf0 swp1").FEC = plan.FECRS544 }, nil},
		{"FEC against the plan", func(p *plan.Plan, _ testhall.Lab) { p.Links[0].FEC = plan.FECBaseR },
			[]string{"error fec h1 eth0", "network: h1 eth0: set FEC to BASER.", "network: leaf0 swp1: set FEC to BASER."}},
		{"switches take larger frames than hosts send", func(_ *plan.Plan, l testhall.Lab) {
			l.EachPort(func(device string, p *snapshot.Port) {
				if device[0] != 'h' {
					p.MTU = 9216
				}
			})
		}, nil},
		{"every host at 1500 on jumbo switches", func(_ *plan.Plan, l testhall.Lab) {
			l.EachPort(func(device string, p *snapshot.Port) {
				if device[0] == 'h' {
					p.MTU = 1500
				}
			})
		}, nil},
		{"one host at 1500", func(_ *plan.Plan, l testhall.Lab) { l.Port("h1 eth0").MTU = 1500 },
			[]string{"error mtu h1 eth0", "network: h1 eth0: set the MTU to 9000."}},
		{"a header counted in the MTU", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("leaf0 swp1").MTU = 9014
			l.Port("leaf0 swp1").MTUHeaderBytes = new(14)
		}, nil},
		{"a header that leaves too little", func(_ *plan.Plan, l testhall.Lab) { l.Port("leaf0 swp1").MTUHeaderBytes = new(14) },
			[]string{"error mtu leaf0 swp1", "network: leaf0 swp1: set the MTU to 9014."}},
		{"one setting on many ports is one job", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("leaf0 swp1").MTU, l.Port("leaf0 swp2").MTU = 1500, 1500
		},
			[]string{"error mtu leaf0 swp1", "error mtu leaf0 swp2", "network: leaf0 swp1 and swp2: set the MTU to 9000."}},
		{"errors in one reading warn", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("h1 eth0").Counters.CRCErrors = testhall.Count(7)
		}, []string{"warning errors h1 eth0"}},
		{"BER past the warning", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("h1 eth0").Counters.PreFECBER = new(2e-6)
		}, []string{"warning ber h1 eth0"}},
		{"one noisy and weak lane is dirt", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("h1 eth0").Optic.Lanes[2] = snapshot.Lane{RxMW: testhall.Milliwatts(-3), PreFECBER: new(3e-5)}
		}, []string{"error ber h1 eth0", "warning optics h1 eth0", "crew: h1 eth0: clean the connectors at both ends."}},
		{"light below the alarm", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("leaf0 swp1").Optic.Lanes[0].RxMW = testhall.Milliwatts(-11)
		},
			[]string{"error optics leaf0 swp1", "crew: leaf0 swp1: clean the connectors at both ends."}},
		{"a failing laser is one job at its own end", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("leaf0 swp1").Optic.Lanes[0].RxMW = testhall.Milliwatts(-11)
			l.Port("h1 eth0").Optic.Lanes[0].TxMW = testhall.Milliwatts(-9)
		}, []string{"error optics h1 eth0", "crew: h1 eth0: replace the module."}},
		{"lanes that the link does not use", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("h1 eth0").Optic.Lanes[3] = snapshot.Lane{RxMW: new(0.0), TxMW: testhall.Milliwatts(-40), PreFECBER: new(0.5)}
		}, nil},
		{"thresholds of zero", func(_ *plan.Plan, l testhall.Lab) {
			none := snapshot.Thresholds{LowAlarm: new(0.0), HighAlarm: new(0.0), HighWarning: new(0.0)}
			l.Port("h1 eth0").Optic.RxLimitsMW = none
			l.Port("h1 eth0").Optic.TemperatureLimitsC = none
		}, nil},
		{"warm with no threshold", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("h1 eth0").Optic.TemperatureC = new(71.0)
		}, []string{"warning optics h1 eth0"}},
		{"warm within its own threshold", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("h1 eth0").Optic.TemperatureC = new(71.0)
			l.Port("h1 eth0").Optic.TemperatureLimitsC.HighWarning = new(75.0)
		}, nil},
		{"multimode against single-mode", func(p *plan.Plan, l testhall.Lab) {
			p.Links[0].Media = "OS2 MPO"
			l.Port("leaf0 swp1").Optic.Media = snapshot.Multimode
		}, []string{"error module leaf0 swp1", "crew: leaf0 swp1: replace the module."}},
		{"other media than planned", func(p *plan.Plan, _ testhall.Lab) {
			p.Links[0].Media = "400G DAC"
		}, []string{"warning module h1 eth0"}},
		{"too short a reach", func(p *plan.Plan, l testhall.Lab) {
			p.Links[0].LengthM, l.Port("h1 eth0").Optic.LengthM = 700, 500
		}, []string{"warning module h1 eth0"}},
		{"out of its LAG", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("h1 eth0").Detail = &snapshot.PortDetail{LAG: "bond0", LAGActive: new(false)}
		},
			[]string{"warning lag h1 eth0"}},
		{"PFC off on one port", func(_ *plan.Plan, l testhall.Lab) {
			l.EachPort(func(_ string, p *snapshot.Port) { p.Detail.PFC = &snapshot.Feature{On: true, Priorities: []int{3}} })
			l.Port("leaf0 swp1").Detail.PFC = &snapshot.Feature{}
			l.Port("leaf0 swp2").Detail.PFC = &snapshot.Feature{On: true}
		}, []string{"warning lossless leaf0 swp1"}},
		{"ECN differs between the ends", func(_ *plan.Plan, l testhall.Lab) {
			l.Port("h1 eth0").Detail.ECN = &snapshot.Feature{}
			l.Port("leaf0 swp1").Detail.ECN = &snapshot.Feature{On: true}
		}, []string{"warning lossless h1 eth0"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			p, l := testhall.LabPlan(), testhall.ReadLab(0)
			test.plant(p, l)
			r := testhall.MustRun(t, p, l.Snapshot, verify.Options{})
			r.Findings = slices.DeleteFunc(r.Findings, func(f report.Finding) bool { return f.Port == "" })
			testhall.WantLabReport(t, r, test.want...)
			errors := len(slices.DeleteFunc(slices.Clone(test.want), func(line string) bool {
				return !strings.HasPrefix(line, "error")
			}))
			if r.Summary.Degraded != errors {
				t.Errorf("%d cables are degraded, want %d", r.Summary.Degraded, errors)
			}
		})
	}
}

func TestLinkHealthByGrowth(t *testing.T) {
	const week = 7 * 24 * time.Hour
	crc := func(before, now snapshot.Counter) func(testhall.Lab, testhall.Lab) {
		return func(was, l testhall.Lab) {
			was.Port("h1 eth0").Counters.CRCErrors = before
			l.Port("h1 eth0").Counters.CRCErrors = now
		}
	}
	flaps := func(n uint64) func(testhall.Lab, testhall.Lab) {
		return func(_, l testhall.Lab) { l.Port("h1 eth0").Counters.Transitions = testhall.Count(1 + 2*n) }
	}
	failed := []string{"error errors h1 eth0", "crew: h1 eth0: clean or replace the cable."}
	flapping := []string{
		"error flapping h1 eth0", "crew: h1 eth0: reseat the cable at both ends, and replace it if that does not help.",
	}
	for _, test := range []struct {
		name     string
		interval time.Duration
		soak     bool
		plant    func(before, now testhall.Lab)
		want     []string
		says     string
	}{
		{
			"new errors", 30 * time.Minute, false,
			crc(testhall.Count(10), testhall.Count(4000)), failed, "3,990 new CRC errors in 30 min",
		},
		{
			"new errors in a soak", 10 * time.Minute, true,
			crc(testhall.Count(10), testhall.Count(11)), failed, "1 new CRC error in 10 min",
		},
		{"old errors", week, false, crc(testhall.Count(9000), testhall.Count(9000)), nil, ""},
		{"cleared", week, false, crc(testhall.Count(500), testhall.Count(0)), nil, ""},
		{
			"cleared, and counting again", week, false,
			crc(testhall.Count(500), testhall.Count(20)), []string{"warning errors h1 eth0"}, "20 CRC errors",
		},
		{
			"cleared, and counting fast", week, false, crc(testhall.Count(90_000), testhall.Count(50_000)),
			[]string{"warning errors h1 eth0"}, "at least 50,000 new CRC errors in 7 days",
		},
		{"a few errors while the far end restarted", week, false, func(was, l testhall.Lab) {
			crc(testhall.Count(0), testhall.Count(2))(was, l)
			l.Device("leaf0").System.UptimeSeconds = 600
		},
			[]string{"warning errors h1 eth0"}, "far end restarted"},
		{"many errors although the far end restarted", week, false, func(was, l testhall.Lab) {
			crc(testhall.Count(0), testhall.Count(5000))(was, l)
			l.Device("leaf0").System.UptimeSeconds = 600
		}, failed, ""},
		{"another box", week, false, func(was, l testhall.Lab) {
			crc(testhall.Count(3), testhall.Count(30))(was, l)
			l.Device("h1").System.Serial = "OTHER"
		}, []string{"warning errors h1 eth0"}, ""},
		{
			"wrapped at 32 bits", week, false, crc(snapshot.Counter{Value: math.MaxUint32 - 1, Bits: 32},
				snapshot.Counter{Value: 3, Bits: 32}), failed, " 5 new",
		},
		{
			"saturated on the way", week, false, crc(snapshot.Counter{Value: 5, Bits: 16},
				snapshot.Counter{Value: 65535, Bits: 16, Saturated: true}),
			[]string{failed[0], "warning saturated h1 eth0", failed[1]}, "at least 65,530",
		},
		{"saturated all along", week, false, crc(snapshot.Counter{Value: 255, Bits: 8, Saturated: true},
			snapshot.Counter{Value: 255, Bits: 8, Saturated: true}),
			[]string{"warning saturated h1 eth0"}, "at least 255"},
		{"rebooted", week, false, func(was, l testhall.Lab) {
			crc(testhall.Count(1), testhall.Count(2))(was, l)
			l.Device("h1").System.UptimeSeconds = 600
		}, []string{"warning errors h1 eth0"}, ""},
		{"another kind of source", week, false, func(was, l testhall.Lab) {
			crc(testhall.Count(1), testhall.Count(2))(was, l)
			was.Device("h1").Source.Kind = snapshot.FromSNMP
		},
			[]string{"warning errors h1 eth0"}, ""},
		{"plugged in since", week, false, func(was, l testhall.Lab) {
			crc(testhall.Count(0), testhall.Count(2))(was, l)
			flaps(9)(was, l)
			was.Unplug("h1 eth0")
		},
			[]string{"warning errors h1 eth0"}, "plugged"},
		{"the histogram's tail", week, false, func(was, l testhall.Lab) {
			was.Port("h1 eth0").Counters.FECHistogram = []uint64{9, 9, 9, 0, 0, 0, 0, 0, 0}
			l.Port("h1 eth0").Counters.FECHistogram = []uint64{99, 99, 99, 9, 0, 0, 0, 2, 1}
		}, []string{"warning errors h1 eth0"}, "3 codewords"},
		{"one flap in a soak", 10 * time.Minute, true, flaps(1), flapping, "1 time in 10 min"},
		{"a few flaps in a week", week, false, flaps(34), []string{"warning flapping h1 eth0"}, "34 times in 7 days"},
		{"flaps after a clearing", week, false, func(was, l testhall.Lab) {
			flaps(400)(was, l)
			was.Port("h1 eth0").Counters.Transitions = testhall.Count(9000)
		}, flapping, "at least 400"},
		{"five flaps a day", week, false, flaps(35), flapping, ""},
		{"the far end rebooted", week, false, func(was, l testhall.Lab) {
			flaps(1)(was, l)
			l.Device("leaf0").System.UptimeSeconds = 600
		}, nil, ""},
		{"a last change within the soak", 10 * time.Minute, true, func(was, l testhall.Lab) {
			was.Port("h1 eth0").Counters.Transitions = snapshot.Counter{}
			l.Port("h1 eth0").Counters.Transitions = snapshot.Counter{}
			l.Port("h1 eth0").Detail.LastChangeSeconds = new(int64(400))
		}, flapping, "at least 1"},
		{"pauses", time.Hour, false, func(was, l testhall.Lab) {
			was.Port("leaf0 swp1").Counters.PFC = []snapshot.Pauses{
				{Priority: new(2), Sent: testhall.Count(900)}, {Priority: new(3), Sent: testhall.Count(1)},
			}
			l.Port("leaf0 swp1").Counters.PFC = []snapshot.Pauses{
				{Priority: new(2), Sent: testhall.Count(901)}, {Priority: new(3), Sent: testhall.Count(501)},
			}
		}, []string{"info pfc-pauses leaf0 swp1"}, "sent 500 PFC pauses for priority 3"},
		{"one uplink carries all", time.Hour, false, func(_, l testhall.Lab) {
			l.Port("leaf1 swp12").Counters.TxBytes = testhall.Count(1000)
		}, []string{"info uplink-imbalance leaf1"}, "leaf1 swp11"},
		{"a host that retransmits", time.Hour, false, func(was, l testhall.Lab) {
			for _, end := range []string{"h1 eth0", "h2 eth0", "h3 eth0"} {
				was.Port(end).Counters.RDMA = &snapshot.RDMA{Retransmits: testhall.Count(0)}
				l.Port(end).Counters.RDMA = &snapshot.RDMA{Retransmits: testhall.Count(5000)}
			}
			l.Port("h2 eth0").Counters.RDMA.Retransmits = testhall.Count(900_000)
		}, []string{"info rdma-congestion h2"}, "250.0 a second"},
	} {
		t.Run(test.name, func(t *testing.T) {
			before, now := testhall.ReadLab(0), testhall.ReadLab(test.interval)
			test.plant(before, now)
			opts := verify.Options{Baseline: before.Snapshot}
			if test.soak {
				now.Readings = append(before.Readings, now.Readings...)
				opts.Baseline = nil
			}
			r := testhall.MustRun(t, testhall.LabPlan(), now.Snapshot, opts)
			testhall.WantLabReport(t, r, test.want...)
			if len(r.Findings) > 0 && !strings.Contains(r.Findings[0].Message.String(), test.says) {
				t.Errorf("%q does not say %q", r.Findings[0].Message, test.says)
			}
		})
	}
}

func TestAuditJudgesAPortWithNoNeighbour(t *testing.T) {
	l := testhall.ReadLab(0)
	l.Port("leaf0 swp9").Oper = snapshot.Up
	l.Port("leaf0 swp9").Optic.Lanes[0].RxMW = testhall.Milliwatts(-12)
	testhall.WantLabReport(t, testhall.MustRun(t, nil, l.Snapshot, verify.Options{}),
		"error optics leaf0 swp9", "crew: leaf0 swp9: clean the connectors at both ends.")
}

func TestAProfileChangesTheLimits(t *testing.T) {
	l, limits := testhall.ReadLab(0), report.DefaultLimits()
	l.Port("h1 eth0").Counters.PreFECBER = new(2e-7)
	limits.PreFECBERFail = 1e-7
	r := testhall.MustRun(t, testhall.LabPlan(), l.Snapshot, verify.Options{Profile: report.Profile{Limits: &limits}})
	testhall.WantLabReport(t, r, "error ber h1 eth0", "crew: h1 eth0: clean or replace the cable.")
	if !slices.ContainsFunc(r.Limits, func(l report.Limit) bool { return l.Name == "pre_fec_ber_fail" && l.Value == "1e-07" }) {
		t.Errorf("the report does not list the limit: %v", r.Limits)
	}
}

func TestAcceptanceNeedsEveryFact(t *testing.T) {
	bothEnds := func(change func(*snapshot.Port)) func(*plan.Plan, testhall.Lab, testhall.Lab) {
		return func(_ *plan.Plan, before, now testhall.Lab) {
			for _, l := range []testhall.Lab{before, now} {
				change(l.Port("h1 eth0"))
				change(l.Port("leaf0 swp1"))
			}
		}
	}
	for _, test := range []struct {
		name, lacks string
		age         time.Duration
		plant       func(p *plan.Plan, before, now testhall.Lab)
	}{
		{"all there", "", 0, func(*plan.Plan, testhall.Lab, testhall.Lab) {}},
		{"no speed", "speed", 0, bothEnds(func(p *snapshot.Port) { p.SpeedMbps = 0 })},
		{"no FEC", "fec", 0, bothEnds(func(p *snapshot.Port) { p.FEC = "" })},
		{"no optic power", "optics", 0, bothEnds(func(p *snapshot.Port) { p.Optic = nil })},
		{"copper has none", "", 0, bothEnds(func(p *snapshot.Port) { p.Optic = &snapshot.Optic{Media: snapshot.DAC} })},
		{"idle", "traffic", 0, bothEnds(func(p *snapshot.Port) {
			p.Counters.RxBytes = testhall.Count(1)
			p.Counters.TxBytes = testhall.Count(1)
		})},
		{"one reading", "traffic", 0, func(_ *plan.Plan, before, _ testhall.Lab) { before.Readings = nil }},
		{"old", "fresh", 25 * time.Hour, func(*plan.Plan, testhall.Lab, testhall.Lab) {}},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := testhall.LabPlan()
			before := testhall.ReadLab(0)
			now := testhall.ReadLab(10 * time.Minute)
			test.plant(p, before, now)
			now.Readings = append(before.Readings, now.Readings...)
			r := testhall.MustRun(t, p, now.Snapshot, verify.Options{
				Now: testhall.LabStart.Add(time.Hour + test.age), Profile: report.Profile{Acceptance: true},
			})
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
