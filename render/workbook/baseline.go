package workbook

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/render/internal/ports"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/report"
)

// baselineSheet records how each cabled port stood at hand-over.
func baselineSheet(b *workbook) xlsx.Sheet {
	type row = *portRow
	all := b.portRows(hasMeasuredPort, false)
	rows := func(yield func(row) bool) {
		for p := range all {
			if p.isInUse() && hasMeasurements(p.facts) && !yield(p) {
				return
			}
		}
	}
	columns := []sheetColumn[row]{
		textColumn(b.word("device"), func(p row) string { return p.device.Name }),
		textColumn(b.word("port"), func(p row) string { return p.name }),
		cellColumn(b.word("link"), func(p row) xlsx.Cell {
			switch p.facts.Oper {
			case snapshot.Up:
				return xlsx.Cell{Text: b.word("link-up")}
			case snapshot.Down:
				return xlsx.Cell{Text: b.word("link-down"), Look: xlsx.Caution}
			default:
				return xlsx.Cell{}
			}
		}),
		textColumn(b.word("speed"), func(p row) string { return b.speed(p.facts.SpeedMbps) }),
		textColumn(b.word("fec"), func(p row) string { return string(p.facts.FEC) }),
		numberColumn(b.word("mtu"), func(p row) int { return p.facts.MTU }),
	}
	shown := ports.Columns()
	add := func(look xlsx.Look, names ...string) {
		for _, name := range names {
			column := shown[slices.IndexFunc(shown, func(c table.Column[*snapshot.Port]) bool { return c.Name == name })]
			columns = append(columns, cellColumn(b.word("port-"+name), func(p row) xlsx.Cell {
				return xlsx.Cell{Text: column.Cell(p.facts), Number: column.Numeric, Look: look}
			}))
		}
	}
	add(xlsx.Plain, "optic_vendor", "optic_part", "optic_serial", "temperature_c", "rx_dbm", "tx_dbm", "pre_fec_ber")
	add(xlsx.Amount, "crc_errors", "symbol_errors", "fec_corrected", "fec_uncorrectable",
		"rx_errors", "tx_errors", "transitions", "link_downs", "rx_bytes", "tx_bytes")
	if len(b.report.Growth) > 0 {
		columns = append(columns, b.growthColumns()...)
	}
	sheet := listSheet(b.word("sheet-baseline"), rows, columns...)
	sheet.Frozen = 2
	return sheet
}

// growthColumns show what each port counted during the soak. A cell is empty where the two readings do not tell.
func (b *workbook) growthColumns() []sheetColumn[*portRow] {
	type growth = *report.Growth
	column := func(name string, cell func(growth) xlsx.Cell) sheetColumn[*portRow] {
		return cellColumn(b.word("growth-"+name), func(p *portRow) xlsx.Cell {
			if g := b.report.Growth[p.facts]; g != nil {
				return cell(g)
			}
			return xlsx.Cell{}
		})
	}
	count := func(value *uint64) xlsx.Cell {
		if value == nil {
			return xlsx.Cell{}
		}
		return xlsx.Cell{Text: strconv.FormatUint(*value, 10), Number: true, Look: xlsx.Amount}
	}
	load := func(gbps *float64) xlsx.Cell {
		if gbps == nil {
			return xlsx.Cell{}
		}
		return xlsx.Cell{Text: strconv.FormatFloat(*gbps, 'f', 2, 64), Number: true}
	}
	return []sheetColumn[*portRow]{
		column("seconds", func(g growth) xlsx.Cell { return amountCell(int(g.Interval.Seconds())) }),
		column("errors", func(g growth) xlsx.Cell { return count(g.Errors) }),
		column("drops", func(g growth) xlsx.Cell { return count(g.Drops) }),
		column("pauses", func(g growth) xlsx.Cell { return count(g.Pauses) }),
		column("marks", func(g growth) xlsx.Cell { return count(g.Marks) }),
		column("rx", func(g growth) xlsx.Cell { return load(g.RxGbps) }),
		column("tx", func(g growth) xlsx.Cell { return load(g.TxGbps) }),
	}
}

// isInUse reports whether a port that was read has a cable, a link or an optic.
func (p *portRow) isInUse() bool {
	if p.facts == nil {
		return false
	}
	hasOptic := p.facts.Optic != nil && p.facts.Optic.Serial != ""
	return p.cable != nil || p.facts.Oper == snapshot.Up || hasOptic
}

func hasMeasuredPort(d *report.Device) bool {
	for range eachWhere(d.Ports, hasMeasurements) {
		return true
	}
	return false
}

func hasMeasurements(p *snapshot.Port) bool {
	return p.SpeedMbps != 0 || p.FEC != "" || p.Counters != nil || p.Optic != nil
}
