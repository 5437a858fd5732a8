package placement

import (
	"slices"
	"strings"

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
	m := spanMeter{switches: switches, known: map[string]Span{}}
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

// spanMeter remembers the span of each set of leaves, since most groups share theirs with many others.
type spanMeter struct {
	switches *switchGraph
	known    map[string]Span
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
	var keys []string
	for _, leaves := range byHost {
		keys = append(keys, strings.Join(sortedSet(leaves), "\x00"))
	}
	keys = sortedSet(keys)
	key := strings.Join(keys, "\x01")
	if m.known[key] == "" {
		sets := make([][]string, len(keys))
		for i := range keys {
			sets[i] = strings.Split(keys[i], "\x00")
		}
		m.known[key] = m.climb(sets)
	}
	return m.known[key]
}

func (m *spanMeter) climb(sets [][]string) Span {
	islands := make([][]string, len(sets))
	for i := range sets {
		islands[i] = m.switches.islands(sets[i])
	}
	for _, span := range []Span{SpanLeaf, SpanSpine, SpanCore} {
		if shareOne(sets) {
			return span
		}
		for i := range sets {
			sets[i] = m.switches.above(sets[i])
		}
	}
	if shareOne(islands) {
		return SpanFabric
	}
	return SpanNone
}

// shareOne reports whether some name is in all the sorted sets.
func shareOne(sets [][]string) bool {
	return slices.ContainsFunc(sets[0], func(name string) bool {
		return !slices.ContainsFunc(sets[1:], func(set []string) bool {
			_, found := slices.BinarySearch(set, name)
			return !found
		})
	})
}
