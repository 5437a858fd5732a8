package hosts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkPCIeLinks judges the links of each GPU and NIC, and those between the two.
func checkPCIeLinks(run *hostRun) {
	checked := 0
	var lacking []string
	for _, s := range run.judged {
		// NICs go first: a link that both kinds of card depend on is held to a NIC's needs.
		seen, whole := map[string]bool{}, true
		for n := range s.NICs {
			known := s.isFlat() || run.judgeLinks(s, &s.NICs[n], n, seen)
			whole = whole && (known || !slices.ContainsFunc(s.pairs, func(p pair) bool { return p.nic == n }))
		}
		for g := range s.GPUs {
			whole = run.judgeLinks(s, &s.GPUs[g], -1, seen) && whole
		}
		switch {
		case len(s.GPUs) == 0 || s.needsNoNIC() && !whole:
		case whole && !s.isFlat() && (len(s.pairs) > 0 || s.needsNoNIC()):
			checked++
		default:
			lacking = append(lacking, s.Name)
		}
	}
	run.gap("pcie-unknown", lacking)
	run.cover("pcie-link", checked, len(lacking))
}

// judgeLinks judges the links above a GPU, or above the NIC at place n. It reports whether the card's own was read.
func (run *hostRun) judgeLinks(s *server, c *report.Card, n int, seen map[string]bool) bool {
	// The links past the fork carry no traffic between the two, but they do feed both from the CPU.
	onPath, paired := 0, false
	for _, p := range s.pairs {
		if toGPU, toNIC, _ := report.Fork(&s.GPUs[p.gpu], &s.NICs[p.nic]); p.nic == n {
			onPath, paired = max(onPath, len(toNIC)), true
		} else if &s.GPUs[p.gpu] == c {
			onPath = max(onPath, len(toGPU))
		}
	}
	for i, link := range linksAbove(c) {
		id := cmp.Or(link.address, c.String())
		if n >= 0 && i == 0 {
			id = cardOf(id)
		}
		beyond := i > 0 && 2*i > onPath
		if seen[id] || beyond && n >= 0 && !paired {
			continue
		}
		var fault linkFault
		switch {
		case beyond:
			fault = narrow(link)
		case n < 0:
			fault = narrow(link)
			if fault.severity != "" {
				fault.cause = message.New("host.link-idle", "cause", fault.cause)
			}
		default:
			fault = s.nicLinkFault(link, n, paired)
		}
		if fault.severity == "" {
			continue
		}
		seen[id] = true
		subject := message.Verbatim(c.String())
		if p := s.portOf(c); p != nil && n >= 0 && p.Label() != c.String() {
			subject = message.Verbatim(p.Label() + " (" + c.String() + ")")
		}
		if c.Slot != "" {
			subject = message.New("host.in-slot", "card", subject, "slot", c.Slot)
		}
		mark := c.String()
		if i > 0 {
			subject = message.New("host.switch-above", "address", link.address, "card", subject)
			mark = link.address
		}
		text := message.New("host.link", "host", s.Name, "subject", subject, "state", state(link), "cause", fault.cause)
		finding := run.report(report.KindPCIeLink, fault.severity, s,
			strings.ReplaceAll(cmp.Or(link.address, c.String()), " ", ""), text, mark)
		if fault.severity == report.Error {
			remedy := "reseat"
			if fault.bySlot {
				remedy = "faster-slot"
			}
			run.job(remedy, report.Crew, s.Device, message.New("host.remedy-"+remedy, "place", s.Place(), "subject", subject),
				message.New("host.why-link", "state", state(link), "cause", fault.cause), finding)
		}
	}
	return c.Link.Width != 0 || c.Link.RateMbps != 0
}

// cardOf drops the function from an address, since the ports of one card share its link.
func cardOf(address string) string { card, _, _ := strings.Cut(address, "."); return card }

type linkFault struct {
	severity report.Severity
	cause    plan.Text
	// bySlot is set where the link does all that its ends allow.
	bySlot bool
}

func spellLink(generation, width uint8) string {
	return fmt.Sprintf("PCIe %d.0 x%d", generation, width)
}

func state(l pcieLink) string {
	if l.own.MaxWidth == 0 && l.own.Width == 0 {
		return words.Gigabits(l.mbps() / 1000 * 1000)
	}
	return spellLink(cmp.Or(l.own.Generation, l.own.MaxGeneration), cmp.Or(l.own.Width, l.own.MaxWidth))
}

// limit says which end keeps the link where it is, and whether it trained below what both allow.
func limit(l pcieLink) (cause plan.Text, untrained bool) {
	own, port := l.own, l.portEnd()
	most := spellLink(own.MaxGeneration, own.MaxWidth)
	belowOwn := own.Width != 0 && (own.Width < own.MaxWidth || own.Generation < own.MaxGeneration)
	switch {
	case own.Width == 0:
		return message.New("host.limit-unknown"), false
	case !belowOwn:
		return message.New("host.limit-card"), false
	case port.MaxWidth == 0:
		return message.New("host.limit-unseen", "most", most), false
	case own.Width < min(own.MaxWidth, port.MaxWidth) || own.Generation < min(own.MaxGeneration, port.MaxGeneration):
		return message.New("host.limit-training",
			"most", spellLink(min(own.MaxGeneration, port.MaxGeneration), min(own.MaxWidth, port.MaxWidth))), true
	}
	return message.New("host.limit-slot", "port", l.port.Address,
		"slot", spellLink(port.MaxGeneration, port.MaxWidth), "most", most), false
}

