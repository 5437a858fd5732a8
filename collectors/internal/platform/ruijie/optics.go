package ruijie

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var (
	moduleHeading = screen.Pattern(`^=+Interface (` + portShape + `) *=+$`)
	// A value carries the module's verdict, as in "-40.00(alarm)[AP]".
	measurement = screen.Pattern(`^(?:-?[\d.]+|-inf|N/?A)(?:\(\w+\))?(?:\[\w+\])?$`)
)

func readOptics(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "=Interface ", moduleHeading) {
		f, remarks := screen.FieldsOf(b.Body), strings.ToLower(b.Body)
		optic := r.Optic(names.Long(b.Head[1]))
		*optic = snapshot.Optic{
			Type: fact.Text(f.Get("transceiver type")), WavelengthNM: fact.Amount(f.Get("wavelength(nm)")),
			Vendor: fact.Text(f.Get("vendor name")), Part: fact.Text(f.Get("vendor part number")),
			Serial: fact.Text(f.Get("vendor serial number")),
		}
		switch {
		case f.Has("transceiver type", "vendor name", "vendor serial number"), strings.Contains(remarks, "temp(celsius)"):
			optic.Present = new(true)
		case strings.Contains(remarks, "absent"):
			optic.Present = new(false)
		case fact.HasAny(remarks, "n't support", "not support"), r.MayStopIn(b):
		case strings.TrimSpace(remarks) != "":
			r.BadRow = b.Body
		}
		readMeasurements(r, optic, b.Body)
	}
}

// readMeasurements reads the row of temperature, voltage, bias, received and sent power.
// A further lane is taken to have a row of the last three, which no capture confirms. Any other row is reported.
func readMeasurements(r *cli.Reader, optic *snapshot.Optic, body string) {
	const wholeRow, laneRow = 5, 3
	header, rows, _ := strings.Cut(screen.From(body, "Temp(Celsius)"), "\n")
	received := strings.Index(header, "RX power(dBm)")
	receivedFirst := received >= 0 && received < strings.Index(header, "TX power(dBm)")
	for line := range strings.Lines(rows) {
		cells := strings.Fields(line)
		if len(cells) == 0 || strings.HasSuffix(cells[len(cells)-1], ":") {
			return
		}
		understood := receivedFirst && (len(cells) == wholeRow || len(cells) == laneRow)
		for _, cell := range cells {
			understood = understood && measurement().MatchString(cell)
		}
		if !understood {
			r.BadRow = line
			return
		}
		if len(cells) == wholeRow && optic.TemperatureC == nil {
			optic.TemperatureC = fact.Float(cells[0])
		}
		powers := cells[len(cells)-2:]
		*fact.Lane(optic, len(optic.Lanes)) = snapshot.Lane{RxMW: fact.DBm(powers[0]), TxMW: fact.DBm(powers[1])}
	}
}
