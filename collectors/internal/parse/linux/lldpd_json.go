package linux

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isLLDPJSON(in fact.Input) bool {
	text, ok := strings.CutPrefix(head(in.Text, 256), "{")
	if !ok {
		return false
	}
	text = strings.Join(strings.Fields(text[:min(len(text), 128)]), "")
	if fact.StartsWithAny(text, `"local-chassis":`, `"lldp_loc_chassis":`) {
		return true
	}
	// OpenConfig has a container named "lldp" too, but its list is "interfaces".
	text, ok = strings.CutPrefix(text, `"lldp":`)
	text = strings.TrimLeft(text, "[{")
	return ok && fact.StartsWithAny(text, `"interface"`, "}", "]")
}

// ParseLLDPJSON reads lldpd's json and json0 formats: neighbours, interfaces or the local chassis.
func ParseLLDPJSON(in fact.Input) ([]*snapshot.Reading, error) {
	if !isLLDPJSON(in) {
		return nil, message.Error("linux.not-understood", "tool", "lldpctl")
	}
	documents, cut := fact.JSONDocuments(in.Text)
	if len(documents) == 0 {
		return nil, message.Error("linux.bad-json", "tool", "lldpctl")
	}
	table := new(lldpTable)
	for _, text := range documents {
		document := gjson.Parse(text)
		// SONiC's lldp_syncd keeps the local chassis beside the neighbours.
		for _, path := range []string{"local-chassis", "lldp_loc_chassis.local-chassis"} {
			if local := document.Get(path); local.Exists() {
				e := entry{local: true}
				e.setChassis(first(local).Get("chassis"))
				table.add(&e)
			}
		}
		for _, item := range first(document.Get("lldp")).Get("interface").Array() {
			if name := item.Get("name"); name.Type == gjson.String {
				table.add(jsonEntry(name.Str, item))
				continue
			}
			for name, body := range item.ForEach {
				table.add(jsonEntry(name.Str, body))
			}
		}
	}
	return table.done(in, cut), nil
}

func jsonEntry(port string, body gjson.Result) *entry {
	e := &entry{port: port}
	for key, value := range body.ForEach {
		switch key.Str {
		case "status":
			e.local = true
		case "via":
			e.local = e.local || value.Str == "unknown"
		case "age":
			e.age = value.Str
		case "chassis":
			e.setChassis(value)
		case "port":
			e.setPort(first(value))
		}
	}
	return e
}

func (e *entry) setChassis(chassis gjson.Result) {
	chassis = first(chassis)
	// The json format files a chassis under its name, if it has one.
	if !first(chassis.Get("id")).Get("type").Exists() {
		for name, body := range chassis.ForEach {
			if body.IsObject() {
				e.name, chassis = name.Str, body
				break
			}
		}
	}
	for key, value := range chassis.ForEach {
		switch key.Str {
		case "id":
			e.chassisType, e.chassis = first(value).Get("type").Str, scalar(value)
		case "name":
			e.name = scalar(value)
		case "mgmt-ip":
			e.address = scalar(value)
		case "ttl":
			e.ttl = scalar(value)
		}
	}
}

func (e *entry) setPort(port gjson.Result) {
	for key, value := range port.ForEach {
		switch key.Str {
		case "id":
			e.portType, e.id = first(value).Get("type").Str, scalar(value)
		case "descr":
			e.details = scalar(value)
		case "ttl":
			e.ttl = scalar(value)
		}
	}
}

// first hides the difference between json0, where everything is a list, and json, where a lone value is not.
func first(value gjson.Result) gjson.Result {
	if value.IsArray() {
		return value.Get("0")
	}
	return value
}

func scalar(value gjson.Result) string {
	value = first(value)
	if value.IsObject() {
		value = value.Get("value")
	}
	return value.String()
}
