package infiniband

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func forwardingIn(t *testing.T, text string) (tables []snapshot.ForwardingTable, cut bool) {
	t.Helper()
	in := fact.Input{Text: text}
	readings, err := ForwardingTables.Parse(in)
	if err != nil || !ForwardingTables.Recognise(in) {
		t.Fatalf("not read: %v", err)
	}
	return readings[0].Fabric.Forwarding, readings[0].Tables.Ports.Failure != nil
}

func TestForwardingTablesInEachLayout(t *testing.T) {
	const heading = "Unicast lids [0x0-0xa] of switch DR path slid 0; dlid 0; 0,1 guid 0x00000000000000ab (MF0;leaf7:MQM9700/U1):\n"
	ports := []byte{0, 0, 17, 0, 0, 0, 0, 0, 0, 0, 8}
	for _, c := range []struct {
		text, name string
		cut        bool
	}{
		{heading + "  Lid  Out   Destination\n       Port     Info \n" +
			"0x0002 017 \n0x0003 255 \n0x000a 008 \n2 valid lids dumped \n", "leaf7", false},
		{"Unicast lids [0-10] of switch Lid 1 guid 0x00000000000000ab ('leaf7'):\n" +
			"0x0002 017 # x\n0x000a 008 # y\n10 lids dumped\n", "leaf7", false},
		{"osm_ucast_mgr_dump_ucast_routes: Switch 0x00000000000000ab\nLID    : Port : Hops : Optimal\n" +
			"0x0002 : 017  : 01   : yes\n0x0003 : UNREACHABLE\n0x000A : 008  : 03   : yes\n", "", false},
		{heading + "0x0002 017 \n0x000a 008 \n0x000b 01", "leaf7", true},
	} {
		tables, cut := forwardingIn(t, c.text)
		want := []snapshot.ForwardingTable{{GUID: "0x00000000000000ab", Name: c.name, Ports: ports}}
		if diff := cmp.Diff(want, tables); diff != "" || cut != c.cut {
			t.Errorf("%q: cut is %v\n%s", c.text, cut, diff)
		}
	}
}

func TestForwardingTablesOfTheCorpus(t *testing.T) {
	for _, c := range []struct {
		file        string
		tables, lid int
		port        byte
	}{
		{"simulated-dump_fts-n.txt", 8, 3, 35},
		{"simulated-opensm-lfts.dump", 2, 2, 18},
		{"ibdm-osm.fdbs", 4, 3, 8},
		{"plafrim/ibroute-56.txt", 1, 0x8f, 5},
	} {
		text, err := os.ReadFile(filepath.Join("../../../../../shared/corpus/traffic/lft", c.file))
		if os.IsNotExist(err) {
			t.Skip("no corpus")
		}
		tables, cut := forwardingIn(t, string(text))
		if len(tables) != c.tables || tables[0].Ports[c.lid] != c.port || cut {
			t.Errorf("%s: %d tables, port %d, cut is %v", c.file, len(tables), tables[0].Ports[c.lid], cut)
		}
	}
}
