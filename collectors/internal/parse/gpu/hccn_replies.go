package gpu

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func (d *dump) npuPort(npu int) *snapshot.Port { return d.Port(d.npu(npu).Port) }

// readNPULink reads the one-line replies, and -status, which is ethtool's output.
func readNPULink(d *dump, npu int, reply []string) {
	port := d.npuPort(npu)
	for _, line := range reply {
		key, value := keyValue(line)
		switch key {
		case "link status", "Link detected":
			switch value {
			case "UP", "yes":
				port.Oper = snapshot.Up
			case "DOWN", "no":
				port.Oper = snapshot.Down
			}
		case "Speed":
			if mbps := fact.Int(value); mbps > 0 && strings.HasSuffix(value, "Mb/s") {
				port.SpeedMbps = mbps
			}
		case "fec mode":
			port.FEC = fact.FEC(value)
		case "mtu":
			if mtu, err := strconv.ParseUint(value, 10, 16); err == nil {
				port.MTU, port.MTUHeaderBytes = int(mtu), new(0)
			}
		case "mac addr":
			port.MAC, _ = fact.ParseMAC(value)
		}
	}
}

func readNPUHealth(d *dump, npu int, reply []string) {
	if len(reply) == 0 {
		return
	}
	_, outcome := keyValue(reply[0])
	gpu := d.npu(npu)
	gpu.NetHealthDetail = intern(outcome)
	switch outcome {
	case "Success":
		gpu.NetHealth = snapshot.Up
	case "Init", "Detecting", "":
		// The test has not run, which is usual where no address to probe was set.
	default:
		gpu.NetHealth = snapshot.Down
	}
}

func readNPUAddress(d *dump, npu int, reply []string) {
	if len(reply) < 2 {
		return
	}
	_, address := keyValue(reply[0])
	_, mask := keyValue(reply[1])
	if running := prefix(address, mask); running != "" {
		d.Detail(d.npu(npu).Port).Addresses = []string{running}
	}
}

// readNPULinkHistory reads -link_stat, whose records come newest first.
func readNPULinkHistory(d *dump, npu int, reply []string) {
	name := d.npu(npu).Port
	var now time.Time
	records, downs, counted := 0, uint64(0), false
	for _, line := range reply {
		_, line, _ = strings.Cut(line, "]")
		key, value := keyValue(line)
		stamp, state, isRecord := strings.Cut(line, "LINK ")
		switch {
		case key == "current time":
			now, _ = time.Parse(time.ANSIC, value)
		case key == "link down count":
			d.Counters(name).LinkDowns = fact.Count(value)
			counted = true
		case isRecord && (state == "UP" || state == "DOWN"):
			if state == "DOWN" {
				downs++
			}
			records++
			if records > 1 {
				continue
			}
			// The newest record gives the state, unless -link has already given it.
			port := d.Port(name)
			port.Oper = cmp.Or(port.Oper, fact.Status(state))
			if then, err := time.Parse(time.ANSIC, strings.TrimSpace(stamp)); err == nil && !now.Before(then) {
				d.Detail(name).LastChangeSeconds = new(int64(now.Sub(then) / time.Second))
			}
		}
	}
	// The card keeps its last ten changes, so a full list says only "at least".
	if records > 0 && !counted {
		d.Counters(name).LinkDowns = snapshot.Counter{Value: downs, Bits: 64, Saturated: records >= 10}
	}
}

func readNPUCounters(d *dump, npu int, reply []string) {
	all := map[string]snapshot.Counter{}
	for _, line := range reply {
		key, value := keyValue(line)
		all[key] = fact.Count(value)
	}
	c := d.Counters(d.npu(npu).Port)
	c.RxBytes, c.TxBytes = all["mac_rx_total_oct_num"], all["mac_tx_total_oct_num"]
	c.RxErrors = cmp.Or(all["mac_rx_bad_pkt_num"], all["roce_rx_err_pkt_num"])
	c.TxErrors = cmp.Or(all["mac_tx_bad_pkt_num"], all["roce_tx_err_pkt_num"])
	c.CRCErrors = all["mac_rx_fcs_err_pkt_num"]
	c.PFC = nil
	for priority := range 8 {
		suffix := "_pfc_pri" + strconv.Itoa(priority) + "_pkt_num"
		received, sent := all["mac_rx"+suffix], all["mac_tx"+suffix]
		if received.Value+sent.Value > 0 {
			c.PFC = append(c.PFC, snapshot.Pauses{Priority: new(priority), Received: received, Sent: sent})
		}
	}
	received, sent := all["mac_rx_pfc_pkt_num"], all["mac_tx_pfc_pkt_num"]
	if c.PFC == nil && received.Known() {
		c.PFC = []snapshot.Pauses{{Received: received, Sent: sent}}
	}
	rdma := snapshot.RDMA{
		Retransmits: all["roce_new_pkt_rty_num"], ECNMarked: all["roce_ecn_db_num"],
		CNPSent: all["roce_tx_cnp_pkt_num"], CNPReceived: all["roce_rx_cnp_pkt_num"],
	}
	if rdma != (snapshot.RDMA{}) {
		c.RDMA = &rdma
	}
}

