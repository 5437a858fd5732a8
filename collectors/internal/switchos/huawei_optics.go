package switchos

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var (
	moduleHeading = pattern(`^(?:Port )?(\S+\d) (?:transceiver )?(?:diagnostic |manufacture )?information:`)
	decimal       = pattern(`-?\d+\.\d+`)
	laneWrap      = pattern(`\)\s*\n\s+(-?\d+\.\d+ *\|)`)
)

func huaweiOptics(r *reader) {
	for _, b := range blocks(r.text, "information:", moduleHeading) {
		// Lanes come two to a line: "-1.20|-1.31 (Lane0|Lane1)". Units are spelled in several ways and encodings.
		f := fields{}
		for key, value := range fieldsOf(laneWrap().ReplaceAllString(b.body, ") $1")) {
			key = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(upTo(key, "(")), "default "), "current ")
			f[strings.Replace(key, "temperature ", "temp ", 1)] = value
		}
		optic := r.Optic(b.head[1])
		*optic = snapshot.Optic{
			Type: f.get("transceiver type"), Vendor: f.get("vendor name", "manufacturer"), Part: f.get("vendor part number", "type"),
			Serial: f.get("manu. serial number", "vendorsn"), WavelengthNM: fact.Amount(f.get("wavelength")), TemperatureC: fact.Float(f.get("temperature")),
		}
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			return limits(read, f.get(measure+" low threshold"), f.get(measure+" low warning"), f.get(measure+" high warning"), f.get(measure+" high threshold"))
		}
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("rx power", fact.DBm), thresholds("tx power", fact.DBm)
		optic.TemperatureLimitsC = thresholds("temp", fact.Float)
		for i, value := range decimal().FindAllString(f.get("rx power"), -1) {
			fact.Lane(optic, i).RxMW = fact.DBm(value)
		}
		for i, value := range decimal().FindAllString(f.get("tx power"), -1) {
			fact.Lane(optic, i).TxMW = fact.DBm(value)
		}
	}
}

var huaweiMeasure = pattern(`^(\S+\(\S+\))? *(-?\d+\.\d+)(?: *\(lane(\d+)\))?(?: +(-?\d+\.\d+) +(-?\d+\.\d+))?`)

// huaweiDiagnosis reads a row for each measure, with its low and high alarm, and under it a row for each further lane.
func huaweiDiagnosis(r *reader) {
	for _, b := range blocks(r.text, "information:", moduleHeading) {
		optic, measure := r.Optic(b.head[1]), ""
		for line := range strings.Lines(b.body) {
			cells := huaweiMeasure().FindStringSubmatch(strings.TrimSpace(line))
			if cells == nil {
				continue
			}
			var alarms *snapshot.Thresholds
			read := fact.DBm
			switch measure = cmp.Or(cells[1], measure); {
			case strings.HasPrefix(measure, "TxPower"):
				fact.Lane(optic, fact.Int(cells[3])).TxMW, alarms = read(cells[2]), &optic.TxLimitsMW
			case strings.HasPrefix(measure, "RxPower"):
				fact.Lane(optic, fact.Int(cells[3])).RxMW, alarms = read(cells[2]), &optic.RxLimitsMW
			case strings.HasPrefix(measure, "Temp"):
				read = fact.Float
				optic.TemperatureC, alarms = read(cells[2]), &optic.TemperatureLimitsC
			}
			if alarms != nil && cells[4] != "" {
				*alarms = limits(read, cells[4], "", "", cells[5])
			}
		}
	}
}
