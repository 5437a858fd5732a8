package fabric

import (
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Cable is a row of the plan, or a link that was seen and is not in it.
type Cable struct {
	A, Z *Port
	// Link is nil for a cable that the plan lacks.
	Link *plan.Link
	// Row is the cable's link in the fabric's design, and Index its place in the report. Either may be -1.
	Row, Index int
	Status     report.Status
	Reason     string
	Detail     plan.Text
	// excepted marks a cable that a selector leaves out, although a device at one of its ends may be in scope.
	excepted bool
	// cut is set where the last cell of a file leaves the cable in doubt.
	cut *cutCable
}

// Ends gives the A end and the Z end.
func (c *Cable) Ends() [2]*Port { return [2]*Port{c.A, c.Z} }

// Other is the end that is not p.
func (c *Cable) Other(p *Port) *Port {
	if p == c.A {
		return c.Z
	}
	return c.A
}

// endLike is the end that p is of its own cable.
func (c *Cable) endLike(p *Port) *Port {
	if p == p.Cable.A {
		return c.A
	}
	return c.Z
}

// InPlace reports whether the cable is where it should be and is not down, so that its health can be judged.
func (c *Cable) InPlace() bool { return c.Status == report.OK || c.Status == report.Degraded }

// Joined reports whether evidence joins the cable's two ports.
func (c *Cable) Joined() bool { return c.A.Peer == c.Z }

// UpperEnd is the end that is further from the hosts, and the Z end where neither is.
func (c *Cable) UpperEnd() *Port {
	if c.A.Device.Tier() > c.Z.Device.Tier() {
		return c.A
	}
	return c.Z
}

// LowerEnd is the end that UpperEnd is not.
func (c *Cable) LowerEnd() *Port { return c.Other(c.UpperEnd()) }

// Subject has the cable's ends in order, so that it does not matter which the plan calls A.
func (c *Cable) Subject() string {
	first, second := c.A, c.Z
	order := portname.Compare(first.Device.Name, second.Device.Name)
	if first.Device == second.Device {
		order = portname.Compare(first.Name, second.Name)
	}
	if order > 0 {
		first, second = second, first
	}
	return first.Device.Name + ":" + first.Name + "~" + second.Device.Name + ":" + second.Name
}

// Indexes gives the report's indexes of those cables that are in scope.
func Indexes(cables ...*Cable) []int {
	list := make([]int, 0, len(cables))
	for _, c := range cables {
		if c.Index >= 0 {
			list = append(list, c.Index)
		}
	}
	return list
}

// ReadSpeed is the speed that was read at the slower end of a link, or 0.
func ReadSpeed(p, q *Port) int {
	speed := 0
	for _, end := range [...]*Port{p, q} {
		if end.Facts != nil && end.Facts.SpeedMbps > 0 && (speed == 0 || end.Facts.SpeedMbps < speed) {
			speed = end.Facts.SpeedMbps
		}
	}
	return speed
}

// FirstEnd is the end nearer the hosts. Unlike LowerEnd, it never depends on which end the plan calls A.
func (c *Cable) FirstEnd() *Port {
	if CompareEnds(c.Z, c.A) < 0 {
		return c.Z
	}
	return c.A
}
