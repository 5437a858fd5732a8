package verify

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/health"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// limitOf words what a requirement is held against.
func (run *networkRun) limitOf(name string) plan.Text {
	profile := run.f.Options.Profile
	limits := profile.Effective()
	switch {
	case name == "soak" && profile.Soak == 0:
		return message.New("accept.no-least-soak")
	case strings.HasPrefix(name, "throughput"):
		return run.throughputLimit()
	}
	return message.New("accept.limit-"+name, "errors", limits.NewErrors, "gigabytes", float64(limits.TrafficBytes)/1e9,
		"soak", spanOf(profile.Soak), "ber", ratio(limits.PreFECBERFail), "age", limits.MaxAge())
}

// throughputLimit has the limits that the tests were judged by. Without tests there are none.
func (run *networkRun) throughputLimit() plan.Text {
	var limits []plan.Text
	for _, limit := range run.r.Limits {
		if name, ok := strings.CutPrefix(limit.Name, "throughput_"); ok {
			limits = append(limits, message.New("accept.least-"+name, "value", limit.Value))
		}
	}
	if limits == nil {
		return message.New("accept.any-test")
	}
	return message.New("accept.at-least", "limits", limits)
}

// worstOf words the worst that a network showed for a requirement. Where that is no number, it counts the faults,
// waived or not.
func (run *networkRun) worstOf(n *network, row *report.Requirement, faults int) plan.Text {
	switch row.Name {
	case "speed":
		return slowestCable(n.cables)
	case "fec":
		return fecModes(n.cables)
	case "errors":
		return mostErrors(n.measures)
	case "soak":
		if n.Soak != nil {
			return spanOf(seconds(n.Soak.ShortestSeconds))
		}
	case "optics":
		return n.weakestLight()
	case "ber":
		if len(n.BER) > 0 {
			return message.Verbatim(ratio(slices.Max(n.BER)))
		}
	case "throughput", "throughput-uplinks":
		return run.slowestTest(n, row.Name == "throughput-uplinks")
	case "fresh":
		return run.oldestEvidence(n)
	default:
		if row.Checked > 0 || faults > 0 {
			return message.New("accept.faults", "count", faults)
		}
	}
	return plan.Text{}
}

func (n *network) collectSignals() {
	for _, m := range n.measures {
		n.LightDBm, n.BER = append(n.LightDBm, m.LightDBm...), append(n.BER, m.BER...)
	}
	slices.Sort(n.LightDBm)
	slices.Sort(n.BER)
}

func (n *network) weakestLight() plan.Text {
	if len(n.LightDBm) == 0 {
		return plan.Text{}
	}
	margin := math.Inf(1)
	for _, m := range n.measures {
		margin = min(margin, m.MarginDB)
	}
	if math.IsInf(margin, 0) {
		return message.New("accept.light", "power", tenths(n.LightDBm[0]))
	}
	return message.New("accept.light-and-margin", "power", tenths(n.LightDBm[0]), "margin", tenths(margin))
}

// slowestCable is the one that is furthest below its planned speed.
func slowestCable(cables []*fabric.Cable) plan.Text {
	var text plan.Text
	least, slowest := math.Inf(1), 0
	for _, c := range cables {
		speed, planned := fabric.ReadSpeed(c.A, c.Z), 0
		if speed == 0 || !c.InPlace() {
			continue
		}
		if c.Link != nil {
			planned = c.Link.SpeedMbps
		}
		share := float64(speed) / float64(cmp.Or(planned, speed))
		if share > least || share == least && speed >= slowest {
			continue
		}
		least, slowest, text = share, speed, message.Verbatim(words.Gigabits(speed))
		if planned > 0 {
			text = message.New("accept.speed", "speed", text, "planned", words.Gigabits(planned))
		}
	}
	return text
}

func fecModes(cables []*fabric.Cable) plan.Text {
	modes := map[string]bool{}
	for _, c := range cables {
		for _, p := range c.Ends() {
			if c.InPlace() && p.Facts != nil && p.Facts.FEC != "" {
				modes[words.FECName(p.Facts.FEC)] = true
			}
		}
	}
	if len(modes) == 0 {
		return plan.Text{}
	}
	return words.SomeOf(slices.Sorted(maps.Keys(modes)))
}

