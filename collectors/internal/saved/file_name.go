package saved

import (
	"net/netip"
	"path"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/screen"
)

type wordKind int

const (
	// A device's name may hold any word that is not a command word.
	nameWord wordKind = iota
	// A weak word is part of a command or a format, but is also common in names: "core-link-01".
	weakWord
	// A strong word starts a command.
	strongWord
)

func kindOf(word string) wordKind {
	switch strings.ToLower(word) {
	case "show", "display", "lldp", "lldpctl", "lldpcli", "lldpd", "neighbor", "neighbors", "neighbour", "neighbours",
		"interface", "interfaces", "ethtool", "mlxlink", "iplink", "ipaddr", "fdb", "transceiver", "transceivers", "counters",
		"snmpwalk", "snmpbulkwalk", "snmp", "gnmi", "gnmic", "topo", "lspci", "lstopo", "hwloc", "nvidia", "rocm", "hccn", "smi",
		"ibdev2netdev", "ibstat", "ibstatus", "ibv", "nccl", "sysfs", "hostname", "ibnetdiscover", "iblinkinfo", "perfquery",
		"dmesg", "journalctl":
		return strongWord
	case "txt", "text", "log", "logs", "json", "json0", "xml", "csv",
		"tsv", "out", "output", "raw", "cap", "conf", "keyvalue", "kv",
		"walk", "snmprec", "gz", "tgz", "tar", "zip", "bz2", "dump", "capture", "putty", "session", "typescript", "stdout",
		"ip", "nv", "net", "bridge", "link", "links", "addr", "address", "port", "ports", "detail", "details", "brief", "verbose",
		"information", "info", "list", "table", "status", "state", "stats", "statistics", "errors", "fec", "optics", "module",
		"chassis", "local", "system", "version", "inventory", "platform", "phy", "eeprom", "dom", "flap", "pfc", "histogram",
		"extensive", "diagnostics", "speed", "settings", "all", "rdma",
		"npu", "tool", "devinfo", "pci", "query", "gpu", "subscribe",
		"j", "s", "d", "m", "f", "q", "o", "i", "t", "v", "vv", "vvv", "tv", "nn", "pp", "xxx", "cli", "ssh", "mac", "qos",
		"config", "db", "mlnx", "dcb", "app", "niccli", "roce", "ecn", "pfcwd", "queue", "priority", "wredcounters",
		"commands", "cmd", "networking", "network", "sos", "kern", "kernel", "journal", "syslog", "messages":
		return weakWord
	}
	return nameWord
}

type word struct {
	text  string
	start int
	kind  wordKind
}

func splitWords(name string) []word {
	var words []word
	start := 0
	for i := 0; i <= len(name); i++ {
		if i == len(name) || strings.IndexByte("._- ", name[i]) >= 0 {
			if i > start {
				words = append(words, word{name[start:i], start, kindOf(name[start:i])})
			}
			start = i + 1
		}
	}
	// These are commands only with their next word: "ip-link" is one and "ip-10-0-0-1" is a host.
	for i := range len(words) - 1 {
		switch pair := strings.ToLower(words[i].text + " " + words[i+1].text); pair {
		case "ip link", "ip addr", "ip address", "ip j", "ip s", "ip d", "nv show", "net show",
			"bridge fdb", "rdma link", "npu smi", "npu info":
			words[i].kind = strongWord
		}
	}
	return words
}

var (
	timeStamp = screen.Pattern(`(?:^|[-_. ])20\d\d[-_.]?[01]\d[-_.]?[0-3]\d` +
		`(?:[-_.T ]?[0-2]\d[-_.:]?[0-5]\d(?:[-_.:]?[0-5]\d)?Z?)?(?:[-_. ]|$)`)
	portWord = screen.Pattern(`^(?:(?:eth|swp|ib|rail|bond|Ethernet|mlx)\d[a-z0-9]*|(?:en|ib)[opsP]\d\w*)$`)
)

// deviceInFileName is a file's name less its format and command words. It is empty if nothing else is there.
func deviceInFileName(name string) string {
	if strings.Contains(name, "20") {
		name = timeStamp().ReplaceAllString(name, ".")
	}
	words := withoutExtensions(name, splitWords(name))
	named := false
	for i, w := range words {
		if w.kind == strongWord && named {
			return span(name, words[:i])
		}
		if w.kind == strongWord {
			return afterCommand(name, words[i:])
		}
		if w.kind == nameWord && (i > 0 || !startsWithSerialNumber(words)) {
			named = true
		}
	}
	if !named {
		return ""
	}
	return span(name, withoutTrailingWeakWords(name, words))
}

// withoutExtensions drops the weak words that follow a dot at the end: ".raw.txt".
func withoutExtensions(name string, words []word) []word {
	for len(words) > 0 {
		last := words[len(words)-1]
		afterDot := last.start == 0 || name[last.start-1] == '.'
		if last.kind != weakWord || !afterDot {
			break
		}
		words = words[:len(words)-1]
	}
	return words
}

// startsWithSerialNumber knows the "01" of "01-lldp". A number alone, or one that starts an address, is a name.
func startsWithSerialNumber(words []word) bool {
	return len(words) > 1 && screen.IsNumber(words[0].text) && !screen.IsNumber(words[1].text)
}

// withoutTrailingWeakWords reads "leaf01-fec" as leaf01. It keeps "core-link", and the "d" of "spine1-d", which is no flag.
func withoutTrailingWeakWords(name string, words []word) []word {
	for {
		last, before := words[len(words)-1], words[:len(words)-1]
		if last.kind != weakWord || len(last.text) <= 2 || !hasDigit(span(name, before)) {
			return words
		}
		words = before
	}
}

// afterCommand finds the device in "lldp_leaf01", and none in "ethtool-S-eth0" or "lldpctl.2".
func afterCommand(name string, words []word) string {
	for i, w := range words {
		rest := span(name, words[i:])
		if _, err := netip.ParseAddr(rest); err == nil {
			return rest
		}
		// "gpu" alone is a word of nvidia-smi's, but "gpu-07" is a host.
		gpuHost := strings.EqualFold(w.text, "gpu") && i+1 < len(words) && words[i+1].kind == nameWord
		ownWord := w.kind == nameWord && !screen.IsNumber(w.text) && !portWord().MatchString(w.text)
		if gpuHost || ownWord {
			return deviceInFileName(rest)
		}
	}
	return ""
}

func span(name string, words []word) string {
	if len(words) == 0 {
		return ""
	}
	last := words[len(words)-1]
	return name[words[0].start : last.start+len(last.text)]
}

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

// deviceFolder is the last folder of a path that is not named for a command, as "lldp" in "leaf01/lldp" is.
func deviceFolder(folders, outer string) string {
	for folders != "." && folders != "/" && folders != "" {
		name := path.Base(folders)
		for _, w := range splitWords(name) {
			if w.kind == nameWord {
				return name
			}
		}
		folders = path.Dir(folders)
	}
	return outer
}
