package junos

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// secondsSinceFlap reads "2026-01-02 03:04:05 UTC (1w2d 03:04 ago)".
func secondsSinceFlap(flapped string) *int64 { return fact.Seconds(screen.After(flapped, "(")) }

// protections are the errors for which Junos shuts a port, by their names in the tree and in the text.
var protections = []struct{ leaf, label string }{
	{"bpdu-error", "BPDU Error"}, {"ld-pdu-error", "Loop Detect PDU Error"}, {"eth-switch-error", "Ethernet-Switching Error"},
}

// shutBy names the protection that has shut a port. Its argument looks up the state of one.
func shutBy(state func(leaf, label string) string) string {
	for _, p := range protections {
		if value := state(p.leaf, p.label); value != "" && !strings.EqualFold(value, "none") {
			return "error-disabled: " + p.label
		}
	}
	return ""
}

func readPortsTree(r *cli.Reader) {
	for _, entry := range r.Root.Each("physical-interface") {
		name := entry.Text("name")
		if name == "" {
			continue
		}
		port := r.Port(name)
		port.Admin, port.Oper = fact.Status(entry.Text("admin-status")), fact.Status(entry.Text("oper-status"))
		port.Description, port.MAC = entry.Text("description"), fact.MAC(entry.Text("current-physical-address"))
		port.Index, port.MTU = fact.Int(entry.Text("snmp-index")), fact.Int(entry.Text("mtu"))
		port.SpeedMbps = cmp.Or(
			fact.Speed(entry.Text("speed")), fact.Speed(entry.Text("ethernet-autonegotiation/link-partner-speed")),
		)
		port.FEC = fact.FEC(entry.FirstValue("enabled_fec_mode"))
		detail := r.Detail(name)
		detail.LastChangeSeconds = secondsSinceFlap(entry.Text("interface-flapped"))
		detail.LAG = screen.UpTo(entry.FirstValue("ae-bundle-name"), ".")
		var alarms []string
		for _, alarm := range entry.At("active-defects/interface-alarms").Members() {
			if alarm.Name != "alarm-not-present" {
				alarms = append(alarms, strings.TrimPrefix(alarm.Name, "ethernet-alarm-"))
			}
		}
		r.SetWhyDown(name, cmp.Or(shutBy(func(leaf, _ string) string { return entry.Text(leaf) }), strings.Join(alarms, ", ")))
		for _, address := range entry.Each("interface-address") {
			local, length := address.Text("ifa-local"), screen.After(address.Text("ifa-destination"), "/")
			if length != "" && !strings.HasPrefix(local, "fe80:") {
				r.AddAddress(name, local+"/"+length)
			}
		}
		readCountersTree(r.Counters(name), entry)
	}
}

func readCountersTree(c *snapshot.Counters, entry *cli.Node) {
	in, out, fec := entry.At("input-error-list"), entry.At("output-error-list"), entry.At("ethernet-fec-statistics")
	*c = snapshot.Counters{
		RxBytes: entry.Count("traffic-statistics/input-bytes"), TxBytes: entry.Count("traffic-statistics/output-bytes"),
		RxErrors: in.Count("input-errors"), TxErrors: out.Count("output-errors"),
		RxDiscards: in.Count("input-drops"), TxDiscards: out.Count("output-drops"),
		CRCErrors:    entry.Count("ethernet-mac-statistics/input-crc-errors"),
		SymbolErrors: entry.Count("ethernet-mac-statistics/input-code-violations"),
		FECCorrected: fec.Count("fec_ccw_count"), FECUncorrectable: fec.Count("fec_nccw_count"),
		PreFECBER:   fact.Ratio(entry.FirstValue("pre-fec-ber")),
		Transitions: out.Count("carrier-transitions"), Epoch: cli.Epoch(entry.Text("statistics-cleared")),
	}
	for _, p := range entry.Each("ethernet-mac-pfc-statistics") {
		fact.AddPauses(c, fact.Int(p.Text("mac-pfc-dot1p")), p.Text("input-mac-pfc-frames"), p.Text("output-mac-pfc-frames"))
	}
	for _, bin := range entry.Each("ethernet-fechistogram-statistics") {
		if fact.Int(bin.Text("bin-num")) == len(c.FECHistogram) {
			c.FECHistogram = append(c.FECHistogram, bin.Count("sym-live-err").Value+bin.Count("sym-harvest-err").Value)
		}
	}
}

