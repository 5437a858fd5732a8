package workbook

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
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
	done := cellColumn(b.word("done"), func(row) xlsx.Cell { return xlsx.Cell{Text: unticked, Look: xlsx.Centred} })
	done.Choices = []string{unticked, ticked}
	doneBy := textColumn(b.word("done-by"), func(row) string { return "" })
	doneBy.Blank = 14
	sheet := listSheet(b.word("sheet-jobs"), eachWhere(b.report.Fixes, nil),
		done,
		numberColumn(b.word("job"), func(f row) int { return b.jobs[f.ID] }),
		textColumn(b.word("rack"), func(f row) string { return f.Rack }),
		numberColumn(b.word("u"), func(f row) int { return f.U }),
		textColumn(b.word("what-to-do"), func(f row) string { return f.Message.In(b.opts.Lang) }).wrappedAt(50),
		textColumn(b.word("why"), func(f row) string { return f.Why.In(b.opts.Lang) }).wrappedAt(36),
		textColumn(b.word("notes"), func(f row) string { return words.JobNotes(b.report, f, b.jobs, b.opts.Lang) }).wrappedAt(24),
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
		cellColumn(b.word("trend"), func(f row) xlsx.Cell {
			if f.Trend == "" {
				return xlsx.Cell{}
			}
			return xlsx.Cell{Text: b.word("trend-" + string(f.Trend)), Look: trends[f.Trend]}
		}),
		cellColumn(b.word("severity"), func(f row) xlsx.Cell {
			severity := b.word("severity-" + string(f.Severity))
			if f.Waived {
				return xlsx.Cell{Text: severity + words.Separator + b.word("waived"), Look: xlsx.Faint}
			}
			if f.Trend == report.Fixed {
				return xlsx.Cell{Text: severity, Look: xlsx.Faint}
			}
			return xlsx.Cell{Text: severity, Look: looks[f.Severity]}
		}),
		textColumn(b.word("device"), func(f row) string { return f.Device }),
		textColumn(b.word("port"), func(f row) string { return f.Port }),
		textColumn(b.word("finding"), func(f row) string { return f.Message.In(b.opts.Lang) }),
		cellColumn(b.word("since"), func(f row) xlsx.Cell { return b.timeCell(f.Since) }),
		numberColumn(b.word("job"), func(f row) int { return jobOf[f.ID] }),
		cellColumn(b.word("finding-id"), func(f row) xlsx.Cell { return xlsx.Cell{Text: f.ID, Look: xlsx.Faint} }).wrappedAt(40),
	)
}

// partsSheet counts the whole plan, so a report on a part of it has none.
func partsSheet(b *workbook) xlsx.Sheet {
	var parts []plan.Part
	if b.report.Plan != nil && len(b.report.Scope) == 0 {
		parts = b.report.Plan.Parts()
	}
	return listSheet(b.word("sheet-parts"), eachWhere(parts, nil),
		textColumn(b.word("item"), func(p *plan.Part) string { return p.Item.In(b.opts.Lang) }),
		textColumn(b.word("network"), func(p *plan.Part) string { return p.Network }),
		cellColumn(b.word("quantity"), func(p *plan.Part) xlsx.Cell { return amountCell(p.Count) }),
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
		textColumn(b.word("device"), func(n row) string { return n.Device }),
		textColumn(b.word("what-and-why"), func(n row) string { return words.Gap(*n).In(b.opts.Lang) }).wrappedAt(85),
		textColumn(b.word("gap-id"), func(n row) string { return n.ID }),
	)
}

// ifTooLongForSummary ranges over a list that needs a sheet of its own, and over nothing of a shorter one.
func ifTooLongForSummary[T any](items []T) iter.Seq[*T] {
	return eachWhere(items, func(*T) bool { return len(items) > summaryListed })
}

func waiversSheet(b *workbook) xlsx.Sheet {
	type row = *report.Waiver
	return listSheet(b.word("sheet-waivers"), ifTooLongForSummary(b.report.Waivers),
		textColumn(b.word("finding-id"), func(w row) string { return w.Subject() }),
		textColumn(b.word("waiver"), func(w row) string { return b.waiverState(w) }),
		textColumn(b.word("reason"), func(w row) string { return w.Reason }),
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
	checksum := textColumn(b.word("checksum"), func(in row) string { return in.SHA256 })
	checksum.Blank = 66
	return listSheet(b.word("sheet-inputs"), ifTooLongForSummary(b.report.Inputs),
		textColumn(b.word("input"), func(in row) string { return b.inputRole(in.Role) }),
		textColumn(b.word("file"), func(in row) string { return in.File }),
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
