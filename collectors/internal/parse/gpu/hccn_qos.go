package gpu

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
)

// The first lines of the replies to -prio_tc and -dscp_to_tc.
var (
	priorityClassesTitle = screen.Pattern(`(?i)^\s*(?:prio(?:rity)?[ _-](?:to[ _-])?tc\b|prio(?:rity)?\s+tc\s*$)`)
	dscpClassesTitle     = screen.Pattern(`(?i)^\s*dscp\s+tc\s*$`)
	classRow             = screen.Pattern(`^\s*(\d\d?)\s+(\d)\s*$`)
	classPair            = screen.Pattern(`\b([0-7]):([0-7])\b`)
)

func isHCCNQoS(head string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(head), "\n")
	return first == "PFC configuration:" || priorityClassesTitle().MatchString(first) || dscpClassesTitle().MatchString(first)
}

func readNPUPFC(d *dump, npu int, reply []string) {
	for _, line := range reply {
		if flags, ok := strings.CutPrefix(strings.TrimSpace(line), "enabled"); ok {
			d.Detail(d.npu(npu).Port).PFC = fact.FeatureOfFlags(strings.Fields(flags))
		}
	}
}

// readNPUPriorityClasses takes rows such as "4 2", pairs such as "4:2", or one row "tc" with a column for each priority.
func readNPUPriorityClasses(d *dump, npu int, reply []string) {
	qos := d.QoS(d.npu(npu).Port)
	for _, line := range reply {
		for _, pair := range append(classPair().FindAllStringSubmatch(line, -1), classRow().FindAllStringSubmatch(line, 1)...) {
			qos.Queues = qos.Queues.With(fact.Int(pair[1]), fact.Int(pair[2]))
		}
		if words := strings.Fields(line); len(words) == 9 && words[0] == "tc" {
			for priority, class := range words[1:] {
				qos.Queues = qos.Queues.With(priority, fact.Int(class))
			}
		}
	}
}

func readNPUDSCPClasses(d *dump, npu int, reply []string) {
	qos := d.QoS(d.npu(npu).Port)
	for _, line := range reply {
		if row := classRow().FindStringSubmatch(line); row != nil {
			qos.DSCPQueues = qos.DSCPQueues.With(fact.Int(row[1]), fact.Int(row[2]))
		}
	}
}
