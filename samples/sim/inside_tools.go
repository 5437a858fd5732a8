package sim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const gpuDriver = "550.54.15"

func rdmaName(rail int) string { return "mlx5_" + strconv.Itoa(rail) }

// nvidiaSMI knows the topology matrix, the full query, and one query of fields.
func (b *linuxBox) nvidiaSMI(args []string) (string, bool) {
	in := b.device.inside
	if in == nil {
		return "", false
	}
	if slices.Contains(args, "topo") {
		return in.matrix(), true
	}
	if slices.Contains(args, "-q") {
		return in.fullQuery(), true
	}
	var out strings.Builder
	out.WriteString("index, pci.bus_id, name, driver_version, " +
		"pcie.link.gen.current, pcie.link.gen.max, pcie.link.width.current, pcie.link.width.max\n")
	for n := range in.rails {
		fmt.Fprintf(&out, "%d, 0000%s, Simulated GPU, %s, 5, 5, 16, 16\n", n, strings.ToUpper(pcieSlot{n, 0}.chain()[3]), gpuDriver)
	}
	return out.String(), true
}

func (in *inside) matrix() string {
	var slots []pcieSlot
	var names []string
	for n := range in.rails {
		slots, names = append(slots, pcieSlot{n, 0}), append(names, "GPU"+strconv.Itoa(n))
	}
	legend := "\nNIC Legend:\n\n"
	for n := range in.rails {
		slots, names = append(slots, in.nicSlot(n)), append(names, "NIC"+strconv.Itoa(n))
		legend += fmt.Sprintf("  NIC%d: %s\n", n, rdmaName(n))
	}
	var out strings.Builder
	out.WriteString("\t" + strings.Join(names, "\t") + "\tCPU Affinity\tNUMA Affinity\n")
	for i, from := range slots {
		out.WriteString(names[i])
		for _, to := range slots {
			out.WriteString("\t" + in.distance(from, to))
		}
		if from.slot == 0 {
			fmt.Fprintf(&out, "\t%s\t%d", cpusOf(in.socket(from.gpu)), in.socket(from.gpu))
		}
		out.WriteString("\n")
	}
	return out.String() + legend
}

func (in *inside) distance(a, b pcieSlot) string {
	switch {
	case a == b:
		return " X "
	case a.slot == 0 && b.slot == 0:
		return "NV18"
	case a.gpu == b.gpu:
		return "PIX"
	case in.socket(a.gpu) == in.socket(b.gpu):
		return "NODE"
	}
	return "SYS"
}

// lspci lists the bridges, with ACS off.
func (b *linuxBox) lspci([]string) (string, bool) {
	if b.device.inside == nil {
		return "", true
	}
	var out strings.Builder
	bridge := func(address string, secondary int, kind string) {
		fmt.Fprintf(&out, "%s PCI bridge: Simulated bridge\n\tBus: primary=%s, secondary=%02x\n"+
			"\tCapabilities: [40] Express (v2) %s Port\n"+
			"\tCapabilities: [100 v1] Access Control Services\n\t\tACSCtl:\tSrcValid- ReqRedir- CmpltRedir-\n\n",
			address, address[5:7], secondary, kind)
	}
	for n := range b.device.inside.rails {
		first := pcieSlot{gpu: n}
		bridge(first.chain()[0], first.rootBus()+1, "Root")
		bridge(first.chain()[1], first.rootBus()+2, "Upstream")
		for slot := range 3 {
			bridge(pcieSlot{n, slot}.chain()[2], first.rootBus()+3+slot, "Downstream")
		}
	}
	return out.String(), true
}
