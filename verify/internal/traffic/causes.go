package traffic

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/report"
)

// slowingKinds are the faults of a cable that slow or stop its traffic.
var slowingKinds = []string{
	report.KindRackDown, report.KindDeviceDown, report.KindDown, report.KindInactive, report.KindSpeed, report.KindFEC,
	report.KindMTU, report.KindErrors, report.KindBER, report.KindSignal, report.KindFlapping, report.KindOptics,
}

// causes holds the errors of the other checks that would make a test slow.
type causes struct {
	ofCable map[*fabric.Cable]*report.Finding
	inHost  map[string][]*report.Finding
}

func findCauses(f *fabric.Fabric, findings []report.Finding) *causes {
	c := &causes{ofCable: map[*fabric.Cable]*report.Finding{}, inHost: map[string][]*report.Finding{}}
	for i := range findings {
		finding := &findings[i]
		switch {
		case finding.Severity != report.Error:
		case finding.Kind == report.KindPCIeLink:
			c.inHost[finding.Device] = append(c.inHost[finding.Device], finding)
		case slices.Contains(slowingKinds, finding.Kind):
			for _, index := range finding.Cables {
				if c.ofCable[f.Cables[index]] == nil {
					c.ofCable[f.Cables[index]] = finding
				}
			}
		}
	}
	return c
}

// ofSuspect needs a cause for each of a suspect's cables, or for just one where only one of them is slow.
func (c *causes) ofSuspect(s *suspect) *report.Finding {
	faulty := c.faulty(s.links)
	if len(faulty) == len(s.links) || s.part == someUplinks && len(faulty) > 0 {
		return c.ofLink(faulty[0])
	}
	return nil
}

// faulty lists the links that have a cause.
func (c *causes) faulty(links []*routes.Link) []*routes.Link {
	var faulty []*routes.Link
	for _, l := range links {
		if c.ofLink(l) != nil {
			faulty = append(faulty, l)
		}
	}
	return faulty
}

func (c *causes) ofLink(l *routes.Link) *report.Finding {
	p := l.LowerEnd()
	if finding := c.ofCable[p.Cable]; finding != nil {
		return finding
	}
	for _, finding := range c.inHost[p.Device.Name] {
		if slices.ContainsFunc(finding.PCIe, func(mark string) bool { return isBehind(p, mark) }) {
			return finding
		}
	}
	return nil
}

// isBehind reports whether a port's traffic crosses the card, or the PCIe bridge, that a finding marks.
func isBehind(p *fabric.Port, mark string) bool {
	if marked := p.Device.Port(mark); marked != nil {
		return marked == p || cardOf(p) != card{} && cardOf(p) == cardOf(marked)
	}
	if p.Device.Host == nil {
		return false
	}
	devices, address := p.Device.Host.Devices, p.Detail().PCIAddress
	for range devices {
		if strings.EqualFold(address, mark) {
			return true
		}
		i := slices.IndexFunc(devices, func(d snapshot.PCIDevice) bool { return d.Address == address })
		if i < 0 {
			break
		}
		address = devices[i].Parent
	}
	return false
}
