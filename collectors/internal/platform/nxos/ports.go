package nxos

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

func setState(r *cli.Reader, name, oper, admin, why string) {
	port := r.Port(name)
	port.Oper, port.Admin = fact.Status(oper), fact.Status(admin)
	if strings.HasPrefix(why, "Administratively") {
		port.Admin = snapshot.Down
		return
	}
	r.SetWhyDown(name, why)
}

// linkDowns reads "interface resets", which counts the link coming up.
func linkDowns(resets snapshot.Counter, oper snapshot.Status) snapshot.Counter {
	if oper == snapshot.Up && resets.Value > 0 {
		resets.Value--
	}
	return resets
}

func readPortsTree(r *cli.Reader) {
	for _, entry := range r.Root.Each("ROW_interface") {
		name := entry.Text("interface")
		if name == "" {
			continue
		}
		setState(
			r, name, entry.Text("state", "svi_line_proto"),
			entry.Text("admin_state", "svi_admin_state"), entry.Text("state_rsn_desc"),
		)
		port := r.Port(name)
		port.Description, port.MAC = entry.Text("desc"), fact.MAC(entry.Text("eth_hw_addr", "svi_mac"))
		port.MTU, port.SpeedMbps = fact.Int(entry.Text("eth_mtu", "svi_mtu")), fact.Speed(entry.Text("eth_speed"))
		if port.Oper == snapshot.Up { // a port with no link says "off" whatever is set
			port.FEC = fact.FEC(entry.Text("eth_oper_fec_state"))
		}
		detail := r.Detail(name)
		detail.LastChangeSeconds = fact.Seconds(entry.Text("eth_link_flapped"))
		detail.LAG = names.Long(entry.Text("eth_bundle"))
		if screen.IsNumber(detail.LAG) {
			detail.LAG = "port-channel" + detail.LAG
		}
		r.AddAddress(name, entry.Text("eth_ip_addr")+"/"+entry.Text("eth_ip_mask"))
		*r.Counters(name) = snapshot.Counters{
			RxBytes: entry.Count("eth_inbytes", "vdc_lvl_in_bytes"), TxBytes: entry.Count("eth_outbytes", "vdc_lvl_out_bytes"),
			RxErrors: entry.Count("eth_inerr"), TxErrors: entry.Count("eth_outerr"),
			RxDiscards: entry.Count("eth_indiscard"), TxDiscards: entry.Count("eth_outdiscard"),
			CRCErrors: entry.Count("eth_crc"), LinkDowns: linkDowns(entry.Count("eth_reset_cntr"), port.Oper),
		}
	}
}

var portHeading = screen.Pattern(`^(\S+\d) is (up|down)(?: \((.*?)\)(?:,|$))?`)

func readPorts(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, " is ", portHeading) {
		name := b.Head[1]
		description, body := cli.TakeDescription(b.Body)
		setState(r, name, b.Head[2], screen.Item(body, "admin state is "), b.Head[3])
		port := r.Port(name)
		port.Description, port.MAC = description, fact.MAC(screen.Word(screen.After(body, "address: ", "address is "), 0))
		port.MTU, port.SpeedMbps = fact.Int(screen.After(body, "MTU ")), fact.Speed(screen.After(body, "-duplex, "))
		if port.Oper == snapshot.Up {
			port.FEC = fact.FEC(screen.After(body, "oper fec state is "))
		}
		detail := r.Detail(name)
		detail.LastChangeSeconds = fact.Seconds(screen.After(body, "Last link flapped "))
		detail.LAG = names.Long(screen.After(body, "Belongs to "))
		r.AddAddress(name, screen.After(body, "Internet Address is "))
		rx, tx := screen.From(body, " RX\n", " Rx\n"), screen.From(body, " TX\n", " Tx\n")
		*r.Counters(name) = snapshot.Counters{
			RxBytes: cli.CountOf(rx, "bytes"), TxBytes: cli.CountOf(tx, "bytes"),
			RxErrors: cli.CountOf(rx, "input error"), TxErrors: cli.CountOf(tx, "output error"),
			RxDiscards: cli.CountOf(rx, "input discard"), TxDiscards: cli.CountOf(tx, "output discard"),
			CRCErrors: cli.CountOf(rx, "CRC"), LinkDowns: linkDowns(cli.CountOf(body, "interface resets"), port.Oper),
		}
	}
}

// readStatusTree reads "show interface status" and "show interface brief".
func readStatusTree(r *cli.Reader) {
	for _, entry := range r.Root.Each("ROW_interface") {
		name := entry.Text("interface")
		if name == "" {
			continue
		}
		if why := entry.Text("state_rsn_desc"); why != "" {
			setState(r, name, entry.Text("state"), "", why)
		} else {
			r.SetStatus(name, entry.Text("state"))
		}
		r.Port(name).SpeedMbps = fact.Speed(entry.Text("speed"))
		r.SetModuleType(name, entry.Text("type"))
		if mode := entry.Text("portmode"); mode == "" || mode == "access" {
			r.Detail(name).AccessVLAN = fact.Int(entry.Text("vlan"))
		}
	}
}

