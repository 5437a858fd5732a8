package verify

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
)

// Learn writes down the links that were seen as a plan. A device with no name of its own is named by its id.
// The plan's Problems name the devices that gave nothing, and the ports whose evidence settles nothing.
func Learn(s *snapshot.Snapshot) *plan.Plan {
	f := match(nil, s, Options{})
	f.all = slices.DeleteFunc(f.all, func(c *cable) bool { return c.a == c.z })
	learned := f.asBuilt()
	byName := make(map[string]*device, len(f.devices))
	for _, d := range f.devices {
		byName[d.name] = d
	}
	for i := range learned.Devices {
		own := &learned.Devices[i]
		d := byName[own.Name]
		own.Role, own.Platform, own.Model, own.Serial = d.role, d.system.Platform, d.system.Model, d.system.Serial
		own.Address = d.dialledAt()
	}
	for i, c := range f.all {
		learned.Links[i].A.MAC, learned.Links[i].Z.MAC = c.a.idToKeep(), c.z.idToKeep()
	}
	learned.Problems = f.gapsInLearning()
	return learned
}

// dialledAt is the address at which the device itself last answered, or "". One with a port serves only one transport.
func (d *device) dialledAt() string {
	for _, r := range slices.Backward(d.readings) {
		// A sweep gives many devices the address of the host that ran it.
		if at := r.Source.Location; isLive(r.Source.Kind) && r.Source.Kind != snapshot.FromLocal && mainWay(r) != snapshot.ByInfiniBand {
			if _, err := netip.ParseAddr(at); err == nil || !strings.Contains(at, ":") {
				return at
			}
		}
	}
	return ""
}

// idToKeep is the MAC or GUID by which a later run can find a nameless port or device again, or "".
func (p *port) idToKeep() string {
	switch {
	case p.vague && isSpelledID(p.name):
		return p.name
	case p.dev.anonymous && isSpelledID(p.dev.name):
		return p.dev.name
	}
	return ""
}

func isSpelledID(s string) bool {
	return len(s) == len("02:00:00:00:00:01") && strings.Count(s, ":") == 5 || len(s) == len("0x0002c90300000001") && strings.HasPrefix(s, "0x")
}

func (f *fabric) gapsInLearning() []plan.Problem {
	var gaps []plan.Problem
	add := func(reason string, text plan.Text) {
		gaps = append(gaps, plan.Problem{Kind: plan.Skipped, Reason: reason, Message: text})
	}
	for _, d := range f.devices {
		if d.failure != nil {
			add("unreachable", silence(d).findings[0].Message)
		}
		for _, gap := range tableGaps(d) {
			add(gap.Reason, gap.Message)
		}
		for _, p := range d.ports {
			if p.peer == p {
				add(kindLoopback, message.New("learn.left-out", "port", p.text(), "why", message.New("wiring.spare-loopback", "port", p.text())))
			} else if reason, why := p.whyInDoubt(); reason != "" && p.peer == nil {
				add(reason, message.New("learn.left-out", "port", p.text(), "why", why))
			}
		}
	}
	return gaps
}

// addSeenCables adds the links that the plan has no word on. In an audit those are all, and give the design.
func (f *fabric) addSeenCables() {
	var seen []*cable
	for p := range f.eachPort {
		q := p.peer
		if q == nil || p.cable != nil || q.cable != nil || f.plan != nil && p.dev.planned == nil && q.dev.planned == nil {
			continue
		}
		c := &cable{a: p, z: q, row: -1}
		if comparePorts(p, q) > 0 {
			c.a, c.z = q, p
		}
		p.cable, q.cable, seen = c, c, append(seen, c)
	}
	slices.SortFunc(seen, func(a, b *cable) int { return cmp.Or(comparePorts(a.a, b.a), comparePorts(a.z, b.z)) })
	f.all = append(f.all, seen...)
	if f.plan != nil {
		return
	}
	for i, c := range f.all {
		c.row = i
	}
	f.design = f.asBuilt().Design()
	for _, d := range f.devices {
		d.role = cmp.Or(f.design.Role(d.name), d.system.Role)
	}
}

// asBuilt is the plan whose links are the fabric's cables.
func (f *fabric) asBuilt() *plan.Plan {
	built := &plan.Plan{Links: make([]plan.Link, len(f.all))}
	listed := map[string]bool{}
	for i, c := range f.all {
		built.Links[i] = plan.Link{
			A: plan.End{Device: c.a.dev.name, Port: c.a.name}, Z: plan.End{Device: c.z.dev.name, Port: c.z.name},
			SpeedMbps: readSpeed(c.a, c.z),
		}
		for _, p := range c.ends() {
			if d := p.dev; !listed[d.name] {
				listed[d.name] = true
				built.Devices = append(built.Devices, plan.Device{Name: d.name, Role: d.statedRole()})
			}
		}
	}
	slices.SortFunc(built.Devices, func(a, b plan.Device) int { return portname.Compare(a.Name, b.Name) })
	return built
}

// statedRole is the role that the evidence itself shows.
func (d *device) statedRole() plan.Role {
	if d.system.Role == "" && d.host != nil && len(d.host.GPUs) > 0 {
		return plan.Host
	}
	return d.system.Role
}

// readSpeed is the speed that was read at the slower end of a link, or 0.
func readSpeed(p, q *port) int {
	speed := 0
	for _, end := range [...]*port{p, q} {
		if end.facts != nil && end.facts.SpeedMbps > 0 && (speed == 0 || end.facts.SpeedMbps < speed) {
			speed = end.facts.SpeedMbps
		}
	}
	return speed
}
