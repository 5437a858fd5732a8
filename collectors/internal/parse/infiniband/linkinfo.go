package infiniband

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// isLinkInfo knows the output of iblinkinfo, with or without -l.
func isLinkInfo(text string) bool {
	if !startsWithNoise(text) {
		text = head(text)
	}
	return strings.Contains(text, "] ==(") && strings.Contains(text, ")==>")
}

// linkLine is one port's line. What stands in brackets comes only with some options:
//
//	[<guid> ["<description>"]] <lid> <port>[  ] ==( 4X 10.0 Gbps Active/ LinkUp)==>
//	[<guid>] <lid> <port>[  ] "<description>"
type linkLine struct {
	near, far    end
	label        string
	up, disabled bool
	logical      snapshot.LogicalState
	lanes, rate  int
}

func readLinkLine(line string) (l linkLine, ok bool) {
	left, rest, _ := strings.Cut(line, " ==(")
	state, right, ok := strings.Cut(rest, ")==>")
	if !ok {
		return l, false
	}
	before, description, after, _ := quoted(left)
	l.near, l.label = linkEnd(before + after)
	if l.near.number == 0 {
		return l, false
	}
	l.near.description = description
	l.up, l.disabled = strings.Contains(state, "LinkUp"), strings.Contains(state, "Disabled")
	if words := strings.Fields(state); l.up && len(words) > 2 {
		l.lanes, l.rate = lanes(words[0]), fact.InfiniBandLaneMbps(words[1])
		// The state is the last word before the slash, and may follow a remark such as "(FDR10)" with no blank.
		logical, _, _ := strings.Cut(state, "/")
		l.logical = fact.LogicalState(logical[strings.LastIndexAny(logical, " )")+1:])
	}
	before, description, _, _ = quoted(right)
	l.far, _ = linkEnd(before)
	l.far.description = strings.TrimSpace(description)
	return l, true
}

func linkEnd(text string) (e end, label string) {
	text, outer, _ := strings.Cut(text, "[")
	outer, _, _ = strings.Cut(outer, "]")
	if strings.TrimSpace(outer) != "" {
		label = "ext " + strings.TrimSpace(outer)
	}
	words := strings.Fields(text)
	if len(words) == 3 {
		e.guid, _ = parseGUID(words[0])
		words = words[1:]
	}
	if len(words) == 2 {
		if number, ok := portNumber(words[1]); ok {
			e.number = number
			e.lid, _ = strconv.Atoi(words[0])
		}
	}
	return e, label
}

func readLinkInfo(text string) *subnet {
	s := new(subnet)
	text, s.cut = fact.WholeLines(text)
	type pending struct {
		own *port
		linkLine
	}
	var (
		links   []pending
		heading end
		last    *node
		// A file may hold two runs. The place in links of each port's last line says which counts.
		newest = map[*port]int{}
	)
	for line := range strings.Lines(text) {
		l, ok := readLinkLine(line)
		if !ok {
			heading = linkHeading(strings.TrimSpace(line), heading)
			continue
		}
		if l.near.description == "" {
			l.near.kind, l.near.description = heading.kind, heading.description
			if l.near.guid == 0 {
				l.near.guid = heading.guid
			}
		}
		if l.near.guid == 0 {
			continue
		}
		own := s.portAt(l.near)
		own.label, last = l.label, own.node
		own.down()
		if l.disabled {
			own.admin = snapshot.Down
		}
		newest[own] = len(links)
		links = append(links, pending{own, l})
	}
	peers := indexPeers(s)
	for i, l := range links {
		if !l.up || newest[l.own] != i {
			continue
		}
		l.own.link(peers.find(l.far), l.lanes, l.rate)
		l.own.logical = l.logical
	}
	s.guessKinds(last)
	s.countPorts(last)
	return s
}

func linkHeading(line string, current end) end {
	line = strings.TrimSuffix(line, ":")
	// Older releases put no colon after "Switch".
	if fact.StartsWithAny(line, "Switch: ", "Switch 0x") {
		_, rest, _ := strings.Cut(line, " ")
		hex, description, _ := strings.Cut(rest, " ")
		guid, _ := parseGUID(hex)
		return end{kind: switchNode, guid: guid, description: description}
	}
	for _, start := range []string{"CA:", "Router:"} {
		if description, ok := strings.CutPrefix(line, start); ok {
			return end{kind: adapterNode, description: description}
		}
	}
	return current
}

// peerIndex finds the peers that iblinkinfo names without a GUID. A key that fits several ports finds nil.
type peerIndex struct {
	subnet *subnet
	ports  map[end]*port
	// unlisted holds the nodes that are known only as peers.
	unlisted map[end]*node
}

func indexPeers(s *subnet) peerIndex {
	index := peerIndex{s, map[end]*port{}, map[end]*node{}}
	for _, n := range s.nodes {
		for _, p := range n.ports {
			key := end{lid: p.lid, number: p.number, description: n.description}
			if _, taken := index.ports[key]; taken {
				index.ports[key] = nil
			} else {
				index.ports[key] = p
			}
		}
	}
	return index
}

func (index peerIndex) find(e end) *port {
	if e.number == 0 {
		return nil
	}
	if e.guid != 0 {
		return index.subnet.portAt(e)
	}
	if p, known := index.ports[e]; known {
		return p
	}
	key := end{lid: e.lid, description: e.description}
	n := index.unlisted[key]
	if n == nil || n.find(e.number) != nil {
		n = index.subnet.node(0, unknownNode, e.description)
		index.unlisted[key] = n
	}
	return n.port(e.number)
}

// guessKinds tells switches from adapters where a format does not. Each of an adapter's ports has its own GUID,
// so a GUID with several ports is a switch's.
func (s *subnet) guessKinds(last *node) {
	for _, n := range s.nodes {
		if n.kind != unknownNode {
			continue
		}
		// No adapter has more than two ports.
		hasSwitchPorts := len(n.ports) > 1 || len(n.ports) == 1 && n.ports[0].number > 2
		namedAsAdapter := describeAdapter(n.description).adapter != "" || strings.Contains(n.description, "ConnectX")
		// The last node may be a switch whose other ports were cut off.
		hasOnePort := n.listed && n != last
		switch {
		case hasSwitchPorts, strings.HasPrefix(n.description, managedPrefix):
			n.kind = switchNode
		case namedAsAdapter, hasOnePort:
			n.kind = adapterNode
		}
	}
}
