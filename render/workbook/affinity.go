package workbook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// hostsNamed is the most hosts that a matrix names, and gpusShown the most GPUs that it has columns for.
	hostsNamed, gpusShown = 64, 64
	nicColumns            = 3
	affinityRowsPerPage   = 42
)

// affinityGroup is the hosts that have the same matrix, with the same pairs in use.
type affinityGroup struct {
	first *report.Device
	hosts []string
}

// affinityGroups puts the largest group first, so that what follows it is the exceptions.
func (b *workbook) affinityGroups() (groups []*affinityGroup, gpus int) {
	byKey := map[string]*affinityGroup{}
	for d := range eachWhere(b.report.Devices, func(d *report.Device) bool { return d.Host != nil }) {
		a := d.Affinity()
		if len(a.GPUs) == 0 || len(a.NICs) == 0 {
			continue
		}
		key := []byte(d.Host.Layout)
		for _, row := range b.matrix(d, &a) {
			for _, cell := range row {
				key = fmt.Append(key, cell.Text, "\x00")
			}
		}
		if byKey[string(key)] == nil {
			groups = append(groups, &affinityGroup{first: d})
			byKey[string(key)] = groups[len(groups)-1]
		}
		group := byKey[string(key)]
		group.hosts = append(group.hosts, d.Name)
		gpus = max(gpus, min(len(a.GPUs), gpusShown))
	}
	slices.SortStableFunc(groups, func(x, y *affinityGroup) int { return len(y.hosts) - len(x.hosts) })
	return groups, gpus
}

// matrix is a header and a row for each NIC. The pairs that are in use are marked.
func (b *workbook) matrix(d *report.Device, a *report.Affinity) [][]xlsx.Cell {
	var header []xlsx.Cell
	for _, title := range [nicColumns]string{b.word("nic"), b.word("port"), "NUMA"} {
		header = append(header, xlsx.Cell{Text: title, Look: xlsx.Key})
	}
	gpus := min(len(a.GPUs), gpusShown)
	for g := range gpus {
		header = append(header, xlsx.Cell{Text: a.GPUs[g].String(), Look: xlsx.Key})
	}
	rows := [][]xlsx.Cell{header}
	for n := range a.NICs {
		row := []xlsx.Cell{{Text: a.NICs[n].String()}, {Text: a.NICs[n].Port}, optionalNumber(a.NICs[n].NUMA)}
		for g := range gpus {
			row = append(row, xlsx.Cell{Text: cmp.Or(a.Distances[g][n].String(), "?"), Look: xlsx.Faint})
		}
		rows = append(rows, row)
	}
	for _, path := range d.Paths {
		if path.NIC < 0 || path.GPU < 0 || path.GPU >= gpus {
			continue
		}
		cell, mark := &rows[1+path.NIC][nicColumns+path.GPU], " *"
		if path.Severity != "" {
			mark = " !"
		}
		far := a.Distances[path.GPU][path.NIC]
		cell.Text, cell.Look = cmp.Or(far.String(), "?")+mark, b.distance(far, path).Look
	}
	return rows
}

// affinitySheet draws each GPU's distance to each NIC, once for all the hosts that are alike.
func affinitySheet(b *workbook) xlsx.Sheet {
	groups, gpus := b.affinityGroups()
	widths := append([]float64{15, 17, 8}, slices.Repeat([]float64{9}, max(gpus, 8))...)
	line := func(text string, look xlsx.Look) xlsx.Row { return xlsx.Row{Cells: across(len(widths), text, look)} }
	return xlsx.Sheet{Name: b.word("sheet-affinity"), Widths: widths, Rows: func(yield func(xlsx.Row) bool) {
		onPage := 0
		for i, group := range groups {
			var rows []xlsx.Row
			if i == 0 {
				rows = []xlsx.Row{{Cells: across(len(widths), b.word("title-affinity"), xlsx.Title), Height: 34}}
				for _, legend := range []string{"legend-near", "legend-far", "legend-marks"} {
					rows = append(rows, line(b.word(legend), xlsx.Bare))
				}
			}
			a := group.first.Affinity()
			heading := message.New("sheet.hosts-alike", "count", len(group.hosts), "gpus", len(a.GPUs), "nics", len(a.NICs))
			rows = append(rows, xlsx.Row{Height: 10}, line(b.opts.Say(heading), xlsx.Section), line(b.hostList(group.hosts), xlsx.Plain))
			if note := words.LayoutNote(group.first.Host, &a); !note.IsZero() {
				rows = append(rows, line(b.opts.Say(note), xlsx.Caution))
			}
			for _, cells := range b.matrix(group.first, &a) {
				rows = append(rows, xlsx.Row{Cells: cells})
			}
			onPage += len(rows)
			if onPage > affinityRowsPerPage {
				rows[0].NewPage = true
				onPage = len(rows)
			}
			for _, row := range rows {
				if !yield(row) {
					return
				}
			}
		}
	}}
}

func (b *workbook) hostList(hosts []string) string {
	if len(hosts) <= hostsNamed {
		return strings.Join(hosts, ", ")
	}
	named := strings.Join(hosts[:hostsNamed], ", ")
	return b.opts.Say(message.New("sheet.more-hosts", "hosts", named, "count", len(hosts)-hostsNamed))
}
