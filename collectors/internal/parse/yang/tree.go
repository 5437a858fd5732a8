// Package yang turns a device's modelled state into facts: OpenConfig and its vendors' additions,
// SR Linux's own model, and SONiC's databases. It reads gNMI's notifications, live or saved, and bare JSON trees.
//
// A server may answer at any depth, from one tree to one update per leaf, so everything is first merged into one tree.
package yang

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// deepest bounds recursion. No model nests half as far.
const deepest = 32

// node is a container, a list, a list's entry or a leaf. The zero node is an empty tree, and a nil one is absent.
type node struct {
	name  string
	value string
	// list marks a node whose children are entries, named by their keys.
	list     bool
	children []*node
	index    map[string]*node
}

func (n *node) child(name string) *node {
	if n == nil {
		return nil
	}
	if n.index != nil {
		return n.index[name]
	}
	for _, child := range n.children {
		if child.name == name {
			return child
		}
	}
	return nil
}

func (n *node) ensure(name string) *node {
	if child := n.child(name); child != nil {
		return child
	}
	child := &node{name: name}
	n.children = append(n.children, child)
	const worthIndexing = 24
	if n.index != nil {
		n.index[name] = child
	} else if len(n.children) > worthIndexing {
		n.index = map[string]*node{}
		for _, c := range n.children {
			n.index[c.name] = c
		}
	}
	return child
}

// bare drops the module from "openconfig-interfaces:mtu". SONiC's "COUNTERS:oid:0x1" has no module, and is kept.
func bare(name string) string {
	module, rest, found := strings.Cut(name, ":")
	lowerCase := module != "" && module[0] >= 'a' && module[0] <= 'z'
	isModule := lowerCase && module != "oid" || strings.HasPrefix(module, "Cisco-")
	if found && isModule {
		return rest
	}
	return name
}

// keyLeaves are the keys of the lists that are read. JSON does not say which of an entry's leaves is its key.
var keyLeaves = []string{
	"name", "interface-id", "id", "index", "severity", "lane", "lane_number", "priority", "dot1p",
	"interface", "ip", "ip-prefix", "mac-address", "address",
}

// lists are those of which a server may send one entry at a time.
var lists = []string{"interface", "subinterface", "neighbor", "component", "channel"}

func entryKey(leaf func(name string) string) string {
	for _, name := range keyLeaves {
		if value := leaf(name); value != "" {
			if name == "mac-address" {
				return value + " " + leaf("vlan")
			}
			return value
		}
	}
	return ""
}

// step finds or adds the node at one element of a path.
func (n *node) step(name string, keys map[string]string) *node {
	n = n.ensure(bare(name))
	if len(keys) == 0 {
		return n
	}
	n.list = true
	key := entryKey(func(name string) string { return keys[name] })
	if key == "" {
		for _, name := range slices.Sorted(maps.Keys(keys)) {
			key += keys[name] + " "
		}
	}
	n = n.ensure(key)
	for name, value := range keys {
		n.ensure(bare(name)).value = value
	}
	return n
}

// clear forgets all that is at and below the node.
func (n *node) clear() { *n = node{name: n.name} }

// add gives a leaf-list one more value.
func (n *node) add(value string) {
	n.list = true
	n.ensure(value).value = value
}

// setJSON merges a JSON value into the node, which the path element called name led to.
func (n *node) setJSON(name string, value gjson.Result) {
	// SONiC wraps a value in the last element of its path, and an entry in a list of one.
	if name != "" && value.IsObject() {
		var only gjson.Result
		members := 0
		value.ForEach(func(key, member gjson.Result) bool {
			members++
			if bare(key.Str) == bare(name) {
				only = member
			}
			return members < 2
		})
		if members == 1 && only.Exists() {
			value = only
		}
	}
	switch isEntry := n.name != bare(name); {
	case isEntry && value.IsArray():
		value = value.Get("0")
	case !isEntry && value.IsObject() && slices.Contains(lists, n.name):
		// One entry of a list, with its key in the value and not in the path. The next must not overwrite it.
		entry := &node{}
		entry.merge(value, 0)
		if key := entryKey(func(name string) string { return entry.text(name, "state/"+name) }); key != "" {
			n.list = true
			n.ensure(key).overlay(entry)
			return
		}
	}
	n.merge(value, 0)
}

func (n *node) merge(value gjson.Result, depth int) {
	switch {
	case depth > deepest:
	case value.IsObject():
		value.ForEach(func(key, member gjson.Result) bool {
			n.ensure(bare(key.Str)).merge(member, depth+1)
			return true
		})
	case value.IsArray():
		n.list = true
		seen := map[string]bool{}
		value.ForEach(func(_, item gjson.Result) bool {
			entry := &node{}
			entry.merge(item, depth+1)
			key := entryKey(func(name string) string { return entry.text(name) })
			// SONiC gives every neighbour of a port the same id.
			if key == "" || seen[key] {
				key += "#" + strconv.Itoa(len(n.children))
			}
			seen[key] = true
			n.ensure(key).overlay(entry)
			return true
		})
	case value.Type == gjson.String:
		n.value = value.Str
	case value.Type != gjson.Null:
		n.value = value.Raw
	}
}

// overlay lays another tree over this one, which takes over its nodes.
func (n *node) overlay(other *node) {
	n.list = n.list || other.list
	if other.value != "" {
		n.value = other.value
	}
	if len(n.children) == 0 {
		n.children, n.index = other.children, other.index
		return
	}
	for _, child := range other.children {
		n.ensure(child.name).overlay(child)
	}
}

// empty reports whether the tree holds no value.
func (n *node) empty() bool {
	return n == nil || n.value == "" && !slices.ContainsFunc(n.children, func(c *node) bool { return !c.empty() })
}

// at is the node at a path such as "state/counters".
func (n *node) at(path string) *node {
	for more := true; more && n != nil; {
		var name string
		name, path, more = strings.Cut(path, "/")
		n = n.child(name)
	}
	return n
}

// each is the entries of a list. A list asked for without keys may come back as its only entry.
func (n *node) each(path string) []*node {
	n = n.at(path)
	switch {
	case n == nil || len(n.children) == 0:
		return nil
	case n.list:
		return n.children
	}
	return []*node{n}
}

// text is the value at the first of the paths that has one.
func (n *node) text(paths ...string) string {
	for _, path := range paths {
		if leaf := n.at(path); leaf != nil && leaf.value != "" {
			return leaf.value
		}
	}
	return ""
}

// word is text for an identity, less its module.
func (n *node) word(paths ...string) string { return bare(n.text(paths...)) }

func (n *node) count(paths ...string) snapshot.Counter { return fact.Count(n.text(paths...)) }
