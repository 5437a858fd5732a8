package hosts_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// dumped is a host that is known from a matrix and from ibstat. Each NIC is written as the GPUs that it is beside,
// and its speed in Gb/s, which is 0 where it is down.
type dumped []struct {
	beside []int
	gbps   int
}

func (nics dumped) reading(name string) *snapshot.Reading {
	r := &snapshot.Reading{Name: name, Host: &snapshot.Host{GPUCount: 4}}
	for g := range 4 {
		r.Host.GPUs = append(r.Host.GPUs, snapshot.GPU{Index: g})
	}
	for i, nic := range nics {
		distances := slices.Repeat([]snapshot.Distance{snapshot.NODE}, 4)
		for _, g := range nic.beside {
			distances[g] = snapshot.PXB
		}
		port := snapshot.Port{Name: fmt.Sprint("mlx5_", i), Oper: snapshot.Down}
		if nic.gbps > 0 {
			port.Oper, port.SpeedMbps = snapshot.Up, nic.gbps*1000
		}
		r.Host.NICs = append(r.Host.NICs, snapshot.NIC{Name: port.Name, Distances: distances})
		r.Ports = append(r.Ports, port)
	}
	return r
}

func errorsOf(r *report.Report) []string {
	var lines []string
	for _, f := range r.Findings {
		if f.Severity == report.Error {
			lines = append(lines, f.ID)
		}
	}
	return lines
}

func TestAnAuditJudgesThePortsThatGPUsDependOn(t *testing.T) {
	a, b, c, d, ab, cd := []int{0}, []int{1}, []int{2}, []int{3}, []int{0, 1}, []int{2, 3}
	sound, shared := dumped{{a, 200}, {b, 200}, {c, 200}, {d, 200}}, dumped{{ab, 200}, {ab, 200}, {cd, 200}, {cd, 200}}
	for name, test := range map[string]struct {
		host, others dumped
		want         string
	}{
		"sound":                  {host: sound},
		"down":                   {dumped{{a, 200}, {b, 0}, {c, 200}, {d, 200}}, nil, "gpu-port-down@elm1:mlx5_1"},
		"slow":                   {dumped{{a, 200}, {b, 200}, {c, 100}, {d, 200}}, nil, "gpu-port-slow@elm1:mlx5_2"},
		"a spare NIC is down":    {host: append(dumped{{nil, 0}}, sound...)},
		"a storage NIC is slow":  {host: append(dumped{{a, 25}}, sound...)},
		"a storage NIC is fast":  {host: append(dumped{{a, 400}}, sound...)},
		"uncabled second ports":  {host: append(dumped{{a, 0}, {b, 0}, {c, 0}, {d, 0}}, sound...)},
		"only storage is left":   {dumped{{a, 0}, {a, 25}, {b, 200}, {c, 200}, {d, 200}}, nil, "gpu-port-down@elm1:mlx5_0"},
		"one of a shared pair":   {dumped{{ab, 200}, {ab, 0}, {cd, 200}, {cd, 200}}, shared, "gpu-port-down@elm1:mlx5_1"},
		"a shared pair is slow":  {dumped{{ab, 50}, {ab, 200}, {cd, 200}, {cd, 200}}, shared, "gpu-port-slow@elm1:mlx5_0"},
		"one NIC for each pair":  {host: dumped{{ab, 200}, {ab, 0}, {cd, 200}, {cd, 0}}},
		"slower than like hosts": {dumped{{[]int{0, 1, 2, 3}, 100}}, dumped{{[]int{0, 1, 2, 3}, 200}}, "gpu-port-slow@elm1:mlx5_0"},
	} {
		seen := &snapshot.Snapshot{Readings: []*snapshot.Reading{test.host.reading("elm1")}}
		if test.others != nil {
			seen.Readings = append(seen.Readings, test.others.reading("elm2"), test.others.reading("elm3"))
		}
		r := testhall.MustRun(t, nil, seen, verify.Options{})
		want := slices.DeleteFunc([]string{test.want}, func(id string) bool { return id == "" })
		testhall.WantLines(t, name, errorsOf(r), want...)
		if len(r.Fixes) != len(want) {
			t.Errorf("%s: the jobs are %q", name, testhall.JobLines(r))
		}
	}
}

