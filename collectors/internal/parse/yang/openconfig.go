package yang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func (r *interpreter) openConfigSystem() {
	system := r.root.at("system/state")
	fact.SetName(&r.Builder, r.root.text("system/state/hostname", "system/config/hostname"))
	r.System.OSVersion = fact.Text(system.text("software-version"))
	r.System.UptimeSeconds = fact.Or0(r.since(system.text("boot-time")))
	for _, part := range r.root.each("components/component") {
		// SONiC gives its chassis no type, but nothing else has a base MAC.
		if part.word("state/type") == "CHASSIS" || part.text("state/base-mac-address") != "" {
			r.System.Model = cmp.Or(r.System.Model, fact.Text(part.text("state/model-name", "state/part-no")))
			r.System.Serial = cmp.Or(r.System.Serial, fact.Text(part.text("state/serial-no")))
			fact.AddChassisMAC(&r.Builder, part.text("state/base-mac-address"))
		}
		if version := part.text("state/software-version"); version != "" && r.System.OSVersion == "" {
			if kind := part.word("state/type"); kind == "" || kind == "OPERATING_SYSTEM" || kind == "CHASSIS" {
				r.System.OSVersion = fact.Text(strings.Trim(version, "'"))
			}
		}
	}
}

// virtualTypes are the types of interface that take no cable.
var virtualTypes = []string{"softwareLoopback", "ieee8023adLag", "l3ipvlan", "l2vlan", "tunnel"}

func (r *interpreter) openConfigPorts() {
	for _, entry := range r.root.each("interfaces/interface") {
		name := entry.text("name", "state/name")
		// Junos may report the state of units alone.
		for _, sub := range entry.each("subinterfaces/subinterface") {
			if oper := fact.Status(sub.word("state/oper-status")); oper != 0 && name != "" && entry.at("state/oper-status") == nil {
				r.Port(name + "." + sub.text("index")).Oper = oper
			}
		}
		state, ethernet := entry.at("state"), entry.at("ethernet/state")
		// A port that is left out of a whole list is taken not to exist, so there even a bare name counts.
		onlyName := cmp.Or(state, entry.at("ethernet"), entry.at("phy"), entry.at("optics")) == nil
		if name == "" || onlyName && !r.allPorts {
			continue
		}
		port := r.Port(name)
		port.Description = fact.Text(state.text("description"))
		port.Index = fact.Int(entry.text("state/ifindex", "snmp_if_index"))
		port.MAC = fact.MAC(entry.text("ethernet/state/mac-address", "ethernet/state/hw-mac-address", "state/mac-address"))
		port.Admin = fact.Status(state.word("admin-status", "enabled"))
		port.Oper = fact.Status(state.word("oper-status"))
		port.MTU = fact.Int(state.text("mtu"))
		port.SpeedMbps = cmp.Or(fact.Speed(ethernet.word("negotiated-port-speed")), fact.Speed(ethernet.word("port-speed")),
			fact.Int(state.text("high-speed")))
		port.FEC = fact.FEC(ethernet.word("fec-mode", "port-fec"))
		port.NoCable = slices.Contains(virtualTypes, state.word("type"))

		detail := r.Detail(name)
		detail.LastChangeSeconds = r.since(state.text("last-change"))
		detail.LAG = fact.Text(ethernet.text("aggregate-id"))
		if vlan := entry.at("ethernet/switched-vlan/state"); vlan.word("interface-mode") != "TRUNK" {
			detail.AccessVLAN = fact.Int(vlan.text("access-vlan"))
		}
		for _, sub := range entry.each("subinterfaces/subinterface") {
			for _, address := range slices.Concat(sub.each("ipv4/addresses/address"), sub.each("ipv6/addresses/address")) {
				ip, length := address.text("ip"), address.text("state/prefix-length")
				if length != "" && !strings.HasPrefix(ip, "fe80:") {
					detail.Addresses = append(detail.Addresses, ip+"/"+length)
				}
			}
		}
		why := ethernet.word("reason")
		if state.word("oper-status") == "NOT_PRESENT" {
			why = cmp.Or(why, "NOT_PRESENT")
		}
		fact.WhyDown(&r.Builder, name, why)
		r.openConfigCounters(name, entry)
	}
}

