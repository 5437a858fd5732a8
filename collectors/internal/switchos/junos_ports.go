package switchos

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// junosAgo reads "2026-01-02 03:04:05 UTC (1w2d 03:04 ago)".
func junosAgo(flapped string) *int64 { return fact.Seconds(after(flapped, "(")) }

// junosShut names the protection that has shut a port. Its argument gives an error's state by the name in the tree and in the text.
func junosShut(state func(leaf, label string) string) string {
	for _, guard := range [][2]string{{"bpdu-error", "BPDU Error"}, {"ld-pdu-error", "Loop Detect PDU Error"}, {"eth-switch-error", "Ethernet-Switching Error"}} {
		if value := state(guard[0], guard[1]); value != "" && !strings.EqualFold(value, "none") {
			return "error-disabled: " + guard[1]
		}
	}
	return ""
}

func junosPortsTree(r *reader) {
	for _, entry := range r.root.each("physical-interface") {
		name := entry.text("name")
		if name == "" {
			continue
		}
		port := r.Port(name)
		port.Admin, port.Oper = fact.Status(entry.text("admin-status")), fact.Status(entry.text("oper-status"))
		port.Description, port.MAC = entry.text("description"), fact.MAC(entry.text("current-physical-address"))
		port.Index, port.MTU = fact.Int(entry.text("snmp-index")), fact.Int(entry.text("mtu"))
		port.SpeedMbps = cmp.Or(fact.Speed(entry.text("speed")), fact.Speed(entry.text("ethernet-autonegotiation/link-partner-speed")))
		port.FEC = fact.FEC(entry.any("enabled_fec_mode"))
		detail := r.Detail(name)
		detail.LastChangeSeconds, detail.LAG = junosAgo(entry.text("interface-flapped")), upTo(entry.any("ae-bundle-name"), ".")
		var alarms []string
		for _, alarm := range entry.at("active-defects/interface-alarms").members() {
			if alarm.name != "alarm-not-present" {
				alarms = append(alarms, strings.TrimPrefix(alarm.name, "ethernet-alarm-"))
			}
		}
		r.whyDown(name, cmp.Or(junosShut(func(leaf, _ string) string { return entry.text(leaf) }), strings.Join(alarms, ", ")))
		for _, address := range entry.each("interface-address") {
			if local, length := address.text("ifa-local"), after(address.text("ifa-destination"), "/"); length != "" && !strings.HasPrefix(local, "fe80:") {
				r.address(name, local+"/"+length)
			}
		}
		junosCountersTree(r.Counters(name), entry)
	}
}

func junosCountersTree(c *snapshot.Counters, entry *node) {
	in, out, fec := entry.at("input-error-list"), entry.at("output-error-list"), entry.at("ethernet-fec-statistics")
	*c = snapshot.Counters{
		RxBytes: entry.count("traffic-statistics/input-bytes"), TxBytes: entry.count("traffic-statistics/output-bytes"),
		RxErrors: in.count("input-errors"), TxErrors: out.count("output-errors"),
		RxDiscards: in.count("input-drops"), TxDiscards: out.count("output-drops"),
		CRCErrors: entry.count("ethernet-mac-statistics/input-crc-errors"), SymbolErrors: entry.count("ethernet-mac-statistics/input-code-violations"),
		FECCorrected: fec.count("fec_ccw_count"), FECUncorrectable: fec.count("fec_nccw_count"), PreFECBER: fact.Ratio(entry.any("pre-fec-ber")),
		Transitions: out.count("carrier-transitions"), Epoch: epoch(entry.text("statistics-cleared")),
	}
	for _, p := range entry.each("ethernet-mac-pfc-statistics") {
		fact.AddPauses(c, fact.Int(p.text("mac-pfc-dot1p")), p.text("input-mac-pfc-frames"), p.text("output-mac-pfc-frames"))
	}
	for _, bin := range entry.each("ethernet-fechistogram-statistics") {
		if fact.Int(bin.text("bin-num")) == len(c.FECHistogram) {
			c.FECHistogram = append(c.FECHistogram, bin.count("sym-live-err").Value+bin.count("sym-harvest-err").Value)
		}
	}
}

var (
	junosPortHeading = pattern(`^Physical interface: ([^\s,]+)(?: *, (Enabled|Administratively down|Disabled), Physical link is (\w+))?`)
	junosPFCRow      = pattern(`Priority : +([0-7]) +(\d+) +(\d+)`)
)

