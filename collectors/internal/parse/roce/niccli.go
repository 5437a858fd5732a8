package roce

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

var (
	niccliEntry  = screen.Pattern(`^\s*(\d+) ?\) `)
	niccliDevice = screen.Pattern(`niccli .*?(?:-dev|-i) +(\d+)(?:\s|$)`)
)

func isNiccliDevices(in fact.Input) bool {
	return strings.Contains(head(in), "(Adp#") && strings.Contains(head(in), "Device Interface")
}

// parseNiccliDevices gives each port its number as an alias, since niccli's other commands know it only by that.
func parseNiccliDevices(in fact.Input) ([]*snapshot.Reading, error) {
	var b fact.Builder
	index := ""
	text, _ := fact.WholeLines(in.Text)
	for line := range strings.Lines(text) {
		if entry := niccliEntry().FindStringSubmatch(line); entry != nil {
			index = entry[1]
		}
		key, value, _ := strings.Cut(line, ":")
		if port := fact.Text(value); index != "" && port != "" && strings.Contains(key, "Device Interface") {
			b.Detail(port).Aliases = []string{fact.NumberedPort(index)}
		}
	}
	return done(&b, "niccli")
}

func isNiccliQoS(in fact.Input) bool { return strings.Contains(head(in), "IEEE 8021QAZ ") }

func parseNiccliQoS(in fact.Input) ([]*snapshot.Reading, error) {
	type reply struct {
		port  string
		lines []string
	}
	replies := []reply{{port: niccliPort(in.Command)}}
	if replies[0].port == "" {
		replies[0].port = linux.PortAskedAbout(in)
	}
	text, _ := fact.WholeLines(in.Text)
	for line := range strings.Lines(text) {
		if port := niccliPort(line); port != "" {
			replies = append(replies, reply{port: port})
		}
		last := &replies[len(replies)-1]
		last.lines = append(last.lines, line)
	}
	var b fact.Builder
	for i, r := range replies {
		text := strings.Join(r.lines, "")
		if !strings.Contains(text, "IEEE 8021QAZ ") {
			continue
		}
		if r.port == "" || strings.Count(text, "PRIO_MAP") > 1 {
			return nil, message.Error("linux.no-port", "tool", "niccli")
		}
		ended := i < len(replies)-1 || isWhole(in) || strings.Contains(text, "TC Rate Limit")
		readNiccliQoS(&b, r.port, r.lines, ended)
	}
	return done(&b, "niccli")
}

func niccliPort(command string) string {
	if device := niccliDevice().FindStringSubmatch(command); device != nil {
		return fact.NumberedPort(device[1])
	}
	return ""
}

func readNiccliQoS(b *fact.Builder, port string, lines []string, ended bool) {
	var listed snapshot.Mapping
	qos, priority := b.QoS(port), -1
	for _, line := range lines {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch key {
		case "PRIO_MAP":
			for pair := range strings.FieldsSeq(value) {
				from, to, _ := strings.Cut(pair, ":")
				qos.Queues = qos.Queues.With(number(from), number(to))
			}
		case "PFC enabled":
			b.Detail(port).PFC = fact.FeatureOn(linux.Priorities(strings.Join(strings.Fields(value), ",")))
		case "Priority":
			priority = number(value)
		case "DSCP":
			listed = listed.With(number(value), priority)
		}
	}
	if ended {
		setAppTable(qos, listed, 0)
	} else if listed != "" {
		qos.Trust, qos.Priorities = snapshot.TrustDSCP, listed
	}
}
