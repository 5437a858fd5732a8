package gpu

import (
	"encoding/hex"
	"net"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

// rdmaPort is one port of an RDMA device, in the words of any of the tools.
type rdmaPort struct {
	device, number             string
	physical, rate, guid, link string
	logical                    string
	congestion                 snapshot.RDMA
}

// name is mlx5_0 for a device's first port, and mlx4_0/2 for its second.
func (p rdmaPort) name() string {
	if p.number == "1" {
		return p.device
	}
	return p.device + "/" + p.number
}

func (p rdmaPort) add(d *dump) {
	nic := d.nic(p.name())
	detail := d.Detail(p.name())
	port := d.Port(p.name())
	detail.RDMAName = nic.Name
	if p.congestion != (snapshot.RDMA{}) {
		d.Counters(p.name()).RDMA = &p.congestion
	}
	// The physical state tells of the cable. The logical one also waits for a subnet manager.
	state := strings.ToLower(strings.ReplaceAll(p.physical, "_", ""))
	switch {
	case strings.HasSuffix(state, "linkup"):
		port.Oper, port.Admin, port.Logical = snapshot.Up, snapshot.Up, fact.LogicalState(p.logical)
		// A port that is down states a rate too, so the rate is read only here.
		if gbps := fact.Amount(p.rate); gbps > 0 && gbps < 1e5 {
			port.SpeedMbps = int(gbps * 1000)
			nic.SpeedMbps = port.SpeedMbps
		}
	case fact.HasAny(state, "polling", "disabled", "sleep", "training"):
		port.Oper = snapshot.Down
		detail.DownDetail = intern(p.physical[strings.LastIndexByte(p.physical, ' ')+1:])
	}
	guid := hexDigits(p.guid)
	switch {
	case len(guid) != 16 || strings.Trim(guid, "0") == "":
	case p.link == "InfiniBand":
		detail.GUID = "0x" + guid
	case p.link == "Ethernet" && !strings.Contains(p.device, "bond"):
		port.MAC = macInGUID(guid)
	}
}

// planeDevice matches the devices by which an 800G InfiniBand adapter offers each plane of its port for management.
var planeDevice = screen.Pattern(`^smi\d+$`)

// mostCabledPorts is more than any RDMA device has cages for. One that lists more is in switchdev mode.
const mostCabledPorts = 8

// dropUncabledRDMAPorts leaves out the plane devices, and the representors of a device in switchdev mode.
// Such a device keeps its first port. Its other cables are known by their network interfaces.
func (d *dump) dropUncabledRDMAPorts() {
	ports := map[string]int{}
	for _, nic := range d.host.NICs {
		device, _, _ := strings.Cut(nic.Name, "/")
		ports[device]++
	}
	takesNoCable := func(name string) bool {
		device, _, isFurther := strings.Cut(name, "/")
		return planeDevice().MatchString(device) || isFurther && ports[device] > mostCabledPorts
	}
	d.host.NICs = slices.DeleteFunc(d.host.NICs, func(n snapshot.NIC) bool { return takesNoCable(n.Name) })
	kept := slices.DeleteFunc(d.Ports, func(p snapshot.Port) bool { return takesNoCable(p.Name) })
	d.Builder = fact.Builder{Reading: d.Reading}
	d.Ports = nil
	for _, port := range kept {
		*d.Port(port.Name) = port // the builder finds a port by its place, so it is given them anew
	}
}

// macInGUID undoes what RoCE does to make a GUID of a MAC: it flips one bit, and puts fffe in the middle.
func macInGUID(guid string) string {
	id, err := hex.DecodeString(guid)
	if err != nil || guid[6:10] != "fffe" {
		return ""
	}
	return net.HardwareAddr{id[0] ^ 2, id[1], id[2], id[5], id[6], id[7]}.String()
}

// guidOfGID takes the port's GUID from the low half of fe80:0000:0000:0000:a088:c203:00ad:eab8.
func guidOfGID(gid string) string {
	if len(gid) != 39 {
		return ""
	}
	return strings.ReplaceAll(gid[20:], ":", "")
}

func isIbstat(head string) bool {
	return strings.Contains(head, "CA type:") && strings.Contains(head, "CA '") || strings.Contains(head, "Infiniband device '")
}

// readIbstat reads ibstat and ibstatus.
func readIbstat(d *dump, in fact.Input) error {
	var port rdmaPort
	read := false
	flush := func() {
		if port.device != "" && port.number != "" && port.physical != "" {
			port.add(d)
			read = true
		}
		port = rdmaPort{device: port.device}
	}
	for line, ended := range lines(in.Text) {
		key, value := keyValue(line)
		quoted := strings.Split(line, "'")
		key = strings.ToLower(key)
		switch {
		case len(quoted) == 3 && (quoted[0] == "CA " || quoted[0] == "Infiniband device "):
			flush()
			port.device = quoted[1]
			if fields := strings.Fields(quoted[2]); len(fields) == 3 {
				port.number = fields[1]
			}
		case port.device == "":
		case key == "link layer", key == "link_layer":
			port.link = value
		case !ended:
			d.cut = line != ""
		case strings.HasPrefix(key, "port ") && value == "":
			flush()
			port.number = key[len("port "):]
		case key == "ca type":
			nic := d.nic(port.device)
			nic.Model, nic.VirtualFunction = intern(value), isVirtualModel(value)
		case key == "firmware version":
			d.nic(port.device).Firmware = intern(value)
		case key == "physical state", key == "phys state":
			port.physical = value
		case key == "state":
			port.logical = value
		case key == "rate":
			port.rate = value
		case key == "port guid":
			port.guid = value
		case key == "default gid":
			port.guid = guidOfGID(value)
		}
	}
	d.cut = d.cut || port.physical == ""
	flush()
	if !read {
		return message.Error("hostdump.no-rdma-port")
	}
	return nil
}

func isRDMALink(head string) bool {
	return anyLine(head, "physical_state ", func(line string) bool {
		return strings.Contains(line, " state ") && strings.Contains(line, "/")
	})
}

func readRDMALink(d *dump, in fact.Input) error {
	read := false
	for line, ended := range lines(in.Text) {
		fields := strings.Fields(line)
		after := func(word string) string {
			if i := slices.Index(fields, word); i >= 0 && i+1 < len(fields) {
				return fields[i+1]
			}
			return ""
		}
		if after("physical_state") == "" {
			continue
		}
		// Old releases print "1/1: mlx5_0/1:" where new ones print "link mlx5_0/1".
		device, number, ok := strings.Cut(strings.TrimSuffix(fields[1], ":"), "/")
		if !ok || device == "" {
			continue
		}
		port := rdmaPort{device: device, number: number, physical: after("physical_state"), logical: after("state")}
		port.add(d)
		if netdev := after("netdev"); ended || netdev != fields[len(fields)-1] {
			nic := d.nic(port.name())
			nic.Port, nic.VirtualFunction = intern(netdev), portname.IsVirtualFunction(netdev)
		}
		read = true
	}
	if !read {
		return message.Error("hostdump.no-rdma-port")
	}
	return nil
}

func isIbdev2netdev(head string) bool {
	return anyLine(head, "==>", func(line string) bool {
		return strings.Contains(line, "port") && strings.HasSuffix(line, ")")
	})
}

// readIbdev2netdev reads "mlx5_0 port 1 ==> ib0 (Up)", and the form of -v, which adds the address and the firmware.
func readIbdev2netdev(d *dump, in fact.Input) error {
	read := false
	for line := range lines(in.Text) {
		before, after, _ := strings.Cut(line, "==>")
		left, right := strings.Fields(before), strings.Fields(after)
		at := -1
		for i := 1; i+1 < len(left); i++ {
			if left[i] == "port" && isDigit(left[i+1][0]) {
				at = i
			}
		}
		if at < 0 || len(right) < 2 || !strings.HasPrefix(right[1], "(") {
			continue
		}
		port := rdmaPort{device: left[at-1], number: left[at+1]}
		address, verbose := pciAddress(left[0])
		if verbose {
			port.device = left[1]
		}
		nic := d.nic(port.name())
		if fw := slices.Index(left, "fw"); verbose && fw >= 0 && fw < at {
			nic.Address, nic.Firmware = address, intern(left[fw+1])
			nic.VirtualFunction = isVirtualModel(strings.TrimPrefix(left[2], "("))
		}
		// The first interface is the device's own. VLANs and partitions follow it.
		if nic.Port == "" {
			nic.Port = intern(right[0])
			nic.VirtualFunction = nic.VirtualFunction || portname.IsVirtualFunction(nic.Port)
		}
		// "(Down)" is the IP interface's state. An InfiniBand link that carries no IP is up all the same.
		if right[1] == "(Up)" {
			d.Port(right[0]).Oper = snapshot.Up
		}
		read = true
	}
	if !read {
		return message.Error("hostdump.no-rdma-port")
	}
	return nil
}
