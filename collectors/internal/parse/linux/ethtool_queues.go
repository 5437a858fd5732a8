package linux

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// readQueueStatistic takes mlx5's counts for each priority, such as "rx_prio3_discards", and its counts of pause storms.
func readQueueStatistic(c *snapshot.Counters, key string, count snapshot.Counter) {
	if key == "tx_pause_storm_warning_events" || key == "tx_pause_storm_error_events" {
		storms := &fact.Ensure(&c.Queues).Storms
		count.Value += storms.Of(snapshot.RoCEQueue).Value
		storms.Set(snapshot.RoCEQueue, count)
		return
	}
	rest, ofPriority := strings.CutPrefix(key, "rx_prio")
	if !ofPriority {
		return
	}
	digit, name, _ := strings.Cut(rest, "_")
	switch priority := integer(digit); name {
	case "discards", "buf_discard":
		// Both count the packets that found no buffer, and a card may fill only one.
		if drops := &fact.Ensure(&c.Queues).RxDrops; count.Value >= drops.Of(priority).Value {
			drops.Set(priority, count)
		}
	case "cong_discard":
		fact.Ensure(&c.Queues).EarlyDrops.Set(priority, count)
	case "marked":
		fact.Ensure(&c.Queues).Marks.Set(priority, count)
	}
}
