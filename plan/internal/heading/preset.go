package heading

import (
	"maps"
	"slices"
)

// presetColumns gives the name under which a column of a host preset is kept, from its title in the report's workbook.
var presetColumns = map[string]string{
	"A panel label": "a_panel_label", "A 端面板丝印": "a_panel_label",
	"A PCIe address": "a_pci_address", "A 端 PCIe 地址": "a_pci_address",
	"A RDMA name": "a_rdma_name", "A 端 RDMA 名称": "a_rdma_name",
}

// IsPreset reports whether a kept column is one of a host preset.
func IsPreset(name string) bool {
	return slices.Contains(slices.Collect(maps.Values(presetColumns)), name)
}
