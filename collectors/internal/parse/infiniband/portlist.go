package infiniband

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

// isPortList knows the output of "ibnetdiscover -p".
func isPortList(text string) bool {
	if !startsWithNoise(text) {
		text = head(text)
		if !strings.Contains(text, " 0x") {
			return false
		}
	}
	for line := range strings.Lines(text) {
		if fact.StartsWithAny(line, "SW ", "CA ", "RT ") {
			_, ok := listedEnd(strings.Fields(line))
			return ok && strings.Contains(line, "'")
		}
	}
	return false
}

// end is one end of a link, as a line names it.
type end struct {
	kind        nodeKind
	guid        uint64
	lid, number int
	description string
}

// listedEnd reads: SW <lid> <port> <guid>
func listedEnd(words []string) (e end, ok bool) {
	if len(words) < 4 {
		return e, false
	}
	switch words[0] {
	case "SW":
		e.kind = switchNode
	case "CA", "RT":
		e.kind = adapterNode
	default:
		return e, false
	}
	e.lid, _ = strconv.Atoi(words[1])
	e.number, ok = portNumber(words[2])
	if ok {
		e.guid, ok = parseGUID(words[3])
	}
	return e, ok
}

// portAt finds or adds a port of a format that knows an adapter only by its ports' GUIDs.
func (s *subnet) portAt(e end) *port {
	p := s.node(e.guid, e.kind, e.description).port(e.number)
	p.guid, p.lid = e.guid, e.lid
	return p
}

// readPortList reads: CA 134 1 <guid> 4x EDR - SW 1719 10 <guid> ( 'description' - 'description' )
func readPortList(text string) *subnet {
	s := new(subnet)
	text, s.cut = fact.WholeLines(text)
	var last *node
	for line := range strings.Lines(text) {
		first, final := strings.IndexByte(line, '\''), strings.LastIndexByte(line, '\'')
		if first == final {
			continue
		}
		words, descriptions := strings.Fields(line[:first]), line[first+1:final]
		near, ok := listedEnd(words)
		if !ok || len(words) < 6 {
			continue
		}
		if len(words) == 6 {
			near.description = descriptions
			own := s.portAt(near)
			own.down()
			last = own.node
		} else if far, ok := listedEnd(words[7:]); ok {
			near.description, far.description, _ = strings.Cut(descriptions, "' - '")
			own := s.portAt(near)
			own.link(s.portAt(far), lanes(words[4]), fact.InfiniBandLaneMbps(words[5]))
			if near.lid == 0 {
				s.noteZeroLID(own)
			}
			last = own.node
		}
	}
	s.countPorts(last)
	s.markUnmanaged()
	return s
}
