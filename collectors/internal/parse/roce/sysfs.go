package roce

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const (
	trustFile = "qos/trust"
	// A priority from 0 to 7 follows these.
	notifiesFile = "ecn/roce_np/enable/"
	reactsFile   = "ecn/roce_rp/enable/"
)

// cutECNLine reads a line of grep, or "file=value" under a heading that names the port. It gives no file for any other line.
func cutECNLine(line string) (port, file, value string) {
	if path, ok := strings.CutPrefix(line, "/sys/class/net/"); ok {
		port, line, _ = strings.Cut(path, "/")
	}
	end := strings.IndexAny(line, ":=")
	if end < 1 {
		return "", "", ""
	}
	file = line[:end]
	folder, last := file[:end-1], file[end-1]
	isSwitch := (folder == notifiesFile || folder == reactsFile) && last >= '0' && last <= '7'
	if !isSwitch && file != trustFile {
		return "", "", ""
	}
	return port, file, strings.TrimSpace(line[end+1:])
}

func isECNFiles(in fact.Input) bool {
	if !fact.HasAny(head(in), "ecn/roce_", trustFile) {
		return false
	}
	for line := range strings.Lines(in.Text[:min(len(in.Text), 4000)]) {
		if _, file, _ := cutECNLine(line); file != "" {
			return true
		}
	}
	return false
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
		port, file, value := cutECNLine(line)
		port = cmp.Or(port, heading)
		if file == "" || port == "" {
			continue
		}
		if file == trustFile {
			b.QoS(port).Trust = fact.Trust(value)
			continue
		}
		if byPort[port] == nil {
			byPort[port] = &switches{}
			b.Port(port)
		}
		if priority, ok := strings.CutPrefix(file, notifiesFile); ok {
			byPort[port].notifies[number(priority)] = value
		} else {
			byPort[port].reacts[number(strings.TrimPrefix(file, reactsFile))] = value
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
