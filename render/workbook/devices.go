package workbook

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

func devicesSheet(b *workbook) xlsx.Sheet {
	sheet := b.deviceList("sheet-devices", func(d *report.Device) bool { return d.Planned || b.report.Plan == nil })
	sheet.Mark = devicesMark
	return sheet
}

// otherDevicesSheet keeps what the plan lacks out of the sheets that load back as the plan.
func otherDevicesSheet(b *workbook) xlsx.Sheet {
	return b.deviceList("sheet-other-devices", func(d *report.Device) bool { return !d.Planned && b.report.Plan != nil })
}

func (b *workbook) deviceList(name string, keep func(*report.Device) bool) xlsx.Sheet {
	type row = *report.Device
	planned := func(d row) *plan.Device { return b.plannedDevice(d.Name) }
	columns := []sheetColumn[row]{
		textColumn(b.word("device"), func(d row) string { return d.Name }),
		textColumn(b.word("role"), func(d row) string { return b.role(d.Role) }),
		textColumn(b.word("room"), func(d row) string { return planned(d).Room }),
		textColumn(b.word("rack"), func(d row) string { return d.Rack }),
		numberColumn(b.word("u"), func(d row) int { return d.U }),
		numberColumn(b.word("height"), func(d row) int { return planned(d).Height }),
		numberColumn(b.word("port-count"), func(d row) int { return planned(d).PortCount }),
		textColumn(b.word("address"), func(d row) string { return planned(d).Address }),
		textColumn(b.word("platform"), func(d row) string { return planned(d).Platform }),
		textColumn(b.word("model"), func(d row) string { return planned(d).Model }),
		textColumn(b.word("serial"), func(d row) string { return planned(d).Serial }),
	}
	if b.judged {
		looks := map[report.DeviceState]xlsx.Look{
			report.Read: xlsx.Good, report.Unreachable: xlsx.Caution, report.NotAsked: xlsx.Faint,
		}
		columns = append(columns,
			cellColumn(b.word("read-state"), func(d row) xlsx.Cell {
				return xlsx.Cell{Text: b.word("state-" + string(cmp.Or(d.State, report.NotAsked))), Look: looks[d.State]}
			}),
			textColumn(b.word("model-seen"), func(d row) string { return d.System.Model }),
			textColumn(b.word("serial-seen"), func(d row) string { return d.System.Serial }),
			textColumn(b.word("software-seen"), func(d row) string {
				return strings.TrimSpace(d.System.Platform + " " + d.System.OSVersion)
			}),
			textColumn(b.word("seen-from"), func(d row) string {
				ways := make([]string, len(d.Via))
				for i, via := range d.Via {
					ways[i] = b.word("via-" + string(via))
				}
				return strings.Join(ways, ", ")
			}),
			cellColumn(b.word("read-at"), func(d row) xlsx.Cell { return b.timeCell(d.ReadAt) }),
		)
	}
	rows := eachWhere(b.report.Devices, keep)
	columns = withExtras(columns, rows, func(d row) map[string]string { return planned(d).Extra })
	sheet := listSheet(b.word(name), rows, columns...)
	sheet.Frozen = 1
	return sheet
}
