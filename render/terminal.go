package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// How much the terminal lists before it only counts. The other outputs list everything.
const (
	jobsListed   = 40
	alikeListed  = 5
	checksListed = 4
	defaultWidth = 120
	indent       = "  "
)

// ANSI styles.
const (
	ansiBold   = "1"
	ansiDim    = "2"
	ansiRed    = "1;31"
	ansiGreen  = "1;32"
	ansiYellow = "1;33"
)

var verdictStyles = map[report.Verdict]string{report.Pass: ansiGreen, report.Fail: ansiRed, report.Incomplete: ansiYellow}

type terminal struct {
	Options
	out    *bufio.Writer
	report *report.Report
	// shortened is set once anything has been counted and not listed.
	shortened bool
}

// Terminal writes the verdict, then the jobs in walking order, the findings that have no job,
// and what was not checked. It stays short on a large fabric unless Options.All is set.
func Terminal(w io.Writer, r *report.Report, opts Options) error {
	t := &terminal{Options: opts, out: bufio.NewWriter(w), report: r}
	switch {
	case r.Drift != nil:
		t.drift()
	case r.Job != nil:
		t.diagnosis()
	default:
		t.verdict()
		t.jobs(r.Fixes)
		t.findings()
		t.notChecked()
		t.waivers()
		t.coverage()
	}
	if t.shortened {
		hint := message.New("report.shortened")
		if r.Drift != nil {
			hint = message.New("drift.shortened")
		}
		t.line("")
		t.line(t.styled(ansiDim, t.Say(hint)))
	}
	return t.out.Flush()
}

func (t *terminal) line(s string) { _, _ = t.out.WriteString(s + "\n") } // Flush returns the error

func (t *terminal) styled(style, s string) string {
	if !t.Color || s == "" {
		return s
	}
	return "\x1b[" + style + "m" + s + "\x1b[0m"
}

func (t *terminal) heading(text plan.Text) {
	t.line("")
	t.line(t.styled(ansiBold, t.Say(text)))
}

func (t *terminal) verdict() {
	r := t.report
	word := t.Say(words.Verdict(r))
	t.line(t.styled(verdictStyles[r.Verdict], word) + indent + words.Summary(r, t.Lang))
	margin := table.Pad("", table.Width(word)) + indent
	note := func(text plan.Text) { t.line(margin + t.styled(ansiDim, t.Say(text))) }
	if r.Drift != nil {
		note(message.New("drift.period", "from", r.Drift.From, "to", r.Drift.To))
	}
	if networks := words.NetworkVerdicts(r, t.Lang); networks != "" {
		t.line(margin + networks)
	}
	if r.Soak != nil {
		note(r.Soak.Text)
	}
	byEvidence := map[string]int{}
	for i := range r.Cables {
		if way := r.Cables[i].Evidence; way != "" {
			byEvidence[way]++
		}
	}
	for _, way := range [...]string{"mac-table", "serial"} {
		if count := byEvidence[way]; count > 0 {
			note(message.New("report.seen-by-"+way, "count", count))
		}
	}
	if len(r.Scope) > 0 {
		note(message.New("report.scope", "selectors", r.Scope))
	}
}

func (t *terminal) jobs(fixes []report.Fix) {
	racked := slices.ContainsFunc(fixes, func(f report.Fix) bool { return f.Rack != "" })
	listed := fixes
	if !t.All && len(fixes) > jobsListed {
		listed = fixes[:jobsListed]
	}
	numbers := words.JobNumbers(t.report)
	for start := 0; start < len(listed); {
		end := start + 1
		for end < len(listed) && listed[end].Rack == listed[start].Rack {
			end++
		}
		switch rack := listed[start].Rack; {
		case rack != "":
			t.heading(message.New("report.rack", "rack", rack))
		case racked:
			t.heading(message.New("report.no-rack"))
		default:
			t.heading(message.New("report.jobs"))
		}
		t.rackJobs(listed[start:end], len(strconv.Itoa(numbers[listed[len(listed)-1].ID])), numbers)
		start = end
	}
	if rest := len(fixes) - len(listed); rest > 0 {
		t.shortened = true
		t.line("")
		t.line(t.Say(message.New("report.more-jobs", "count", rest)))
	}
}

