package onyx

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// These commands leave "Eth" out of a port's name.
var (
	moduleHeading       = screen.Pattern(`(?m)^ *Port (\d[\d/]*) state:? *$`)
	measurementsHeading = screen.Pattern(`^Port (\d[\d/]*) transceiver diagnostic data:`)
	lanePower           = screen.Pattern(`(?m)^\s*(?:Ch(\d+) +)?([RT])x Power\s*:.* mW / (.*)`)
)

func isAbsent(body string) bool {
	return fact.HasAny(strings.ToLower(body), "not present", "not plugged", "unplugged")
}

func readModules(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Port ", moduleHeading) {
		f, optic := screen.FieldsOf(b.Body), r.Optic("Eth"+b.Head[1])
		switch {
		case isAbsent(b.Body):
			optic.Present = new(false)
		case f.Has("vendor", "part number", "serial number"):
			kind, standard := known(f.Get("cable/module type")), known(f.Get("ethernet speed and type"))
			*optic = snapshot.Optic{
				Present: new(true), Type: standard, Media: fact.Media(kind),
				Vendor: known(f.Get("vendor")), Part: known(f.Get("part number")), Serial: known(f.Get("serial number")),
				// A "supported cable length" is the module's reach, and not the length of a cable.
				LengthM: fact.Amount(f.Get("cable length")),
			}
		case !r.MayStopIn(b):
			r.BadRow = b.Head[0]
		}
	}
}

func readMeasurements(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Port ", measurementsHeading) {
		f, optic := screen.FieldsOf(b.Body), r.Optic("Eth"+b.Head[1])
		// A power is given twice, as in "0.5012 mW / -3.00 dBm".
		power := func(value string) *float64 { return fact.DBm(screen.After(value, "mW /")) }
		alarms := func(measure string, read func(string) *float64) snapshot.Thresholds {
			return cli.Limits(read, f.Get("low "+measure+" alarm thresh"), "", "", f.Get("hi "+measure+" alarm thresh"))
		}
		optic.TemperatureC, optic.TemperatureLimitsC = fact.Float(f.Get("temperature")), alarms("temp", fact.Float)
		optic.RxLimitsMW, optic.TxLimitsMW = alarms("rx power", power), alarms("tx power", power)
		for _, cells := range lanePower().FindAllStringSubmatch(b.Body, -1) {
			lane := fact.Lane(optic, max(fact.Int(cells[1])-1, 0))
			if cells[2] == "R" {
				lane.RxMW = fact.DBm(cells[3])
			} else {
				lane.TxMW = fact.DBm(cells[3])
			}
		}
		measuresNothing := isAbsent(b.Body) || fact.HasAny(b.Body, "No Diagnostic Data", "Non present")
		if len(optic.Lanes) == 0 && strings.Contains(b.Body, "dBm") && !measuresNothing && !r.MayStopIn(b) {
			r.BadRow = b.Head[0]
		}
	}
}
