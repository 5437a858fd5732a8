package verify

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Reasons for a cable to be unverified.
const (
	reasonSettling     = "settling"
	reasonCrowded      = "several-neighbours"
	reasonDisagree     = "ends-disagree"
	reasonUnidentified = "peer-unidentified"
	reasonPortName     = "port-unresolved"
	reasonNoNeighbour  = "no-neighbour"
	reasonNotRead      = "not-read"
)

// judge gives each cable its status. Degraded comes later, from the checks.
func (f *fabric) judge() {
	for p := range f.eachPort {
		f.noteLife(p)
	}
	installed := make(map[string]bool, len(f.opts.Installed))
	for _, name := range f.opts.Installed {
		installed[name] = true
	}
	for _, d := range f.devices {
		d.alive = d.alive || installed[d.name]
	}
	for _, c := range f.all {
		switch {
		case c.link == nil && f.plan == nil:
			c.status = report.OK
		case c.link == nil:
			c.status = report.Unplanned
		case c.foundAt(c.a) != nil || c.foundAt(c.z) != nil:
			c.status = report.Miswired
		case f.opts.BringUp && (c.a.dev.awaited() || c.z.dev.awaited()):
			c.status = report.Pending
		case c.isDown():
			c.status = report.Down
			c.reason, c.detail = downCause(c)
		case !c.joined() || c.a.doubt == settling || c.z.doubt == settling:
			c.status = report.Unverified
			c.reason, c.detail = c.whyUnverified()
		default:
			c.status = report.OK
		}
	}
}

// noteLife marks the devices that this port shows to be there. A link that comes up with nobody heard
// on it is taken for the planned one.
func (f *fabric) noteLife(p *port) {
	if p.peer != nil && !p.isDown() {
		p.dev.alive, p.peer.dev.alive = true, true
	}
	if wanted := p.wanted(); wanted != nil && (p.isUp() || p.doubt != noDoubt) {
		p.dev.alive = true
		if p.peer == nil || p.peer.dev.mayBeAny() {
			wanted.dev.alive = true
		}
	}
}

// awaited reports whether the device looks not yet installed: no life now, and none of its cables right in the baseline.
func (d *device) awaited() bool { return !d.alive && !d.worked() }

// worked reports whether the baseline has any of the device's cables in place.
func (d *device) worked() bool {
	if d.before == nil {
		return false
	}
	if d.before.hadLink == nil {
		had := false
		for _, p := range d.before.ports {
			had = had || p.peer != nil && p.peer == p.wanted() && !p.isDown()
		}
		d.before.hadLink = &had
	}
	return *d.before.hadLink
}

// foundAt is the port that an end is seen joined to, if that is surely not the planned one.
func (c *cable) foundAt(end *port) *port {
	found, wanted := end.peer, c.other(end)
	if found == nil && end.doubt == contested {
		found = end.sees
	}
	if found == nil || found == wanted || found.dev.mayBeAny() || found != end && mayBe(found, wanted) {
		return nil
	}
	return found
}

// mayBeAny reports whether hearing this device says nothing of which planned one is there. A BMC speaks on its host's ports.
func (d *device) mayBeAny() bool { return d.anonymous || d.planned == nil && d.isBMC() }

var bmcWords = []string{"bmc", "ibmc", "ipmi", "idrac", "ilo", "xcc"}

func (d *device) isBMC() bool {
	words := strings.FieldsFunc(strings.ToLower(d.name), func(r rune) bool { return !unicode.IsLetter(r) })
	return d.tier() == 0 && slices.ContainsFunc(words, func(word string) bool { return slices.Contains(bmcWords, word) })
}

// mayBe reports whether a port that was seen could be the planned one under another name.
func mayBe(seen, planned *port) bool {
	switch {
	case seen.dev != planned.dev:
		return false
	case seen.vague:
		return true
	case seen.wanted() != nil || planned.facts != nil:
		return false
	}
	name := planned.dev.withoutOwnName(planned.name)
	return !portname.Like(seen.ownName(), name) && !planned.missing || sameCage(seen.ownName(), name)
}

// sameCage reports whether one name is a cage and the other a leg of it.
func sameCage(a, b string) bool {
	within := func(leg, cage string) bool {
		parent, _, ok := portname.Parent(leg)
		return ok && portname.Key(parent) == portname.Key(cage)
	}
	return within(a, b) || within(b, a)
}

func (c *cable) isDown() bool {
	for _, p := range c.ends() {
		// A neighbour that is heard on a port which was down long before has brought it up since.
		if p.isDown() && (!c.joined() || p.learned == snapshot.BySerial) || p.missing && !c.joined() {
			return true
		}
	}
	return false
}

func (c *cable) whyUnverified() (string, plan.Text) {
	for _, p := range c.ends() {
		if p.doubt != noDoubt {
			return p.whyInDoubt()
		}
	}
	for _, p := range c.ends() {
		switch far := c.other(p); {
		case p.peer != nil && p.peer.dev.mayBeAny():
			return reasonUnidentified, message.New("cable.unidentified", "port", p.text(), "peer", p.peer.dev.name)
		case p.peer != nil:
			return reasonPortName, message.New("cable.port-unresolved", "port", p.text(), "seen", p.peer.name, "device", far.dev.name, "planned", far.dev.withoutOwnName(far.name))
		}
	}
	for _, p := range c.ends() {
		if p.isUp() && p.dev.tables.Neighbors.State == snapshot.Complete {
			return reasonNoNeighbour, message.New("cable.up-no-neighbour", "port", p.text())
		}
	}
	for _, p := range c.ends() {
		if p.isUp() {
			return reasonNoNeighbour, message.New("cable.up-unread", "port", p.text())
		}
	}
	if !c.a.dev.isRead() && !c.z.dev.isRead() {
		return reasonNotRead, neitherRead()
	}
	return reasonNoNeighbour, noEvidence()
}

// whyInDoubt gives no reason for a port whose neighbours leave no doubt.
func (p *port) whyInDoubt() (string, plan.Text) {
	switch p.doubt {
	case noDoubt:
		return "", plan.Text{}
	case settling:
		return reasonSettling, message.New("cable.settling", "port", p.text())
	case crowded:
		return reasonCrowded, message.New("cable.crowded", "port", p.text())
	}
	return reasonDisagree, disagreement(p)
}

func neitherRead() plan.Text { return message.New("cable.not-read") }

func noEvidence() plan.Text { return message.New("cable.no-evidence") }

// disagreement says how the port that p sees tells another story.
func disagreement(p *port) plan.Text {
	if other := cmp.Or(p.sees.peer, p.sees.sees); other != nil && other != p {
		return message.New("cable.disagree", "port", p.text(), "sees", p.sees.text(), "other", other.text())
	}
	return message.New("cable.claimed-twice", "port", p.text(), "sees", p.sees.text())
}

// text names the port for people.
func (p *port) text() string { return p.dev.name + " " + p.label() }
