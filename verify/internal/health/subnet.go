package health

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// isInactive reports whether an InfiniBand port has a link that no subnet manager has made active. No data crosses it.
func isInactive(p *fabric.Port) bool {
	return p.IsUp() && p.Facts.Logical != 0 && p.Facts.Logical != snapshot.Active
}

func hasInactiveEnd(c *fabric.Cable) bool { return isInactive(c.A) || isInactive(c.Z) }

func (l *link) judgeLogicalState() {
	for _, p := range slices.Backward(l.ends) {
		if isInactive(p) {
			text := message.New("link.state-"+p.Facts.Logical.String(), "port", p.Text())
			l.note(report.KindInactive, report.Error, p, text, remedy{action: activate, at: p})
			return
		}
	}
}

// checkManagers gives one finding for each subnet in which no link is active. It also returns the cables that those cover.
func checkManagers(f *fabric.Fabric) (check.Outcome, map[*fabric.Cable]bool) {
	var out check.Outcome
	covered, visited := map[*fabric.Cable]bool{}, map[*fabric.Device]bool{}
	for _, c := range f.Cables {
		first := c.UpperEnd().Device
		if !hasInactiveEnd(c) || visited[first] {
			continue
		}
		cables := subnetOf(first, visited)
		isActive := func(c *fabric.Cable) bool { return !hasInactiveEnd(c) }
		if len(cables) < 2 || slices.ContainsFunc(cables, isActive) {
			continue
		}
		text := message.New("link.no-manager", "device", first.Name, "count", len(cables))
		finding := check.DeviceFinding(report.KindInactive, report.Error, first, "", text)
		for _, c := range cables {
			covered[c] = true
			if c.Index >= 0 && hasHealth(c) {
				finding.Cables = append(finding.Cables, c.Index)
			}
		}
		slices.Sort(finding.Cables)
		what := message.New("link.start-manager", "device", first.Name)
		out.Findings = append(out.Findings, finding)
		out.Fixes = append(out.Fixes, check.Fix("start-manager", report.Network, first, what, text, finding))
	}
	return out, covered
}

// subnetOf lists the InfiniBand cables that can be reached from a switch. A host does not join its subnets.
func subnetOf(first *fabric.Device, visited map[*fabric.Device]bool) []*fabric.Cable {
	var cables []*fabric.Cable
	listed := map[*fabric.Cable]bool{}
	visited[first] = true
	for queue := []*fabric.Device{first}; len(queue) > 0; queue = queue[1:] {
		for _, p := range queue[0].Ports {
			if p.Learned != snapshot.ByInfiniBand || p.Peer == nil || p.Cable == nil {
				continue
			}
			if !listed[p.Cable] {
				listed[p.Cable] = true
				cables = append(cables, p.Cable)
			}
			if far := p.Peer.Device; far.Tier() > 0 && !visited[far] {
				visited[far] = true
				queue = append(queue, far)
			}
		}
	}
	return cables
}
