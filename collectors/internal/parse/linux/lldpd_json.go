package linux

import (
	"encoding/xml"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isLLDPJSON(in fact.Input) bool {
	text, ok := strings.CutPrefix(head(in.Text, 256), "{")
	text = strings.Join(strings.Fields(text[:min(len(text), 128)]), "")
	if !ok || strings.HasPrefix(text, `"local-chassis":`) || strings.HasPrefix(text, `"lldp_loc_chassis":`) {
		return ok
	}
	// OpenConfig has a container named "lldp" too, but its list is "interfaces".
	text, ok = strings.CutPrefix(text, `"lldp":`)
	text = strings.TrimLeft(text, "[{")
	return ok && (strings.HasPrefix(text, `"interface"`) || strings.HasPrefix(text, "}") || strings.HasPrefix(text, "]"))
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
	if value = first(value); value.IsObject() {
		value = value.Get("value")
	}
	return value.String()
}

func isLLDPXML(in fact.Input) bool {
	text := head(in.Text, 128)
	return strings.HasPrefix(text, "<") && (strings.Contains(text, "<lldp label=") || strings.Contains(text, "<local-chassis label="))
}

type xmlID struct {
	Type  string `xml:"type,attr"`
	Value string `xml:",chardata"`
}

type xmlChassis struct {
	ID        xmlID    `xml:"id"`
	Name      string   `xml:"name"`
	Addresses []string `xml:"mgmt-ip"`
	TTL       string   `xml:"ttl"`
}

type xmlInterface struct {
	Name    string     `xml:"name,attr"`
	Via     string     `xml:"via,attr"`
	Age     string     `xml:"age,attr"`
	Status  string     `xml:"status"`
	Chassis xmlChassis `xml:"chassis"`
	ID      xmlID      `xml:"port>id"`
	Details string     `xml:"port>descr"`
	TTL     string     `xml:"port>ttl"`
}

func parseLLDPXML(in fact.Input) ([]*snapshot.Reading, error) {
	table := new(lldpTable)
	decoder := xml.NewDecoder(strings.NewReader(in.Text))
	whole := false
	for {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		if _, ok := token.(xml.EndElement); ok {
			whole = true
		}
		start, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		whole = false
		var block xmlInterface
		switch start.Name.Local {
		case "interface":
			err = decoder.DecodeElement(&block, &start)
		case "chassis":
			err, block.Via = decoder.DecodeElement(&block.Chassis, &start), "unknown"
		default:
			continue
		}
		if err != nil {
			break
		}
		table.add(block.entry())
	}
	if !whole && len(table.Neighbors) == 0 {
		return nil, message.Error("linux.bad-xml")
	}
	return table.done(in, !whole), nil
}

func (x *xmlInterface) entry() *entry {
	e := &entry{
		port: x.Name, age: x.Age, ttl: x.TTL, local: x.Status != "" || x.Via == "unknown",
		chassisType: x.Chassis.ID.Type, chassis: x.Chassis.ID.Value, name: x.Chassis.Name,
		portType: x.ID.Type, id: x.ID.Value, details: x.Details,
	}
	if e.ttl == "" {
		e.ttl = x.Chassis.TTL
	}
	if len(x.Chassis.Addresses) > 0 {
		e.address = x.Chassis.Addresses[0]
	}
	return e
}
