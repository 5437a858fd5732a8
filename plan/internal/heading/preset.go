package heading

import (
	"maps"
	"regexp"
	"slices"
)

// presetColumns gives the name under which a column of a host preset is kept, from its title in the report's workbook.
var presetColumns = map[string]string{
	"A panel label": "a_panel_label", "A 端面板丝印": "a_panel_label",
	"A PCIe address": "a_pci_address", "A 端 PCIe 地址": "a_pci_address",
	"A RDMA name": "a_rdma_name", "A 端 RDMA 名称": "a_rdma_name",
}

// PanelLabelColumns hold the names printed beside the ports, by side.
var PanelLabelColumns = [2]string{A: "a_panel_label", Z: "z_panel_label"}

// panelLabelTitle matches the squashed title of a column of printed names, with the word for its end.
var panelLabelTitle = regexp.MustCompile(`^(.+?)(?:panellabel|面板丝印)$`)

// presetName is the name under which a column of another title is kept, if railcheck makes use of it. Else it is empty.
func presetName(title string) string {
	if name := presetColumns[title]; name != "" || slices.Contains(PanelLabelColumns[:], title) {
		return name
	}
	if m := panelLabelTitle.FindStringSubmatch(squash(title)); m != nil {
		if side, ok := words().sides[m[1]]; ok {
			return PanelLabelColumns[side]
		}
	}
	return ""
}

// IsPreset reports whether a kept column is one of a host preset, or holds printed names.
func IsPreset(name string) bool {
	return name == PanelLabelColumns[Z] || slices.Contains(slices.Collect(maps.Values(presetColumns)), name)
}
