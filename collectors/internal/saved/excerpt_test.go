package saved

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

const eosNeighbors = `Last table change time   : 0:12:33 ago
Number of table inserts  : 33

Port       Neighbor Device ID             Neighbor Port ID           TTL
Et1        gpu01                          rail0                      120
Et2        gpu02                          rail0                      120
`

const walk = `.1.3.6.1.2.1.1.5.0 = STRING: "leaf01"
.1.3.6.1.2.1.2.2.1.2.1 = STRING: "swp1"
.1.3.6.1.2.1.2.2.1.8.1 = INTEGER: 1
.1.3.6.1.2.1.25.4.2.1.5.7 = STRING: "MARKER"
.1.3.6.1.6.3.18.1.1.1.2.1 = STRING: "MARKER"
`

const tree = `{"openconfig-interfaces:interfaces":{"interface":[{"name":"swp1","state":{"oper-status":"UP"}}]},` +
	`"openconfig-system:system":{"aaa":{"users":[{"name":"ops","password":"MARKER"}]}}}` + "\n"

const updates = `[{"source":"leaf01","timestamp":1,"updates":[
{"Path":"interfaces/interface[name=swp1]/state/oper-status","values":{"interfaces/interface/state/oper-status":"UP"}},
{"Path":"snmp/community[name=MARKER]/access","values":{"snmp/community/access":"ro"}}]}]
`

func TestOnlyWhatGaveFactsIsKeptOrQuoted(t *testing.T) {
	const prompt = "ops@leaf01:~$ "
	for name, c := range map[string]struct{ text, kept string }{
		"other commands": {
			prompt + "mysql -pMARKER\nMARKER\n" + prompt + "sudo lldpctl -f keyvalue\n" + lldp("a") + prompt,
			"leaf01# sudo lldpctl -f keyvalue\nlldp.swp1.",
		},
		"on the same line":   {prompt + "lldpctl -f keyvalue # MARKER\n" + lldp("a") + prompt, "# lldpctl -f keyvalue …\n"},
		"before the command": {prompt + "echo MARKER | sudo -S lldpctl -f keyvalue\n" + lldp("a") + prompt, "chassis.name=a"},
		"typed too early":    {prompt + "lldpctl -f keyvalue\n" + strings.Replace(lldp("a"), "\n", "\nMARKER\n", 1) + prompt, "name=a"},
		"unknown prompt":     {lldp("a") + "➜  ~ redis-cli -a MARKER\nOK\n", "chassis.name=a"},
		"repeated in error":  {prompt + "MARKER lldpctl\n-bash: MARKER: command not found\n" + prompt, ""},
		"error with no fact": {prompt + "login MARKER | grep error:\n" + prompt, ""},
		"configuration": {
			"leaf01#sh run\nsnmp-server community MARKER ro\nleaf01#sh lldp nei\n" + eosNeighbors + "leaf01#", "leaf01# sh lldp nei\n",
		},
		"two commands in one": {
			"leaf01#show lldp neighbors ; show run\n" + eosNeighbors + "tacacs-server key MARKER\nMARKER\nleaf01#", "gpu02",
		},
		"a walk": {"ops@jump:~$ snmpwalk -v2c -c MARKER leaf01\n" + walk + "ops@jump:~$ ", "jump# snmpwalk …\n.1.3.6.1.2.1.1.5.0"},
		"a table": {
			"Exported with MARKER\nDevice;Local Port;BMC login;Remote Port\nleaf01;swp1;MARKER;rail0\n", "Remote Port\nleaf01,swp1,rail0\n",
		},
		"a tree":       {tree, `"oper-status": "UP"`},
		"gNMI updates": {updates, "interface[name=swp1]"},
	} {
		t.Run(name, func(t *testing.T) {
			var kept string
			var sum [sha256.Size]byte
			keep := func(_ string, whole [sha256.Size]byte, parts []byte) { sum, kept = whole, string(parts) }
			got := read(t, files{"leaf01.log": c.text}.write(t), Options{Excerpt: keep})
			said := fmt.Sprint(got.Warnings)
			for _, reading := range got.Readings {
				if failure := reading.Tables.Neighbors.Failure; failure != nil {
					said += failure.Message.String()
				}
			}
			if strings.Contains(kept+said, "MARKER") || !strings.Contains(kept, c.kept) {
				t.Errorf("kept %q, want %q in it; said %s", kept, c.kept, said)
			}
			if sum != sha256.Sum256([]byte(c.text)) {
				t.Error("the checksum is not that of the whole file")
			}
		})
	}
}
