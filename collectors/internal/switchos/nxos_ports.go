package switchos

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func nxosState(r *reader, name, oper, admin, why string) {
	port := r.Port(name)
	port.Oper, port.Admin = fact.Status(oper), fact.Status(admin)
	if strings.HasPrefix(why, "Administratively") {
		port.Admin = snapshot.Down
		return
	}
	r.whyDown(name, why)
}

// nxosLinkDowns reads "interface resets", which counts the link coming up.
func nxosLinkDowns(resets snapshot.Counter, oper snapshot.Status) snapshot.Counter {
	if oper == snapshot.Up && resets.Value > 0 {
		resets.Value--
	}
	return resets
}

func nxosPortsTree(r *reader) {
	for _, entry := range r.root.each("ROW_interface") {
		name := entry.text("interface")
		if name == "" {
			continue
		}
		nxosState(r, name, entry.text("state", "svi_line_proto"), entry.text("admin_state", "svi_admin_state"), entry.text("state_rsn_desc"))
		port := r.Port(name)
		port.Description, port.MAC = entry.text("desc"), fact.MAC(entry.text("eth_hw_addr", "svi_mac"))
		port.MTU, port.SpeedMbps = fact.Int(entry.text("eth_mtu", "svi_mtu")), fact.Speed(entry.text("eth_speed"))
		if port.Oper == snapshot.Up { // a port with no link says "off" whatever is set
			port.FEC = fact.FEC(entry.text("eth_oper_fec_state"))
		}
		detail := r.Detail(name)
		detail.LastChangeSeconds = fact.Seconds(entry.text("eth_link_flapped"))
		if detail.LAG = nxosNames.long(entry.text("eth_bundle")); isNumber(detail.LAG) {
			detail.LAG = "port-channel" + detail.LAG
		}
		r.address(name, entry.text("eth_ip_addr")+"/"+entry.text("eth_ip_mask"))
		*r.Counters(name) = snapshot.Counters{
			RxBytes: entry.count("eth_inbytes", "vdc_lvl_in_bytes"), TxBytes: entry.count("eth_outbytes", "vdc_lvl_out_bytes"),
			RxErrors: entry.count("eth_inerr"), TxErrors: entry.count("eth_outerr"),
			RxDiscards: entry.count("eth_indiscard"), TxDiscards: entry.count("eth_outdiscard"),
			CRCErrors: entry.count("eth_crc"), LinkDowns: nxosLinkDowns(entry.count("eth_reset_cntr"), port.Oper),
		}
	}
}

var nxosPortHeading = pattern(`^(\S+\d) is (up|down)(?: \((.*?)\)(?:,|$))?`)

func nxosPorts(r *reader) {
	for _, b := range blocks(r.text, " is ", nxosPortHeading) {
		name := b.head[1]
		description, body := takeDescription(b.body)
		nxosState(r, name, b.head[2], item(body, "admin state is "), b.head[3])
		port := r.Port(name)
		port.Description, port.MAC = description, fact.MAC(word(after(body, "address: ", "address is "), 0))
		port.MTU, port.SpeedMbps = fact.Int(after(body, "MTU ")), fact.Speed(after(body, "-duplex, "))
		if port.Oper == snapshot.Up {
			port.FEC = fact.FEC(after(body, "oper fec state is "))
		}
		detail := r.Detail(name)
		detail.LastChangeSeconds, detail.LAG = fact.Seconds(after(body, "Last link flapped ")), nxosNames.long(after(body, "Belongs to "))
		r.address(name, after(body, "Internet Address is "))
		rx, tx := from(body, " RX\n", " Rx\n"), from(body, " TX\n", " Tx\n")
		*r.Counters(name) = snapshot.Counters{
			RxBytes: countOf(rx, "bytes"), TxBytes: countOf(tx, "bytes"),
			RxErrors: countOf(rx, "input error"), TxErrors: countOf(tx, "output error"),
			RxDiscards: countOf(rx, "input discard"), TxDiscards: countOf(tx, "output discard"),
			CRCErrors: countOf(rx, "CRC"), LinkDowns: nxosLinkDowns(countOf(body, "interface resets"), port.Oper),
		}
	}
}

