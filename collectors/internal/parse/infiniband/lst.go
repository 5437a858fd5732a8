package infiniband

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

// isLst knows the subnet.lst of opensm and ibdiagnet.
func isLst(text string) bool {
	start := head(text)
	return strings.Contains(start, " Ports:") && strings.Contains(start, " NodeGUID:") && strings.Contains(start, " PN:")
}

// readLst reads a line for each link:
//
//	{ SW Ports:24 ... NodeGUID:<guid> PortGUID:<guid> ... {<description>} LID:0040 PN:0D } { ... } PHY=4x LOG=ACT SPD=10
func readLst(text string) *subnet {
	s := &subnet{portsOmitted: true}
	text, s.cut = fact.WholeLines(text)
	for line := range strings.Lines(text) {
		near, rest := s.lstEnd(line)
		far, rest := s.lstEnd(rest)
		if near != nil && far != nil {
			near.link(far, lanes(lstValue(rest, "PHY=")), fact.InfiniBandLaneMbps(lstValue(rest, "SPD=")))
			near.logical = fact.LogicalState(lstValue(rest, "LOG="))
		}
	}
	// opensm prints each link from both ends. ibdiagnet does not, and then nothing shows that the list is whole.
	whole := !s.cut && !s.oneSided(switchNode, adapterNode)
	for _, n := range s.nodes {
		n.whole, n.listed = whole, true
	}
	return s
}

func lstValue(text, key string) string {
	_, value, _ := strings.Cut(text, key)
	if end := strings.IndexAny(value, " \n"); end >= 0 {
		return value[:end]
	}
	return value
}

// lstNumber reads a field of a .lst file, where every number is in hex.
func lstNumber(text, key string) uint64 {
	n, err := strconv.ParseUint(lstValue(text, key), 16, 64)
	if err != nil {
		return 0
	}
	return n
}

func (s *subnet) lstEnd(text string) (p *port, rest string) {
	fields, rest, _ := between(text, "{ ", " {")
	description, rest, _ := strings.Cut(rest, "} LID:")
	place, rest, ok := strings.Cut(rest, "}")
	guid, number := lstNumber(fields, "NodeGUID:"), lstNumber(place, "PN:")
	isPort := number >= 1 && number <= maxPort
	if !ok || guid == 0 || !isPort {
		return nil, ""
	}
	kind := adapterNode
	if strings.HasPrefix(fields, "SW") {
		kind = switchNode
	}
	n := s.node(guid, kind, description)
	n.portCount = int(min(lstNumber(fields, "Ports:"), maxPort))
	p = n.port(int(number))
	p.guid, p.lid = lstNumber(fields, "PortGUID:"), int(uint16(lstNumber(place, "")))
	return p, rest
}
