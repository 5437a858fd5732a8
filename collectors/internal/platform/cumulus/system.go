package cumulus

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func head(text string) string { return strings.TrimSpace(text[:min(len(text), 4096)]) }

func notUnderstood() error { return message.Error("linux.not-understood", "tool", "nv show") }

func document(in fact.Input) (gjson.Result, error) {
	if !json.Valid([]byte(in.Text)) {
		return gjson.Result{}, message.Error("linux.bad-json", "tool", "nv show")
	}
	return gjson.Parse(in.Text), nil
}

func done(b *fact.Builder) []*snapshot.Reading {
	b.System.Platform = "cumulus"
	return b.Done()
}

// isSystem knows "nv show system" by the release, and "nv show platform" by the system's MAC.
func isSystem(in fact.Input) bool {
	text := head(in.Text)
	has := func(part string) bool { return strings.Contains(text, part) }
	if strings.HasPrefix(text, "{") {
		ofSystem := has(`"hostname"`) && has(`"Cumulus Linux`) && !has(`"lldp"`)
		return ofSystem || has(`"system-mac"`) && has(`"serial-number"`)
	}
	if !strings.HasPrefix(screen.Titles(in.Text), "||operational|") {
		return false
	}
	return has("\nhostname ") && has("Cumulus Linux") || has("\nsystem-mac ")
}

// parseSystem reads "nv show system" and "nv show platform", as text or JSON, and "net show system json".
func parseSystem(in fact.Input) ([]*snapshot.Reading, error) {
	if !isSystem(in) {
		return nil, notUnderstood()
	}
	facts := map[string]string{}
	get := func(key string) string { return facts[key] }
	if strings.HasPrefix(head(in.Text), "{") {
		doc, err := document(in)
		if err != nil {
			return nil, err
		}
		get = func(key string) string { return doc.Get(key).String() }
	}
	for row := range screen.Rows(in.Text) {
		_, key := row.First()
		facts[key] = cmp.Or(facts[key], row.Get("operational"))
	}
	var b fact.Builder
	fact.SetName(&b, get("hostname"))
	fact.AddChassisMAC(&b, cmp.Or(get("system-mac"), get("eeprom.tlv.Base MAC Address.value")))
	b.System.OSVersion = fact.Text(cmp.Or(get("build"), get("version.product-release"), get("product-release")))
	b.System.Serial = fact.Text(cmp.Or(get("serial-number"), get("eeprom.tlv.Serial Number.value")))
	b.System.Model = fact.Text(cmp.Or(get("platform.model"), get("product-name")))
	if b.System.Model == "Cumulus Linux" {
		b.System.Model = ""
	}
	if uptime := get("uptime"); strings.Trim(uptime, "0123456789") == "" {
		b.System.UptimeSeconds = int64(fact.Int(uptime))
	} else {
		b.System.UptimeSeconds = fact.Or0(fact.Seconds(uptime))
	}
	return done(&b), nil
}

func isNCLU(in fact.Input) bool {
	text := head(in.Text)
	return strings.HasPrefix(text, "{") && strings.Contains(text, `"iface_obj"`)
}

// parseNCLU reads "net show interface json", and "net show lldp json" as release 3 printed it.
func parseNCLU(in fact.Input) ([]*snapshot.Reading, error) {
	doc, err := document(in)
	if err != nil {
		return nil, err
	}
	var b fact.Builder
	for name, body := range doc.ForEach {
		facts := body.Get("iface_obj")
		if !facts.Exists() {
			continue
		}
		p := b.Port(name.Str)
		switch body.Get("linkstate").Str {
		case "UP":
			p.Oper = snapshot.Up
			p.SpeedMbps = fact.Int(facts.Get("speed").Raw)
		case "DN":
			p.Oper = snapshot.Down
		case "ADMDN":
			p.Admin, p.Oper = snapshot.Down, snapshot.Down
		}
		p.MAC = fact.MAC(facts.Get("mac").Str)
		p.MTU = fact.Int(facts.Get("mtu").Raw)
		p.Description = fact.Text(facts.Get("description").Str)
		p.NoCable = linux.TakesNoCable(name.Str)
		for _, n := range facts.Get("lldp").Array() {
			fact.AddNeighbor(&b, snapshot.Neighbor{
				LocalPort: name.Str, SystemName: n.Get("adj_hostname").Str, PortID: n.Get("adj_port").Str,
				ChassisID: n.Get("adj_mac").Str, Address: n.Get("adj_mgmt_ip").Str,
			})
		}
	}
	// One command lists only the ports that have a neighbour, and the other only those that are enabled.
	b.Mark(fact.Ports|fact.Neighbors, snapshot.Partial)
	return done(&b), nil
}
