package sim

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// programs is what a simulated Linux device has installed. Each gives its output, and whether it succeeded.
var programs = map[string]func(b *linuxBox, args []string) (string, bool){
	"uname":      func(*linuxBox, []string) (string, bool) { return "Linux\n", true },
	"hostname":   func(b *linuxBox, _ []string) (string, bool) { return b.device.name + "\n", true },
	"grep":       (*linuxBox).grep,
	"ip":         (*linuxBox).ip,
	"dcb":        (*linuxBox).dcb,
	"ethtool":    (*linuxBox).ethtool,
	"lldpctl":    (*linuxBox).lldpctl,
	"lspci":      (*linuxBox).lspci,
	"nvidia-smi": (*linuxBox).nvidiaSMI,
	"lldpcli":    (*linuxBox).lldpcli,
}

type object = map[string]any

func asJSON(value any) (string, bool) {
	text, err := json.Marshal(value)
	return string(text) + "\n", err == nil
}

// grep knows only the form that prints every line with its file's name.
func (b *linuxBox) grep(args []string) (string, bool) {
	var out strings.Builder
	for _, name := range args {
		if content, ok := b.content(name); ok {
			fmt.Fprintf(&out, "%s:%s\n", name, content)
		}
	}
	return out.String(), out.Len() > 0
}

func (b *linuxBox) ip([]string) (string, bool) {
	links := []object{
		{"ifname": "lo", "link_type": "loopback", "flags": []string{"LOOPBACK", "UP", "LOWER_UP"}, "operstate": "UNKNOWN"},
	}
	for _, p := range b.device.ports {
		up := p.peer != nil
		links = append(links, object{
			"ifindex": p.index, "ifname": p.name, "mtu": p.mtu, "link_type": "ether", "address": p.mac().String(),
			"flags":     []string{"BROADCAST", "MULTICAST", "UP", either(up, "LOWER_UP", "NO-CARRIER")},
			"operstate": either(up, "UP", "DOWN"),
			"stats64": object{
				"rx": object{"bytes": p.bytes(), "errors": p.crcErrors, "dropped": 0, "crc_errors": p.crcErrors},
				"tx": object{"bytes": p.bytes(), "errors": 0, "dropped": 0, "carrier_changes": p.transitions},
			},
		})
	}
	return asJSON(links)
}

func (b *linuxBox) ethtool(args []string) (string, bool) {
	if len(args) == 0 {
		return "", false
	}
	p := b.port(args[len(args)-1])
	switch {
	case p == nil:
	case len(args) == 1:
		speed := either(p.peer != nil, fmt.Sprintf("%dMb/s", p.speedMbps), "Unknown!")
		detected := either(p.peer != nil, "yes", "no")
		return fmt.Sprintf("Settings for %s:\n\tSpeed: %s\n\tLink detected: %s\n", p.name, speed, detected), true
	case slices.Contains(args, "--show-fec"):
		return fmt.Sprintf("FEC parameters for %s:\nActive FEC encoding: %s\n", p.name, p.fecName("Off", "BaseR", "RS")), true
	}
	return "", false
}

// lldpctl answers in the json0 layout, and sends MACs as port ids, as lldpd does out of the box.
func (b *linuxBox) lldpctl([]string) (string, bool) {
	var interfaces []object
	for _, p := range b.device.ports {
		if p.peer == nil {
			continue
		}
		age := p.neighborAge()
		interfaces = append(interfaces, object{
			"name": p.name, "via": "LLDP", "rid": "1",
			"age":     fmt.Sprintf("%d days, %s", age/(24*time.Hour), time.Time{}.Add(age).Format(time.TimeOnly)),
			"chassis": lldpChassis(p.peer.device),
			"port": []object{{
				"id":    []object{{"type": "mac", "value": p.peer.mac().String()}},
				"descr": []object{{"value": p.peer.name}},
				"ttl":   []object{{"value": "120"}},
			}},
		})
	}
	return asJSON(object{"lldp": []object{either(interfaces == nil, object{}, object{"interface": interfaces})}})
}

func (b *linuxBox) lldpcli(args []string) (string, bool) {
	if !slices.Contains(args, "chassis") {
		return b.lldpctl(args)
	}
	return asJSON(object{"local-chassis": []object{{"chassis": lldpChassis(b.device)}}})
}

func lldpChassis(d *device) []object {
	return []object{{"id": []object{{"type": "mac", "value": d.chassis().String()}}, "name": []object{{"value": d.name}}}}
}
