package junos

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func readOpticsTree(r *cli.Reader) {
	r.Empty = true
	for _, entry := range r.Root.Each("physical-interface") {
		name, all := entry.Text("name"), entry.At("optics-diagnostics")
		if name == "" || all == nil {
			continue
		}
		optic := r.Optic(name)
		optic.TemperatureC = fact.Float(all.Text("module-temperature"))
		thresholds := func(measure, unit string, read func(string) *float64) snapshot.Thresholds {
			get := func(level string) string { return all.Text(measure + level + "-threshold" + unit) }
			return cli.Limits(read, get("-low-alarm"), get("-low-warn"), get("-high-warn"), get("-high-alarm"))
		}
		optic.RxLimitsMW = thresholds("laser-rx-power", "-dbm", fact.DBm)
		optic.TxLimitsMW = thresholds("laser-tx-power", "-dbm", fact.DBm)
		optic.TemperatureLimitsC = thresholds("module-temperature", "", fact.Float)
		lanes := all.Each("optics-diagnostics-lane-values")
		if len(lanes) == 0 {
			lanes = []*cli.Node{all}
		}
		for i, lane := range lanes {
			*fact.Lane(optic, i) = snapshot.Lane{
				RxMW: fact.DBm(lane.Text("laser-rx-optical-power-dbm", "rx-signal-avg-optical-power-dbm")),
				TxMW: fact.DBm(lane.Text("laser-output-power-dbm")),
			}
		}
	}
}

var laneLine = screen.Pattern(`^Lane \d+$`)

func readOptics(r *cli.Reader) {
	power := func(s string) *float64 { return fact.DBm(screen.After(s, "/")) } // "1.267 mW / 1.03 dBm"
	for _, b := range screen.Blocks(r.Text, "Physical interface", portHeading) {
		f, optic := screen.FieldsOf(b.Body), r.Optic(b.Head[1])
		optic.TemperatureC = fact.Float(f.Get("module temperature"))
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			get := func(level string) string { return f.Get(measure + " " + level + " threshold") }
			return cli.Limits(read, get("low alarm"), get("low warning"), get("high warning"), get("high alarm"))
		}
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("laser rx power", power), thresholds("laser output power", power)
		optic.TemperatureLimitsC = thresholds("module temperature", fact.Float)
		lanes := screen.Blocks(b.Body, "Lane ", laneLine)
		if len(lanes) == 0 {
			lanes = []screen.Block{b}
		}
		for i, lane := range lanes {
			f := screen.FieldsOf(lane.Body)
			*fact.Lane(optic, i) = snapshot.Lane{
				RxMW: power(f.Get("laser receiver power", "receiver signal average optical power", "laser rx power")),
				TxMW: power(f.Get("laser output power")),
			}
		}
	}
}

// addModule files a module under the port that its place and its speed would name.
func addModule(r *cli.Reader, fpc, pic, cage, part, serial, description string) {
	prefix := "ge-"
	switch {
	case fact.HasAny(description, "QSFP", "OSFP", "CFP", "SFP28", "SFP56", "25G", "40G", "00G"):
		prefix = "et-"
	case fact.HasAny(description, "SFP+", "XFP", "10G"):
		prefix = "xe-"
	}
	if fpc != "" && pic != "" {
		*r.Optic(prefix + fpc + "/" + pic + "/" + cage) = snapshot.Optic{
			Present: new(true), Part: fact.Text(strings.TrimPrefix(part, "NON-JNPR")),
			Serial: fact.Text(serial), Type: fact.Text(description),
		}
	}
}

func readHardwareTree(r *cli.Reader) {
	chassis := r.Root.Find("chassis")
	r.System.Serial = chassis.Text("serial-number")
	var visit func(n *cli.Node, fpc, pic string)
	visit = func(n *cli.Node, fpc, pic string) {
		switch kind, number, _ := strings.Cut(n.Text("name"), " "); kind {
		case "FPC":
			fpc = number
		case "PIC":
			pic = number
		case "Xcvr":
			addModule(r, fpc, pic, number, n.Text("part-number"), n.Text("serial-number"), n.Text("description"))
		}
		for _, child := range n.Members() {
			visit(child, fpc, pic)
		}
	}
	visit(chassis, "", "")
}

var cageRow = screen.Pattern(`^\s*Xcvr (\d+) .*?(\d{3}-\d{6}|NON-JNPR) +(\S+) +(\S.*)`)

func readHardware(r *cli.Reader) {
	fpc, pic := "", ""
	for line := range strings.Lines(r.Text) {
		switch screen.Word(line, 0) {
		case "Chassis":
			r.System.Serial = cmp.Or(r.System.Serial, screen.Word(line, 1))
		case "FPC":
			fpc = screen.Word(line, 1)
		case "PIC":
			pic = screen.Word(line, 1)
		case "Xcvr":
			if cells := cageRow().FindStringSubmatch(line); cells != nil {
				addModule(r, fpc, pic, cells[1], cells[2], cells[3], cells[4])
			}
		}
	}
}
