package health

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

// lossless judges whether the links carry RoCE without loss. One wrong setting is mostly wrong on many ports,
// so it gathers what all links show before it makes any finding.
type lossless struct {
	f *fabric.Fabric
	// compute holds the networks that the GPUs use, and stated what the site states for each network.
	compute map[string]bool
	stated  map[string]*report.RoCE
	devices map[*fabric.Device]*snapshot.DeviceQoS
	breaks  breaks
	// unread holds, for each setting, the devices on which a statement needed it and it was not read.
	unread map[string]map[*fabric.Device]bool
	gaps   []report.NotChecked
	// lacksStatement is set when an acceptance requires this check of a network for which nothing is stated.
	lacksStatement bool
}

func newLossless(f *fabric.Fabric) *lossless {
	c := &lossless{
		f: f, stated: map[string]*report.RoCE{},
		devices: map[*fabric.Device]*snapshot.DeviceQoS{}, unread: map[string]map[*fabric.Device]bool{},
	}
	for _, d := range f.Devices {
		for _, r := range d.Readings {
			if r.QoS != nil {
				c.devices[d] = c.devices[d].Overlay(r.QoS)
			}
		}
	}
	for i := range f.Options.Profile.RoCE {
		c.place(&f.Options.Profile.RoCE[i])
	}
	return c
}

// place finds the networks that a statement is for. One that names its network goes before one that does not.
func (c *lossless) place(stated *report.RoCE) {
	named := c.networksCalled(stated.Network)
	if len(named) > 0 && stated.Network != "" {
		for network := range named {
			c.stated[network] = stated
		}
		return
	}
	if stated.Network != "" && !strings.EqualFold(stated.Network, "compute") {
		text := message.New("lossless.no-network", "network", stated.Network)
		c.gaps = append(c.gaps, report.NotChecked{Reason: "no-lossless", About: report.SubjectOf(stated.Network), Message: text, Required: true})
		return
	}
	for network := range c.computeNetworks() {
		c.stated[network] = cmp.Or(c.stated[network], stated)
	}
}

func (c *lossless) networksCalled(name string) map[string]bool {
	networks := map[string]bool{}
	for _, cable := range c.f.AllCables {
		if network := c.f.NetworkOf(cable); strings.EqualFold(network, name) {
			networks[network] = true
		}
	}
	return networks
}

// computeNetworks are those that the plan calls "compute", else those that its shape gives to the GPUs.
// With no plan, it is the one that gives a host the most bandwidth.
func (c *lossless) computeNetworks() map[string]bool {
	if c.compute != nil {
		return c.compute
	}
	c.compute = c.networksCalled("compute")
	if len(c.compute) == 0 && c.f.Plan != nil {
		for network := range placement.GPUNetworks(c.f.Plan, c.f.Design, func(int) bool { return true }) {
			c.compute[cmp.Or(network, fabric.UnnamedNetwork)] = true
		}
	}
	if len(c.compute) == 0 {
		c.compute[c.widestNetwork()] = true
	}
	return c.compute
}

func (c *lossless) widestNetwork() (widest string) {
	type deviceOn struct {
		device  *fabric.Device
		network string
	}
	mbps, most := map[deviceOn]int{}, 0
	for _, cable := range c.f.AllCables {
		key := deviceOn{cable.LowerEnd().Device, c.f.NetworkOf(cable)}
		mbps[key] += max(fabric.ReadSpeed(cable.A, cable.Z), 1)
		if key.device.Tier() == 0 && mbps[key] > most {
			widest, most = key.network, mbps[key]
		}
	}
	return widest
}

// portQoS is a port's settings: its own, laid over those of its device.
type portQoS struct {
	*fabric.Port
	snapshot.QoS
	pfc, ecn *snapshot.Feature
}

func (c *lossless) qosOf(p *fabric.Port) portQoS {
	own := p.Detail()
	q, qos := portQoS{Port: p, pfc: own.PFC, ecn: own.ECN}, own.QoS
	if device := c.devices[p.Device]; device != nil {
		q.pfc, q.ecn, qos = cmp.Or(q.pfc, device.PFC), cmp.Or(q.ecn, device.ECN), device.QoS.Overlay(qos)
	}
	if qos != nil {
		q.QoS = *qos
	}
	return q
}

func (q *portQoS) isNIC() bool { return q.Device.Tier() == 0 }

// queueOf takes a priority to have the queue of its own number unless a map says otherwise, as switches do.
func (q *portQoS) queueOf(priority int) int {
	if queue, known := q.Queues.Of(priority); known {
		return queue
	}
	return priority
}

// covers reports whether a feature is on for a priority or a queue. Some sources say only that it is on.
func covers(f *snapshot.Feature, number int) bool {
	return f != nil && f.On && (len(f.Priorities) == 0 || slices.Contains(f.Priorities, number))
}

