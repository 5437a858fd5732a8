package access

import (
	"cmp"
	"maps"
	"net"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/osname"
)

// usedVariables are all that is kept of an Ansible inventory, so no password is ever held.
var usedVariables = []string{
	"ansible_host", "ansible_ssh_host", "ansible_port", "ansible_ssh_port", "ansible_network_os", "ansible_connection",
	"ansible_group_priority",
}

// unexpanded stands for the value of a template or of a vault.
const unexpanded = "{{}}"

type variables map[string]string

func (v variables) set(key, value string) {
	if !slices.Contains(usedVariables, key) {
		return
	}
	if strings.Contains(value, "{{") || strings.Contains(value, "{%") || strings.Contains(value, "$ANSIBLE_VAULT") {
		value = unexpanded
	}
	v[key] = strings.TrimSpace(value)
}

// setAll takes a map of YAML or JSON.
func (v variables) setAll(node *document.Node) {
	if node == nil {
		return
	}
	for i, key := range node.Keys {
		// ansible-inventory --list wraps these two kinds of value.
		value := node.Items[i]
		v.set(key, cmp.Or(value.Get("__ansible_vault"), value.Get("__ansible_unsafe"), value).Text)
	}
}

// member is a host or a group.
type member struct {
	name string
	// own are the variables in the inventory itself, and filed those in host_vars or group_vars.
	own, filed variables
	parents    map[*member]bool
	// depth is a group's longest way down from "all", once it has been measured.
	depth int
}

type ansibleInventory struct {
	hosts, groups map[string]*member
	// order lists the hosts as they were first named.
	order []*member
	// named counts the hosts of every line, since ranges may name the same ones again and again.
	named int
}

func newAnsibleInventory() *ansibleInventory {
	return &ansibleInventory{hosts: map[string]*member{}, groups: map[string]*member{}}
}

var (
	looksLikeJSON = regexp.MustCompile(`^\s*\{\s*"`)
	looksLikeYAML = regexp.MustCompile(`(?m)^\s+["']?(hosts|children|vars)["']? *:(\s|$)|^plugin *:|^[\w-]+: +\{`)
	looksLikeINI  = regexp.MustCompile(`(?m)^\s*\[[^\s,\]]+\]\s*([#;].*)?$|\sansible_\w+=`)
)

// isAnsible tells an inventory by its content. A bare list of hosts has no mark of its own, so it is told by its usual names.
func isAnsible(path string, text []byte) bool {
	name := strings.ToLower(filepath.Base(path))
	if name == "hosts" || name == "inventory" || filepath.Ext(name) == ".ini" {
		return true
	}
	return looksLikeJSON.Match(text) || looksLikeYAML.Match(text) || looksLikeINI.Match(text) || unreadableInventory(text) != nil
}

func unreadableInventory(text []byte) error {
	switch start := string(text[:min(len(text), 20)]); {
	case strings.HasPrefix(start, "#!"), strings.HasPrefix(start, "\x7fELF"):
		return message.Error("ansible.program")
	case strings.HasPrefix(start, "$ANSIBLE_VAULT"):
		return message.Error("ansible.encrypted")
	}
	return nil
}

func (inv *ansibleInventory) read(text []byte) error {
	if err := unreadableInventory(text); err != nil {
		return err
	}
	switch {
	case looksLikeJSON.Match(text):
		return inv.readDocument(text, document.VisitJSON)
	case looksLikeYAML.Match(text):
		return inv.readDocument(text, document.VisitYAML)
	}
	return inv.readINI(string(text))
}

func newMember(name string) *member {
	return &member{name: name, own: variables{}, parents: map[*member]bool{}}
}

func (inv *ansibleInventory) group(name string) *member {
	if inv.groups[name] == nil {
		inv.groups[name] = newMember(name)
	}
	return inv.groups[name]
}

