package linux

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isIPText(in fact.Input) bool {
	line, _, _ := strings.Cut(head(in.Text, 300), "\n")
	if !strings.Contains(line, " <") {
		return false
	}
	words := strings.Fields(line)
	return opensLink(words) || isBriefLink(words)
}

// opensLink knows "2: eth0: <BROADCAST,UP> mtu 1500".
func opensLink(words []string) bool {
	if len(words) < 5 || words[3] != "mtu" {
		return false
	}
	index := integer(strings.TrimSuffix(words[0], ":"))
	return index > 0 && strings.HasSuffix(words[1], ":") && strings.HasPrefix(words[2], "<")
}

// isBriefLink knows "eth0 UP 02:00:00:00:00:01 <BROADCAST,UP>".
func isBriefLink(words []string) bool {
	return (len(words) == 3 || len(words) == 4) && strings.HasPrefix(words[len(words)-1], "<") &&
		slices.Contains([]string{"UP", "DOWN", "UNKNOWN", "LOWERLAYERDOWN", "DORMANT"}, words[1])
}

// parseIPText reads "ip link" and "ip address". Nothing marks their end, so the list is never complete.
func parseIPText(in fact.Input) ([]*snapshot.Reading, error) {
	text, cut := fact.WholeLines(in.Text)
	var links []*link
	var headings []string
	// "ip -o" puts a backslash in the place of each line end within a link.
	for line := range strings.Lines(strings.ReplaceAll(text, `\  `, "\n  ")) {
		words := strings.Fields(line)
		switch {
		case opensLink(words):
			name, _, _ := strings.Cut(strings.TrimSuffix(words[1], ":"), "@")
			l := &link{flags: words[2], state: after(words, "state"), master: after(words, "master")}
			l.Name, l.Index, l.MTU = name, integer(strings.TrimSuffix(words[0], ":")), integer(words[4])
			links = append(links, l)
		case isBriefLink(words):
			l := &link{flags: words[len(words)-1], state: words[1]}
			l.Name, _, _ = strings.Cut(words[0], "@")
			l.MAC = words[2]
			if strings.Count(l.MAC, ":") == 19 { // an IPoIB address has 20 bytes
				l.linkType = "infiniband"
			}
			links = append(links, l)
		case len(links) > 0 && len(words) > 0:
			headings = links[len(links)-1].readLine(words, headings)
		}
	}
	if len(links) == 0 {
		return nil, message.Error("linux.not-understood", "tool", "ip")
	}
	ports := make([]snapshot.Port, len(links))
	for i, l := range links {
		ports[i] = l.port()
	}
	state := snapshot.Table{State: snapshot.Partial}
	if cut {
		state = fact.CutShort()
	}
	return linkTable(in, ports, state), nil
}

// readLine takes one line under a link. It returns the line if that holds the headings of the next one's counters.
func (l *link) readLine(words, headings []string) []string {
	kind, isAddress := strings.CutPrefix(words[0], "link/")
	switch {
	case isAddress:
		l.linkType, l.MAC = kind, after(words, words[0])
		l.setParent(after(words, "parentdev"))
	case words[0] == "inet", words[0] == "inet6":
		l.addAddress(after(words, words[0]), after(words, "scope"))
	case words[0] == "altname" && len(words) > 1:
		l.detail().Aliases = append(l.detail().Aliases, strings.Clone(words[1]))
	case words[0] == "alias":
		l.Description = strings.Join(words[1:], " ")
	case strings.HasPrefix(words[0], "RX"), strings.HasPrefix(words[0], "TX"):
		return words
	case len(headings) > len(words):
		counters := fact.Ensure(&l.Counters)
		for i, name := range headings[len(headings)-len(words):] {
			if counter := linkCounter(counters, headings[0][0] == 'R', name); counter != nil {
				*counter = fact.Count(words[i])
			}
		}
	}
	return nil
}

func after(words []string, keyword string) string {
	if i := slices.Index(words, keyword); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return ""
}
