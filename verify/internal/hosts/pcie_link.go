package hosts

import (
	"cmp"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/report"
)

// pcieLink is a device and the port that it is plugged into. The port is nil where the dump lacks it.
type pcieLink struct {
	address string
	own     snapshot.PCIeLink
	port    *snapshot.PCIDevice
}

// linksAbove lists the links from a card up through the bridges above it. Every second step is inside a switch.
func linksAbove(c *report.Card) []pcieLink {
	links := []pcieLink{{address: c.Address, own: c.Link}}
	for i := 0; i < len(c.Above) && c.Above[i].Kind == snapshot.PCIBridge; i += 2 {
		links[len(links)-1].port = c.Above[i]
		if i+1 >= len(c.Above) {
			break
		}
		links = append(links, pcieLink{address: c.Above[i+1].Address, own: c.Above[i+1].Link})
	}
	return links
}

// laneMbps is what one lane of each generation carries each way, after line coding.
var laneMbps = [...]int{0, 2000, 4000, 7877, 15754, 31508, 60500, 121000}

// mbps is what the link carries, or at most can. It is 0 where that is unknown.
func (l pcieLink) mbps() int {
	generation := cmp.Or(l.own.Generation, l.own.MaxGeneration)
	width := cmp.Or(l.own.Width, l.own.MaxWidth)
	if int(generation) >= len(laneMbps) {
		return 0
	}
	return cmp.Or(laneMbps[generation]*int(width), int(l.own.RateMbps))
}

func (l pcieLink) portEnd() snapshot.PCIeLink {
	if l.port == nil {
		return snapshot.PCIeLink{}
	}
	return l.port.Link
}