// narrow warns of lost lanes alone. An idle GPU lowers its speed, and so does the switch that some carry on board.
func narrow(l pcieLink) linkFault {
	if l.own.Width == 0 || l.own.Width >= l.own.MaxWidth {
		return linkFault{}
	}
	if port := l.portEnd(); port.MaxWidth != 0 && port.MaxWidth <= l.own.Width {
		l.own.MaxGeneration = l.own.Generation
	}
	cause, _ := limit(l)
	return linkFault{severity: report.Warning, cause: cause}
}

// nicLinkFault is an error only for a NIC that GPUs use, and whose link is proven short of what it should be.
func (s *server) nicLinkFault(link pcieLink, n int, paired bool) linkFault {
	need, measured := s.demand(n)
	cause, untrained := limit(link)
	starved := link.mbps() > 0 && link.mbps() < need
	own, port := link.own, link.portEnd()
	narrow := own.Width != 0 && own.Width < own.MaxWidth
	// Where the slot was not read, a narrow link has lost lanes unless it is known to carry all that is needed.
	mayFallShort := port.MaxWidth == 0 && (need == 0 || starved)
	lostLanes := narrow && (own.Width < port.MaxWidth || mayFallShort)
	slowed := own.Width != 0 && own.Generation < own.MaxGeneration && port.MaxWidth == 0
	fault := linkFault{severity: report.Warning, cause: cause, bySlot: !untrained && !lostLanes && !slowed}
	if starved {
		fault.cause = message.New("host.link-starves", "cause", cause,
			"carries", words.Gigabits(link.mbps()/1000*1000), "need", words.Gigabits(need))
	}
	switch needed := s.isNeeded(n); {
	case !starved && !untrained && (!narrow || need != 0):
		return linkFault{}
	case s.isVirtual() || !paired && !needed:
	case lostLanes && (untrained || needed), starved && untrained:
		fault.severity = report.Error
	// On a design that reaches the NIC by two links, one of them need not carry it all.
	case starved && needed && measured && s.Host.Layout != snapshot.CPUAttached:
		fault.severity = report.Error
	}
	return fault
}

// demand is what the ports of a NIC's card carry together. Where no speed was read or planned it is what they are rated for.
func (s *server) demand(n int) (mbps int, measured bool) {
	rated := 0
	for i := range s.NICs {
		c := &s.NICs[i]
		if i != n && (c.Address == "" || cardOf(c.Address) != cardOf(s.NICs[n].Address)) {
			continue
		}
		speed := 0
		if c.NIC != nil {
			speed = c.NIC.SpeedMbps
		}
		if p := s.portOf(c); p != nil {
			if p.IsUp() {
				speed = cmp.Or(p.Facts.SpeedMbps, speed)
			}
			if end := p.PlannedEnd(); end != nil {
				speed = cmp.Or(speed, end.SpeedMbps, p.Cable.Link.SpeedMbps)
			}
		}
		mbps += speed
		if c.PCI != nil {
			rated += c.PCI.RatedMbps
		}
	}
	return cmp.Or(mbps, rated), mbps > 0
}

// checkACS looks for switch ports that send a GPU's traffic to its NIC round by the root complex.
// A virtual machine needs them to.
func checkACS(run *hostRun) {
	checked := 0
	var lacking []string
	for _, s := range run.judged {
		if len(s.GPUs) == 0 || s.isVirtual() || s.needsNoNIC() {
			continue
		}
		// ACS acts only inside a PCIe switch. Where no GPU shares one with its NIC, there is nothing to check or to vouch for.
		sharesSwitch := func(p pair) bool { return report.IsNear(s.Distances[p.gpu][p.nic]) }
		if len(s.pairs) > 0 && !s.isFlat() && !slices.ContainsFunc(s.pairs, sharesSwitch) {
			continue
		}
		var ports, gpus []string
		var first pair
		whole := len(s.pairs) > 0 && !s.isFlat()
		for _, p := range s.pairs {
			toGPU, toNIC, shared := report.Fork(&s.GPUs[p.gpu], &s.NICs[p.nic])
			if shared == nil || shared.Kind == snapshot.PCISwitch {
				whole = whole && !report.IsNear(s.Distances[p.gpu][p.nic])
				continue
			}
			for _, bridge := range slices.Concat(toGPU, toNIC) {
				whole = whole && bridge.ACSRedirect != nil
				if bridge.ACSRedirect != nil && *bridge.ACSRedirect {
					if len(ports) == 0 {
						first = p
					}
					ports = append(ports, bridge.Address)
					gpus = append(gpus, s.GPUs[p.gpu].String())
				}
			}
		}
		if whole || len(ports) > 0 {
			checked++
		} else {
			lacking = append(lacking, s.Name)
		}
		if len(ports) == 0 {
			continue
		}
		slices.Sort(ports)
		ports, gpus = slices.Compact(ports), slices.Compact(gpus)
		text := message.New("host.acs", "host", s.Name, "ports", words.SomeOf(ports), "gpus", words.SomeOf(gpus),
			"count", len(ports), "nic", s.NICs[first.nic].String(), "gpu", s.GPUs[first.gpu].String())
		finding := run.report(report.KindACS, report.Error, s, "", text, ports...)
		run.job("acs-off", report.Network, s.Device, message.New("host.job-acs", "place", s.Place()),
			message.New("host.why-acs", "gpus", words.SomeOf(gpus)), finding)
	}
	run.gap("acs-unknown", lacking)
	run.cover("acs", checked, len(lacking))
}
