package render

import (
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/xlsx"
	"github.com/railcheck/railcheck/verify"
)

// workbookSheets lists the sheets in the order of their tabs. A sheet with no rows is left out.
func workbookSheets() []func(*workbook) xlsx.Sheet {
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
		racksSheet,
		partsSheet,
		notCheckedSheet,
		waiversSheet,
		inputsSheet,
	}
}

// Workbook writes a report as an XLSX file, row by row. A report with no verdict gives the port mapping
// as planned, without the as-built columns.
func Workbook(w io.Writer, r *verify.Report, opts Options) error {
	b := newWorkbook(r, opts)
	book := xlsx.Book{Title: b.title(), Footer: b.moment(r.Time).Text, Font: "Calibri", Time: r.Time}
	if project := opts.Cover.Project; project != "" {
		book.Title = project + noteSeparator + book.Title
	}
	if opts.Lang == message.Chinese {
		book.Font = "Microsoft YaHei"
	}
	for _, sheet := range workbookSheets() {
		book.Sheets = append(book.Sheets, sheet(b))
	}
	if r.Drift != nil {
		changes := slices.IndexFunc(book.Sheets, func(s xlsx.Sheet) bool { return s.Name == b.word(b.findingsName()) })
		first := book.Sheets[changes]
		book.Sheets = slices.Insert(slices.Delete(book.Sheets, changes, changes+1), 1, first)
	}
	return book.Write(w)
}

// workbook is what the sheets share.
type workbook struct {
	report *verify.Report
	opts   Options
	// judged is false for a port mapping made from the plan alone.
	judged  bool
	planned map[string]*plan.Device
	// cablesOf lists each device's cables, jobOf gives a cable's first job, and jobs a job's number by its id.
	cablesOf map[string][]int32
	jobOf    map[int]int
	jobs     map[string]int
	// causes holds a degraded cable's first finding. The cable is where it should be, and only that says what is wrong.
	causes map[*verify.Cable]plan.Text

	words map[string]string
	times map[int64]string
}

func newWorkbook(r *verify.Report, opts Options) *workbook {
	b := &workbook{
		report: r, opts: opts, judged: r.Verdict != "",
		planned: map[string]*plan.Device{}, cablesOf: map[string][]int32{}, jobOf: map[int]int{}, jobs: map[string]int{},
		words: map[string]string{}, times: map[int64]string{}, causes: map[*verify.Cable]plan.Text{},
	}
	for _, f := range slices.Backward(r.Findings) {
		for _, i := range f.Cables {
			if c := &r.Cables[i]; c.Status == verify.Degraded {
				b.causes[c] = f.Message
			}
		}
	}
	if r.Plan != nil {
		for i := range r.Plan.Devices {
			b.planned[r.Plan.Devices[i].Name] = &r.Plan.Devices[i]
		}
	}
	for i := range r.Cables {
		a, z := r.Cables[i].A.Device, r.Cables[i].Z.Device
		if b.cablesOf[a] = append(b.cablesOf[a], int32(i)); z != a {
			b.cablesOf[z] = append(b.cablesOf[z], int32(i))
		}
	}
	for i, fix := range r.Fixes {
		b.jobs[fix.ID] = i + 1
		for _, cable := range fix.Cables {
			if b.jobOf[cable] == 0 {
				b.jobOf[cable] = i + 1
			}
		}
	}
	return b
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
	word, known := b.words[name]
	if !known {
		word = message.New("workbook." + name).In(b.opts.Lang)
		b.words[name] = word
	}
	return word
}

// plannedDevice is never nil, and is not to be changed.
func (b *workbook) plannedDevice(name string) *plan.Device {
	if d := b.planned[name]; d != nil {
		return d
	}
	return &unplannedDevice
}

var (
	unplannedDevice plan.Device
	unplannedLink   plan.Link
)

