package sim

import (
	"fmt"
	"slices"
	"strings"
)

// SlowJobLog is the output of nccl-tests, with NCCL_DEBUG=INFO, on the host that has a NIC in the wrong slot and on a sound one.
// It is empty if the fabric lacks either.
func (f *Fabric) SlowJobLog() string {
	f.mu.RLock()
	defer f.mu.RUnlock()
	slow := slices.IndexFunc(f.devices, func(d *device) bool { return d.inside != nil && d.inside.misplaced })
	sound := slices.IndexFunc(f.devices, func(d *device) bool {
		return d.inside != nil && !d.inside.misplaced && !slices.ContainsFunc(d.ports, (*port).isFaulty)
	})
	if slow < 0 || sound < 0 {
		return ""
	}
	var ranks, info strings.Builder
	rails := f.devices[slow].inside.rails
	count := 2 * len(rails)
	for rank := range count {
		d, gpu := f.devices[[...]int{slow, sound}[rank/len(rails)]], rank%len(rails)
		pid := 7000 + gpu
		fmt.Fprintf(&ranks, "#  Rank %2d Group  0 Pid %6d on %10s device %2d [0x00] Simulated GPU\n", rank, pid, d.name, gpu)
		start := fmt.Sprintf("%s:%d:%d [%d] NCCL INFO ", d.name, pid, pid+100, gpu)
		fmt.Fprint(&info, start, "NET/IB : Using")
		for rail := range rails {
			fmt.Fprintf(&info, " [%d]%s:1/RoCE", rail, rdmaName(rail))
		}
		direct := "/GDRDMA"
		if d.inside.nicSlot(gpu).gpu != gpu {
			direct = "" // NCCL uses GPUDirect only with a NIC that is near the GPU
		}
		fmt.Fprintf(&info, "\n%sUsing network IB\n%sChannel %02d/0 : %d[%d] -> %d[%d] [send] via NET/IB/%d%s\n",
			start, start, gpu, rank, gpu, (rank+len(rails))%count, gpu, gpu, direct)
	}
	// The rail that crosses the CPUs carries less than half its rate, and the others wait for it.
	const bytes, share = 8 << 30, 0.45
	bus := share * float64(len(rails)*rails[0].speedMbps) / 8000
	algorithm := bus * float64(count) / float64(2*(count-1))
	result := fmt.Sprintf("  %8.0f %7.2f %7.2f      0", bytes/algorithm/1000, algorithm, bus)
	return fmt.Sprintf("# nThread 1 nGpus 1 minBytes %d maxBytes %d\n%s%s%12d %12d   float   sum   -1%s%s\n# Avg bus bandwidth    : %.2f\n",
		int64(bytes), int64(bytes), &ranks, &info, int64(bytes), int64(bytes/4), result, result, bus)
}

func (p *port) isFaulty() bool { return p.peer != p.planned || p.speedMbps < p.link.SpeedMbps }
