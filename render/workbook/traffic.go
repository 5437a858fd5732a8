package workbook

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/render/internal/heat"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/report"
)

var heatLooks = map[heat.Level]xlsx.Look{
	heat.Fast: xlsx.Good, heat.Slow: xlsx.Caution, heat.VerySlow: xlsx.Bad,
	heat.Failed: xlsx.Bad, heat.Shared: xlsx.Faint, heat.Unjudged: xlsx.Key,
}

// traffic is empty for a report without results of traffic tests, which then has none of these sheets.
func (b *workbook) traffic() *report.Traffic {
	if b.report.Traffic == nil {
		return &report.Traffic{}
	}
	return b.report.Traffic
}

func (b *workbook) heatWord(name string) string { return b.opts.Say(message.New("heat.sheet-" + name)) }

func pathsSheet(b *workbook) xlsx.Sheet {
	type row = *report.PathSummary
	paths := b.traffic().Paths
	columns := []sheetColumn[row]{textColumn(b.opts.Say(message.New("heat.path")), func(p row) string { return heat.PathName(p, b.opts.Lang) })}
	for _, c := range heat.PathColumns(paths) {
		columns = append(columns, cellColumn(b.opts.Say(c.Title), func(p row) xlsx.Cell { return xlsx.Cell{Text: c.Cell(p), Number: true} }))
	}
	return listSheet(b.heatWord("paths"), eachWhere(paths, nil), columns...)
}

func heatMapSheet(b *workbook) xlsx.Sheet {
	sheet := xlsx.Sheet{Name: b.heatWord("map"), OnePage: true, Rows: slices.Values([]xlsx.Row{})}
	m := heat.New(b.report)
	if m == nil {
		return sheet
	}
	header, widest := []xlsx.Cell{{Look: xlsx.Key}}, 0
	for _, group := range m.Groups {
		name := strings.TrimSpace(group.Rack + " " + group.Name)
		header, widest = append(header, xlsx.Cell{Text: name, Look: xlsx.Key}), max(widest, table.Width(name))
	}
	const fewestColumns, cellWidth = 8, 10
	sheet.Widths = append([]float64{float64(widest + 4)}, slices.Repeat([]float64{cellWidth}, max(len(m.Groups), fewestColumns))...)
	rows := []xlsx.Row{
		{Cells: across(len(sheet.Widths), b.opts.Say(message.New("heat.title")), xlsx.Title), Height: 34},
		{Cells: across(len(sheet.Widths), b.opts.Say(b.traffic().Coverage.Text), xlsx.Bare)},
		{Cells: across(len(sheet.Widths), b.opts.Say(m.Caption), xlsx.Bare)},
		{Cells: header},
	}
	for i := range m.Groups {
		cells := []xlsx.Cell{header[1+i]}
		for _, cell := range m.Cells[i] {
			cells = append(cells, heatCell(m, cell.Worst))
		}
		rows = append(rows, xlsx.Row{Cells: cells})
	}
	rows = append(rows, xlsx.Row{Height: 10})
	for _, level := range heat.Levels() {
		key := xlsx.Cell{Text: level.Sign(), Look: heatLooks[level]}
		rows = append(rows, xlsx.Row{Cells: append([]xlsx.Cell{key}, across(fewestColumns, " "+b.opts.Say(level.Title()), xlsx.Bare)...)})
	}
	sheet.Rows = slices.Values(rows)
	return sheet
}

func heatCell(m *heat.Map, worst *report.Test) xlsx.Cell {
	if worst == nil {
		return xlsx.Cell{}
	}
	level := heat.LevelOf(worst)
	return xlsx.Cell{Text: level.Sign() + m.Figure(worst), Look: heatLooks[level], Number: level == heat.Fast}
}

func trafficTestsSheet(b *workbook) xlsx.Sheet {
	type row = *report.Test
	figure := func(title string, of func(row) *float64) sheetColumn[row] {
		return cellColumn(title, func(t row) xlsx.Cell {
			if of(t) == nil || *of(t) == 0 {
				return xlsx.Cell{}
			}
			return xlsx.Cell{Text: strconv.FormatFloat(*of(t), 'f', -1, 64), Number: true}
		})
	}
	results := map[heat.Level]xlsx.Cell{}
	for _, level := range heat.Levels() {
		results[level] = xlsx.Cell{Text: b.opts.Say(level.Title()), Look: heatLooks[level]}
	}
	return listSheet(b.heatWord("tests"), eachWhere(b.traffic().Tests, nil),
		textColumn(b.heatWord("round"), func(t row) string { return t.Result.Round }),
		textColumn(b.heatWord("sender"), func(t row) string {
			if c := t.Result.Collective; c != nil && t.A.Device == "" {
				return b.hostList(c.Hosts)
			}
			return portLabel(t.A)
		}),
		textColumn(b.heatWord("receiver"), func(t row) string { return portLabel(t.Z) }),
		cellColumn(b.heatWord("judgement"), func(t row) xlsx.Cell { return results[heat.LevelOf(t)] }),
		figure("Gbit/s", func(t row) *float64 { return t.Result.Gbps }),
		figure(b.heatWord("least"), func(t row) *float64 { return &t.LeastGbps }),
		figure("µs", func(t row) *float64 { return t.Result.LatencyUS }),
		figure("GB/s", heat.CollectiveRate),
		textColumn(b.heatWord("hops"), func(t row) string { return strings.Join(t.Result.Path, " ") }),
		textColumn(b.heatWord("file"), func(t row) string { return t.File }),
	)
}

func untestedSheet(b *workbook) xlsx.Sheet {
	cables := b.report.Cables
	return listSheet(b.heatWord("untested"), slices.Values(b.traffic().Untested),
		textColumn(b.heatWord("cable"), func(i int) string { return cmp.Or(cables[i].Link, &unplannedLink).Label }),
		textColumn(b.heatWord("end-a"), func(i int) string { return portLabel(cables[i].A.Endpoint) }),
		textColumn(b.heatWord("end-z"), func(i int) string { return portLabel(cables[i].Z.Endpoint) }),
	)
}
