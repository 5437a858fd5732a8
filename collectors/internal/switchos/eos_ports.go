package switchos

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// eosState reads a port's status beside its line protocol, which alone tells an empty cage from a dark link.
func eosState(r *reader, name, status, protocol string) {
	r.status(name, status)
	if port := r.Port(name); status == "notconnect" {
		port.Admin = snapshot.Up
		if strings.EqualFold(protocol, "notPresent") {
			r.whyDown(name, protocol)
		}
	}
}

func eosPortsTree(r *reader) {
	for _, entry := range r.root.find("interfaces").members() {
		name, all := entry.name, entry.at("interfaceCounters")
		eosState(r, name, entry.text("interfaceStatus"), entry.text("lineProtocolStatus"))
		port := r.Port(name)
		port.Description, port.MAC = entry.text("description"), fact.MAC(entry.text("physicalAddress"))
		port.MTU, port.SpeedMbps = fact.Int(entry.text("mtu")), fact.Speed(entry.text("bandwidth")+"bit")
		detail := r.Detail(name)
		detail.LastChangeSeconds = between(entry.text("lastStatusChangeTimestamp"), all.text("counterRefreshTime"))
		detail.LAG = after(entry.text("interfaceMembership"), "Member of ")
		r.address(name, entry.text("interfaceAddress/primaryIp/address")+"/"+entry.text("interfaceAddress/primaryIp/maskLen"))
		*r.Counters(name) = snapshot.Counters{
			RxBytes: all.count("inOctets"), TxBytes: all.count("outOctets"),
			RxErrors: all.count("totalInErrors"), TxErrors: all.count("totalOutErrors"),
			RxDiscards: all.count("inDiscards"), TxDiscards: all.count("outDiscards"),
			CRCErrors: all.count("inputErrorsDetail/fcsErrors"), SymbolErrors: all.count("inputErrorsDetail/symbolErrors"),
			Transitions: all.count("linkStatusChanges"), Epoch: upTo(all.text("lastClear"), "."),
		}
	}
}

var (
	eosPortHeading = pattern(`^(\S+) is ([a-z ]+), line protocol is (\w+)(?: \((.*)\))?`)
	eosLastChange  = pattern(`(?m)^\s*(?:Up|Down) (\d.*)`)
)

func eosPorts(r *reader) {
	for _, b := range blocks(r.text, "line protocol", eosPortHeading) {
		name := b.head[1]
		eosState(r, name, cmp.Or(b.head[4], b.head[2]), b.head[3])
		port := r.Port(name)
		var body string
		port.Description, body = takeDescription(b.body)
		port.MAC = fact.MAC(word(after(body, ", address is "), 0))
		port.MTU, port.SpeedMbps = fact.Int(after(body, "MTU ")), fact.Speed(after(body, "BW "))
		detail := r.Detail(name)
		detail.LAG = after(body, "Member of ")
		if change := eosLastChange().FindStringSubmatch(body); change != nil {
			detail.LastChangeSeconds = fact.Seconds(change[1])
		}
		r.address(name, after(body, "Internet address is "))
		*r.Counters(name) = snapshot.Counters{
			RxBytes: countOf(" "+after(body, "packets input,"), "bytes"), TxBytes: countOf(" "+after(body, "packets output,"), "bytes"),
			RxErrors: countOf(body, "input errors"), TxErrors: countOf(body, "output errors"),
			RxDiscards: countOf(body, "input discards"), TxDiscards: countOf(body, "output discards"),
			CRCErrors: countOf(body, "CRC"), SymbolErrors: countOf(body, "symbol"), Transitions: countOf(body, "link status changes"),
		}
	}
}

func eosStatusTree(r *reader) {
	for _, entry := range r.root.find("interfaceStatuses").members() {
		name, vlan := entry.name, entry.at("vlanInformation")
		eosState(r, name, entry.text("linkStatus"), entry.text("lineProtocolStatus"))
		port := r.Port(name)
		port.Description, port.SpeedMbps = entry.text("description"), fact.Speed(entry.text("bandwidth")+"bit")
		r.moduleType(name, entry.text("interfaceType"))
		if vlan.text("interfaceMode") == "bridged" {
			r.Detail(name).AccessVLAN = fact.Int(vlan.text("vlanId"))
		}
		if lag, ok := strings.CutPrefix(vlan.text("vlanExplanation"), "in "); ok {
			r.Detail(name).LAG = eosNames.long(lag)
		}
	}
}

