package onyx

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
)

// portLabel matches "Eth1/1", "Eth1/15/3:", "Ethernet 1/1" and, for a member of a LAG, "Eth1/1 (Po100)".
var portLabel = screen.Pattern(`^(Eth(?:ernet)? ?\d[\d/]*|mgmt\d)(?: ?\(([^)]*)\))?:?$`)

// portHeading is looser than portLabel, so that a port whose heading has changed is reported, and not passed over.
var portHeading = screen.Pattern(`^(?:Eth(?:ernet)? ?|mgmt)\d.*`)

var names = cli.Spelling{"Ethernet": "Eth", "Eth": "Eth"}

// record is what an output says under one heading. Text and JSON have the same keys, so both are read into records.
type record struct {
	heading string
	screen.Fields
}

// port is empty for a record that is about something else, such as a VLAN.
func (r record) port() (name, lag string) {
	if label := portLabel().FindStringSubmatch(r.heading); label != nil {
		return names.Long(label[1]), strings.Clone(label[2])
	}
	return "", ""
}

// records lists the whole objects of a reply. An object is headed by its "header", or by its key in the object above it.
func records(parent *cli.Node) []record {
	var all []record
	for _, n := range parent.Children {
		heading := cmp.Or(n.Text("header"), n.Name)
		isEnvelope := heading == "" || heading == "data"
		switch {
		case isEnvelope:
			all = append(all, records(n)...)
		case !n.Open && len(n.Children) > 0:
			all = append(all, record{heading, fieldsOf(n)})
		}
	}
	return all
}

// fieldsOf gives the members of an inner object two words, as in "rx bytes".
func fieldsOf(n *cli.Node) screen.Fields {
	f := screen.Fields{}
	for _, member := range n.Children {
		f[strings.ToLower(member.Name)] = strings.TrimSpace(member.Value)
		for _, inner := range member.Children {
			f[strings.ToLower(member.Name+" "+inner.Name)] = inner.Value
		}
	}
	return f
}
