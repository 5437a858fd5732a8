package workbook

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// slotRow is a GPU, its NIC and the NIC's cable, or as many of the three as are known.
type slotRow struct {
	portRow
	gpu, nic report.Card
	distance snapshot.Distance
	path     report.Path
	// fromHost says that the cards are as the host gave them, and not as the plan does.
	fromHost bool
}

func (s *slotRow) link() *plan.Link {
	if s.cable == nil || s.cable.Link == nil {
		return &unplannedLink
	}
	return s.cable.Link
}

// plannedEnd is the host's end of the link, and the prefix of that end's columns in the plan.
func (s *slotRow) plannedEnd() (*plan.End, string) {
	if s.cable != nil && s.near == &s.cable.Z {
		return &s.link().Z, "z_"
	}
	return &s.link().A, "a_"
}

// slotsOf appends a row for each GPU of a host, and then for each NIC and each cable that serves no GPU.
func (b *workbook) slotsOf(rows []slotRow, d *report.Device) []slotRow {
	a, ports := d.Affinity(), b.cabledPorts(nil, d)
	slices.SortStableFunc(ports, func(x, y portRow) int { return portname.Compare(x.name, y.name) })
	// These hold what has a row already. In a path or as a port, -1 means none.
	gpus, nics, cables := map[int]bool{}, map[int]bool{}, map[int]bool{}
	add := func(path report.Path, port int) {
		row := slotRow{portRow: portRow{device: d}, path: path, fromHost: path.GPU >= 0 || path.NIC >= 0}
		if port >= 0 {
			row.portRow = ports[port]
		}
		if path.GPU >= 0 {
			row.gpu = a.GPUs[path.GPU]
		}
		if path.NIC >= 0 {
			row.nic = a.NICs[path.NIC]
		}
		if path.GPU >= 0 && path.NIC >= 0 {
			row.distance = a.Distances[path.GPU][path.NIC]
		}
		if !row.fromHost {
			end, prefix := row.plannedEnd()
			row.gpu.Index = end.GPU
			row.nic.Name = row.link().Extra[prefix+"rdma_name"]
			row.nic.Address = row.link().Extra[prefix+"pci_address"]
		}
		gpus[path.GPU], nics[path.NIC], cables[port] = true, true, true
		rows = append(rows, row)
	}
	for _, path := range d.Paths {
		port := -1
		if path.Cable >= 0 {
			port = slices.IndexFunc(ports, func(p portRow) bool { return p.cable == &b.report.Cables[path.Cable] })
		}
		add(path, port)
	}
	for g := range a.GPUs {
		if !gpus[g] {
			add(report.Path{GPU: g, NIC: -1}, -1)
		}
	}
	for n := range a.NICs {
		if !nics[n] {
			add(report.Path{GPU: -1, NIC: n}, slices.IndexFunc(ports, func(p portRow) bool { return isPortOf(&p, &a.NICs[n]) }))
		}
	}
	for port := range ports {
		if !cables[port] {
			add(report.Path{GPU: -1, NIC: -1}, port)
		}
	}
	slices.SortStableFunc(rows, func(x, y slotRow) int {
		if x.gpu.Index != nil && y.gpu.Index != nil {
			return *x.gpu.Index - *y.gpu.Index
		}
		return cmp.Compare(y.weight(), x.weight())
	})
	return rows
}

// weight puts GPUs first, then cables, and last the NICs that have none.
func (s *slotRow) weight() int {
	switch {
	case s.gpu.Index != nil:
		return 2
	case s.cable != nil:
		return 1
	}
	return 0
}

func isPortOf(p *portRow, nic *report.Card) bool {
	if p.name != "" && (p.name == nic.Port || p.name == nic.Name) {
		return true
	}
	// The host may spell the port differently from the plan.
	return p.facts != nil && nic.Port != "" && p.facts.Name == nic.Port
}

