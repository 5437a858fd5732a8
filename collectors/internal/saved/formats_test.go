package saved

import (
	"fmt"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/internal/textfile"
)

func TestEverySourceKeepsAsManyMACsOfAPort(t *testing.T) {
	for learned, kept := range map[int]int{1: 1, 5: 5, 8: 8, 9: 0} {
		eos := "Mac Address Table\nVlan    Mac Address       Type        Ports      Moves   Last Move\n"
		sonic := "  No.    Vlan  MacAddress         Port        Type\n-----  ------  -----------------  ----------  -------\n"
		bridge := ""
		for i := range learned {
			eos += fmt.Sprintf("  10    0200.0000.010%d    DYNAMIC     Et1        1       0:01:02 ago\n", i)
			sonic += fmt.Sprintf("    1      10  02:00:00:00:01:0%d  Ethernet0   Dynamic\n", i)
			bridge += fmt.Sprintf("02:00:00:00:01:0%d dev swp1 vlan 10 master br0\n", i)
		}
		got := read(t, files{"a1.txt": eos, "b1.txt": sonic, "c1.txt": bridge}.write(t), Options{})
		if len(got.Readings) != 3 {
			t.Fatalf("%d readings, warnings %v", len(got.Readings), got.Warnings)
		}
		for _, reading := range got.Readings {
			if len(reading.Neighbors) != kept {
				t.Errorf("%s keeps %d of %d, want %d", reading.Source.Format, len(reading.Neighbors), learned, kept)
			}
		}
	}
}

const eth0 = `[{"ifindex":2,"ifname":"eth0","flags":["UP","LOWER_UP"],"mtu":1500,"operstate":"UP","link_type":"ether"}]` + "\n"

func TestEth0IsForManagementOnlyWhereTheOutputShowsASwitch(t *testing.T) {
	const system = `{"system-mac": "02:00:00:00:00:01", "serial-number": "X1"}` + "\n"
	folder := files{
		"gpu01.json": eth0,
		"leaf01.log": "ops@leaf01:~$ ip -j link\n" + eth0 + "ops@leaf01:~$ nv show platform -o json\n" + system + "ops@leaf01:~$ ",
	}.write(t)
	got := read(t, folder, Options{Platform: platform.Named("cumulus")})
	facttest.Check(t, got.Readings[0], "eth0> detail.management=")
	facttest.Check(t, got.Readings[1], "eth0> detail.management=true")
}

func TestAWalkIsNotOfTheHostThatRanIt(t *testing.T) {
	const walk = ".1.3.6.1.2.1.1.5.0 = STRING: leaf01\n.1.3.6.1.2.1.31.1.1.1.1.1 = STRING: swp1\n"
	log := "ops@jump01:~$ snmpwalk -On leaf01\n" + walk + "ops@jump01:~$ lldpctl -f keyvalue\n" + lldp("a") + "ops@jump01:~$ "
	want(t, read(t, files{"jump01.log": log}.write(t), Options{}), "/leaf01 jump01/jump01>a", "LLDP is not available")
}

func TestTheEncodingReachesFilesAndMembersNames(t *testing.T) {
	western, err := textfile.ParseEncoding("windows-1252")
	if err != nil {
		t.Fatal(err)
	}
	folder := files{"a.zip": files{"k\xf6ln1.txt": lldp("Gr\xf6\xdfe")}.zip(), "leaf02.txt": lldp("Größe")}.write(t)
	got := read(t, folder, Options{Encoding: western})
	want(t, got, "köln1/>Größe leaf02/>Größe")
	if len(got.Recoded) != 1 || !strings.HasSuffix(got.Recoded[0], "a.zip/köln1.txt") {
		t.Errorf("recoded %q", got.Recoded)
	}
	want(t, read(t, files{"leaf01.txt": lldp("\x99C\xb7\xbfA")}.write(t), Options{}), "leaf01/>機房A")
}

func TestASuppliedTableThatIsBroken(t *testing.T) {
	const header = "device,local_port,remote_system,remote_port\n"
	got := read(t, files{
		"a.csv": header + "leaf01,swp1,gpu01,rail0\nleaf01,swp2,gpu",
		"b.csv": header + "leaf01,\"swp1,gpu01,rail0\n",
	}.write(t), Options{})
	want(t, got, "leaf01/>gpu01 /", "a.csv: ", "b.csv: row 2")
	facttest.Check(t, got.Readings[0], "tables.neighbors.failure.cause=cut-short")
}