func junosPorts(r *reader) {
	for _, b := range blocks(r.text, "Physical interface", junosPortHeading) {
		name := b.head[1]
		description, body := takeDescription(upTo(b.body, "Logical interface "))
		port := r.Port(name)
		port.Admin, port.Oper, port.Description = fact.Status(b.head[2]), fact.Status(b.head[3]), description
		port.MAC, port.Index = fact.MAC(item(body, "Current address")), fact.Int(item(body, "SNMP ifIndex"))
		port.MTU, port.SpeedMbps = fact.Int(item(body, " MTU:")), fact.Speed(item(body, " Speed:"))
		port.FEC = fact.FEC(item(body, "Ethernet FEC Mode"))
		detail := r.Detail(name)
		detail.LastChangeSeconds, detail.LAG = junosAgo(after(body, "Last flapped")), upTo(item(b.body, "AE bundle"), ".")
		defects := strings.TrimLeft(after(body, "Active defects"), ": ")
		r.whyDown(name, cmp.Or(junosShut(func(_, label string) string { return item(body, label) }), strings.TrimPrefix(defects, "None")))
		count := func(text, label string) snapshot.Counter { return fact.Count(word(item(text, label), 0)) }
		in, out := upTo(from(body, "Input errors:\n"), "Output errors:"), from(body, "Output errors:\n")
		c := r.Counters(name)
		*c = snapshot.Counters{
			RxBytes: count(body, "Input  bytes"), TxBytes: count(body, "Output bytes"),
			RxErrors: count(in, " Errors:"), TxErrors: count(out, " Errors:"), RxDiscards: count(in, " Drops:"), TxDiscards: count(out, " Drops:"),
			CRCErrors: count(body, "CRC/Align errors"), SymbolErrors: count(body, "Code violations"),
			FECCorrected: count(body, "FEC Corrected Errors"), FECUncorrectable: count(body, "FEC Uncorrected Errors"),
			PreFECBER:   fact.Ratio(item(body, "Pre-FEC BER")),
			Transitions: count(body, "Carrier transitions"), Epoch: epoch(after(body, "Statistics last cleared:")),
		}
		for _, p := range junosPFCRow().FindAllStringSubmatch(from(body, "Priority Flow Control"), priorities) {
			fact.AddPauses(c, fact.Int(p[1]), p[2], p[3])
		}
	}
}

func junosTerse(r *reader) {
	for words := range r.rows() {
		if len(words) < 3 || !isPort(words[0]) {
			continue
		}
		if name, _, isUnit := strings.Cut(words[0], "."); !isUnit {
			port := r.Port(name)
			port.Admin, port.Oper = fact.Status(words[1]), fact.Status(words[2])
		} else if len(words) > 5 && words[3] == "aenet" {
			r.Detail(name).LAG = strings.Clone(upTo(words[5], "."))
		}
	}
}

func junosLACPTree(r *reader) {
	for _, lag := range r.root.each("lacp-interface-information") {
		for _, member := range lag.each("lag-lacp-protocol") {
			if name := member.text("name"); name != "" {
				r.member(name, lag.text("lag-lacp-header/aggregate-name"), strings.Contains(member.text("lacp-mux-state"), "distributing"))
			}
		}
	}
	r.empty = true
}

// junosVLANs reads a line for each unit, and under it a line for each of its VLANs.
func junosVLANs(r *reader) {
	access := ""
	for words := range r.rows() {
		untagged := words[len(words)-1] == "untagged"
		if name, _, isUnit := strings.Cut(words[0], "."); isUnit && isPort(words[0]) {
			if access = ""; untagged {
				access = name
			}
		} else if access != "" && untagged && len(words) > 2 && isNumber(words[1]) {
			r.Detail(access).AccessVLAN = fact.Int(words[1])
		}
	}
	r.empty = true
}

