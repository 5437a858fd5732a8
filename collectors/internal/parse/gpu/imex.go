package gpu

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// maxIMEXNodes is far above the hosts of any domain that is built.
const maxIMEXNodes = 1024

var (
	// Stars around the address mark the local node, and take the place of the dash before it.
	imexNodeRow = screen.Pattern(`^Node #(\d+)\s+([-*])\s+(\S+)\s+(?:\*\s+)?-\s+([A-Z_]+)\b(.*)$`)
	imexLinks   = screen.Pattern(`^(?:(?:[CINRDA]|![VMA]!) )*(?:[CINRDA]|![VMA]!)$`)
)

func isIMEX(head string) bool {
	return fact.HasAny(head, "Connectivity Table Legend", `Nodes From\To`) ||
		strings.Contains(head, "Node #") && strings.Contains(head, "Domain State")
}

// readIMEX reads nvidia-imex-ctl -N. Of the tables that -n keeps printing, the last counts.
func readIMEX(d *dump, in fact.Input) error {
	var nodes []snapshot.IMEXNode
	inMatrix := false
	for line := range lines(in.Text) {
		number, cells, _ := strings.Cut(strings.Join(strings.Fields(strings.ReplaceAll(line, "*", " ")), " "), " ")
		row, err := strconv.Atoi(number)
		switch {
		case strings.HasPrefix(line, "Node #"):
			match := imexNodeRow().FindStringSubmatch(line)
			if match != nil && match[1] == "0" {
				nodes, inMatrix = nil, false
			}
			if match == nil || match[1] != strconv.Itoa(len(nodes)) || len(nodes) == maxIMEXNodes {
				return message.Error("domain.unknown-imex-layout")
			}
			nodes = append(nodes, snapshot.IMEXNode{
				Address: intern(match[3]), Local: match[2] == "*", Status: intern(match[4]),
				Version: wordAfter(match[5], "Version:"), Name: wordAfter(match[5], "Hostname:"),
			})
		case strings.HasPrefix(line, `Nodes From\To`):
			inMatrix = true
		case inMatrix && err == nil && row >= 0 && row < len(nodes):
			if imexLinks().MatchString(cells) && strings.Count(cells, " ")+1 == len(nodes) {
				nodes[row].Links = intern(cells)
			}
		}
	}
	if refusal, quote := fact.Refused(in.Text); len(nodes) == 0 && refusal != 0 {
		return fact.Fail(snapshot.CauseUnavailable, message.Verbatim(quote))
	}
	if len(nodes) == 0 || slices.ContainsFunc(nodes, func(n snapshot.IMEXNode) bool { return n.Links == "" }) {
		return message.Error("domain.unknown-imex-layout")
	}
	d.host.IMEX = nodes
	return nil
}

// wordAfter is the value of a label in a node's row. It is empty where the next label follows at once.
func wordAfter(text, label string) string {
	_, rest, _ := strings.Cut(text, label)
	word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return intern(strings.Trim(word, "-"))
}
