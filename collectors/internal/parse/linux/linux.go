// Package linux reads the output of the tools that Linux hosts and Linux-based switches share:
// lldpd, iproute2, ethtool, mlxlink and sysfs.
package linux

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Formats lists the layouts, the commonest first.
var Formats = []fact.Format{
	{Name: "lldpctl-keyvalue", Recognise: isKeyValue, Parse: parseKeyValue},
	{Name: "ip-json", Recognise: isIPJSON, Parse: ParseIPJSON},
	{Name: "lldpctl-json", Recognise: isLLDPJSON, Parse: ParseLLDPJSON},
	{Name: "lldpctl-xml", Recognise: isLLDPXML, Parse: parseLLDPXML},
	{Name: "lldpctl", Recognise: isLLDPPlain, Parse: ParseLLDPPlain},
	{Name: "ethtool", Recognise: isEthtool, Parse: ParseEthtool},
	{Name: "ip", Recognise: isIPText, Parse: parseIPText},
	{Name: "bridge-fdb", Recognise: isFDB, Parse: ParseFDB},
	{Name: "mlxlink", Recognise: isMlxlink, Parse: ParseMlxlink},
	{Name: "sysfs", Recognise: isSysfs, Parse: ParseSysfs},
	{Name: "hostname", Recognise: isHostname, Parse: parseHostname},
}

// headerBytes is what a Linux MTU counts of the Ethernet header. All ports share it.
var headerBytes = 0

// head is as much of a text as recognising it may look at.
func head(text string, size int) string {
	text = strings.TrimLeft(text, " \t\n")
	return text[:min(len(text), size)]
}

// field splits "key : value" at its first colon.
func field(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	return strings.TrimSpace(key), strings.TrimSpace(value), ok
}

func integer(s string) int {
	n, err := strconv.Atoi(s)
	if err != nil || n < 0 {
		return 0
	}
	return n
}

// mac skips the work of rewriting an address that is already spelled our way, as nearly all are.
func mac(s string) (string, bool) {
	if len(s) != len("02:00:00:00:00:0a") {
		return fact.ParseMAC(s)
	}
	for i := range len(s) {
		fits := isLowerHex(s[i])
		if i%3 == 2 {
			fits = s[i] == ':'
		}
		if !fits {
			return fact.ParseMAC(s)
		}
	}
	return s, true
}

func isLowerHex(c byte) bool { return c >= '0' && c <= '9' || c >= 'a' && c <= 'f' }

func status(up bool) snapshot.Status {
	if up {
		return snapshot.Up
	}
	return snapshot.Down
}

// Priorities reads a list of PFC priorities or traffic classes, such as "3,4".
func Priorities(list string) []int {
	var priorities []int
	for word := range strings.SplitSeq(list, ",") {
		if n, err := strconv.Atoi(strings.TrimSpace(word)); err == nil && n >= 0 && n < 16 {
			priorities = append(priorities, n)
		}
	}
	return priorities
}

// TakesNoCable knows a virtual interface by its name.
func TakesNoCable(name string) bool { return takesNoCable(name, "", "") }
