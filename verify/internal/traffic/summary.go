package traffic

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

var pathKinds = []report.PathKind{report.SameRack, report.SameLeaf, report.AcrossSpines, report.AcrossCores, report.AmongHosts}

func pathTitle(kind report.PathKind) plan.Text { return message.New("traffic.path-" + string(kind)) }

// summarise gives the median and the worst of each kind of path.
func (a *analysis) summarise() []report.PathSummary {
	type figures struct {
		report.PathSummary
		gbps, latency, bus []float64
	}
	rows := map[report.PathSummary]*figures{}
	for _, t := range a.tests {
		if t.route == nil || !a.isReported(t) {
			continue
		}
		key := report.PathSummary{Network: t.network, Path: t.Path, UnderLoad: t.UnderLoad, LinkGbps: t.LinkGbps}
		row := rows[key]
		if row == nil {
			row = &figures{PathSummary: key}
			rows[key] = row
		}
		row.Tests++
		switch t.Judgement {
		case report.TestSlow:
			row.Slow++
		case report.TestShared:
			row.Shared++
		case report.TestFailed:
			row.Failed++
		}
		if t.Result.Failed || t.Judgement == report.TestShared && !t.UnderLoad {
			continue
		}
		row.gbps, row.latency = appendGiven(row.gbps, t.Result.Gbps), appendGiven(row.latency, t.Result.LatencyUS)
		if t.Path == report.AmongHosts {
			row.bus = appendGiven(row.bus, t.Result.Collective.BusGBytesPerS)
		}
	}
	list := make([]report.PathSummary, 0, len(rows))
	for _, row := range rows {
		row.Title = pathTitle(row.Path)
		if row.UnderLoad {
			row.Title = message.New("traffic.under-load", "path", row.Title)
		}
		row.Gbps, row.LatencyUS, row.BusGBytesPerS = spreadOf(row.gbps, rate), spreadOf(row.latency, latency), spreadOf(row.bus, busRate)
		list = append(list, row.PathSummary)
	}
	place := func(s report.PathSummary) int {
		if s.UnderLoad {
			return len(pathKinds) + slices.Index(pathKinds, s.Path)
		}
		return slices.Index(pathKinds, s.Path)
	}
	slices.SortFunc(list, func(a, b report.PathSummary) int {
		return cmp.Or(cmp.Compare(a.Network, b.Network), place(a)-place(b), cmp.Compare(b.LinkGbps, a.LinkGbps))
	})
	return list
}

func appendGiven(values []float64, value *float64) []float64 {
	if value == nil {
		return values
	}
	return append(values, *value)
}

func spreadOf(values []float64, m measure) *report.Spread {
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	if m == latency {
		slices.Reverse(values)
	}
	return &report.Spread{Median: rounded(median(values)), P99: rounded(values[len(values)/100]), Worst: rounded(values[0])}
}

// rounded keeps four digits, which is more than a test can repeat.
func rounded(value float64) float64 {
	if value <= 0 {
		return 0
	}
	scale := math.Pow(10, max(0, 3-math.Floor(math.Log10(value))))
	return math.Round(value*scale) / scale
}

// spell writes a value of an observation with its unit.
func (m measure) spell(value float64) string {
	unit := " Gbit/s"
	switch m {
	case latency:
		value, unit = 1/value, " µs"
	case busRate:
		unit = " GB/s"
	}
	return strconv.FormatFloat(rounded(value), 'f', -1, 64) + unit
}

// listLimits gives the limits that the tests were held against.
func (a *analysis) listLimits() []report.Limit {
	var list []report.Limit
	add := func(name string, value float64) {
		if value > 0 {
			title := message.New("traffic.limit-" + name)
			list = append(list, report.Limit{Name: name, Title: title, Value: strconv.FormatFloat(value, 'f', -1, 64)})
		}
	}
	add("throughput_gbps", a.limits.ThroughputGbps)
	add("throughput_percent", a.limits.ThroughputPercent)
	if len(list) == 0 {
		add("throughput_percent", 100*leastOfLink)
		add("throughput_percent_of_median", 100*leastOfMedian)
	}
	add("latency_us", a.limits.LatencyUS)
	if a.limits.LatencyUS == 0 && len(a.inquiries[latency].all) > 0 {
		add("latency_times_median", mostLatency)
	}
	add("bus_gbytes_per_s", a.limits.BusGBytesPerS)
	return list
}

// gaps lists the results that could not be judged: one line for each file and problem.
func (a *analysis) gaps() []report.NotChecked {
	type key struct {
		file    string
		problem problem
	}
	var order []key
	tests := map[key][]*test{}
	for _, t := range a.tests {
		if t.Judgement != report.TestUnjudged || !a.isReported(t) {
			continue
		}
		k := key{t.File, cmp.Or(t.problem, noYardstick)}
		if k.problem == noYardstick && t.Path == report.AmongHosts && a.fabric.Options.OneJob {
			continue // a diagnosis holds it against what the job's paths allow
		}
		if tests[k] == nil {
			order = append(order, k)
		}
		tests[k] = append(tests[k], t)
	}
	var gaps []report.NotChecked
	for _, k := range order {
		var names []string
		about := report.SubjectOf(k.file, string(k.problem))
		for _, t := range tests[k] {
			names = append(names, t.unknown)
			about += report.SubjectOf(strconv.Itoa(t.Result.Row))
		}
		slices.Sort(names)
		why := message.New("traffic.unjudged-"+string(k.problem), "names", words.SomeOf(slices.Compact(names)))
		first := plan.Source{File: k.file, Row: tests[k][0].Result.Row}
		text := message.New("traffic.unjudged", "place", first.Text(), "count", len(tests[k]), "why", why)
		gaps = append(gaps, report.NotChecked{Reason: "unjudged-test", About: about, Message: text, Required: true})
	}
	byMedianAlone := func(o *observation) bool {
		return o.state == fast && o.test.LinkGbps == 0 && a.rate.contract(o.test) == 0
	}
	if slices.ContainsFunc(a.rate.all, byMedianAlone) {
		gaps = append(gaps, report.NotChecked{Reason: "no-link-rate", Message: message.New("traffic.no-link-rate")})
	}
	if text := a.strayTables(); !text.IsZero() {
		gaps = append(gaps, report.NotChecked{Reason: "stray-table", About: report.SubjectOf(a.net.StrayTables...), Message: text})
	}
	return gaps
}

func (a *analysis) strayTables() plan.Text {
	if len(a.net.StrayTables) == 0 {
		return plan.Text{}
	}
	return message.New("traffic.stray-tables", "names", words.SomeOf(a.net.StrayTables))
}
