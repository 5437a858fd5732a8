package yang

import (
	"iter"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// rows walks one of SONiC's Redis tables, which comes as a container or as keys such as "PORT_TABLE:Ethernet0".
func (r *interpreter) rows(table string) iter.Seq2[string, *node] {
	return func(yield func(string, *node) bool) {
		for _, top := range r.root.children {
			if top.name == table {
				for _, row := range top.children {
					if row.name != "" && len(row.children) > 0 && !yield(row.name, row) {
						return
					}
				}
			} else if key, ok := strings.CutPrefix(top.name, table); ok && len(key) > 1 && (key[0] == ':' || key[0] == '|') {
				if !yield(key[1:], top) {
					return
				}
			}
		}
	}
}

func (r *interpreter) sonicDatabases() {
	fact.SetName(&r.Builder, r.root.text("LLDP_LOC_CHASSIS/lldp_loc_sys_name"))
	fact.AddChassisMAC(&r.Builder, r.root.text("LLDP_LOC_CHASSIS/lldp_loc_chassis_id"))
	for port, row := range r.rows("LLDP_ENTRY_TABLE") {
		r.found, r.System.Platform = r.found|fact.Neighbors, "sonic"
		address, _, _ := strings.Cut(row.text("lldp_rem_man_addr"), ",")
		fact.AddNeighbor(&r.Builder, snapshot.Neighbor{
			LocalPort: port, SystemName: row.text("lldp_rem_sys_name"), Address: address,
			ChassisID:       row.text("lldp_rem_chassis_id"),
			ChassisKind:     fact.ChassisKind(fact.Int(row.text("lldp_rem_chassis_id_subtype"))),
			PortID:          row.text("lldp_rem_port_id"),
			PortKind:        fact.PortKind(fact.Int(row.text("lldp_rem_port_id_subtype"))),
			PortDescription: row.text("lldp_rem_port_desc"),
		})
	}
	for name, row := range r.rows("PORT_TABLE") {
		// The table also holds the markers PortConfigDone and PortInitDone.
		if row.text("admin_status", "oper_status") == "" {
			continue
		}
		port := r.Port(name)
		port.Admin, port.Oper = fact.Status(row.text("admin_status")), fact.Status(row.text("oper_status"))
		port.SpeedMbps, port.FEC = fact.Int(row.text("speed")), fact.FEC(row.text("fec"))
		port.Description = fact.Text(row.text("description"))
		port.MTU = fact.Int(row.text("mtu"))
		if port.MTU != 0 {
			port.MTUHeaderBytes = new(0)
		}
		if alias := fact.Text(row.text("alias")); alias != "" && alias != name {
			r.Detail(name).Aliases = []string{alias}
		}
		r.Counters(name).Transitions = row.count("flap_count")
	}
	for name, row := range r.rows("TRANSCEIVER_INFO") {
		optic := r.Optic(name)
		optic.Vendor, optic.Part = fact.Text(row.text("manufacturer")), fact.Text(row.text("model"))
		optic.Serial = fact.Text(row.text("serial"))
	}
	for name, row := range r.rows("TRANSCEIVER_DOM_SENSOR") {
		optic := r.Optic(name)
		optic.TemperatureC = fact.Float(row.text("temperature"))
		for i := range 8 {
			n := strconv.Itoa(i + 1)
			if rx, tx := fact.DBm(row.text("rx"+n+"power")), fact.DBm(row.text("tx"+n+"power")); rx != nil || tx != nil {
				*fact.Lane(optic, i) = snapshot.Lane{RxMW: rx, TxMW: tx}
			}
		}
	}
	for name, row := range r.rows("TRANSCEIVER_DOM_THRESHOLD") {
		leaf := func(measure string) func(side, level string) string {
			return func(side, level string) string { return measure + side + level }
		}
		optic := r.Optic(name)
		optic.RxLimitsMW, optic.TxLimitsMW = limits(row, fact.DBm, leaf("rxpower")), limits(row, fact.DBm, leaf("txpower"))
		optic.TemperatureLimitsC = limits(row, fact.Float, leaf("temp"))
	}
	r.sonicCounters()
}

func (r *interpreter) sonicCounters() {
	portOf := map[string]string{}
	if names := r.root.at("COUNTERS_PORT_NAME_MAP"); names != nil {
		for _, entry := range names.children {
			portOf[entry.value] = entry.name
		}
	}
	for name, row := range r.rows("COUNTERS") {
		if strings.HasPrefix(name, "oid:") {
			name = portOf[name]
		}
		if name == "" {
			continue
		}
		const sai = "SAI_PORT_STAT_"
		c := r.Counters(name)
		c.RxBytes, c.TxBytes = row.count(sai+"IF_IN_OCTETS"), row.count(sai+"IF_OUT_OCTETS")
		c.RxErrors, c.TxErrors = row.count(sai+"IF_IN_ERRORS"), row.count(sai+"IF_OUT_ERRORS")
		c.RxDiscards, c.TxDiscards = row.count(sai+"IF_IN_DISCARDS"), row.count(sai+"IF_OUT_DISCARDS")
		c.CRCErrors = row.count(sai + "ETHER_STATS_CRC_ALIGN_ERRORS")
		c.FECCorrected = row.count(sai + "IF_IN_FEC_CORRECTABLE_FRAMES")
		c.FECUncorrectable = row.count(sai + "IF_IN_FEC_NOT_CORRECTABLE_FRAMES")
		for bin := 0; ; bin++ {
			codewords := row.count(sai + "IF_IN_FEC_CODEWORD_ERRORS_S" + strconv.Itoa(bin))
			if !codewords.Known() {
				break
			}
			c.FECHistogram = append(c.FECHistogram, codewords.Value)
		}
		for priority := range 8 {
			pfc := sai + "PFC_" + strconv.Itoa(priority)
			fact.AddPauses(c, priority, row.text(pfc+"_RX_PKTS"), row.text(pfc+"_TX_PKTS"))
		}
	}
}

// unnamedCounters reports whether SONiC's counters came by object id, without the map that names their ports.
func (s *State) unnamedCounters() bool {
	r := interpreter{root: &s.root}
	for name := range r.rows("COUNTERS") {
		if strings.HasPrefix(name, "oid:") {
			return s.root.at("COUNTERS_PORT_NAME_MAP") == nil
		}
	}
	return false
}
