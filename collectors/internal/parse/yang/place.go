package yang

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

// covers is the tables of which an answer for a path without keys, such as "lldp/interfaces", holds every row.
func covers(path []string) fact.TableSet {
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
	tree := &node{}
	tree.merge(value, 0)
	path, known := placeOf(tree)
	if !known {
		return false
	}
	at := &s.root
	for _, name := range path {
		at = at.ensure(name)
	}
	at.overlay(tree)
	whole := covers(path)
	// A list of one is also how a server answers for a port that was asked for by name.
	if len(tree.each("interface")) == 1 {
		whole &^= fact.Ports
	}
	s.Whole |= whole
	return true
}

// placeOf works out from its shape where a tree belongs.
func placeOf(tree *node) (path []string, known bool) {
	some := func(list string, leaves ...string) bool {
		entries := tree.at(list)
		return entries != nil && entries.list && slices.ContainsFunc(entries.children, func(entry *node) bool {
			return entry.text("name") != "" && slices.ContainsFunc(leaves, func(leaf string) bool { return entry.at(leaf) != nil })
		})
	}
	table := func(prefixes ...string) bool {
		return slices.ContainsFunc(tree.children, func(c *node) bool { return fact.StartsWithAny(c.name, prefixes...) })
	}
	field := func(names ...string) bool {
		return slices.ContainsFunc(tree.children, func(c *node) bool { return c.text(names...) != "" })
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
		tree.text("system/lldp/chassis-id", "system/name/host-name", "system/information/version") != "",
		tree.text("system/information/last-booted", "platform/chassis/type") != "",
		tree.at("qos/interfaces/interface") != nil, table("LLDP_ENTRY_TABLE", "PORT_TABLE", "COUNTERS:oid", "COUNTERS_PORT_NAME_MAP"):
		return nil, true
	case field("lldp_rem_chassis_id"):
		return []string{"LLDP_ENTRY_TABLE"}, true
	case field("SAI_PORT_STAT_IF_IN_OCTETS"):
		return []string{"COUNTERS"}, true
	}
	return nil, false
}
