package yang_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const (
	lldpTree = `{"state":{"system-name":"leaf01","chassis-id":"02:00:00:00:01:00"},"interfaces":{"interface":[
		{"name":"Ethernet1/1","neighbors":{"neighbor":[{"id":"1","state":{"system-name":"gpu01","chassis-id":"02:00:00:00:0A:00",
		"chassis-id-type":"MAC_ADDRESS","port-id":"rail0","port-id-type":"INTERFACE_NAME","age":"40"}}]}}]}}`
	interfacesTree = `{"openconfig-interfaces:interface":[
		{"name":"Ethernet1/1","state":{"oper-status":"UP","mtu":9214,"transceiver":"Xcvr1","physical-channel":[2],"counters":{"in-octets":"7"}},
		 "openconfig-if-ethernet:ethernet":{"state":{"port-speed":"openconfig-if-ethernet:SPEED_400GB","fec-mode":"FEC_RS544"}}},
		{"name":"Ethernet2/1","state":{"oper-status":"UP"}}]}`
	componentsTree = `{"component":[{"name":"Xcvr1","state":{"serial-no":"S1   "},"transceiver":{"state":{"present":"PRESENT"},
		"physical-channels":{"channel":[{"index":1,"state":{"input-power":{"instant":"-30"}}},{"index":2,"state":{"input-power":{"instant":"0"}}}]},
		"thresholds":{"threshold":[{"severity":"openconfig-alarm-types:CRITICAL","state":{"input-power-lower":"-10"}}]}}}]}`
)

var (
	saved     = yang.Format(platform.All())
	parse     = saved.Parse
	recognise = saved.Recognise
)

func parseOne(t *testing.T, text string) *snapshot.Reading {
	t.Helper()
	in := fact.Input{Text: text}
	if !recognise(in) {
		t.Fatal("not recognised")
	}
	readings, err := parse(in)
	if err != nil || len(readings) != 1 {
		t.Fatalf("%d readings, %v", len(readings), err)
	}
	return readings[0]
}

var corpusFacts = map[string]string{
	"eos-counters-subscribe.json": "clock=content; tables.counters.state=partial; tables.ports=\nEthernet35> counters.crc_errors.value=0; oper=",
	"eos-interface-state.json": `tables.ports.state=partial
		Ethernet1> oper=up; mtu=; description=To-SPINE1; counters.rx_bytes.value=111398; detail.last_change_seconds=1422`,
	"eos-oper-status.json":               "ports.#=8\nEthernet5> oper=up; no_cable=\nPort-Channel4> no_cable=true\nManagement1> detail.management=true",
	"eos-optics.json":                    "ports.#=2\nEthernet49> optic.lanes.0.rx_mw=1.303; optic.lanes.0.tx_mw=",
	"huawei-empty-update-subscribe.json": "ports.#=1; tables.ports.state=partial\nEth-Trunk5.1234> oper=down; no_cable=true",
	"junos-oper-status-subscribe.json":   "tables.ports.state=partial\nxe-0/1/1.1410> oper=up; no_cable=true",
	"junos-optics-subscribe.json": `tables.optics.state=partial
		et-0/0/0> index=513; optic.temperature_c=36.66; optic.lanes.0.tx_mw=1.706; optic.lanes.0.rx_mw=0.984; optic.rx_limits_mw.low_warning=0.1`,
	"sonic-components.json": `system.serial=781664X1924010; ids.0.value=80:a2:35:f2:81:ec
		system.model=FP3ZZ7664020A; system.os_version=4.0.0_daily_220314_1000_829-Enterprise_Advanced-dbg
		Ethernet0> optic.serial=C1910106554; optic.part=QSFP28-SR4-100G; optic.media=mmf; optic.present=true`,
	"sonic-interfaces.json": "ports.#=12; tables.ports.state=complete\nEthernet0> admin=down; oper=down; mtu=9100; speed_mbps=25000; fec=off; detail.down_detail=ADMIN_DOWN",
	"sonic-lldp.json":       "neighbors.#=2; tables.neighbors.state=complete\neth0< system_name=swtor-b2lab2-1409; port_id=ethernet1/1/9; chassis_kind=mac",
	"srlinux-20.6-lldp.json": `name=leaf1; neighbors.#=5; ids.0.value=00:01:03:ff:00:00
		ethernet-1/1< system_name=spine; port_description=connecting to leaf1`,
	"srlinux-25.3-interfaces.json": `tables.ports.state=complete; neighbors=
		ethernet-1/1> oper=up; mtu=9232; speed_mbps=25000; fec=off; counters.rx_bytes.value=48049; optic.present=false; detail.addresses.0=10.0.0.1/30
		ethernet-1/1> counters.rx_discards.value=6; counters.transitions.value=0`,
	"srlinux-25.3-lldp.json": "name=srl1; neighbors.#=3; tables.neighbors.state=complete\nethernet-1/2< port_id=ethernet-1/2; chassis_id=1a:35:01:ff:00:00",
}