// sheetColumn is a column of a sheet that lists Ts. It is left out if no row fills it.
type sheetColumn[T any] struct {
	xlsx.Column
	cell func(T) xlsx.Cell
}

func sheetCol[T any](title string, cell func(T) xlsx.Cell) sheetColumn[T] {
	return sheetColumn[T]{xlsx.Column{Title: title}, cell}
}

// wrappedAt keeps a column of sentences from shrinking the printed page.
func (c sheetColumn[T]) wrappedAt(width int) sheetColumn[T] {
	c.Widest = width
	return c
}

// textCol is a column of plain text.
func textCol[T any](title string, text func(T) string) sheetColumn[T] {
	return sheetCol(title, func(item T) xlsx.Cell { return xlsx.Cell{Text: text(item)} })
}

// numberCol is a column of numbers whose zero means unknown.
func numberCol[T any](title string, number func(T) int) sheetColumn[T] {
	return sheetCol(title, func(item T) xlsx.Cell { return xlsx.Cell{Text: countCell(number(item)), Number: true} })
}

// listSheet is a table with a row for each item. The items are ranged over more than once.
func listSheet[T any](name string, items iter.Seq[T], columns ...sheetColumn[T]) xlsx.Sheet {
	sheet := xlsx.Sheet{Name: name}
	for _, column := range columns {
		sheet.Columns = append(sheet.Columns, column.Column)
	}
	sheet.Rows = func(yield func(xlsx.Row) bool) {
		cells := make([]xlsx.Cell, len(columns))
		for item := range items {
			for i := range columns {
				cells[i] = columns[i].cell(item)
			}
			if !yield(xlsx.Row{Cells: cells}) {
				return
			}
		}
	}
	return sheet
}

// eachWhere ranges over the items that keep accepts, or over all of them if it is nil.
func eachWhere[T any](items []T, keep func(*T) bool) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range items {
			if (keep == nil || keep(&items[i])) && !yield(&items[i]) {
				return
			}
		}
	}
}

func (b *workbook) moment(t time.Time) xlsx.Cell {
	if t.IsZero() {
		return xlsx.Cell{}
	}
	text, known := b.times[t.Unix()]
	if !known {
		text = t.UTC().Format("2006-01-02 15:04:05 UTC")
		b.times[t.Unix()] = text
	}
	return xlsx.Cell{Text: text}
}

func (b *workbook) status(s verify.Status) xlsx.Cell {
	if !b.judged {
		return xlsx.Cell{}
	}
	// With no plan, a cable without a fault is not known to be in the right place.
	if b.report.Plan == nil && (s == verify.OK || s == verify.Unplanned) {
		return xlsx.Cell{Text: b.word("status-seen")}
	}
	cell := xlsx.Cell{Text: b.word("status-" + string(s)), Look: xlsx.Caution}
	switch s {
	case verify.OK:
		cell.Look = xlsx.Good
	case verify.Miswired, verify.Down, verify.Degraded:
		cell.Look = xlsx.Bad
	default:
	}
	return cell
}

func (b *workbook) role(role plan.Role) string {
	switch role {
	case plan.Host, plan.Leaf, plan.Spine, plan.Core:
		return b.word("role-" + string(role))
	}
	return string(role)
}

func optionalNumber(n *int) xlsx.Cell {
	if n == nil {
		return xlsx.Cell{}
	}
	return xlsx.Cell{Text: strconv.Itoa(*n), Number: true}
}

// speedLabel writes a speed as a plan does: 400G, 2.5G or 100M.
func speedLabel(mbps int) string {
	switch {
	case mbps == 0:
		return ""
	case mbps%1000 == 0:
		return strconv.Itoa(mbps/1000) + "G"
	case mbps > 1000:
		return strconv.FormatFloat(float64(mbps)/1000, 'f', -1, 64) + "G"
	}
	return strconv.Itoa(mbps) + "M"
}

func portLabel(e verify.Endpoint) string { return strings.TrimSpace(e.Device + " " + e.Port) }
