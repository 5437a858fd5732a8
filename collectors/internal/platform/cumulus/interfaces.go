package cumulus

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isInterfacesJSON(in fact.Input) bool {
	text := head(in.Text)
	if !strings.HasPrefix(text, "{") {
		return false
	}
	if strings.Contains(text, `"link"`) && fact.HasAny(text, `"ifindex"`, `"swp`, `"oper-status"`, `"auto-negotiate"`) {
		return true
	}
	return strings.Contains(text, `"neighbor"`) && strings.Contains(text, `"lldp"`) && fact.HasAny(text, `"swp`, `"eth0"`)
}

// parseInterfacesJSON reads "nv show interface -o json", its lldp views, and the same of one port.
func parseInterfacesJSON(in fact.Input) ([]*snapshot.Reading, error) {
	if !isInterfacesJSON(in) {
		return nil, notUnderstood()
	}
	doc, err := document(in)
	if err != nil {
		return nil, err
	}
	var b fact.Builder
	if doc.Get("link").IsObject() {
		port := linux.PortAskedAbout(in)
		if port == "" {
			return nil, message.Error("linux.no-port", "tool", "nv show")
		}
		readInterface(&b, port, doc)
	} else {
		for name, body := range doc.ForEach {
			readInterface(&b, name.Str, body)
		}
	}
	// Only the whole list has the loopback. The lldp views leave out the ports that have no neighbour.
	state := snapshot.Partial
	if doc.Get("lo.link").Exists() {
		state = snapshot.Complete
	}
	b.Mark(fact.Ports, state)
	if len(b.Neighbors) > 0 {
		b.Mark(fact.Neighbors, state)
	}
	if slices.ContainsFunc(b.Ports, func(p snapshot.Port) bool { return p.Counters != nil }) {
		b.Mark(fact.Counters, state)
	}
	return done(&b), nil
}

func readInterface(b *fact.Builder, port string, body gjson.Result) {
	if !body.IsObject() {
		return
	}
	p := b.Port(port)
	p.Index, p.Description = fact.Int(body.Get("ifindex").Raw), fact.Text(body.Get("description").Str)
	setType(b, port, body.Get("type").Str)
	link := body.Get("link")
	// A state is written as a key: "state": {"up": {}}.
	for state := range link.Get("state").ForEach {
		setFact(b, port, "state", state.Str)
	}
	for _, group := range []gjson.Result{link, link.Get("stats"), body.Get("counters")} {
		for key, value := range group.ForEach {
			if value.Type != gjson.JSON {
				setFact(b, port, key.Str, value.String())
			}
		}
	}
	dropIdleSettings(b, port)
	for _, path := range []string{"ip.address", "ipv4.address", "ipv6.address"} {
		for address := range body.Get(path).ForEach {
			if !fact.StartsWithAny(address.Str, "fe80:", "127.", "::1/") && address.Str != "dhcp" {
				b.Detail(port).Addresses = append(b.Detail(port).Addresses, strings.Clone(address.Str))
			}
		}
	}
	for _, domain := range body.Get("bridge.domain").ForEach {
		b.Detail(port).AccessVLAN = fact.Int(domain.Get("access").Raw)
	}
	for member := range body.Get("bond.member").ForEach {
		b.Detail(member.Str).LAG = strings.Clone(port)
	}
	for name, n := range body.Get("lldp.neighbor").ForEach {
		chassis, far := n.Get("chassis"), n.Get("port")
		neighbor := snapshot.Neighbor{
			LocalPort: port, SystemName: cmp.Or(chassis.Get("system-name").Str, name.Str),
			ChassisID: chassis.Get("chassis-id").Str,
			Address:   chassis.Get("management-address-ipv4").Str,
			PortID:    far.Get("name").Str, PortKind: fact.Kind(far.Get("type").Str),
			PortDescription: far.Get("description").Str, TTLSeconds: int32(min(fact.Int(far.Get("ttl").Raw), 1<<16)),
		}
		if neighbor.SystemName == neighbor.ChassisID {
			neighbor.SystemName = "" // a neighbour with no name is listed under its chassis id
		}
		if age := fact.Float(n.Get("age").String()); age != nil {
			neighbor.AgeSeconds = fact.Age(*age)
		}
		fact.AddNeighbor(b, neighbor)
	}
}

func setType(b *fact.Builder, port, kind string) {
	switch kind {
	case "eth":
		b.Detail(port).Management = true
	case "swp":
	case "":
		b.Port(port).NoCable = linux.TakesNoCable(port)
	default:
		b.Port(port).NoCable = true
	}
}

func isInterfaces(in fact.Input) bool {
	titles := screen.Titles(in.Text)
	return strings.HasPrefix(titles, "|interface|") && strings.Contains(titles, "|remote host|")
}

// parseInterfaces reads the tables of "nv show interface" and "nv show interface lldp".
func parseInterfaces(in fact.Input) ([]*snapshot.Reading, error) {
	var b fact.Builder
	port := ""
	// A narrow terminal cuts or wraps cells, and then a name cannot be trusted.
	mangled := map[string]bool{}
	for row := range screen.Rows(in.Text) {
		host, far := row.Get("remote host"), row.Get("remote port")
		if _, name := row.First(); name != "" {
			port = name
			if strings.ContainsAny(name, " …") {
				port = ""
				continue
			}
			setType(&b, port, row.Get("type"))
			for _, title := range []string{"state", "admin status", "oper status", "speed", "mtu"} {
				setFact(&b, port, strings.ReplaceAll(title, " ", "-"), row.Get(title))
			}
			dropIdleSettings(&b, port)
		} else if (host == "") != (far == "") {
			mangled[port] = true
		}
		if strings.Contains(host+far, "…") {
			mangled[port] = true
		}
		if port != "" {
			fact.AddNeighbor(&b, snapshot.Neighbor{LocalPort: port, SystemName: host, PortID: far})
		}
	}
	if len(b.Ports) == 0 {
		return nil, message.Error("linux.no-facts", "tool", "nv show")
	}
	b.Mark(fact.Ports, snapshot.Partial)
	b.Mark(fact.Neighbors, linux.ListState(in))
	if !strings.HasSuffix(in.Text, "\n") {
		b.Tables.Neighbors = fact.CutShort()
		mangled[port] = true // its next neighbour may be the one that was cut
	} else if len(mangled) > 0 {
		b.Tables.Neighbors = snapshot.Table{
			State: snapshot.Partial,
			Failure: &snapshot.Failure{
				Cause: snapshot.CauseCutShort, Message: message.New("linux.narrow", "count", len(mangled)),
			},
		}
	}
	b.Neighbors = slices.DeleteFunc(b.Neighbors, func(n snapshot.Neighbor) bool { return mangled[n.LocalPort] })
	return done(&b), nil
}