// A port's description is free text, so a row of the status table is read from its duplex outwards.
var statusRow = pattern(`^(\S+) +(.*?) *(\S+) +(in Po\d+|\S+) +(?:a-)?(?:full|half|auto|unconf) +(\S+)(?: +(.*))?$`)

// statusTable reads the table of "show interface status", which EOS and NX-OS lay out alike.
func statusTable(names spelling) func(*reader) {
	return func(r *reader) {
		for line := range strings.Lines(r.withTail()) {
			cells := statusRow().FindStringSubmatch(strings.TrimSpace(line))
			if cells == nil || !isPort(cells[1]) {
				if first := word(line, 0); isPort(first) && !fact.Logical(names.long(first)) && strings.HasSuffix(line, "\n") {
					r.strange = line
				}
				continue
			}
			name := names.long(cells[1])
			r.status(name, cells[3])
			r.Port(name).SpeedMbps = fact.Speed(cells[5])
			if strings.HasSuffix(line, "\n") {
				r.moduleType(name, upTo(cells[6], "  "))
			}
			if lag, ok := strings.CutPrefix(cells[4], "in "); ok {
				r.Detail(name).LAG = names.long(lag)
			} else if isNumber(cells[4]) {
				r.Detail(name).AccessVLAN = fact.Int(cells[4])
			}
		}
	}
}

func eosErrDisabled(r *reader) {
	for line := range strings.Lines(r.text) {
		if i := strings.LastIndex(line, " errdisabled "); i >= 0 && isPort(word(line, 0)) {
			r.status(eosNames.long(word(line, 0)), strings.Join(strings.Fields(line[i:]), " "))
		}
	}
}

func eosErrorsTree(r *reader) {
	for _, entry := range r.root.find("interfaceErrorCounters").members() {
		*r.Counters(entry.name) = snapshot.Counters{
			RxErrors: entry.count("inErrors"), TxErrors: entry.count("outErrors"),
			CRCErrors: entry.count("fcsErrors"), SymbolErrors: entry.count("symbolErrors"),
		}
	}
}

// errorTables reads the tables of "show interface counters errors" by their headings.
func errorTables(names spelling) func(*reader) {
	return func(r *reader) {
		var titles []string
		for words := range r.rows() {
			if words[0] == "Port" {
				titles = words
			}
			if !isPort(words[0]) || len(words) > len(titles) {
				continue
			}
			c := r.Counters(names.long(words[0]))
			for i, value := range words {
				switch count := fact.Count(value); titles[i] {
				case "FCS", "FCS-Err":
					c.CRCErrors = count
				case "Symbol", "Symbol-Err":
					c.SymbolErrors = count
				case "Rx", "Rcv-Err":
					c.RxErrors = count
				case "Tx", "Xmit-Err":
					c.TxErrors = count
				case "InDiscards":
					c.RxDiscards = count
				case "OutDiscards":
					c.TxDiscards = count
				}
			}
		}
	}
}

func eosFECTree(r *reader) {
	for _, entry := range r.root.find("interfaceErrCorrStatuses").members() {
		r.Port(entry.name).FEC = fact.FEC(entry.text("errCorrEncodingStatus"))
	}
	r.empty = true
}

// eosPhyTree takes the last PHY that faces the line: behind a gearbox, the switch chip's own only counts the board's errors.
func eosPhyTree(r *reader) {
	for _, entry := range r.root.find("interfacePhyStatuses").members() {
		for _, phy := range entry.each("phyStatuses") {
			if phy.text("description/location") == "system" || phy.at("fec") == nil && phy.at("preFecBer") == nil {
				continue
			}
			*r.Counters(entry.name) = snapshot.Counters{
				FECCorrected: phy.count("fec/correctedCodewords/value"), FECUncorrectable: phy.count("fec/uncorrectedCodewords/value"),
				PreFECBER: fact.Ratio(phy.text("preFecBer/value")),
			}
		}
	}
	r.empty = true
}

