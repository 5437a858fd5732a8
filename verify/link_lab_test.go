package verify_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

var labStart = time.Date(2026, 3, 2, 8, 0, 0, 0, time.UTC)

// labPlan has hosts h1 to h4, whose eth0 to eth3 go to leaf0 to leaf3, and two spines.
func labPlan() *plan.Plan {
	p := &plan.Plan{Devices: []plan.Device{{Name: "spine0", Role: plan.Spine}, {Name: "spine1", Role: plan.Spine}}}
	join := func(a, aPort, z, zPort string) {
		p.Links = append(p.Links, plan.Link{A: plan.End{Device: a, Port: aPort}, Z: plan.End{Device: z, Port: zPort}, SpeedMbps: 400_000})
	}
	for i := range 4 {
		host, leaf := fmt.Sprint("h", i+1), fmt.Sprint("leaf", i)
		p.Devices = append(p.Devices, plan.Device{Name: host, Role: plan.Host}, plan.Device{Name: leaf, Role: plan.Leaf})
		for rail := range 4 {
			join(host, fmt.Sprint("eth", rail), fmt.Sprint("leaf", rail), fmt.Sprint("swp", i+1))
		}
		for spine := range 2 {
			join(leaf, fmt.Sprint("swp", 11+spine), fmt.Sprint("spine", spine), fmt.Sprint("swp", i+1))
		}
	}
	return p
}

// lab is one reading of every device of labPlan, all healthy.
type lab struct{ *snapshot.Snapshot }

func readLab(after time.Duration) lab {
	l := lab{&snapshot.Snapshot{}}
	whole := snapshot.Table{State: snapshot.Complete}
	for _, d := range labPlan().Devices {
		l.Readings = append(l.Readings, &snapshot.Reading{
			Name: d.Name, Source: snapshot.Source{Kind: snapshot.FromSSH}, Time: labStart.Add(after), Clock: snapshot.CollectorClock,
			System: snapshot.System{Serial: "SN-" + d.Name, OSVersion: "1.0", UptimeSeconds: 1e6 + int64(after.Seconds())},
			Tables: snapshot.Tables{Ports: whole, Neighbors: whole, Counters: whole, Optics: whole},
		})
	}
	for _, link := range labPlan().Links {
		l.plug(link.A.Device+" "+link.A.Port, link.Z.Device+" "+link.Z.Port)
	}
	for _, r := range l.Readings {
		for i := range r.Ports {
			r.Ports[i].Counters.RxBytes = count(uint64(after.Seconds()) * 1e9)
			r.Ports[i].Counters.TxBytes = r.Ports[i].Counters.RxBytes
		}
	}
	return l
}

func count(n uint64) snapshot.Counter { return snapshot.Counter{Value: n, Bits: 64} }

func milliwatts(dBm float64) *float64 { return new(math.Pow(10, dBm/10)) }

func (l lab) device(name string) *snapshot.Reading {
	return l.Readings[slices.IndexFunc(l.Readings, func(r *snapshot.Reading) bool { return r.Name == name })]
}

// port finds or adds "DEVICE PORT".
func (l lab) port(end string) *snapshot.Port {
	name, port, _ := strings.Cut(end, " ")
	r := l.device(name)
	if i := slices.IndexFunc(r.Ports, func(p snapshot.Port) bool { return p.Name == port }); i >= 0 {
		return &r.Ports[i]
	}
	optic := &snapshot.Optic{
		Serial: name + "-" + port, Media: snapshot.SingleMode, TemperatureC: new(45.0),
		RxLimitsMW: snapshot.Thresholds{LowAlarm: milliwatts(-10), HighAlarm: milliwatts(5)},
		TxLimitsMW: snapshot.Thresholds{LowAlarm: milliwatts(-6), HighAlarm: milliwatts(5)},
	}
	for range 4 {
		optic.Lanes = append(optic.Lanes, snapshot.Lane{RxMW: milliwatts(0), TxMW: milliwatts(1)})
	}
	r.Ports = append(r.Ports, snapshot.Port{
		Name: port, Oper: snapshot.Down, SpeedMbps: 400_000, FEC: plan.FECRS, MTU: 9000, MTUHeaderBytes: new(0), Optic: optic,
		Detail: &snapshot.PortDetail{}, Counters: &snapshot.Counters{CRCErrors: count(0), Transitions: count(1)},
	})
	return &r.Ports[len(r.Ports)-1]
}

func (l lab) plug(a, z string) {
	l.unplug(a)
	l.unplug(z)
	for _, ends := range [][2]string{{a, z}, {z, a}} {
		name, port, _ := strings.Cut(ends[0], " ")
		far, farPort, _ := strings.Cut(ends[1], " ")
		l.port(ends[0]).Oper = snapshot.Up
		l.device(name).Neighbors = append(l.device(name).Neighbors, snapshot.Neighbor{
			LocalPort: port, SystemName: far, PortID: farPort, PortKind: snapshot.InterfaceName, Learned: snapshot.ByLLDP,
		})
	}
}

func (l lab) unplug(end string) {
	name, port, _ := strings.Cut(end, " ")
	r := l.device(name)
	if i := slices.IndexFunc(r.Neighbors, func(n snapshot.Neighbor) bool { return n.LocalPort == port }); i >= 0 {
		far := r.Neighbors[i].SystemName + " " + r.Neighbors[i].PortID
		r.Neighbors, l.port(end).Oper = slices.Delete(r.Neighbors, i, i+1), snapshot.Down
		l.unplug(far)
	}
}

func (l lab) leaveOut(name string) {
	l.Readings = slices.DeleteFunc(l.Readings, func(r *snapshot.Reading) bool { return r.Name == name })
}

func (l lab) eachPort(change func(device string, p *snapshot.Port)) {
	for _, r := range l.Readings {
		for i := range r.Ports {
			change(r.Name, &r.Ports[i])
		}
	}
}

func judgeLab(t *testing.T, p *plan.Plan, s *snapshot.Snapshot, opts verify.Options) *report.Report {
	t.Helper()
	r, err := verify.Run(p, s, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// wantLabReport compares a report, as a line for each finding and job, and checks that its words are filled in.
func wantLabReport(t *testing.T, r *report.Report, want ...string) {
	t.Helper()
	var got []string
	for _, f := range r.Findings {
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(f.Trend, " ", f.Severity, " ", f.Kind, " ", f.Device, " ", f.Port)), " "))
		if text := f.Message.In("en") + f.Message.In("zh"); strings.Contains(text, "{") {
			t.Errorf("%s is worded %q", f.ID, text)
		}
	}
	for _, fix := range r.Fixes {
		got = append(got, string(fix.Owner)+": "+fix.Message.String())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("report (-want +got):\n%s", diff)
		for _, f := range r.Findings {
			t.Log(f.Message)
		}
	}
}
