package lint

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

// portUse is one end of a link, seen from the device that it is plugged into.
type portUse struct {
	link      *link
	near, far end
}

func portUses(d *device) []portUse {
	uses := make([]portUse, 0, 2*len(d.loops)+len(d.links))
	for _, loop := range d.loops {
		uses = append(uses, portUse{loop, loop.lower, loop.upper}, portUse{loop, loop.upper, loop.lower})
	}
	for _, link := range d.links {
		near, far := link.from(d)
		uses = append(uses, portUse{link, near, far})
	}
	return uses
}

func (l *linter) checkPorts() {
	for _, d := range l.devices {
		uses := portUses(d)
		taken := make(map[string]portUse, len(uses))
		cages := map[string]bool{}
		for _, use := range uses {
			key := portname.Key(use.near.Port)
			if first, used := taken[key]; used && key != "" {
				text := message.New("lint.port-twice", "port", use.near.name(), "first", first.far.name(), "second", use.far.name())
				l.report("port-used-twice", asError, d.Name, text, first.link, use.link)
				continue
			}
			taken[key] = use
			if d.PortCount > 0 && !portname.IsManagement(use.near.Port, true) {
				cages[portname.LikelyCage(use.near.Port)] = true
			}
		}
		l.checkSplitCages(uses, taken)
		l.checkPortCount(d, len(cages))
	}
}

// checkSplitCages finds a cage that is used both whole and in legs, as with swp1 and swp1s0.
func (l *linter) checkSplitCages(uses []portUse, taken map[string]portUse) {
	for _, use := range uses {
		cage := portname.CertainCage(use.near.Port)
		if cage == use.near.Port {
			continue
		}
		if whole, used := taken[portname.Key(cage)]; used {
			text := message.New("lint.cage-twice", "cage", whole.near.name(), "leg", use.near.Port)
			l.report("cage-used-twice", asError, use.near.Device, text, whole.link, use.link)
			delete(taken, portname.Key(cage))
		}
	}
}

// checkPortCount only warns, because some platforms number the legs of a cage like whole ports.
func (l *linter) checkPortCount(d *device, cages int) {
	isLeg := func(link *link) bool { return link.Cable != "" }
	if cages > d.PortCount && !slices.ContainsFunc(d.links, isLeg) {
		text := message.New("lint.too-many-ports", "device", d.Name, "used", cages, "count", d.PortCount)
		l.report("too-many-ports", asWarning, d.Name, text)
	}
}
