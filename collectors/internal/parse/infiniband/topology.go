package infiniband

import (
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

// isTopology knows the plain output of ibnetdiscover, with or without -f and -g.
func isTopology(text string) bool {
	if fact.HasAny(head(text), "# Topology file: generated on ", "\nswitchguid=0x", "\ncaguid=0x") {
		return true
	}
	return startsWithNoise(text) && strings.Contains(text, "\n# Topology file: generated on ")
}

// startsWithNoise knows the progress and error lines of which a large sweep can print thousands.
func startsWithNoise(text string) bool {
	start := head(text)
	return strings.Contains(start, "DR path slid ") || strings.Contains(start, "ibwarn: ")
}

type topologyReader struct {
	subnet
	time    time.Time
	origin  uint64
	current *node
	chassis int
	// unanswered holds the directed routes to the nodes that did not answer.
	unanswered []string
}

func readTopology(text string) (*subnet, time.Time) {
	r := topologyReader{subnet: subnet{portsOmitted: true}}
	text, _ = fact.WholeLines(text)
	damaged := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case line[0] == '[' && r.current != nil:
			understood := r.portLine(line)
			damaged = damaged || !understood
		case strings.HasPrefix(line, "vendid="):
			r.endNode(!damaged)
			damaged = false
		case fact.StartsWithAny(line, "Switch", "Ca", "Rt"):
			r.endNode(!damaged)
			damaged = false
			r.nodeLine(line)
		default:
			r.otherLine(line)
		}
	}
	r.cut = r.oneSided(switchNode, adapterNode)
	// Nothing marks the end of the last node. It is whole if every link was printed from both ends.
	r.endNode(!damaged && !r.cut && len(r.nodes) > 1)
	r.markUnanswered()
	r.markUnmanaged()
	return &r.subnet, r.time
}

func (r *topologyReader) endNode(whole bool) {
	if r.current != nil {
		r.current.whole, r.current = whole, nil
	}
}

func (r *topologyReader) otherLine(line string) {
	stamp, isTime := strings.CutPrefix(line, "# Topology file: generated on ")
	origin, isOrigin := strings.CutPrefix(line, "# Initiated from node ")
	switch {
	case isTime:
		r.time, _ = time.ParseInLocation(time.ANSIC, stamp, time.Local)
	case isOrigin:
		guid, _, _ := strings.Cut(origin, " ")
		r.origin, _ = parseGUID(guid)
	case strings.HasPrefix(line, "Chassis "):
		r.chassis = len(r.nodes) + 1
	case strings.HasPrefix(line, "Non-Chassis"):
		r.chassis = 0
	default:
		if route, ok := unansweredRoute(line); ok {
			r.unanswered = append(r.unanswered, route)
		}
	}
}

// unansweredRoute finds the directed route in either form of error line.
func unansweredRoute(line string) (string, bool) {
	if route, _, ok := between(line, "dlid 0; ", " Attr "); ok {
		return route, true
	}
	route, _, ok := between(line, "dlid 0; ", ")")
	return route, ok && strings.Contains(line, "failed")
}

// nodeID reads the "S-0002c9..." that a text holds first.
func nodeID(text string) (before string, guid uint64, kind nodeKind, rest string) {
	before, text, _ = strings.Cut(text, `"`)
	id, rest, ok := strings.Cut(text, `"`)
	if !ok || len(id) < 3 || id[1] != '-' {
		return "", 0, unknownNode, ""
	}
	guid, ok = parseGUID(id[2:])
	if !ok {
		return "", 0, unknownNode, ""
	}
	if id[0] == 'S' {
		return before, guid, switchNode, rest
	}
	return before, guid, adapterNode, rest
}

// nodeLine reads: Switch 65 "S-<guid>" # "<description>" enhanced port 0 lid 73 lmc 0
func (r *topologyReader) nodeLine(line string) {
	before, guid, kind, rest := nodeID(line)
	count, ok := portNumber(strings.TrimLeft(before, "SwitchCaR"))
	if kind == unknownNode || !ok {
		return
	}
	_, description, after, _ := quoted(rest)
	n := r.node(guid, kind, description)
	n.portCount, n.chassis, n.listed = count, r.chassis, true
	n.lid = lidIn(after)
	r.hasZeroLID = r.hasZeroLID || strings.Contains(after, "lid 0 ")
	r.current = n
}

func lidIn(text string) int {
	_, rest, _ := strings.Cut(text, "lid ")
	digits, _, _ := strings.Cut(rest, " ")
	if digits == "" {
		return 0
	}
	lid, _ := strconv.Atoi(digits)
	return lid
}

// portLine reads: [1](<port guid>) "S-<guid>"[8] # lid 246 lmc 0 "<description>" lid 119 4xNDR
func (r *topologyReader) portLine(line string) bool {
	near, guid, kind, rest := nodeID(line)
	far, comment, _ := strings.Cut(rest, "#")
	number, ownGUID, label := portEnd(near)
	peerNumber, peerGUID, _ := portEnd(far)
	if kind == unknownNode || number == 0 || peerNumber == 0 {
		return false
	}
	before, description, after, _ := quoted(comment)
	own, peer := r.current.port(number), r.node(guid, kind, description).port(peerNumber)
	own.guid, own.label, own.lid = ownGUID, label, lidIn(before)
	if strings.Contains(before, "lid 0 ") {
		r.noteZeroLID(own)
	}
	if peerGUID != 0 {
		peer.guid = peerGUID
	}
	width, rate := 0, 0
	for word := range strings.FieldsSeq(after) {
		if w, generation, ok := strings.Cut(word, "x"); ok && width == 0 {
			width, rate = lanes(w), fact.InfiniBandLaneMbps(generation)
		}
	}
	own.link(peer, width, rate)
	return true
}

// portEnd reads "[13]", then "[ext 6]" on a chassis's outer port, then "(<guid>)" on an adapter's.
func portEnd(text string) (number int, guid uint64, label string) {
	digits, rest, _ := between(text, "[", "]")
	number, ok := portNumber(digits)
	if !ok {
		return 0, 0, ""
	}
	if outer, _, ok := between(rest, "[ext ", "]"); ok {
		label = "ext " + outer
	}
	if hex, _, ok := between(rest, "(", ")"); ok {
		guid, _ = parseGUID(hex)
	}
	return number, guid, label
}

// markUnanswered keeps a port from counting as down when it has a link to a node that did not answer.
// If a route cannot be followed, no node's list of links counts as whole.
func (r *topologyReader) markUnanswered() {
	for _, route := range r.unanswered {
		if !r.markRoute(route) {
			for _, n := range r.nodes {
				n.whole = false
			}
			return
		}
	}
}

// markRoute follows a directed route, such as "0,1,3", and reports whether it could.
// It adds the last port of the route with no state, so that the port is not later taken to be down.
func (r *topologyReader) markRoute(route string) bool {
	at := r.byGUID[r.origin]
	hops := strings.Split(route, ",")[1:]
	for i, hop := range hops {
		number, ok := portNumber(hop)
		if at == nil || !ok {
			return false
		}
		p := at.port(number)
		if p.peer == nil {
			return i == len(hops)-1
		}
		at = p.peer.node
	}
	if at != nil {
		at.whole = false // it answered at first, and then not about one of its ports
	}
	return at != nil
}
