package gpu

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/internal/message"
)

func isLspciTree(head string) bool {
	return anyLine(head, "]-", func(line string) bool {
		before, rest, _ := strings.Cut(line, "[")
		bus, after, _ := strings.Cut(rest, "]")
		return before != "" && strings.Trim(before, `-+\| `) == "" && len(bus) >= 7 && isHex(strings.Replace(bus, ":", "", 1)) && len(after) > 5
	})
}

// treeBus is a bus that is still open to the left of the line being read.
type treeBus struct {
	column      int
	bus, parent string
}

// readLspciTree reads lspci -tv. A device is on the nearest bus that was opened to its left.
func readLspciTree(d *dump, in fact.Input) error {
	var open []treeBus
	read := false
	for line := range strings.Lines(in.Text) {
		line = strings.ReplaceAll(line, "\u00a0", " ")
		var last *function
		for at := 0; at < len(line); {
			if strings.IndexByte(` -+\|`, line[at]) >= 0 {
				at++
				continue
			}
			if inside, _, closed := strings.Cut(line[at:min(at+20, len(line))], "]"); closed && line[at] == '[' {
				open = openBus(open, at, inside[1:], last)
				at += len(inside) + 1
				continue
			}
			for len(open) > 0 && open[len(open)-1].column >= at && isHex(line[at:at+1]) && at > 0 && line[at-1] == '-' {
				open = open[:len(open)-1]
			}
			address, ok := "", len(open) > 0 && at > 0 && line[at-1] == '-' && at+4 <= len(line)
			if ok {
				address, ok = pciAddress(open[len(open)-1].bus + ":" + line[at:at+4])
			}
			if !ok {
				if last != nil {
					last.setName(strings.TrimSpace(line[at:]))
				}
				break
			}
			last, read = d.function(address), true
			last.Parent = open[len(open)-1].parent
			at += 4
		}
	}
	if !read {
		return message.Error("hostdump.no-device")
	}
	return nil
}

// openBus reads [0000:15], a root bus, or [16-1c], the buses below a bridge.
func openBus(open []treeBus, column int, inside string, bridge *function) []treeBus {
	first, _, _ := strings.Cut(inside, "-")
	if bridge == nil {
		if address, ok := pciAddress(first + ":00.0"); ok {
			return []treeBus{{column, busOf(address), busOf(address)}}
		}
		return open
	}
	bridge.class = "0604"
	return append(open, treeBus{column, domainOf(bridge.Address) + ":" + first[strings.LastIndexByte(first, ':')+1:], bridge.Address})
}
