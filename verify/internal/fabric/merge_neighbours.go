package fabric

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

// neighborLists holds a device's newest neighbours, and the reading that each came from.
type neighborLists struct {
	neighbors []snapshot.Neighbor
	// listedIn is by entry, or has one reading for them all.
	listedIn []*snapshot.Reading
	// alsoListed holds what other readings of the same time list on those ports.
	alsoListed []listing
	// allNeighborsIn is the newest reading with a complete LLDP table, or nil.
	allNeighborsIn *snapshot.Reading
}

type listing struct {
	n  *snapshot.Neighbor
	in *snapshot.Reading
}

// eachNeighbor yields every entry that counts, and its reading.
func (l *neighborLists) eachNeighbor(yield func(*snapshot.Neighbor, *snapshot.Reading) bool) {
	for i := range l.neighbors {
		if !yield(&l.neighbors[i], l.listedIn[min(i, len(l.listedIn)-1)]) {
			return
		}
	}
	for _, also := range l.alsoListed {
		if !yield(also.n, also.in) {
			return
		}
	}
}

// mergeNeighbors takes each port's list whole from the newest reading that has one. Lists that were
// learned in different ways stand side by side.
func mergeNeighbors(readings []*snapshot.Reading) (neighborLists, time.Time) {
	var merged neighborLists
	var sources []*snapshot.Reading
	for _, r := range readings {
		if len(r.Neighbors) > 0 || r.Tables.Neighbors.State == snapshot.Complete {
			sources = append(sources, r)
		}
		if r.Tables.Neighbors.State == snapshot.Complete && mainWay(r) == snapshot.ByLLDP {
			merged.allNeighborsIn = r
		}
	}
	switch len(sources) {
	case 0:
		return merged, time.Time{}
	case 1:
		merged.neighbors, merged.listedIn = sources[0].Neighbors, sources
		return merged, sources[0].Time
	}
	type list struct {
		port string
		way  snapshot.Learned
	}
	var (
		from     = map[list]*snapshot.Reading{}
		complete []*snapshot.Reading
	)
	for _, r := range slices.Backward(sources) {
		// Ways of learning that a newer, complete table has spoken for.
		var gone [snapshot.BySerial + 1]bool
		for _, newer := range complete {
			if supersedes(newer, r) {
				gone[mainWay(newer)], gone[snapshot.ByMACTable] = true, true
			}
		}
		for i, n := range slices.Backward(r.Neighbors) {
			key := list{portname.Key(n.LocalPort), min(max(n.Learned, snapshot.ByLLDP), snapshot.BySerial)}
			switch owner := from[key]; {
			case owner == nil && gone[key.way]:
			case owner == nil || owner == r:
				from[key] = r
				merged.neighbors, merged.listedIn = append(merged.neighbors, n), append(merged.listedIn, r)
			case !replaces(owner, r) && !disjoint(owner, r, snapshot.GUID):
				merged.alsoListed = append(merged.alsoListed, listing{&r.Neighbors[i], r})
			}
		}
		if r.Tables.Neighbors.State == snapshot.Complete && len(complete) < maxParts {
			complete = append(complete, r)
		}
	}
	slices.Reverse(merged.neighbors)
	slices.Reverse(merged.listedIn)
	return merged, sources[len(sources)-1].Time
}

// maxParts is more than the adapters of any host. It keeps the merge linear where thousands of readings share a name.
const maxParts = 64

// mainWay is the way of learning that a reading's table of neighbours is complete for.
func mainWay(r *snapshot.Reading) snapshot.Learned {
	isInfiniBand := len(r.IDs) > 0 && r.IDs[0].Kind == snapshot.GUID
	if len(r.Neighbors) > 0 {
		isInfiniBand = r.Neighbors[0].Learned == snapshot.ByInfiniBand
	}
	if isInfiniBand {
		return snapshot.ByInfiniBand
	}
	return snapshot.ByLLDP
}