func TestAnAddressedNPUPortIsNoSpare(t *testing.T) {
	for addressed, want := range map[bool][]string{true: {"gpu-port-down@atlas2:npu1"}, false: nil} {
		h := npuHall()
		h.Reading("atlas0").Host.Ranks = nil
		h.Unread("leaf1")
		h.Deafen("atlas2:npu1")
		port, card := h.Port("atlas2:npu1"), &h.Reading("atlas2").Host.GPUs[1]
		port.Oper, card.NetHealth = snapshot.Down, snapshot.Down
		if !addressed {
			port.Detail, card.NetHealth = nil, 0
		}
		testhall.WantLines(t, "errors", errorsOf(h.Audit(t)), want...)
	}
}

func TestAStarvedNICFailsAnAuditToo(t *testing.T) {
	r := gpuHall(func(h builtHost) {
		h.at(railAddressOf(2)).Link.Generation = 4
		h.at(slotOf(2, 1)).Link.MaxGeneration = 4
	}).Audit(t)
	testhall.WantLines(t, "findings", weighedFindings(r), "error pcie-link gpu2")
}

func TestFaultsThatEveryGPUOfAHostShares(t *testing.T) {
	setLinks := func(link string) func(builtHost) {
		return func(h builtHost) {
			for g := range h.GPUs {
				h.GPUs[g].Peers = slices.Repeat([]string{link}, 4)
			}
		}
	}
	for want, changes := range map[string][]func(builtHost){
		"error gpu-link gpu2": {setLinks(snapshot.NoPeerLink), setLinks("NV14")},
		"error missing-gpu gpu2": {
			func(h builtHost) { h.GPUs, h.GPUCount, h.DriverFault = nil, 0, "NVIDIA-SMI has failed" },
			func(h builtHost) { h.GPUs, h.GPUCount, h.JobGPUs = h.GPUs[:3], 3, new(4) },
		},
	} {
		for _, change := range changes {
			testhall.WantLines(t, "findings", weighedFindings(gpuHall(change).Run(t, verify.Options{})), want)
		}
	}
}

func TestGPUsThatAJobWasNotGivenAreNotMissing(t *testing.T) {
	inJob := func(h builtHost) {
		h.GPUs, h.GPUCount, h.JobGPUs = []snapshot.GPU{{Index: 0, Address: gpuAddressOf(2)}}, 1, new(1)
	}
	testhall.WantLines(t, "with a tree", weighedFindings(gpuHall(inJob).Run(t, verify.Options{})))
	r := gpuHall(func(h builtHost) { inJob(h); h.pull(gpuAddressOf(3)) }).Run(t, verify.Options{})
	testhall.WantLines(t, "with one off the bus", weighedFindings(r), "error missing-gpu gpu2")
	r = gpuHall(func(h builtHost) { inJob(h); h.Devices, h.AllDevices = nil, false }).Run(t, verify.Options{})
	testhall.WantLines(t, "with no tree", errorsOf(r))
	wantSaid(t, r, "Only the GPUs of a Slurm job")
}

func TestEveryPortOfAnAdapterIsAsFarAsTheAdapter(t *testing.T) {
	r := gpuHall(func(h builtHost) {
		h.moveNIC(0, slotOf(3, 2))
		h.NICs[0].Port = ""
		h.NICs = append(h.NICs, snapshot.NIC{Name: "mlx5_0/2", Port: "rail0"},
			snapshot.NIC{Name: "mlx5_8", Port: "ens1f0v0", VirtualFunction: true})
	}).Run(t, verify.Options{})
	testhall.WantLines(t, "findings", weighedFindings(r), "error gpu-nic-distance gpu2")
}

func TestACrossedPairNamesBothGPUs(t *testing.T) {
	r := gpuHall(func(h builtHost) { h.NICs[2].Name, h.NICs[3].Name = "mlx5_3", "mlx5_2" }).Audit(t)
	wantSaid(t, r, "GPU 2")
	wantSaid(t, r, "GPU 3 differs too")
}

func TestOneOfTwoSharedNICsIsGone(t *testing.T) {
	ab, cd := []int{0, 1}, []int{2, 3}
	whole := dumped{{ab, 200}, {ab, 200}, {cd, 200}, {cd, 200}}
	seen := &snapshot.Snapshot{Readings: []*snapshot.Reading{whole[:3].reading("elm1"), whole.reading("elm2"), whole.reading("elm3")}}
	testhall.WantLines(t, "errors", errorsOf(testhall.MustRun(t, nil, seen, verify.Options{})), "missing-nic@elm1")
}
