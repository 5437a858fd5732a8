package generate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// The columns in which a generated plan keeps a host port's other names.
const (
	panelColumn = "a_panel_label"
	rdmaColumn  = "a_rdma_name"
	pciColumn   = "a_pci_address"
)

// hostPreset is a model of host. Its compute NICs are in the order of their GPUs, which is the order of the rails.
type hostPreset struct {
	model            string
	height, speed    int
	compute, storage []presetNIC
	// rackScale marks a tray of an NVL72 rack, whose trays form one NVLink domain.
	rackScale bool
}

type presetNIC struct {
	panel string // empty where we have no source for it
	bus   int64
	rdma  int
	// pciDomain is the first part of the address. The NICs of a tray differ in nothing else.
	pciDomain int
	// twoPorts adds the function to the interface's name. The preset uses the first.
	twoPorts bool
}

func hostPresets() map[string]hostPreset {
	osfp := func(rdma ...int) []presetNIC {
		panels := []string{"OSFP4P2", "OSFP3P2", "OSFP3P1", "OSFP4P1", "OSFP1P2", "OSFP2P2", "OSFP2P1", "OSFP1P1"}
		buses := []int64{0x18, 0x40, 0x4f, 0x5e, 0x9a, 0xc0, 0xce, 0xdc}
		nics := make([]presetNIC, len(rdma))
		for gpu := range nics {
			nics[gpu] = presetNIC{panel: panels[gpu], bus: buses[gpu], rdma: rdma[gpu]}
		}
		return nics
	}
	hopper := osfp(0, 3, 4, 5, 6, 9, 10, 11)
	hopperStorage := []presetNIC{
		{panel: "Slot1P1", bus: 0xaa, rdma: 7, twoPorts: true}, {panel: "Slot2P1", bus: 0x29, rdma: 1, twoPorts: true},
	}
	ampere := []presetNIC{
		{bus: 0x0c, rdma: 0}, {bus: 0x12, rdma: 1}, {bus: 0x4b, rdma: 2}, {bus: 0x54, rdma: 3},
		{bus: 0x8d, rdma: 6}, {bus: 0x94, rdma: 7}, {bus: 0xba, rdma: 8}, {bus: 0xcc, rdma: 9},
	}
	tray := []presetNIC{
		{bus: 3, rdma: 0}, {pciDomain: 0x02, bus: 3, rdma: 1}, {pciDomain: 0x10, bus: 3, rdma: 2}, {pciDomain: 0x12, bus: 3, rdma: 3},
	}
	return map[string]hostPreset{
		"dgx-a100":    {"DGX A100", 6, 200_000, ampere, nil, false},
		"dgx-h100":    {"DGX H100", 8, 400_000, hopper, hopperStorage, false},
		"dgx-h200":    {"DGX H200", 8, 400_000, hopper, hopperStorage, false},
		"dgx-b200":    {"DGX B200", 10, 400_000, osfp(4, 7, 8, 9, 10, 13, 14, 15), nil, false},
		"gb200-nvl72": {"GB200 NVL72", 1, 400_000, tray, nil, true},
		"gb300-nvl72": {"GB300 NVL72", 1, 800_000, tray, nil, true},
	}
}

func presetNames() []string { return slices.Sorted(maps.Keys(hostPresets())) }

// name is what the plan calls the port, in one of the styles of Spec.PresetPorts.
func (n presetNIC) name(style string) string {
	place := "p" + strconv.FormatInt(n.bus, 10) + "s0"
	if n.pciDomain != 0 {
		place = "P" + strconv.Itoa(n.pciDomain) + place
	}
	if n.twoPorts {
		place += "f0"
	}
	switch style {
	case "ethernet":
		return "en" + place + "np0"
	case "rdma":
		return "mlx5_" + strconv.Itoa(n.rdma)
	case "panel":
		return n.panel
	}
	return "ib" + place
}

func (n presetNIC) otherNames() map[string]string {
	names := map[string]string{rdmaColumn: n.name("rdma"), pciColumn: fmt.Sprintf("%04x:%02x:00.0", n.pciDomain, n.bus)}
	if n.panel != "" {
		names[panelColumn] = n.panel
	}
	return names
}
