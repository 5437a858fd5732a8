package yang

import (
	"strconv"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// interpreter holds what the code for each model shares.
type interpreter struct {
	fact.Builder
	root     *node
	now      time.Time
	unsynced bool
	found    fact.TableSet
	macs     fact.MACTable
	// allPorts is set when the list of ports is whole.
	allPorts bool
	// lldpOff is set when the device says that it does not run LLDP.
	lldpOff bool
}

// Reading turns the state into facts. Tables of which nothing was said are left as not asked.
func (s *State) Reading() *snapshot.Reading {
	r := interpreter{root: &s.root, now: s.time, unsynced: s.unsynced, allPorts: s.Whole&fact.Ports != 0}
	r.openConfigSystem()
	r.lldp(r.root.at("lldp"), "interfaces/interface", "neighbors/neighbor", "state/")
	r.openConfigPorts()
	r.openConfigOptics()
	r.openConfigSwitching()
	r.huaweiPorts()
	r.srLinux()
	r.sonicDatabases()
	r.macs.AddTo(&r.Builder)
	fact.Finish(&r.Reading, &fact.Platform{}) // only switches speak these models
	for _, port := range r.Ports {
		if port.Counters != nil {
			r.found |= fact.Counters
		}
		if port.Optic != nil {
			r.found |= fact.Optics
		}
		if port.Oper != 0 || port.Admin != 0 {
			r.found |= fact.Ports
		}
	}
	r.Mark(r.found, snapshot.Partial)
	r.Mark(r.found&s.Whole, snapshot.Complete)
	if r.lldpOff {
		r.Tables.Neighbors = snapshot.Table{State: snapshot.Failed, Failure: &snapshot.Failure{
			Cause: snapshot.CauseUnavailable, Message: message.New("gnmi.lldp-off"),
		}}
	}
	return r.Done()[0]
}

// lldp reads either model's LLDP tree: SR Linux has OpenConfig's leaves without the containers around them.
func (r *interpreter) lldp(lldp *node, ports, neighbors, state string) {
	if lldp.empty() {
		return
	}
	fact.SetName(&r.Builder, lldp.text(state+"system-name"))
	fact.AddChassisMAC(&r.Builder, lldp.text(state+"chassis-id"))
	before := len(r.Neighbors)
	for _, port := range lldp.each(ports) {
		for _, entry := range port.each(neighbors) {
			n := snapshot.Neighbor{
				LocalPort: port.text("name", state+"name"), SystemName: entry.text(state + "system-name"),
				ChassisID: entry.text(state + "chassis-id"), ChassisKind: fact.Kind(entry.word(state + "chassis-id-type")),
				PortID: entry.text(state + "port-id"), PortKind: fact.Kind(entry.word(state + "port-id-type")),
				PortDescription: entry.text(state + "port-description"), Address: entry.text(state + "management-address"),
				TTLSeconds: int32(fact.Int(entry.text(state + "ttl"))),
				AgeSeconds: r.since(entry.text("first-message")),
			}
			if age := fact.Float(entry.text(state + "age")); age != nil {
				n.AgeSeconds = fact.Age(*age)
			}
			portNamed := n.PortKind == snapshot.InterfaceName || entry.at(state+"port-description") != nil
			whole := n.PortID != "" && portNamed && entry.at(state+"system-name") != nil
			if r.unsynced && !whole {
				continue
			}
			fact.AddNeighbor(&r.Builder, n)
		}
	}
	r.found |= fact.Neighbors
	disabled := fact.Status(lldp.text("state/enabled", "config/enabled", "admin-state")) == snapshot.Down
	r.lldpOff = disabled && len(r.Neighbors) == before
}

// since is how long before the device's clock a date, or a count of nanoseconds since 1970, lies.
func (r *interpreter) since(when string) *int64 {
	then, err := time.Parse(time.RFC3339Nano, when)
	if err != nil {
		// Some releases count hundredths of a second since boot, which lands in 1970 and is too old for Age.
		nanoseconds, _ := strconv.ParseInt(when, 10, 64)
		then = time.Unix(0, nanoseconds)
	}
	if r.now.IsZero() {
		return nil
	}
	return fact.Age(r.now.Sub(then).Seconds())
}
