package certificate

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// mostPaths is how many kinds of path share the page with the two histograms.
const mostPaths = 10

// plots shows the traffic by kind of path, and how light and BER are spread over the ports.
func (c *certificate) plots() {
	c.title("measurements")
	c.traffic()
	var light, ber []float64
	for _, n := range c.report.Networks {
		light, ber = append(light, n.LightDBm...), append(ber, n.BER...)
	}
	c.light(light)
	c.ber(ber)
}

func (c *certificate) traffic() {
	c.heading(c.word("traffic"))
	traffic := c.report.Traffic
	if traffic == nil || len(traffic.Paths) == 0 {
		c.paragraph(body, c.word("no-traffic"), 1)
		return
	}
	c.paragraph(body, c.opts.Say(traffic.Coverage.Text), 3)
	paths := slices.Clone(traffic.Paths)
	if len(paths) > mostPaths {
		slices.SortStableFunc(paths, func(a, b report.PathSummary) int { return (b.Slow + b.Failed) - (a.Slow + a.Failed) })
	}
	fastest := 0.0
	for _, path := range paths {
		if path.Gbps != nil {
			fastest = max(fastest, path.LinkGbps, path.Gbps.Median)
		}
	}
	for _, path := range paths[:min(len(paths), mostPaths)] {
		c.path(path, fastest)
	}
	if rest := len(paths) - mostPaths; rest > 0 {
		c.paragraph(small, c.opts.Say(message.New("certificate.more", "count", rest)), 1)
	}
	c.paragraph(small, c.word("traffic-key"), 2)
}

// path draws one bar, on a scale that ends at the fastest link. A collective has a scale of its own.
func (c *certificate) path(path report.PathSummary, scale float64) {
	const barLeft, barWidth, barHeight = left + 165, width - 165, 9
	name := c.opts.Say(path.Title)
	if path.Network != "" {
		name = path.Network + words.Separator + name
	}
	c.lines(left, c.y, entryStyle, c.wrap(name, entryStyle, barLeft-left-6, 1))
	counts, countStyle := message.New("certificate.tests", "count", path.Tests, "slow", path.Slow, "failed", path.Failed), noteStyle
	if path.Slow+path.Failed > 0 {
		countStyle.colour = red
	}
	c.put(left, c.y+19, countStyle, c.opts.Say(counts))
	spread, unit, link := path.Gbps, "Gbit/s", path.LinkGbps
	if spread == nil && path.BusGBytesPerS != nil {
		spread, unit, link, scale = path.BusGBytesPerS, "GB/s", 0, path.BusGBytesPerS.Median
	}
	var figures []string
	if spread != nil && scale > 0 {
		c.Use(blue)
		c.Fill(barLeft, c.y+1, barWidth*spread.Median/scale, barHeight)
		c.Use(faint)
		c.Frame(barLeft, c.y+1, barWidth*cmp.Or(link, spread.Median)/scale, barHeight, 0.5)
		c.Use(ink)
		c.Fill(barLeft+barWidth*spread.Worst/scale-1, c.y-1, 2, barHeight+4)
		figures = append(figures, c.spread(spread, unit))
	}
	if link > 0 {
		figures = append(figures, c.opts.Say(message.New("certificate.link", "rate", link)))
	}
	if path.LatencyUS != nil {
		figures = append(figures, c.spread(path.LatencyUS, "µs"))
	}
	c.put(barLeft, c.y+19.5, noteStyle, words.Joined(figures...))
	c.y += 26
}

func (c *certificate) spread(s *report.Spread, unit string) string {
	return c.opts.Say(message.New("certificate.spread", "median", s.Median, "worst", s.Worst, "unit", unit))
}

func (c *certificate) light(dBm []float64) {
	c.heading(c.word("light"))
	if len(dBm) == 0 {
		c.paragraph(body, c.word("no-light"), 1)
		return
	}
	slices.Sort(dBm)
	tenths := func(value float64) float64 { return float64(int(math.Round(value*10))) / 10 }
	c.paragraph(body, c.opts.Say(message.New("certificate.light-figures", "count", len(dBm),
		"worst", tenths(dBm[0]), "median", tenths(dBm[len(dBm)/2]), "best", tenths(dBm[len(dBm)-1]))), 2)
	low, high := math.Floor(dBm[0])-1, math.Floor(dBm[len(dBm)-1])+2
	const mostSteps = 14
	step := math.Ceil((high - low) / mostSteps)
	c.histogram(dBm, axis{low: low, step: step, steps: int(math.Ceil((high - low) / step)), unit: "dBm"})
}

// ber is drawn by powers of ten. Ports that counted no wrong bit stand in the first bar.
func (c *certificate) ber(ratios []float64) {
	const lowest, highest = -16, -1
	c.heading(c.word("ber"))
	if len(ratios) == 0 {
		c.paragraph(body, c.word("no-ber"), 1)
		return
	}
	slices.Sort(ratios)
	spell := func(value float64) string { return strconv.FormatFloat(value, 'g', 2, 64) }
	c.paragraph(body, c.opts.Say(message.New("certificate.ber-figures", "count", len(ratios),
		"worst", spell(ratios[len(ratios)-1]), "median", spell(ratios[len(ratios)/2]))), 2)
	powers := make([]float64, len(ratios))
	for i, ratio := range ratios {
		powers[i] = max(math.Log10(ratio), lowest)
	}
	scale := axis{low: lowest, step: 1, steps: highest - lowest, prefix: "1e"}
	for _, limit := range c.report.Limits {
		if value, err := strconv.ParseFloat(limit.Value, 64); err == nil && limit.Name == "pre_fec_ber_fail" {
			scale.limit = new(max(math.Log10(value), lowest))
		}
	}
	c.histogram(powers, scale)
}

// axis is the scale of a histogram. Each step has a label and two bars.
type axis struct {
	low, step    float64
	steps        int
	prefix, unit string
	limit        *float64
}

// histogram writes each bar's count above it, so that a single port shows among thousands.
func (c *certificate) histogram(values []float64, scale axis) {
	const height, plotLeft, plotWidth = 95, left + 12, width - 46
	counts := make([]int, 2*scale.steps)
	for _, value := range values {
		counts[min(int(2*(value-scale.low)/scale.step), len(counts)-1)]++
	}
	c.need(height + 30)
	base, barWidth := c.y+height+12, plotWidth/float64(len(counts))
	for i, count := range counts {
		if count == 0 {
			continue
		}
		x, barHeight := plotLeft+float64(i)*barWidth, max(1.5, height*float64(count)/float64(slices.Max(counts)))
		c.Use(blue)
		c.Fill(x+0.5, base-barHeight, barWidth-1, barHeight)
		label := strconv.Itoa(count)
		c.centred(x+barWidth/2, base-barHeight-2.5, style{min(6, (barWidth-2)/c.Width(label, false)), false, ink}, label)
	}
	c.Use(faint)
	c.Line(plotLeft, base, plotLeft+plotWidth, base, 0.6)
	for i := range scale.steps + 1 {
		x := plotLeft + 2*barWidth*float64(i)
		c.centred(x, base+11, noteStyle, scale.prefix+strconv.Itoa(int(scale.low+scale.step*float64(i))))
		c.Line(x, base, x, base+3, 0.6)
	}
	c.rightAligned(right, base+11, noteStyle, scale.unit)
	if scale.limit != nil {
		x := plotLeft + 2*barWidth*(*scale.limit-scale.low)/scale.step
		c.put(x+3, c.y+9, style{7, true, red}, c.word("limit"))
		c.Line(x, c.y+2, x, base, 1)
	}
	c.y = base + 18
}