var briefPort = screen.Pattern(`^(Eth[\d/]+) +(\S+) +eth +(\S+) +(up|down) +(.*?) +(\S+?) ?\([DS]\) +(\S+)$`)

func readBrief(r *cli.Reader) {
	for line := range strings.Lines(r.Text) {
		cells := briefPort().FindStringSubmatch(strings.TrimSpace(line))
		switch {
		case cells != nil:
			name := names.Long(cells[1])
			setState(r, name, cells[4], "", cells[5])
			r.Port(name).SpeedMbps = fact.Speed(cells[6])
			if cells[3] == "access" {
				r.Detail(name).AccessVLAN = fact.Int(cells[2])
			}
			if screen.IsNumber(cells[7]) {
				r.Detail(name).LAG = "port-channel" + cells[7]
			}
		case strings.HasPrefix(line, "mgmt"):
			r.Port(screen.Word(line, 0)).Oper = fact.Status(screen.Word(line, 2))
		case cli.IsPort(screen.Word(line, 0)) && !portname.IsLogical(screen.Word(line, 0)):
			r.BadRow = line
		}
	}
}

var fecRow = screen.Pattern(`(?m)^(Eth\S+) +0x\w+ +\S+ +(\S+) +connected `)

func readFEC(r *cli.Reader) {
	for _, cells := range fecRow().FindAllStringSubmatch(r.Text, -1) {
		r.Port(names.Long(cells[1])).FEC = fact.FEC(cells[2])
	}
	r.Empty = true
}

// readErrorsTree gathers a port's counters, which come in several rows.
func readErrorsTree(r *cli.Reader) {
	for _, entry := range r.Root.Each("ROW_interface") {
		if name := entry.Text("interface"); name != "" {
			c := r.Counters(name)
			c.CRCErrors = cmp.Or(c.CRCErrors, entry.Count("eth_fcs_err"))
			c.SymbolErrors = cmp.Or(c.SymbolErrors, entry.Count("eth_symbol_err"))
			c.RxErrors = cmp.Or(c.RxErrors, entry.Count("eth_rcv_err"))
			c.TxErrors = cmp.Or(c.TxErrors, entry.Count("eth_xmit_err"))
			c.RxDiscards = cmp.Or(c.RxDiscards, entry.Count("eth_indisc"))
			c.TxDiscards = cmp.Or(c.TxDiscards, entry.Count("eth_outdisc"))
		}
	}
}

func readPFCTree(r *cli.Reader) {
	for _, entry := range r.Root.Each("ROW_pfc_interface") {
		name := entry.Text("if_name_str")
		if name == "" {
			continue
		}
		if oper := entry.Text("oper"); oper != "" {
			r.Detail(name).PFC = &snapshot.Feature{
				On: strings.HasPrefix(oper, "On"), Priorities: bitmap(entry.Text("vl_bmap", "vl-bmap")),
			}
		}
		for p := range cli.Priorities {
			fact.AddPauses(
				r.Counters(name), p, entry.FirstValue("rx_ppp_cos_"+strconv.Itoa(p)),
				entry.FirstValue("tx_ppp_cos_"+strconv.Itoa(p)),
			)
		}
		if r.Counters(name).PFC == nil {
			r.SetTotalPauses(name, entry.Text("rx-stats"), entry.Text("tx-stats"))
		}
	}
}

var pfcRow = screen.Pattern(`(?m)^\s*(Eth\S+) +\w+ +(On|Off) *(\(\w+\))? +(\d+) +(\d+) *$`)

func readPFC(r *cli.Reader) {
	for _, cells := range pfcRow().FindAllStringSubmatch(r.Text, -1) {
		name := names.Long(cells[1])
		r.Detail(name).PFC = &snapshot.Feature{On: cells[2] == "On", Priorities: bitmap(cells[3])}
		r.SetTotalPauses(name, cells[4], cells[5])
	}
}

var (
	portLine   = screen.Pattern(`^((?:Ethernet|port-channel)[\d/]+)$`)
	queueClass = screen.Pattern(`^Class-map \(queuing\): +c-out-(?:8q-)?q-?(\d|default)`)
)

func readECN(r *cli.Reader) {
	for _, port := range screen.Blocks(r.Text, "", portLine) {
		classes := screen.Blocks(port.Body, "Class-map", queueClass)
		if len(classes) == 0 || r.MayStopIn(port) {
			continue
		}
		ecn := &snapshot.Feature{}
		for _, class := range classes {
			if strings.Contains(screen.After(class.Body, "random-detect")+screen.After(class.Body, "afd "), " ecn") {
				ecn.On, ecn.Priorities = true, append(ecn.Priorities, fact.Int(class.Head[1]))
			}
		}
		slices.Sort(ecn.Priorities)
		r.Detail(port.Head[1]).ECN = ecn
	}
	r.Empty = true
}

// bitmap lists the bits of a hexadecimal number.
func bitmap(hex string) []int {
	bits, _ := strconv.ParseUint(strings.Trim(hex, "() "), 16, cli.Priorities)
	var list []int
	for p := range cli.Priorities {
		if bits&(1<<p) != 0 {
			list = append(list, p)
		}
	}
	return list
}
