package workbook

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/words"
)

const (
	racksPerPage = 4
	// A rack is drawn as tall as the usual one unless it holds more. A U above the tallest is a typo.
	usualRackUnits, tallestRackUnits = 42, 100
)

// sheetRack is a rack and its devices.
type sheetRack struct {
	room, name string
	devices    []*plan.Device
}

// topUnit is the highest U that a device fills.
func topUnit(d *plan.Device) int {
	return min(d.U+min(max(d.Height, 1), tallestRackUnits)-1, tallestRackUnits)
}

// racksSheet draws the racks from the front, a few to a printed page.
func racksSheet(b *workbook) xlsx.Sheet {
	racks, units := b.racks()
	hosts := map[string]bool{}
	for d := range eachWhere(b.report.Devices, nil) {
		hosts[d.Name] = d.Role == plan.Host
	}
	return xlsx.Sheet{
		Name:   b.word("sheet-racks"),
		Widths: slices.Repeat([]float64{4, 22, 1.5}, racksPerPage),
		Rows: func(yield func(xlsx.Row) bool) {
			for band := range slices.Chunk(racks, racksPerPage) {
				for _, row := range b.drawRacks(band, units, hosts) {
					if !yield(row) {
						return
					}
				}
			}
		},
	}
}

// racks lists the racks that hold a device of the report, each with all that the plan puts in it.
func (b *workbook) racks() (racks []*sheetRack, units int) {
	type place struct{ room, rack string }
	byPlace := map[place]*sheetRack{}
	units = usualRackUnits
	placed := func(d *plan.Device) bool { return d.Rack != "" && d.U > 0 && d.U <= tallestRackUnits }
	for i := range b.report.Devices {
		d := b.plannedDevice(b.report.Devices[i].Name)
		if placed(d) && byPlace[place{d.Room, d.Rack}] == nil {
			racks = append(racks, &sheetRack{room: d.Room, name: d.Rack})
			byPlace[place{d.Room, d.Rack}] = racks[len(racks)-1]
		}
	}
	if len(racks) == 0 {
		return nil, 0
	}
	for d := range eachWhere(b.report.Plan.Devices, placed) {
		if rack := byPlace[place{d.Room, d.Rack}]; rack != nil {
			rack.devices = append(rack.devices, d)
			units = max(units, topUnit(d))
		}
	}
	slices.SortFunc(racks, func(a, b *sheetRack) int {
		return cmp.Or(portname.Compare(a.room, b.room), portname.Compare(a.name, b.name))
	})
	return racks, units
}

// drawRacks gives a title, a row for each unit from the top down, and a gap. Each rack takes three columns.
func (b *workbook) drawRacks(racks []*sheetRack, units int, hosts map[string]bool) []xlsx.Row {
	const pageHeight = 760
	rows := make([]xlsx.Row, units+2)
	rows[0] = xlsx.Row{NewPage: true, Height: 22}
	rows[units+1].Height = 12
	gap := xlsx.Cell{Look: xlsx.Bare}
	for _, rack := range racks {
		title := strings.TrimSpace(rack.room + " " + rack.name)
		rows[0].Cells = append(rows[0].Cells,
			xlsx.Cell{Text: "U", Look: xlsx.CentredHeader}, xlsx.Cell{Text: title, Look: xlsx.CentredHeader}, gap)
		cells := make([]xlsx.Cell, units+1)
		for _, d := range rack.devices {
			b.drawDevice(cells, d, hosts[d.Name] || d.Role == plan.Host)
		}
		for u := 1; u <= units; u++ {
			row := &rows[units+1-u]
			row.Height = float64(min(15, pageHeight/units))
			row.Cells = append(row.Cells, xlsx.Cell{Text: strconv.Itoa(u), Number: true, Look: xlsx.Ruler}, cells[u], gap)
		}
	}
	return rows
}

func (b *workbook) drawDevice(cells []xlsx.Cell, d *plan.Device, isHost bool) {
	look, lines := xlsx.SwitchBlock, []string{d.Name}
	if isHost {
		look = xlsx.HostBlock
	}
	if faults := b.faultsAt(d.Name); faults > 0 {
		look = xlsx.BadBlock
		lines = append(lines, b.opts.Say(message.New("sheet.faults", "count", faults)))
	}
	height := topUnit(d) - d.U + 1
	if len(lines) > height {
		lines = []string{strings.Join(lines, words.Separator)}
	} else if len(lines) < height && d.Model != "" {
		lines = slices.Insert(lines, 1, d.Model)
	}
	for i := range height {
		cell := &cells[topUnit(d)-i]
		cell.Look = xlsx.Block(look, i == 0, i == height-1)
		line := i - (height-len(lines))/2 // the lines are centred
		if line < 0 || line >= len(lines) {
			continue
		}
		// Where the plan puts several devices in one U, all are named until the cell is full.
		const fullCell = 200
		if len(cell.Text) < fullCell {
			cell.Text = strings.TrimPrefix(cell.Text+" / "+lines[line], " / ")
		}
	}
}

// faultsAt counts a device's cables that are miswired, down or degraded.
func (b *workbook) faultsAt(device string) int {
	faults := 0
	for _, plug := range b.devices[device].plugs {
		ends := b.ends[plug.cable]
		isCounted := plug.side == 1 && ends[0] == ends[1] // a loop has both plugs in the device
		if !isCounted && isFault(b.report.Cables[plug.cable].Status) {
			faults++
		}
	}
	return faults
}
