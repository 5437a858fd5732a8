package sim

import (
	"slices"
	"strings"
)

// Every simulated port carries DSCP 26 without loss in priority 3, and has ECN on for every priority.

func (b *linuxBox) dcb(args []string) (string, bool) {
	if len(args) == 0 || b.port(args[len(args)-1]) == nil {
		return "", false
	}
	if slices.Contains(args, "pfc") {
		return "pfc-cap 8 macsec-bypass off delay 7\nprio-pfc 0:off 1:off 2:off 3:on 4:off 5:off 6:off 7:off\n", true
	}
	return "dscp-prio 26:3 48:6\n", true
}

// ecnFolders lists the folders in which a port's driver keeps its ECN switches.
var ecnFolders = map[string][]string{
	"ecn":         {"roce_np", "roce_rp"},
	"ecn/roce_np": {"enable"}, "ecn/roce_np/enable": priorityFiles,
	"ecn/roce_rp": {"enable"}, "ecn/roce_rp/enable": priorityFiles,
}

var priorityFiles = strings.Split("01234567", "")

func isECNSwitch(file string) bool {
	folder, priority, _ := strings.Cut(file, "/enable/")
	return ecnFolders[folder+"/enable"] != nil && slices.Contains(priorityFiles, priority)
}