// rackJobs puts the reasons in a column of their own when every one of them fits beside its job.
func (t *terminal) rackJobs(fixes []report.Fix, digits int, numbers map[string]int) {
	margin := table.Pad(indent, len(indent)+digits+2)
	tasks, whys := make([]string, len(fixes)), make([]string, len(fixes))
	taskWidth, whyWidth := 0, 0
	for i, fix := range fixes {
		tasks[i], whys[i] = t.Say(fix.Message), t.Say(fix.Why)
		taskWidth, whyWidth = max(taskWidth, table.Width(tasks[i])), max(whyWidth, table.Width(whys[i]))
	}
	beside := len(margin)+taskWidth+2+whyWidth <= cmp.Or(t.Width, defaultWidth)
	for i := range fixes {
		number := fmt.Sprintf("%s%*d. ", indent, digits, numbers[fixes[i].ID])
		switch {
		case whys[i] == "":
			t.line(number + tasks[i])
		case beside:
			t.line(number + table.Pad(tasks[i], taskWidth+2) + t.styled(ansiDim, whys[i]))
		default:
			t.line(number + tasks[i])
			t.line(margin + t.styled(ansiDim, whys[i]))
		}
		if notes := words.JobNotes(t.report, &fixes[i], numbers, t.Lang); notes != "" {
			t.line(margin + t.styled(ansiDim, notes))
		}
	}
}

func (t *terminal) findings() {
	// "Not checked" names each silent device, and says what its neighbours saw of it, so its finding would repeat that.
	unchecked := map[string]bool{}
	for _, n := range t.report.NotChecked {
		unchecked[n.Device] = true
	}
	open := words.FindingsWithoutJob(t.report)
	for _, severity := range []report.Severity{report.Error, report.Warning, report.Info} {
		var lines []kindLine
		for _, f := range open {
			repeats := f.Traits().Gap && unchecked[f.Device]
			if f.Severity == severity && !repeats {
				lines = append(lines, kindLine{f.Kind, f.Message})
			}
		}
		t.section(message.New("report.findings-"+string(severity)), lines, alikeListed)
	}
}

func (t *terminal) notChecked() {
	var lines []kindLine
	for _, n := range t.report.NotChecked {
		switch {
		case t.onlyCounts(n):
		case t.report.Acceptance && n.Required && !n.Waived:
			lines = append(lines, kindLine{n.Reason, message.New("accept.gap-id", "gap", n.Message, "id", n.ID)})
		default:
			lines = append(lines, kindLine{n.Reason, words.Gap(n)})
		}
	}
	t.section(message.New("report.not-checked"), lines, alikeListed)
}

// onlyCounts reports whether a gap is left to the last line. Where cables are unverified, a usual gap may be the cause.
func (t *terminal) onlyCounts(gap report.NotChecked) bool {
	if t.All || gap.Required || gap.Brief.IsZero() {
		return false
	}
	return !slices.ContainsFunc(t.report.Cables, func(c report.Cable) bool { return c.Status == report.Unverified })
}

// coverage is the one line for what is true of nearly every run: which checks had facts, and what was not read.
func (t *terminal) coverage() {
	covers := t.report.Covers
	if covers.IsZero() {
		return
	}
	var unread []plan.Text
	for _, gap := range t.report.NotChecked {
		if t.onlyCounts(gap) {
			unread = append(unread, gap.Brief)
		}
	}
	var checks []plan.Text
	for _, c := range t.report.Coverage {
		if c.Checked > 0 {
			checks = append(checks, c.Title)
		}
	}
	listed := shortList(t, checks, checksListed)
	rest := len(checks) - len(listed)
	if rest > 0 {
		covers = message.New("verify.list", "items", append(listed, message.New("report.more-checks", "count", rest)))
	}
	text := message.New("report.covers", "what", covers)
	switch {
	case len(unread) > 0:
		text = message.New("report.covers-unread", "what", covers, "unread", unread)
	case rest > 0:
		text = message.New("report.covers-more", "what", covers)
	}
	t.line("")
	t.line(t.styled(ansiDim, t.Say(text)))
}

func (t *terminal) waivers() {
	lines := make([]kindLine, len(t.report.Waivers))
	for i, w := range t.report.Waivers {
		lines[i] = kindLine{w.State, words.Waiver(w)}
	}
	t.section(message.New("report.waivers"), lines, alikeListed)
}

// kindLine is a line of a section. Lines of one kind are listed together.
type kindLine struct {
	kind string
	text plan.Text
}

// section lists a few lines of each kind in the report's order, but the common kinds last, so that a hundred of one
// cannot bury another.
func (t *terminal) section(title plan.Text, lines []kindLine, most int) {
	if len(lines) == 0 {
		return
	}
	var kinds []string
	byKind := map[string][]plan.Text{}
	for _, line := range lines {
		if byKind[line.kind] == nil {
			kinds = append(kinds, line.kind)
		}
		byKind[line.kind] = append(byKind[line.kind], line.text)
	}
	size := func(kind string) int { return max(len(byKind[kind]), alikeListed) }
	slices.SortStableFunc(kinds, func(a, b string) int { return size(a) - size(b) })
	t.heading(title)
	for _, kind := range kinds {
		texts := byKind[kind]
		listed := shortList(t, texts, most)
		for _, text := range listed {
			t.line(indent + t.Say(text))
		}
		t.more(indent, len(texts)-len(listed))
	}
}
