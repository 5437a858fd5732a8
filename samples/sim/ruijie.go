package sim

import (
	"fmt"
	"net"
	"strings"
	"time"
)

var ruijieCLI = switchCLI{
	prompt: "%s#", refusal: "% Invalid input detected at '^' marker.\n",
	commands: map[string]func(*device, time.Duration) string{
		"terminal length 0":           saysNothing,
		"terminal width 256":          saysNothing,
		"show version":                ruijieVersion,
		"show lldp neighbors":         ruijieNeighbors,
		"show lldp neighbors detail":  eachPort(ruijieNeighbor),
		"show interfaces":             eachPort(ruijieInterface),
		"show interfaces transceiver": eachPort(ruijieModule),

		"show lldp local-information global": func(d *device, _ time.Duration) string {
			return fmt.Sprintf("Global LLDP local-information:\n  Chassis ID type : MAC address\n  Chassis id : %s\n"+
				"  System name : %s\n", dotted(d.chassis()), d.name)
		},
	},
}

func dotted(mac net.HardwareAddr) string {
	raw := []byte(mac)
	return fmt.Sprintf("%x.%x.%x", raw[:2], raw[2:4], raw[4:])
}

func ruijieVersion(d *device, uptime time.Duration) string {
	days, clock := daysAndClock(uptime)
	return fmt.Sprintf(`System description      : Ruijie Simulated Switch(SIM-1) By Ruijie Networks
System uptime           : %d:%s
System software version : SIM_RGOS 11.0(5)B9
System serial number    : SIM%06d
`, days, clock, d.number)
}

// ruijieNeighbors puts the rest of a long name under its row.
func ruijieNeighbors(d *device, _ time.Duration) string {
	const row, nameWidth = "%-27s %-19s %-32s %-12s %s\n", 27
	var out strings.Builder
	fmt.Fprintf(&out, row, "System Name", "Local Intf", "Port ID", "Capability", "Aging-time")
	total := 0
	for _, p := range d.ports {
		if p.peer == nil {
			continue
		}
		total++
		name := p.peer.device.name
		cut := min(len(name), nameWidth)
		fmt.Fprintf(&out, row, name[:cut], p.name+" ", p.peer.name+" ", "B, R", "1minutes 46seconds")
		if cut < len(name) {
			fmt.Fprintln(&out, name[cut:])
		}
	}
	fmt.Fprintf(&out, "\nTotal entries displayed: %d\n", total)
	return out.String()
}

func ruijieNeighbor(p *port) string {
	if p.peer == nil {
		return ""
	}
	return fmt.Sprintf(`%[1]s
LLDP neighbor-information of port [%[2]s]
%[1]s
  Neighbor index                    : 1
  Chassis ID type                   : MAC address
  Chassis ID                        : %[3]s
  System name                       : %[4]s
  Port ID type                      : Interface name
  Port ID                           : %[5]s
  Port description                  :
  Maximum frame Size                : %[6]d

`, strings.Repeat("-", 76), p.name, dotted(p.peer.device.chassis()), p.peer.device.name, p.peer.name, p.peer.mtu)
}

func ruijieInterface(p *port) string {
	up := p.peer != nil
	return fmt.Sprintf(`========================== %[1]s ========================
Index(dec):%[2]d (hex):%[2]x
%[1]s is %[3]s  , line protocol is %[3]s
  Hardware is Simulated, address is %[4]s (bia %[4]s)
  MTU %[5]d bytes, BW %[6]d000 Kbit
    Time duration since last link state change: %[7]d seconds
    Admin speed is AUTO, oper speed is %[8]s
    0 packets input, %[9]d bytes, 0 no buffer, 0 dropped
    %[10]d input errors, %[10]d CRC, 0 frame, 0 overrun, 0 abort
    0 packets output, %[9]d bytes, 0 underruns , 0 dropped
    0 output errors, 0 collisions, 0 interface resets
`, p.name, p.index, either(up, "UP", "DOWN"), dotted(p.mac()), p.mtu, p.speedMbps, int(time.Since(p.changed).Seconds()),
		either(up, fmt.Sprint(p.speedMbps, "M"), "Unknown"), p.bytes(), p.crcErrors)
}

func ruijieModule(p *port) string {
	if !p.hasModule() {
		return fmt.Sprintf("========Interface %s========\nThis module doesn't support DDM!\n", p.name)
	}
	return fmt.Sprintf(`========Interface %s========
Vendor Serial Number           : %s

Current diagnostic parameters[AP:Average Power]:
Temp(Celsius)   Voltage(V)      Bias(mA)            RX power(dBm)       TX power(dBm)
40(OK)          3.30(OK)        7.00(OK)            %-20s0.50(OK)

`, p.name, p.moduleSerial(), either(p.peer != nil, "-1.00(OK)[AP]", "-40.00(alarm)[AP]"))
}
