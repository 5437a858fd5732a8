package eos

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// addModule files a module under its cage's first port. The inventory numbers cages, and a cage of several lanes
// has ports that end in a lane.
func addModule(r *cli.Reader, cage, vendor, part, serial string) {
	if serial == "" {
		return
	}
	name := "Ethernet" + cage
	if fact.HasAny(part, "QSFP", "OSFP", "QDD", "-Q-", "-O-", "-D-", "40G", "100G", "200G", "400G", "800G") {
		name += "/1"
	}
	*r.Optic(name) = snapshot.Optic{Vendor: fact.Text(vendor), Part: fact.Text(part), Serial: fact.Text(serial)}
}

func readInventoryTree(r *cli.Reader) {
	for _, slot := range r.Root.Find("xcvrSlots").Members() {
		addModule(r, slot.Name, slot.Text("mfgName"), slot.Text("modelName"), slot.Text("serialNum"))
	}
	r.System.Serial = r.Root.Find("systemInformation").Text("serialNum")
}

var inventoryRow = screen.Pattern(`^([\d/]+) +(\S.*?) +(\S+) +(\S{6,})(?: +\S{1,4})?$`)

func readInventory(r *cli.Reader) {
	slots := screen.From(r.WithTail(), "transceiver slots")
	for line := range strings.Lines(screen.UpTo(slots, "System has ")) {
		// Without the revision after it, a cut row's part number would be taken for its serial.
		cells := inventoryRow().FindStringSubmatch(strings.TrimSpace(line))
		if cells != nil && strings.HasSuffix(line, "\n") && !strings.Contains(line, "Not Present") {
			addModule(r, cells[1], cells[2], cells[3], cells[4])
		}
	}
}

// readOpticsTree reads the plain form, which has a lane for each port name, and the one that lists a port's channels.
func readOpticsTree(r *cli.Reader) {
	r.Empty = true
	for _, entry := range r.Root.Find("interfaces").Members() {
		if entry.At("vendorSn") == nil && entry.At("rxPower") == nil && entry.At("parameters") == nil {
			continue
		}
		optic := r.Optic(entry.Name)
		optic.Serial, optic.Type = entry.Text("vendorSn"), entry.Text("mediaType")
		optic.TemperatureC = fact.Float(entry.Text("temperature", "parameters/temperature/channels/-"))
		optic.Lanes = []snapshot.Lane{{RxMW: fact.DBm(entry.Text("rxPower")), TxMW: fact.DBm(entry.Text("txPower"))}}
		for i, channel := range entry.At("parameters/rxPower/channels").Members() {
			lane := fact.Lane(optic, i)
			lane.RxMW, lane.TxMW = fact.DBm(channel.Value), fact.DBm(entry.Text("parameters/txPower/channels/"+channel.Name))
		}
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			t := entry.At("parameters/" + measure + "/threshold")
			if t == nil {
				t = entry.At("details/" + measure)
			}
			return cli.Limits(read, t.Text("lowAlarm"), t.Text("lowWarn"), t.Text("highWarn"), t.Text("highAlarm"))
		}
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("rxPower", fact.DBm), thresholds("txPower", fact.DBm)
		optic.TemperatureLimitsC = thresholds("temperature", fact.Float)
	}
}

func readOptics(r *cli.Reader) {
	for words := range r.Rows() {
		if len(words) >= 6 && cli.IsPort(words[0]) {
			optic := r.Optic(names.Long(words[0]))
			optic.TemperatureC = fact.Float(words[1])
			optic.Lanes = []snapshot.Lane{{TxMW: fact.DBm(words[4]), RxMW: fact.DBm(words[5])}}
		}
	}
}

// readOpticLimits reads a table for each measure: its value, then high alarm, high warning, low alarm and low warning.
func readOpticLimits(r *cli.Reader) {
	measure := ""
	for words := range r.Rows() {
		if words[len(words)-1] == "Threshold" {
			measure = words[0]
		}
		// A value may be followed by an alarm's sign, or by the raw readout in brackets.
		words = slices.DeleteFunc(words, func(w string) bool { return strings.Trim(w, "+-") == "" || w[0] == '(' })
		if len(words) != 6 || !cli.IsPort(words[0]) {
			continue
		}
		optic, t := r.Optic(names.Long(words[0])), words[2:]
		switch measure {
		case "Temperature":
			optic.TemperatureC, optic.TemperatureLimitsC = fact.Float(words[1]), cli.Limits(fact.Float, t[2], t[3], t[1], t[0])
		case "Tx":
			fact.Lane(optic, 0).TxMW, optic.TxLimitsMW = fact.DBm(words[1]), cli.Limits(fact.DBm, t[2], t[3], t[1], t[0])
		case "Rx":
			fact.Lane(optic, 0).RxMW, optic.RxLimitsMW = fact.DBm(words[1]), cli.Limits(fact.DBm, t[2], t[3], t[1], t[0])
		}
	}
}
