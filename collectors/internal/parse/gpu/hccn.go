package gpu

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/internal/message"
)

// hccnKind is one of the things that hccn_tool can be asked.
type hccnKind struct {
	option string
	// starts tells the first line of a reply.
	starts func(line string) bool
	read   func(d *dump, npu int, reply []string)
	// mayBeEmpty marks an option that prints nothing for some cards. The third reply may then not be the third card's.
	mayBeEmpty bool
}

func hccnKinds() []hccnKind {
	prefixed := func(prefix string) func(string) bool {
		return func(line string) bool { return strings.HasPrefix(line, prefix) }
	}
	return []hccnKind{
		{"lldp", prefixed("Chassis ID TLV"), readNPUNeighbor, true},
		{"link", prefixed("link status:"), readNPULink, false},
		{"link_stat", func(line string) bool {
			return strings.HasPrefix(line, "[devid") && strings.Contains(line, "current time")
		}, readNPULinkHistory, false},
		{"status", prefixed("Netdev status:"), readNPULink, false},
		{"speed", prefixed("Speed:"), readNPULink, true},
		{"fec", prefixed("fec mode:"), readNPULink, false},
		{"mtu", prefixed("mtu:"), readNPULink, false},
		{"mac", prefixed("mac addr:"), readNPULink, false},
		{"optical", prefixed("optical info:"), readNPUOptic, true},
		{"stat", prefixed("packet statistics:"), readNPUCounters, false},
		{"net_health", prefixed("net health status:"), readNPUHealth, false},
		{"ip", prefixed("ipaddr:"), readNPUAddress, true},
		{"pfc", prefixed("PFC configuration:"), readNPUPFC, false},
		{"prio_tc", priorityClassesTitle().MatchString, readNPUPriorityClasses, false},
		{"dscp_to_tc", dscpClassesTitle().MatchString, readNPUDSCPClasses, false},
		{"lldp", prefixed("Ifname:"), readNPUNeighbor, true},
	}
}

func isHCCN(head string) bool {
	has := func(part string) bool { return strings.Contains(head, part) }
	first := strings.TrimSpace(head)
	switch {
	case fact.HasAny(head, "net health status:", "optical info:", "packet statistics:", "Netdev status:", "]link up count"),
		fact.HasAny(head, "\nfec mode:", "link status: UP", "link status: DOWN"),
		has("ipaddr:") && has("netmask:"),
		has("Chassis ID TLV") && !has("lldptool"),
		has("hccn_tool -i") && has(" -g\n"),
		isHCCNQoS(head),
		fact.StartsWithAny(first, "Ifname:", "fec mode:"),
		strings.HasPrefix(first, "Speed:") && has(" Mb/s"):
		return true
	}
	return false
}

var (
	cardInCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`hccn_tool\s+-i\s*(\d+)\b`) })
	cardInName    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:^|[^a-z0-9])npu[-_]?(\d+)(?:\.[a-z][\w-]*)+$`)
	})
	cardInTitle = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\W*(?:npu|card|device|dev)(?:[ _-]?id)?\W*(\d+)\W*$`)
	})
	cardInReply = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\[devid (\d+)\]|^Netdev status:.* eth(\d+):`)
	})
	cardsInLoop = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(\d+)\.\.(\d+)\}|seq (\d+) (\d+)`) })
)

