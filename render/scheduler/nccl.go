package scheduler

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/placement"
)

// mostHCAs is how many NCCL takes.
const mostHCAs = 32

// NCCL writes a line for each host: its name, and NCCL_IB_HCA with its working NICs in rail order.
// It returns a message for any hosts that it left out.
func NCCL(w io.Writer, t *placement.Topology, opts render.Options) (leftOut []plan.Text, err error) {
	hosts, leftOut := nodeNames(t, plainName.MatchString)
	var lines, dark, unknown, crowded []string
	for i, host := range hosts {
		if host == "" {
			continue
		}
		hcas := hcasOf(&t.Hosts[i])
		switch {
		case len(t.Hosts[i].NICs) == 0:
			dark = append(dark, host)
		case hcas == nil:
			unknown = append(unknown, host)
		case len(hcas) > mostHCAs:
			crowded = append(crowded, host)
		default:
			// Without the second "=", mlx5_1 would select mlx5_10 too.
			lines = append(lines, host+" NCCL_IB_HCA=="+strings.Join(hcas, ","))
		}
	}
	if len(dark) == len(hosts) {
		return nil, message.Error("export.all-dark")
	}
	if len(dark) > 0 {
		leftOut = append(leftOut, message.New("export.no-nics", "count", len(dark), "hosts", words.FirstFew(dark)))
	}
	if len(unknown) > 0 {
		leftOut = append(leftOut, message.New("export.no-rdma-names", "count", len(unknown), "hosts", words.FirstFew(unknown)))
		if len(lines) == 0 {
			return nil, leftOut[len(leftOut)-1].Err()
		}
	}
	if len(crowded) > 0 {
		leftOut = append(leftOut, message.New("export.too-many-hcas", "most", mostHCAs, "hosts", words.FirstFew(crowded)))
	}
	out := bufio.NewWriter(w)
	writePreamble(out, t, leftOut, opts)
	for _, line := range lines {
		fmt.Fprintln(out, line)
	}
	return leftOut, out.Flush()
}

// hcasOf is nil unless every NIC's name is known: a list that lacked one would keep a job off that rail.
func hcasOf(host *placement.Host) []string {
	var hcas []string
	for _, nic := range host.NICs {
		if !plainName.MatchString(nic.RDMAName) {
			return nil
		}
		// The two ports of a bond are one device.
		if hca := nic.RDMAName + ":1"; !slices.Contains(hcas, hca) {
			hcas = append(hcas, hca)
		}
	}
	return hcas
}
