// Package health judges the links that are in place: their speed, settings, errors, optics and congestion.
package health

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Check judges the links that are in place.
func Check(f *fabric.Fabric) check.Outcome {
	out := checkLinks(f)
	out.Add(checkCongestion(f))
	return out
}

// listLimits gives a profile as a report prints it.
func listLimits(p report.Profile) []report.Limit {
	l := p.Effective()
	var list []report.Limit
	add := func(name string, value float64) {
		list = append(list, report.Limit{Name: name, Title: message.New("limit." + name), Value: compact(value)})
	}
	add("new_errors", float64(l.NewErrors))
	add("pre_fec_ber_warn", l.PreFECBERWarn)
	add("pre_fec_ber_fail", l.PreFECBERFail)
	add("fec_histogram_bin", float64(l.FECHistogramBin))
	add("rx_margin_db", l.RxMarginDB)
	add("lane_spread_db", l.LaneSpreadDB)
	add("rx_fade_db", l.RxFadeDB)
	add("temperature_warn_c", l.TemperatureWarnC)
	add("flaps_per_day", l.FlapsPerDay)
	if p.Acceptance {
		add("traffic_bytes", float64(l.TrafficBytes))
		add("max_age_hours", l.MaxAgeHours)
	}
	return list
}

// compact writes a ratio as 1.2e-06, so that a BER and its limit are in one notation, and any other number in full.
func compact(value float64) string {
	if value <= 0 || value >= 0.1 {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', 2, 64), "e")
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + "e" + exponent
}
