package fabric

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Reasons for a cable to be unverified.
const (
	ReasonSettling     = "settling"
	ReasonCrowded      = "several-neighbours"
	ReasonDisagree     = "ends-disagree"
	ReasonUnidentified = "peer-unidentified"
	ReasonPortName     = "port-unresolved"
	ReasonNoNeighbour  = "no-neighbour"
	ReasonOld          = "old-evidence"
	ReasonDisputed     = "readings-disagree"
	ReasonHardware     = "other-hardware"
	ReasonNotRead      = "not-read"
)

// SetStatuses gives each cable its status. Degraded comes later, from the checks.
func (f *Fabric) SetStatuses() {
	for p := range f.EachPort {
		f.noteLife(p)
	}
	f.compareHardware()
	f.findRivals()
	installed := map[string]bool{}
	for _, r := range f.Evidence {
		if r.Fabric != nil {
			for _, name := range r.Fabric.Installed {
				installed[name] = true
			}
		}
	}
	for _, d := range f.Devices {
		d.alive = d.alive || installed[d.Name]
	}
	for _, c := range f.AllCables {
		switch {
		case c.Link == nil && f.Plan == nil:
			c.Status = report.OK
		case c.Link == nil:
			c.Status = report.Unplanned
		case c.FoundAt(c.A) != nil || c.FoundAt(c.Z) != nil:
			c.Status = report.Miswired
		case f.Options.BringUp && (c.A.Device.IsAwaited() || c.Z.Device.IsAwaited()):
			c.Status = report.Pending
		case f.isDown(c):
			c.Status = report.Down
			c.Reason, c.Detail = explainDown(c)
		case !c.Joined() || c.A.Doubt.lasts() || c.Z.Doubt.lasts():
			c.Status = report.Unverified
			c.Reason, c.Detail = c.whyUnverified()
		case c.unprovedEnd() != nil:
			d := c.unprovedEnd().Device
			c.Status = report.Unverified
			c.Reason, c.Detail = ReasonUnidentified, message.New("cable.only-inferred", "box", d.Inferred.Box, "device", d.Name)
		case c.otherHardware() != nil:
			c.Status = report.Unverified
			c.Reason, c.Detail = ReasonHardware, c.otherHardware().Text()
		default:
			c.Status = report.OK
		}
	}
	f.doubtCutCables()
}

// noteLife marks the devices that this port shows to be there. A link that comes up with nobody heard
// on it is taken for the planned one.
func (f *Fabric) noteLife(p *Port) {
	if p.Peer != nil && !p.IsDown() {
		p.Device.alive, p.Peer.Device.alive = true, true
	}
	if wanted := p.PlannedPeer(); wanted != nil && (p.IsUp() || p.Doubt != NoDoubt) {
		p.Device.alive = true
		if p.Peer == nil || p.Peer.Device.mayBeAny() {
			wanted.Device.alive = true
		}
	}
}

// IsAwaited reports whether the device looks not yet installed: no life now, and none of its cables right in the baseline.
func (d *Device) IsAwaited() bool { return !d.alive && !d.WorkedBefore() }

// WorkedBefore reports whether the baseline has any of the device's cables in place.
func (d *Device) WorkedBefore() bool {
	if d.Before == nil {
		return false
	}
	if d.Before.hadLink == nil {
		had := false
		for _, p := range d.Before.Ports {
			had = had || p.Peer != nil && p.Peer == p.PlannedPeer() && !p.IsDown()
		}
		d.Before.hadLink = &had
	}
	return *d.Before.hadLink
}

// FoundAt is the port that an end is seen joined to, if that is surely not the planned one.
func (c *Cable) FoundAt(end *Port) *Port {
	found, wanted := end.Peer, c.Other(end)
	// Where the other end says that the cable is right, two stories fit.
	if found == nil && end.Doubt == Contested && wanted.Sees != end {
		found = end.Sees
	}
	if found == nil || found == wanted || found.Device.mayBeAny() {
		return nil
	}
	if found != end && MayBe(found, wanted) {
		return nil
	}
	return found
}

// mayBeAny reports whether hearing this device says nothing of which planned one is there. A BMC speaks on its host's ports.
func (d *Device) mayBeAny() bool { return d.Anonymous || d.Planned == nil && d.isBMC() }

func (d *Device) isBMC() bool { return d.Tier() == 0 && portname.NamesBMC(d.Name) }

