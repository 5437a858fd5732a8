package cabling

import (
	"slices"

	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// A tangle is a chain of miswired rows of the plan, in which a cable joins the right port of each row to the
// left port of the next. Tangles share no port, so each can be undone by itself, and undoing one takes
// a move for each of its cables and no fewer.
type tangle struct {
	rows []row
	// head and tail are the ports outside the plan that the two ends of the chain are joined to, or nil.
	head, tail *fabric.Port
	// closed marks a ring: the last row is joined to the first.
	closed bool
	// presumed marks a chain that holds a cable which nobody saw in full.
	presumed bool
	// unsure marks a chain whose evidence is too thin to say which plug goes where.
	unsure bool
}

// row is a planned cable, turned the way that its chain runs.
type row struct {
	cable       *fabric.Cable
	left, right *fabric.Port
}

// tracer follows misplaced cables from port to port.
type tracer struct {
	// presumed joins a port to the planned one that it must be seeing under a name that could not be resolved.
	presumed map[*fabric.Port]*fabric.Port
	// unresolved holds the ports that see a planned device on a port that could be any of several.
	unresolved map[*fabric.Port]bool
	// followed holds the cables that have been put in a tangle.
	followed map[*fabric.Cable]bool
}

func newTracer(miswired []*fabric.Cable) *tracer {
	t := &tracer{
		presumed:   map[*fabric.Port]*fabric.Port{},
		unresolved: map[*fabric.Port]bool{},
		followed:   make(map[*fabric.Cable]bool, len(miswired)),
	}
	for _, c := range miswired {
		for _, p := range c.Ends() {
			if q := p.Peer; q != nil && q.PlannedPeer() == nil && q.Device.Planned != nil && c.FoundAt(p) != nil {
				t.resolve(p, q)
			}
		}
	}
	return t
}

// resolve asks which planned port q, which p sees, could be.
func (t *tracer) resolve(p, q *fabric.Port) {
	var open, near []*fabric.Port
	for _, r := range q.Device.Ports {
		if r.PlannedPeer() != nil && r.Peer == nil && !r.IsDown() && fabric.MayBe(q, r) {
			open = append(open, r)
			if r.PlannedPeer().Device == p.Device {
				near = append(near, r)
			}
		}
	}
	if len(near) > 0 {
		open = near
	}
	canPresume := func(r *fabric.Port) bool {
		bothFree := t.presumed[r] == nil && t.presumed[p] == nil
		return bothFree && r.Cable.Status == report.Miswired && r.Cable != p.Cable
	}
	if len(open) == 1 && canPresume(open[0]) {
		t.presumed[p], t.presumed[open[0]] = open[0], p
	} else if len(open) > 0 || q.Vague {
		t.unresolved[p] = true
	}
}

// across is the port at the other end of the cable that is in p, or nil.
func (t *tracer) across(p *fabric.Port, chain *tangle) *fabric.Port {
	if q := t.presumed[p]; q != nil {
		chain.presumed = true
		return q
	}
	q := p.Cable.FoundAt(p)
	switch {
	case p.Doubt == fabric.Contested || t.unresolved[p], p.Reused || q != nil && q.Reused:
		chain.unsure = true
		return nil
	case q == p:
		return nil
	case q != nil && q.PlannedPeer() != nil && q.Cable.Status != report.Miswired:
		chain.unsure = true
		return nil
	}
	return q
}

// follow finds the tangle that a miswired cable is in.
func (t *tracer) follow(c *fabric.Cable) *tangle {
	chain := &tangle{rows: append(make([]row, 0, 2), row{c, c.A, c.Z})}
	t.followed[c] = true
	if c.A.Reused || c.Z.Reused {
		chain.unsure = true
		return chain
	}
	t.extend(chain)
	if !chain.closed {
		chain.turn()
		t.extend(chain)
		chain.closeIfLikely()
	}
	return chain
}

func (t *tracer) extend(chain *tangle) {
	for {
		q := t.across(chain.rows[len(chain.rows)-1].right, chain)
		switch {
		case q == nil || q.PlannedPeer() == nil:
			chain.tail = q
			return
		case q == chain.rows[0].left:
			chain.closed = true
			return
		case t.followed[q.Cable]:
			chain.unsure = true
			return
		}
		t.followed[q.Cable] = true
		chain.rows = append(chain.rows, row{q.Cable, q, q.PlannedPeer()})
	}
}

// turn makes the chain run the other way.
func (t *tangle) turn() {
	slices.Reverse(t.rows)
	for i := range t.rows {
		r := &t.rows[i]
		r.left, r.right = r.right, r.left
	}
	t.head, t.tail = t.tail, t.head
}

// closeIfLikely takes two loose ends that may both hold a plug for the ends of one cable, as when one of two
// swapped hosts runs no LLDP.
func (t *tangle) closeIfLikely() {
	first, last := t.rows[0].left, t.rows[len(t.rows)-1].right
	mayHold := func(p *fabric.Port) bool { return !p.IsDown() && !p.Missing && p.Peer != p }
	hasLooseEnds := len(t.rows) > 1 && t.head == nil && t.tail == nil
	oneIsUnheard := first.Peer == nil || last.Peer == nil
	if hasLooseEnds && oneIsUnheard && mayHold(first) && mayHold(last) {
		t.closed, t.presumed = true, true
	}
}

func (t *tangle) cables() []*fabric.Cable {
	cables := make([]*fabric.Cable, len(t.rows))
	for i, r := range t.rows {
		cables[i] = r.cable
	}
	return cables
}

// settlingPort is a port of the chain that may still list a neighbour from before a move, or nil.
func (t *tangle) settlingPort() *fabric.Port {
	for _, r := range t.rows {
		for _, p := range r.cable.Ends() {
			if p.Doubt == fabric.Settling {
				return p
			}
		}
	}
	return nil
}

// step takes a plug from one port to another while the cable's other end stays. A step with no from
// plugs a cable in, and one with no to takes a cable out, whose other end may be unknown.
type step struct{ stays, from, to *fabric.Port }

func (s step) isMove() bool { return s.from != nil && s.to != nil }

// at is the port that the step starts at.
func (s step) at() *fabric.Port {
	if s.from != nil {
		return s.from
	}
	return s.to
}

// steps undoes the tangle, leaving the plug in each left port where it is. The only other way is that
// of the turned chain. In an open chain, each step frees the port that the next one needs.
func (t *tangle) steps() []step {
	first, last := t.rows[0].left, t.rows[len(t.rows)-1].right
	steps := make([]step, 0, len(t.rows))
	from := t.head
	if t.closed {
		from = last
	}
	for _, r := range t.rows {
		steps = append(steps, step{r.left, from, r.right})
		from = r.right
	}
	if t.closed {
		return steps
	}
	holds := func(p *fabric.Port) bool { return p.Peer != nil || p.IsUp() && !p.Outdated }
	if t.head == nil && holds(first) {
		steps = append(steps, step{stays: first.Peer, from: first})
	}
	if t.tail != nil || holds(last) {
		steps = append(steps, step{stays: last.Peer, from: last})
	}
	slices.Reverse(steps)
	return steps
}