// nxosStatusTree reads "show interface status" and "show interface brief".
func nxosStatusTree(r *reader) {
	for _, entry := range r.root.each("ROW_interface") {
		name := entry.text("interface")
		if name == "" {
			continue
		}
		if why := entry.text("state_rsn_desc"); why != "" {
			nxosState(r, name, entry.text("state"), "", why)
		} else {
			r.status(name, entry.text("state"))
		}
		r.Port(name).SpeedMbps = fact.Speed(entry.text("speed"))
		r.moduleType(name, entry.text("type"))
		if mode := entry.text("portmode"); mode == "" || mode == "access" {
			r.Detail(name).AccessVLAN = fact.Int(entry.text("vlan"))
		}
	}
}

var nxosBriefPort = pattern(`^(Eth[\d/]+) +(\S+) +eth +(\S+) +(up|down) +(.*?) +(\S+?) ?\([DS]\) +(\S+)$`)

func nxosBrief(r *reader) {
	for line := range strings.Lines(r.text) {
		cells := nxosBriefPort().FindStringSubmatch(strings.TrimSpace(line))
		switch {
		case cells != nil:
			name := nxosNames.long(cells[1])
			nxosState(r, name, cells[4], "", cells[5])
			r.Port(name).SpeedMbps = fact.Speed(cells[6])
			if cells[3] == "access" {
				r.Detail(name).AccessVLAN = fact.Int(cells[2])
			}
			if isNumber(cells[7]) {
				r.Detail(name).LAG = "port-channel" + cells[7]
			}
		case strings.HasPrefix(line, "mgmt"):
			r.Port(word(line, 0)).Oper = fact.Status(word(line, 2))
		case isPort(word(line, 0)) && !fact.Logical(word(line, 0)):
			r.strange = line
		}
	}
}

var nxosFECRow = pattern(`(?m)^(Eth\S+) +0x\w+ +\S+ +(\S+) +connected `)

func nxosFEC(r *reader) {
	for _, cells := range nxosFECRow().FindAllStringSubmatch(r.text, -1) {
		r.Port(nxosNames.long(cells[1])).FEC = fact.FEC(cells[2])
	}
	r.empty = true
}

// nxosErrorsTree gathers a port's counters, which come in several rows.
func nxosErrorsTree(r *reader) {
	for _, entry := range r.root.each("ROW_interface") {
		if name := entry.text("interface"); name != "" {
			c := r.Counters(name)
			c.CRCErrors, c.SymbolErrors = cmp.Or(c.CRCErrors, entry.count("eth_fcs_err")), cmp.Or(c.SymbolErrors, entry.count("eth_symbol_err"))
			c.RxErrors, c.TxErrors = cmp.Or(c.RxErrors, entry.count("eth_rcv_err")), cmp.Or(c.TxErrors, entry.count("eth_xmit_err"))
			c.RxDiscards, c.TxDiscards = cmp.Or(c.RxDiscards, entry.count("eth_indisc")), cmp.Or(c.TxDiscards, entry.count("eth_outdisc"))
		}
	}
}

func nxosPFCTree(r *reader) {
	for _, entry := range r.root.each("ROW_pfc_interface") {
		name := entry.text("if_name_str")
		if name == "" {
			continue
		}
		if oper := entry.text("oper"); oper != "" {
			r.Detail(name).PFC = &snapshot.Feature{On: strings.HasPrefix(oper, "On"), Priorities: bitmap(entry.text("vl_bmap", "vl-bmap"))}
		}
		for p := range priorities {
			fact.AddPauses(r.Counters(name), p, entry.any("rx_ppp_cos_"+strconv.Itoa(p)), entry.any("tx_ppp_cos_"+strconv.Itoa(p)))
		}
		if r.Counters(name).PFC == nil {
			r.totalPauses(name, entry.text("rx-stats"), entry.text("tx-stats"))
		}
	}
}

var nxosPFCRow = pattern(`(?m)^\s*(Eth\S+) +\w+ +(On|Off) *(\(\w+\))? +(\d+) +(\d+) *$`)

func nxosPFC(r *reader) {
	for _, cells := range nxosPFCRow().FindAllStringSubmatch(r.text, -1) {
		name := nxosNames.long(cells[1])
		r.Detail(name).PFC = &snapshot.Feature{On: cells[2] == "On", Priorities: bitmap(cells[3])}
		r.totalPauses(name, cells[4], cells[5])
	}
}

