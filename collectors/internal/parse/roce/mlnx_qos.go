package roce

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isNICQoS(in fact.Input) bool { return isMlnxQoS(in) || isDCB(in) }

func isMlnxQoS(in fact.Input) bool {
	text := head(in)
	askedFor := strings.Contains(in.Command, "mlnx_qos") && strings.Contains(text, "PFC configuration:")
	return askedFor || fact.HasAny(text, "DCBX mode: ", "Priority trust state: ")
}

// parseNICQoS reads mlnx_qos and dcb, for any number of ports. One loop may ask each port by either.
func parseNICQoS(in fact.Input) ([]*snapshot.Reading, error) {
	var b fact.Builder
	if port := emptyAppTable(in); port != "" {
		setAppTable(b.QoS(port), "", 0)
	}
	for port, text := range linux.Sections(in) {
		// A second output with no heading of its own is some other port's.
		repeats := max(strings.Count(text, "PFC configuration:"), strings.Count(text, "prio-pfc"), strings.Count(text, "prio_pfc")) > 1
		if port == "" || repeats {
			return nil, message.Error("linux.no-port", "tool", "mlnx_qos, dcb")
		}
		if isMlnxQoS(fact.Input{Text: text, Command: in.Command}) {
			readMlnxQoS(&b, port, text)
		} else {
			readDCB(&b, port, text)
		}
	}
	return done(&b, "mlnx_qos, dcb")
}

func readMlnxQoS(b *fact.Builder, port, text string) {
	qos, queue := b.QoS(port), -1
	text, _ = fact.WholeLines(text)
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch {
		case key == "Priority trust state" && strings.TrimSpace(value) != "none": // "none" is a card that cannot say
			qos.Trust = fact.Trust(value)
		case key == "prio":
			priority, list, _ := strings.Cut(value, "dscp:")
			for dscp := range strings.SplitSeq(list, ",") {
				qos.Priorities = qos.Priorities.With(number(dscp), number(priority))
			}
		case strings.HasPrefix(key, "enabled"):
			b.Detail(port).PFC = fact.FeatureOfFlags(strings.Fields(key)[1:])
		case key == "tc":
			queue = fact.Int(value)
		case key == "priority":
			qos.Queues = qos.Queues.With(number(value), queue)
		}
	}
}
