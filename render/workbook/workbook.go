// Package workbook writes a report as the Excel workbook that is handed to a customer, or adds its results to the customer's own.
package workbook

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

// sheets lists the sheets in the order of their tabs. A sheet with no rows is left out.
func sheets() []func(*workbook) xlsx.Sheet {
	return []func(*workbook) xlsx.Sheet{
		summarySheet,
		jobsSheet,
		mismatchesSheet,
		findingsSheet,
		cablesSheet,
		devicesSheet,
		otherDevicesSheet,
		switchPortsSheet,
		slotsSheet,
		affinitySheet,
		ranksSheet,
		baselineSheet,
		pathsSheet,
		heatMapSheet,
		trafficTestsSheet,
		untestedSheet,
		racksSheet,
		partsSheet,
		notCheckedSheet,
		waiversSheet,
		inputsSheet,
	}
}

// Write writes a report as an XLSX file, row by row. A report of the plan alone gives the port mapping
// as planned, without the as-built columns.
func Write(w io.Writer, r *report.Report, opts render.Options) error {
	return WriteWithRanks(w, r, nil, opts)
}

// WriteWithRanks is like Write, and adds a job's rank table unless that is nil.
func WriteWithRanks(w io.Writer, r *report.Report, rankTable *placement.RankTable, opts render.Options) error {
	b := newWorkbook(r, opts)
	b.rankTable = rankTable
	book := xlsx.Book{Title: b.title(), Footer: b.timeCell(r.Time).Text, Font: "Calibri", Time: r.Time}
	if project := opts.Cover.Project; project != "" {
		book.Title = project + words.Separator + book.Title
	}
	if opts.Lang == message.Chinese {
		book.Font = "Microsoft YaHei"
	}
	for _, sheet := range sheets() {
		book.Sheets = append(book.Sheets, sheet(b))
	}
	// In a drift report, the changes come right after the summary.
	if r.Drift != nil {
		changes := slices.IndexFunc(book.Sheets, func(s xlsx.Sheet) bool { return s.Name == b.word(b.findingsName()) })
		first := book.Sheets[changes]
		book.Sheets = slices.Insert(slices.Delete(book.Sheets, changes, changes+1), 1, first)
	}
	return book.Write(w)
}

// workbook is what the sheets share.
type workbook struct {
	report *report.Report
	opts   render.Options
	// rankTable may be nil.
	rankTable *placement.RankTable
	// judged is false for a port mapping made from the plan alone.
	judged  bool
	devices map[string]*cabledDevice
	// ends holds the devices at the A and Z ends of each cable, which saves looking them up for each row.
	ends [][2]*cabledDevice
	// jobOf gives a cable's first job, and jobs a job's number by its id.
	jobOf map[int]int
	jobs  map[string]int
	// causes holds a degraded cable's first finding. Such a cable is in the right ports, so only its finding says what is wrong.
	causes map[*report.Cable]plan.Text

	// These save wording the same text again for each of many rows.
	worded map[string]string
	times  map[int64]string
	speeds map[int]string
}

// cabledDevice is a device that the plan or a cable names.
type cabledDevice struct {
	// planned is never nil, and is not to be changed.
	planned *plan.Device
	plugs   []plug
}

// plug is an end of one of the report's cables. Its side is 0 for the A end and 1 for the Z end.
type plug struct{ cable, side int32 }

func newWorkbook(r *report.Report, opts render.Options) *workbook {
	b := &workbook{
		report: r, opts: opts, judged: !r.PlanOnly(),
		devices: make(map[string]*cabledDevice, len(r.Devices)), jobOf: map[int]int{}, jobs: words.JobNumbers(r),
		worded: map[string]string{}, times: map[int64]string{}, speeds: map[int]string{}, causes: map[*report.Cable]plan.Text{},
	}
	for _, f := range slices.Backward(r.Findings) {
		for _, i := range f.Cables {
			if c := &r.Cables[i]; c.Status == report.Degraded {
				b.causes[c] = f.Message
			}
		}
	}
	b.indexDevices()
	for i, fix := range r.Fixes {
		for _, cable := range fix.Cables {
			if b.jobOf[cable] == 0 {
				b.jobOf[cable] = i + 1
			}
		}
	}
	return b
}

func (b *workbook) indexDevices() {
	r := b.report
	if r.Plan != nil {
		for d := range eachWhere(r.Plan.Devices, nil) {
			b.devices[d.Name] = &cabledDevice{planned: d}
		}
	}
	b.ends = make([][2]*cabledDevice, len(r.Cables))
	for i := range r.Cables {
		for side, name := range [2]string{r.Cables[i].A.Device, r.Cables[i].Z.Device} {
			d := b.devices[name]
			if d == nil {
				d = &cabledDevice{planned: &unplannedDevice}
				b.devices[name] = d
			}
			d.plugs = append(d.plugs, plug{int32(i), int32(side)})
			b.ends[i][side] = d
		}
	}
}

func (b *workbook) title() string {
	switch {
	case !b.judged:
		return b.word("title-mapping")
	case b.report.Drift != nil:
		return b.word("title-drift")
	case b.report.Plan == nil:
		return b.word("title-audit")
	}
	return b.word("title-report")
}

// word is an entry of catalogue/workbook.yaml that takes no arguments.
func (b *workbook) word(name string) string {
	word, known := b.worded[name]
	if !known {
		word = message.New("workbook." + name).In(b.opts.Lang)
		b.worded[strings.Clone(name)] = word // the copy lets callers put a name together without allocating
	}
	return word
}

// plannedDevice is never nil, and is not to be changed.
func (b *workbook) plannedDevice(name string) *plan.Device {
	if d := b.devices[name]; d != nil {
		return d.planned
	}
	return &unplannedDevice
}

var (
	unplannedDevice plan.Device
	unplannedLink   plan.Link
)

// timeCell is empty for an unknown time.
func (b *workbook) timeCell(t time.Time) xlsx.Cell {
	if t.IsZero() {
		return xlsx.Cell{}
	}
	text, known := b.times[t.Unix()]
	if !known {
		text = t.UTC().Format("2006-01-02 15:04:05 UTC")
		if b.opts.Cover.TimeZone != "" {
			text = b.opts.Cover.Time(t)
		}
		b.times[t.Unix()] = text
	}
	return xlsx.Cell{Text: text}
}

func (b *workbook) speed(mbps int) string {
	if mbps == 0 {
		return ""
	}
	text, known := b.speeds[mbps]
	if !known {
		text = words.Speed(mbps)
		b.speeds[mbps] = text
	}
	return text
}

func (b *workbook) status(s report.Status) xlsx.Cell {
	if !b.judged {
		return xlsx.Cell{}
	}
	// With no plan, a cable without a fault is not known to be in the right place.
	if b.report.Plan == nil && (s == report.OK || s == report.Unplanned) {
		return xlsx.Cell{Text: b.word("status-seen")}
	}
	cell := xlsx.Cell{Text: b.word("status-" + string(s)), Look: xlsx.Caution}
	if s == report.OK {
		cell.Look = xlsx.Good
	} else if isFault(s) {
		cell.Look = xlsx.Bad
	}
	return cell
}

func isFault(s report.Status) bool {
	return s == report.Miswired || s == report.Down || s == report.Degraded
}

func (b *workbook) role(role plan.Role) string {
	switch role {
	case plan.Host, plan.Leaf, plan.Spine, plan.Core:
		return b.word("role-" + string(role))
	}
	return string(role)
}

func portLabel(e report.Endpoint) string { return strings.TrimSpace(e.Device + " " + e.Port) }