// eosHistogramTree counts a group of bins, such as "0-7", in its lowest, so that a link never looks worse than it is.
func eosHistogramTree(r *reader) {
	const mostBins = 32
	for _, entry := range r.root.find("interfaces").members() {
		var histogram []uint64
		for _, bin := range entry.at("phys/correctedCodewords").members() {
			lowest, count := upTo(bin.name, "-"), bin.count("value")
			if i := fact.Int(lowest); isNumber(lowest) && len(lowest) <= 2 && i < mostBins && count.Known() {
				histogram = append(histogram, make([]uint64, max(0, i+1-len(histogram)))...)
				histogram[i] = count.Value
			}
		}
		r.Counters(entry.name).FECHistogram = histogram
	}
	r.empty = true
}

var eosPortLine = pattern(`^(Ethernet[\d/]+):?$`)

func eosPhy(r *reader) {
	for _, b := range blocks(r.text, "Ethernet", eosPortLine) {
		body := b.body
		if i := strings.LastIndex(body, " line\n"); i >= 0 {
			body = upTo(body[i:], " system\n")
		}
		r.Port(b.head[1]).FEC = fact.FEC(upTo(after(body, "Forward Error Correction"), "  "))
		// The first number is the count at the last poll that saw any, and the second how many such polls there were.
		*r.Counters(b.head[1]) = snapshot.Counters{
			FECCorrected:     fact.Count(word(after(body, "FEC corrected codewords"), 0)),
			FECUncorrectable: fact.Count(word(after(body, "FEC uncorrected codewords"), 0)),
			PreFECBER:        fact.Ratio(after(body, "Pre-FEC bit error rate")),
		}
	}
}

func eosPausesTree(r *reader) {
	for _, entry := range r.root.find("interfaceCounters").members() {
		r.totalPauses(entry.name, entry.text("rxFrames"), entry.text("txFrames"))
	}
}

// eosPauses reads one total for each direction, or a row of eight priorities for each.
func eosPauses(r *reader) {
	received, direction := map[string][]string{}, ""
	for words := range r.rows() {
		if !isPort(words[0]) {
			if i := slices.IndexFunc(words, func(w string) bool { return w == "RxPfc" || w == "TxPfc" }); i >= 0 {
				direction = words[i]
			}
			continue
		}
		switch name := eosNames.long(words[0]); {
		case len(words) == 3 && strings.Contains(r.text[:min(len(r.text), 200)], "TxPfc"):
			r.totalPauses(name, words[1], words[2])
		case len(words) == 1+priorities && direction == "RxPfc":
			received[name] = words[1:]
		case len(words) == 1+priorities && received[name] != nil:
			for p, sent := range words[1:] {
				fact.AddPauses(r.Counters(name), p, received[name][p], sent)
			}
			delete(received, name)
		}
	}
}

// Older releases say Yes or No, and newer ones E or D with more flags.
var eosPFCRow = pattern(`^(Et\S+) +(Yes|No|E|D)\b(?: +[AW]\b| +-)* *((?:[0-7]+[ ,]?)*)(?: |$)`)

func eosPFC(r *reader) {
	for line := range strings.Lines(r.text) {
		if cells := eosPFCRow().FindStringSubmatch(strings.TrimSpace(line)); cells != nil {
			pfc := &snapshot.Feature{On: cells[2] == "Yes" || cells[2] == "E"}
			if pfc.On {
				pfc.Priorities = priorityList(cells[3])
			}
			r.Detail(eosNames.long(cells[1])).PFC = pfc
		}
	}
	r.empty = true
}

var eosQueueRow = pattern(`(?m)^\s*(?:UC)?([0-7]) .* ([DLTW]+)\s*$`)

// eosECN reads each transmit queue's last column: D is off, W drops early, and L and T mark by length and by delay.
func eosECN(r *reader) {
	for _, b := range blocks(r.text, "Ethernet", eosPortLine) {
		queues := eosQueueRow().FindAllStringSubmatch(b.body, -1)
		if len(queues) == 0 || b.last && !r.prompted && queues[len(queues)-1][1] != "0" {
			continue
		}
		ecn := &snapshot.Feature{}
		for _, queue := range queues {
			if strings.ContainsAny(queue[2], "LT") {
				ecn.On, ecn.Priorities = true, append(ecn.Priorities, fact.Int(queue[1]))
			}
		}
		slices.Sort(ecn.Priorities)
		r.Detail(b.head[1]).ECN = ecn
	}
}
