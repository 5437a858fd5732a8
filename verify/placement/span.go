package placement

import (
	"math/big"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// Span is the highest part of the fabric that a group of ranks must cross.
type Span string

// The spans, from the nearest.
const (
	SpanHost Span = "host"
	// SpanDomain is a group inside one NVLink domain or super pod.
	SpanDomain Span = "domain"
	SpanLeaf   Span = "leaf"
	SpanSpine  Span = "spine"
	SpanCore   Span = "core"
	// SpanFabric is a group with no one switch above it, whose traffic takes links between equals.
	SpanFabric Span = "fabric"
	// SpanNone is a group whose NICs no switches join.
	SpanNone Span = "none"
)

// measure gives every group its span, and sums them up.
func (t *RankTable) measure(switches *switchGraph) {
	m := spanMeter{switches: switches, known: map[climb]*big.Int{}}
	t.Summary = []plan.Text{
		message.New("export.job", "ranks", len(t.Ranks),
			"tensor", t.sizes.Tensor, "pipeline", t.sizes.Pipeline, "data", t.sizes.Data),
	}
	for _, kind := range []struct {
		name       string
		size, step int
		of         func(*Rank) *RankGroup
	}{
		{"tensor", t.sizes.Tensor, 1, func(r *Rank) *RankGroup { return &r.Tensor }},
		{"data", t.sizes.Data, t.sizes.Tensor, func(r *Rank) *RankGroup { return &r.Data }},
		{"pipeline", t.sizes.Pipeline, t.sizes.Tensor * t.sizes.Data, func(r *Rank) *RankGroup { return &r.Pipeline }},
	} {
		if kind.size == 1 {
			continue
		}
		counts, members := map[Span]int{}, make([]*Rank, kind.size)
		for first := range t.Ranks {
			if kind.of(&t.Ranks[first]).Index != 0 {
				continue
			}
			for i := range members {
				members[i] = &t.Ranks[first+i*kind.step]
			}
			span := m.span(members)
			counts[span]++
			for _, member := range members {
				kind.of(member).Span = span
			}
		}
		var parts plan.Text
		for _, span := range []Span{SpanHost, SpanDomain, SpanLeaf, SpanSpine, SpanCore, SpanFabric, SpanNone} {
			switch part := message.New("export.span-"+string(span), "count", counts[span]); {
			case counts[span] == 0:
			case parts.IsZero():
				parts = part
			default:
				parts = message.New("export.spans", "before", parts, "next", part)
			}
		}
		t.Summary = append(t.Summary, message.New("export.groups-"+kind.name, "spans", parts))
	}
}

// spanMeter keeps sets of switches as bits, since thousands may lie above one leaf.
type spanMeter struct {
	switches *switchGraph
	known    map[climb]*big.Int
	bitsUsed int
}

// climb is a number of steps up from a switch.
type climb struct {
	from  string
	steps int
}

// span is the lowest tier that has one switch above all the group's hosts. Members in one host reach each other
// inside it, so any of their NICs serves them all.
func (m *spanMeter) span(members []*Rank) Span {
	byHost := map[string][]string{}
	for _, member := range members {
		for _, nic := range member.NICs {
			byHost[member.Host] = append(byHost[member.Host], nic.Leaf)
		}
	}
	if len(byHost) == 1 {
		return SpanHost
	}
	domain := members[0].host.Domain.Name
	if domain != "" && !slices.ContainsFunc(members, func(r *Rank) bool { return r.host.Domain.Name != domain }) {
		return SpanDomain
	}
	for steps, span := range []Span{SpanLeaf, SpanSpine, SpanCore} {
		if shareOne(byHost, func(leaf string) *big.Int { return m.reach(climb{leaf, steps}) }) {
			return span
		}
	}
	if shareOne(byHost, func(leaf string) *big.Int { return m.reach(climb{m.switches.island[leaf], 0}) }) {
		return SpanFabric
	}
	return SpanNone
}

// reach is the set of switches at which a climb may end. The caller must not change it.
func (m *spanMeter) reach(c climb) *big.Int {
	if set := m.known[c]; set != nil {
		return set
	}
	set := new(big.Int)
	if c.steps == 0 {
		set.SetBit(set, m.bitsUsed, 1)
		m.bitsUsed++
	} else {
		for _, next := range m.switches.up[c.from] {
			set.Or(set, m.reach(climb{next, c.steps - 1}))
		}
	}
	m.known[c] = set
	return set
}

// shareOne reports whether there is a switch that every host reaches from one of its leaves.
func shareOne(leavesByHost map[string][]string, reach func(leaf string) *big.Int) bool {
	shared, own := big.NewInt(-1), new(big.Int) // -1 has every bit set
	for _, leaves := range leavesByHost {
		own.SetInt64(0)
		for _, leaf := range leaves {
			own.Or(own, reach(leaf))
		}
		if shared.And(shared, own).Sign() == 0 {
			return false
		}
	}
	return true
}
