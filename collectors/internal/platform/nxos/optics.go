package nxos

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func readOpticsTree(r *cli.Reader) {
	for _, entry := range r.Root.Each("ROW_interface") {
		name, state := entry.Text("interface"), entry.Text("sfp")
		if name == "" || state != "present" && state != "not present" {
			continue
		}
		optic := r.Optic(name)
		*optic = snapshot.Optic{
			Present: new(state == "present"), Type: entry.Text("type"), Vendor: entry.Text("name"),
			Part: entry.Text("partnum"), Serial: entry.Text("serialnum"),
		}
		lanes := entry.Each("ROW_lane")
		if len(lanes) == 0 {
			lanes = []*cli.Node{entry}
		}
		for i, lane := range lanes {
			*fact.Lane(optic, i) = snapshot.Lane{RxMW: fact.DBm(lane.Text("rx_pwr")), TxMW: fact.DBm(lane.Text("tx_pwr"))}
		}
		first := lanes[0]
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			return cli.Limits(
				read, first.Text(measure+"_alrm_lo"), first.Text(measure+"_warn_lo"),
				first.Text(measure+"_warn_hi"), first.Text(measure+"_alrm_hi"),
			)
		}
		optic.TemperatureC, optic.TemperatureLimitsC = fact.Float(first.Text("temperature")), thresholds("temp", fact.Float)
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("rx_pwr", fact.DBm), thresholds("tx_pwr", fact.DBm)
	}
}

var measuredValue = screen.Pattern(`N/A|-?\d+\.\d+`)

func readOptics(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Ethernet", portLine) {
		state := screen.After(b.Body, "transceiver is ", "sfp is ")
		if state != "present" && state != "not present" {
			continue
		}
		optic := r.Optic(b.Head[1])
		*optic = snapshot.Optic{
			Present: new(state == "present"), Type: screen.After(b.Body, "  type is "),
			Vendor: screen.After(b.Body, "  name is "),
			Part:   screen.After(b.Body, "  part number is "), Serial: screen.After(b.Body, "  serial number is "),
			WavelengthNM: fact.Amount(screen.After(b.Body, "transmitter wavelength is ")),
			LengthM:      fact.Amount(screen.After(b.Body, "for copper is ")),
		}
		lane := 0
		for line := range strings.Lines(b.Body) {
			line = strings.TrimSpace(line)
			if number, ok := strings.CutPrefix(line, "Lane Number:"); ok {
				lane = fact.Int(number) - 1
			}
			if !fact.StartsWithAny(line, "Temperature ", "Tx Power ", "Rx Power ") {
				continue
			}
			// The value, then high alarm, low alarm, high warning and low warning.
			v := measuredValue().FindAllString(line, -1)
			// A lane with no light has no value, and the sign of a low alarm.
			if len(v) == 5 && v[0] == "N/A" && strings.Contains(line, " -- ") {
				v[0] = "-inf"
			}
			switch {
			case len(v) != 5:
			case strings.HasPrefix(line, "Temperature"):
				optic.TemperatureC, optic.TemperatureLimitsC = fact.Float(v[0]), cli.Limits(fact.Float, v[2], v[4], v[3], v[1])
			case strings.HasPrefix(line, "Tx"):
				fact.Lane(optic, lane).TxMW, optic.TxLimitsMW = fact.DBm(v[0]), cli.Limits(fact.DBm, v[2], v[4], v[3], v[1])
			default:
				fact.Lane(optic, lane).RxMW, optic.RxLimitsMW = fact.DBm(v[0]), cli.Limits(fact.DBm, v[2], v[4], v[3], v[1])
			}
		}
	}
}
