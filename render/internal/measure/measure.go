// Package measure names, writes and scales the measures of a port's history, for the terminal and the page alike.
package measure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/verify/report"
)

// Measure is one number of a port's sample.
type Measure struct {
	// Name is its column.
	Name string
	of   func(*report.PortSample) *float64
	// format and digits are as strconv.FormatFloat takes them.
	format byte
	digits int
	// scale gives the value on the axis. leastSpan is the shortest axis, which keeps noise from looking like a trend.
	scale     func(float64) float64
	leastSpan float64
	fromZero  bool
}

func linear(value float64) float64 { return value }

func decades(ber float64) float64 {
	const lowest = 1e-15 // tools give 0 or 15e-255 for a link without errors
	return math.Log10(max(ber, lowest))
}

func count(name string, of func(*report.PortSample) *float64) Measure {
	return Measure{Name: name, of: of, format: 'f', scale: linear, leastSpan: 1, fromZero: true}
}

var (
	// Drawn are the measures that make a trend.
	Drawn = []Measure{
		{
			Name: report.MeasureLight, of: func(s *report.PortSample) *float64 { return s.RxDBm },
			format: 'f', digits: 2, scale: linear, leastSpan: 2,
		},
		{
			Name: report.MeasureBER, of: func(s *report.PortSample) *float64 { return s.BER },
			format: 'g', digits: 3, scale: decades, leastSpan: 2,
		},
		count("new_errors", func(s *report.PortSample) *float64 { return s.NewErrors }),
		count("new_flaps", func(s *report.PortSample) *float64 { return s.NewFlaps }),
	}
	// Totals are the counters as the device gives them.
	Totals = []Measure{
		count("errors", func(s *report.PortSample) *float64 { return s.Errors }),
		count("flaps", func(s *report.PortSample) *float64 { return s.Flaps }),
	}
)

// Cell writes the value. It is empty where that was not read.
func (m Measure) Cell(s *report.PortSample) string {
	if m.of(s) == nil {
		return ""
	}
	return m.Format(*m.of(s))
}

// Format writes a value of the measure.
func (m Measure) Format(value float64) string {
	return strconv.FormatFloat(value, m.format, m.digits, 64)
}

// Named finds one of Drawn.
func Named(name string) Measure {
	return Drawn[slices.IndexFunc(Drawn, func(m Measure) bool { return m.Name == name })]
}

// Peer writes a sample's neighbour. It is empty where there was none.
func Peer(s *report.PortSample) string { return strings.TrimSpace(s.Peer.Device + " " + s.Peer.Port) }

// Heights gives each sample's place on the axis, from 0 to 1, or nil where it was not read.
func (m Measure) Heights(samples []report.PortSample) []*float64 {
	heights := make([]*float64, len(samples))
	low, high := math.Inf(1), math.Inf(-1)
	for i := range samples {
		if value := m.of(&samples[i]); value != nil {
			heights[i] = new(m.scale(*value))
			low, high = min(low, *heights[i]), max(high, *heights[i])
		}
	}
	if m.fromZero {
		low = 0
	}
	span := max(high-low, m.leastSpan)
	if !m.fromZero {
		low = (low + high - span) / 2
	}
	for _, height := range heights {
		if height != nil {
			*height = min(max((*height-low)/span, 0), 1)
		}
	}
	return heights
}