func mostErrors(measures []health.Measures) plan.Text {
	var most uint64
	known := false
	for _, m := range measures {
		for _, growth := range m.Growth {
			most, known = max(most, *growth.Errors), true
		}
	}
	if !known {
		return plan.Text{}
	}
	return message.New("accept.new-errors", "count", most)
}

// slowestTest is the slowest between two NICs of a network. For uplinks, only the tests that left their leaf count.
func (run *networkRun) slowestTest(n *network, uplinks bool) plan.Text {
	least := math.Inf(1)
	for i := 0; run.r.Traffic != nil && i < len(run.r.Traffic.Paths); i++ {
		path := &run.r.Traffic.Paths[i]
		crossesUplinks := path.Path == report.AcrossSpines || path.Path == report.AcrossCores
		if cmp.Or(path.Network, fabric.UnnamedNetwork) == n.Name && path.Gbps != nil && (crossesUplinks || !uplinks) {
			least = min(least, path.Gbps.Worst)
		}
	}
	if math.IsInf(least, 0) {
		return plan.Text{}
	}
	return message.New("accept.rate", "rate", least)
}

func (run *networkRun) oldestEvidence(n *network) plan.Text {
	var oldest time.Time
	for _, c := range n.cables {
		for _, p := range c.Ends() {
			if at := health.OldestEvidence(p.Device); !at.IsZero() && (oldest.IsZero() || at.Before(oldest)) {
				oldest = at
			}
		}
	}
	if oldest.IsZero() || run.r.Time.IsZero() {
		return plan.Text{}
	}
	return spanOf(max(run.r.Time.Sub(oldest), 0))
}

// soakOf is nil where no cable was read twice.
func soakOf(measures []health.Measures) *report.Soak {
	var times, loads []float64
	for _, m := range measures {
		if m.Growth == nil {
			continue
		}
		load := -1.0
		for _, growth := range m.Growth {
			for _, gbps := range [...]*float64{growth.RxGbps, growth.TxGbps} {
				if gbps != nil {
					load = max(load, *gbps)
				}
			}
		}
		times = append(times, math.Floor(m.Soak.Seconds()))
		if load >= 0 {
			loads = append(loads, math.Round(load*100)/100)
		}
	}
	if times == nil {
		return nil
	}
	soak := &report.Soak{Cables: len(times), ShortestSeconds: slices.Min(times), LongestSeconds: slices.Max(times)}
	span, longest := spanOf(seconds(soak.ShortestSeconds)), spanOf(seconds(soak.LongestSeconds))
	if span.In(message.English) != longest.In(message.English) {
		span = message.New("accept.range", "from", span, "to", longest)
	}
	soak.Text = message.New("accept.soak", "time", span, "count", soak.Cables)
	if loads != nil {
		slices.Sort(loads)
		soak.LoadGbps = &report.Spread{Median: loads[len(loads)/2], P99: loads[len(loads)/100], Worst: loads[0]}
		soak.Text = words.Sentences(soak.Text, message.New("accept.load", "median", soak.LoadGbps.Median, "least", loads[0]))
	}
	return soak
}

func seconds(count float64) time.Duration { return time.Duration(count * float64(time.Second)) }

// spanOf never rounds up, so that a soak that is too short does not read as long enough.
func spanOf(d time.Duration) plan.Text {
	switch {
	case d < 2*time.Minute:
		return message.New("unit.seconds", "count", int(d/time.Second))
	case d < 2*time.Hour:
		return message.New("unit.minutes", "count", int(d/time.Minute))
	}
	return message.New("accept.hours", "count", float64(d/(6*time.Minute))/10)
}

func tenths(value float64) string { return strconv.FormatFloat(value, 'f', 1, 64) }

func ratio(value float64) string {
	if value == 0 {
		return "0"
	}
	return strings.Replace(strconv.FormatFloat(value, 'e', 1, 64), ".0e", "e", 1)
}
