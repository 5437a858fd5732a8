package placement

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
)

// Parallelism is a job's tensor-, pipeline- and data-parallel sizes. A Data of zero takes as many as fit.
type Parallelism struct{ Tensor, Pipeline, Data int }

// RankTable places a job's ranks on GPUs.
type RankTable struct {
	// Ranks are numbered with the tensor index running fastest, then the data index, then the pipeline stage.
	Ranks []Rank
	// Summary says, for each kind of group, how many must cross which tier.
	Summary []plan.Text
	// LeftOut says which hosts were not used, and why.
	LeftOut []plan.Text
	// LacksDomains says that the domain of some rack-scale hosts is not known, so their groups may be split.
	LacksDomains bool

	sizes Parallelism
}

// Rank is one GPU of a job.
type Rank struct {
	Host string
	GPU  int
	// NICs are those of the host that the GPU uses. There is at least one.
	NICs []*Attachment
	// Tensor, Pipeline and Data are its places in its three groups.
	Tensor, Pipeline, Data RankGroup

	host *Host
}

// RankGroup is a rank's place in a group, and how far that group reaches.
type RankGroup struct {
	Index int
	Span  Span
}

// seat is GPUs of one host, for one tensor group or for that host's part of a larger one.
type seat struct{ host, firstGPU int }

// hostPool is a host, a domain, a group or the whole topology, with the seats that are still free in it.
type hostPool struct {
	parent  *hostPool
	members []*hostPool
	free    int
	// host is an index into the topology's Hosts: for a domain, its first. taken counts a host's seats that are not free.
	host, taken int
}

// Ranks keeps each tensor group inside a host, else inside a domain. It keeps each pipeline stage, and so its
// data-parallel groups, in one domain or under the lowest switches that have room for it.
func (t *Topology) Ranks(sizes Parallelism) (*RankTable, error) {
	const most = 1 << 20
	if min(sizes.Tensor, sizes.Pipeline, sizes.Data+1) < 1 || max(sizes.Tensor, sizes.Pipeline, sizes.Data) > most {
		return nil, message.Error("export.bad-sizes", "most", most)
	}
	perHost, _ := tally.Of(t.Hosts, func(h Host) int { return h.GPUs }).Top()
	width := min(sizes.Tensor, perHost)
	switch {
	case perHost == 0:
		return nil, message.Error("export.gpus-unknown")
	case sizes.Tensor%width != 0:
		return nil, message.Error("export.tensor-uneven", "tensor", sizes.Tensor, "gpus", perHost)
	}
	perTensor := sizes.Tensor / width
	pools := t.seating(width, perTensor)
	if len(pools.tiers[0]) > 0 && pools.mostInDomain < perTensor {
		return nil, message.Error("domain.tensor-too-large", "tensor", sizes.Tensor, "gpus", pools.mostInDomain*width)
	}
	table := &RankTable{LeftOut: pools.leftOut, LacksDomains: len(t.UnknownDomains()) > 0}
	tiers := pools.tiers
	whole := tiers[len(tiers)-1][0]
	fit := whole.free / perTensor / sizes.Pipeline
	sizes.Data = cmp.Or(sizes.Data, max(fit, 1))
	if sizes.Data > fit {
		why := message.New("export.too-few-gpus",
			"need", sizes.Tensor*sizes.Pipeline*sizes.Data, "have", whole.free*width, "fit", fit)
		for _, more := range table.LeftOut {
			why = message.New("export.besides", "first", why, "second", more)
		}
		return nil, why.Err()
	}
	table.sizes = sizes
	perStage := perTensor * sizes.Data
	home := tightest(tiers, perStage*sizes.Pipeline, whole)
	for stage := range sizes.Pipeline {
		seats := tightest(tiers, perStage, home).take(perStage, width, nil)
		slices.SortFunc(seats, func(a, b seat) int {
			return cmp.Or(slices.Compare(pools.order[a.host][:], pools.order[b.host][:]), a.firstGPU-b.firstGPU)
		})
		for i := range len(seats) * width {
			host := &t.Hosts[seats[i/width].host]
			gpu := seats[i/width].firstGPU + i%width
			table.Ranks = append(table.Ranks, Rank{
				Host: host.Name, GPU: gpu, NICs: host.nicsOf(gpu), host: host,
				Tensor:   RankGroup{Index: i % sizes.Tensor},
				Pipeline: RankGroup{Index: stage},
				Data:     RankGroup{Index: i / sizes.Tensor},
			})
		}
	}
	table.measure(&t.switches)
	return table, nil
}

func (h *Host) nicsOf(gpu int) []*Attachment {
	var nics []*Attachment
	for i := range h.NICs {
		if slices.Contains(h.NICs[i].GPUs, gpu) {
			nics = append(nics, &h.NICs[i])
		}
	}
	return nics
}

func (p *hostPool) add(seats int) {
	for ; p != nil; p = p.parent {
		p.free += seats
	}
}

func (p *hostPool) within(other *hostPool) bool {
	return p != nil && (p == other || p.parent.within(other))
}

// tightest is the fullest group of the lowest tier that has room, inside home if it can be.
func tightest(tiers [][]*hostPool, seats int, home *hostPool) *hostPool {
	for _, tier := range tiers {
		var best, atHome *hostPool
		for _, pool := range tier {
			if pool.free < seats {
				continue
			}
			if best == nil || pool.free < best.free {
				best = pool
			}
			if pool.within(home) && (atHome == nil || pool.free < atHome.free) {
				atHome = pool
			}
		}
		if best != nil {
			return cmp.Or(atHome, best)
		}
	}
	return nil
}

// take adds seats to a list, from as few members as can give them.
func (p *hostPool) take(count, width int, seats []seat) []seat {
	if p.members == nil {
		for range count {
			seats = append(seats, seat{p.host, p.taken * width})
			p.taken++
		}
		p.add(-count)
		return seats
	}
	members := slices.Clone(p.members)
	slices.SortStableFunc(members, func(a, b *hostPool) int { return cmp.Compare(b.free, a.free) })
	for ; members[0].free < count; members = members[1:] {
		all := members[0].free
		seats, count = members[0].take(all, width, seats), count-all
	}
	return tightest([][]*hostPool{members}, count, p).take(count, width, seats)
}
