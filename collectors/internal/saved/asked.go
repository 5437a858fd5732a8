package saved

import (
	"path"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/screen"
)

// tableWords are the words of the commands that print what railcheck reads. A command with any other word asks for
// something else, as "show interfaces trunk", "clear counters" and "ethtool -k eth0" do.
var tableWords = strings.Fields(`show display nv net interfaces status brief terse extensive detail verbose ethernet
	lldp lldpctl lldpcli neighbors neighbours information list table keyvalue json json0 xml plain details
	transceivers optics optical diagnosis diagnostics dom eeprom platform counters errors link address
	ethtool fec mlxlink mstlink device port topo nvidia smi ibstat ibstatus ibdev2netdev rdma npu info
	hccn_tool perfquery ibqueryerrors`)

var tools = strings.Fields(`show display nv net ip lldpctl lldpcli ethtool mlxlink mstlink nvidia-smi npu-smi hccn_tool
	ibstat ibstatus ibdev2netdev rdma perfquery ibqueryerrors`)

// tableFlags are the flags that leave a command's subject as it is. Their case matters: -S is not -s.
var tableFlags = map[string]string{
	"ethtool": "-S -m -I", "ip": "-j -d -s -br -p", "mlxlink": "-d -p -m -c -e", "mstlink": "-d -p -m -c -e",
	"lldpctl": "-f", "lldpcli": "-f", "nvidia-smi": "-m -mp", "ibdev2netdev": "-v", "npu-smi": "-t", "nv": "-o",
	"hccn_tool": "-i -g -link -speed -fec -optical -stat -link_stat -net_health", "perfquery": "-x",
}

// tablesAskedFor tells from a command, or a file's name, which table it was to give. It is none for any other command.
func tablesAskedFor(in fact.Input, device string) fact.TableSet {
	if domainCommand().MatchString(in.Command) {
		return fact.Host
	}
	words, known := commandOf(in.Command)
	if in.Command == "" {
		words, known = commandInFileName(in.File, device)
	}
	if !known {
		return tablesOfRequiredCommand(in.Command)
	}
	// A word may be shortened to three letters, as in "sh int tra".
	has := func(names ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return slices.ContainsFunc(names, func(name string) bool {
				return word == name || len(word) >= 3 && strings.HasPrefix(name, word)
			})
		})
	}
	switch {
	case slices.Contains(words, "lldpctl"), has("lldpcli") && (has("neighbors", "neighbours", "table") || in.Command == ""):
		return fact.Neighbors
	case has("lldpcli"):
		return 0
	case has("transceivers", "optics", "optical", "mlxlink", "mstlink"), has("ethtool") && has("m"):
		return fact.Optics
	case has("counters", "perfquery", "ibqueryerrors"), has("ethtool") && has("s"):
		return fact.Counters
	case has("topo", "ibstatus", "ibdev2netdev", "hccn_tool"), has("rdma") && has("link"):
		return fact.Host
	case has("interfaces", "ethtool"), has("ip") && has("link", "address", "json"):
		return fact.Ports
	}
	return 0
}

// tablesOfRequiredCommand knows the commands that a switch's platform cannot do without, whatever their words.
// A word may be shortened or left out, but for the last: "sh lldp remote" stands for "show lldp interfaces ethernet remote".
func tablesOfRequiredCommand(command string) fact.TableSet {
	command, filter, _ := strings.Cut(command, "|")
	typed := strings.Fields(command)
	if len(typed) < 2 || !changesOnlyForm(filter) {
		return 0
	}
	for _, p := range platform.All() {
		for _, c := range p.Commands {
			if p.HasCLI() && !c.Optional && standsFor(typed, strings.Fields(screen.UpTo(c.Run, "|"))) {
				return c.Gives
			}
		}
	}
	return 0
}

func standsFor(typed, whole []string) bool {
	for _, word := range typed {
		if !slices.ContainsFunc(whole, func(full string) bool { return strings.HasPrefix(full, word) }) {
			return false
		}
	}
	return strings.HasPrefix(whole[len(whole)-1], typed[len(typed)-1])
}