var (
	portHeading = screen.Pattern(`^Physical interface: ([^\s,]+)` +
		`(?: *, (Enabled|Administratively down|Disabled), Physical link is (\w+))?`)
	pfcRow = screen.Pattern(`Priority : +([0-7]) +(\d+) +(\d+)`)
)

func readPorts(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Physical interface", portHeading) {
		name := b.Head[1]
		description, body := cli.TakeDescription(screen.UpTo(b.Body, "Logical interface "))
		port := r.Port(name)
		port.Admin, port.Oper, port.Description = fact.Status(b.Head[2]), fact.Status(b.Head[3]), description
		port.MAC, port.Index = fact.MAC(screen.Item(body, "Current address")), fact.Int(screen.Item(body, "SNMP ifIndex"))
		port.MTU, port.SpeedMbps = fact.Int(screen.Item(body, " MTU:")), fact.Speed(screen.Item(body, " Speed:"))
		port.FEC = fact.FEC(screen.Item(body, "Ethernet FEC Mode"))
		detail := r.Detail(name)
		detail.LastChangeSeconds = secondsSinceFlap(screen.After(body, "Last flapped"))
		detail.LAG = screen.UpTo(screen.Item(b.Body, "AE bundle"), ".")
		defects := strings.TrimLeft(screen.After(body, "Active defects"), ": ")
		shut := shutBy(func(_, label string) string { return screen.Item(body, label) })
		r.SetWhyDown(name, cmp.Or(shut, strings.TrimPrefix(defects, "None")))
		count := func(text, label string) snapshot.Counter { return fact.Count(screen.Word(screen.Item(text, label), 0)) }
		in, out := screen.UpTo(screen.From(body, "Input errors:\n"), "Output errors:"), screen.From(body, "Output errors:\n")
		c := r.Counters(name)
		*c = snapshot.Counters{
			RxBytes: count(body, "Input  bytes"), TxBytes: count(body, "Output bytes"),
			RxErrors: count(in, " Errors:"), TxErrors: count(out, " Errors:"),
			RxDiscards: count(in, " Drops:"), TxDiscards: count(out, " Drops:"),
			CRCErrors: count(body, "CRC/Align errors"), SymbolErrors: count(body, "Code violations"),
			FECCorrected: count(body, "FEC Corrected Errors"), FECUncorrectable: count(body, "FEC Uncorrected Errors"),
			PreFECBER:   fact.Ratio(screen.Item(body, "Pre-FEC BER")),
			Transitions: count(body, "Carrier transitions"), Epoch: cli.Epoch(screen.After(body, "Statistics last cleared:")),
		}
		for _, p := range pfcRow().FindAllStringSubmatch(screen.From(body, "Priority Flow Control"), cli.Priorities) {
			fact.AddPauses(c, fact.Int(p[1]), p[2], p[3])
		}
	}
}

func readTerse(r *cli.Reader) {
	for words := range r.Rows() {
		if len(words) < 3 || !cli.IsPort(words[0]) {
			continue
		}
		if name, _, isUnit := strings.Cut(words[0], "."); !isUnit {
			port := r.Port(name)
			port.Admin, port.Oper = fact.Status(words[1]), fact.Status(words[2])
		} else if len(words) > 5 && words[3] == "aenet" {
			r.Detail(name).LAG = strings.Clone(screen.UpTo(words[5], "."))
		}
	}
}

func readLACPTree(r *cli.Reader) {
	for _, lag := range r.Root.Each("lacp-interface-information") {
		for _, member := range lag.Each("lag-lacp-protocol") {
			if name := member.Text("name"); name != "" {
				r.SetMember(
					name, lag.Text("lag-lacp-header/aggregate-name"),
					strings.Contains(member.Text("lacp-mux-state"), "distributing"),
				)
			}
		}
	}
	r.Empty = true
}

// readVLANs reads a line for each unit, and under it a line for each of its VLANs.
func readVLANs(r *cli.Reader) {
	access := ""
	for words := range r.Rows() {
		untagged := words[len(words)-1] == "untagged"
		hasTag := len(words) > 2 && screen.IsNumber(words[1])
		if name, _, isUnit := strings.Cut(words[0], "."); isUnit && cli.IsPort(words[0]) {
			access = ""
			if untagged {
				access = name
			}
		} else if access != "" && untagged && hasTag {
			r.Detail(access).AccessVLAN = fact.Int(words[1])
		}
	}
	r.Empty = true
}
