package saved

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var suppliedMedia = []snapshot.Media{"", snapshot.DAC, snapshot.AOC, snapshot.Multimode, snapshot.SingleMode, snapshot.Twisted}

// optic reads the columns of a port's module. It may be empty.
func (r *csvRow) optic() *snapshot.Optic {
	o := &snapshot.Optic{
		Vendor: r.text("optic_vendor"), Part: r.text("optic_part"), Serial: r.text("optic_serial"), Type: r.text("optic_type"),
		Media:      snapshot.Media(strings.ToLower(r.text("optic_media"))),
		RxLimitsMW: r.thresholds("rx_limits_dbm", fact.DBm), TxLimitsMW: r.thresholds("tx_limits_dbm", fact.DBm),
		TemperatureLimitsC: r.thresholds("temperature_limits_c", fact.Float),
	}
	if !slices.Contains(suppliedMedia, o.Media) {
		r.reject("optic_media")
	}
	if text := r.text("optic_present"); text != "" {
		present, err := strconv.ParseBool(strings.ToLower(text))
		if err != nil {
			r.reject("optic_present")
		}
		o.Present = &present
	}
	o.TemperatureC = r.measure("temperature_c", fact.Float)
	for i, mw := range r.measures("rx_dbm", fact.DBm) {
		fact.Lane(o, i).RxMW = mw
	}
	for i, mw := range r.measures("tx_dbm", fact.DBm) {
		fact.Lane(o, i).TxMW = mw
	}
	for i, ber := range r.measures("lane_pre_fec_ber", fact.Ratio) {
		fact.Lane(o, i).PreFECBER = ber
	}
	return o
}

// measures reads a list such as "-1.50 ? -1.40", where "?" is a value that is missing.
func (r *csvRow) measures(title string, read func(string) *float64) []*float64 {
	// A list that starts with a minus sign is written after an apostrophe, so that no spreadsheet runs it as a formula.
	// Devices write a very low BER as "< 1e-15".
	text := strings.TrimLeft(r.text(title), "'<")
	var values []*float64
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ' ' || c == ';' || c == '|' }) {
		word = strings.TrimSuffix(word, ",")
		// One comma is a decimal mark. With a point or a second comma beside it, it could also part two lanes.
		word = strings.Replace(word, ",", ".", 1)
		_, err := strconv.ParseFloat(word, 64)
		value := read(word)
		isMissing := word == "?" || fact.Text(word) == ""
		if !isMissing && (err != nil || value == nil) {
			r.reject(title)
		}
		values = append(values, value)
	}
	return values
}

func (r *csvRow) measure(title string, read func(string) *float64) *float64 {
	values := r.measures(title, read)
	if len(values) > 1 {
		r.reject(title)
	}
	if len(values) == 0 {
		return nil
	}
	return values[0]
}

// thresholds reads the low alarm, the low warning, the high warning and the high alarm.
func (r *csvRow) thresholds(title string, read func(string) *float64) snapshot.Thresholds {
	values := r.measures(title, read)
	if len(values) == 4 {
		return snapshot.Thresholds{LowAlarm: values[0], LowWarning: values[1], HighWarning: values[2], HighAlarm: values[3]}
	}
	if len(values) > 0 {
		r.reject(title)
	}
	return snapshot.Thresholds{}
}

// markSaturated knows InfiniBand's narrow counters by their maximum, since the table has no column for a counter's width.
func markSaturated(c *snapshot.Counters) {
	for counter, bits := range map[*snapshot.Counter]uint8{
		&c.SymbolErrors: 16, &c.RxErrors: 16, &c.TxDiscards: 16, &c.LinkDowns: 8, &c.Recoveries: 8, &c.IntegrityErrors: 4,
	} {
		if counter.Value == 1<<bits-1 {
			counter.Bits, counter.Saturated = bits, true
		}
	}
}
