package infiniband

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func startsAsJSON(text string) bool {
	return fact.StartsWithAny(strings.TrimSpace(head(text)), "[", "{")
}

// isUFMPorts knows the reply of UFM's resources/ports.
func isUFMPorts(text string) bool {
	return startsAsJSON(text) && strings.Contains(head(text), `"dname"`) && strings.Contains(head(text), `"guid"`)
}

// isUFMLinks knows the reply of UFM's resources/links.
func isUFMLinks(text string) bool {
	return startsAsJSON(text) && fact.HasAny(head(text), `"source_guid"`, `"destination_guid"`)
}

// readUFM reads a bare list, a page that has its list under "data", or several of them in a row.
// A reply may be one page of many, or filtered, so no node's list of ports is taken for whole.
func readUFM(text string, read func(*subnet, map[string]gjson.Result)) *subnet {
	s := &subnet{}
	_, s.cut = fact.JSONDocuments(text)
	gjson.ForEachLine(text, func(reply gjson.Result) bool {
		if reply.IsObject() {
			reply = reply.Get("data")
		}
		reply.ForEach(func(_, record gjson.Result) bool {
			if !s.cut || gjson.Valid(record.Raw) {
				read(s, record.Map())
			}
			return true
		})
		return true
	})
	return s
}

func readUFMPorts(text string) *subnet { return readUFM(text, (*subnet).readUFMPort) }

func readUFMLinks(text string) *subnet { return readUFM(text, (*subnet).readUFMLink) }

// ufmEnd is what UFM says of a port. Only the GUID and the number are always there.
type ufmEnd struct {
	guid, number string
	// label is "HCA-2/1" for an adapter, which does not give its mlx5 number.
	label string
	// description is "leaf01:7" for a switch's port, and "gpu01 mlx5_4" for an adapter.
	description string
	system      string
	kind        nodeKind
}

func (s *subnet) readUFMLink(record map[string]gjson.Result) {
	end := func(side string) *port {
		return s.ufmPort(ufmEnd{
			guid: record[side+"_guid"].Str, number: record[side+"_port"].String(),
			label: record[side+"_port_dname"].String(), description: record[side+"_port_node_description"].Str,
		})
	}
	source, destination := end("source"), end("destination")
	if source != nil && destination != nil {
		width := lanes(record["width"].Str)
		source.link(destination, width, 0)
		destination.link(source, width, 0)
	}
}

func (s *subnet) readUFMPort(record map[string]gjson.Result) {
	near := ufmEnd{
		guid: record["guid"].Str, number: record["number"].String(), label: record["dname"].String(),
		description: record["node_description"].Str, system: record["system_name"].Str,
	}
	if strings.HasPrefix(record["description"].Str, "Computer") {
		near.kind = adapterNode
	}
	own := s.ufmPort(near)
	if own == nil {
		return
	}
	own.lid = int(uint16(record["lid"].Uint()))
	switch strings.ToLower(strings.ReplaceAll(record["physical_state"].Str, " ", "")) {
	case "linkup":
		guid, number, _ := strings.Cut(record["peer"].Str, "_")
		peer := s.ufmPort(ufmEnd{
			guid: guid, number: number, label: record["peer_port_dname"].String(),
			description: record["peer_node_description"].Str, system: record["peer_node_name"].Str,
		})
		own.link(peer, lanes(record["active_width"].Str), fact.InfiniBandLaneMbps(record["active_speed"].Str))
		own.logical = fact.LogicalState(record["logical_state"].Str)
	case "disabled":
		own.down()
		own.admin = snapshot.Down
	case "polling", "sleep", "down", "linkdown":
		own.down()
	}
}

// ufmPort finds or adds a port. It is nil if UFM names none, as it does with "N/A".
func (s *subnet) ufmPort(end ufmEnd) *port {
	guid, isGUID := parseGUID(end.guid)
	number, isPort := portNumber(end.number)
	if !isGUID || !isPort {
		return nil
	}
	name, namesPort := strings.CutSuffix(end.description, ":"+cmp.Or(end.label, end.number))
	if !namesPort {
		name = strings.TrimSuffix(name, ":"+strconv.Itoa(number))
	}
	if isProductText(name) && !describeAdapter(name).aggregator && end.system != "N/A" {
		name = cmp.Or(end.system, name)
	}
	described := describeAdapter(name)
	if end.kind == adapterNode || strings.HasPrefix(end.label, "HCA-") || described.aggregator || isAdapterName(described.adapter) {
		p := s.node(guid, adapterNode, name).port(number)
		p.guid = guid
		return p
	}
	p := s.node(guid, switchNode, name).port(number)
	p.label = strings.Clone(end.label)
	return p
}
