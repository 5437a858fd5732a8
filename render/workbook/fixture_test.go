package workbook

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// handOver is a plan and the readings of a hall that was built to it.
type handOver struct {
	plan     *plan.Plan
	readings map[string]*snapshot.Reading
}

var handOverTime = time.Date(2026, 3, 4, 10, 0, 0, 0, time.UTC)

func generatedHandOver(t testing.TB, spec generate.Spec) *handOver {
	t.Helper()
	p, err := generate.Plan(spec)
	if err != nil {
		t.Fatal(err)
	}
	return newHandOver(p)
}

func newHandOver(p *plan.Plan) *handOver {
	h := &handOver{p, map[string]*snapshot.Reading{}}
	complete := snapshot.Table{State: snapshot.Complete}
	for _, d := range p.Devices {
		h.readings[d.Name] = &snapshot.Reading{
			Name: d.Name, Time: handOverTime, Clock: snapshot.CollectorClock, Source: snapshot.Source{Kind: snapshot.FromSSH},
			Tables: snapshot.Tables{Ports: complete, Neighbors: complete},
			System: snapshot.System{Model: "M100", Serial: "SN-" + d.Name},
		}
	}
	counters := &snapshot.Counters{CRCErrors: snapshot.Counter{Bits: 64}, RxBytes: snapshot.Counter{Value: 1<<63 + 1, Bits: 64}}
	for _, link := range p.Links {
		for _, ends := range [2][2]plan.End{{link.A, link.Z}, {link.Z, link.A}} {
			r := h.readings[ends[0].Device]
			r.Ports = append(r.Ports,
				snapshot.Port{Name: ends[0].Port, Oper: snapshot.Up, SpeedMbps: link.SpeedMbps, Counters: counters})
			r.Neighbors = append(r.Neighbors,
				snapshot.Neighbor{LocalPort: ends[0].Port, SystemName: ends[1].Device, PortID: ends[1].Port})
		}
	}
	return h
}

// swap exchanges the cables in two ports of a device.
func (h *handOver) swap(device, first, second string) {
	other := map[string]string{first: second, second: first}
	for name, r := range h.readings {
		for i := range r.Neighbors {
			if n := &r.Neighbors[i]; name == device && other[n.LocalPort] != "" {
				n.LocalPort = other[n.LocalPort]
			} else if n.SystemName == device && other[n.PortID] != "" {
				n.PortID = other[n.PortID]
			}
		}
	}
}

// dump gives a host two GPUs on two sockets, each with the NIC of one rail. A misplaced second NIC is with the first GPU.
func (h *handOver) dump(host string, misplaced bool) {
	inside := &snapshot.Host{}
	for i := range 2 {
		gpu, nic := fmt.Sprintf("0000:%d1:00.0", i+1), fmt.Sprintf("0000:%d2:00.0", i+1)
		distances, node := []snapshot.Distance{snapshot.SYS, snapshot.SYS}, i
		if misplaced {
			node = 0
		}
		distances[node] = snapshot.PIX
		link := snapshot.PCIeLink{Generation: 5, Width: 16, MaxGeneration: 5, MaxWidth: 16}
		inside.Devices = append(inside.Devices,
			snapshot.PCIDevice{Address: gpu, Kind: snapshot.PCIGPU, Slot: fmt.Sprint("SXM", i+1), NUMA: new(i), Link: link},
			snapshot.PCIDevice{Address: nic, Kind: snapshot.PCINIC, Slot: fmt.Sprint("Riser ", i+1),
				NUMA: new(node), Link: link, Model: "CX-7"})
		inside.GPUs = append(inside.GPUs, snapshot.GPU{Index: i, Address: gpu, Model: "H100", CPUs: []string{"0-55", "56-111"}[i]})
		inside.NICs = append(inside.NICs,
			snapshot.NIC{Name: fmt.Sprint("mlx5_", i), Address: nic, Port: fmt.Sprint("rail", i), Distances: distances})
	}
	h.readings[host].Host, h.readings[host].Tables.Host.State = inside, snapshot.Complete
}

func (h *handOver) snapshot() *snapshot.Snapshot {
	s := &snapshot.Snapshot{}
	for _, d := range h.plan.Devices {
		if r := h.readings[d.Name]; r != nil {
			s.Readings = append(s.Readings, r)
		}
	}
	return s
}

func (h *handOver) report(t testing.TB, only ...string) *report.Report {
	t.Helper()
	r, err := verify.Run(h.plan, h.snapshot(), verify.Options{Now: handOverTime, Only: only})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// faultyHandOver has six hosts on two rails. gpu02's cables are swapped, gpu03 has a NIC on the wrong socket,
// and gpu06 gave no dump.
func faultyHandOver(t testing.TB) *handOver {
	t.Helper()
	h := generatedHandOver(t, generate.Spec{Hosts: 6, Rails: 2, Radix: 16})
	h.swap("gpu02", "rail0", "rail1")
	for n := 1; n <= 5; n++ {
		h.dump(fmt.Sprint("gpu0", n), n == 3)
	}
	return h
}

func workbookBytes(t testing.TB, r *report.Report, opts render.Options) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, r, opts); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// readBook is a workbook as excelize reads it back.
type readBook struct {
	*excelize.File
	t *testing.T
}

func openBook(t *testing.T, data []byte) readBook {
	t.Helper()
	f, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = f.Close() })
	return readBook{f, t}
}

func (b readBook) rows(sheet string) [][]string {
	b.t.Helper()
	rows, err := b.GetRows(sheet)
	if err != nil {
		b.t.Fatal(err)
	}
	return rows
}

// pick gives some columns, by title, of the rows whose first such column holds key.
func (b readBook) pick(sheet, key string, titles ...string) (picked [][]string) {
	b.t.Helper()
	rows := b.rows(sheet)
	for _, row := range rows[1:] {
		var cells []string
		for _, title := range titles {
			i := slices.Index(rows[0], title)
			if i < 0 {
				b.t.Fatalf("%s has no column %q among %q", sheet, title, rows[0])
			}
			cells = append(cells, append(row, make([]string, len(rows[0]))...)[i])
		}
		if cells[0] == key {
			picked = append(picked, cells)
		}
	}
	return picked
}

func (b readBook) text(sheet string) string {
	b.t.Helper()
	return fmt.Sprint(b.rows(sheet))
}

// planAlone is the report of a plan that nothing was checked against.
func planAlone(t *testing.T, p *plan.Plan) *report.Report {
	t.Helper()
	r, err := verify.PlanOnly(p, verify.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}