func TestCorpus(t *testing.T) {
	files, _ := filepath.Glob(facttest.CorpusFolder(t) + "/gnmi/*.json")
	for _, file := range files {
		name := filepath.Base(file)
		t.Run(name, func(t *testing.T) {
			text, facts := facttest.Corpus(t, "gnmi/"+name), corpusFacts[name]
			if name == "sonic-countersdb.json" {
				if _, err := parse(fact.Input{Text: text}); err == nil || !strings.Contains(err.Error(), "COUNTERS_PORT_NAME_MAP") {
					t.Errorf("without the ports' names: %v", err)
				}
				text += `{"COUNTERS_PORT_NAME_MAP":{"Ethernet0":"oid:0x1000000000002"}}`
				facts = "ports.#=1\nEthernet0> counters.rx_discards.value=957; counters.fec_histogram.0=20113191987857; counters.pfc.#=8; counters.fec_uncorrectable.value=0"
			}
			if facts == "" {
				t.Fatal("no facts are listed for this sample")
			}
			facttest.Check(t, parseOne(t, text), facts)
		})
	}
}

func TestCommandOutputIsNotClaimed(t *testing.T) {
	files, _ := filepath.Glob(facttest.CorpusFolder(t) + "/cli/*/*.json")
	for _, file := range files {
		name := "cli/" + filepath.Base(filepath.Dir(file)) + "/" + filepath.Base(file)
		if !strings.Contains(name, "srlinux") && recognise(fact.Input{Text: facttest.Corpus(t, name)}) {
			t.Errorf("%s is taken for gNMI", name)
		}
	}
}

func streamed(source, port string, leaves ...string) string {
	var text string
	for pair := range slices.Chunk(leaves, 2) {
		text += `{"source":"` + source + `","subscription-name":"default","timestamp":1750000000000000000,` +
			`"prefix":"openconfig:/lldp/interfaces/interface[name=` + port + `]/neighbors/neighbor[id=1]/state",` +
			`"updates":[{"Path":"` + pair[0] + `","values":{"` + pair[0] + `":"` + pair[1] + `"}}]}` + "\n"
	}
	return text
}

var (
	gnmicGet = `[{"source":"192.0.2.1:6030","timestamp":1750000000000000000,"updates":[{"Path":"lldp","values":{"lldp":` + lldpTree + `}}]}]`
	gnmicSub = streamed("leaf01:9339", "et-0/0/0:1", "port-id", "02:00:00:00:0a:01", "port-id-type", "MAC_ADDRESS", "system-name", "gpu01", "port-description", "rail0") +
		streamed("leaf01:9339", "swp2", "system-name", "gpu02", "port-id-type", "INTERFACE_NAME", "port-id", "rail0") + `{"sync-response":true}`
	cumulusPHY = `[{"timestamp":1,"updates":[
		{"Path":"interfaces/interface[name=swp1]/ethernet/phy/state","values":{"x":{"rs-fec-uncorrectable-blocks":"3","lane":[{"lane":0,"raw-ber":"1e-9"},{"lane":1,"raw-ber":"2e-7"}]}}},
		{"Path":"qos/interfaces/interface[interface-id=swp1]/switch-priority[priority=3]/state/counters/in-pause-pkts","values":{"x":12}}]}]`
)

func TestSavedLayouts(t *testing.T) {
	facttest.Check(t, parseOne(t, gnmicGet), "name=leaf01; tables.neighbors.state=complete; ids.1.value=192.0.2.1; clock=content")
	facttest.Check(t, parseOne(t, gnmicSub), "neighbors.#=2; tables.neighbors.state=partial\net-0/0/0:1< port_kind=mac; port_description=rail0")
	facttest.Check(t, parseOne(t, cumulusPHY), "swp1> counters.fec_uncorrectable.value=3; counters.pre_fec_ber=2e-07; counters.pfc.0.priority=3; counters.pfc.0.received.value=12")
}