// MayBe reports whether a port that was seen could be the planned one under another name.
func MayBe(seen, planned *Port) bool {
	switch {
	case seen.Device != planned.Device:
		return false
	case seen.Vague:
		return true
	case seen.PlannedPeer() != nil || planned.Facts != nil:
		return false
	}
	name := planned.Device.withoutOwnName(planned.Name)
	return !portname.Like(seen.OwnName(), name) && !planned.Missing || sameCage(seen.OwnName(), name)
}

// sameCage reports whether one name is a cage and the other a leg of it.
func sameCage(a, b string) bool {
	within := func(leg, cage string) bool {
		parent, _, ok := portname.Parent(leg)
		return ok && portname.Key(parent) == portname.Key(cage)
	}
	return within(a, b) || within(b, a)
}

func (f *Fabric) isDown(c *Cable) bool {
	for _, p := range c.Ends() {
		if !p.IsDown() && !p.Missing {
			continue
		}
		// A serial number joins two ports even while they are down. A neighbour is heard only on a port that has come up since.
		if c.Joined() && p.Learned != snapshot.BySerial {
			continue
		}
		in, far := p.stateIn(), c.Other(p)
		// The cable's other plug is in a port that has a link. Where that leads is not yet clear, so nothing is to be plugged in.
		if far.Doubt == Settling && slices.ContainsFunc(far.heardPorts(), func(q *Port) bool { return !q.IsDown() }) {
			continue
		}
		if f.present.isTooOld(in) || far.IsUp() && isOfLaterTime(far.stateIn(), in) {
			p.Outdated = true
			continue
		}
		return true
	}
	return false
}

func (c *Cable) whyUnverified() (string, plan.Text) {
	for _, p := range c.Ends() {
		if p.Doubt != NoDoubt {
			return p.WhyInDoubt()
		}
	}
	for _, p := range c.Ends() {
		switch far := c.Other(p); {
		case p.Peer != nil && p.Peer.Device.unsureName != "":
			return ReasonUnidentified, message.New("cable.unsure-name", "port", p.Text(),
				"name", p.Peer.Device.unsureName, "planned", far.Device.Name)
		case p.Peer != nil && p.Peer.Device.mayBeAny():
			return ReasonUnidentified, message.New("cable.unidentified", "port", p.Text(), "peer", p.Peer.Device.Name)
		case p.Peer != nil:
			return ReasonPortName, message.New("cable.port-unresolved", "port", p.Text(),
				"seen", p.Peer.Name, "device", far.Device.Name, "planned", far.Device.withoutOwnName(far.Name))
		}
	}
	for _, p := range c.Ends() {
		if p.Outdated {
			return ReasonOld, message.New("cable.outdated", "port", p.Text(), "device", p.Device.Name)
		}
	}
	for _, p := range c.Ends() {
		if p.IsUp() && p.Device.Tables.Neighbors.State == snapshot.Complete {
			return ReasonNoNeighbour, message.New("cable.up-no-neighbour", "port", p.Text())
		}
	}
	for _, p := range c.Ends() {
		if p.IsUp() {
			return ReasonNoNeighbour, message.New("cable.up-unread", "port", p.Text())
		}
	}
	if !c.A.Device.IsRead() && !c.Z.Device.IsRead() {
		return ReasonNotRead, neitherRead()
	}
	return ReasonNoNeighbour, noEvidence()
}

// WhyInDoubt gives no reason for a port whose neighbours leave no doubt.
func (p *Port) WhyInDoubt() (string, plan.Text) {
	switch p.Doubt {
	case NoDoubt:
		return "", plan.Text{}
	case Settling:
		return ReasonSettling, message.New("cable.settling", "port", p.Text())
	case crowded:
		return ReasonCrowded, message.New("cable.crowded", "port", p.Text())
	case guests:
		return ReasonCrowded, message.New("cable.guests", "port", p.Text())
	case bonded:
		return ReasonCrowded, message.New("cable.bonded", "port", p.Text())
	case disputed:
		return ReasonDisputed, message.New("cable.disputed", "port", p.Text())
	}
	return ReasonDisagree, Disagreement(p)
}

func neitherRead() plan.Text { return message.New("cable.not-read") }

func noEvidence() plan.Text { return message.New("cable.no-evidence") }

// Disagreement says how the port that p sees tells another story.
func Disagreement(p *Port) plan.Text {
	if other := cmp.Or(p.Sees.Peer, p.Sees.Sees); other != nil && other != p {
		return message.New("cable.disagree", "port", p.Text(), "sees", p.Sees.Text(), "other", other.Text())
	}
	return message.New("cable.claimed-twice", "port", p.Text(), "sees", p.Sees.Text())
}
