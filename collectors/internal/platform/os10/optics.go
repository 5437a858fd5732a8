package os10

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var mediaRow = screen.Pattern(`(?m)^\s*(\d+/\d+/\d+) +(?:(Not Present)|\S+ +(\S.*?) +(\S+) +(?:true|false)) *$`)

func readMedia(r *cli.Reader) {
	for _, cells := range mediaRow().FindAllStringSubmatch(r.Text, -1) {
		*r.Optic("ethernet" + cells[1]) = snapshot.Optic{
			Present: new(cells[2] == ""), Type: fact.Text(cells[3]), Serial: fact.Text(cells[4]),
		}
	}
}

var (
	moduleHeading = screen.Pattern(`(\d+/\d+/\d+) Serial Base ID fields$`)
	moduleLine    = screen.Pattern(`^\S+(?: ?\d+/\d+/\d+)? +(.*?) *= +(.*)`)
)

// readOptics reads lines such as "SFP1/1/1 Vendor SN = X". A lane's lines follow its "Channel" line.
func readOptics(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Serial Base ID fields", moduleHeading) {
		f, lanes := screen.Fields{}, []screen.Fields(nil)
		for line := range strings.Lines(b.Body) {
			if cells := moduleLine().FindStringSubmatch(strings.TrimSpace(line)); cells != nil {
				key := strings.ToLower(cells[1])
				if key == "channel" {
					lanes = append(lanes, screen.Fields{})
				}
				f[key] = cells[2]
				if len(lanes) > 0 {
					lanes[len(lanes)-1][key] = cells[2]
				}
			}
		}
		optic := r.Optic("ethernet" + b.Head[1])
		*optic = snapshot.Optic{Present: new(true), Serial: f.Get("vendor sn")}
		// A copper cable measures nothing, and is printed with zeros and "no power" throughout.
		if fact.Amount(f.Get("voltage")) == 0 {
			continue
		}
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			get := func(level string) string { return f.Get(measure + " " + level + " threshold") }
			return cli.Limits(read, get("low alarm"), get("low warning"), get("high warning"), get("high alarm"))
		}
		optic.TemperatureC, optic.TemperatureLimitsC = fact.Float(f.Get("temperature")), thresholds("temp", fact.Float)
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("rx power", fact.DBm), thresholds("tx power", fact.DBm)
		for i, lane := range lanes {
			*fact.Lane(optic, i) = snapshot.Lane{RxMW: readPower(lane.Get("rx power")), TxMW: readPower(lane.Get("tx power"))}
		}
	}
}

// readPower is unknown for an exact zero, which stands in for a lane that was not measured.
func readPower(s string) *float64 {
	switch {
	case s == "no power":
		return new(0.0)
	case strings.HasPrefix(s, "0.000000"):
		return nil
	}
	return fact.DBm(s)
}
