package linux

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/format"
)

const portPattern = `(?:(?:eth|swp|ib|em|rail|bond|mgmt|net|rdma|roce|p|Ethernet)\d[a-z0-9]*|(?:en|ib)[opsxP]\d[a-zA-Z0-9]*|mlx\d_(?:bond_)?\d+)`

var (
	portName   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + portPattern + `$`) })
	portInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[-_. ])(` + portPattern + `)(?:[-_. ]|$)`) })
)

func looksLikePort(word string) bool { return portName().MatchString(word) }

// PortAskedAbout finds the port of an output that does not name it: in the command, else in the file's name.
func PortAskedAbout(in format.Input) string {
	command, _, _ := strings.Cut(in.Command, "|")
	words := strings.Fields(command)
	if strings.Contains(command, "$") {
		return ""
	}
	for _, flag := range []string{"-S", "--statistics", "-m", "--module-info", "--dump-module-eeprom"} {
		if name := after(words, flag); strings.Contains(command, "ethtool") && name != "" && name[0] != '-' {
			return name
		}
	}
	if device := after(words, "-d"); device != "" && strings.Contains(command, "link") {
		return device
	}
	if i := slices.IndexFunc(words, looksLikePort); i >= 0 {
		return words[i]
	}
	if found := portInName().FindAllStringSubmatch(in.File, -1); found != nil && in.Command == "" {
		return found[len(found)-1][1]
	}
	return ""
}

// headingPort reads the line that a loop echoes before each port's output: "eth0", "== eth0 ==" or "# ethtool -S eth0".
func headingPort(line string) string {
	if line == "" || line[0] == ' ' || line[0] == '\t' {
		return ""
	}
	words := strings.Fields(strings.Trim(line, "=#-*[]<>:+$ \n"))
	switch {
	case len(words) == 2 && words[0] == "port":
		return words[1]
	case len(words) > 1 && slices.Contains([]string{"ethtool", "mlxlink", "sudo"}, words[0]):
		return PortAskedAbout(format.Input{Command: strings.Join(words, " ")})
	case (len(words) == 1 || len(words) == 2) && looksLikePort(words[len(words)-1]):
		return words[len(words)-1]
	}
	return ""
}
