package health

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// queueCountsOf picks one kind of count out of a port's.
type queueCountsOf func(*snapshot.QueueCounters) snapshot.QueueCounts

func (of queueCountsOf) in(queue int) counterOf {
	return func(c *snapshot.Counters) snapshot.Counter {
		if c.Queues == nil {
			return snapshot.Counter{}
		}
		return of(c.Queues).Of(queue)
	}
}

var (
	rxDrops    queueCountsOf = func(c *snapshot.QueueCounters) snapshot.QueueCounts { return c.RxDrops }
	txDrops    queueCountsOf = func(c *snapshot.QueueCounters) snapshot.QueueCounts { return c.TxDrops }
	earlyDrops queueCountsOf = func(c *snapshot.QueueCounters) snapshot.QueueCounts { return c.EarlyDrops }
	storms     queueCountsOf = func(c *snapshot.QueueCounters) snapshot.QueueCounts { return c.Storms }
)

// judgeQueues looks for drops in a lossless queue and for pause storms. Marks and pauses are how RoCE works.
func (l *link) judgeQueues(lower, upper *portQoS, stated *report.RoCE) {
	for i, p := range l.ends {
		if p.Facts.Counters == nil || p.Facts.Counters.Queues == nil {
			continue
		}
		own, far := lower, upper
		if p == upper.Port {
			own, far = upper, lower
		}
		l.judgeDrops(own, l.histories[i], losslessPriorities(cmp.Or(own.pfc, far.pfc), stated))
		l.judgeStorms(own, l.histories[i])
	}
}

func losslessPriorities(pfc *snapshot.Feature, stated *report.RoCE) []int {
	switch {
	case stated != nil && !stated.NoPFC:
		return []int{stated.Priority, snapshot.RoCEQueue}
	case stated == nil && pfc != nil && pfc.On:
		return append(slices.Clone(pfc.Priorities), snapshot.RoCEQueue)
	}
	return nil
}

// settledGrowth leaves out the time since the baseline if the link was replugged or restarted in it, which loses packets.
func (l *link) settledGrowth(p *fabric.Port, h history, of counterOf) growth {
	soak, since := h.growths(of)
	if wasReplugged(p) || l.restartedWithin(since.interval) {
		return soak
	}
	return worse(soak, since)
}

func (l *link) judgeDrops(q *portQoS, h history, priorities []int) {
	var (
		most  growth
		where int
	)
	for _, priority := range priorities {
		// A NIC counts all its drops by priority.
		queue := priority
		if !q.isNIC() {
			queue = q.queueOf(priority)
		}
		for _, of := range [...]counterOf{rxDrops.in(priority), txDrops.in(queue), earlyDrops.in(queue)} {
			if g := l.settledGrowth(q.Port, h, of); g.surely() > most.surely() {
				most, where = g, priority
			}
		}
	}
	if most.surely() > l.limits.NewErrors {
		text := message.New("lossless.drops", "port", q.Text(), "count", most.surely(),
			"queue", queueText("priority", where), "period", most.period())
		l.lossless.breaks.addEvent(q, report.KindLosslessDrops, "find-drops", text)
	}
}

func queueText(counted string, number int) plan.Text {
	if number == snapshot.RoCEQueue {
		return message.New("lossless.roce-queue")
	}
	return message.New("lossless.of-"+counted, "number", number)
}

func (l *link) judgeStorms(q *portQoS, h history) {
	now := q.Facts.Counters.Queues
	if now.Stormed != nil && len(now.Stormed.Priorities) > 0 {
		text := message.New("lossless.storm-now", "port", q.Text(), "queue", queueText("queue", now.Stormed.Priorities[0]))
		l.lossless.breaks.addEvent(q, report.KindPauseStorm, "stop-storm", text)
		return
	}
	h = history{withZeroStorms(q.Device.Before, h.before, now.Storms), withZeroStorms(q.Device, h.now, now.Storms)}
	for _, listed := range now.Storms {
		if g := l.settledGrowth(q.Port, h, storms.in(listed.Queue)); g.surely() > 0 {
			text := message.New("lossless.storms", "port", q.Text(), "count", g.surely(),
				"queue", queueText("queue", listed.Queue), "period", g.period())
			l.lossless.breaks.addEvent(q, report.KindPauseStorm, "stop-storm", text)
			return
		}
	}
}

// withZeroStorms fills in the readings that left a queue out because it had not had a storm yet.
// The samples that it returns hold only the counts of storms.
func withZeroStorms(d *fabric.Device, samples []fabric.Sample, queues snapshot.QueueCounts) []fabric.Sample {
	if d == nil {
		return samples
	}
	var filled []fabric.Sample
	for _, r := range d.Readings {
		at := slices.IndexFunc(samples, func(s fabric.Sample) bool { return s.Reading == r })
		var counts snapshot.QueueCounts
		for _, listed := range queues {
			if r.QoS != nil && r.QoS.ListsStorms {
				counts.Set(listed.Queue, snapshot.Counter{Bits: listed.Count.Bits})
			}
			if at >= 0 {
				counts.Set(listed.Queue, storms.in(listed.Queue)(samples[at].Counters))
			}
		}
		counters := &snapshot.Counters{Queues: &snapshot.QueueCounters{Storms: counts}}
		filled = append(filled, fabric.Sample{Reading: r, Counters: counters})
	}
	return filled
}
