package traffic

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// planner fills rounds with tests. Its slices are by link.
type planner struct {
	*analysis
	rounds [][]flow
	// exposure includes the tests that are planned, and needed is how much each link should get.
	exposure, needed []float64
	// blamed marks the links that are known to be slow, and doubted the others that a slow test is known to have crossed.
	blamed, doubted []bool
	busy            []roundSet
	// usable lists the NICs of each switch that tests may use, and turn counts how often the switch was asked for one.
	usable [][]*routes.NIC
	turn   []int
	// ports lists the NICs of each card.
	ports   map[card][]*routes.NIC
	records map[pairKey]record
}

type flow struct {
	from, to *routes.NIC
	route    routes.Route
}

// Plan schedules the tests that the results so far leave open. A round has at most maxTests, unless that is 0.
func Plan(f *fabric.Fabric, earlier []report.Finding, cover report.Cover, maxTests int) *report.Schedule {
	p := newPlanner(analyse(f, earlier))
	open := p.openNICs()
	switch cover {
	case report.CoverLoad:
		p.planLoad()
	case report.CoverHosts:
		p.planNICs(open, true)
		p.repeatIsolated()
	default:
		p.planByTables()
		p.planByChance()
		p.planNICs(open, false)
		p.repeatIsolated()
	}
	s := p.schedule(maxTests)
	s.Coverage, _ = p.coverage(p.exposure)
	s.Notes = p.notes(cover, len(s.Rounds))
	return s
}

func newPlanner(a *analysis) *planner {
	links, switches := len(a.net.Links), len(a.net.Switches)
	p := &planner{
		analysis: a, exposure: a.exposures(), needed: make([]float64, links), blamed: a.rate.blamedLinks(),
		doubted: make([]bool, links), busy: make([]roundSet, links), usable: make([][]*routes.NIC, switches),
		turn: make([]int, switches), ports: map[card][]*routes.NIC{}, records: a.rate.records(),
	}
	for _, l := range a.net.Links {
		if inScope(l) && !p.blamed[l.ID] {
			p.needed[l.ID] = enoughExposure
		}
	}
	for _, s := range a.rate.culprits {
		if !s.isSettled() {
			p.doubt(s.own())
		}
	}
	p.doubt(slices.DeleteFunc(slices.Clone(a.rate.isolated), func(o *observation) bool {
		return a.rate.isOutweighed(o, p.records[o.pair()])
	}))
	for _, nic := range a.net.NICs {
		if p.isUsable(nic) {
			p.usable[nic.Leaf.ID] = append(p.usable[nic.Leaf.ID], nic)
		}
		if at := cardOf(nic.Port); at != (card{}) {
			p.ports[at] = append(p.ports[at], nic)
		}
	}
	return p
}

// doubt asks for more tests along the ways of some slow ones.
func (p *planner) doubt(observations []*observation) {
	done := map[*routes.Hop]bool{}
	for _, o := range observations {
		for _, h := range o.route {
			if done[h] {
				continue
			}
			done[h] = true
			if h.IsKnown() {
				p.doubted[h.Links[0].ID] = !p.rate.cleared[h.Links[0].ID]
				continue
			}
			for i, l := range h.Links {
				if p.needed[l.ID] > 0 {
					// The exposure counts the slow tests too, and it takes fast ones to outweigh them.
					unproved := p.exposure[l.ID] - float64(p.rate.fastOn[h])*p.exposureOf(h.Chances[i])
					p.needed[l.ID] = doubtedExposure + min(max(unproved, 0), enoughExposure)
				}
			}
		}
	}
}

// isUsable keeps tests away from hosts outside the scope, which may be in production.
func (p *planner) isUsable(nic *routes.NIC) bool {
	isStranger := p.fabric.Plan != nil && nic.Port.Device.Planned == nil
	return inScope(nic.Out) && !nic.Down && !p.blamed[nic.Out.ID] && !isStranger
}

func (p *planner) wants(l *routes.Link) bool { return p.exposure[l.ID] < p.needed[l.ID] }

// roundSet has a bit for each round.
type roundSet []uint64

func (s roundSet) word(i int) uint64 {
	if i < len(s) {
		return s[i]
	}
	return 0
}

func (s *roundSet) add(round int) {
	for len(*s) <= round/64 {
		*s = append(*s, 0)
	}
	(*s)[round/64] |= 1 << (round % 64)
}

// taken gives, for 64 rounds, those in which a known link of the flow is in use.
// Unless bothWays is set, so are those in which one of its NICs works in the other direction.
func (p *planner) taken(f flow, word int, bothWays bool) uint64 {
	var taken uint64
	for _, h := range f.route {
		if h.IsKnown() {
			taken |= p.busy[h.Links[0].ID].word(word)
		}
	}
	if !bothWays {
		taken |= p.busy[f.from.Out.Reverse.ID].word(word) | p.busy[f.to.Out.ID].word(word)
	}
	return taken
}

func (p *planner) fits(f flow, round int, bothWays bool) bool {
	return p.taken(f, round/64, bothWays)&(1<<(round%64)) == 0
}

func (p *planner) firstFree(f flow) int {
	for word := 0; ; word++ {
		if free := ^p.taken(f, word, false); free != 0 {
			return 64*word + bits.TrailingZeros64(free)
		}
	}
}

