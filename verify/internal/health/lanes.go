package health

import (
	"math"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// portLanes are the lanes of a module that carry one port's link.
type portLanes struct {
	// module is the port's own, or that of the cage which it is a leg of. It is nil where none was read.
	module *snapshot.Optic
	lanes  []snapshot.Lane
	// skipped is how many of the module's lanes come before these.
	skipped int
}

// number is a lane's number on the module, counted from 1.
func (pl portLanes) number(index int) int { return pl.skipped + index + 1 }

// cages remembers, for each device, which of its ports share a module.
type cages map[*fabric.Device]map[*fabric.Port][]*fabric.Port

// legsOf lists in order the ports that share a port's cage, itself among them. It is nil for a port that has the cage alone.
func (c cages) legsOf(p *fabric.Port) []*fabric.Port {
	legs, seen := c[p.Device]
	if !seen {
		legs = findLegs(p.Device)
		c[p.Device] = legs
	}
	return legs[p]
}

// findLegs knows the legs of a cage by their names, as swp1s0 and swp1s1, or else by the serial number of their module.
func findLegs(d *fabric.Device) map[*fabric.Port][]*fabric.Port {
	type cage struct{ name, serial string }
	groups := map[cage][]*fabric.Port{}
	for _, p := range d.Ports {
		if p.Facts == nil && p.PlannedPeer() == nil {
			continue
		}
		if name, _, isLeg := portname.Leg(p.OwnName(), d.Platform()); isLeg {
			key := cage{name: portname.Key(name)}
			groups[key] = append(groups[key], p)
		} else if key := (cage{serial: serialOf(p)}); key.serial != "" && !isLooped(p) {
			groups[key] = append(groups[key], p)
		}
	}
	var legs map[*fabric.Port][]*fabric.Port
	for _, group := range groups {
		if len(group) < 2 {
			continue
		}
		if legs == nil {
			legs = map[*fabric.Port][]*fabric.Port{}
		}
		slices.SortFunc(group, func(a, b *fabric.Port) int { return portname.Compare(a.OwnName(), b.OwnName()) })
		for _, p := range group {
			legs[p] = group
		}
	}
	return legs
}

// isLooped knows two ports of one device that have one serial number because they are the two ends of an AOC.
func isLooped(p *fabric.Port) bool { return p.Peer != nil && p.Peer.Device == p.Device }

func hasPower(o *snapshot.Optic) bool {
	return o != nil && slices.ContainsFunc(o.Lanes, func(lane snapshot.Lane) bool { return lane.RxMW != nil })
}

// lanesOf picks a port's own lanes. Devices list all the lanes of a cage under each of its legs, under one of them,
// or under the cage's name. Where the split is not certain, a port that has the list answers for all of it.
func (c cages) lanesOf(p *fabric.Port) portLanes {
	own := portLanes{module: p.Optic()}
	if own.module != nil {
		own.lanes = own.module.Lanes
	}
	if !hasPower(own.module) && !isLeg(p) {
		return own
	}
	legs := c.legsOf(p)
	if len(legs) == 0 {
		return own
	}
	at := slices.Index(legs, p)
	if len(own.lanes) == 1 {
		own.lanes = withLanesAfter(own.lanes, legs[at+1:])
		return own
	}
	module := sharedModule(p, legs)
	if module == nil || !fillCage(legs, module.Lanes) {
		return own
	}
	each := len(module.Lanes) / len(legs)
	return portLanes{module, module.Lanes[at*each : (at+1)*each], at * each}
}

func isLeg(p *fabric.Port) bool {
	_, _, ok := portname.Leg(p.OwnName(), p.Device.Platform())
	return ok
}

// withLanesAfter is for EOS, which lists lanes 2 to 4 of Ethernet1/1 under Ethernet1/2 to Ethernet1/4 although those
// are no ports. A dark one may be a leg with no cable, and ends the list.
func withLanesAfter(lanes []snapshot.Lane, later []*fabric.Port) []snapshot.Lane {
	lanes = slices.Clone(lanes)
	for _, next := range later {
		o := next.Optic()
		isPort := next.Cable != nil || next.IsUp()
		if isPort || o == nil || len(o.Lanes) != 1 || !hasLight(o.Lanes[0].RxMW) {
			break
		}
		lanes = append(lanes, o.Lanes[0])
	}
	return lanes
}

// sharedModule is the module that has the lanes of a whole cage. It is nil if the device has given each leg its own.
func sharedModule(p *fabric.Port, legs []*fabric.Port) *snapshot.Optic {
	var module *snapshot.Optic
	for _, leg := range legs {
		switch o := leg.Optic(); {
		case !hasPower(o):
		case module != nil && !haveSameLight(module, o):
			return nil
		case module == nil || leg == p:
			module = o
		}
	}
	if name, _, ok := portname.Parent(p.OwnName()); ok && module == nil {
		if cage := p.Device.Port(name); cage != nil && hasPower(cage.Optic()) {
			return cage.Optic()
		}
	}
	return module
}

// haveSameLight allows for two readings of one module that were taken a moment apart.
func haveSameLight(a, b *snapshot.Optic) bool {
	const driftDB = 0.5
	return slices.EqualFunc(a.Lanes, b.Lanes, func(x, y snapshot.Lane) bool {
		if hasLight(x.RxMW) && hasLight(y.RxMW) {
			return math.Abs(dBm(*x.RxMW)-dBm(*y.RxMW)) <= driftDB
		}
		return hasLight(x.RxMW) == hasLight(y.RxMW)
	})
}

// fillCage reports whether these legs can be all the legs of a cage, in equal parts.
func fillCage(legs []*fabric.Port, lanes []snapshot.Lane) bool {
	_, firstNumber, _ := portname.Leg(legs[0].OwnName(), legs[0].Device.Platform())
	if firstNumber > 1 || len(lanes)%len(legs) != 0 {
		return false
	}
	each := len(lanes) / len(legs)
	for i, leg := range legs {
		// A module with a gearbox has half as many optical lanes as its ports have electrical ones.
		if electrical := leg.Detail().Lanes; electrical != 0 && electrical != each && electrical != 2*each {
			return false
		}
		isLit := slices.ContainsFunc(lanes[i*each:(i+1)*each], func(lane snapshot.Lane) bool { return hasLight(lane.RxMW) })
		if leg.IsUp() && !isLit {
			return false
		}
	}
	return true
}
