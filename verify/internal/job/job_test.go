package job_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// hall has three units of four hosts, gpu1 to gpu12, on two rails. Rail R of unit U is on leafUR, with swp11 to swp14 as uplinks.
type hall struct {
	*testhall.Hall
	before *snapshot.Snapshot
}

func newHall() *hall {
	h := testhall.New()
	for n := range 12 {
		for rail := range 2 {
			link := h.Add(fmt.Sprintf("gpu%d:rail%d", n+1, rail), fmt.Sprintf("leaf%d%d:swp%d", n/4+1, rail, n%4+1))
			link.Rail, link.A.IP, link.Network = new(rail), fmt.Sprintf("10.%d.0.%d", rail, n+1), "compute"
		}
		h.Add(fmt.Sprintf("gpu%d:disk0", n+1), fmt.Sprintf("leaf9:swp%d", n+1)).Network = "storage"
	}
	for leaf := range 6 {
		for up := range 4 {
			h.Add(fmt.Sprintf("leaf%d%d:swp%d", leaf/2+1, leaf%2, 11+up), fmt.Sprintf("spine%d:swp%d", up+1, leaf+1)).Network = "compute"
		}
	}
	return &hall{Hall: h}
}

func (h *hall) give(evidence snapshot.Fabric) {
	h.Extra = append(h.Extra, &snapshot.Reading{Fabric: &evidence, Source: snapshot.Source{Location: "log"}})
}

// logs gives gpu1 to gpu4 a sound NCCL log, which change may spoil.
func (h *hall) logs(change func(hosts []snapshot.NCCLHost)) {
	var hosts []snapshot.NCCLHost
	for n := 1; n <= 4; n++ {
		hosts = append(hosts, snapshot.NCCLHost{
			Host: fmt.Sprint("gpu", n), Address: fmt.Sprint("172.16.0.", n), RDMA: true,
			NICs: []snapshot.NCCLNIC{{Name: "rail0", Used: true, GPUDirect: new(true)}, {Name: "rail1", Used: true, GPUDirect: new(true)}},
		})
	}
	change(hosts)
	h.give(snapshot.Fabric{NCCL: hosts})
}

func (h *hall) kernel(host string, events ...snapshot.KernelEvent) {
	h.give(snapshot.Fabric{Kernel: []snapshot.KernelLog{{Host: host, Events: events}}})
}

// counted reads every port twice, 100 seconds apart. Each carried 10 GB/s, unless change says otherwise.
func (h *hall) counted(change func(port string, c *snapshot.Counters)) {
	fill := func(s *snapshot.Snapshot, bytes uint64, change func(string, *snapshot.Counters)) {
		for _, r := range s.Readings {
			for i := range r.Ports {
				c := &snapshot.Counters{
					TxBytes: testhall.Count(bytes), RxBytes: testhall.Count(bytes), RDMA: &snapshot.RDMA{Retransmits: testhall.Count(0)},
					PFC: []snapshot.Pauses{{Received: testhall.Count(0), Sent: testhall.Count(0)}},
				}
				r.Ports[i].Counters = c
				change(r.Name+":"+r.Ports[i].Name, c)
			}
		}
	}
	h.before = newHall().Snapshot()
	for _, r := range h.before.Readings {
		r.Time = r.Time.Add(-100 * time.Second)
	}
	fill(h.before, 0, func(string, *snapshot.Counters) {})
	fill(h.Snapshot(), 1e12, change)
}

func (h *hall) measured(bus float64) {
	result := &snapshot.Collective{Hosts: []string{"gpu1", "gpu2", "gpu3", "gpu4"}, Ranks: 8, Bytes: 1 << 30, BusGBytesPerS: &bus}
	h.give(snapshot.Fabric{Tests: []snapshot.Test{{Tool: "nccl-tests", Collective: result}}})
}

func (h *hall) diagnose(t *testing.T, hosts string) *report.Report {
	t.Helper()
	r, err := verify.Diagnose(h.Plan, h.Snapshot(), verify.Options{Baseline: h.before}, strings.Fields(hosts))
	if err != nil {
		t.Fatal(err)
	}
	testhall.WantDocumented(t, r)
	return r
}

