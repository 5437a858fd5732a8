package yang

import (
	"cmp"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// SRLinuxMTUHeaderBytes is the Ethernet header, which SR Linux counts in a port's MTU.
const SRLinuxMTUHeaderBytes = 14

func (r *interpreter) srLinux() {
	system, chassis := r.root.at("system"), r.root.at("platform/chassis")
	if now, err := time.Parse(time.RFC3339Nano, system.text("information/current-datetime")); err == nil && r.now.IsZero() {
		r.now = now
	}
	fact.SetName(&r.Builder, system.text("name/host-name"))
	r.lldp(system.at("lldp"), "interface", "neighbor", "")
	fact.AddChassisMAC(&r.Builder, chassis.text("hw-mac-address"))
	r.System.Model = cmp.Or(r.System.Model, fact.Text(chassis.text("type")))
	r.System.Serial = cmp.Or(r.System.Serial, fact.Text(chassis.text("serial-number")))
	r.System.OSVersion = cmp.Or(r.System.OSVersion, fact.Text(system.text("information/version")))
	r.System.UptimeSeconds = cmp.Or(r.System.UptimeSeconds, fact.Or0(r.since(system.text("information/last-booted"))))

	ports := r.root.each("interface")
	if len(ports) > 0 || system.at("lldp") != nil || system.at("information") != nil {
		r.System.Platform = "srlinux"
	}
	for _, entry := range ports {
		if name := entry.text("name"); name != "" {
			r.srLinuxPort(name, entry)
			r.srLinuxOptic(name, entry.at("transceiver"))
		}
	}
	for _, entry := range r.root.each("qos/interfaces/interface") {
		name, pfc := entry.text("interface-ref/interface", "interface-id"), entry.at("pfc")
		if name == "" || pfc == nil {
			continue
		}
		if on := fact.Status(pfc.text("oper-state", "pfc-enable")); on != 0 {
			r.Detail(name).PFC = &snapshot.Feature{On: on == snapshot.Up}
		}
		for _, p := range pfc.each("statistics/pfc-priority") {
			received, sent := p.text("pfc-pause-frames-received"), p.text("pfc-pause-frames-generated")
			fact.AddPauses(r.Counters(name), fact.Int(p.text("index")), received, sent)
		}
	}
}

func (r *interpreter) srLinuxPort(name string, entry *node) {
	port, ethernet := r.Port(name), entry.at("ethernet")
	port.Description, port.Index = fact.Text(entry.text("description")), fact.Int(entry.text("ifindex"))
	port.Admin, port.Oper = fact.Status(entry.text("admin-state")), fact.Status(entry.text("oper-state"))
	port.MAC, port.SpeedMbps = fact.MAC(ethernet.text("hw-mac-address")), fact.Speed(ethernet.text("port-speed"))
	port.MTU = fact.Int(entry.text("mtu"))
	if port.MTU != 0 {
		port.MTUHeaderBytes = new(SRLinuxMTUHeaderBytes)
	}
	fec := entry.word("ethernet/forward-error-correction/operational-host-if-fec", "transceiver/forward-error-correction")
	port.FEC = fact.FEC(fec)

	c, all := r.Counters(name), entry.at("statistics")
	c.RxBytes, c.TxBytes = all.count("in-octets"), all.count("out-octets")
	c.RxErrors, c.TxErrors = all.count("in-error-packets"), all.count("out-error-packets")
	c.RxDiscards, c.TxDiscards = all.count("in-discarded-packets"), all.count("out-discarded-packets")
	c.CRCErrors = entry.count("ethernet/statistics/in-crc-error-frames", "statistics/in-fcs-error-packets")
	c.Transitions, c.Epoch = all.count("carrier-transitions"), fact.Text(all.text("last-clear"))

	detail := r.Detail(name)
	detail.LastChangeSeconds = r.since(entry.text("last-change"))
	detail.LAG = cmp.Or(fact.Text(ethernet.text("aggregate-id")), detail.LAG)
	why := entry.word("oper-down-reason")
	if module := entry.word("transceiver/oper-down-reason"); port.Admin != snapshot.Down && fact.DownReason(module) != "" {
		why = module
	}
	fact.WhyDown(&r.Builder, name, why)
	for _, sub := range entry.each("subinterface") {
		for _, family := range []string{"ipv4", "ipv6"} {
			for _, address := range sub.each(family + "/address") {
				if prefix := address.text("ip-prefix"); prefix != "" && !strings.HasPrefix(prefix, "fe80:") {
					detail.Addresses = append(detail.Addresses, fact.Text(prefix))
				}
			}
		}
		// Read alone, the interface tree cannot say which ports have no LLDP neighbour.
		if r.found&fact.Neighbors != 0 {
			for _, mac := range sub.each("bridge-table/mac-learning/learnt-entries/mac") {
				r.macs.Learn(name, mac.text("address"))
			}
		}
	}
	for _, member := range entry.each("lag/member") {
		if state := fact.Status(member.text("oper-state")); member.text("name") != "" && state != 0 {
			detail := r.Detail(member.text("name"))
			detail.LAG, detail.LAGActive = fact.Text(name), new(state == snapshot.Up)
		}
	}
}

func (r *interpreter) srLinuxOptic(name string, module *node) {
	if module == nil {
		return
	}
	optic := r.Optic(name)
	if module.word("oper-down-reason") == "not-present" {
		optic.Present = new(false)
		return
	}
	optic.Vendor, optic.Part = fact.Text(module.text("vendor")), fact.Text(module.text("vendor-part-number"))
	optic.Serial, optic.Type = fact.Text(module.text("serial-number")), fact.Text(module.text("ethernet-pmd"))
	optic.WavelengthNM = fact.Amount(module.text("wavelength"))
	leaf := func(side, level string) string { return side + "-" + level + "-threshold" }
	optic.TemperatureC = fact.Float(module.text("temperature/latest-value"))
	optic.TemperatureLimitsC = limits(module.at("temperature"), fact.Float, leaf)
	channels := module.each("channel")
	if len(channels) == 0 {
		channels = []*node{module}
	}
	for i, channel := range channels {
		lane := fact.Lane(optic, cmp.Or(fact.Int(channel.text("index")), i+1)-1)
		lane.RxMW, lane.TxMW = fact.DBm(channel.text("input-power/latest-value")), fact.DBm(channel.text("output-power/latest-value"))
	}
	optic.RxLimitsMW = limits(channels[0].at("input-power"), fact.DBm, leaf)
	optic.TxLimitsMW = limits(channels[0].at("output-power"), fact.DBm, leaf)
}
