package words

import (
	"math"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// DesignRows describes a network, as pairs of a title and a value.
func DesignRows(n plan.NetworkDesign, lang string) [][2]plan.Text {
	var rows [][2]plan.Text
	add := func(name string, value plan.Text) {
		rows = append(rows, [2]plan.Text{message.New("lint.row-" + name), value})
	}
	addCount := func(name string, count int) {
		if count > 0 {
			add(name, message.New("lint.number", "count", count))
		}
	}
	var devices []string
	addDevices := func(role string, count int) {
		if count > 0 {
			devices = append(devices, Line(message.New("lint.count-"+role, "count", count), lang))
		}
	}
	addDevices("hosts", n.Hosts)
	addDevices("leaves", n.Leaves)
	addDevices("spines", n.Spines)
	addDevices("cores", n.Cores)
	if len(devices) == 0 {
		addCount("links", n.Links)
		add("devices", message.New("lint.no-roles"))
		return rows
	}
	add("devices", message.Verbatim(strings.Join(devices, Separator)))
	addCount("links", n.Links)
	addCount("tiers", n.Tiers)
	switch {
	case n.RailOptimized:
		add("rails", message.New("lint.rail-optimized", "count", n.Rails))
	case n.Rails > 0:
		add("rails", message.New("lint.shared-leaves", "count", n.Rails))
	default:
		add("rails", message.New("lint.none"))
	}
	addCount("planes", n.Planes)
	addCount("units", n.Units)
	leaf, spine := hundredths(n.LeafOversubscription), hundredths(n.SpineOversubscription)
	if leaf > 0 && spine > 0 {
		add("oversubscription", message.New("lint.at-both", "leaf", leaf, "spine", spine))
	} else if leaf > 0 {
		add("oversubscription", message.New("lint.at-leaves", "leaf", leaf))
	}
	gbps := float64(n.BisectionMbps) / 1000
	switch {
	case gbps >= 1000:
		add("bisection", message.New("lint.bisection", "rate", hundredths(gbps/1000), "unit", "Tb/s"))
	case gbps > 0:
		add("bisection", message.New("lint.bisection", "rate", hundredths(gbps), "unit", "Gb/s"))
	case n.Hosts > 0:
		add("bisection", message.New("lint.no-bisection"))
	}
	return rows
}

func hundredths(x float64) float64 { return math.Round(x*100) / 100 }
