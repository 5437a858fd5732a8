package verify

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

const kindUnidentified = "unidentified"

// checkUnplanned warns of the cables that the plan lacks: one line for each between planned devices, one for each
// device outside the plan, and one for all that have no name. None gets a job, since a plan may well leave them out.
func checkUnplanned(f *fabric) outcome {
	var out outcome
	var strangers []*device
	var nameless []*cable
	cablesOf := map[*device][]*cable{}
	for _, c := range f.cables {
		if c.link != nil || c.folded {
			continue
		}
		stranger := c.z.dev
		if c.a.dev.planned == nil && !stranger.anonymous {
			stranger = c.a.dev
		}
		switch {
		case c.a == c.z:
			out.findings = append(out.findings, cableFinding(kindLoopback, report.Warning, c, c.a, message.New("wiring.spare-loopback", "port", c.a.text())))
		case stranger.anonymous:
			nameless = append(nameless, c)
		case c.status != report.Unplanned:
		case stranger.planned != nil:
			text := message.New("wiring.unplanned", "a", c.a.text(), "z", c.z.text())
			out.findings = append(out.findings, cableFinding("unplanned", report.Warning, c, c.a, text))
		default:
			if cablesOf[stranger] == nil {
				strangers = append(strangers, stranger)
			}
			cablesOf[stranger] = append(cablesOf[stranger], c)
		}
	}
	for _, d := range strangers {
		text := message.New("wiring.unplanned-device", "device", d.name, "ports", words.SomeOf(landings(cablesOf[d], func(p *port) bool { return p.dev != d })))
		finding := deviceFinding("unplanned-device", report.Warning, d, "", text)
		finding.Cables = indexes(cablesOf[d]...)
		out.findings = append(out.findings, finding)
	}
	if len(nameless) > 0 {
		ports := landings(nameless, func(p *port) bool { return !p.dev.anonymous || p.dev.tier() > 0 })
		finding := report.Finding{ID: "unidentified@*", Kind: kindUnidentified, Severity: report.Warning, Cables: indexes(nameless...)}
		finding.Message = message.New("wiring.unidentified", "count", len(nameless), "ports", words.SomeOf(ports))
		if f.plan == nil {
			finding.Severity = report.Info
		}
		out.findings = append(out.findings, finding)
	}
	return out
}

// landings names the end of each cable that a person can look up.
func landings(cables []*cable, known func(*port) bool) []string {
	ports := make([]*port, len(cables))
	for i, c := range cables {
		if ports[i] = c.z; known(c.a) {
			ports[i] = c.a
		}
	}
	slices.SortFunc(ports, comparePorts)
	names := make([]string, len(ports))
	for i, p := range ports {
		names[i] = p.text()
	}
	return names
}
