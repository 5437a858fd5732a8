package mib

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
)

// vendorRecords is written from the MIBs. It holds the tables that no real walk in the corpus has.
const vendorRecords = `1.2.840.10006.300.43.1.2.1.1.13.1|2|9
1.3.6.1.2.1.1.2.0|6|1.3.6.1.4.1.30065.1
1.3.6.1.2.1.2.2.1.2.1|4|Ethernet1/1
1.3.6.1.2.1.2.2.1.2.2|4|Ethernet2/1
1.3.6.1.2.1.2.2.1.2.3|4|Ethernet3/1
1.3.6.1.2.1.2.2.1.2.4|4|Ethernet4/1
1.3.6.1.2.1.2.2.1.2.9|4|Port-Channel1
1.3.6.1.2.1.2.2.1.3.9|2|161
1.3.6.1.2.1.2.2.1.8.1|2|1
1.3.6.1.2.1.2.2.1.8.2|2|2
1.3.6.1.2.1.2.2.1.8.3|2|6
1.3.6.1.2.1.2.2.1.8.4|2|5
1.3.6.1.2.1.2.2.1.14.1|65|0
1.3.6.1.2.1.10.7.11.1.2.1|70|5000000000
1.3.6.1.2.1.31.1.1.1.15.2|66|4294
1.3.6.1.2.1.31.1.1.1.19.1|67|900
1.3.6.1.4.1.2011.5.25.157.1.14.1.1.56.1|2|3
1.3.6.1.4.1.2011.5.25.157.1.14.1.1.57.1|2|9
1.3.6.1.4.1.25506.2.70.1.1.1.5.1|4|SN1
1.3.6.1.4.1.25506.2.70.1.1.1.12.1|2|-1000
1.3.6.1.4.1.25506.2.70.1.1.1.35.1|2|500
1.3.6.1.4.1.30065.3.11.1.1.1.3.1.3|70|7
1.3.6.1.4.1.30065.3.11.1.1.1.4.1.3|70|8
1.3.6.1.4.1.30065.3.15.1.1.1.8.1|65|4
1.3.6.1.4.1.30065.3.15.1.1.1.10.2|4|link-flap
1.3.111.2.802.1.1.21.1.1.1.2.1|65|99
1.3.111.2.802.3.1.13.1.2.1.1.16.1.1|2|2
1.3.111.2.802.3.1.13.1.2.1.1.16.2.1|2|3
# railcheck: end of walk
`

func TestVendorTables(t *testing.T) {
	facttest.Check(t, mustParse(t, vendorRecords), `
		system.platform=eos; tables.neighbors.state=failed; tables.neighbors.failure.cause=unavailable
		Ethernet1/1> fec=off; detail.lag=Port-Channel1; counters.crc_errors.value=5000000000; counters.transitions.value=4; counters.epoch=900
		Ethernet1/1> counters.pfc.#=1; counters.pfc.0.priority=3; counters.pfc.0.sent.value=7; counters.pfc.0.received.value=8
		Ethernet1/1> counters.pre_fec_ber=3e-09; optic.serial=SN1; optic.lanes.0.rx_mw=0.1; optic.rx_limits_mw.low_alarm=0.05
		Ethernet2/1> fec=; speed_mbps=; detail.down_reason=error-disabled; detail.down_detail=link-flap
		Ethernet3/1> oper=down; detail.down_reason=no-module
		Ethernet4/1> oper=
		Port-Channel1> no_cable=true`)
}

func TestCorpusOptics(t *testing.T) {
	for name, facts := range map[string]string{
		// 4025 with precision 4, in milliwatts.
		"arista-eos-7150s": "system.platform=eos\nEthernet5> optic.lanes.0.rx_mw=0.4025",
		// -230 hundredths of a dBm; a module without diagnostics reads zero.
		"juniper-qfx5100": "system.platform=junos\nxe-0/0/0> optic.lanes.0.rx_mw=0.5888\nxe-0/0/2> optic=",
		// The list of lanes and the limit of -1269 are in hundredths of a dBm; the single value beside them is 536 microwatts.
		"huawei-s5720": "system.platform=huawei\nXGigabitEthernet0/0/1> optic.lanes.0.rx_mw=0.5368; optic.rx_limits_mw.low_alarm=0.05383",
		// -13187 thousandths of a dBm.
		"cisco-nxos-n3064": "system.platform=nxos\nEthernet1/1> optic.lanes.0.rx_mw=0.04801; optic.lanes.0.tx_mw=0.258",
		"cumulus-no-lldp":  "system.platform=cumulus; tables.neighbors.state=failed; tables.neighbors.failure.cause=unavailable",
	} {
		t.Run(name, func(t *testing.T) {
			facttest.Check(t, mustParse(t, facttest.Corpus(t, "snmp/"+name+".snmprec")), facts)
		})
	}
}

func TestCorpusPorts(t *testing.T) {
	facttest.Check(t, mustParse(t, facttest.Corpus(t, "snmp/arista-eos-7150s.snmprec")), `
		name=DUMSYS-87; ids.0.value=00:1c:73:b4:fd:69; tables.ports.state=complete
		system.model=DCS-7150S-52-CL; system.serial=JPE15151458; system.os_version=4.20.5F; system.uptime_seconds=16921773
		Ethernet5> admin=up; oper=up; speed_mbps=10000; mtu=9214; detail.last_change_seconds=4222906; fec=
		Ethernet5> counters.rx_bytes.value=5325394728; counters.rx_discards.value=0; counters.crc_errors.value=0; counters.symbol_errors.value=0
		Ethernet5> counters.transitions.value=14; counters.pfc.0.sent.value=0; counters.pfc.0.priority=
		Ethernet5> optic.present=true; optic.part=SFP-10G-SRL; optic.serial=AMD17460019H; optic.temperature_limits_c.low_alarm=-5
		Ethernet1> oper=down; detail.down_reason=no-module
		Ethernet47> detail.lag=Port-Channel1`)
}
