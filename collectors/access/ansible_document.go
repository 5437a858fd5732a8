package access

import (
	"cmp"
	"errors"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
)

// readDocument reads a YAML inventory, or what "ansible-inventory --list" prints. The first has maps where the second has lists.
func (inv *ansibleInventory) readDocument(text []byte, parse func([]byte, document.Visit) error) error {
	var (
		first    error
		hostVars *document.Node
	)
	err := parse(text, func(key string, node *document.Node, isItem bool) {
		switch {
		case first != nil:
		case key == "plugin" && node.Kind == document.Scalar:
			first = message.Error("ansible.program")
		case key == "_meta":
			hostVars = node.Get("hostvars")
		case key == "" || isItem && node.Kind != document.Scalar:
			first = atRow(node.Line, message.Error("ansible.bad-group"))
		case isItem: // a program may print a group as a bare list of hosts
			first = atRow(node.Line, inv.addHosts(node.Text, inv.group(key), nil))
		default:
			first = inv.readGroup(inv.group(key), node)
		}
	})
	if hostVars != nil {
		for i, name := range hostVars.Keys {
			if host := inv.hosts[name]; host != nil {
				host.own.setAll(hostVars.Items[i])
			}
		}
	}
	return cmp.Or(placed(err), first)
}

func atRow(row int, err error) error {
	if err == nil {
		return nil
	}
	return message.Error("live.in-row", "row", row, "cause", err)
}

// placed adds its line to a mistake in YAML or JSON.
func placed(err error) error {
	if bad, ok := errors.AsType[*document.Error](err); ok {
		return atRow(bad.Line, bad.Cause.Err())
	}
	return err
}

func (inv *ansibleInventory) readGroup(group *member, node *document.Node) error {
	if node.Kind != document.Map && !node.Null {
		return atRow(node.Line, message.Error("ansible.bad-group"))
	}
	for i, key := range node.Keys {
		var err error
		switch value := node.Items[i]; key {
		case "vars":
			group.own.setAll(value)
		case "hosts":
			err = eachName(value, func(pattern string, host *document.Node) error {
				given := variables{}
				given.setAll(host)
				return atRow(host.KeyLine(), inv.addHosts(pattern, group, given))
			})
		case "children":
			err = eachName(value, func(name string, child *document.Node) error {
				inv.group(name).parents[group] = true
				return inv.readGroup(inv.group(name), child)
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachName visits the keys of a map, the names in a list, or one name by itself. Only a map gives them a value.
func eachName(node *document.Node, visit func(name string, value *document.Node) error) error {
	items := node.Items
	if node.Text != "" {
		items = []*document.Node{node}
	}
	for i, item := range items {
		name, value := item.Text, &document.Node{Null: true, Line: item.Line}
		if node.Kind == document.Map {
			name, value = node.Keys[i], item
		}
		if name == "" {
			return atRow(item.Line, message.Error("ansible.bad-group"))
		}
		if err := visit(name, value); err != nil {
			return err
		}
	}
	return nil
}