// matched gives the numbers that a pattern captures.
func matched(pattern *regexp.Regexp, text string) (numbers []int) {
	match := pattern.FindStringSubmatch(text)
	for _, group := range match[min(1, len(match)):] {
		if n, ok := gpuIndex(group); ok {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// hccnReply is what one call printed. Most replies do not name their card, so npu may be unknown, -1.
type hccnReply struct {
	kind  int
	npu   int
	lines []string
}

func readHCCN(d *dump, in fact.Input) error {
	if strings.Contains(in.Command, "lldptool") {
		return message.Error("hostdump.lldptool")
	}
	kinds := hccnKinds()
	replies, loop := splitReplies(in, kinds)
	if whole, cut := fact.WholeLines(in.Text); cut && len(replies) > 0 && !fact.HasAny(in.Text[len(whole):], wholeLineWords...) {
		d.cut = true
	}
	read := false
	var failure error
	for k, kind := range kinds {
		var unnamed []*hccnReply
		for _, reply := range replies {
			if reply.kind == k && reply.npu < 0 {
				unnamed = append(unnamed, reply)
			}
		}
		if first, ok := firstCard(len(unnamed), kind, loop, in.File); ok {
			for i, reply := range unnamed {
				reply.npu = first + i
			}
		} else if len(unnamed) > 0 {
			failure = message.Error("hostdump.which-npu", "option", kind.option)
		}
	}
	for _, reply := range replies {
		if reply.npu >= 0 && reply.npu < maxGPUs {
			kinds[reply.kind].read(d, reply.npu, reply.lines)
			read = true
		}
	}
	switch {
	case read:
		d.unplaced = failure
		return nil
	case failure != nil:
		return failure
	}
	return message.Error("hostdump.no-reply")
}

// firstCard says which card the first of some unnamed replies is from, if their order can be trusted.
func firstCard(count int, kind hccnKind, loop []int, file string) (int, bool) {
	if count == 0 {
		return 0, false
	}
	if named := matched(cardInName(), file); count == 1 && len(named) == 1 {
		return named[0], true
	}
	if len(loop) == 2 {
		cards := loop[1] - loop[0] + 1
		return loop[0], count == cards || count < cards && !kind.mayBeEmpty
	}
	// With no loop to go by, the replies are taken to start at card 0. A host has 8 or 16 cards.
	everyCard := count == 8 || count == 16
	firstCards := count > 1 && count < 16 && !kind.mayBeEmpty
	return 0, everyCard || firstCards
}

func splitReplies(in fact.Input, kinds []hccnKind) (replies []*hccnReply, loop []int) {
	npu := -1
	var reply *hccnReply
	command := func(line string) {
		npu, reply, loop = -1, nil, matched(cardsInLoop(), line)
		if named := matched(cardInCommand(), line); len(named) == 1 {
			npu = named[0]
		}
	}
	command(in.Command)
	for line, ended := range lines(in.Text) {
		if strings.Contains(line, "hccn_tool") {
			command(line)
			continue
		}
		if card, ok := cardOfTitle(line); ok {
			npu, reply = card, nil
			continue
		}
		k := slices.IndexFunc(kinds, func(kind hccnKind) bool { return kind.starts(line) })
		if k >= 0 && !continues(reply, kinds, k) {
			reply = &hccnReply{kind: k, npu: npu}
			if named := matched(cardInReply(), line); npu < 0 && len(named) == 1 {
				reply.npu = named[0]
			}
			replies = append(replies, reply)
		}
		if reply != nil && (ended || fact.HasAny(line, wholeLineWords...)) {
			reply.lines = append(reply.lines, line)
		}
	}
	return replies, loop
}

// A last line without a line end may have lost digits. One with any of these words is usable all the same.
var wholeLineWords = []string{"LINK UP", "LINK DOWN", "Mb/s", "status: UP", "status: DOWN", "Success", "netmask:", "LLDPDU"}

// cardOfTitle reads a line that a script echoes before a card's replies, such as "=== NPU 3 ===".
func cardOfTitle(line string) (int, bool) {
	// These quick tests spare the pattern nearly every line.
	if len(line) >= 60 || strings.ContainsAny(line, "_[") || !fact.HasAny(strings.ToLower(line), "npu", "card", "dev") {
		return 0, false
	}
	named := matched(cardInTitle(), line)
	if len(named) != 1 {
		return 0, false
	}
	return named[0], true
}

// continues reports whether a line that could start a reply is part of the present one.
func continues(reply *hccnReply, kinds []hccnKind, kind int) bool {
	if reply == nil || reply.kind == kind {
		return false
	}
	was, now := kinds[reply.kind].option, kinds[kind].option
	speedInStatus := was == "status" && now == "speed"
	ifnameInLLDP := was == "lldp" && now == "lldp" && kind > reply.kind
	return speedInStatus || ifnameInLLDP
}
