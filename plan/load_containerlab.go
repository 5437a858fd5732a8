package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/document"
)

// containerlabPlatforms maps the kinds of node whose system railcheck can read.
var containerlabPlatforms = map[string]string{
	"srl": "srlinux", "nokia_srlinux": "srlinux", "ceos": "eos", "arista_ceos": "eos", "arista_veos": "eos",
	"sonic-vs": "sonic", "sonic-vm": "sonic", "cvx": "cumulus", "cumulus_cvx": "cumulus", "cisco_n9kv": "nxos",
}

// containerlabOutside are the names by which a link leaves the lab.
var containerlabOutside = []string{"host", "mgmt-net", "macvlan"}

func (l *loader) readContainerlab(path string, topology *document.Node) {
	nodes := map[string]*document.Node{}
	if listed := topology.Get("nodes"); listed != nil {
		for i, name := range listed.Keys {
			nodes[name] = listed.Items[i]
		}
	}
	links := topology.Get("links")
	if links == nil {
		return
	}
	defaultKind := topology.Get("defaults", "kind").String()
	for _, item := range links.Items {
		link := Link{Source: Source{File: path, Row: item.Line}}
		ends := item.Get("endpoints")
		if ends == nil || len(ends.Items) != 2 {
			l.skip("outside", link.Source)
			continue
		}
		var devices [2]Device
		outside := false
		for side, given := range ends.Items {
			name, port, _ := strings.Cut(given.Text, ":")
			name = cmp.Or(name, given.Get("node").String())
			port = cmp.Or(port, given.Get("interface").String())
			node := nodes[name]
			if node == nil && slices.Contains(containerlabOutside, name) {
				outside = true
			}
			platform := containerlabPlatforms[cmp.Or(node.Get("kind").String(), defaultKind)]
			devices[side] = Device{Platform: platform, Address: cmp.Or(node.Get("mgmt-ipv4").String(), node.Get("mgmt-ipv6").String())}
			*link.end(side) = End{Device: name, Port: containerlabPort(platform, port), MAC: given.Get("mac").String()}
		}
		if outside {
			l.skip("outside", link.Source)
			continue
		}
		for _, added := range l.add(&link) {
			for side := range sides {
				devices[side].Name = added.end(side).Device
				l.merge(&devices[side], link.Source)
			}
		}
	}
}

// containerlabPort gives SONiC's own name for a port of its container. The other kinds' names are only other spellings.
func containerlabPort(platform, port string) string {
	const lanes = 4
	n, err := strconv.Atoi(strings.TrimPrefix(port, "eth"))
	if platform == "sonic" && err == nil && n > 0 {
		return "Ethernet" + strconv.Itoa((n-1)*lanes)
	}
	return port
}
