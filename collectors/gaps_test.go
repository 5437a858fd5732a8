package collectors_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// typed is a terminal log of commands and their outputs, in turn.
func typed(host string, parts ...string) string {
	var log strings.Builder
	for pair := range slices.Chunk(parts, 2) {
		fmt.Fprintf(&log, "root@%s:~# %s\n%s", host, pair[0], pair[1])
	}
	return log.String() + "root@" + host + ":~# "
}

func mlxlink(ber string) string {
	return "\nOperational Info\n----------------\nState : Active\nSpeed : 200G\nWidth : 4x\n\n" +
		"Physical Counters and BER Info\n------------------------------\nRaw Physical BER : " + ber + "\n"
}

// judgeFiles verifies the one cable from oak1 ens6np0 to leaf4 swp9. The host's neighbour is among the files already.
func judgeFiles(t *testing.T, files map[string]string) *report.Report {
	t.Helper()
	folder := t.TempDir()
	files["oak1.lldp.txt"] = "lldp.ens6np0.via=LLDP\nlldp.ens6np0.chassis.name=leaf4\nlldp.ens6np0.port.ifname=swp9\n"
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	evidence, err := collectors.ReadFiles(t.Context(), []string{folder}, collectors.FileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	p := &plan.Plan{Links: []plan.Link{{A: plan.End{Device: "oak1", Port: "ens6np0"}, Z: plan.End{Device: "leaf4", Port: "swp9"}}}}
	p.Devices = []plan.Device{{Name: "oak1", Role: plan.Host}, {Name: "leaf4", Role: plan.Leaf}}
	r, err := verify.Run(p, &snapshot.Snapshot{Readings: evidence.Readings}, verify.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryNameOfAPortLeadsToItsCable(t *testing.T) {
	const (
		names    = "mlx5_4 port 1 ==> ens6np0 (Up)\nmlx5_5 port 1 ==> ens7np0 (Up)\n"
		verbose  = "0000:b1:00.1 mlx5_4 (MT4129 - MCX755106AS) adapter fw 28.39.1002 port 1 (ACTIVE) ==> ens6np0 (Up)\n"
		mstTable = "DEVICE_TYPE  MST  PCI  RDMA  NET  NUMA\n" +
			"ConnectX7(rev:0)  /dev/mst/mt4129_pciconf2.1  b1:00.1  mlx5_4  net-ens6np0  1\n"
		mstList = "/dev/mst/mt4129_pciconf2 - PCI configuration cycles access.\n   domain:bus:dev.fn=0000:b1:00.0 addr.reg=88\n"
		ibstat  = "CA 'mlx5_4'\n\tCA type: MT4129\n\tPort 1:\n\t\tPhysical state: LinkUp\n" +
			"\t\tPort GUID: 0x00005efffe1000a7\n\t\tLink layer: Ethernet\n"
		links = "4: ens6np0: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu 9000 qdisc mq state UP mode DEFAULT\n" +
			"    link/ether 02:00:5e:10:00:a7 brd ff:ff:ff:ff:ff:ff\n    altname enp177s0f1np1\n"
	)
	for device, test := range map[string]struct {
		host  string
		clues []string
	}{
		"-d mlx5_4":                         {"oak1", []string{"ibdev2netdev", names}},
		"-d mlx5_4 -p 1":                    {"oak1", []string{"ibstat", ibstat, "ip link", links}},
		"-d b1:00.1":                        {"oak1", []string{"ibdev2netdev -v", verbose}},
		"--device=0000:B1:00.1":             {"oak1", []string{"ip link", links}},
		"-d /dev/mst/mt4129_pciconf2.1":     {"oak1", []string{"mst status -v", mstTable}},
		"-d mt4129_pciconf2.1":              {"oak1", []string{"mst status", mstList, "ibdev2netdev -v", verbose}},
		"-d /dev/mst/mt53104_pciconf0 -p 9": {host: "leaf4"},
		"-d 01:00.0 --port 9":               {host: "leaf4"},
	} {
		for ber, want := range map[string]report.Verdict{"3E-4": report.Fail, "2E-11": report.Pass} {
			measured := []string{"mlxlink " + device + " -c", mlxlink(ber)}
			for layout, files := range map[string]map[string]string{
				"one log":     {"a.log": typed(test.host, slices.Concat(measured, test.clues)...)},
				"names first": {"a.log": typed(test.host, test.clues...), "b.log": typed(test.host, measured...)},
				"names last":  {"a.log": typed(test.host, measured...), "b.log": typed(test.host, test.clues...)},
			} {
				if r := judgeFiles(t, files); r.Verdict != want {
					t.Errorf("mlxlink %s with a BER of %s, %s: got %s, want %s", device, ber, layout, r.Verdict, want)
				}
			}
		}
	}
}

func TestEvidenceThatWasLostCannotPass(t *testing.T) {
	const (
		names    = "mlx5_4 port 1 ==> ens6np0 (Up)\nmlx5_5 port 1 ==> ens7np0 (Up)\n"
		settings = "Settings for ens6np0:\n\tSpeed: 200000Mb/s\n\tLink detected: yes\n"
		strange  = "Lane  Light\n1     -14.0\n"
	)
	good := typed("oak1", "ibdev2netdev", names, "mlxlink -d mlx5_4 -c", mlxlink("2E-11"))
	before := func(text, mark string) string { return text[:strings.LastIndex(text, mark)] }
	for name, test := range map[string]struct {
		file, text string
		want       report.Verdict
	}{
		"a whole log":            {"a.log", good, report.Pass},
		"a log cut in a line":    {"a.log", before(good, "E-11"), report.Incomplete},
		"a log cut after a line": {"a.log", before(good, "Raw Physical"), report.Incomplete},
		"a log cut at a command": {"a.log", before(good, "\nOperational"), report.Incomplete},
		"one command, pasted":    {"a.log", before(typed("oak1", "ethtool ens6np0", settings), "root@"), report.Pass},
		"a file cut in a line":   {"oak1.mlxlink-ens6np0.txt", before(mlxlink("2E-11"), "E-11"), report.Incomplete},
		"only no line end": {"leaf4.txt", "Local Interface   Exptime(s) Neighbor Interface   Neighbor Device\n" +
			"----------------------------------------------------------------\n" +
			"swp9                     101 ens6np0              oak1\nswp10                    101 ens6np0              oak2", report.Pass},
		"Ctrl-C": {
			"a.log", typed("oak1", "ethtool ens6np0", before(settings, "\tLink")+"^C\n"), report.Incomplete,
		},
		"Ctrl-C, and typed again": {
			"a.log", typed("oak1", "ethtool ens6np0", "Settings for ens6np0:\n^C\n", "ethtool ens6np0", settings), report.Pass,
		},
		"an unknown layout":  {"a.log", typed("leaf4", "sh int transceiver", strange), report.Incomplete},
		"behind sudo":        {"a.log", typed("oak1", "sudo -n /usr/sbin/ethtool -m ens6np0", strange), report.Incomplete},
		"the same in a file": {"leaf4.show-transceiver.txt", strange, report.Incomplete},
		"beside a known one": {"a.log", typed("oak1", "ethtool ens6np0", settings, "ip link", strange), report.Incomplete},
		"of another device":  {"a.log", typed("leaf77", "show interfaces transceiver", strange), report.Pass},
		"a missing tool": {
			"a.log", typed("oak1", "mlxlink -d mlx5_4", "bash: mlxlink: command not found\n"), report.Pass,
		},
		"no module": {"a.log", typed("leaf4", "display transceiver", "The transceiver is absent.\n"), report.Pass},
		"unrelated commands": {"a.log", typed("oak1", "ethtool -k ens6np0", strange, "ethtool -i ens6np0", strange, "clear counters", "",
			"show interfaces trunk", strange, "ip link set ens6np0 up", "", "show ip interface brief", strange,
			"show lldp", strange, "ip link | wc", strange, "man ethtool", strange), report.Pass},
		"a port that joins none": {"a.log", typed("oak1", "mlxlink -d mlx5_4 -c", mlxlink("3E-4")), report.Incomplete},
		"another adapter": {
			"a.log", typed("oak1", "ibdev2netdev", names, "mlxlink -d mlx5_5", mlxlink("3E-4")), report.Pass,
		},
		"a matrix that is cut":   {"oak1.topo.txt", "\tGPU0\tGPU1\tCPU Affinity\nGPU0\t X \tNV4\t0-7\n", report.Incomplete},
		"a snapshot that is cut": {"oak1.json", `{"format":"railcheck-snapshot/1","readings":[{"name":"oak1"`, report.Incomplete},
		"a walk that timed out": {"leaf4.walk", ".1.3.6.1.2.1.2.2.1.2.9 = STRING: swp9\n.1.3.6.1.2.1.2.2.1.8.9 = INTEGER: 1\n" +
			"Timeout: No Response from leaf4\n", report.Incomplete},
		"pdsh cut in a line": {
			"all.txt", "oak1: Settings for ens6np0:\noak1: \tLink detected: yes\noak1: \tSpe", report.Incomplete,
		},
		"ACS lines that are all off": {"oak1.acs.txt", "\t\tACSCtl:\tSrcValid- ReqRedir- CmpltRedir-\n", report.Pass},
		"a note":                     {"notes.txt", "Dear team,\nthe racks are in.\n", report.Pass},
	} {
		if r := judgeFiles(t, map[string]string{test.file: test.text}); r.Verdict != test.want {
			t.Errorf("%s: got %s, want %s; not checked: %v", name, r.Verdict, test.want, r.NotChecked)
		}
	}
}
