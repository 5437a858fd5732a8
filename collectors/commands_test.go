package collectors_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"github.com/railcheck/railcheck/collectors"
)

// readOnly is every program that a shell is asked to run, with the arguments that make it only read.
// The CLIs' commands have their own test, beside their parsers.
var readOnly = []string{
	"[ ", "break", "continue", "cd -P ", "echo ", "read -r ", "set -- ", "true", "grep -", "cat /etc/hccn.conf",
	"ip -j -d -s -s address show", "bridge -j fdb show", "lldpctl -f json0", "lldpcli -f json0 show ", "docker exec lldp lldpcli -f json0 show ",
	`ethtool "$p"`, `ethtool -I --show-fec "$p"`, `ethtool --show-fec "$p"`, `ethtool -S "$p"`, `ethtool -m "$p"`, `mlxlink -d "$p" -m -c --json`,
	"lspci -D -vvv -d ::0604", "nvidia-smi --query-gpu=", "nvidia-smi topo -m", "rocm-smi --showtopo --showbus", "npu-smi info",
	`/usr/local/Ascend/driver/tools/hccn_tool -i "$i" "-$o" -g`, "nv show ", "show ",
	"nvidia-smi -q", "nvidia-imex-ctl -N",
	"printf '", `dcb pfc show dev "$p"`, `dcb -N app show dev "$p"`, `mlnx_qos -i "$p"`, `sonic-cfggen -d --var-json "$t"`,
	"niccli --list_devices", `niccli -dev "$i" get_qos`, `niccli -dev "$i" getqos`, `niccli --dev "$i" qos --ets --show`,
}

func TestShellCommandsOnlyReadAndTheManualHasTheirSudoersLines(t *testing.T) {
	manual, err := os.ReadFile("../docs/access.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, platform := range []string{"linux", "cumulus", "sonic"} {
		lines, err := collectors.Commands(platform, true)
		if err != nil || len(lines) == 0 {
			t.Fatal(err)
		}
		text := strings.Join(lines, "\n")
		script, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(text), platform)
		if err != nil {
			t.Fatal(err)
		}
		source := func(from, to syntax.Node) string { return text[from.Pos().Offset():to.End().Offset()] }
		syntax.Walk(script, func(node syntax.Node) bool {
			if to, ok := node.(*syntax.Redirect); ok && to.Op != syntax.RdrIn && to.Op != syntax.DplOut && source(to.Word, to) != "/dev/null" {
				t.Errorf("%s writes to %s", platform, source(to.Word, to))
			}
			if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
				command, asRoot := strings.CutPrefix(source(call.Args[0], call), "sudo -n ")
				if !slices.ContainsFunc(readOnly, func(start string) bool { return strings.HasPrefix(command, start) }) {
					t.Errorf("%s runs %q, which is not known to only read", platform, command)
				}
				if program, _, _ := strings.Cut(command, " "); asRoot && !strings.Contains(string(manual), "/"+strings.TrimPrefix(program, "/")+" ") {
					t.Errorf("docs/access.md has no sudoers line for %q", command)
				}
			}
			return true
		})
	}
}
