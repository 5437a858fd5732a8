package sim

import (
	"fmt"
	"strings"
	"time"
)

// The account is an ordinary one, which is refused the modules' diagnostics.
var onyxCLI = switchCLI{
	prompt: "%s [standalone: master] > ", refusal: "% Unrecognized command.\nType \"?\" for help.\n",
	commands: map[string]func(*device, time.Duration) string{
		"no cli session paging enable":                      saysNothing,
		"show version":                                      onyxVersion,
		"show lldp local | json-print":                      onyxLocal,
		"show lldp interfaces ethernet remote | json-print": onyxNeighbors,
		"show interfaces ethernet":                          eachPort(onyxInterface),
		"show interfaces ethernet transceiver":              eachPort(onyxModule),
	},
}

func onyxVersion(d *device, uptime time.Duration) string {
	return fmt.Sprintf("Product name:      Onyx\nProduct release:   3.10.4100\nSystem serial num: SIM%06d\nUptime:            %s\n",
		d.number, uptime.Round(time.Second))
}

func onyxLocal(d *device, _ time.Duration) string {
	text, _ := asJSON([]object{{
		"header": "Local global configuration", "Chassis sub type": "Mac Address", "Chassis id": d.chassis().String(),
		"System Name": d.name, "System Description": "Onyx,SIM0001,SWv3.10.4100",
	}})
	return text
}

func onyxNeighbors(d *device, _ time.Duration) string {
	var entries []object
	for _, p := range d.ports {
		entry := object{"Lines": []string{"", "No lldp remote information.", ""}}
		if p.peer != nil {
			entry = object{onyxName(p): []object{{
				"Remote chassis id": p.peer.device.chassis().String(), "Remote system name": p.peer.device.name,
				"Remote port-id": p.peer.name, "port id subtype": "Interface Name (5)", "Remote port description": "Not Advertised",
			}}}
		}
		entries = append(entries, entry)
	}
	text, _ := asJSON(entries)
	return text
}

func onyxInterface(p *port) string {
	up := p.peer != nil
	days, clock := daysAndClock(time.Since(p.changed))
	return fmt.Sprintf(`%s:
  Admin state                      : Enabled
  Operational state                : %s
  Last change in operational status: %dd and %s ago (%d oper change)
  Mac address                      : %s
  MTU                              : %d bytes
  Operational Fec                  : %s
  Actual speed                     : %s

  Rx:
    %-21[10]d bytes
    0                     discard packets
    %-21[11]d error packets
    %-21[11]d fcs errors

  Tx:
    %-21[10]d bytes
    0                     discard packets
    0                     error packets

`, onyxName(p), either(up, "Up", "Down"), days, clock, p.transitions, p.mac(), p.mtu,
		either(up, p.fecName("no-fec", "fc-fec", "rs-fec"), "N/A"), either(up, fmt.Sprint(float64(p.speedMbps)/1000, "G"), "Unknown"),
		p.bytes(), p.crcErrors)
}

func onyxModule(p *port) string {
	return fmt.Sprintf("Port %s state\n\tvendor                 : Simulated\n\tserial number          : %s\n\n",
		strings.TrimPrefix(onyxName(p), "Eth"), p.moduleSerial())
}

// onyxName spells a plan's "ethernet 1/1" or "1/1" as the switch prints it.
func onyxName(p *port) string {
	name := strings.ToLower(p.name)
	number := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(name, "ethernet"), "eth"))
	return either(strings.HasPrefix(number, "1/"), "Eth"+number, p.name)
}
