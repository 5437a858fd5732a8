package fabric

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// FailedSweeps yields the name and the failure of each InfiniBand sweep that gave nothing.
// A sweep is in no rack and on no rail, so a run that picks a part of the hall has none.
func (f *Fabric) FailedSweeps(yield func(string, *snapshot.Failure) bool) {
	if f.Options.PicksPart() {
		return
	}
	listed := map[snapshot.Sweep]bool{}
	for _, r := range f.Evidence {
		if r.Failure == nil || r.Fabric == nil || r.Fabric.Sweep == nil || listed[*r.Fabric.Sweep] {
			continue
		}
		listed[*r.Fabric.Sweep] = true
		if !yield(r.Fabric.Sweep.String(), r.Failure) {
			return
		}
	}
}

// RankTables lists the rank tables that came with a host's dump, and then those that came alone.
func (f *Fabric) RankTables() [][]snapshot.Rank {
	var tables [][]snapshot.Rank
	collect := func(readings []*snapshot.Reading) {
		for _, r := range readings {
			if table := r.RankTable(); len(table) > 0 {
				tables = append(tables, table)
			}
		}
	}
	for _, d := range f.Devices {
		collect(d.Readings)
	}
	collect(f.Evidence)
	return tables
}
