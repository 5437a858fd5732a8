package gpu

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/internal/message"
)

// treeLines are the characters with which lspci -t draws its tree.
const treeLines = ` -+\|`

func isLspciTree(head string) bool {
	return anyLine(head, "]-", func(line string) bool {
		before, rest, _ := strings.Cut(line, "[")
		bus, after, _ := strings.Cut(rest, "]")
		drawn := before != "" && strings.Trim(before, treeLines) == ""
		isRootBus := len(bus) >= len("0000:00") && isHex(strings.Replace(bus, ":", "", 1))
		return drawn && isRootBus && len(after) > 5
	})
}

// treeBus is a bus that is still open to the left of the line being read.
type treeBus struct {
	column      int
	bus, parent string
}

// treeReader reads lspci -tv. A device is on the nearest bus that was opened to its left.
type treeReader struct {
	*dump
	open      []treeBus
	sawDevice bool
}

func readLspciTree(d *dump, in fact.Input) error {
	r := treeReader{dump: d}
	for line := range strings.Lines(in.Text) {
		r.readLine(strings.ReplaceAll(line, "\u00a0", " "))
	}
	if !r.sawDevice {
		return message.Error("hostdump.no-device")
	}
	return nil
}

// readLine reads: +-[0000:15]-+-01.0-[16-1c]----00.0  NVIDIA Corporation Device 2330
func (r *treeReader) readLine(line string) {
	var last *function
	for at := 0; at < len(line); {
		if strings.IndexByte(treeLines, line[at]) >= 0 {
			at++
			continue
		}
		inside, _, closed := strings.Cut(line[at:min(at+20, len(line))], "]")
		if closed && line[at] == '[' {
			r.open = openBus(r.open, at, inside[1:], last)
			at += len(inside) + 1
			continue
		}
		device := r.deviceAt(line, at)
		if device == nil {
			if last != nil {
				last.setName(strings.TrimSpace(line[at:]))
			}
			return
		}
		last, r.sawDevice = device, true
		at += len("01.0")
	}
}

// deviceAt reads a device's number, such as 01.0, at a column. It is nil if something else stands there.
func (r *treeReader) deviceAt(line string, column int) *function {
	if column == 0 || line[column-1] != '-' || !isHex(line[column:column+1]) {
		return nil
	}
	for len(r.open) > 0 && r.open[len(r.open)-1].column >= column {
		r.open = r.open[:len(r.open)-1]
	}
	end := column + len("01.0")
	if len(r.open) == 0 || end > len(line) {
		return nil
	}
	on := r.open[len(r.open)-1]
	address, ok := pciAddress(on.bus + ":" + line[column:end])
	if !ok {
		return nil
	}
	f := r.function(address)
	f.Parent = on.parent
	return f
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
	bridge.class = classBridge
	bus := domainOf(bridge.Address) + ":" + first[strings.LastIndexByte(first, ':')+1:]
	return append(open, treeBus{column, bus, bridge.Address})
}
