package local

import (
	"path"
	"strconv"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// ethernet is ARPHRD_ETHER, as an interface's type file gives it.
const ethernet = "1"

// addPorts serves a host without iproute2, as most containers are.
func (m Machine) addPorts(b *fact.Builder) {
	for _, file := range m.glob("/sys/class/net/*/operstate") {
		folder := path.Dir(file)
		port := b.Port(path.Base(folder))
		*port = m.port(folder).Overlay(*port)
		// RDMA devices with no interface are not among these, but neither does ip list them.
		b.Tables.Ports = snapshot.Table{State: snapshot.Complete}
		if port.Counters != nil {
			b.Tables.Counters = snapshot.Table{State: max(b.Tables.Counters.State, snapshot.Partial)}
		}
	}
}

func (m Machine) port(folder string) snapshot.Port {
	number := func(file string) int {
		n, _ := strconv.ParseInt(m.value(folder+"/"+file), 0, 32)
		return int(max(n, 0))
	}
	name := path.Base(folder)
	port := snapshot.Port{Name: name, Index: number("ifindex"), MTU: number("mtu"), MTUHeaderBytes: new(0), Description: m.value(folder + "/ifalias")}
	stacked := len(m.glob(folder+"/lower_*")) > 0
	port.NoCable = linux.TakesNoCable(name) || stacked || m.exists(folder+"/device/physfn")
	isEthernet := m.value(folder+"/type") == ethernet
	if isEthernet {
		port.MAC, _ = fact.ParseMAC(m.value(folder + "/address"))
	}
	switch state := m.value(folder + "/operstate"); {
	case state == "up":
		port.Admin, port.Oper = snapshot.Up, snapshot.Up
		if speed := number("speed"); speed < 1<<24 {
			port.SpeedMbps = speed
		}
	case !isEthernet: // an InfiniBand link is up whether or not it carries IP
	case state == "down", state == "lowerlayerdown":
		port.Admin, port.Oper = snapshot.Up, snapshot.Down
		if number("flags")&1 == 0 {
			port.Admin = snapshot.Down
		}
	}
	count := func(file string) snapshot.Counter { return fact.Count(m.value(folder + "/" + file)) }
	if received := count("statistics/rx_bytes"); received.Known() && !port.NoCable {
		port.Counters = &snapshot.Counters{
			RxBytes: received, TxBytes: count("statistics/tx_bytes"),
			RxErrors: count("statistics/rx_errors"), TxErrors: count("statistics/tx_errors"),
			RxDiscards: count("statistics/rx_dropped"), TxDiscards: count("statistics/tx_dropped"),
			CRCErrors: count("statistics/rx_crc_errors"), LinkDowns: count("carrier_down_count"),
		}
	}
	return port
}