func readNPUOptic(d *dump, npu int, reply []string) {
	optic := d.Optic(d.npu(npu).Port)
	limits := map[string]**float64{
		"Temp High Thres": &optic.TemperatureLimitsC.HighAlarm, "Temp Low Thres": &optic.TemperatureLimitsC.LowAlarm,
		"TxPower High Thres": &optic.TxLimitsMW.HighAlarm, "TxPower Low Thres": &optic.TxLimitsMW.LowAlarm,
		"RxPower High Thres": &optic.RxLimitsMW.HighAlarm, "RxPower Low Thres": &optic.RxLimitsMW.LowAlarm,
		"temperature": &optic.TemperatureC,
	}
	for _, line := range reply {
		key, value := keyValue(line)
		number := fact.Float(value)
		if strings.HasSuffix(value, "dBm") {
			number = fact.DBm(value)
		}
		lane, isLane := gpuIndex(strings.TrimPrefix(strings.TrimPrefix(key, "Tx Power"), "Rx Power"))
		switch {
		case key == "present":
			optic.Present = new(value == "present")
		case key == "vendor name":
			optic.Vendor = intern(value)
		case key == "vendor part number":
			optic.Part = intern(value)
		case key == "vendor serial number":
			optic.Serial = strings.Clone(value)
		case number == nil:
		case key == "xsfp wave length":
			optic.WavelengthNM = *number
		case limits[key] != nil:
			*limits[key] = number
		case isLane && strings.HasPrefix(key, "Tx Power"):
			fact.Lane(optic, lane).TxMW = number
		case isLane && strings.HasPrefix(key, "Rx Power"):
			fact.Lane(optic, lane).RxMW = number
		}
	}
}

// readNPUNeighbor reads -lldp, in which each TLV is a title and then its value, or just its Ifname line.
func readNPUNeighbor(d *dump, npu int, reply []string) {
	n := snapshot.Neighbor{LocalPort: d.npuPort(npu).Name, Learned: snapshot.ByLLDP}
	title := "Port ID TLV"
	for _, line := range reply {
		if strings.HasSuffix(line, " TLV") {
			title = line
			continue
		}
		switch title {
		case "Chassis ID TLV":
			n.ChassisID, n.ChassisKind = tlvID(line)
		case "Port ID TLV":
			n.PortID, n.PortKind = tlvID(line)
		case "System Name TLV":
			n.SystemName, n.FactoryName = strings.Clone(line), fact.FactoryName(line)
		case "Port Description TLV":
			n.PortDescription = strings.Clone(line)
		case "Time to Live TLV":
			if seconds, err := strconv.ParseUint(line, 10, 16); err == nil {
				n.TTLSeconds = int32(seconds)
			}
		case "Management Address TLV":
			if _, value := keyValue(line); n.Address == "" {
				if address, err := netip.ParseAddr(value); err == nil {
					n.Address = address.String()
				}
			}
		}
		title = ""
	}
	if n.PortID != "" {
		d.Neighbors = append(d.Neighbors, n)
	}
}

func tlvID(line string) (string, snapshot.IDKind) {
	subtype, value := keyValue(line)
	value = strings.Clone(value)
	switch subtype {
	case "MAC":
		if mac, ok := fact.ParseMAC(value); ok {
			return mac, snapshot.MAC
		}
		return "", 0
	case "Ifname":
		return value, snapshot.InterfaceName
	case "Interface Alias", "IfAlias":
		return value, snapshot.InterfaceAlias
	case "Local":
		return value, snapshot.Local
	case "IPv4", "IPv6":
		return value, snapshot.Address
	}
	return value, 0
}
