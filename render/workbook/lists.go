package workbook

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

const unticked, ticked = "☐", "☑"

func jobsSheet(b *workbook) xlsx.Sheet {
	type row = *report.Fix
	done := sheetCol(b.word("done"), func(row) xlsx.Cell { return xlsx.Cell{Text: unticked, Look: xlsx.Centred} })
	done.Choices = []string{unticked, ticked}
	doneBy := textCol(b.word("done-by"), func(row) string { return "" })
	doneBy.Blank = 14
	sheet := listSheet(b.word("sheet-jobs"), eachWhere(b.report.Fixes, nil),
		done,
		numberCol(b.word("job"), func(f row) int { return b.jobs[f.ID] }),
		textCol(b.word("rack"), func(f row) string { return f.Rack }),
		numberCol(b.word("u"), func(f row) int { return f.U }),
		textCol(b.word("what-to-do"), func(f row) string { return f.Message.In(b.opts.Lang) }).wrappedAt(50),
		textCol(b.word("why"), func(f row) string { return f.Why.In(b.opts.Lang) }).wrappedAt(36),
		textCol(b.word("notes"), func(f row) string { return words.JobNotes(b.report, f, b.jobs, b.opts.Lang) }).wrappedAt(24),
		doneBy,
	)
	sheet.Frozen = 2
	return sheet
}

func (b *workbook) findingsName() string {
	if b.report.Drift != nil {
		return "sheet-changes"
	}
	return "sheet-findings"
}

func findingsSheet(b *workbook) xlsx.Sheet {
	type row = *report.Finding
	jobOf := map[string]int{}
	for i, fix := range b.report.Fixes {
		for _, id := range fix.Findings {
			jobOf[id] = cmp.Or(jobOf[id], i+1)
		}
	}
	looks := map[report.Severity]xlsx.Look{report.Error: xlsx.Bad, report.Warning: xlsx.Caution}
	trends := map[report.Trend]xlsx.Look{report.NewFault: xlsx.Bad, report.OpenFault: xlsx.Caution, report.Fixed: xlsx.Good}
	return listSheet(b.word(b.findingsName()), eachWhere(b.report.Findings, nil),
		sheetCol(b.word("trend"), func(f row) xlsx.Cell {
			if f.Trend == "" {
				return xlsx.Cell{}
			}
			return xlsx.Cell{Text: b.word("trend-" + string(f.Trend)), Look: trends[f.Trend]}
		}),
		sheetCol(b.word("severity"), func(f row) xlsx.Cell {
			severity := b.word("severity-" + string(f.Severity))
			if f.Waived {
				return xlsx.Cell{Text: severity + words.Separator + b.word("waived"), Look: xlsx.Faint}
			}
			if f.Trend == report.Fixed {
				return xlsx.Cell{Text: severity, Look: xlsx.Faint}
			}
			return xlsx.Cell{Text: severity, Look: looks[f.Severity]}
		}),
		textCol(b.word("device"), func(f row) string { return f.Device }),
		textCol(b.word("port"), func(f row) string { return f.Port }),
		textCol(b.word("finding"), func(f row) string { return f.Message.In(b.opts.Lang) }),
		sheetCol(b.word("since"), func(f row) xlsx.Cell { return b.moment(f.Since) }),
		numberCol(b.word("job"), func(f row) int { return jobOf[f.ID] }),
		sheetCol(b.word("finding-id"), func(f row) xlsx.Cell { return xlsx.Cell{Text: f.ID, Look: xlsx.Faint} }).wrappedAt(40),
	)
}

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
		textCol(b.word("device"), func(d row) string { return d.Name }),
		textCol(b.word("role"), func(d row) string { return b.role(d.Role) }),
		textCol(b.word("room"), func(d row) string { return planned(d).Room }),
		textCol(b.word("rack"), func(d row) string { return d.Rack }),
		numberCol(b.word("u"), func(d row) int { return d.U }),
		numberCol(b.word("height"), func(d row) int { return planned(d).Height }),
		numberCol(b.word("port-count"), func(d row) int { return planned(d).PortCount }),
		textCol(b.word("address"), func(d row) string { return planned(d).Address }),
		textCol(b.word("platform"), func(d row) string { return planned(d).Platform }),
		textCol(b.word("model"), func(d row) string { return planned(d).Model }),
		textCol(b.word("serial"), func(d row) string { return planned(d).Serial }),
	}
	if b.judged {
		looks := map[report.DeviceState]xlsx.Look{report.Read: xlsx.Good, report.Unreachable: xlsx.Caution, report.NotAsked: xlsx.Faint}
		columns = append(columns,
			sheetCol(b.word("read-state"), func(d row) xlsx.Cell {
				return xlsx.Cell{Text: b.word("state-" + string(cmp.Or(d.State, report.NotAsked))), Look: looks[d.State]}
			}),
			textCol(b.word("model-seen"), func(d row) string { return d.System.Model }),
			textCol(b.word("serial-seen"), func(d row) string { return d.System.Serial }),
			textCol(b.word("software-seen"), func(d row) string { return strings.TrimSpace(d.System.Platform + " " + d.System.OSVersion) }),
			textCol(b.word("seen-from"), func(d row) string {
				ways := make([]string, len(d.Via))
				for i, via := range d.Via {
					ways[i] = b.word("via-" + string(via))
				}
				return strings.Join(ways, ", ")
			}),
			sheetCol(b.word("read-at"), func(d row) xlsx.Cell { return b.moment(d.ReadAt) }),
		)
	}
	rows := eachWhere(b.report.Devices, keep)
	sheet := listSheet(b.word(name), rows, withExtras(columns, rows, func(d row) map[string]string { return planned(d).Extra })...)
	sheet.Frozen = 1
	return sheet
}

