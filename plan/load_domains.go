package plan

import (
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/plan/internal/cell"
	"github.com/railcheck/railcheck/plan/internal/heading"
)

// rowDomain is a row's value under a header such as "NVLink Domain". Which end is the host shows only once all rows are read.
type rowDomain struct {
	devices [2]string
	domain  string
	source  Source
}

func (l *loader) noteDomain(link *Link, text string) {
	if !cell.Empty(text) {
		l.domains = append(l.domains, rowDomain{[2]string{link.A.Device, link.Z.Device}, l.keep(sheet.Narrow(text)), link.Source})
	}
}

func (l *loader) giveDomainsToHosts() {
	if len(l.domains) == 0 {
		return
	}
	p := l.Plan
	design, field := p.Design(), fieldNamed(l.deviceFields, heading.Domain)
	hosts := map[string]*Device{}
	for i := range l.Devices {
		if tier, known := design.Tier(l.Devices[i].Name); known && tier == 0 {
			hosts[l.Devices[i].Name] = &l.Devices[i]
		}
	}
	for _, row := range l.domains {
		for _, name := range row.devices {
			if host := hosts[name]; host != nil {
				l.describe(host, field, row.domain, row.source)
			}
		}
	}
}
