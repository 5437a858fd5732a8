package page

import (
	"math"
	"slices"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/measure"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// mostTrends is how many faulty cables get a trend, and also how many ports that are heading for a limit.
const mostTrends = 200

// drift is the part "drift", which only a report of what changed has.
type drift struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
	// Findings holds the changes, and the faults that have no job, by their trend.
	Findings  map[report.Trend][]remark `json:"findings"`
	NewJobs   []string                  `json:"newJobs"`
	Forecasts []forecast                `json:"forecasts"`
	// Trends are by cable, with one for each end that was read.
	Trends map[int][]trend `json:"trends"`
}

type forecast struct {
	Text   string  `json:"text"`
	Device string  `json:"device"`
	Trends []trend `json:"trends"`
}

// trend is one port over time.
type trend struct {
	Port   string  `json:"port"`
	Charts []chart `json:"charts"`
	// Notes tell of each new module and peer.
	Notes []string `json:"notes"`
}

type chart struct {
	Title  string  `json:"title"`
	Points []point `json:"points"`
}

// point has its place in thousandths of the chart, from the bottom left.
type point struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Day   string `json:"day"`
	Value string `json:"value"`
}

// TrendPorts lists the ports whose history the page of a drift report draws.
func TrendPorts(r *report.Report) []report.Endpoint {
	var ports []report.Endpoint
	for _, index := range faultyCables(r) {
		ports = append(ports, r.Cables[index].A.Endpoint, r.Cables[index].Z.Endpoint)
	}
	for _, f := range r.Drift.Forecasts[:min(len(r.Drift.Forecasts), mostTrends)] {
		if !slices.Contains(ports, f.Endpoint) {
			ports = append(ports, f.Endpoint)
		}
	}
	return ports
}

// faultyCables lists those of the worst findings first.
func faultyCables(r *report.Report) []int {
	var cables []int
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Waived || f.Severity == report.Info {
			continue
		}
		for _, index := range f.Cables {
			if len(cables) < mostTrends && !slices.Contains(cables, index) {
				cables = append(cables, index)
			}
		}
	}
	return cables
}

func driftOf(r *report.Report, opts render.Options) drift {
	d := drift{
		From: seconds(r.Drift.From), To: seconds(r.Drift.To), Findings: map[report.Trend][]remark{},
		NewJobs: []string{}, Forecasts: []forecast{}, Trends: map[int][]trend{},
	}
	for i := range r.Findings {
		// A change that made a fault is told by that fault, and is not among the changes that the verdict counts.
		if f := &r.Findings[i]; f.Trend == report.Change && !f.Waived && len(f.ToldBy) == 0 {
			d.Findings[f.Trend] = append(d.Findings[f.Trend], remarkOf(f, opts))
		}
	}
	for _, f := range words.FindingsWithoutJob(r) {
		if f.Trend != report.Change {
			d.Findings[f.Trend] = append(d.Findings[f.Trend], remarkOf(f, opts))
		}
	}
	for _, fix := range r.Fixes {
		if fix.Trend == report.NewFault {
			d.NewJobs = append(d.NewJobs, textfile.Printable(fix.ID))
		}
	}
	byPort := map[report.Endpoint][]trend{}
	for _, h := range r.Drift.Histories {
		if t := trendOf(h, opts); len(t.Charts)+len(t.Notes) > 0 {
			byPort[h.Endpoint] = []trend{t}
		}
	}
	for _, index := range faultyCables(r) {
		d.Trends[index] = slices.Concat(byPort[r.Cables[index].A.Endpoint], byPort[r.Cables[index].Z.Endpoint])
	}
	for _, f := range r.Drift.Forecasts {
		m := measure.Named(f.Measure)
		text := message.New("drift.forecast-"+f.Measure, "port", f.Device+" "+f.Port,
			"value", m.Format(f.Value), "limit", m.Format(f.Limit), "date", day(f.Date))
		d.Forecasts = append(d.Forecasts, forecast{opts.Say(text), textfile.Printable(f.Device), byPort[f.Endpoint]})
	}
	return d
}

func day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func trendOf(h report.PortHistory, opts render.Options) trend {
	t := trend{Port: textfile.Printable(h.Device + " " + h.Port), Charts: []chart{}, Notes: []string{}}
	start, end := h.Samples[0].Time, h.Samples[len(h.Samples)-1].Time
	thousandths := func(share float64) int { return int(math.Round(1000 * share)) }
	for _, m := range measure.Drawn {
		c := chart{Title: opts.Say(message.New("drift.measure-" + m.Name))}
		for i, height := range m.Heights(h.Samples) {
			if sample := &h.Samples[i]; height != nil {
				x := thousandths(sample.Time.Sub(start).Seconds() / max(end.Sub(start).Seconds(), 1))
				c.Points = append(c.Points, point{x, thousandths(*height), day(sample.Time), m.Cell(sample)})
			}
		}
		if len(c.Points) > 0 {
			t.Charts = append(t.Charts, c)
		}
	}
	last := map[string]string{}
	noteChange := func(what, value string, at time.Time) {
		if value == "" {
			return
		}
		if was := last[what]; was != "" && was != value {
			t.Notes = append(t.Notes, opts.Say(message.New("drift.other-"+what, "date", day(at), "was", was, "now", value)))
		}
		last[what] = value
	}
	for i := range h.Samples {
		sample := &h.Samples[i]
		noteChange("module", sample.Serial, sample.Time)
		noteChange("peer", measure.Peer(sample), sample.Time)
	}
	return t
}
