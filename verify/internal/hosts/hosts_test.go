package hosts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// The PCIe functions around GPU n, which has a root complex and a switch to itself.
func rootPortOf(n int) string { return fmt.Sprintf("0000:%d0:01.0", n+1) }

func upstreamOf(n int) string { return fmt.Sprintf("0000:%d1:00.0", n+1) }

func slotOf(n, slot int) string { return fmt.Sprintf("0000:%d2:0%d.0", n+1, slot) }

func gpuAddressOf(n int) string { return fmt.Sprintf("0000:%d3:00.0", n+1) }

func railAddressOf(n int) string { return fmt.Sprintf("0000:%d4:00.0", n+1) }

type builtHost struct{ *snapshot.Host }

// soundHost has four GPUs, two to a socket. Each shares its switch with its rail's NIC and a free slot.
func soundHost() builtHost {
	h := &snapshot.Host{AllDevices: true, GPUCount: 4, GPUDriver: "550.54", GPUDirect: "nvidia_peermem"}
	for n := range 4 {
		add := func(address string, kind snapshot.PCIKind, parent string) {
			h.Devices = append(h.Devices, snapshot.PCIDevice{
				Address: address, Kind: kind, Parent: parent, NUMA: new(n / 2), Socket: new(n / 2), ACSRedirect: new(false),
				Link: snapshot.PCIeLink{Generation: 5, Width: 16, MaxGeneration: 5, MaxWidth: 16},
			})
		}
		add(rootPortOf(n), snapshot.PCIBridge, rootPortOf(n)[:7])
		add(upstreamOf(n), snapshot.PCIBridge, rootPortOf(n))
		for slot := range 3 {
			add(slotOf(n, slot), snapshot.PCIBridge, upstreamOf(n))
		}
		add(gpuAddressOf(n), snapshot.PCIGPU, slotOf(n, 0))
		add(railAddressOf(n), snapshot.PCINIC, slotOf(n, 1))
		h.GPUs = append(h.GPUs, snapshot.GPU{
			Index: n, Address: gpuAddressOf(n), Model: "H100", Peers: slices.Repeat([]string{"NV18"}, 4),
		})
		h.NICs = append(h.NICs, snapshot.NIC{
			Name: fmt.Sprint("mlx5_", n), Address: railAddressOf(n), Port: fmt.Sprint("rail", n), Firmware: "28.39",
		})
	}
	return builtHost{h}
}

func (h builtHost) at(address string) *snapshot.PCIDevice {
	return &h.Devices[slices.IndexFunc(h.Devices, func(d snapshot.PCIDevice) bool { return d.Address == address })]
}

func (h builtHost) moveNIC(rail int, under string) {
	nic := h.at(railAddressOf(rail))
	nic.Parent = under
	nic.NUMA = h.at(under).NUMA
	nic.Socket = h.at(under).Socket
}

func (h builtHost) pull(address string) {
	h.Devices = slices.DeleteFunc(h.Devices, func(d snapshot.PCIDevice) bool { return d.Address == address })
	h.NICs = slices.DeleteFunc(h.NICs, func(n snapshot.NIC) bool { return n.Address == address })
}

// gpuHall has four sound hosts, of which gpu2 is then changed.
func gpuHall(change func(builtHost)) *testhall.Hall {
	h := testhall.RailHall(4, 4, 2)
	for n := 1; n <= 4; n++ {
		h.Reading(fmt.Sprint("gpu", n)).Host = soundHost().Host
	}
	change(builtHost{h.Reading("gpu2").Host})
	return h
}

// weighedFindings lists the findings as "error acs gpu2".
func weighedFindings(r *report.Report) []string {
	var lines []string
	for _, f := range r.Findings {
		lines = append(lines, string(f.Severity)+" "+f.Kind+" "+f.Device)
	}
	return lines
}

func wantSaid(t *testing.T, r *report.Report, words string) {
	t.Helper()
	var said []string
	for _, f := range r.Findings {
		said = append(said, f.Message.String())
	}
	for _, fix := range r.Fixes {
		said = append(said, fix.Message.String()+" "+fix.Why.String())
	}
	for _, gap := range r.NotChecked {
		said = append(said, gap.Message.String())
	}
	if all := strings.Join(said, "\n"); !strings.Contains(all, words) {
		t.Errorf("%q is not in:\n%s", words, all)
	}
}

