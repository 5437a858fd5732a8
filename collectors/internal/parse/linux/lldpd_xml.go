package linux

import (
	"encoding/xml"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isLLDPXML(in fact.Input) bool {
	text := head(in.Text, 128)
	return strings.HasPrefix(text, "<") && fact.HasAny(text, "<lldp label=", "<local-chassis label=")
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
			block.Via = "unknown" // as lldpd marks the local chassis
			err = decoder.DecodeElement(&block.Chassis, &start)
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
