package gpu

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isROCm(head string) bool {
	return fact.HasAny(head, "Link Type between two GPUs", "(Topology) Numa") ||
		strings.Contains(head, "ROCm System Management") && strings.Contains(head, "PCI Bus")
}

// readROCm reads rocm-smi's --showtopo and --showbus.
func readROCm(d *dump, in fact.Input) error {
	var heads []int
	linkTypes, read := false, false
	for line, ended := range lines(in.Text) {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0 || !ended:
		case strings.HasPrefix(line, "="), strings.Contains(line, "between two GPUs"):
			linkTypes, heads = strings.Contains(line, "Link Type"), nil
		case strings.HasPrefix(line, "GPU["):
			known := readROCmFact(d, line)
			read = read || known
		case linkTypes && heads == nil:
			for _, field := range fields {
				if gpu, ok := gpuIndex(strings.TrimPrefix(field, "GPU")); ok {
					heads = append(heads, gpu)
					d.gpu(gpu)
				}
			}
			d.host.GPUCount = len(heads)
		case linkTypes && len(fields) == len(heads)+1:
			from, ok := gpuIndex(strings.TrimPrefix(fields[0], "GPU"))
			for i, cell := range fields[1:] {
				if ok && cell == "XGMI" {
					d.setPeer(from, heads[i], cell)
				} else if ok && cell == "PCIE" {
					d.setPeer(from, heads[i], snapshot.NoPeerLink)
				}
			}
			read = read || ok
		}
	}
	if !read {
		return message.Error("hostdump.no-gpu")
	}
	return nil
}

func readROCmFact(d *dump, line string) bool {
	label, rest := keyValue(line)
	gpu, ok := gpuIndex(strings.TrimSuffix(strings.TrimPrefix(label, "GPU["), "]"))
	key, value := keyValue(rest)
	address, located := pciAddress(value)
	switch {
	case ok && key == "(Topology) Numa Node":
		d.gpu(gpu).NUMA = numaNode(value)
	case ok && key == "PCI Bus" && located:
		d.gpu(gpu).Address = address
	default:
		return false
	}
	return true
}
