package huawei

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var (
	decimal  = screen.Pattern(`-?\d+\.\d+|-[Ii]nf`)
	laneWrap = screen.Pattern(`\)\s*\n\s+(-?\d+\.\d+ *\|)`)
)

func readOptics(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "information:", cli.ModuleHeading) {
		// Lanes come two to a line: "-1.20|-1.31 (Lane0|Lane1)". Units are spelled in several ways and encodings.
		f := screen.Fields{}
		for key, value := range screen.FieldsOf(laneWrap().ReplaceAllString(b.Body, ") $1")) {
			key = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(screen.UpTo(key, "(")), "default "), "current ")
			f[strings.Replace(key, "temperature ", "temp ", 1)] = value
		}
		optic := r.Optic(b.Head[1])
		*optic = snapshot.Optic{
			Type: f.Get("transceiver type"), Vendor: f.Get("vendor name", "manufacturer"),
			Part:         f.Get("vendor part number", "type"),
			Serial:       f.Get("manu. serial number", "vendorsn"),
			WavelengthNM: fact.Amount(f.Get("wavelength")), TemperatureC: fact.Float(f.Get("temperature")),
		}
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			return cli.Limits(
				read, f.Get(measure+" low threshold"), f.Get(measure+" low warning"),
				f.Get(measure+" high warning"), f.Get(measure+" high threshold"),
			)
		}
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("rx power", fact.DBm), thresholds("tx power", fact.DBm)
		optic.TemperatureLimitsC = thresholds("temp", fact.Float)
		for i, value := range decimal().FindAllString(f.Get("rx power"), -1) {
			fact.Lane(optic, i).RxMW = fact.DBm(value)
		}
		for i, value := range decimal().FindAllString(f.Get("tx power"), -1) {
			fact.Lane(optic, i).TxMW = fact.DBm(value)
		}
	}
}

var measureRow = screen.Pattern(`^(\S+\(\S+\))? *(-?\d+\.\d+)(?: *\(lane(\d+)\))?(?: +(-?\d+\.\d+) +(-?\d+\.\d+))?`)

// readDiagnosis reads a row for each measure, with its low and high alarm, and under it a row for each further lane.
func readDiagnosis(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "information:", cli.ModuleHeading) {
		optic, measure := r.Optic(b.Head[1]), ""
		for line := range strings.Lines(b.Body) {
			cells := measureRow().FindStringSubmatch(strings.TrimSpace(line))
			if cells == nil {
				continue
			}
			var alarms *snapshot.Thresholds
			read := fact.DBm
			measure = cmp.Or(cells[1], measure)
			switch {
			case strings.HasPrefix(measure, "TxPower"):
				fact.Lane(optic, fact.Int(cells[3])).TxMW, alarms = read(cells[2]), &optic.TxLimitsMW
			case strings.HasPrefix(measure, "RxPower"):
				fact.Lane(optic, fact.Int(cells[3])).RxMW, alarms = read(cells[2]), &optic.RxLimitsMW
			case strings.HasPrefix(measure, "Temp"):
				read = fact.Float
				optic.TemperatureC, alarms = read(cells[2]), &optic.TemperatureLimitsC
			}
			if alarms != nil && cells[4] != "" {
				*alarms = cli.Limits(read, cells[4], "", "", cells[5])
			}
		}
	}
}
