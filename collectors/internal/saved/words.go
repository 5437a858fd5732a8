package saved

import (
	"slices"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Any word that a person typed may be a password, and an error message may repeat it. No pattern finds them all.
// So saved text is quoted only by the words that railcheck knows, and leftOut stands for the others.
const leftOut = "…"

// remoteTools take a login on their command line. Nothing after their names is quoted.
var remoteTools = []string{"snmpwalk", "snmpbulkwalk", "gnmic", "ssh", "sshpass", "curl", "pdsh", "clush"}

// commandWords holds the words of the commands that railcheck itself sends, and of others whose output it reads.
var commandWords = sync.OnceValue(func() map[string]bool {
	text := `sudo cat | lldpctl lldpcli -f keyvalue json json0 xml plain neighbors details hostname net nv lspci -vv -vvv -tv -nn
		lstopo nvidia-smi rocm-smi npu-smi hccn_tool topo ibnetdiscover iblinkinfo ibqueryerrors perfquery ibstat ibstatus
		ibdev2netdev ibv_devinfo portstat rdma brief no-more mlnx_qos dcb niccli --list_devices get_qos getqos roce pfc-watchdog`
	for _, p := range platform.All() {
		for _, command := range p.Commands {
			text += " " + command.Run
		}
	}
	return setOf(strings.Fields(text))
})

// errorWords holds the words with which shells, tools and switches turn a command down.
var errorWords = sync.OnceValue(func() map[string]bool {
	text := `a access an argument at bash been cannot could daemon detected device directory execute failed file for from has have
		in input lldpd of on one operation or please position requests response sh socket the this timeout to user was you
		authorized more usage `
	return setOf(strings.Fields(strings.ReplaceAll(text+strings.Join(fact.RefusalWords(), " "), ":", "")))
})

func setOf(words []string) map[string]bool {
	set := map[string]bool{}
	for _, word := range words {
		set[word] = true
	}
	return set
}

// quoteCommand gives a typed command as far as its first word that is neither known nor a port of its own output.
// So "gnmic -p PASSWORD get" is "gnmic …", and "sudo ethtool -S eth0" stays whole.
func quoteCommand(command string, readings []*snapshot.Reading) string {
	words := strings.Fields(command)
	for i, word := range words {
		if slices.Contains(remoteTools, word) {
			return strings.Join(append(words[:i+1], leftOut), " ")
		}
		known := commandWords()[word] || isPortIn(readings, word) || isAbbreviated(words[0], word)
		if !known {
			return strings.Join(append(words[:i], leftOut), " ")
		}
	}
	return strings.Join(words, " ")
}

func isPortIn(readings []*snapshot.Reading, word string) bool {
	return slices.ContainsFunc(readings, func(r *snapshot.Reading) bool {
		return slices.ContainsFunc(r.Ports, func(p snapshot.Port) bool { return p.Name == word || p.Name == fact.NumberedPort(word) })
	})
}

// isAbbreviated knows the words of "sh int status" and "dis lldp nei".
func isAbbreviated(verb, word string) bool {
	if !strings.HasPrefix("show", verb) && !strings.HasPrefix("display", verb) {
		return false
	}
	for known := range commandWords() {
		if strings.HasPrefix(known, word) {
			return true
		}
	}
	return false
}

// quoteLine keeps the known words of a line: "-bash: PASSWORD: command not found" is "-bash: … command not found".
func quoteLine(line string) string {
	var words []string
	for word := range strings.FieldsSeq(line) {
		bare := strings.ToLower(strings.Trim(word, `-:.,%^'"()`))
		if bare != "" && !errorWords()[bare] && !commandWords()[bare] {
			word = leftOut
		}
		if word != leftOut || len(words) == 0 || words[len(words)-1] != leftOut {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// withKnownWords applies quoteLine to what a message quotes. Parsers put that in the argument "text".
func withKnownWords(text message.Text) message.Text { return text.Rewrite("text", quoteLine) }
