package mib

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// leafWalk has a port id of six letters, a MAC of six letters, and LLDP port numbers that are other ports' ifIndexes.
const leafWalk = `.1.0.8802.1.1.2.1.3.1.0 = INTEGER: 4
.1.0.8802.1.1.2.1.3.2.0 = Hex-STRING: 02 00 00 00 00 01
.1.0.8802.1.1.2.1.3.7.1.3.1 = STRING: "swp1"
.1.0.8802.1.1.2.1.3.7.1.3.2 = STRING: "swp12"
.1.0.8802.1.1.2.1.4.1.1.4.0.1.1 = INTEGER: 4
.1.0.8802.1.1.2.1.4.1.1.4.700.2.0 = INTEGER: 4
.1.0.8802.1.1.2.1.4.1.1.5.0.1.1 = STRING: "BADCAB"
.1.0.8802.1.1.2.1.4.1.1.5.700.2.0 = Hex-STRING: 02 00 00 00
00 03
.1.0.8802.1.1.2.1.4.1.1.6.0.1.1 = INTEGER: 3
.1.0.8802.1.1.2.1.4.1.1.6.700.2.0 = INTEGER: 5
.1.0.8802.1.1.2.1.4.1.1.7.0.1.1 = Hex-STRING: 02 00 00 00 01 02
.1.0.8802.1.1.2.1.4.1.1.7.700.2.0 = STRING: "swp1s0"
.1.0.8802.1.1.2.1.4.1.1.8.0.1.1 = STRING: "rail0"
.1.0.8802.1.1.2.1.4.1.1.9.0.1.1 = STRING: "gpu01"
.1.0.8802.1.1.2.1.4.1.1.9.700.2.0 = STRING: "spine01"
SNMPv2-MIB::sysUpTime.0 = Timeticks: (1700) 0:00:17.00
SNMPv2-MIB::sysName.0 = STRING: leaf01
IF-MIB::ifDescr.1 = STRING: swp12
IF-MIB::ifDescr.2 = STRING: swp1
IF-MIB::ifMtu.2 = INTEGER: 9216
IF-MIB::ifOperStatus.1 = INTEGER: lowerLayerDown(7)
IF-MIB::ifOperStatus.2 = INTEGER: up(1)
IF-MIB::ifInErrors.2 = Counter32: 12
IF-MIB::ifHighSpeed.2 = Gauge32: 400000
IF-MIB::ifHighSpeed.2 = No more variables left in this MIB View (It is past the end of the MIB tree)
`

func parse(text string) (*snapshot.Reading, error) {
	in := fact.Input{Text: text}
	for _, f := range Formats(platform.All()) {
		if f.Recognise(in) {
			readings, err := f.Parse(in)
			if err != nil {
				return nil, err
			}
			return readings[0], nil
		}
	}
	return nil, fmt.Errorf("not recognised: %.40q", text)
}

