package saved

import (
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
)

var dumpOf = map[string]string{
	"ibstat": "CA 'mlx5_2'\n\tCA type: MT4129\n\tPort 1:\n\t\tState: Initializing\n\t\tPhysical state: LinkUp\n\t\tRate: 400\n",
	"iblinkinfo": "Switch 0x0000000000000b01 fir-leaf:\n" +
		"   3    1[  ] ==( 4X 106.25 Gbps Active/  LinkUp)==>   11    1[  ] \"fir02 mlx5_0\" ( )\n",
	"ibqueryerrors":    "Errors for 0xb01 \"fir-leaf\"\n   GUID 0xb01 port 1: [SymbolErrorCounter == 9]\n\n## Summary: 2 nodes checked\n",
	"lldpctl-keyvalue": lldp("leaf01"),
	"ethtool":          "port eth3\nNIC statistics:\n     frames_rx_bad_fcs: 12\n",
	"ip": "2: eth3: <BROADCAST,UP,LOWER_UP> mtu 9000 state UP\n    link/ether 02:00:00:00:00:01 brd ff:ff:ff:ff:ff:ff\n" +
		"    RX: bytes packets errors dropped missed mcast\n    9 1 0 0 0 0\n" +
		"    RX errors: length crc frame fifo overrun\n    0 0 0 0 0\n",
}

func formatsIn(got Result) []string {
	var formats []string
	for _, r := range got.Readings {
		formats = append(formats, r.Source.Format)
	}
	return slices.Compact(slices.Sorted(slices.Values(formats)))
}

func TestEveryDumpOfAFileIsRead(t *testing.T) {
	for first, a := range dumpOf {
		for second, b := range dumpOf {
			got := formatsIn(read(t, files{"fir01.txt": a + b}.write(t), Options{}))
			if first != second && !slices.Equal(got, slices.Sorted(slices.Values([]string{first, second}))) {
				t.Errorf("%s and then %s were read as %v", first, second, got)
			}
		}
	}
}

func TestOneCommandLineMayRunTwoTools(t *testing.T) {
	log := "root@fir01:~# ibstat; iblinkinfo\n" + dumpOf["ibstat"] + dumpOf["iblinkinfo"] + "root@fir01:~# \n"
	got := read(t, files{"fir01.log": log}.write(t), Options{})
	if formats := formatsIn(got); !slices.Equal(formats, []string{"iblinkinfo", "terminal-log"}) {
		t.Fatalf("read as %v", formats)
	}
	facttest.Check(t, got.Readings[len(got.Readings)-1], "mlx5_2> oper=up; logical=initialize")
}

func TestASwitchsOutputsWithNoPromptBetween(t *testing.T) {
	neighbours := "Local Interface         Exptime(s) Neighbor Interface      Neighbor Device\n" + strings.Repeat("-", 79) + "\n" +
		strings.Repeat("100GE1/0/7                    101  100GE1/0/2              spine02\n", 200)
	ports := "100GE1/0/7 current state : UP\nLine protocol current state : UP\nSpeed : 40000,   Loopback: NONE\n\n"
	for _, text := range []string{neighbours + ports, ports + neighbours} {
		got := formatsIn(read(t, files{"leaf02.txt": text}.write(t), Options{}))
		if !slices.Equal(got, []string{"huawei-interface", "huawei-lldp-brief"}) {
			t.Errorf("read as %v", got)
		}
	}
}

func TestTheKernelsZeroHidesNoDriversCount(t *testing.T) {
	ip := "root@fir01:~# ip -s -s link\n" + dumpOf["ip"]
	ethtool := "root@fir01:~# ethtool -S eth3\n" + dumpOf["ethtool"]
	for _, log := range []string{ip + ethtool, ethtool + ip} {
		got := read(t, files{"fir01.log": log + "root@fir01:~# \n"}.write(t), Options{})
		facttest.Check(t, got.Readings[0], "eth3> mtu=9000; counters.crc_errors.value=12")
	}
}
