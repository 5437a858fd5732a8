package cumulus

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isRoCE(in fact.Input) bool {
	text := head(in.Text)
	if !fact.StartsWithAny(screen.Titles(in.Text), "||operational|", "||applied|", "|traffic-class|status|") {
		return false
	}
	// With RoCE off, only the command tells what the one row is about.
	return strings.HasSuffix(in.Command, "show qos roce") ||
		fact.HasAny(text, "congestion-mode", "pfc-priority", "rx-roce-stats", "deadlock-count")
}

// parseRoCE reads "nv show qos roce", which is about the whole switch, and for any number of ports the views
// "qos roce status", "qos roce counters" and "qos pfc-watchdog status".
func parseRoCE(in fact.Input) ([]*snapshot.Reading, error) {
	if !isRoCE(in) {
		return nil, notUnderstood()
	}
	var b fact.Builder
	for port, text := range linux.Sections(in) {
		settings := roceSettings(text)
		if strings.Contains(text, "deadlock-count") {
			settings = snapshot.DeviceQoS{} // its "state" is the watchdog's
		}
		switch {
		case port == "" && !isOfWholeSwitch(in, text):
			return nil, message.Error("linux.no-port", "tool", "nv show")
		case port == "":
			b.Reading.QoS = &settings
		default:
			detail := b.Detail(port)
			detail.QoS = detail.QoS.Overlay(settings.QoS)
			detail.PFC, detail.ECN = cmp.Or(settings.PFC, detail.PFC), cmp.Or(settings.ECN, detail.ECN)
			readRoCECounts(&b, port, text)
		}
	}
	return done(&b), nil
}

// isOfWholeSwitch tells the switch's view, which maps every priority, from that of a port whose name was not saved.
func isOfWholeSwitch(in fact.Input, text string) bool {
	if in.Command != "" {
		return !strings.Contains(in.Command, " int")
	}
	return !fact.HasAny(text, "description", " cnp ", "rx-roce-stats", "deadlock-count")
}

// roceSettings reads the tree of keys, and the two tables of mappings under it.
func roceSettings(text string) snapshot.DeviceQoS {
	var qos snapshot.QoS
	values := map[string]string{}
	for row := range screen.Rows(text) {
		_, key := row.First()
		priority, err := strconv.Atoi(row.Get("switch-prio"))
		if err != nil {
			values[key] = cmp.Or(values[key], row.Get("operational"), row.Get("applied"))
			continue
		}
		for dscp := range numbersIn(row.Get("dscp")) {
			qos.Priorities = qos.Priorities.With(dscp, priority)
		}
		for queue := range numbersIn(row.Get("traffic-class")) {
			qos.Queues = qos.Queues.With(priority, queue)
		}
	}
	qos.Trust = fact.Trust(values["trust-mode"])
	settings := snapshot.DeviceQoS{PFC: pfcOf(values), ECN: ecnOf(values)}
	if qos != (snapshot.QoS{}) {
		settings.QoS = &qos
	}
	return settings
}

func isOff(value string) bool { return fact.StartsWithAny(value, "no", "disable", "off") }

func pfcOf(values map[string]string) *snapshot.Feature {
	list, listed := values["pfc-priority"]
	roceIsOff := len(values) == 1 && isOff(values["enable"]+values["state"])
	switch {
	case roceIsOff, isOff(values["rx-enabled"]), isOff(values["tx-enabled"]):
		return &snapshot.Feature{}
	case listed, strings.HasPrefix(values["mode"], "lossy"):
		return fact.FeatureOn(linux.Priorities(list))
	}
	return nil
}

func ecnOf(values map[string]string) *snapshot.Feature {
	mode := values["congestion-mode"]
	queues, listed := values["enabled-tc"]
	switch {
	case mode == "":
		return nil
	case !strings.Contains(strings.ToLower(mode), "ecn"):
		return &snapshot.Feature{}
	case listed:
		return fact.FeatureOn(linux.Priorities(queues))
	}
	return &snapshot.Feature{On: true}
}

// numbersIn yields the numbers of a list such as "24,26-28".
func numbersIn(list string) func(func(int) bool) {
	return func(yield func(int) bool) {
		for item := range strings.SplitSeq(list, ",") {
			first, last, _ := strings.Cut(strings.TrimSpace(item), "-")
			if !screen.IsNumber(first) {
				continue
			}
			for n := fact.Int(first); n <= min(fact.Int(cmp.Or(last, first)), snapshot.DSCPs); n++ {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// readRoCECounts goes by the heading above each key, since the keys recur for traffic that is not RoCE.
func readRoCECounts(b *fact.Builder, port, text string) {
	heading := ""
	text, _ = fact.WholeLines(text)
	for line := range strings.Lines(text) {
		words := append(strings.Fields(line), "", "", "")
		key, count := words[0], fact.Count(words[1])
		switch {
		case strings.HasSuffix(key, "-stats"):
			heading = key
		case heading == "rx-roce-stats" && key == "no-buffer-discard":
			b.Queues(port).RxDrops.Set(snapshot.RoCEQueue, count)
		case heading == "tx-roce-stats" && key == "unicast-no-buffer-discard":
			b.Queues(port).TxDrops.Set(snapshot.RoCEQueue, count)
		case key == "ecn-marked-packets":
			b.Queues(port).Marks.Set(snapshot.RoCEQueue, count)
		case screen.IsNumber(key) && (words[1] == "OK" || words[1] == "DEADLOCK"):
			b.AddStorms(port, fact.Int(key), fact.Count(words[2]), words[1] == "DEADLOCK")
		}
	}
}
