package yang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// plug is a port's claim on a module, and on some of its channels if the cage is broken out.
type plug struct {
	port     string
	channels []string
}

func (r *interpreter) openConfigOptics() {
	byModule, byCage := map[string][]plug{}, map[string][]plug{}
	for _, entry := range r.root.each("interfaces/interface") {
		p := plug{port: entry.text("name")}
		if p.port == "" {
			continue
		}
		for _, channel := range entry.each("state/physical-channel") {
			p.channels = append(p.channels, channel.value)
		}
		if module := entry.text("state/transceiver"); module != "" {
			byModule[module] = append(byModule[module], p)
		} else if cage := entry.text("state/hardware-port"); cage != "" {
			byCage[cage] = append(byCage[cage], p)
		}
		if optics := entry.at("optics"); optics != nil {
			r.junosOptic(p.port, optics)
		}
	}
	for _, part := range r.root.each("components/component") {
		name := part.text("name")
		if part.at("transceiver").empty() || name == "" {
			continue
		}
		plugs := byModule[name]
		if plugs == nil {
			plugs = byCage[part.text("state/parent")]
		}
		if plugs == nil {
			// EOS says "Ethernet49 transceiver", and SONiC the port's name. Other names are no port's.
			if port := strings.TrimSuffix(name, " transceiver"); fact.StartsWithAny(strings.ToLower(port), "eth", "swp") {
				plugs = []plug{{port: port}}
			}
		}
		for _, p := range plugs {
			r.openConfigOptic(p, part)
		}
	}
}

func (r *interpreter) openConfigOptic(p plug, part *node) {
	optic, module := r.Optic(p.port), part.at("transceiver")
	state := module.at("state")
	if present := state.word("present"); present != "" {
		optic.Present = new(present == "PRESENT")
		if !*optic.Present {
			return
		}
	}
	optic.Vendor = fact.Text(cmp.Or(state.text("vendor"), part.text("state/mfg-name")))
	optic.Part = fact.Text(cmp.Or(state.text("vendor-part"), part.text("state/part-no")))
	optic.Serial = fact.Text(cmp.Or(part.text("state/serial-no"), state.text("serial-no", "serial-number")))
	if kind := state.word("ethernet-pmd", "display-name"); kind != "ETH_UNDEFINED" {
		optic.Type = fact.Text(strings.TrimPrefix(kind, "ETH_"))
	}
	optic.LengthM = fact.Amount(state.text("cable-length"))
	optic.TemperatureC = cmp.Or(fact.Float(part.text("state/temperature/instant")), optic.TemperatureC)

	channels := slices.Clone(module.each("physical-channels/channel"))
	slices.SortStableFunc(channels, func(a, b *node) int { return fact.Int(a.text("index")) - fact.Int(b.text("index")) })
	if p.channels != nil {
		channels = slices.DeleteFunc(channels, func(c *node) bool { return !slices.Contains(p.channels, c.text("index")) })
	}
	if len(channels) == 0 {
		channels = []*node{module}
	}
	for i, channel := range channels {
		lane := fact.Lane(optic, i)
		lane.RxMW = cmp.Or(fact.DBm(channel.text("state/input-power/instant")), lane.RxMW)
		lane.TxMW = cmp.Or(fact.DBm(channel.text("state/output-power/instant")), lane.TxMW)
	}
	for _, threshold := range module.each("thresholds/threshold") {
		set := func(limits *snapshot.Thresholds, measure string, read func(string) *float64) {
			low, high := read(threshold.text("state/"+measure+"-lower")), read(threshold.text("state/"+measure+"-upper"))
			switch threshold.word("severity") {
			case "CRITICAL", "MAJOR":
				limits.LowAlarm, limits.HighAlarm = low, high
			case "WARNING", "MINOR":
				limits.LowWarning, limits.HighWarning = low, high
			}
		}
		set(&optic.RxLimitsMW, "input-power", fact.DBm)
		set(&optic.TxLimitsMW, "output-power", fact.DBm)
		set(&optic.TemperatureLimitsC, "module-temperature", fact.Float)
	}
	c := r.Counters(p.port)
	c.FECCorrected = cmp.Or(c.FECCorrected, state.count("fec-corrected-blocks"))
	c.FECUncorrectable = cmp.Or(c.FECUncorrectable, state.count("fec-uncorrectable-blocks", "fec-uncorrectable-words"))
	c.PreFECBER = cmp.Or(c.PreFECBER, fact.Ratio(state.text("pre-fec-ber/instant")))
}

// limits reads the four thresholds of a measure, whose leaves leaf names from "low" or "high" and "alarm" or "warning".
func limits(n *node, read func(string) *float64, leaf func(side, level string) string) snapshot.Thresholds {
	return snapshot.Thresholds{
		LowAlarm: read(n.text(leaf("low", "alarm"))), LowWarning: read(n.text(leaf("low", "warning"))),
		HighWarning: read(n.text(leaf("high", "warning"))), HighAlarm: read(n.text(leaf("high", "alarm"))),
	}
}

// junosOptic reads Junos's own optics sensor.
func (r *interpreter) junosOptic(port string, optics *node) {
	leaf := func(measure, unit string) func(side, level string) string {
		return func(side, level string) string { return measure + "_" + side + "_" + level + "_threshold" + unit }
	}
	optic := r.Optic(port)
	optic.TemperatureC = fact.Float(optics.text("module_temp"))
	optic.TemperatureLimitsC = limits(optics, fact.Float, leaf("module_temp", ""))
	optic.RxLimitsMW = limits(optics, fact.DBm, leaf("laser_rx_power", "_dbm"))
	optic.TxLimitsMW = limits(optics, fact.DBm, leaf("laser_output_power", "_dbm"))
	for _, entry := range optics.each("lanediags/lane") {
		lane := fact.Lane(optic, fact.Int(entry.text("lane_number")))
		lane.RxMW = fact.DBm(entry.text("lane_laser_receiver_power_dbm"))
		lane.TxMW = fact.DBm(entry.text("lane_laser_output_power_dbm"))
	}
}