func (r *interpreter) openConfigCounters(name string, entry *node) {
	c := r.Counters(name)
	all, ethernet := entry.at("state/counters"), entry.at("ethernet")
	c.RxBytes, c.TxBytes = all.count("in-octets"), all.count("out-octets")
	c.RxErrors, c.TxErrors = all.count("in-errors"), all.count("out-errors")
	c.RxDiscards, c.TxDiscards = all.count("in-discards"), all.count("out-discards")
	c.Transitions = all.count("link-transitions", "carrier-transitions", "interface-transitions")
	c.CRCErrors = cmp.Or(ethernet.count("state/counters/in-crc-errors", "state/counters/in-fcs-errors"), all.count("in-fcs-errors"))
	c.SymbolErrors = ethernet.count("state/counters/in-symbol-error")
	c.FECCorrected = ethernet.count("state/counters/fec-corrected-blocks")
	c.FECUncorrectable = ethernet.count("state/counters/fec-uncorrectable-blocks")
	c.PreFECBER = fact.Ratio(ethernet.text("state/pre-fec-ber/instant"))
	for _, phy := range []*node{ethernet.at("phy"), entry.at("phy")} {
		cumulusPhy(c, phy)
	}
	if cleared := all.text("last-clear"); cleared != "0" {
		c.Epoch = fact.Text(cleared)
	}
}

// cumulusPhy reads Cumulus Linux's addition to the model. Release 5.15 moved it out of "ethernet", and parted it
// into "fec", "ber" and "channels".
func cumulusPhy(c *snapshot.Counters, phy *node) {
	c.SymbolErrors = cmp.Or(c.SymbolErrors, phy.count("state/symbol-errors"))
	var fireCode snapshot.Counter
	for _, part := range slices.Concat([]*node{phy}, phy.each("state/lane"), phy.each("channels/channel")) {
		ber := fact.Ratio(part.text("raw-ber", "state/raw-ber", "ber/state/raw-ber"))
		if ber != nil && (c.PreFECBER == nil || *ber > *c.PreFECBER) {
			c.PreFECBER = ber
		}
		if lost := part.count("fc-fec-uncorrected-blocks", "fec/state/fc-fec-uncorrected-blocks"); lost.Known() {
			fireCode = snapshot.Counter{Value: fireCode.Value + lost.Value, Bits: lost.Bits}
		}
	}
	// Only the counter of the FEC mode in use moves.
	reedSolomon := phy.count("state/rs-fec-uncorrectable-blocks", "fec/state/rs-fec-uncorrectable-blocks")
	for _, lost := range []snapshot.Counter{reedSolomon, fireCode, phy.count("state/effective-errors")} {
		if lost.Known() && lost.Value >= c.FECUncorrectable.Value {
			c.FECUncorrectable = lost
		}
	}
}

// openConfigSwitching reads what lies outside the interface tree: PFC, LACP and the MAC table.
func (r *interpreter) openConfigSwitching() {
	for _, entry := range r.root.each("qos/interfaces/interface") {
		name := entry.text("interface-id")
		if name == "" {
			continue
		}
		// Cumulus Linux moved these after 5.13.
		for _, p := range slices.Concat(entry.each("switch-priority"), entry.each("state/switch-priority")) {
			received := p.text("state/counters/in-pause-pkts", "counters/in-pause-pkts")
			sent := p.text("state/counters/out-pause-pkts", "counters/out-pause-pkts")
			fact.AddPauses(r.Counters(name), fact.Int(p.text("priority")), received, sent)
		}
	}
	for _, lag := range r.root.each("lacp/interfaces/interface") {
		for _, member := range lag.each("members/member") {
			if name := member.text("interface"); name != "" {
				detail := r.Detail(name)
				detail.LAG = fact.Text(lag.text("name"))
				if distributing := member.text("state/distributing"); distributing != "" {
					detail.LAGActive = new(distributing == "true")
				}
			}
		}
	}
	for _, instance := range r.root.each("network-instances/network-instance") {
		for _, entry := range instance.each("fdb/mac-table/entries/entry") {
			if entry.word("state/entry-type") != "STATIC" {
				r.macs.Learn(entry.text("interface/interface-ref/state/interface"), entry.text("mac-address"))
			}
		}
	}
}

// huaweiPorts reads the state of ports in Huawei's own model, which its switches stream.
func (r *interpreter) huaweiPorts() {
	for _, entry := range r.root.each("ifm/interfaces/interface") {
		if name := entry.text("name"); name != "" {
			port := r.Port(name)
			port.Admin = fact.Status(entry.text("admin-status"))
			port.Oper = fact.Status(entry.text("dynamic/physical-status", "dynamic/oper-status"))
		}
	}
}
