package verify

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Learn writes down the links that were seen as a plan. A device with no name of its own is named by its id.
// The plan's Problems name the devices that gave nothing, and the ports whose evidence settles nothing.
func Learn(s *snapshot.Snapshot) *plan.Plan {
	f := fabric.Match(nil, s, fabric.Options{})
	cables := slices.DeleteFunc(f.AllCables, func(c *fabric.Cable) bool { return c.A == c.Z })
	learned := fabric.AsBuilt(cables)
	byName := make(map[string]*fabric.Device, len(f.Devices))
	for _, d := range f.Devices {
		byName[d.Name] = d
	}
	for i := range learned.Devices {
		own := &learned.Devices[i]
		d := byName[own.Name]
		own.Role = d.Role
		own.Platform = d.System.Platform
		own.Model = d.System.Model
		own.Serial = d.System.Serial
		own.Address = d.Address()
	}
	for i, c := range cables {
		learned.Links[i].A.MAC = c.A.IDToKeep()
		learned.Links[i].Z.MAC = c.Z.IDToKeep()
	}
	learned.Problems = gapsInLearning(f)
	return learned
}

func gapsInLearning(f *fabric.Fabric) []plan.Problem {
	var gaps []plan.Problem
	add := func(reason string, text plan.Text) {
		gaps = append(gaps, plan.Problem{Kind: plan.Skipped, Reason: reason, Message: text})
	}
	for _, d := range f.Devices {
		if d.Failure != nil {
			add("unreachable", fabric.Unreachable(d.Name, d.Failure.Failure))
		}
		for _, gap := range f.Gaps(d) {
			add(gap.Reason, gap.Message)
		}
		for _, p := range d.Ports {
			if p.Peer == p {
				add(report.KindLoopback, message.New("learn.left-out",
					"port", p.Text(), "why", message.New("wiring.spare-loopback", "port", p.Text())))
			} else if reason, why := p.WhyInDoubt(); reason != "" && p.Peer == nil {
				add(reason, message.New("learn.left-out", "port", p.Text(), "why", why))
			}
		}
	}
	for sweep, failure := range f.FailedSweeps {
		add("unreachable", fabric.Unreachable(sweep, failure))
	}
	return gaps
}