// slotsSheet is the server slot map. A host that gave no dump is listed as the plan has it.
func slotsSheet(b *workbook) xlsx.Sheet {
	type row = *slotRow
	isServer := func(d *report.Device) bool { return d.Host != nil || d.Role == plan.Host && d.Planned }
	rows := func(yield func(row) bool) {
		var slots []slotRow
		for d := range eachWhere(b.report.Devices, isServer) {
			slots = b.slotsOf(slots[:0], d)
			for i := range slots {
				if !yield(&slots[i]) {
					return
				}
			}
		}
	}
	anyDump := slices.ContainsFunc(b.report.Devices, func(d report.Device) bool { return d.Host != nil })
	sheet := listSheet(b.word("sheet-slots"), rows, slices.Concat(
		[]sheetColumn[row]{
			textColumn(b.word("role-host"), func(s row) string { return s.device.Name }),
			cellColumn(b.word("gpu"), func(s row) xlsx.Cell { return optionalNumber(s.gpu.Index) }),
		},
		b.cardColumns("gpu", func(s row) *report.Card { return &s.gpu }),
		[]sheetColumn[row]{
			textColumn(b.word("cpus"), func(s row) string { return s.gpu.CPUs }),
			cellColumn(b.word("distance"), func(s row) xlsx.Cell { return b.distance(s.distance, s.path) }),
			textColumn(b.word("nic"), func(s row) string { return s.nic.Name }),
		},
		b.cardColumns("nic", func(s row) *report.Card { return &s.nic }),
		b.slotCableColumns(),
		[]sheetColumn[row]{textColumn(b.word("cards-from"), func(s row) string {
			switch {
			case s.fromHost:
				return b.word("from-host")
			case b.judged && (s.gpu.Index != nil || s.nic.Name != ""):
				return b.word("from-plan")
			case anyDump && s.device.Host == nil:
				return b.word("state-not-asked")
			}
			return ""
		})},
	)...)
	sheet.Frozen = 1
	return sheet
}

func (b *workbook) cardColumns(kind string, card func(*slotRow) *report.Card) []sheetColumn[*slotRow] {
	type row = *slotRow
	title := func(name string) string { return b.word(kind + "-" + name) }
	return []sheetColumn[row]{
		textColumn(title("model"), func(s row) string { return card(s).Model }).wrappedAt(32),
		textColumn(title("slot"), func(s row) string { return card(s).Slot }),
		textColumn(title("address"), func(s row) string { return card(s).Address }),
		textColumn(title("link"), func(s row) string { return b.pcieLink(card(s).Link) }),
		cellColumn(title("numa"), func(s row) xlsx.Cell { return optionalNumber(card(s).NUMA) }),
	}
}

func (b *workbook) slotCableColumns() []sheetColumn[*slotRow] {
	type row = *slotRow
	far := func(s row) (end report.Endpoint) {
		if s.far != nil {
			end = s.far.Endpoint
		}
		return end
	}
	return []sheetColumn[row]{
		textColumn(b.word("port"), func(s row) string { return cmp.Or(s.name, s.nic.Port, s.gpu.Port) }),
		textColumn(b.word("panel-label"), func(s row) string {
			if s.facts != nil && s.facts.Detail != nil && s.facts.Detail.PanelLabel != "" {
				return s.facts.Detail.PanelLabel
			}
			_, prefix := s.plannedEnd()
			return s.link().Extra[prefix+"panel_label"]
		}),
		textColumn(b.word("role-leaf"), func(s row) string { return far(s).Device }),
		textColumn(b.word("leaf-port"), func(s row) string { return far(s).Port }),
		cellColumn(b.word("rail"), func(s row) xlsx.Cell { return optionalNumber(cmp.Or(s.path.Rail, s.link().Rail)) }),
		textColumn(b.word("network"), func(s row) string { return s.link().Network }),
		cellColumn(b.word("cable-result"), func(s row) xlsx.Cell {
			if s.cable == nil {
				return xlsx.Cell{}
			}
			return b.status(s.cable.Status)
		}),
	}
}

// pcieLink is what a link trained to, with what the card can do where that is more: "Gen4 x8 (max Gen5 x16)".
func (b *workbook) pcieLink(l snapshot.PCIeLink) string {
	describe := func(generation, width uint8) string {
		switch {
		case generation > 0 && width > 0:
			return fmt.Sprintf("Gen%d x%d", generation, width)
		case generation > 0:
			return fmt.Sprintf("Gen%d", generation)
		case width > 0:
			return fmt.Sprintf("x%d", width)
		}
		return ""
	}
	now := cmp.Or(describe(l.Generation, l.Width), words.Speed(int(l.RateMbps)))
	if l.MaxGeneration <= l.Generation && l.MaxWidth <= l.Width {
		return now
	}
	return b.opts.Say(message.New("sheet.pcie-most", "now", cmp.Or(now, "?"), "most", describe(l.MaxGeneration, l.MaxWidth)))
}

// distance says in words, and not only by colour, whether a GPU is too far from its NIC, since paper may have no colour.
func (b *workbook) distance(far snapshot.Distance, path report.Path) xlsx.Cell {
	switch {
	case far == 0:
		return xlsx.Cell{}
	case path.Severity == report.Error:
		return xlsx.Cell{Text: far.String() + words.Separator + b.word("too-far"), Look: xlsx.Bad}
	case path.Severity != "":
		return xlsx.Cell{Text: far.String() + words.Separator + b.word("far"), Look: xlsx.Caution}
	case path.Judged:
		return xlsx.Cell{Text: far.String() + words.Separator + b.word("status-ok"), Look: xlsx.Good}
	}
	return xlsx.Cell{Text: far.String()}
}
