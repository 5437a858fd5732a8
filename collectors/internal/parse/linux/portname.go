package linux

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

const portPattern = `(?:(?:eth|swp|ib|em|rail|bond|mgmt|net|rdma|roce|p|Ethernet)\d[a-z0-9]*|` +
	`(?:en|ib)[opsxP]\d[a-zA-Z0-9]*|mlx\d_(?:bond_)?\d+)`

var (
	portName   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + portPattern + `$`) })
	portInName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[-_. ])(` + portPattern + `)(?:[-_. ]|$)`)
	})
)

func looksLikePort(word string) bool { return portName().MatchString(word) }

// PortAskedAbout finds the port of an output that does not name it: in the command, else in the file's name.
func PortAskedAbout(in fact.Input) string {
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
	for _, asked := range [][2]string{{"mlnx_qos", option(words, "-i", "--interface")}, {"dcb ", after(words, "dev")}} {
		if tool, name := asked[0], asked[1]; name != "" && strings.Contains(command, tool) {
			return name
		}
	}
	if device := option(words, "-d", "--device"); device != "" && fact.HasAny(command, "mlxlink", "mstlink") {
		return mlxlinkPort(device, option(words, "-p", "--port"))
	}
	if i := slices.IndexFunc(words, looksLikePort); i >= 0 {
		return words[i]
	}
	if found := portInName().FindAllStringSubmatch(in.File, -1); found != nil && in.Command == "" {
		return found[len(found)-1][1]
	}
	if in.Command == "" {
		return adapterName(adapterInName().FindString(in.File))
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
		return adapterName(words[1])
	case len(words) > 1 && slices.Contains([]string{"ethtool", "mlxlink", "mstlink", "mlnx_qos", "dcb", "sudo"}, words[0]):
		return PortAskedAbout(fact.Input{Command: strings.Join(words, " ")})
	case (len(words) == 1 || len(words) == 2) && looksLikePort(words[len(words)-1]):
		return words[len(words)-1]
	case len(words) == 1 && adapterInName().FindString(words[0]) == strings.TrimPrefix(words[0], portname.MSTFolder):
		return adapterName(words[0])
	}
	return ""
}

// Sections yields each port's part of a loop's output. The port is empty where nothing names it.
func Sections(in fact.Input) iter.Seq2[string, string] {
	return func(yield func(port, text string) bool) {
		port, start, at := PortAskedAbout(in), 0, 0
		for line := range strings.Lines(in.Text) {
			if named := headingPort(line); named != "" && strings.HasSuffix(line, "\n") {
				if text := in.Text[start:at]; hasContent(text) && !yield(port, text) {
					return
				}
				port, start = named, at+len(line)
			}
			at += len(line)
		}
		if hasContent(in.Text[start:]) {
			yield(port, in.Text[start:])
		}
	}
}

func hasContent(text string) bool { return strings.Trim(text, "- \n") != "" }

// ListState is the state of a list that has no mark of its end. It is whole only if it is known to be
// the reply to a command that asks for every port.
func ListState(in fact.Input) snapshot.TableState {
	isPlainCommand := in.Command != "" && !strings.Contains(in.Command, "$")
	if isPlainCommand && !slices.ContainsFunc(strings.Fields(in.Command), narrowsList) {
		return snapshot.Complete
	}
	return snapshot.Partial
}

// narrowsList knows the words of a command that ask for only some ports: a port, a range such as swp1-4, or a filter.
func narrowsList(word string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(word, ",", "-"), "-")
	isFilter := slices.Contains([]string{"up", "down", "svi", "bonds", "-n", "--filter"}, word)
	return isFilter || looksLikePort(first) || strings.HasPrefix(word, "etp")
}
