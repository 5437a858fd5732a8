package infiniband

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// portName is the name that readings use: a switch's logical number, or the host's name for an adapter.
// An adapter that has no name goes by its port's GUID, which cannot be taken for another adapter of the same host.
func (p *port) portName() string {
	if p.name != "" {
		return p.name
	}
	n := p.node
	switch {
	case n.kind == adapterNode && n.adapter != "" && p.number == 1:
		p.name = n.adapter
	case n.kind == adapterNode && n.adapter != "":
		p.name = n.adapter + "/" + strconv.Itoa(p.number)
	case n.kind == adapterNode && p.guid != 0:
		p.name = spellGUID(p.guid)
	case n.chip != "":
		p.name = n.chip + "/" + strconv.Itoa(p.number)
	default:
		p.name = strconv.Itoa(p.number)
	}
	return p.name
}

// adapterDetail gives an adapter's port its other names. onlyAdapter says that the host has no other adapter.
func (p *port) adapterDetail(onlyAdapter bool) *snapshot.PortDetail {
	n := p.node
	detail := &snapshot.PortDetail{GUID: spellGUID(p.guid), LID: p.lid, Lanes: p.lanes}
	names := []string{n.adapter}
	// The HCA-N of MLNX_OFED counts from 1 the devices that the kernel counts from 0.
	if index, ok := numberAfter(n.adapter, "HCA-"); ok && index > 0 {
		names = append(names, "mlx5_"+strconv.Itoa(index-1))
	} else if index, ok := numberAfter(n.adapter, "mlx5_", "mlx4_"); ok {
		names = append(names, "HCA-"+strconv.Itoa(index+1))
	}
	number := strconv.Itoa(p.number)
	if n.adapter != "" {
		for _, name := range names {
			if p.number == 1 && name != n.adapter {
				detail.Aliases = append(detail.Aliases, name)
			}
			if p.number == 1 || name != n.adapter {
				detail.Aliases = append(detail.Aliases, name+"/"+number)
			}
			detail.Aliases = append(detail.Aliases, name+":"+number)
		}
		if p.number == 1 && !strings.HasPrefix(n.adapter, "HCA-") {
			detail.RDMAName = n.adapter
		}
	}
	// A plan may call the port of a host's only adapter by its number alone.
	isFirst := n.adapter == "" || slices.Contains(names, "HCA-1")
	if onlyAdapter && isFirst && p.portName() != number {
		detail.Aliases = append(detail.Aliases, number)
	}
	return detail
}

func numberAfter(s string, prefixes ...string) (int, bool) {
	for _, prefix := range prefixes {
		if digits, ok := strings.CutPrefix(s, prefix); ok {
			n, err := strconv.ParseUint(digits, 10, 16)
			return int(n), err == nil
		}
	}
	return 0, false
}

// panel is all that a switch port's other names depend on, so that the ports of like switches can share them.
type panel struct {
	chip, label          string
	count, number, lanes int
}

func (p *port) panel() panel {
	count := p.node.portCount
	quantum2 := strings.Contains(p.node.model, "QM97") && (count == 64 || count == 128)
	splitQuantum := strings.Contains(p.node.model, "QM87") && count == 80
	if quantum2 || splitQuantum {
		count++ // the aggregation node's port, which not every tool counts
	}
	if p.node.twinCages {
		count = twinPorts
	}
	return panel{p.node.chip, p.label, count, p.number, p.lanes}
}

// The port counts, with the aggregation node's, of the switches whose panels do not show the logical numbers.
const (
	twinPorts      = 65  // Quantum-2: 32 cages of two ports
	splitTwinPorts = 129 // Quantum-2 in split mode
	splitPorts     = 81  // Quantum in split mode: 40 cages of two halves
)

func (p panel) detail() *snapshot.PortDetail {
	detail := &snapshot.PortDetail{Lanes: p.lanes}
	add := func(format string, numbers ...any) {
		detail.Aliases = append(detail.Aliases, fmt.Sprintf(format, numbers...))
	}
	i := p.number - 1
	// In split mode a port that is not split keeps the number of its first half.
	unsplit := p.lanes == 4 && i%2 == 0
	var blade, chip int
	label := ""
	if _, err := fmt.Sscanf(p.chip, "L%d/U%d", &blade, &chip); err == nil {
		add("Blade %d_Port %d/%d", blade, chip, p.number)
		add("%d/%d/%d", blade, chip, p.number)
		add("L%d/U%d/P%d", blade, chip, p.number)
		return detail
	}
	switch {
	case p.chip != "":
	case p.count == 0 && p.label != strconv.Itoa(p.number): // nothing says what the panel shows
	case p.count == twinPorts:
		label = fmt.Sprintf("1/%d/%d", i/2+1, i%2+1)
		add("%d/%d", i/2+1, i%2+1)
		add("sw%dp%d", i/2+1, i%2+1)
		add("swp%d", p.number) // as a generated plan has it
	case p.count == splitTwinPorts && unsplit:
		label = fmt.Sprintf("1/%d/%d", i/4+1, i/2%2+1)
		add("%d/%d", i/4+1, i/2%2+1)
	case p.count == splitTwinPorts:
		label = fmt.Sprintf("1/%d/%d/%d", i/4+1, i/2%2+1, i%2+1)
		if p.lanes == 0 && i%2 == 0 {
			add("1/%d/%d", i/4+1, i/2%2+1)
		}
	case p.count == splitPorts && unsplit:
		label = fmt.Sprintf("1/%d", i/2+1)
	case p.count == splitPorts:
		label = fmt.Sprintf("1/%d/%d", i/2+1, i%2+1)
		if p.lanes == 0 && i%2 == 0 {
			add("1/%d", i/2+1)
		}
	default:
		add("1/%d", p.number)
		add("IB1/%d", p.number)
		add("swp%d", p.number)
	}
	if p.label != "" && p.label != strconv.Itoa(p.number) {
		if label != "" && label != p.label {
			add("%s", label)
		}
		label = p.label
	}
	detail.PanelLabel = label
	if strings.HasPrefix(label, "1/") {
		add("IB%s", label)
	}
	return detail
}

// takesNoCable knows the links inside a switch: to an aggregation node, and between the chips of a director.
func (p *port) takesNoCable() bool {
	n := p.node
	if n.kind != switchNode {
		return false
	}
	// A director's spine chips, S01 and so on, have no outer port.
	if strings.HasPrefix(n.chip, "S") {
		return true
	}
	if p.peer == nil {
		return p.number == n.portCount && slices.Contains([]int{41, twinPorts, splitPorts, splitTwinPorts}, n.portCount)
	}
	far := p.peer.node
	if far.aggregator || strings.HasPrefix(far.chip, "S") {
		return true
	}
	// Within a chassis, only the outer ports have a label. A cable may join two of them.
	sameChassis := n.chassis != 0 && n.chassis == far.chassis
	toAnotherChip := far != n && far.kind == switchNode
	return sameChassis && toAnotherChip && n.chip == "" && p.label == ""
}
