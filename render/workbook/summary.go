package workbook

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// summaryListed is the most waivers or inputs that the summary lists. A longer list gets a sheet of its own.
const summaryListed = 6

// A summary of up to summaryPageRows is still legible on one page, which is then all that is signed.
const summaryColumns, summaryPageRows = 8, 75

// summaryPage builds the summary on a grid of equal columns.
type summaryPage struct {
	*workbook
	rows []xlsx.Row
}

func summarySheet(b *workbook) xlsx.Sheet {
	p := &summaryPage{workbook: b}
	p.add(34, across(summaryColumns, b.title(), xlsx.Title))
	p.cover()
	if b.judged {
		p.verdict()
	} else {
		p.design()
	}
	if b.report.Drift == nil {
		p.signOff()
	}
	p.coverage()
	p.ranks()
	p.waivers()
	p.limits()
	p.inputs()
	return xlsx.Sheet{
		Name: b.word("sheet-summary"), Widths: slices.Repeat([]float64{13}, summaryColumns),
		Rows: slices.Values(p.rows), OnePage: len(p.rows) <= summaryPageRows,
	}
}

// across is one cell over several columns.
func across(columns int, text string, look xlsx.Look) []xlsx.Cell {
	cells := slices.Repeat([]xlsx.Cell{{Look: look}}, columns)
	cells[0].Text, cells[0].Span = text, uint8(columns-1)
	return cells
}

// add adds a row. A height of zero fits the text.
func (p *summaryPage) add(height float64, cells ...[]xlsx.Cell) {
	p.rows = append(p.rows, xlsx.Row{Cells: slices.Concat(cells...), Height: height})
}

func (p *summaryPage) section(name string) {
	p.add(10)
	p.add(20, across(summaryColumns, p.word(name), xlsx.Section))
}

func (p *summaryPage) fact(name, value string) {
	p.add(0, across(2, name, xlsx.Key), across(6, value, xlsx.Plain))
}

// cover leaves a line to fill in by hand for what the site file does not say.
func (p *summaryPage) cover() {
	c := p.opts.Cover
	pair := func(left, leftValue, right, rightValue string) {
		p.add(0,
			across(1, p.word(left), xlsx.Key), across(3, leftValue, xlsx.Plain),
			across(1, p.word(right), xlsx.Key), across(3, rightValue, xlsx.Plain))
	}
	scope := p.word("scope-all")
	if len(p.report.Scope) > 0 {
		scope = strings.Join(p.report.Scope, ", ")
	}
	pair("project", c.Project, "site", c.Site)
	pair("customer", c.Customer, "contractor", c.Contractor)
	if c.Supervisor != "" {
		p.add(0, across(1, p.word("supervisor"), xlsx.Key), across(7, c.Supervisor, xlsx.Plain))
	}
	pair("date", p.timeCell(p.report.Time).Text, "scope", scope)
	for line := range strings.Lines(strings.TrimSpace(c.Notes)) {
		p.add(0, across(summaryColumns, strings.TrimSpace(line), xlsx.Bare))
	}
}

func (p *summaryPage) verdict() {
	r := p.report
	looks := map[report.Verdict]xlsx.Look{
		report.Pass: xlsx.BannerGood, report.Fail: xlsx.BannerBad, report.Incomplete: xlsx.BannerCaution,
	}
	p.section("verdict")
	verdict := across(2, p.opts.Say(words.Verdict(r)), looks[r.Verdict])
	p.add(40, verdict, across(6, words.Summary(r, p.opts.Lang), xlsx.Plain))
	if r.Drift != nil {
		period := message.New("drift.period", "from", p.timeCell(r.Drift.From).Text, "to", p.timeCell(r.Drift.To).Text)
		p.fact(p.word("compared"), p.opts.Say(period))
	}
	if r.Summary.Planned > 0 {
		p.counts()
	}
	if networks := words.NetworkVerdicts(r, p.opts.Lang); networks != "" {
		p.fact(p.word("networks"), networks)
	}
	if r.Soak != nil {
		p.fact(p.word("soak"), p.opts.Say(r.Soak.Text))
	}
	if !r.Covers.IsZero() {
		p.fact(p.word("covers"), r.Covers.In(p.opts.Lang))
	}
	p.pointTo("sheet-jobs", len(r.Fixes))
	p.pointTo(p.findingsName(), len(r.Findings))
	p.pointTo("sheet-not-checked", len(p.notChecked()))
}

// pointTo says how many rows another sheet has.
func (p *summaryPage) pointTo(sheet string, count int) {
	value := p.word("none")
	if count > 0 {
		value = p.seeSheet(count, sheet)
	}
	p.fact(p.word(sheet), value)
}

func (p *summaryPage) seeSheet(count int, sheet string) string {
	return p.opts.Say(message.New("sheet.see-sheet", "count", count, "sheet", p.word(sheet)))
}