func junosOpticsTree(r *reader) {
	r.empty = true
	for _, entry := range r.root.each("physical-interface") {
		name, all := entry.text("name"), entry.at("optics-diagnostics")
		if name == "" || all == nil {
			continue
		}
		optic := r.Optic(name)
		optic.TemperatureC = fact.Float(all.text("module-temperature"))
		thresholds := func(measure, unit string, read func(string) *float64) snapshot.Thresholds {
			get := func(level string) string { return all.text(measure + level + "-threshold" + unit) }
			return limits(read, get("-low-alarm"), get("-low-warn"), get("-high-warn"), get("-high-alarm"))
		}
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("laser-rx-power", "-dbm", fact.DBm), thresholds("laser-tx-power", "-dbm", fact.DBm)
		optic.TemperatureLimitsC = thresholds("module-temperature", "", fact.Float)
		lanes := all.each("optics-diagnostics-lane-values")
		if len(lanes) == 0 {
			lanes = []*node{all}
		}
		for i, lane := range lanes {
			*fact.Lane(optic, i) = snapshot.Lane{
				RxMW: fact.DBm(lane.text("laser-rx-optical-power-dbm", "rx-signal-avg-optical-power-dbm")), TxMW: fact.DBm(lane.text("laser-output-power-dbm")),
			}
		}
	}
}

var junosLaneLine = pattern(`^Lane \d+$`)

func junosOptics(r *reader) {
	power := func(s string) *float64 { return fact.DBm(after(s, "/")) } // "1.267 mW / 1.03 dBm"
	for _, b := range blocks(r.text, "Physical interface", junosPortHeading) {
		f, optic := fieldsOf(b.body), r.Optic(b.head[1])
		optic.TemperatureC = fact.Float(f.get("module temperature"))
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			get := func(level string) string { return f.get(measure + " " + level + " threshold") }
			return limits(read, get("low alarm"), get("low warning"), get("high warning"), get("high alarm"))
		}
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("laser rx power", power), thresholds("laser output power", power)
		optic.TemperatureLimitsC = thresholds("module temperature", fact.Float)
		lanes := blocks(b.body, "Lane ", junosLaneLine)
		if len(lanes) == 0 {
			lanes = []block{b}
		}
		for i, lane := range lanes {
			f := fieldsOf(lane.body)
			*fact.Lane(optic, i) = snapshot.Lane{
				RxMW: power(f.get("laser receiver power", "receiver signal average optical power", "laser rx power")), TxMW: power(f.get("laser output power")),
			}
		}
	}
}

// junosModule files a module under the port that its place and its speed would name.
func junosModule(r *reader, fpc, pic, cage, part, serial, description string) {
	prefix := "ge-"
	switch {
	case fact.HasAny(description, "QSFP", "OSFP", "CFP", "SFP28", "SFP56", "25G", "40G", "00G"):
		prefix = "et-"
	case fact.HasAny(description, "SFP+", "XFP", "10G"):
		prefix = "xe-"
	}
	if fpc != "" && pic != "" {
		*r.Optic(prefix + fpc + "/" + pic + "/" + cage) = snapshot.Optic{
			Present: new(true), Part: fact.Text(strings.TrimPrefix(part, "NON-JNPR")), Serial: fact.Text(serial), Type: fact.Text(description),
		}
	}
}

func junosHardwareTree(r *reader) {
	chassis := r.root.find("chassis")
	r.System.Serial = chassis.text("serial-number")
	var visit func(n *node, fpc, pic string)
	visit = func(n *node, fpc, pic string) {
		switch kind, number, _ := strings.Cut(n.text("name"), " "); kind {
		case "FPC":
			fpc = number
		case "PIC":
			pic = number
		case "Xcvr":
			junosModule(r, fpc, pic, number, n.text("part-number"), n.text("serial-number"), n.text("description"))
		}
		for _, child := range n.members() {
			visit(child, fpc, pic)
		}
	}
	visit(chassis, "", "")
}

var junosCageRow = pattern(`^\s*Xcvr (\d+) .*?(\d{3}-\d{6}|NON-JNPR) +(\S+) +(\S.*)`)

func junosHardware(r *reader) {
	fpc, pic := "", ""
	for line := range strings.Lines(r.text) {
		switch word(line, 0) {
		case "Chassis":
			r.System.Serial = cmp.Or(r.System.Serial, word(line, 1))
		case "FPC":
			fpc = word(line, 1)
		case "PIC":
			pic = word(line, 1)
		case "Xcvr":
			if cells := junosCageRow().FindStringSubmatch(line); cells != nil {
				junosModule(r, fpc, pic, cells[1], cells[2], cells[3], cells[4])
			}
		}
	}
}
