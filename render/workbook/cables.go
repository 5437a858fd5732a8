package workbook

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// The defined names that tell plan.Load which sheets hold the plan. Their columns have titles that it knows.
const (
	cablesMark  = "railcheck_plan"
	devicesMark = "railcheck_plan_devices"
)

// presetColumns are those that a host preset adds to a plan. They get titles in words.
var presetColumns = []string{"a_panel_label", "a_pci_address", "a_rdma_name"}

// cableRow is a cable with what the plan says of it. No pointer is nil.
type cableRow struct {
	*report.Cable
	index   int
	link    *plan.Link
	devices [2]*plan.Device
}

// end is the A end for side 0, and the Z end for side 1.
func (c *cableRow) end(side int) *report.CableEnd { return [2]*report.CableEnd{&c.A, &c.Z}[side] }

func (c *cableRow) plannedEnd(side int) *plan.End { return [2]*plan.End{&c.link.A, &c.link.Z}[side] }

func (b *workbook) cableRows(keep func(*report.Cable) bool) iter.Seq[*cableRow] {
	return func(yield func(*cableRow) bool) {
		var row cableRow
		for i := range b.report.Cables {
			c := &b.report.Cables[i]
			if !keep(c) {
				continue
			}
			row = cableRow{c, i, c.Link, [2]*plan.Device{b.ends[i][0].planned, b.ends[i][1].planned}}
			if c.Link == nil {
				row.link = &unplannedLink
			}
			if !yield(&row) {
				return
			}
		}
	}
}

// endTitle is the title of a column of one end, such as "Z port".
func (b *workbook) endTitle(side int, name string) string {
	return b.opts.Say(message.New("sheet.of-end", "end", "AZ"[side:side+1], "title", b.word("end-"+name)))
}

func (b *workbook) endColumns() (columns []sheetColumn[*cableRow]) {
	for side := range 2 {
		columns = append(columns,
			textColumn(b.endTitle(side, "device"), func(c *cableRow) string { return c.end(side).Device }),
			textColumn(b.endTitle(side, "port"), func(c *cableRow) string { return c.end(side).Port }),
			textColumn(b.endTitle(side, "rack"), func(c *cableRow) string { return c.devices[side].Rack }),
			numberColumn(b.endTitle(side, "u"), func(c *cableRow) int { return c.devices[side].U }),
		)
	}
	return columns
}

// cablesSheet holds the planned cables alone, or it would not load back as the same plan.
func cablesSheet(b *workbook) xlsx.Sheet {
	type row = *cableRow
	columns := append(b.endColumns(),
		textColumn(b.word("label"), func(c row) string { return c.link.Label }),
		cellColumn(b.word("result"), func(c row) xlsx.Cell { return b.status(c.Status) }),
		textColumn(b.word("speed"), func(c row) string { return b.speed(c.link.SpeedMbps) }),
		textColumn(b.word("fec"), func(c row) string { return string(c.link.FEC) }),
		numberColumn(b.word("mtu"), func(c row) int { return c.link.MTU }),
		textColumn(b.word("network"), func(c row) string { return c.link.Network }),
		cellColumn(b.word("rail"), func(c row) xlsx.Cell { return optionalNumber(c.link.Rail) }),
		textColumn(b.word("plane"), func(c row) string { return c.link.Plane }),
		textColumn(b.word("unit"), func(c row) string { return c.link.Unit }),
		numberColumn(b.word("vlan"), func(c row) int { return c.link.VLAN }),
		textColumn(b.word("breakout"), func(c row) string { return c.link.Cable }),
		textColumn(b.word("media"), func(c row) string { return c.link.Media }),
		cellColumn(b.word("length"), func(c row) xlsx.Cell {
			if c.link.LengthM == 0 {
				return xlsx.Cell{}
			}
			return xlsx.Cell{Text: strconv.FormatFloat(c.link.LengthM, 'g', 12, 64), Number: true}
		}),
	)
	for side := range 2 {
		columns = append(columns,
			cellColumn(b.endTitle(side, "gpu"), func(c row) xlsx.Cell { return optionalNumber(c.plannedEnd(side).GPU) }),
			textColumn(b.endTitle(side, "mac"), func(c row) string { return c.plannedEnd(side).MAC }),
			textColumn(b.endTitle(side, "ip"), func(c row) string { return c.plannedEnd(side).IP }),
			textColumn(b.endTitle(side, "speed"), func(c row) string { return b.speed(c.plannedEnd(side).SpeedMbps) }),
		)
	}
	if b.judged {
		columns = append(columns,
			textColumn(b.word("as-built"), func(c row) string { return b.asBuilt(c.Cable) }).wrappedAt(36),
			textColumn(b.word("seen-from"), func(c row) string { return b.seenFrom(c.Cable) }),
			cellColumn(b.word("checked-at"), func(c row) xlsx.Cell { return b.timeCell(c.SeenAt) }),
		)
	}
	rows := b.cableRows(func(c *report.Cable) bool { return c.Link != nil || b.report.Plan == nil })
	if slices.ContainsFunc(b.report.Cables, func(c report.Cable) bool { return c.Link != nil && len(c.Link.Cords) > 0 }) {
		columns = append(columns, textColumn("panel_cords", func(c row) string { return c.link.CordsText() }))
	}
	columns = withExtras(columns, rows, func(c row) map[string]string { return c.link.Extra })
	for i, column := range columns {
		if slices.Contains(presetColumns, column.Title) {
			columns[i].Title = b.endTitle(0, column.Title)
		}
	}
	sheet := listSheet(b.word("sheet-cables"), rows, columns...)
	sheet.Frozen, sheet.Mark = 2, cablesMark
	return sheet
}