// partsSheet counts the whole plan, so a report on a part of it has none.
func partsSheet(b *workbook) xlsx.Sheet {
	var parts []plan.Part
	if b.report.Plan != nil && len(b.report.Scope) == 0 {
		parts = b.report.Plan.Parts()
	}
	return listSheet(b.word("sheet-parts"), eachWhere(parts, nil),
		textCol(b.word("item"), func(p *plan.Part) string { return p.Item.In(b.opts.Lang) }),
		textCol(b.word("network"), func(p *plan.Part) string { return p.Network }),
		sheetCol(b.word("quantity"), func(p *plan.Part) xlsx.Cell { return amountCell(p.Count) }),
	)
}

func amountCell(n int) xlsx.Cell {
	return xlsx.Cell{Text: strconv.Itoa(n), Number: true, Look: xlsx.Amount}
}

// notChecked adds the checks that lacked facts to what the report could not look at, so that one list has it all.
func (b *workbook) notChecked() []report.NotChecked {
	list := slices.Clone(b.report.NotChecked)
	for _, c := range b.report.Coverage {
		if c.Checked < c.Of {
			list = append(list, report.NotChecked{Message: message.New("sheet.lacked-facts",
				"check", capitalised(c.Title.In(b.opts.Lang)), "count", c.Of-c.Checked, "of", c.Of)})
		}
	}
	return list
}

func notCheckedSheet(b *workbook) xlsx.Sheet {
	type row = *report.NotChecked
	return listSheet(b.word("sheet-not-checked"), eachWhere(b.notChecked(), nil),
		textCol(b.word("device"), func(n row) string { return n.Device }),
		textCol(b.word("what-and-why"), func(n row) string { return n.Message.In(b.opts.Lang) }).wrappedAt(85),
	)
}

// waiversSheet holds a list that is too long for the summary, as does inputsSheet.
func waiversSheet(b *workbook) xlsx.Sheet {
	type row = *report.Waiver
	return listSheet(b.word("sheet-waivers"), eachWhere(b.report.Waivers, func(row) bool { return len(b.report.Waivers) > summaryListed }),
		textCol(b.word("finding-id"), func(w row) string { return w.ID }),
		textCol(b.word("waiver"), func(w row) string { return b.waiverState(w) }),
		textCol(b.word("reason"), func(w row) string { return w.Reason }),
	)
}

func (b *workbook) waiverState(w *report.Waiver) string {
	state := b.word("waiver-" + cmp.Or(w.State, "applied"))
	if w.Expires.IsZero() {
		return state
	}
	return state + words.Separator + b.word("last-day") + " " + w.Expires.Format(time.DateOnly)
}

func inputsSheet(b *workbook) xlsx.Sheet {
	type row = *report.Input
	checksum := textCol(b.word("checksum"), func(in row) string { return in.SHA256 })
	checksum.Blank = 66
	return listSheet(b.word("sheet-inputs"), eachWhere(b.report.Inputs, func(row) bool { return len(b.report.Inputs) > summaryListed }),
		textCol(b.word("input"), func(in row) string { return b.inputRole(in.Role) }),
		textCol(b.word("file"), func(in row) string { return in.File }),
		checksum,
	)
}

func (b *workbook) inputRole(role string) string {
	switch role {
	case "plan", "evidence", "baseline", "inventory", "site", "profile", "waivers":
		return b.word("input-" + role)
	}
	return role
}
