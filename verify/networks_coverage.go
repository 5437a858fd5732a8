package verify

import (
	"slices"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// coverageOf says on how many of its subjects a network had the facts for a requirement, and which cables lacked them.
// It marks the report's coverage as required where that tells the truth of the whole row.
func (run *networkRun) coverageOf(n *network, need requirement) (checked, of int, lacking []*fabric.Cable) {
	var shown report.Coverage
	switch need.name {
	case "cabling":
		for _, c := range n.cables {
			if c.Link != nil {
				shown.Count(c.Index, !wasNotSeen(c))
			}
		}
	case "soak":
		for _, m := range n.measures {
			shown.Count(m.Cable.Index, m.Growth != nil && m.Soak >= run.f.Options.Profile.Soak)
		}
	case "throughput", "throughput-uplinks":
		shown = run.testedCables(n, need.name == "throughput-uplinks")
	case "hosts":
		shown = leastHostCoverage(run.r.Coverage)
	default:
		shown = run.shareOf(n, need.check)
	}
	for i := range run.r.Coverage {
		if row := &run.r.Coverage[i]; row.Check == need.check || row.InsideHosts && need.name == "hosts" {
			row.Required = row.Required || row.Checked == row.Of || shown.Checked < shown.Of
		}
	}
	for _, index := range shown.Lacked {
		lacking = append(lacking, run.f.Cables[index])
	}
	return shown.Checked, shown.Of, lacking
}

// shareOf is a network's part of a check's coverage. Subjects that are no cable, as in an audit, count in every network.
func (run *networkRun) shareOf(n *network, check string) report.Coverage {
	at := slices.IndexFunc(run.r.Coverage, func(c report.Coverage) bool { return c.Check == check })
	if at < 0 {
		return report.Coverage{}
	}
	all := &run.r.Coverage[at]
	share := report.Coverage{Checked: all.Checked - len(all.Had), Of: all.Of - len(all.Had) - len(all.Lacked)}
	count := func(indexes []int, hadFacts bool) {
		for _, index := range indexes {
			if run.ofCable[index] == n {
				share.Count(index, hadFacts)
			}
		}
	}
	count(all.Had, true)
	count(all.Lacked, false)
	return share
}

// leastHostCoverage is that of the check inside hosts that lacked the most facts.
func leastHostCoverage(rows []report.Coverage) report.Coverage {
	var least report.Coverage
	for _, row := range rows {
		more := (row.Of - row.Checked) - (least.Of - least.Checked)
		if row.InsideHosts && (more > 0 || more == 0 && row.Of > least.Of) {
			least = row
		}
	}
	return least
}

// testedCables counts a network's host cables, or its uplinks, that traffic tests crossed.
func (run *networkRun) testedCables(n *network, uplinks bool) report.Coverage {
	var shown report.Coverage
	for _, c := range n.cables {
		if !c.InPlace() || isUplink(c) != uplinks || c.A.IsManagement() || c.Z.IsManagement() {
			continue
		}
		// Tests are traced through switches only, and never through a management network.
		tested := run.r.Traffic != nil && c.UpperEnd().Device.Tier() > 0 && !portname.SaysManagement(n.Name)
		if tested {
			_, isListed := slices.BinarySearch(run.r.Traffic.Untested, c.Index)
			tested = !isListed
		}
		shown.Count(c.Index, tested)
	}
	return shown
}
