package fact

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// QoS finds or adds a port's way of sorting packets.
func (b *Builder) QoS(port string) *snapshot.QoS { return Ensure(&b.Detail(port).QoS) }

// DeviceQoS finds or adds the settings that hold for all ports.
func (b *Builder) DeviceQoS() *snapshot.DeviceQoS { return Ensure(&b.Reading.QoS) }

// Queues finds or adds a port's counts by queue.
func (b *Builder) Queues(port string) *snapshot.QueueCounters {
	return Ensure(&b.Counters(port).Queues)
}

// AddStorms records how many pause storms a queue has had, and whether it is in one now.
func (b *Builder) AddStorms(port string, queue int, count snapshot.Counter, now bool) {
	queues := b.Queues(port)
	queues.Storms.Set(queue, count)
	stormed := Ensure(&queues.Stormed)
	if now {
		stormed.On, stormed.Priorities = true, append(stormed.Priorities, queue)
	}
}

// Trust reads a vendor's name for a trust mode.
func Trust(s string) snapshot.Trust {
	switch s = strings.ToLower(s); {
	case HasAny(s, "dscp", "l3"):
		return snapshot.TrustDSCP
	case HasAny(s, "pcp", "cos", "dot1p", "8021p", "l2"):
		return snapshot.TrustPCP
	case HasAny(s, "untrust", "none", "port"):
		return snapshot.TrustNone
	}
	return ""
}

// FeatureOn is a feature that is on for these priorities, and off if there are none.
func FeatureOn(priorities []int) *snapshot.Feature {
	return &snapshot.Feature{On: len(priorities) > 0, Priorities: priorities}
}

// FeatureOfFlags reads a flag for each of the eight priorities. It is nil unless all of them can be read.
func FeatureOfFlags(flags []string) *snapshot.Feature {
	if len(flags) != 8 {
		return nil
	}
	var priorities []int
	for priority, flag := range flags {
		switch flag {
		case "1", "on", "true":
			priorities = append(priorities, priority)
		case "0", "off", "false":
		default:
			return nil
		}
	}
	return FeatureOn(priorities)
}

const numberedPrefix = "niccli#"

// NumberedPort names a port that Broadcom's tool knows only by a number. The tool's list gives that name as an alias.
func NumberedPort(number string) string { return numberedPrefix + number }

// joinNumberedPorts moves the facts of each numbered port to the port that has its name as an alias.
func joinNumberedPorts(reading *snapshot.Reading) {
	for i := len(reading.Ports) - 1; i >= 0; i-- {
		numbered := reading.Ports[i]
		if !strings.HasPrefix(numbered.Name, numberedPrefix) {
			continue
		}
		at := slices.IndexFunc(reading.Ports, func(p snapshot.Port) bool {
			return p.Detail != nil && slices.Contains(p.Detail.Aliases, numbered.Name)
		})
		if at >= 0 {
			reading.Ports[at] = reading.Ports[at].Overlay(numbered)
			reading.Ports = slices.Delete(reading.Ports, i, i+1)
		}
	}
}