func TestOneFaultInsideAHostIsOneFinding(t *testing.T) {
	for name, c := range map[string]struct {
		change        func(builtHost)
		finding, says string
	}{
		"sound":       {func(builtHost) {}, "", ""},
		"an idle GPU": {func(h builtHost) { h.at(gpuAddressOf(1)).Link.Generation = 1 }, "", ""},
		"a NIC across the sockets": {
			func(h builtHost) { h.moveNIC(0, slotOf(3, 2)) }, "error gpu-nic-distance",
			"The NIC of rail0 is in the wrong slot",
		},
		"a NIC on the same NUMA node": {
			func(h builtHost) { h.moveNIC(0, slotOf(1, 2)) }, "warning gpu-nic-distance",
			"0000:10:01.0 → root complex 0000:10 → NUMA node 0 (socket 0) → root complex 0000:20 → 0000:20:01.0",
		},
		"a NIC on another NUMA node of the socket": {
			func(h builtHost) {
				h.moveNIC(0, slotOf(3, 2))
				h.at(railAddressOf(0)).Socket = new(0)
			}, "warning gpu-nic-distance", "only a CPU socket",
		},
		"a flat tree": {
			func(h builtHost) {
				h.Layout = snapshot.FlatTree
				h.at(railAddressOf(0)).Link.Width = 8
			}, "", "Cannot tell GPU-NIC distance",
		},
		"a NIC that trained narrow": {func(h builtHost) {
			h.at(railAddressOf(2)).Link.Width = 8
		}, "error pcie-link", "Both ends can do PCIe 5.0 x16"},
		"a slot that cannot feed its port": {
			func(h builtHost) {
				h.at(railAddressOf(2)).Link.Generation = 4
				h.at(slotOf(2, 1)).Link.MaxGeneration = 4
			},
			"error pcie-link", "The slot sets the limit: port 0000:32:01.0 can do PCIe 4.0 x16",
		},
		"a narrow GPU": {func(h builtHost) { h.at(gpuAddressOf(2)).Link.Width = 8 }, "warning pcie-link", "under load"},
		"ACS on the path": {func(h builtHost) {
			h.at(slotOf(1, 1)).ACSRedirect = new(true)
		}, "error acs", "between GPU 1 and mlx5_1"},
		"ACS off the path": {func(h builtHost) {
			h.at(rootPortOf(1)).ACSRedirect = new(true)
			h.at(slotOf(1, 2)).ACSRedirect = new(true)
		}, "", ""},
		"ACS in a VM":          {func(h builtHost) { h.at(slotOf(1, 1)).ACSRedirect, h.Virtual = new(true), new(true) }, "", ""},
		"ACS that is not read": {func(h builtHost) { h.at(slotOf(1, 1)).ACSRedirect = nil }, "", "ACS was not checked on 1 host"},
		"a GPU that fell off the bus": {
			func(h builtHost) { h.pull(gpuAddressOf(3)); h.GPUs, h.GPUCount = h.GPUs[:3], 3 }, "error missing-gpu", "3 of 4 GPUs",
		},
		"a GPU that the driver lacks": {func(h builtHost) {
			h.GPUs, h.GPUCount = h.GPUs[:3], 3
		}, "error missing-gpu", "the driver does not see"},
		"a missing NIC": {func(h builtHost) {
			h.pull(railAddressOf(3))
		}, "error missing-nic", "No NIC is left on the PCIe switch of GPU 3"},
		"a GPU without NVLink": {
			func(h builtHost) {
				for n := range 4 {
					h.GPUs[n].Peers[2] = snapshot.NoPeerLink
					h.GPUs[2].Peers[n] = snapshot.NoPeerLink
				}
			}, "error gpu-link", "GPU 2 lacks the NV18 link",
		},
		"a pair with fewer lanes": {func(h builtHost) {
			h.GPUs[0].Peers[1], h.GPUs[1].Peers[0] = "NV17", "NV17"
		}, "error gpu-link", "GPU 0–GPU 1"},
		"other firmware": {func(h builtHost) {
			h.NICs[1].Firmware = "28.36"
		}, "warning host-outlier", "NIC firmware is 28.36, 28.39, but 28.39 on 3 similar hosts"},
		"no GPUDirect": {func(h builtHost) {
			h.GPUDirect = "none"
		}, "warning host-outlier", "GPUDirect driver is none"},
		"other RDMA names": {func(h builtHost) {
			h.NICs[0].Name, h.NICs[1].Name = "mlx5_1", "mlx5_0"
		}, "error host-outlier", "No cable needs moving"},
	} {
		t.Run(name, func(t *testing.T) {
			r := gpuHall(c.change).Run(t, verify.Options{})
			var want []string
			if c.finding != "" {
				want = []string{c.finding + " gpu2"}
			}
			testhall.WantLines(t, "findings", weighedFindings(r), want...)
			testhall.WantLines(t, "cables", testhall.NotOK(r))
			wantSaid(t, r, c.says)
			if slices.ContainsFunc(r.Fixes, func(fix report.Fix) bool { return len(fix.Moves) > 0 }) {
				t.Errorf("a cable is to be moved: %v", testhall.JobLines(r))
			}
		})
	}
}