func (p *summaryPage) counts() {
	s := p.report.Summary
	titles := []xlsx.Cell{{Text: p.word("planned"), Look: xlsx.Key}}
	counts := []xlsx.Cell{{Text: table.NonZero(s.Planned), Number: true}}
	for _, c := range []struct {
		status report.Status
		count  int
	}{
		{report.OK, s.OK}, {report.Miswired, s.Miswired}, {report.Down, s.Down}, {report.Degraded, s.Degraded},
		{report.Unverified, s.Unverified}, {report.Pending, s.Pending}, {report.Unplanned, s.Unplanned},
	} {
		status, count := p.status(c.status), optionalNumber(&c.count)
		if c.count > 0 {
			count.Look = status.Look
		}
		titles = append(titles, xlsx.Cell{Text: status.Text, Look: xlsx.Key})
		counts = append(counts, count)
	}
	p.add(0, titles)
	p.add(22, counts)
}

// design stands in for the verdict where nothing was checked.
func (p *summaryPage) design() {
	p.section("verdict")
	counts := message.New("sheet.nothing-checked", "cables", len(p.report.Cables), "devices", len(p.report.Devices))
	p.add(40, across(2, p.word("as-designed"), xlsx.BannerPlain), across(6, p.opts.Say(counts), xlsx.Plain))
	if p.report.Plan == nil || len(p.report.Scope) > 0 {
		return
	}
	p.section("design")
	networks := p.report.Plan.Design().Networks()
	for _, n := range networks[:min(len(networks), summaryListed)] {
		if n.Name != "" {
			p.add(0, across(summaryColumns, p.opts.Say(message.New("lint.heading-network", "name", n.Name)), xlsx.Key))
		}
		for _, row := range words.DesignRows(n, p.opts.Lang) {
			p.add(0, across(2, p.opts.Say(row[0]), xlsx.Plain), across(6, p.opts.Say(row[1]), xlsx.Plain))
		}
	}
}

func (p *summaryPage) signOff() {
	p.section("sign-off")
	line := func(height float64, first string, look xlsx.Look, rest ...string) {
		p.add(height, across(2, first, xlsx.Key), across(2, rest[0], look), across(2, rest[1], look), across(2, rest[2], look))
	}
	line(0, "", xlsx.Key, p.word("name"), p.word("signature"), p.word("date"))
	line(36, p.word("contractor"), xlsx.Plain, "", "", "")
	line(36, p.word("customer"), xlsx.Plain, "", "", "")
	if p.opts.Cover.Supervisor != "" {
		line(36, p.word("supervisor"), xlsx.Plain, "", "", "")
	}
}

func (p *summaryPage) coverage() {
	if len(p.report.Coverage) == 0 {
		return
	}
	p.section("coverage")
	for _, c := range p.report.Coverage {
		state, look := "coverage-all", xlsx.Good
		switch {
		case c.Of == 0:
			state, look = "coverage-nothing", xlsx.Faint
		case c.Checked == 0:
			state, look = "coverage-none", xlsx.Caution
		case c.Checked < c.Of:
			state, look = "coverage-some", xlsx.Caution
		}
		text := p.word(state)
		if c.Required && c.Checked < c.Of {
			text += words.Separator + p.word("required")
		}
		share := p.opts.Say(message.New("sheet.share", "checked", c.Checked, "of", c.Of))
		title := capitalised(c.Title.In(p.opts.Lang))
		p.add(0, across(4, title, xlsx.Plain), across(2, share, xlsx.Plain), across(2, text, look))
	}
}

// capitalised suits a title that was written to stand inside a sentence.
func capitalised(s string) string {
	if s == "" || s[0] < 'a' || s[0] > 'z' {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

func (p *summaryPage) waivers() {
	if !p.judged {
		return
	}
	p.section("sheet-waivers")
	waivers := p.report.Waivers
	switch {
	case len(waivers) == 0:
		p.add(0, across(summaryColumns, p.word("none"), xlsx.Plain))
	case len(waivers) > summaryListed:
		p.add(0, across(summaryColumns, p.seeSheet(len(waivers), "sheet-waivers"), xlsx.Plain))
	default:
		for i, w := range waivers {
			state := p.waiverState(&waivers[i])
			p.add(0, across(3, w.Subject(), xlsx.Plain), across(3, w.Reason, xlsx.Plain), across(2, state, xlsx.Plain))
		}
	}
}

func (p *summaryPage) limits() {
	if len(p.report.Limits) > 0 {
		p.section("limits")
	}
	for _, limit := range p.report.Limits {
		p.add(0, across(6, capitalised(limit.Title.In(p.opts.Lang)), xlsx.Plain), across(2, limit.Value, xlsx.Plain))
	}
}

// inputs lists the files that were read. Of a long list it keeps the plan and the settings,
// since evidence may be thousands of files.
func (p *summaryPage) inputs() {
	inputs := p.report.Inputs
	if len(inputs) == 0 {
		return
	}
	p.section("inputs")
	listed := 0
	for _, in := range inputs {
		isEvidence := in.Role == "evidence" || in.Role == "baseline"
		if len(inputs) > summaryListed && (isEvidence || listed == summaryListed) {
			continue
		}
		listed++
		p.add(0, across(1, p.inputRole(in.Role), xlsx.Key), across(2, in.File, xlsx.Plain), across(5, in.SHA256, xlsx.Digest))
	}
	if len(inputs) > summaryListed {
		p.add(0, across(1, p.word("all-inputs"), xlsx.Key), across(7, p.seeSheet(len(inputs), "sheet-inputs"), xlsx.Plain))
	}
}
