package sim

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/openconfig/gnmi/proto/gnmi"
)

// isFast is false for the links that are twisted pair, and have no FEC to count wrong bits.
func (p *port) isFast() bool { return p.speedMbps > 10_000 }

// hasModule is false where the plan names a copper cable.
func (p *port) hasModule() bool {
	media := strings.ToLower(p.link.Media)
	isNamed := func(word string) bool { return strings.Contains(media, word) }
	isCopper := slices.ContainsFunc([]string{"dac", "acc", "cat", "copper"}, isNamed)
	return p.isFast() && !isCopper
}

// variation is a number between -1 and 1 that stays the same for a port. Most ports are near 0.
func (p *port) variation() float64 {
	n := float64(p.device.number*1000 + p.index)
	return math.Sin(n*n) * math.Cos(n*7)
}

func (p *port) ber() string { return fmt.Sprintf("%.1e", math.Pow(10, -10+1.5*p.variation())) }

// addModule gives the leaves of a healthy module in a port that is up.
func (p *port) addModule(add func([]*gnmi.PathElem, func() leaves)) {
	module := slices.Concat(keyed("components/component", "name", p.moduleName()), elems("transceiver"))
	add(slices.Concat(module, keyed("physical-channels/channel", "index", "0")), func() leaves {
		return leaves{"state/input-power/instant": fmt.Sprintf("%.2f", 1.5*p.variation()), "state/output-power/instant": "1.50"}
	})
	add(slices.Concat(module, keyed("thresholds/threshold", "severity", "CRITICAL")), func() leaves {
		return leaves{"state/input-power-lower": "-8.00", "state/input-power-upper": "6.00"}
	})
}

func (p *port) moduleName() string { return p.name + " transceiver" }
