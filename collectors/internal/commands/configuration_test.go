package commands

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/platform"
)

// cfggen gives the table that it is asked for. Asked in any other way, it gives the community too.
const cfggen = `#!/bin/sh
case "$*" in
"-d --var-json PORT_QOS_MAP") echo '{"Ethernet0": {"dscp_to_tc_map": "A", "pfc_enable": "3"}}';;
"-d --var-json DSCP_TO_TC_MAP") echo '{"A": {"26": "3"}}';;
"-d --var-json QUEUE" | "-d --var-json WRED_PROFILE" | "-d --var-json TC_TO_"*) ;;
*) echo '{"SNMP_COMMUNITY": {"planted-community": {"TYPE": "RO"}}}';;
esac
`

func TestOnlyTheQoSTablesOfSONiCAreFetched(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no /bin/sh")
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "sonic-cfggen"), []byte(cfggen), 0o700); err != nil {
		t.Fatal(err)
	}
	sonic := *platform.Named("sonic")
	sonic.Commands = nil
	for _, c := range platform.Named("sonic").Commands {
		if fact.HasAny(c.Run, "sonic-cfggen", "config_db", "runningconfiguration") {
			sonic.Commands = append(sonic.Commands, c)
		}
	}
	v := Visit{Platform: &sonic, Tables: fact.AllTables}
	err := v.RunShell(func(script string) (string, string, error) {
		shell := exec.CommandContext(t.Context(), "/bin/sh")
		shell.Stdin, shell.Env = strings.NewReader(script), []string{"PATH=" + folder}
		output, err := shell.Output()
		return string(output), "", err
	})
	if err != nil {
		t.Fatal(err)
	}
	reading, _, err := v.Reading(nil)
	if err != nil {
		t.Fatal(err)
	}
	facttest.Check(t, reading, "Ethernet0> detail.qos.trust=dscp; detail.pfc.priorities=[3]; detail.ecn.on=false")
	if raw := string(v.Log("tor1")); strings.Contains(raw, "planted") || !strings.Contains(raw, "pfc_enable") {
		t.Errorf("the raw capture is:\n%s", raw)
	}
}