// place puts a flow in a round. What it gives the links of hops that are not known is for the caller to add.
func (p *planner) place(f flow, round int) {
	p.rounds = appendAt(p.rounds, round, f)
	for _, h := range f.route {
		if h.IsKnown() {
			p.busy[h.Links[0].ID].add(round)
			p.expose(p.exposure, h, 1)
		}
	}
	// The ports of one card share its PCIe link.
	for _, other := range p.ports[cardOf(f.from.Port)] {
		p.busy[other.Out.ID].add(round)
	}
	for _, other := range p.ports[cardOf(f.to.Port)] {
		p.busy[other.Out.Reverse.ID].add(round)
	}
}

// flowBetween reports false for a test that would tell nothing: within one host, over a slow link, or slow twice already.
func (p *planner) flowBetween(from, to *routes.NIC) (flow, bool) {
	if from.Port.Device == to.Port.Device || p.records[pairKey{from, to}].slow >= repeats {
		return flow{}, false
	}
	route := p.net.Route(from, to)
	isBlamed := func(h *routes.Hop) bool { return h.IsKnown() && p.blamed[h.Links[0].ID] }
	return flow{from, to, route}, route != nil && !slices.ContainsFunc(route, isBlamed)
}

// repeatIsolated runs again the slow tests whose links all carried fast ones.
func (p *planner) repeatIsolated() {
	done := map[pairKey]bool{}
	for _, q := range []*inquiry{p.rate, p.inquiries[latency]} {
		if len(q.isolated) == 0 {
			continue
		}
		records := q.records()
		for _, o := range q.isolated {
			pair := o.pair()
			r := records[pair]
			byChance := q == p.rate && slices.ContainsFunc(o.route, func(h *routes.Hop) bool { return !h.IsKnown() })
			isOpen := !done[pair] && !byChance && !r.staysSlow() && r.fast < repeats
			if !isOpen || !p.isUsable(pair[0]) || !p.isUsable(pair[1]) {
				continue
			}
			done[pair] = true
			f := flow{pair[0], pair[1], p.net.Route(pair[0], pair[1])}
			for range repeats - r.fast {
				p.place(f, p.firstFree(f))
			}
		}
	}
}

func (p *planner) schedule(maxTests int) *report.Schedule {
	s := &report.Schedule{Plan: p.fabric.Plan}
	described := make([]*report.NIC, len(p.net.NICs))
	describe := func(nic *routes.NIC) *report.NIC {
		if described[nic.ID] == nil {
			described[nic.ID] = describeNIC(nic)
		}
		return described[nic.ID]
	}
	for _, round := range p.rounds {
		slices.SortFunc(round, func(a, b flow) int { return a.from.ID - b.from.ID })
		pairs := make([]report.Pair, len(round))
		for i, f := range round {
			pairs[i] = report.Pair{A: describe(f.from), Z: describe(f.to), Path: kindOf(f.from, f.to, f.route)}
		}
		s.Rounds = slices.AppendSeq(s.Rounds, slices.Chunk(pairs, cmp.Or(maxTests, len(pairs), 1)))
	}
	return s
}

func describeNIC(nic *routes.NIC) *report.NIC {
	p := nic.Port
	described := &report.NIC{
		Endpoint: p.Endpoint(), RDMAName: p.Detail().RDMAName,
		InfiniBand: nic.LID != 0 || p.Learned == snapshot.ByInfiniBand || nic.Out.To.Learned == snapshot.ByInfiniBand,
	}
	if p.Facts != nil {
		described.Interface = p.Facts.Name
	}
	if addresses := p.Addresses(); len(addresses) > 0 {
		described.Address = addresses[0]
	}
	if end := p.PlannedEnd(); end != nil {
		described.GPU = end.GPU
	}
	if p.Device.Planned != nil {
		described.HostAddress = p.Device.Planned.Address
	}
	return described
}

// notes say why the schedule falls short of its aim.
func (p *planner) notes(cover report.Cover, rounds int) []plan.Text {
	var down, alone []string
	for _, nic := range p.net.NICs {
		switch {
		case !inScope(nic.Out):
		case nic.Down:
			down = append(down, nic.Port.Text())
		case p.isUsable(nic) && (p.wants(nic.Out) || p.wants(nic.Out.Reverse)):
			alone = append(alone, nic.Port.Text())
		}
	}
	var notes []plan.Text
	if len(down) > 0 {
		notes = append(notes, message.New("traffic.note-down", "names", words.SomeOf(down)))
	}
	if len(alone) > 0 {
		notes = append(notes, message.New("traffic.note-alone", "names", words.SomeOf(alone)))
	}
	isLeftOut := func(l *routes.Link) bool { return l.IsUplink() && p.wants(l) }
	if cover == report.CoverAll && slices.ContainsFunc(p.net.Links, isLeftOut) {
		notes = append(notes, message.New("traffic.note-uplinks", "rounds", mostRoundsByChance))
	}
	if cover == report.CoverLoad && rounds > 1 {
		notes = append(notes, message.New("traffic.note-load-split", "rounds", rounds))
	}
	if text := p.strayTables(); !text.IsZero() {
		notes = append(notes, text)
	}
	return notes
}