// suspectsOf lists the suspects as "layer kind device port", each followed by the kinds of its symptoms.
func suspectsOf(r *report.Report) []string {
	var lines []string
	findings := r.FindingsByID()
	for _, layer := range r.Job.Layers {
		for _, suspect := range layer.Suspects {
			f := findings[suspect.Findings[0]]
			parts := []string{string(layer.Name), f.Kind, f.Device, f.Port}
			for _, id := range suspect.Symptoms {
				parts = append(parts, "+"+findings[id].Kind)
			}
			lines = append(lines, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
		}
	}
	return lines
}

func noAnswer(peer, nic, remote string) []snapshot.NCCLFailure {
	return []snapshot.NCCLFailure{{Status: 12, Peer: peer, NIC: nic, Remote: remote, Count: 1}, {Status: 5, Peer: peer, Count: 9}}
}

func TestSuspects(t *testing.T) {
	const unit, twoUnits = "gpu1 gpu2 gpu3 gpu4", "gpu1 gpu2 gpu5 gpu6"
	type logs = []snapshot.NCCLHost
	for _, c := range []struct {
		name, hosts string
		arrange     func(h *hall)
		suspects    []string
	}{
		{"faults elsewhere", unit, func(h *hall) {
			h.Unplug("leaf10:swp11", "gpu1:disk0", "gpu5:rail0")
			h.Swap("gpu9:rail0", "gpu9:rail1")
		}, nil},
		{"an uplink that is down", twoUnits, func(h *hall) { h.Unplug("leaf10:swp11", "leaf30:swp11") }, []string{"links down spine1 swp1"}},
		{"a swap is one suspect", unit, func(h *hall) { h.Swap("gpu2:rail0", "gpu2:rail1") }, []string{"links cross-rail gpu2 rail0"}},
		{"pauses behind a slow link", unit, func(h *hall) {
			h.Port("gpu2:rail1").SpeedMbps = 100000
			h.counted(func(port string, c *snapshot.Counters) {
				if port == "gpu3:rail1" {
					c.PFC[0].Received = testhall.Count(9000)
				}
			})
		}, []string{"links speed gpu2 rail1 +pfc-pauses"}},

		{"a lost GPU", unit, func(h *hall) {
			h.kernel("gpu2", snapshot.KernelEvent{Kind: snapshot.Xid, Code: 79}, snapshot.KernelEvent{Kind: snapshot.SXid, Fatal: true})
			h.kernel("gpu9", snapshot.KernelEvent{Kind: snapshot.Xid, Code: 79})
		}, []string{"hosts xid gpu2 +sxid"}},
		{"harmless and old events", unit, func(h *hall) {
			h.kernel("gpu2", snapshot.KernelEvent{Kind: snapshot.Xid, Code: 13}, snapshot.KernelEvent{Kind: snapshot.AER, Count: 3},
				snapshot.KernelEvent{Kind: snapshot.Xid, Code: 79, AgeSeconds: 1e6}, snapshot.KernelEvent{Kind: snapshot.LinkDown, Name: "disk0"})
		}, nil},
		{"a flap and a PCIe error", unit, func(h *hall) {
			h.kernel("gpu2", snapshot.KernelEvent{Kind: snapshot.LinkDown, Name: "rail1", Count: 2})
			h.kernel("gpu3", snapshot.KernelEvent{Kind: snapshot.AER, Fatal: true})
		}, []string{"hosts kernel-flap gpu2 rail1", "hosts aer gpu3"}},
		{"a host unlike the job's others, though like the hall's", unit, func(h *hall) {
			for n := 1; n <= 12; n++ {
				host := &snapshot.Host{GPUs: []snapshot.GPU{{Model: "H100"}}, GPUCount: 1, GPUDriver: "570"}
				if n < 4 {
					host.GPUDriver = "550"
				}
				h.Reading(fmt.Sprint("gpu", n)).Host = host
			}
		}, []string{"hosts host-outlier gpu4"}},

		{"sockets", "", func(h *hall) { h.logs(func(l logs) { l[2].Sockets, l[2].NICs = true, nil }) }, []string{"rdma nccl-sockets gpu3"}},
		{"lost GPUDirect", "", func(h *hall) {
			h.logs(func(l logs) { l[1].NICs[1].GPUDirect = new(false) })
		}, []string{"rdma no-gpudirect gpu2"}},
		{"wrong NICs", "", func(h *hall) {
			h.logs(func(l logs) { l[0].NICs[1].Name, l[3].NICs = "disk0", l[3].NICs[:1] })
		}, []string{"rdma wrong-nics gpu1", "rdma wrong-nics gpu4"}},
		{"sends to one NIC, by its address or its host's", "", func(h *hall) {
			h.logs(func(l logs) {
				l[0].Failures, l[1].Failures = noAnswer("", "rail1", "10.1.0.3"), noAnswer("172.16.0.3", "rail1", "")
			})
		}, []string{"rdma failed-sends gpu3 rail1"}},
		{"sends from one NIC", "", func(h *hall) {
			h.logs(func(l logs) {
				l[0].Failures = slices.Concat(noAnswer("", "rail0", "10.0.0.2"), noAnswer("", "rail0", "10.0.0.3"))
			})
		}, []string{"rdma failed-sends gpu1 rail0"}},
		{"sends to a whole host", "", func(h *hall) {
			h.logs(func(l logs) {
				l[0].Failures, l[1].Failures = noAnswer("", "rail0", "10.0.0.4"), noAnswer("", "rail1", "10.1.0.4")
			})
		}, []string{"rdma failed-sends gpu4"}},
		{"one failed pair blames neither end", "", func(h *hall) {
			h.logs(func(l logs) { l[0].Failures = noAnswer("", "rail0", "10.0.0.2") })
		}, []string{"rdma failed-sends"}},
		{"sends to a link that is down", "", func(h *hall) {
			h.Unplug("gpu3:rail1")
			h.logs(func(l logs) {
				l[0].Failures, l[1].Failures = noAnswer("", "rail1", "10.1.0.3"), noAnswer("", "rail1", "10.1.0.3")
			})
		}, []string{"links down leaf11 swp3 +failed-sends"}},
		{"retransmits", unit, func(h *hall) {
			h.counted(func(port string, c *snapshot.Counters) {
				if port == "gpu4:rail0" || port == "gpu9:rail0" {
					c.RDMA.Retransmits = testhall.Count(50000)
				}
			})
		}, []string{"rdma retransmits gpu4 rail0"}},

		{"an idle and a hot uplink", twoUnits, func(h *hall) {
			h.counted(func(port string, c *snapshot.Counters) {
				if bytes, isOdd := map[string]uint64{"leaf10:swp12": 1000, "leaf21:swp13": 4e12, "leaf30:swp11": 0}[port]; isOdd {
					c.TxBytes = testhall.Count(bytes)
				}
			})
		}, []string{"congestion uplink-imbalance leaf10 swp12", "congestion uplink-imbalance leaf21 swp13"}},
		{"one flow takes one uplink", twoUnits, func(h *hall) {
			h.counted(func(port string, c *snapshot.Counters) {
				if slices.Contains([]string{"leaf10:swp12", "leaf10:swp13", "leaf10:swp14"}, port) {
					c.TxBytes = testhall.Count(0)
				}
			})
		}, nil},

		{"a good result", "", func(h *hall) { h.measured(92) }, nil},
		{"a slow result with no cause", "", func(h *hall) { h.measured(40) }, []string{"result throughput"}},
		{"a slow result with a cause", "", func(h *hall) {
			h.measured(10)
			h.logs(func(l logs) { l[2].Sockets = true })
		}, []string{"rdma nccl-sockets gpu3 +throughput"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := newHall()
			c.arrange(h)
			r := h.diagnose(t, c.hosts)
			testhall.WantLines(t, "suspects", suspectsOf(r), c.suspects...)
			if isCleared := r.Verdict == report.Pass; isCleared != (c.suspects == nil) {
				t.Errorf("the verdict is %s; not checked: %v", r.Verdict, r.NotChecked)
			}
		})
	}
}

func TestWhatWasNotSeen(t *testing.T) {
	h := newHall()
	var states []string
	for _, layer := range h.diagnose(t, "gpu1 gpu2").Job.Layers {
		states = append(states, string(layer.State))
	}
	testhall.WantLines(t, "layers", states, "clean", "not-seen", "not-seen", "not-seen", "not-seen")

	r := h.diagnose(t, "gpu1 GPU2 gpu99")
	if r.Verdict != report.Incomplete || !slices.Equal(r.Job.UnknownHosts, []string{"gpu99"}) {
		t.Errorf("with a host that the plan lacks: %s, %v", r.Verdict, r.Job.UnknownHosts)
	}
	h.Unread("gpu1", "leaf10")
	r = h.diagnose(t, "gpu1 gpu2")
	if r.Verdict != report.Incomplete || r.Job.Layers[0].State != report.LayerNotSeen {
		t.Errorf("with a cable that nobody saw: %s, links %s", r.Verdict, r.Job.Layers[0].State)
	}
}

func TestASoakIsNotAskedForTwice(t *testing.T) {
	h := newHall()
	advice := func() string { return fmt.Sprint(h.diagnose(t, "gpu1 gpu2").Job.Layers[3].Unseen) }
	if got := advice(); !strings.Contains(got, "pauses. Add --live --soak") {
		t.Errorf("after one reading: %s", got)
	}
	h.counted(func(_ string, c *snapshot.Counters) { c.PFC = nil })
	if got := advice(); !strings.Contains(got, "pauses. The devices did not give") {
		t.Errorf("after two readings without pauses: %s", got)
	}
}

func TestResultOfTwoHosts(t *testing.T) {
	h := newHall()
	h.Port("leaf21:swp12").SpeedMbps = 200000
	job := h.diagnose(t, "gpu1 gpu6").Job
	if testhall.Spell(job.Narrowest) != "leaf21:swp12" || job.AllowedGBytesPerS != 50 {
		t.Errorf("%v allows %v GB/s", job.Narrowest, job.AllowedGBytesPerS)
	}
	testhall.WantLines(t, "better hosts", job.BetterHosts, "gpu1", "gpu2")
	testhall.WantLines(t, "path", []string{job.Paths[1].String()},
		"gpu1 rail1 → leaf11 → one of 4 switches (spine1 … spine4) → leaf21 → gpu6 rail1")
}

func TestScopeOfALiveRun(t *testing.T) {
	names, err := verify.JobScope(newHall().Plan, nil, verify.Options{}, []string{"gpu1", "gpu2"})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(names)
	testhall.WantLines(t, "devices", names, "gpu1", "gpu2", "leaf10", "leaf11")
}
