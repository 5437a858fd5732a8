package snapshot

import (
	"slices"
	"strconv"
	"strings"
)

// QoS says how a port sorts packets. A packet's DSCP gives its priority, on which PFC acts.
// Its priority gives its queue, on which ECN acts.
type QoS struct {
	Trust Trust `json:"trust,omitempty"`
	// Priorities gives each DSCP's priority, and Queues each priority's queue.
	Priorities Mapping `json:"priorities,omitempty"`
	Queues     Mapping `json:"queues,omitempty"`
	// Groups gives each priority's buffer group, on a switch whose PFC acts on those.
	Groups Mapping `json:"groups,omitempty"`
	// DSCPQueues gives each DSCP's queue, on a NIC that states this in place of Priorities.
	DSCPQueues Mapping `json:"dscp_queues,omitempty"`
	// Watchdog marks a port that its switch watches for pause storms.
	Watchdog bool `json:"watchdog,omitempty"`
}

// Trust is the field of a packet that a port sorts by.
type Trust string

// The trust modes. A port that trusts both fields sorts an IP packet by its DSCP.
const (
	TrustDSCP Trust = "dscp"
	TrustPCP  Trust = "pcp"
	TrustNone Trust = "none"
)

// Mapping is a small table, with a hexadecimal digit for each key from 0, or "-" where the value is unknown.
// So "00-3" gives 0 for the keys 0 and 1, and 3 for the key 3.
type Mapping string

// DSCPs is how many values a DSCP has, and so the most keys that a Mapping holds.
const DSCPs = 64

// Of gives a key's value, if it is known.
func (m Mapping) Of(key int) (int, bool) {
	if key < 0 || key >= len(m) {
		return 0, false
	}
	value := strings.IndexByte("0123456789abcdef", m[key])
	return max(value, 0), value >= 0
}

// With returns the mapping with one value set. A key or a value that is out of range changes nothing.
func (m Mapping) With(key, value int) Mapping {
	if key < 0 || key >= DSCPs || value < 0 || value > 0xf {
		return m
	}
	m += Mapping(strings.Repeat("-", max(0, key+1-len(m))))
	return m[:key] + Mapping(strconv.FormatInt(int64(value), 16)) + m[key+1:]
}

// overlay keeps the values that newer lacks, since a command may list only the DSCPs of RoCE.
func (m Mapping) overlay(newer Mapping) Mapping {
	for key := range len(m) {
		value, known := m.Of(key)
		if _, replaced := newer.Of(key); known && !replaced {
			newer = newer.With(key, value)
		}
	}
	return newer
}

// Overlay returns the settings with all that newer knows laid over them. Either may be nil, and neither is changed.
func (q *QoS) Overlay(newer *QoS) *QoS {
	merged := overlayFields(q, newer)
	if q != nil && newer != nil {
		merged.Priorities = q.Priorities.overlay(newer.Priorities)
		merged.Queues = q.Queues.overlay(newer.Queues)
		merged.DSCPQueues = q.DSCPQueues.overlay(newer.DSCPQueues)
	}
	return merged
}

// DeviceQoS holds what a switch states once for all its ports. A port's own settings go before these.
type DeviceQoS struct {
	QoS *QoS     `json:"qos,omitempty"`
	PFC *Feature `json:"pfc,omitempty"`
	ECN *Feature `json:"ecn,omitempty"`
	// ECNProfiles are those that a queue may be given.
	ECNProfiles []ECNProfile `json:"ecn_profiles,omitempty"`
	// ListsStorms is set when the reading lists every queue that has had a pause storm. The others have had none.
	ListsStorms bool `json:"lists_storms,omitempty"`
}

// ECNProfile says whether a queue marks, and between which lengths.
type ECNProfile struct {
	Name     string `json:"name"`
	Marks    bool   `json:"marks"`
	MinBytes int    `json:"min_bytes,omitempty"`
	MaxBytes int    `json:"max_bytes,omitempty"`
}

// Overlay is as that of QoS.
func (d *DeviceQoS) Overlay(newer *DeviceQoS) *DeviceQoS {
	merged := overlayFields(d, newer)
	if d != nil && newer != nil {
		merged.QoS = d.QoS.Overlay(newer.QoS)
	}
	return merged
}

// QueueCounters are a port's counts by queue.
type QueueCounters struct {
	// RxDrops are by priority: packets that arrived and found no buffer.
	RxDrops QueueCounts `json:"rx_drops,omitempty"`
	// TxDrops found their queue full. EarlyDrops were dropped before it was, by WRED or a NIC's like of it.
	TxDrops    QueueCounts `json:"tx_drops,omitempty"`
	EarlyDrops QueueCounts `json:"early_drops,omitempty"`
	Marks      QueueCounts `json:"marks,omitempty"`
	// Storms counts pause storms, and Stormed has the queues that are in one now.
	Storms  QueueCounts `json:"storms,omitempty"`
	Stormed *Feature    `json:"stormed,omitempty"`
}

// QueueCounts has at most one count for each queue.
type QueueCounts []QueueCount

// QueueCount is one queue's count.
type QueueCount struct {
	Queue int     `json:"queue"`
	Count Counter `json:"count"`
}

// RoCEQueue stands for the lossless queue, where a device counts for it without giving its number.
const RoCEQueue = -1

// Of gives a queue's count, which is unknown if the list has none.
func (c QueueCounts) Of(queue int) Counter {
	for _, listed := range c {
		if listed.Queue == queue {
			return listed.Count
		}
	}
	return Counter{}
}

// Set records a queue's count, if it is known.
func (c *QueueCounts) Set(queue int, count Counter) {
	if count.Known() {
		others := slices.DeleteFunc(*c, func(listed QueueCount) bool { return listed.Queue == queue })
		*c = append(others, QueueCount{queue, count})
	}
}