func TestWithNoPlanDistanceOnlyWarns(t *testing.T) {
	r := gpuHall(func(h builtHost) { h.moveNIC(0, slotOf(3, 2)) }).Audit(t)
	if got := weighedFindings(r); !slices.Contains(got, "warning gpu-nic-distance gpu2") || r.Verdict == report.Fail {
		t.Errorf("%s with %v", r.Verdict, got)
	}
}

func TestThePlansGPUColumnOverridesTheRail(t *testing.T) {
	h := gpuHall(func(h builtHost) { h.moveNIC(0, slotOf(3, 1)); h.moveNIC(3, slotOf(0, 1)) })
	testhall.WantLines(t, "jobs by rail", testhall.JobLines(h.Run(t, verify.Options{})),
		"wrong-slot: gpu2: take out these 2 NICs; "+
			"then move the NIC of rail0, with its cable, to a slot on the same PCIe switch as GPU 0; "+
			"then move the NIC of rail3, with its cable, to a slot on the same PCIe switch as GPU 3.")
	for i := range h.Plan.Links {
		if end := &h.Plan.Links[i].A; end.Device == "gpu2" {
			end.GPU = new([]int{3, 1, 2, 0}[*h.Plan.Links[i].Rail])
		}
	}
	testhall.WantLines(t, "findings by column", weighedFindings(h.Run(t, verify.Options{})), "warning host-outlier gpu2")
}

func TestGraceIsJudgedByItsOwnDesign(t *testing.T) {
	for socket, want := range [][]string{nil, {"error gpu-nic-distance gpu1"}} {
		h, host := testhall.RailHall(1, 4, 2), soundHost()
		host.Layout = snapshot.CPUAttached
		for n := range 4 {
			host.at(railAddressOf(n)).Parent = railAddressOf(n)[:7]
		}
		host.at(railAddressOf(0)).NUMA = new(socket)
		h.Reading("gpu1").Host = host.Host
		testhall.WantLines(t, "findings", weighedFindings(h.Run(t, verify.Options{})), want...)
	}
}

func TestAcceptanceRequiresTheHostChecks(t *testing.T) {
	h := gpuHall(func(builtHost) {})
	h.Reading("gpu3").Host = nil
	r := h.Run(t, verify.Options{Profile: report.Profile{Acceptance: true}})
	for _, check := range []string{report.KindDistance, "pcie-link", "acs", "gpu-link", "host-cards"} {
		if !slices.ContainsFunc(r.Coverage, func(c report.Coverage) bool { return c.Check == check && c.Required && c.Checked == 3 && c.Of == 4 }) {
			t.Errorf("%s is not required of the fourth host", check)
		}
	}
	wantSaid(t, r, "because no evidence lists them: gpu3")
}

// npuHall has four hosts of two cards, each of which is a cable end, and a rank table that agrees with them.
func npuHall() *testhall.Hall {
	h := testhall.New()
	for n := range 8 {
		h.Add(fmt.Sprintf("atlas%d:npu%d", n/2, n%2), fmt.Sprint("leaf1:swp", n+1))
	}
	table := &snapshot.Host{}
	for n := range 8 {
		name := fmt.Sprint("atlas", n/2)
		port := fmt.Sprint("npu", n%2)
		address := fmt.Sprint("198.51.100.", 10+n)
		r := h.Reading(name)
		if r.Host == nil {
			r.Host = &snapshot.Host{GPUCount: 2}
		}
		r.Host.GPUs = append(r.Host.GPUs, snapshot.GPU{Index: n % 2, Port: port, NetHealth: snapshot.Up})
		h.Port(name + ":" + port).Detail = &snapshot.PortDetail{Addresses: []string{address + "/24"}}
		table.Ranks = append(table.Ranks, snapshot.Rank{Rank: n, Server: name, GPU: n % 2, Address: address})
	}
	h.Reading("atlas0").Host.Ranks = table.Ranks
	return h
}