func TestCumulusMovedItsPhyInRelease515(t *testing.T) {
	const text = `[{"timestamp":1,"updates":[
		{"Path":"interfaces/interface[name=swp2]/phy/state/effective-errors","values":{"x":"6"}},
		{"Path":"interfaces/interface[name=swp2]/phy/state/symbol-errors","values":{"x":"4"}},
		{"Path":"interfaces/interface[name=swp2]/phy/fec/state/rs-fec-uncorrectable-blocks","values":{"x":"0"}},
		{"Path":"interfaces/interface[name=swp2]/phy/channels/channel[id=3]/ber/state/raw-ber","values":{"x":"2e-7"}}]}]`
	facttest.Check(t, parseOne(t, text),
		"swp2> counters.fec_uncorrectable.value=6; counters.symbol_errors.value=4; counters.pre_fec_ber=2e-07")
}

func TestSeveralTargets(t *testing.T) {
	var text string
	for _, target := range []string{"leaf01", "leaf02"} {
		for line := range strings.Lines(`[{"updates":[` + "\n" + `{"Path":"interfaces/interface[name=swp1]/state/oper-status","values":{"x":"UP"}}]}]` + "\n") {
			text += "[" + target + ":9339] " + line
		}
	}
	readings, err := parse(fact.Input{Text: text})
	if err != nil || len(readings) != 2 || !recognise(fact.Input{Text: text}) {
		t.Fatalf("%d readings, %v", len(readings), err)
	}
	facttest.Check(t, readings[1], "name=leaf02\nswp1> oper=up")
}

func TestCutAtAnyByte(t *testing.T) {
	for _, text := range []string{gnmicGet, gnmicSub, lldpTree} {
		whole := parseOne(t, text)
		for end := range len(text) {
			readings, _ := parse(fact.Input{Text: text[:end]})
			for _, r := range readings {
				if r.Tables.Neighbors.State == snapshot.Complete {
					t.Fatalf("cut at %d, the table is complete", end)
				}
				for _, n := range r.Neighbors {
					if !slices.Contains(whole.Neighbors, n) {
						t.Fatalf("cut at %d, there is the neighbour %+v", end, n)
					}
				}
			}
		}
	}
}

func FuzzSaved(f *testing.F) {
	for _, seed := range []string{
		gnmicGet, gnmicSub, cumulusPHY, lldpTree, interfacesTree + componentsTree,
		`[{"update":{"update":[{"path":{"elem":[{"name":"interfaces"}]},"val":{"bytesVal":"QBR64Q=="}}]}}]`,
		`{"PORT_TABLE:Ethernet0":{"oper_status":"up"},"interface":[{"name":"lag1","oper-state":"up","lag":{"member":[{"name":"e1","oper-state":"up"}]}}]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		recognise(fact.Input{Text: text})
		readings, err := parse(fact.Input{Text: text})
		if (err == nil) == (len(readings) == 0) {
			t.Fatalf("%d readings with the error %v", len(readings), err)
		}
		if _, err := json.Marshal(readings); err != nil {
			t.Fatal(err)
		}
	})
}

func TestADeletedNeighbourIsGone(t *testing.T) {
	const gone = `{"source":"leaf01:9339","subscription-name":"default","timestamp":1750000001000000000,
		"deletes":["lldp/interfaces/interface[name=swp2]/neighbors/neighbor[id=1]"]}`
	facttest.Check(t, parseOne(t, gnmicSub+gone), "neighbors.#=1\net-0/0/0:1< system_name=gpu01")
	const inProto = `{"source":"leaf01:9339","update":{"delete":[{"elem":[{"name":"lldp"},{"name":"interfaces"},{"name":"interface","key":{"name":"swp2"}}]}]}}`
	facttest.Check(t, parseOne(t, gnmicSub+inProto), "neighbors.#=1\net-0/0/0:1< system_name=gpu01")
}

func TestOnePortWithoutItsPathIsNotEveryPort(t *testing.T) {
	facttest.Check(t, parseOne(t, `{"openconfig-interfaces:interface":[{"name":"Ethernet0","state":{"oper-status":"UP"}}]}`), "tables.ports.state=partial")
	facttest.Check(t, parseOne(t, interfacesTree), "tables.ports.state=complete")
}

func TestAMalformedPathLeavesNoTableComplete(t *testing.T) {
	const broken = `{"source":"192.0.2.1:6030","updates":[{"Path":"lldp/interfaces/interface[name=swp9","values":{"x":{}}}]}`
	facttest.Check(t, parseOne(t, gnmicGet+broken), "neighbors.#=1; tables.neighbors.state=partial")
}

func TestAKeyInQuotesNamesThePortWithoutThem(t *testing.T) {
	const update = `{"updates":[{"Path":"/interfaces/interface[name='et-0/0/1']/state/oper-status","values":{"x":"UP"}}]}`
	facttest.Check(t, parseOne(t, update), "et-0/0/1> oper=up")
}
