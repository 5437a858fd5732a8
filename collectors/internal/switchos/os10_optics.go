package switchos

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var os10MediaRow = pattern(`(?m)^\s*(\d+/\d+/\d+) +(?:(Not Present)|\S+ +(\S.*?) +(\S+) +(?:true|false)) *$`)

func os10Media(r *reader) {
	for _, cells := range os10MediaRow().FindAllStringSubmatch(r.text, -1) {
		*r.Optic("ethernet" + cells[1]) = snapshot.Optic{Present: new(cells[2] == ""), Type: fact.Text(cells[3]), Serial: fact.Text(cells[4])}
	}
}

var (
	os10ModuleHeading = pattern(`(\d+/\d+/\d+) Serial Base ID fields$`)
	os10ModuleLine    = pattern(`^\S+(?: ?\d+/\d+/\d+)? +(.*?) *= +(.*)`)
)

// os10Optics reads lines such as "SFP1/1/1 Vendor SN = X". A lane's lines follow its "Channel" line.
func os10Optics(r *reader) {
	for _, b := range blocks(r.text, "Serial Base ID fields", os10ModuleHeading) {
		f, lanes := fields{}, []fields(nil)
		for line := range strings.Lines(b.body) {
			if cells := os10ModuleLine().FindStringSubmatch(strings.TrimSpace(line)); cells != nil {
				key := strings.ToLower(cells[1])
				if key == "channel" {
					lanes = append(lanes, fields{})
				}
				if f[key] = cells[2]; len(lanes) > 0 {
					lanes[len(lanes)-1][key] = cells[2]
				}
			}
		}
		optic := r.Optic("ethernet" + b.head[1])
		*optic = snapshot.Optic{Present: new(true), Serial: f.get("vendor sn")}
		// A copper cable measures nothing, and is printed with zeros and "no power" throughout.
		if fact.Amount(f.get("voltage")) == 0 {
			continue
		}
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			get := func(level string) string { return f.get(measure + " " + level + " threshold") }
			return limits(read, get("low alarm"), get("low warning"), get("high warning"), get("high alarm"))
		}
		optic.TemperatureC, optic.TemperatureLimitsC = fact.Float(f.get("temperature")), thresholds("temp", fact.Float)
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("rx power", fact.DBm), thresholds("tx power", fact.DBm)
		for i, lane := range lanes {
			*fact.Lane(optic, i) = snapshot.Lane{RxMW: os10Power(lane.get("rx power")), TxMW: os10Power(lane.get("tx power"))}
		}
	}
}

// os10Power is unknown for an exact zero, which stands in for a lane that was not measured.
func os10Power(s string) *float64 {
	switch {
	case s == "no power":
		return new(0.0)
	case strings.HasPrefix(s, "0.000000"):
		return nil
	}
	return fact.DBm(s)
}