func TestAddressesHealthAndRanks(t *testing.T) {
	readdress := func(address string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Port("atlas2:npu1").Detail.Addresses = []string{address}
			h.Reading("atlas0").Host.Ranks = nil
		}
	}
	rank := func(h *testhall.Hall) *snapshot.Rank { return &h.Reading("atlas0").Host.Ranks[5] }
	for name, c := range map[string]struct {
		change        func(*testhall.Hall)
		finding, says string
	}{
		"an address twice": {readdress("198.51.100.10/24"), "error duplicate-ip", "also the address of atlas0 npu0"},
		"another subnet":   {readdress("203.0.113.15/24"), "error wrong-subnet", "is not in 198.51.100.0/24"},
		"another saved address": {
			func(h *testhall.Hall) {
				h.Reading("atlas2").Host.GPUs[1].SavedAddress = "198.51.100.99/24"
			}, "warning saved-ip", "after a restart",
		},
		"a failed test": {func(h *testhall.Hall) {
			h.Reading("atlas2").Host.GPUs[1].NetHealth = snapshot.Down
		}, "error net-health", "npu1"},
		"a stale table": {func(h *testhall.Hall) {
			rank(h).Address = "198.51.100.99"
		}, "error rank-table", "rank 5 says 198.51.100.99 where npu1 has 198.51.100.15"},
		"a rank twice":        {func(h *testhall.Hall) { rank(h).Rank = 4 }, "error rank-table", "rank_id 4 is given twice"},
		"a rank with no card": {func(h *testhall.Hall) { rank(h).GPU = 7 }, "error rank-table", "card 7, which the host lacks"},
	} {
		t.Run(name, func(t *testing.T) {
			h := npuHall()
			testhall.WantLines(t, "findings before", weighedFindings(h.Run(t, verify.Options{})))
			c.change(h)
			r := h.Run(t, verify.Options{})
			testhall.WantLines(t, "findings", weighedFindings(r), c.finding+" atlas2")
			wantSaid(t, r, c.says)
		})
	}
}

func TestALoneHostsOwnOrderWithinASocketIsNoJob(t *testing.T) {
	for other, want := range map[int][]string{
		1: {"warning rail-numbering gpu1"},
		3: {"error gpu-nic-distance gpu1", "error gpu-nic-distance gpu1"},
	} {
		h, host := testhall.RailHall(1, 4, 2), soundHost()
		host.moveNIC(0, slotOf(other, 1))
		host.moveNIC(other, slotOf(0, 1))
		h.Reading("gpu1").Host = host.Host
		testhall.WantLines(t, "findings", weighedFindings(h.Run(t, verify.Options{})), want...)
	}
}

func TestACSIsNotVouchedForWhereNoSwitchIsShared(t *testing.T) {
	h, host := testhall.RailHall(1, 4, 2), soundHost()
	for n := range 4 {
		host.at(railAddressOf(n)).Parent = railAddressOf(n)[:7]
	}
	h.Reading("gpu1").Host = host.Host
	if r := h.Run(t, verify.Options{}); slices.ContainsFunc(r.Coverage, func(c report.Coverage) bool { return c.Check == "acs" }) {
		t.Errorf("the coverage is %+v", r.Coverage)
	}
}

func TestAMatrixWithoutItsLegendIsNoOddHost(t *testing.T) {
	r := gpuHall(func(h builtHost) {
		for n := range h.NICs {
			h.NICs[n].Name = fmt.Sprint("NIC", n)
		}
	}).Audit(t)
	testhall.WantLines(t, "findings", weighedFindings(r))
}

func TestAPlanThatCountsFromOneMissesOneLostGPU(t *testing.T) {
	h := gpuHall(func(h builtHost) {
		h.pull(gpuAddressOf(3))
		h.GPUs, h.GPUCount = h.GPUs[:3], 3
	})
	for i := range h.Plan.Links {
		if link := &h.Plan.Links[i]; link.Rail != nil {
			link.A.GPU = new(*link.Rail + 1)
		}
	}
	r := h.Run(t, verify.Options{})
	testhall.WantLines(t, "findings", testhall.FindingLines(r), "missing-gpu gpu2")
	if text := r.Findings[0].Message.String(); !strings.Contains(text, "3 of 4 GPUs") {
		t.Errorf("the plan has four GPUs: %s", text)
	}
}
