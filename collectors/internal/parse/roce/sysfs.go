package roce

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// ecnFile matches a line of grep, or "path=value" under a heading that names the port.
var ecnFile = screen.Pattern(`(?m)^(?:/sys/class/net/([^/\s]+)/)?(ecn/roce_[nr]p/enable/([0-7])|qos/trust)[:=](.*)$`)

func isECNFiles(in fact.Input) bool {
	return fact.HasAny(head(in), "ecn/roce_", "qos/trust") && ecnFile().MatchString(in.Text[:min(len(in.Text), 4000)])
}

// parseECNFiles reads the files of NVIDIA's driver. DCQCN works for a priority only if the NIC both sends
// congestion notices (roce_np) and slows down for them (roce_rp).
func parseECNFiles(in fact.Input) ([]*snapshot.Reading, error) {
	const priorities = 8
	type switches struct{ notifies, reacts [priorities]string }
	var b fact.Builder
	byPort := map[string]*switches{}
	heading := linux.PortAskedAbout(in)
	text, _ := fact.WholeLines(in.Text)
	for line := range strings.Lines(text) {
		if name, ok := strings.CutPrefix(line, "== "); ok {
			heading = strings.Trim(name, "= \n")
		}
		cells := ecnFile().FindStringSubmatch(line)
		if cells == nil || cells[1]+heading == "" {
			continue
		}
		port, file, value := cells[1], cells[2], strings.TrimSpace(cells[4])
		if port == "" {
			port = heading
		}
		if file == "qos/trust" {
			b.QoS(port).Trust = fact.Trust(value)
			continue
		}
		if byPort[port] == nil {
			byPort[port] = &switches{}
			b.Port(port)
		}
		if strings.Contains(file, "roce_np") {
			byPort[port].notifies[number(cells[3])] = value
		} else {
			byPort[port].reacts[number(cells[3])] = value
		}
	}
	for port, s := range byPort {
		b.Detail(port).ECN = dcqcn(s.notifies[:], s.reacts[:])
	}
	return done(&b, "grep")
}

// dcqcn lists the priorities that no file turns off. Where only some files were saved, it is nil unless one of them does.
func dcqcn(notifies, reacts []string) *snapshot.Feature {
	var priorities []int
	for i := range notifies {
		if notifies[i] != "0" && reacts[i] != "0" {
			priorities = append(priorities, i)
		}
	}
	if len(priorities) == len(notifies) && slices.Contains(slices.Concat(notifies, reacts), "") {
		return nil
	}
	return fact.FeatureOn(priorities)
}
