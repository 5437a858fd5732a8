package infiniband

import (
	"cmp"
	"regexp"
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

// readUFM reads a bare list, a page that has its list under "data", a record, or several of them in a row or in a list.
// A reply may be one page of many, or filtered, so no node's list of ports is taken for whole.
func readUFM(text string, read func(*subnet, map[string]gjson.Result)) *subnet {
	s := &subnet{}
	_, s.cut = fact.JSONDocuments(text)
	const deepest = 3 // a record, in the list of a page, in a list of pages
	var visit func(value gjson.Result, depth int) bool
	visit = func(value gjson.Result, depth int) bool {
		switch fields := value.Map(); {
		case depth > deepest:
		case value.IsArray():
			value.ForEach(func(_, item gjson.Result) bool { return visit(item, depth+1) })
		case fields["data"].IsArray():
			visit(fields["data"], depth+1)
		case !s.cut || gjson.Valid(value.Raw):
			read(s, fields)
		}
		return true
	}
	gjson.ForEachLine(text, func(reply gjson.Result) bool { return visit(reply, 0) })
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
		source.learnPanel()
		destination.learnPanel()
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
		own.learnPanel()
		own.logical = fact.LogicalState(record["logical_state"].Str)
	case "disabled":
		own.down()
		own.admin = snapshot.Down
	case "polling", "sleep", "down", "linkdown":
		own.down()
	}
}

var (
	// directorPort matches "core1:L16/U2/20", which is the port of a chip on a blade.
	directorPort = regexp.MustCompile(`^([^:;]+):([LS]\d+/U\d+)/\d+$`)
	twinLabel    = regexp.MustCompile(`^(?:1/|sw)?(\d+)[/p]([12])$`)
)

// learnPanel tells a switch with two ports in each cage by a label, since UFM gives no model and no count of ports.
// The first cage tells nothing, nor does the half of a split port: their labels fit other switches too.
func (p *port) learnPanel() {
	const fullWidth = 4
	if p.node.twinCages || p.lanes != fullWidth {
		return
	}
	if parts := twinLabel.FindStringSubmatch(p.label); parts != nil {
		cage, _ := strconv.Atoi(parts[1])
		half, _ := strconv.Atoi(parts[2])
		p.node.twinCages = cage > 1 && p.number == 2*(cage-1)+half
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
	if parts := directorPort.FindStringSubmatch(end.description); parts != nil {
		// This is how the chip describes itself to the other tools, but for the model.
		return s.node(guid, switchNode, managedPrefix+parts[1]+":/"+parts[2]).port(number)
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
