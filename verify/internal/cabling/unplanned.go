package cabling

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkUnplanned warns of the cables that the plan lacks: one line for each between planned devices, one for each
// device outside the plan, and one for all that have no name. None gets a job, since a plan may well leave them out.
func checkUnplanned(f *fabric.Fabric, l *ledger) check.Outcome {
	var out check.Outcome
	var strangers []*fabric.Device
	var nameless []*fabric.Cable
	cablesOf := map[*fabric.Device][]*fabric.Cable{}
	isPlanWhole := f.Plan == nil || f.Plan.IsWhole()
	unverified := map[[2]*fabric.Device][]*fabric.Cable{}
	for _, c := range f.AllCables {
		if c.Status == report.Unverified {
			pair := pairOf(c.A.Device, c.Z.Device)
			unverified[pair] = append(unverified[pair], c)
		}
	}
	for _, c := range f.Cables {
		if c.Link != nil || l.covered[c] {
			continue
		}
		stranger := c.Z.Device
		if c.A.Device.Planned == nil && !stranger.Anonymous {
			stranger = c.A.Device
		}
		switch {
		case c.A == c.Z:
			text := message.New("wiring.spare-loopback", "port", c.A.Text())
			out.Findings = append(out.Findings, check.CableFinding(report.KindLoopback, report.Warning, c, c.A, text))
		case stranger.Anonymous:
			nameless = append(nameless, c)
		case c.Status != report.Unplanned:
		case stranger.Planned != nil:
			text := unplannedText(c, isPlanWhole, unverified[pairOf(c.A.Device, c.Z.Device)])
			out.Findings = append(out.Findings, check.CableFinding(report.KindUnplanned, report.Warning, c, c.A, text))
		default:
			if cablesOf[stranger] == nil {
				strangers = append(strangers, stranger)
			}
			cablesOf[stranger] = append(cablesOf[stranger], c)
		}
	}
	for _, d := range strangers {
		ports := landings(cablesOf[d], func(p *fabric.Port) bool { return p.Device != d })
		text := message.New("wiring.unplanned-device", "device", d.Name, "ports", words.SomeOf(ports))
		finding := check.DeviceFinding(report.KindUnplannedDevice, report.Warning, d, "", text)
		finding.Cables = fabric.Indexes(cablesOf[d]...)
		out.Findings = append(out.Findings, finding)
	}
	if len(nameless) > 0 {
		ports := landings(nameless, func(p *fabric.Port) bool { return !p.Device.Anonymous || p.Device.Tier() > 0 })
		finding := report.Finding{
			ID: "unidentified@*", Kind: report.KindUnidentified, Severity: report.Warning, Cables: fabric.Indexes(nameless...),
		}
		finding.Message = message.New("wiring.unidentified", "count", len(nameless), "ports", words.SomeOf(ports))
		if f.Plan == nil {
			finding.Severity = report.Info
		}
		out.Findings = append(out.Findings, finding)
	}
	return out
}

// unplannedText tells the crew to take a cable out only if no row can have meant it.
// It is given the unverified cables between the same two devices.
func unplannedText(c *fabric.Cable, isPlanWhole bool, unverified []*fabric.Cable) message.Text {
	mayBeIt := func(planned *fabric.Cable) bool {
		fits := func(a, z *fabric.Port) bool { return fabric.MayBe(a, planned.A) && fabric.MayBe(z, planned.Z) }
		return fits(c.A, c.Z) || fits(c.Z, c.A)
	}
	switch {
	case !isPlanWhole:
		return message.New("cut.unplanned", "a", c.A.Text(), "z", c.Z.Text())
	case slices.ContainsFunc(unverified, mayBeIt):
		return message.New("cut.other-spelling", "a", c.A.Text(), "z", c.Z.Text())
	}
	return message.New("wiring.unplanned", "a", c.A.Text(), "z", c.Z.Text())
}

// landings names the end of each cable that a person can look up.
func landings(cables []*fabric.Cable, known func(*fabric.Port) bool) []string {
	ports := make([]*fabric.Port, len(cables))
	for i, c := range cables {
		ports[i] = c.Z
		if known(c.A) {
			ports[i] = c.A
		}
	}
	slices.SortFunc(ports, fabric.ComparePorts)
	names := make([]string, len(ports))
	for i, p := range ports {
		names[i] = p.Text()
	}
	return names
}
