package linux

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isIPJSON(in fact.Input) bool {
	text := head(in.Text, 200)
	return strings.HasPrefix(text, "[") && strings.Contains(text, `"ifname"`) && fact.HasAny(text, `"ifindex"`, `"operstate"`)
}

// ParseIPJSON reads "ip -j link" and "ip -j address", with any of -s, -d and -br.
func ParseIPJSON(in fact.Input) ([]*snapshot.Reading, error) {
	if !isIPJSON(in) {
		return nil, message.Error("linux.not-understood", "tool", "ip")
	}
	ports := make([]snapshot.Port, 0, strings.Count(in.Text, `"ifname"`))
	state := snapshot.Table{State: snapshot.Complete}
	s := scanner{text: in.Text}
	for lists := 0; s.peek() == '['; lists++ {
		if lists > 0 {
			state.State = snapshot.Partial
		}
		for s.open('['); s.more(']'); {
			var l link
			l.read(&s)
			if l.Name == "" && !s.failed {
				// A filter leaves an empty object in the place of each link that it hides.
				state.State = snapshot.Partial
			} else if !s.failed {
				ports = append(ports, l.port())
			}
		}
	}
	if s.failed {
		if len(ports) == 0 {
			return nil, message.Error("linux.bad-json", "tool", "ip")
		}
		state = fact.CutShort()
	}
	return linkTable(in, ports, state), nil
}

func (l *link) read(s *scanner) {
	for s.open('{'); s.more('}'); {
		switch s.key() {
		case "ifindex":
			l.Index = integer(s.raw())
		case "ifname":
			l.Name = s.string()
		case "flags":
			l.flags = s.raw()
		case "mtu":
			l.MTU = integer(s.raw())
		case "operstate":
			l.state = s.string()
		case "link_type":
			l.linkType = s.string()
		case "address":
			l.MAC = s.string()
		case "ifalias":
			l.Description = s.string()
		case "master":
			l.master = s.string()
		case "stats64":
			l.Counters = jsonCounters(gjson.Parse(s.raw()), 64)
		case "stats":
			l.Counters = jsonCounters(gjson.Parse(s.raw()), 32)
		case "linkinfo":
			info := gjson.Parse(s.raw())
			l.kind, l.enslavedAs = info.Get("info_kind").Str, info.Get("info_slave_kind").Str
			l.bondState = info.Get("info_slave_data.state").Str
			l.lacpState = info.Get("info_slave_data.ad_actor_oper_port_state_str").Raw
		case "altnames":
			for _, name := range gjson.Parse(s.raw()).Array() {
				l.detail().Aliases = append(l.detail().Aliases, strings.Clone(name.Str))
			}
		case "parentdev":
			l.setParent(s.string())
		case "addr_info":
			for _, address := range gjson.Parse(s.raw()).Array() {
				l.addAddress(address.Get("local").Str+"/"+address.Get("prefixlen").Raw, address.Get("scope").Str)
			}
		case "proto_down":
			if s.raw() == "true" {
				l.detail().DownReason, l.Detail.DownDetail = snapshot.ErrorDisabled, "protodown"
			}
		default:
			s.raw()
		}
	}
}

func jsonCounters(stats gjson.Result, bits uint8) *snapshot.Counters {
	counters := new(snapshot.Counters)
	for direction, values := range stats.ForEach {
		for name, value := range values.ForEach {
			if counter := linkCounter(counters, direction.Str == "rx", name.Str); counter != nil {
				*counter = fact.Count(value.Raw)
				if counter.Known() {
					counter.Bits = bits
				}
			}
		}
	}
	return counters
}