func changesOnlyForm(filter string) bool {
	dropsLines := func(word string) bool { return !fact.StartsWithAny(word, "json", "xml", "disp", "no-more", "|") }
	return !slices.ContainsFunc(strings.Fields(filter), dropsLines)
}

// domainCommand matches the commands that tell a host's NVLink domain or super pod, unless a filter picks something else.
var domainCommand = screen.Pattern(`\b(nvidia-smi +(-x +)?-q( +-x)?|nvidia-imex-ctl( +-H)? +-N( +-H)?|spod-info( +-[ic] +\d+)*) *$|` +
	`\bnvidia-smi .*(?i:fabric|clique|cluster)`)

// commandOf gives a command's words in lower case, and whether they are all words of a table that is read.
// Output that went through a filter can be anything.
func commandOf(command string) (words []string, known bool) {
	command, filter, _ := strings.Cut(command, "|")
	known = changesOnlyForm(filter)
	var flags []string
	for _, word := range unwrapped(strings.Fields(command)) {
		flags = append(flags, strings.Fields(tableFlags[word])...)
		if len(word) > 1 && word[0] == '-' && word[1] != '-' {
			known = known && slices.Contains(flags, word)
			words = append(words, strings.ToLower(word[1:]))
			continue
		}
		if strings.ContainsAny(word, ";&><$") {
			return nil, false
		}
		if !slices.Contains(tableWords, word) && hasDigit(word) {
			continue // a port
		}
		for part := range strings.FieldsFuncSeq(strings.ToLower(word), func(r rune) bool { return r == '-' }) {
			known = known && (isTableWord(part) || part == "ip" && len(words) <= 1 && !slices.Contains(words, "show"))
			words = append(words, part)
		}
	}
	return words, known
}

// wrappers run another command, which is the one that gives the output.
var wrappers = []string{"sudo", "sshpass", "ssh", "timeout", "time", "env", "srun", "docker", "kubectl"}

// unwrapped drops what comes before a tool's name: a wrapper with its arguments, and the tool's folder.
func unwrapped(words []string) []string {
	for i, word := range words {
		tool := path.Base(word)
		if slices.Contains(tools, tool) {
			return append([]string{tool}, words[i+1:]...)
		}
		if !slices.Contains(wrappers, words[0]) {
			break
		}
	}
	return words
}

func isTableWord(word string) bool {
	return slices.ContainsFunc(tableWords, func(full string) bool { return strings.HasPrefix(full, word) })
}

// commandInFileName is commandOf for a name such as leaf01.show-int-transceiver.txt.
func commandInFileName(name, device string) (words []string, known bool) {
	if device != "" {
		name = strings.Replace(name, device, "", 1)
	}
	for _, w := range withoutExtensions(name, splitWords(name)) {
		word := strings.ToLower(w.text)
		if hasDigit(word) && !slices.Contains(tableWords, word) {
			continue
		}
		isFlag := len(word) == 1
		if isFlag && !strings.Contains("smjdc", word) || !isFlag && word != "ip" && !isTableWord(word) {
			return nil, false
		}
		words = append(words, word)
	}
	return words, true
}

// tablesOfFormat is the table that a layout gives, by the words of its name.
func tablesOfFormat(name string) fact.TableSet {
	switch {
	case fact.HasAny(name, "lldp", "neighbo"):
		return fact.Neighbors
	case fact.HasAny(name, "transceiver", "optic", "mlxlink"):
		return fact.Optics
	case fact.HasAny(name, "counter", "statistic"):
		return fact.Counters
	case fact.HasAny(name, "smi", "imex", "lspci", "hwloc", "nccl", "hccn", "sysfs-pci", "ibstat", "ibdev", "rdma"):
		return fact.Host
	case fact.HasAny(name, "interface", "ethtool", "ip-json", "snmp", "gnmi"), name == "ip":
		return fact.Ports
	}
	return 0
}
