package yang

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// State is what one device said.
type State struct {
	Root Node
	// Time is the device's own clock, which ages are measured against. It is zero if the device did not tell.
	Time time.Time
	// Whole is the tables of which Root is known to hold every row.
	Whole fact.TableSet
	// Torn is set when leaves came one by one and may have stopped in the middle of a neighbour.
	Torn bool
}

// reader holds what the models' readers share.
type reader struct {
	fact.Builder
	root  *Node
	now   time.Time
	torn  bool
	found fact.TableSet
	macs  fact.MACTable
	// allPorts is set when the list of ports is whole.
	allPorts bool
	// lldpOff is set when the device says that it does not run LLDP.
	lldpOff bool
}

// Reading turns the state into facts. Tables of which nothing was said are left as not asked.
func (s *State) Reading() *snapshot.Reading {
	r := reader{root: &s.Root, now: s.Time, torn: s.Torn, allPorts: s.Whole&fact.Ports != 0}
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

// Description is the device's own LLDP system description, from which its platform can be told.
func (s *State) Description() string {
	return s.Root.text("lldp/state/system-description", "system/lldp/system-description", "system/information/description")
}

// lldp reads either model's LLDP tree: SR Linux has OpenConfig's leaves without the containers around them.
func (r *reader) lldp(lldp *Node, ports, neighbors, state string) {
	if lldp.Empty() {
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
			named := n.PortKind == snapshot.InterfaceName || entry.at(state+"port-description") != nil
			if r.torn && (n.PortID == "" || !named || entry.at(state+"system-name") == nil) {
				continue
			}
			fact.AddNeighbor(&r.Builder, n)
		}
	}
	r.found |= fact.Neighbors
	r.lldpOff = len(r.Neighbors) == before && fact.Status(lldp.text("state/enabled", "config/enabled", "admin-state")) == snapshot.Down
}

// since is how long before the device's clock a date, or a count of nanoseconds since 1970, lies.
func (r *reader) since(when string) *int64 {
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

// Covers is the tables of which an answer for a path without keys, such as "lldp/interfaces", holds every row.
func Covers(path []string) fact.TableSet {
	var names []string
	for _, name := range path {
		names = append(names, bare(name))
	}
	asked := strings.Join(append(names, ""), "/")
	var tables fact.TableSet
	for _, list := range []struct {
		path  string
		gives fact.TableSet
	}{
		{"lldp/interfaces/interface/neighbors/neighbor/state/", fact.Neighbors},
		{"system/lldp/interface/neighbor/", fact.Neighbors},
		{"LLDP_ENTRY_TABLE/", fact.Neighbors},
		{"interfaces/interface/state/", fact.Ports | fact.Counters},
		{"interface/", fact.Ports | fact.Counters | fact.Optics},
		{"PORT_TABLE/", fact.Ports},
		{"COUNTERS/", fact.Counters},
		{"components/component/transceiver/", fact.Optics},
	} {
		if strings.HasPrefix(list.path, asked) {
			tables |= list.gives
		}
	}
	return tables
}

// AddTree merges a JSON value that came without its path, and reports whether it is one of a known model.
func (s *State) AddTree(value gjson.Result) bool {
	tree := &Node{}
	tree.merge(value, 0)
	path, known := placeOf(tree)
	if !known {
		return false
	}
	at := &s.Root
	for _, name := range path {
		at = at.ensure(name)
	}
	at.Merge(tree)
	covers := Covers(path)
	// A list of one is also how a server answers for a port that was asked for by name.
	if len(tree.each("interface")) == 1 {
		covers &^= fact.Ports
	}
	s.Whole |= covers
	return true
}

// placeOf works out from its shape where a tree belongs.
func placeOf(tree *Node) (path []string, known bool) {
	some := func(list string, leaves ...string) bool {
		entries := tree.at(list)
		return entries != nil && entries.list && slices.ContainsFunc(entries.children, func(entry *Node) bool {
			return entry.text("name") != "" && slices.ContainsFunc(leaves, func(leaf string) bool { return entry.at(leaf) != nil })
		})
	}
	table := func(prefixes ...string) bool {
		return slices.ContainsFunc(tree.children, func(c *Node) bool { return fact.StartsWithAny(c.name, prefixes...) })
	}
	field := func(names ...string) bool {
		return slices.ContainsFunc(tree.children, func(c *Node) bool { return c.text(names...) != "" })
	}
	switch {
	case some("interfaces/interface", "neighbors"), tree.text("state/chassis-id") != "":
		return []string{"lldp"}, true
	case some("interface", "neighbors"):
		return []string{"lldp", "interfaces"}, true
	case some("interface", "neighbor"), tree.text("chassis-id") != "" && tree.text("hello-timer") != "":
		return []string{"system", "lldp"}, true
	case tree.text("lldp/hello-timer") != "", some("lldp/interface", "neighbor"):
		return []string{"system"}, true
	case some("interface", "state/oper-status", "state/counters"):
		return []string{"interfaces"}, true
	case some("component", "state", "transceiver"):
		return []string{"components"}, true
	case some("lldp/interfaces/interface", "neighbors", "state"), some("interfaces/interface", "state/oper-status", "state/counters"),
		some("components/component", "state", "transceiver"), tree.text("system/state/hostname", "lldp/state/chassis-id") != "",
		some("interface", "oper-state"), some("system/lldp/interface", "neighbor"), some("qos/interfaces/interface", "pfc"),
		tree.text("system/lldp/chassis-id", "system/name/host-name", "system/information/version", "system/information/last-booted", "platform/chassis/type") != "",
		tree.at("qos/interfaces/interface") != nil, table("LLDP_ENTRY_TABLE", "PORT_TABLE", "COUNTERS:oid", "COUNTERS_PORT_NAME_MAP"):
		return nil, true
	case field("lldp_rem_chassis_id"):
		return []string{"LLDP_ENTRY_TABLE"}, true
	case field("SAI_PORT_STAT_IF_IN_OCTETS"):
		return []string{"COUNTERS"}, true
	}
	return nil, false
}