// judgeLossless follows the stated DSCP through both ends. Where the site states none, it compares the ends.
func (l *link) judgeLossless() applicability {
	if l.cable == nil || l.isInfiniBand() {
		return notApplicable
	}
	c := l.lossless
	lower, upper := c.qosOf(l.cable.LowerEnd()), c.qosOf(l.cable.UpperEnd())
	stated := c.stated[c.f.NetworkOf(l.cable)]
	if lower.IsManagement() || upper.IsManagement() {
		return notApplicable
	}
	l.judgeQueues(&lower, &upper, stated)
	if stated != nil {
		lowerRead, upperRead := c.follow(&lower, stated), c.follow(&upper, stated)
		return judgedIf(lowerRead && upperRead)
	}
	l.compareQoS(&lower, &upper)
	switch {
	case l.requires("lossless"):
		// Ends that agree may both be wrong, so nobody can sign for them.
		c.lacksStatement = true
		return lackedFacts
	case len(c.stated) > 0:
		return notApplicable
	}
	return judgedIf(cmp.Or(lower.pfc, upper.pfc, lower.ecn, upper.ecn) != nil)
}

// follow notes where the DSCP goes wrong at one port, and reports whether all that this needs was read.
func (c *lossless) follow(q *portQoS, stated *report.RoCE) (read bool) {
	if q.QoS == (snapshot.QoS{}) && q.pfc == nil && q.ecn == nil {
		c.noteUnread("all", q.Device)
		return false
	}
	read = true
	need := func(setting string, known bool) {
		if !known {
			c.noteUnread(setting, q.Device)
			read = false
		}
	}
	priority, mapped := q.priorityOf(stated)
	untrusted := q.Trust != "" && q.Trust != snapshot.TrustDSCP
	switch {
	case untrusted:
		c.breaks.addSetting(q, stated, "trust-"+string(q.Trust), -1)
	case mapped && priority != stated.Priority:
		c.breaks.addSetting(q, stated, "priority", priority)
	}
	// A NIC that maps a DSCP straight to a queue has no trust mode.
	need("trust", q.Trust != "" || q.DSCPQueues != "")
	need("map", mapped || untrusted)

	// The stated priority needs PFC and ECN whether or not the DSCP reaches it yet.
	if !stated.NoPFC {
		need("pfc", q.pfc != nil && (!q.pfc.On || len(q.pfc.Priorities) > 0))
		group, grouped := q.Groups.Of(stated.Priority)
		switch {
		case q.pfc == nil:
		case !covers(q.pfc, stated.Priority):
			c.breaks.addSetting(q, stated, "pfc", stated.Priority)
		case grouped && !covers(q.pfc, group):
			c.breaks.addSetting(q, stated, "group", group)
		}
	}
	switch queue := q.queueOf(stated.Priority); {
	case stated.NoECN:
	case q.isNIC() && q.ecn == nil:
		// Only NVIDIA's own driver shows it, so a cable counts as checked without it.
		c.noteUnread("dcqcn", q.Device)
	case q.isNIC() && !covers(q.ecn, stated.Priority):
		c.breaks.addSetting(q, stated, "dcqcn", stated.Priority)
	case q.isNIC():
	case q.ecn != nil && !covers(q.ecn, queue):
		c.breaks.addSetting(q, stated, "ecn", queue)
	default:
		need("ecn", q.ecn != nil && len(q.ecn.Priorities) > 0)
	}
	return read
}

// priorityOf gives the priority of the stated DSCP. Where a NIC maps it to a queue, that is any priority of that queue.
func (q *portQoS) priorityOf(stated *report.RoCE) (int, bool) {
	queue, direct := q.DSCPQueues.Of(stated.DSCP)
	if !direct {
		return q.Priorities.Of(stated.DSCP)
	}
	for _, priority := range [...]int{stated.Priority, 0, 1, 2, 3, 4, 5, 6, 7} {
		if own, known := q.Queues.Of(priority); known && own == queue {
			return priority, true
		}
	}
	return 0, false
}

func (c *lossless) noteUnread(setting string, d *fabric.Device) {
	if c.unread[setting] == nil {
		c.unread[setting] = map[*fabric.Device]bool{}
	}
	c.unread[setting][d] = true
}

func (c *lossless) outcome() check.Outcome {
	out := c.breaks.outcome()
	out.NotChecked = c.gaps
	if c.lacksStatement {
		out.NotChecked = append(out.NotChecked, report.NotChecked{Reason: "no-lossless", Message: message.New("lossless.not-stated")})
	}
	for _, setting := range slices.Sorted(maps.Keys(c.unread)) {
		var names []string
		for _, d := range c.f.Devices {
			if c.unread[setting][d] {
				names = append(names, d.Name)
			}
		}
		text := message.New("lossless.unread-"+setting, "devices", words.SomeOf(names))
		about := report.SubjectOf(setting) + report.SubjectOf(names...)
		out.NotChecked = append(out.NotChecked, report.NotChecked{Reason: "no-lossless", About: about, Message: text})
	}
	return out
}