// addHosts adds the hosts of a pattern, such as "leaf[01:16]:2222", to a group.
func (inv *ansibleInventory) addHosts(pattern string, group *member, given variables) error {
	pattern, port := cutPort(pattern)
	names, err := expandHosts(pattern, maxTargets)
	if err != nil {
		return err
	}
	const mostGroupsOfAHost = 10
	inv.named += len(names)
	for _, name := range names {
		host := inv.hosts[name]
		if host == nil {
			host = newMember(name)
			inv.hosts[name], inv.order = host, append(inv.order, host)
			if port != "" {
				host.own["ansible_port"] = port
			}
		}
		host.parents[group] = true
		maps.Copy(host.own, given)
	}
	if len(inv.hosts) > maxTargets || inv.named > maxTargets*mostGroupsOfAHost {
		return message.Error("live.inventory-long", "limit", maxTargets)
	}
	return nil
}

func (inv *ansibleInventory) targets() ([]Target, error) {
	// An inventory lists localhost for the tasks that run on Ansible's own machine. It is no device of the hall.
	inv.order = slices.DeleteFunc(inv.order, func(host *member) bool {
		isLoopback := host.name == "localhost" || host.name == "127.0.0.1"
		return isLoopback && strings.TrimPrefix(inv.variablesOf(host)["ansible_connection"], "ansible.builtin.") == "local"
	})
	if len(inv.order) == 0 {
		return nil, message.Error("live.inventory-empty")
	}
	for _, name := range slices.Sorted(maps.Keys(inv.groups)) {
		if err := inv.groups[name].measure(); err != nil {
			return nil, err
		}
	}
	targets := make([]Target, len(inv.order))
	for i, host := range inv.order {
		targets[i] = ansibleTarget(host.name, inv.variablesOf(host))
		if err := targets[i].validate(); err != nil {
			return nil, inFile(host.name, err)
		}
	}
	return targets, nil
}

func (m *member) measure() error {
	const measuring = -1
	switch {
	case m.depth == measuring:
		return message.Error("ansible.loop", "group", m.name)
	case m.depth > 0, m.name == "all":
		return nil
	}
	m.depth = measuring
	depth := 1
	for parent := range m.parents {
		if err := parent.measure(); err != nil {
			return err
		}
		depth = max(depth, parent.depth+1)
	}
	m.depth = depth
	return nil
}

func (m *member) priority() int {
	priority, err := strconv.Atoi(m.own["ansible_group_priority"])
	if err != nil {
		return 1
	}
	return priority
}

func (m *member) addAncestors(found map[*member]bool) {
	for parent := range m.parents {
		if !found[parent] {
			found[parent] = true
			parent.addAncestors(found)
		}
	}
}

// variablesOf follows Ansible's order. A child group beats its parent, any file in group_vars beats a group's variables
// in the inventory, and the host's beat them all.
func (inv *ansibleInventory) variablesOf(host *member) variables {
	all, ungrouped := inv.group("all"), inv.group("ungrouped")
	found := map[*member]bool{}
	host.addAncestors(found)
	delete(found, all)
	delete(found, ungrouped)
	if len(found) == 0 {
		found[ungrouped] = true
	}
	groups := append([]*member{all}, slices.SortedFunc(maps.Keys(found), func(a, b *member) int {
		return cmp.Or(a.depth-b.depth, a.priority()-b.priority(), strings.Compare(a.name, b.name))
	})...)
	merged := variables{}
	for _, group := range groups {
		maps.Copy(merged, group.own)
	}
	for _, group := range groups {
		maps.Copy(merged, group.filed)
	}
	maps.Copy(merged, host.own)
	maps.Copy(merged, host.filed)
	return merged
}

func ansibleTarget(name string, v variables) Target {
	target := Target{Device: name, Address: cmp.Or(v["ansible_host"], v["ansible_ssh_host"], name)}
	target.Platform = osname.Platform(v["ansible_network_os"])
	if target.Address == unexpanded {
		target.Address, target.AddressUnknown = name, true
	}
	// With httpapi or netconf, the port is that service's, and not the one for a command line over SSH.
	connection := v["ansible_connection"]
	connection = connection[strings.LastIndexByte(connection, '.')+1:]
	isSSH := slices.Contains([]string{"", "ssh", "smart", "paramiko", "paramiko_ssh", "libssh", "network_cli"}, connection)
	port := cmp.Or(v["ansible_port"], v["ansible_ssh_port"])
	if isSSH && !slices.Contains([]string{"", "22", unexpanded}, port) {
		target.Address, target.Via = net.JoinHostPort(strings.Trim(target.Address, "[]"), port), []string{"ssh"}
	}
	return target
}