var (
	nxosPortLine   = pattern(`^((?:Ethernet|port-channel)[\d/]+)$`)
	nxosQueueClass = pattern(`^Class-map \(queuing\): +c-out-(?:8q-)?q-?(\d|default)`)
)

func nxosECN(r *reader) {
	for _, port := range blocks(r.text, "", nxosPortLine) {
		classes := blocks(port.body, "Class-map", nxosQueueClass)
		if len(classes) == 0 || port.last && !r.prompted {
			continue
		}
		ecn := &snapshot.Feature{}
		for _, class := range classes {
			if strings.Contains(after(class.body, "random-detect")+after(class.body, "afd "), " ecn") {
				ecn.On, ecn.Priorities = true, append(ecn.Priorities, fact.Int(class.head[1]))
			}
		}
		slices.Sort(ecn.Priorities)
		r.Detail(port.head[1]).ECN = ecn
	}
	r.empty = true
}

func nxosOpticsTree(r *reader) {
	for _, entry := range r.root.each("ROW_interface") {
		name, state := entry.text("interface"), entry.text("sfp")
		if name == "" || state != "present" && state != "not present" {
			continue
		}
		optic := r.Optic(name)
		*optic = snapshot.Optic{
			Present: new(state == "present"), Type: entry.text("type"), Vendor: entry.text("name"),
			Part: entry.text("partnum"), Serial: entry.text("serialnum"),
		}
		lanes := entry.each("ROW_lane")
		if len(lanes) == 0 {
			lanes = []*node{entry}
		}
		for i, lane := range lanes {
			*fact.Lane(optic, i) = snapshot.Lane{RxMW: fact.DBm(lane.text("rx_pwr")), TxMW: fact.DBm(lane.text("tx_pwr"))}
		}
		first := lanes[0]
		thresholds := func(measure string, read func(string) *float64) snapshot.Thresholds {
			return limits(read, first.text(measure+"_alrm_lo"), first.text(measure+"_warn_lo"), first.text(measure+"_warn_hi"), first.text(measure+"_alrm_hi"))
		}
		optic.TemperatureC, optic.TemperatureLimitsC = fact.Float(first.text("temperature")), thresholds("temp", fact.Float)
		optic.RxLimitsMW, optic.TxLimitsMW = thresholds("rx_pwr", fact.DBm), thresholds("tx_pwr", fact.DBm)
	}
}

var nxosMeasure = pattern(`N/A|-?\d+\.\d+`)

func nxosOptics(r *reader) {
	for _, b := range blocks(r.text, "Ethernet", nxosPortLine) {
		state := after(b.body, "transceiver is ", "sfp is ")
		if state != "present" && state != "not present" {
			continue
		}
		optic := r.Optic(b.head[1])
		*optic = snapshot.Optic{
			Present: new(state == "present"), Type: after(b.body, "  type is "), Vendor: after(b.body, "  name is "),
			Part: after(b.body, "  part number is "), Serial: after(b.body, "  serial number is "),
			WavelengthNM: fact.Amount(after(b.body, "transmitter wavelength is ")), LengthM: fact.Amount(after(b.body, "for copper is ")),
		}
		lane := 0
		for line := range strings.Lines(b.body) {
			line = strings.TrimSpace(line)
			if number, ok := strings.CutPrefix(line, "Lane Number:"); ok {
				lane = fact.Int(number) - 1
			}
			if !fact.StartsWithAny(line, "Temperature ", "Tx Power ", "Rx Power ") {
				continue
			}
			// The value, then high alarm, low alarm, high warning and low warning.
			switch v := nxosMeasure().FindAllString(line, -1); {
			case len(v) != 5:
			case strings.HasPrefix(line, "Temperature"):
				optic.TemperatureC, optic.TemperatureLimitsC = fact.Float(v[0]), limits(fact.Float, v[2], v[4], v[3], v[1])
			case strings.HasPrefix(line, "Tx"):
				fact.Lane(optic, lane).TxMW, optic.TxLimitsMW = fact.DBm(v[0]), limits(fact.DBm, v[2], v[4], v[3], v[1])
			default:
				fact.Lane(optic, lane).RxMW, optic.RxLimitsMW = fact.DBm(v[0]), limits(fact.DBm, v[2], v[4], v[3], v[1])
			}
		}
	}
}