func mustParse(t testing.TB, text string) *snapshot.Reading {
	t.Helper()
	reading, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

func leafRecords() string {
	l := loader{walk: newWalk()}
	scanWalk(leafWalk, &l)
	return string(l.Records())
}

// cables lists the LLDP neighbours as the corpus's labels do.
func cables(reading *snapshot.Reading) []string {
	var rows []string
	for _, n := range reading.Neighbors {
		if n.Learned == snapshot.ByLLDP {
			rows = append(rows, strings.Join([]string{n.LocalPort, n.SystemName, n.PortID, n.ChassisID}, "\t"))
		}
	}
	slices.Sort(rows)
	return rows
}

func TestAWalkAndItsRecordingGiveTheSameFacts(t *testing.T) {
	for _, text := range []string{leafWalk, leafRecords()} {
		facttest.Check(t, mustParse(t, text), `
			name=leaf01; system.uptime_seconds=17; ids.0.value=02:00:00:00:00:01; tables.neighbors.state=complete; tables.ports.state=complete
			swp1> oper=up; speed_mbps=400000; mtu=9216; counters.rx_errors.value=12; counters.rx_errors.bits=32; counters.crc_errors=
			swp12> oper=down; speed_mbps=; counters=
			swp1< system_name=gpu01; chassis_id=42:41:44:43:41:42; port_id=02:00:00:00:01:02; port_description=rail0; age_seconds=
			swp12< system_name=spine01; chassis_id=02:00:00:00:00:03; port_id=swp1s0; age_seconds=10`)
	}
}

// A cut walk may give fewer neighbours, but no other ones, and then never a complete table.
func checkCut(t *testing.T, text string, step int) {
	t.Helper()
	full := mustParse(t, text)
	whole := cables(full)
	// Where ifName is lost, a port goes by its ifDescr or its Junos unit.
	names := map[string]string{}
	for _, port := range full.Ports {
		names[port.Name+".0"] = port.Name
		if port.Detail != nil && len(port.Detail.Aliases) > 0 {
			names[port.Detail.Aliases[0]] = port.Name
		}
	}
	for end := 0; end < len(text); end += step {
		reading, err := parse(text[:end])
		if err != nil {
			continue
		}
		for i, n := range reading.Neighbors {
			if name := names[n.LocalPort]; name != "" {
				reading.Neighbors[i].LocalPort = name
			}
		}
		got := cables(reading)
		if reading.Tables.Neighbors.State == snapshot.Complete && len(got) < len(whole) {
			t.Fatalf("cut at %d, a complete table has %d of %d neighbours", end, len(got), len(whole))
		}
		for _, row := range got {
			if !slices.Contains(whole, row) {
				t.Fatalf("cut at %d, the neighbour %q is new", end, row)
			}
		}
	}
}

func TestCutAtAnyByte(t *testing.T) {
	checkCut(t, leafWalk, 1)
	checkCut(t, leafRecords(), 1)
}

func TestCorpusNeighbours(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(facttest.CorpusFolder(t), "snmp", "*.*[ck]"))
	if len(files) == 0 {
		t.Fatal("the corpus has no walk")
	}
	// The labels keep a device's placeholders and Junos's units, and write stray bytes as escapes.
	plain := func(row string) string {
		cells := strings.Split(strings.ReplaceAll(row, "Not Advertised", ""), "\t")
		cells[0] = strings.TrimSuffix(cells[0], ".0")
		for i, cell := range cells {
			if strings.Contains(cell, `\x`) || strings.ToValidUTF8(cell, "") != cell {
				cells[i] = "?"
			}
		}
		return strings.Join(cells, "\t")
	}
	for _, file := range files {
		name := filepath.Base(file)
		t.Run(name, func(t *testing.T) {
			text := facttest.Corpus(t, "snmp/"+name)
			labels := facttest.Corpus(t, "snmp/"+strings.TrimSuffix(name, filepath.Ext(name))+".want.tsv")
			want, got := strings.Split(strings.TrimRight(labels, "\n"), "\n")[1:], append([]string{}, cables(mustParse(t, text))...)
			for _, rows := range [][]string{want, got} {
				for i := range rows {
					rows[i] = plain(rows[i])
				}
				slices.Sort(rows)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if !testing.Short() {
				checkCut(t, text, len(text)/20+1)
			}
		})
	}
}

func FuzzWalk(f *testing.F) {
	f.Add(leafWalk)
	f.Add(leafRecords())
	f.Add(vendorRecords)
	f.Fuzz(func(t *testing.T, text string) {
		reading, err := parse(text)
		if err != nil {
			return
		}
		for _, n := range reading.Neighbors {
			if n.LocalPort == "" {
				t.Errorf("a neighbour has no local port: %+v", n)
			}
		}
		if _, err := json.Marshal(reading); err != nil {
			t.Errorf("the reading cannot be saved: %v", err)
		}
	})
}

func TestNoNeighboursIsUnprovenWhileAnotherMIBIsCut(t *testing.T) {
	local := "1.0.8802.1.1.2.1.3.2.0|4x|020000000001\n1.3.6.1.2.1.2.2.1.2.1|4|swp1\n"
	facttest.Check(t, mustParse(t, local+endComment+"\n"), "tables.neighbors.state=complete")
	cut := cutComment + string(lldpV2Neighbors.columns()[0]) + "\n"
	facttest.Check(t, mustParse(t, local+cut+endComment+"\n"), "tables.neighbors.state=partial")
}

func TestAnIfSpeedThatOverflowedIsUnknown(t *testing.T) {
	for speed, want := range map[string]string{"1000000000": "1000", "4294967295": "", "4294967294": "", "2147483647": "", "1410065408": ""} {
		facttest.Check(t, mustParse(t, "1.3.6.1.2.1.2.2.1.2.1|4|swp1\n1.3.6.1.2.1.2.2.1.5.1|66|"+speed+"\n"), "swp1> speed_mbps="+want)
	}
}

func TestAWalkThatBrokeOffIsNotMendedByTheNext(t *testing.T) {
	lldp, ports, _ := strings.Cut(leafWalk, "SNMPv2-MIB::sysUpTime")
	facttest.Check(t, mustParse(t, "IF-MIB::ifDescr.1 = STRING: swp12\n"+lldp), "tables.ports.state=partial")
	half, _, _ := strings.Cut(lldp, ".1.0.8802.1.1.2.1.4.1.1.7.700")
	facttest.Check(t, mustParse(t, half+"Timeout: No Response from 192.0.2.1\nSNMPv2-MIB::sysUpTime"+ports),
		"tables.neighbors.state=partial; tables.ports.state=complete")
}

func TestAWalkThatStopsInAColumnHasLostFacts(t *testing.T) {
	const start = `IF-MIB::ifDescr.9 = STRING: swp1
IF-MIB::ifDescr.10 = STRING: swp2
IF-MIB::ifOperStatus.9 = INTEGER: up(1)
IF-MIB::ifOperStatus.10 = INTEGER: up(1)
IF-MIB::ifInErrors.9 = Counter32: 0
`
	for rest, want := range map[string]bool{
		"": true, "IF-MIB::ifInErr": true, "IF-MIB::ifInErrors.10 = Counter32: 7\n": false, "IF-MIB::ifInErrors.10 = Counter32: 7": false,
		"IF-MIB::ifInErrors.9 = No more variables left in this MIB View\n": false,
	} {
		if got := mustParse(t, start+rest).Tables.Ports.Failure.LosesFacts(); got != want {
			t.Errorf("ending in %q: loses facts %v, want %v", rest, got, want)
		}
	}
}
