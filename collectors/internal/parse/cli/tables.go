package cli

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/internal/portname"
)

// MACTable reads any platform's table of learned addresses, whose rows all hold a MAC, a type and, after the MAC, a port.
func MACTable(names Spelling) func(*Reader) {
	learned := func(w string) bool {
		return slices.Contains([]string{"dynamic", "learned", "learnt", "learn", "d", "dl"}, strings.ToLower(w))
	}
	return func(r *Reader) {
		var table fact.MACTable
		for words := range r.Rows() {
			mac := slices.IndexFunc(words, func(w string) bool { return len(w) > 12 && fact.MAC(w) != "" })
			if mac < 0 || !slices.ContainsFunc(words[mac:], learned) {
				continue
			}
			at := slices.IndexFunc(words[mac+1:], IsPort)
			if at < 0 {
				continue
			}
			if port := names.Long(screen.UpTo(words[mac+1+at], ".")); !r.platform.TakesNoCable(port) {
				table.Learn(port, words[mac])
			}
		}
		table.AddTo(&r.Builder)
		r.Empty = true
	}
}

var flagged = screen.Pattern(`([A-Za-z-]*\d[\d/:]*) *\(([^)]*)\)`)

// PortChannels reads the summary in which each channel is followed by its members: "Po1(SU) LACP Eth1/1(P) Eth1/2(D)".
func PortChannels(names Spelling, barePort string) func(*Reader) {
	return func(r *Reader) {
		lag := ""
		for _, match := range flagged().FindAllStringSubmatch(r.Text, -1) {
			name := match[1]
			if screen.IsNumber(name[:1]) {
				name = barePort + name
			}
			name = names.Long(name)
			if portname.IsLogical(name) {
				lag = name
			} else if lag != "" && !strings.HasPrefix(name, "PEt") { // EOS also lists its MLAG peer's ports
				r.SetMember(name, lag, strings.HasPrefix(match[2], "P"))
			}
		}
		r.Empty = true
	}
}

// A port's description is free text, so a row of the status table is read from its duplex outwards.
var statusRow = screen.Pattern(`^(\S+) +(.*?) *(\S+) +(in Po\d+|\S+) +(?:a-)?(?:full|half|auto|unconf) +(\S+)(?: +(.*))?$`)

// StatusTable reads the table of "show interface status", which EOS and NX-OS lay out alike.
func StatusTable(names Spelling) func(*Reader) {
	return func(r *Reader) {
		for line := range strings.Lines(r.WithTail()) {
			cells := statusRow().FindStringSubmatch(strings.TrimSpace(line))
			if cells == nil || !IsPort(cells[1]) {
				first := screen.Word(line, 0)
				if IsPort(first) && !portname.IsLogical(names.Long(first)) && strings.HasSuffix(line, "\n") {
					r.BadRow = line
				}
				continue
			}
			name := names.Long(cells[1])
			r.SetStatus(name, cells[3])
			r.Port(name).SpeedMbps = fact.Speed(cells[5])
			if strings.HasSuffix(line, "\n") {
				r.SetModuleType(name, screen.UpTo(cells[6], "  "))
			}
			if lag, ok := strings.CutPrefix(cells[4], "in "); ok {
				r.Detail(name).LAG = names.Long(lag)
			} else if screen.IsNumber(cells[4]) {
				r.Detail(name).AccessVLAN = fact.Int(cells[4])
			}
		}
	}
}

// ErrorTables reads the tables of "show interface counters errors" by their headings.
func ErrorTables(names Spelling) func(*Reader) {
	return func(r *Reader) {
		var titles []string
		for words := range r.Rows() {
			if words[0] == "Port" {
				titles = words
			}
			if !IsPort(words[0]) || len(words) > len(titles) {
				continue
			}
			c := r.Counters(names.Long(words[0]))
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
