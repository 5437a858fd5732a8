package testhall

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
	"github.com/railcheck/railcheck/verify/report"
)

// LabStart is the time of the first reading of a Lab.
var LabStart = time.Date(2026, 3, 2, 8, 0, 0, 0, time.UTC)

// LabPlan has hosts h1 to h4, whose eth0 to eth3 go to leaf0 to leaf3, and two spines.
func LabPlan() *plan.Plan {
	p := &plan.Plan{Devices: []plan.Device{{Name: "spine0", Role: plan.Spine}, {Name: "spine1", Role: plan.Spine}}}
	join := func(a, aPort, z, zPort string) {
		p.Links = append(p.Links, plan.Link{
			A: plan.End{Device: a, Port: aPort}, Z: plan.End{Device: z, Port: zPort}, SpeedMbps: 400_000,
		})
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

// Lab is one reading of every device of LabPlan, all healthy.
type Lab struct{ *snapshot.Snapshot }

// ReadLab reads every device, some time after LabStart.
func ReadLab(after time.Duration) Lab {
	l := Lab{&snapshot.Snapshot{}}
	whole := snapshot.Table{State: snapshot.Complete}
	for _, d := range LabPlan().Devices {
		l.Readings = append(l.Readings, &snapshot.Reading{
			Name: d.Name, Source: snapshot.Source{Kind: snapshot.FromSSH},
			Time: LabStart.Add(after), Clock: snapshot.CollectorClock,
			System: snapshot.System{Serial: "SN-" + d.Name, OSVersion: "1.0", UptimeSeconds: 1e6 + int64(after.Seconds())},
			Tables: snapshot.Tables{Ports: whole, Neighbors: whole, Counters: whole, Optics: whole},
		})
	}
	for _, link := range LabPlan().Links {
		l.Plug(link.A.Device+" "+link.A.Port, link.Z.Device+" "+link.Z.Port)
	}
	for _, r := range l.Readings {
		for i := range r.Ports {
			r.Ports[i].Counters.RxBytes = Count(uint64(after.Seconds()) * 1e9)
			r.Ports[i].Counters.TxBytes = r.Ports[i].Counters.RxBytes
		}
	}
	return l
}

// Count is a counter of 64 bits.
func Count(n uint64) snapshot.Counter { return snapshot.Counter{Value: n, Bits: 64} }

// Milliwatts converts from dBm.
func Milliwatts(dBm float64) *float64 { return new(math.Pow(10, dBm/10)) }

// Device is a device's reading.
func (l Lab) Device(name string) *snapshot.Reading {
	return l.Readings[slices.IndexFunc(l.Readings, func(r *snapshot.Reading) bool { return r.Name == name })]
}

// Port finds or adds "DEVICE PORT".
func (l Lab) Port(end string) *snapshot.Port {
	name, port, _ := strings.Cut(end, " ")
	r := l.Device(name)
	if i := slices.IndexFunc(r.Ports, func(p snapshot.Port) bool { return p.Name == port }); i >= 0 {
		return &r.Ports[i]
	}
	optic := &snapshot.Optic{
		Serial: name + "-" + port, Media: snapshot.SingleMode, TemperatureC: new(45.0),
		RxLimitsMW: snapshot.Thresholds{LowAlarm: Milliwatts(-10), HighAlarm: Milliwatts(5)},
		TxLimitsMW: snapshot.Thresholds{LowAlarm: Milliwatts(-6), HighAlarm: Milliwatts(5)},
	}
	for range 4 {
		optic.Lanes = append(optic.Lanes, snapshot.Lane{RxMW: Milliwatts(0), TxMW: Milliwatts(1)})
	}
	r.Ports = append(r.Ports, snapshot.Port{
		Name: port, Oper: snapshot.Down, SpeedMbps: 400_000, FEC: plan.FECRS, MTU: 9000, MTUHeaderBytes: new(0), Optic: optic,
		Detail: &snapshot.PortDetail{}, Counters: &snapshot.Counters{CRCErrors: Count(0), Transitions: Count(1)},
	})
	return &r.Ports[len(r.Ports)-1]
}

// Plug joins two ports.
func (l Lab) Plug(a, z string) {
	l.Unplug(a)
	l.Unplug(z)
	for _, ends := range [][2]string{{a, z}, {z, a}} {
		name, port, _ := strings.Cut(ends[0], " ")
		far, farPort, _ := strings.Cut(ends[1], " ")
		l.Port(ends[0]).Oper = snapshot.Up
		l.Device(name).Neighbors = append(l.Device(name).Neighbors, snapshot.Neighbor{
			LocalPort: port, SystemName: far, PortID: farPort, PortKind: snapshot.InterfaceName, Learned: snapshot.ByLLDP,
		})
	}
}

// Unplug takes the link out of a port.
func (l Lab) Unplug(end string) {
	name, port, _ := strings.Cut(end, " ")
	r := l.Device(name)
	if i := slices.IndexFunc(r.Neighbors, func(n snapshot.Neighbor) bool { return n.LocalPort == port }); i >= 0 {
		far := r.Neighbors[i].SystemName + " " + r.Neighbors[i].PortID
		r.Neighbors = slices.Delete(r.Neighbors, i, i+1)
		l.Port(end).Oper = snapshot.Down
		l.Unplug(far)
	}
}

// LeaveOut drops a device's reading.
func (l Lab) LeaveOut(name string) {
	l.Readings = slices.DeleteFunc(l.Readings, func(r *snapshot.Reading) bool { return r.Name == name })
}

// EachPort changes every port.
func (l Lab) EachPort(change func(device string, p *snapshot.Port)) {
	for _, r := range l.Readings {
		for i := range r.Ports {
			change(r.Name, &r.Ports[i])
		}
	}
}

// WantLabReport compares a report, as a line for each finding and job, and checks that its words are filled in.
func WantLabReport(t *testing.T, r *report.Report, want ...string) {
	t.Helper()
	WantDocumented(t, r)
	var got []string
	for _, f := range r.Findings {
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(f.Trend,
			" ", f.Severity, " ", f.Kind, " ", f.Device, " ", f.Port)), " "))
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

// WithMACs makes the devices known by their MACs, as stock lldpd does.
func WithMACs(labs ...Lab) {
	for _, l := range labs {
		for i, r := range l.Readings {
			chassis := fmt.Sprintf("02:00:00:00:%02x:ff", i)
			r.IDs = []snapshot.ID{{Kind: snapshot.MAC, Value: chassis}}
			for j := range r.Ports {
				r.Ports[j].MAC = fmt.Sprintf("02:00:00:00:%02x:%02x", i, j)
			}
			l.EachEntryOf(r.Name, func(n *snapshot.Neighbor) {
				n.ChassisID, n.ChassisKind = chassis, snapshot.MAC
				n.PortID, n.PortKind, n.PortDescription = l.Port(r.Name+" "+n.PortID).MAC, snapshot.MAC, n.PortID
			})
		}
	}
}

// EachEntryOf changes every neighbour entry that names a device.
func (l Lab) EachEntryOf(name string, change func(*snapshot.Neighbor)) {
	for _, r := range l.Readings {
		for i := range r.Neighbors {
			if r.Neighbors[i].SystemName == name {
				change(&r.Neighbors[i])
			}
		}
	}
}

// Rename gives a device another name, in its own reading and its neighbours'.
func (l Lab) Rename(old, name string) {
	l.EachEntryOf(old, func(n *snapshot.Neighbor) { n.SystemName = name })
	for _, r := range l.Readings {
		if r.Name == old {
			r.Name = name
		}
	}
}