// withExtras adds the columns that the plan's author had and railcheck does not know.
func withExtras[T any](columns []sheetColumn[T], items iter.Seq[T], extra func(T) map[string]string) []sheetColumn[T] {
	names := map[string]bool{}
	for item := range items {
		for name := range extra(item) {
			names[name] = true
		}
	}
	own := len(columns)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		title := name
		if slices.ContainsFunc(columns[:own], func(c sheetColumn[T]) bool { return strings.EqualFold(c.Title, name) }) {
			title = "extra." + name // plan.Load drops the prefix
		}
		columns = append(columns, textColumn(title, func(item T) string { return extra(item)[name] }))
	}
	return columns
}

// asBuilt says what was found in a cable's place.
func (b *workbook) asBuilt(c *report.Cable) string {
	switch {
	case c.A.Found != nil || c.Z.Found != nil:
		var joins []string
		for _, end := range [2]*report.CableEnd{&c.A, &c.Z} {
			if end.Found != nil {
				joins = append(joins, portLabel(end.Endpoint)+" → "+portLabel(*end.Found))
			}
		}
		return strings.Join(joins, "; ")
	case c.Status == report.Degraded && !b.causes[c].IsZero():
		return b.causes[c].In(b.opts.Lang)
	case c.Link != nil && (c.Status == report.OK || c.Status == report.Degraded):
		return b.word("as-planned")
	}
	return c.Detail.In(b.opts.Lang)
}

func (b *workbook) seenFrom(c *report.Cable) string {
	if c.Seen == "" {
		return ""
	}
	seen := b.word("seen-" + string(c.Seen))
	switch c.Evidence {
	case "":
		return seen
	case "mac-table", "serial", "inferred":
		return seen + words.Separator + b.word("evidence-"+c.Evidence)
	}
	return seen + words.Separator + c.Evidence
}

// mismatchesSheet lists every cable that is not known to be right, the worst first.
func mismatchesSheet(b *workbook) xlsx.Sheet {
	type row = *cableRow
	worstFirst := []report.Status{report.Miswired, report.Down, report.Degraded, report.Unplanned, report.Unverified, report.Pending}
	rows := func(yield func(row) bool) {
		if !b.judged || b.report.Plan == nil {
			return
		}
		for _, status := range worstFirst {
			for c := range b.cableRows(func(c *report.Cable) bool { return c.Status == status }) {
				if !yield(c) {
					return
				}
			}
		}
	}
	columns := slices.Concat(
		[]sheetColumn[row]{cellColumn(b.word("result"), func(c row) xlsx.Cell { return b.status(c.Status) })},
		b.endColumns(),
		[]sheetColumn[row]{
			textColumn(b.word("label"), func(c row) string { return c.link.Label }),
			textColumn(b.word("found"), func(c row) string { return b.asBuilt(c.Cable) }).wrappedAt(40),
			numberColumn(b.word("job"), func(c row) int { return b.jobOf[c.index] }),
			textColumn(b.word("plan-sheet"), func(c row) string { return c.link.Source.Sheet }),
			numberColumn(b.word("plan-row"), func(c row) int { return c.link.Source.Row }),
		})
	sheet := listSheet(b.word("sheet-mismatches"), rows, columns...)
	sheet.Frozen = 3
	return sheet
}
