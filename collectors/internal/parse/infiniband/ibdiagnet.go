package infiniband

import (
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// isNetDump knows ibdiagnet2.net_dump.
func isNetDump(text string) bool {
	start := head(text)
	return strings.Contains(start, ": IB# ") && strings.Contains(start, ": Neighbor Guid")
}

// The columns of a net_dump.
const (
	dumpLabel = iota
	dumpNumber
	dumpState
	dumpPhysical
	_ // MTU
	dumpWidth
	dumpRate
	dumpFEC
	_ // retransmission
	dumpPeerGUID
	dumpPeerLabel
	dumpPeerLID
	dumpPeerDescription
	dumpColumns
)

func readNetDump(text string) *subnet {
	s := new(subnet)
	text, s.cut = fact.WholeLines(text)
	type label struct {
		guid uint64
		text string
	}
	type row struct {
		own   *port
		cells []string
	}
	var (
		current  *node
		rows     []row
		labelled = map[label]*port{}
	)
	for line := range strings.Lines(text) {
		if _, description, after, ok := quoted(line); ok && line[0] == '"' {
			current = nil
			hex, _, _ := between(after, "0x", ",")
			if guid, ok := parseGUID(hex); ok {
				current = s.node(guid, switchNode, description)
				current.lid = lidIn(strings.ToLower(strings.TrimSpace(after)))
			}
			continue
		}
		cells := strings.SplitN(line, ":", dumpColumns)
		if current == nil || len(cells) <= dumpPhysical {
			continue
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		number, ok := portNumber(cells[dumpNumber])
		if !ok {
			continue
		}
		own := current.port(number)
		own.down()
		own.label = strings.Clone(cells[dumpLabel])
		labelled[label{current.guid, own.label}] = own
		if cells[dumpPhysical] == "DISABLED" {
			own.admin = snapshot.Down
		}
		if cells[dumpState] != "DOWN" && len(cells) == dumpColumns {
			rows = append(rows, row{own, cells})
		}
	}
	for _, r := range rows {
		guid, _ := parseGUID(r.cells[dumpPeerGUID])
		peer := labelled[label{guid, r.cells[dumpPeerLabel]}]
		hasSection := s.byGUID[guid] != nil && s.byGUID[guid].listed
		isSwitch := hasSection || strings.Contains(r.cells[dumpPeerDescription], managedPrefix)
		if peer == nil && guid != 0 && !isSwitch {
			peer = s.dumpedAdapter(guid, r.cells)
		}
		r.own.link(peer, lanes(r.cells[dumpWidth]), fact.InfiniBandLaneMbps(r.cells[dumpRate]))
		r.own.fec, r.own.logical = fact.FEC(r.cells[dumpFEC]), fact.LogicalState(r.cells[dumpState])
	}
	s.guessKinds(nil)
	s.countPorts(current)
	return s
}

// dumpedAdapter is a peer that has no section of its own. Its label ends in its port's number, if it has one.
func (s *subnet) dumpedAdapter(guid uint64, cells []string) *port {
	label := cells[dumpPeerLabel]
	e := end{guid: guid, number: 1, description: strings.Trim(cells[dumpPeerDescription], `"`)}
	if number, ok := portNumber(label[strings.LastIndexByte(label, '/')+1:]); ok {
		e.number = number
	}
	e.lid, _ = strconv.Atoi(cells[dumpPeerLID])
	return s.portAt(e)
}

// isDatabase knows ibdiagnet2.db_csv.
func isDatabase(text string) bool {
	return strings.Contains(head(text), "START_") && strings.Contains(text, "START_NODES\n")
}

// portStates are the codes of PortInfo's PortState.
var portStates = map[string]snapshot.LogicalState{"2": snapshot.Initialize, "3": snapshot.Armed, "4": snapshot.Active}

// readDatabase reads nodes and links. It leaves out widths and rates, whose codes no public document explains.
func readDatabase(text string) *subnet {
	s := &subnet{portsOmitted: true}
	nodes := section(text, "NODES", func(cell func(string) string) {
		if guid, ok := parseGUID(cell("nodeguid")); ok {
			kind := adapterNode
			if cell("nodetype") == "2" {
				kind = switchNode
			}
			n := s.node(guid, kind, cell("nodedesc"))
			n.listed = true
			if count, ok := portNumber(cell("numports")); ok {
				n.portCount = count
			}
		}
	})
	portOf := func(hex, digits string) *port {
		guid, _ := parseGUID(hex)
		if number, ok := portNumber(digits); ok && s.byGUID[guid] != nil {
			return s.byGUID[guid].port(number)
		}
		return nil
	}
	links := section(text, "LINKS", func(cell func(string) string) {
		a, z := portOf(cell("nodeguid1"), cell("portnum1")), portOf(cell("nodeguid2"), cell("portnum2"))
		if a != nil && z != nil {
			a.link(z, 0, 0)
			z.link(a, 0, 0)
		}
	})
	section(text, "PORTS", func(cell func(string) string) {
		guid, _ := parseGUID(cell("nodeguid"))
		if number, ok := portNumber(cell("portnum")); ok && s.byGUID[guid] != nil {
			if p := s.byGUID[guid].find(number); p != nil {
				p.guid, _ = parseGUID(cell("portguid"))
				p.lid, _ = strconv.Atoi(cell("lid"))
				p.logical = portStates[cell("portstate")]
			}
		}
	})
	s.cut = !nodes || !links
	for _, n := range s.nodes {
		n.whole = !s.cut
	}
	return s
}

// section visits the rows between START_NAME and END_NAME. One that has no end is not read.
func section(text, name string, visit func(cell func(title string) string)) (whole bool) {
	body, _, whole := between(text, "START_"+name+"\n", "END_"+name)
	if !whole {
		return false
	}
	table := csv.NewReader(strings.NewReader(body))
	table.FieldsPerRecord, table.LazyQuotes, table.ReuseRecord = -1, true, true
	columns := map[string]int{}
	cells, err := table.Read()
	for i, title := range cells {
		columns[strings.ToLower(title)] = i
	}
	cell := func(title string) string {
		if i, ok := columns[title]; ok && i < len(cells) {
			return cells[i]
		}
		return ""
	}
	for err == nil {
		cells, err = table.Read()
		if err == nil {
			visit(cell)
		}
	}
	return true
}
