package switchos

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// eosModule files a module under its cage's first port. The inventory numbers cages, and a cage of several lanes
// has ports that end in a lane.
func eosModule(r *reader, cage, vendor, part, serial string) {
	if serial == "" {
		return
	}
	name := "Ethernet" + cage
	if fact.HasAny(part, "QSFP", "OSFP", "QDD", "-Q-", "-O-", "-D-", "40G", "100G", "200G", "400G", "800G") {
		name += "/1"
	}
	*r.Optic(name) = snapshot.Optic{Vendor: fact.Text(vendor), Part: fact.Text(part), Serial: fact.Text(serial)}
}

func eosInventoryTree(r *reader) {
	for _, slot := range r.root.find("xcvrSlots").members() {
		eosModule(r, slot.name, slot.text("mfgName"), slot.text("modelName"), slot.text("serialNum"))
	}
	r.System.Serial = r.root.find("systemInformation").text("serialNum")
}

var eosInventoryRow = pattern(`^([\d/]+) +(\S.*?) +(\S+) +(\S{6,})(?: +\S{1,4})?$`)

func eosInventory(r *reader) {
	slots := from(r.withTail(), "transceiver slots")
	for line := range strings.Lines(upTo(slots, "System has ")) {
		// Without the revision after it, a cut row's part number would be taken for its serial.
		cells := eosInventoryRow().FindStringSubmatch(strings.TrimSpace(line))
		if cells != nil && strings.HasSuffix(line, "\n") && !strings.Contains(line, "Not Present") {
			eosModule(r, cells[1], cells[2], cells[3], cells[4])
		}
	}
}

// eosOpticsTree reads the plain form, which has a lane for each port name, and the one that lists a port's channels.
func eosOpticsTree(r *reader) {
	r.empty = true
	for _, entry := range r.root.find("interfaces").members() {
		if entry.at("vendorSn") == nil && entry.at("rxPower") == nil && entry.at("parameters") == nil {
			continue
		}
		optic := r.Optic(entry.name)
		optic.Serial, optic.Type = entry.text("vendorSn"), entry.text("mediaType")
		optic.TemperatureC = fact.Float(entry.text("temperature", "parameters/temperature/channels/-"))
		optic.Lanes = []snapshot.Lane{{RxMW: fact.DBm(entry.text("rxPower")), TxMW: fact.DBm(entry.text("txPower"))}}
		for i, channel := range entry.at("parameters/rxPower/channels").members() {
			lane := fact.Lane(optic, i)
			lane.RxMW, lane.TxMW = fact.DBm(channel.value), fact.DBm(entry.text("parameters/txPower/channels/"+channel.name))
		}
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			t := entry.at("parameters/" + measure + "/threshold")
			if t == nil {
				t = entry.at("details/" + measure)
			}
			return limits(read, t.text("lowAlarm"), t.text("lowWarn"), t.text("highWarn"), t.text("highAlarm"))
		}
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("rxPower", fact.DBm), thresholds("txPower", fact.DBm)
		optic.TemperatureLimitsC = thresholds("temperature", fact.Float)
	}
}

func eosOptics(r *reader) {
	for words := range r.rows() {
		if len(words) >= 6 && isPort(words[0]) {
			optic := r.Optic(eosNames.long(words[0]))
			optic.TemperatureC = fact.Float(words[1])
			optic.Lanes = []snapshot.Lane{{TxMW: fact.DBm(words[4]), RxMW: fact.DBm(words[5])}}
		}
	}
}

// eosOpticLimits reads a table for each measure: its value, then high alarm, high warning, low alarm and low warning.
func eosOpticLimits(r *reader) {
	measure := ""
	for words := range r.rows() {
		if words[len(words)-1] == "Threshold" {
			measure = words[0]
		}
		// A value may be followed by an alarm's sign, or by the raw readout in brackets.
		words = slices.DeleteFunc(words, func(w string) bool { return strings.Trim(w, "+-") == "" || w[0] == '(' })
		if len(words) != 6 || !isPort(words[0]) {
			continue
		}
		optic, t := r.Optic(eosNames.long(words[0])), words[2:]
		switch measure {
		case "Temperature":
			optic.TemperatureC, optic.TemperatureLimitsC = fact.Float(words[1]), limits(fact.Float, t[2], t[3], t[1], t[0])
		case "Tx":
			fact.Lane(optic, 0).TxMW, optic.TxLimitsMW = fact.DBm(words[1]), limits(fact.DBm, t[2], t[3], t[1], t[0])
		case "Rx":
			fact.Lane(optic, 0).RxMW, optic.RxLimitsMW = fact.DBm(words[1]), limits(fact.DBm, t[2], t[3], t[1], t[0])
		}
	}
}
