package comware

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func readOptics(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "information:", cli.ModuleHeading) {
		f, optic := screen.FieldsOf(b.Body), r.Optic(b.Head[1])
		if strings.Contains(b.Body, "transceiver is absent") {
			optic.Present = new(false)
			continue
		}
		optic.Type, optic.Vendor = cmp.Or(f.Get("transceiver type"), optic.Type), cmp.Or(f.Get("vendor name"), optic.Vendor)
		optic.Part = cmp.Or(f.Get("part number", "ordering name"), optic.Part)
		optic.Serial = cmp.Or(f.Get("manu. serial number", "serial number"), optic.Serial)
		optic.WavelengthNM = cmp.Or(fact.Amount(f.Get("wavelength(nm)")), optic.WavelengthNM)
		readDiagnosis(optic, b.Body)
	}
}

var columnTitle = screen.Pattern(`(?i)temp|voltage|bias|rx power|tx power|channel|total \w+ \w+`)

// readDiagnosis reads small tables by their headings. A module of several lanes has a row for each.
func readDiagnosis(optic *snapshot.Optic, body string) {
	var titles []string
	section, lane := "", 0
	for line := range strings.Lines(strings.ToLower(body)) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
			continue
		case strings.Contains(line, ":"):
			section, titles = words[0], nil
			continue
		case strings.Contains(line, "("):
			titles = columnTitle().FindAllString(line, -1)
			continue
		}
		level := ""
		if words[0] == "high" || words[0] == "low" {
			level, words = words[0], words[1:]
		}
		if len(words) != len(titles) {
			continue
		}
		cell := func(title string) string {
			if i := slices.Index(titles, title); i >= 0 {
				return words[i]
			}
			return ""
		}
		temperature, rx, tx := fact.Float(cell("temp")), fact.DBm(cell("rx power")), fact.DBm(cell("tx power"))
		if section == "current" {
			optic.TemperatureC = cmp.Or(temperature, optic.TemperatureC)
			if slices.Contains(titles, "rx power") {
				*fact.Lane(optic, lane) = snapshot.Lane{RxMW: rx, TxMW: tx}
				lane++
			}
			continue
		}
		setLimit(&optic.TemperatureLimitsC, section+" "+level, temperature)
		setLimit(&optic.RxLimitsMW, section+" "+level, rx)
		setLimit(&optic.TxLimitsMW, section+" "+level, tx)
	}
}

func setLimit(t *snapshot.Thresholds, which string, value *float64) {
	switch which {
	case "alarm low":
		t.LowAlarm = cmp.Or(value, t.LowAlarm)
	case "warning low":
		t.LowWarning = cmp.Or(value, t.LowWarning)
	case "warning high":
		t.HighWarning = cmp.Or(value, t.HighWarning)
	case "alarm high":
		t.HighAlarm = cmp.Or(value, t.HighAlarm)
	}
}
