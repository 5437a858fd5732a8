package verify

import (
	"cmp"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

func sortDevices(devices []*fabric.Device) {
	slices.SortStableFunc(devices, func(a, b *fabric.Device) int { return portname.Compare(a.Name, b.Name) })
}

// sortFindings sorts small keys, since a finding is large and its names are slow to compare.
func sortFindings(findings []report.Finding) {
	type key struct {
		rank, device, port int32
		*report.Finding
	}
	devices := placesOf(findings, func(f *report.Finding) string { return f.Device })
	ports := placesOf(findings, func(f *report.Finding) string { return f.Port })
	order := make([]key, len(findings))
	for i := range findings {
		f := &findings[i]
		order[i] = key{int32(f.Rank()), devices[f.Device], ports[f.Port], f}
	}
	slices.SortFunc(order, func(a, b key) int {
		if by := cmp.Or(a.rank-b.rank, a.device-b.device, a.port-b.port); by != 0 {
			return int(by)
		}
		return cmp.Compare(a.ID, b.ID)
	})
	sorted := make([]report.Finding, len(findings))
	for i, item := range order {
		sorted[i] = *item.Finding
	}
	copy(findings, sorted)
}

// placesOf gives the place of each name that the findings use, in the natural order of names.
func placesOf(findings []report.Finding, nameIn func(*report.Finding) string) map[string]int32 {
	places := map[string]int32{}
	for i := range findings {
		places[nameIn(&findings[i])] = 0
	}
	for i, name := range slices.SortedFunc(maps.Keys(places), portname.Compare) {
		places[name] = int32(i)
	}
	return places
}

// sortFixes puts jobs in the order of a walk: by rack, then from the top down. A job follows those that it waits for.
func sortFixes(fixes []report.Fix) {
	slices.SortFunc(fixes, func(a, b report.Fix) int {
		switch {
		case a.Rack != b.Rack && (a.Rack == "" || b.Rack == ""):
			return cmp.Compare(b.Rack, a.Rack)
		case a.Rack != b.Rack:
			return portname.Compare(a.Rack, b.Rack)
		case a.U != b.U:
			return b.U - a.U
		case a.Device != b.Device:
			return portname.Compare(a.Device, b.Device)
		}
		return portname.Compare(a.ID, b.ID)
	})
	if !slices.ContainsFunc(fixes, func(fix report.Fix) bool { return len(fix.After) > 0 }) {
		return
	}
	open := make(map[string]bool, len(fixes))
	for _, fix := range fixes {
		open[fix.ID] = true
	}
	waiting := map[string][]report.Fix{}
	walk := make([]report.Fix, 0, len(fixes))
	var place func(fix report.Fix)
	place = func(fix report.Fix) {
		if i := slices.IndexFunc(fix.After, func(id string) bool { return open[id] }); i >= 0 {
			waiting[fix.After[i]] = append(waiting[fix.After[i]], fix)
			return
		}
		walk = append(walk, fix)
		open[fix.ID] = false
		for _, next := range waiting[fix.ID] {
			place(next)
		}
	}
	for _, fix := range fixes {
		place(fix)
	}
	copy(fixes, walk)
}

// gapsInCabling are the reasons that leave cables unseen. They come before those that only leave a check undone.
var gapsInCabling = []string{
	"unreachable", "interrupted", "refused-row",
	fabric.ReasonSettling, fabric.ReasonDisagree, fabric.ReasonCrowded, fabric.ReasonPortName,
	fabric.ReasonUnidentified, fabric.ReasonNoNeighbour, fabric.ReasonNotRead,
	"pending", "not-asked",
}

func reasonRank(n report.NotChecked) int {
	if i := slices.Index(gapsInCabling, n.Reason); i >= 0 {
		return i
	}
	return len(gapsInCabling)
}

func sortGaps(gaps []report.NotChecked) {
	slices.SortStableFunc(gaps, func(a, b report.NotChecked) int {
		return cmp.Or(reasonRank(a)-reasonRank(b), cmp.Compare(a.Reason, b.Reason), portname.Compare(a.Device, b.Device))
	})
}
