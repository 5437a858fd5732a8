package board

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// dispatch starts the reads of one tick: the urgent and watched devices first, and then the others in turn.
func (p *poller) dispatch(ctx context.Context, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	free := p.freeSlots(now)
	first := p.firstInLine(now)
	count := max(0, min(len(first), free, mostReads-len(p.reading)))
	for _, d := range first[:count] {
		p.start(ctx, d, now)
	}
	free -= count
	// Half of the slots are reserved for open racks. However many racks are open, routine reads get
	// one slot beyond the limit, so that no device goes unread.
	unreserved := free - p.slots/2
	if free >= 0 {
		p.startRoutine(ctx, now, max(unreserved, 1))
	}
}

// freeSlots is negative when more reads are in progress than there are slots.
func (p *poller) freeSlots(now time.Time) int {
	free := p.slots
	for d := range p.reading {
		// On an overloaded processor every read is slow, and starting more would only make it slower.
		slowedByLoad := p.overloaded > 0 && !d.silent
		if now.Sub(d.started) < slowRead || slowedByLoad {
			free--
		}
	}
	return free
}

// isDue reports whether a device is idle, and its latest read began at least interval ago.
func (p *poller) isDue(d *device, now time.Time, interval time.Duration) bool {
	_, busy := p.reading[d]
	return !busy && now.Sub(d.started) >= interval
}

// firstInLine lists the urgent, the rechecked and the watched devices that may be read now, the most pressing first.
func (p *poller) firstInLine(now time.Time) []*device {
	var first []*device
	for _, d := range p.devices {
		if (d.urgent || d.isRechecked() || p.watched[d]) && p.isDue(d, now, p.config.MinInterval) {
			first = append(first, d)
		}
	}
	slices.SortStableFunc(first, func(a, b *device) int { return cmp.Or(p.rank(a)-p.rank(b), a.started.Compare(b.started)) })
	return first
}

// rank is lower for a device that should be read sooner.
func (p *poller) rank(d *device) int {
	switch {
	case (d.urgent || d.isRechecked()) && p.watched[d]:
		return 0
	case d.isRechecked(), d.urgent && d.awaited:
		return 1
	case p.watched[d]:
		return 2
	}
	return 3
}

// startRoutine reads, in turn, the devices that nobody is watching.
func (p *poller) startRoutine(ctx context.Context, now time.Time, slots int) {
	repeated := 0
	for range p.devices {
		if slots == 0 || repeated == routinePerTick || len(p.reading) >= mostRoutineReads {
			return
		}
		d := p.devices[p.next]
		p.next = (p.next + 1) % len(p.devices)
		if p.watched[d] || !p.isDue(d, now, p.config.Interval) {
			continue
		}
		slots--
		// The first pass over the hall goes as fast as the slots allow.
		if !d.started.IsZero() {
			repeated++
		}
		p.start(ctx, d, now)
	}
}

// isFullDue reports whether a device's next read is to be a full one. Any other takes only ports and neighbours.
func (p *poller) isFullDue(d *device, now time.Time) bool {
	if d.askedInFull != nil {
		return true
	}
	needsQuickAnswer := d.started.IsZero() || d.urgent || d.asked != nil
	if needsQuickAnswer || d.silent {
		return false
	}
	// A device spends a tenth of its time on full reads at most. While it does, an open rack shows nothing new.
	wait := max(2*p.config.Interval, time.Duration(len(p.devices))*fullReadGap, 10*d.fullTook)
	if p.watched[d] && d.fullTook > slowRead {
		wait = longestFullWait
	}
	return now.Sub(d.fullAt) >= min(wait, longestFullWait)
}

// timeLimit bounds a read, and so how long a device that has died stays green.
func (p *poller) timeLimit(d *device, full bool) time.Duration {
	given, limit := p.config.Collect.Timeout, quickTimeout
	if full && d.fullTook == 0 {
		return given
	}
	if full {
		limit = max(limit, 3*d.fullTook)
	}
	return min(cmp.Or(given, limit), limit)
}

// start reads a device in the background.
func (p *poller) start(ctx context.Context, d *device, now time.Time) {
	opts, targets, full := p.config.Collect, d.targets, p.isFullDue(d, now)
	opts.CablingOnly, opts.Timeout = !full, p.timeLimit(d, full)
	var asked *recheck
	if full {
		asked, d.askedInFull = d.askedInFull, nil
		d.fullAt = now
	} else {
		asked, d.asked = d.asked, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	p.reading[d] = read{}
	if full && asked == nil {
		p.reading[d] = read{cancel: cancel}
	}
	d.started = now
	d.urgent, d.awaited = false, false
	p.running.Go(func() {
		defer cancel()
		readings := collect(ctx, targets, opts)
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.reading, d)
		if ctx.Err() == nil {
			p.finish(d, readings, full, asked)
		}
	})
}

// finish keeps the readings of a device's latest read, and passes on the news. asked is the recheck that it served, if any.
func (p *poller) finish(d *device, readings []*snapshot.Reading, full bool, asked *recheck) {
	wasSilent := d.silent
	changed, peers := d.keep(readings, full, d.started)
	// Until the far ends have been read again, their old readings would contradict this one.
	p.each(peers, func(peer *device) {
		if d.started.Sub(peer.started) > newsDelay {
			peer.urgent = true
			peer.awaited = peer.awaited || p.watched[d]
		}
	})
	switch {
	case d.silent:
		asked.finish(false)
		// A recheck that came during this read has its answer too, and need not wait for a second timeout.
		if !wasSilent {
			d.asked.finish(false)
			d.asked = nil
		}
	case full:
		d.fullTook = time.Since(d.started)
		asked.finish(true)
	default:
		d.askedInFull = asked
	}
	if changed || asked != nil {
		p.announce()
	}
}

// collect reads one device. An error, such as missing credentials, becomes a failed reading, which the page then shows.
func collect(ctx context.Context, targets []access.Target, opts collectors.Options) []*snapshot.Reading {
	var readings []*snapshot.Reading
	err := collectors.Collect(ctx, targets, opts, func(r *snapshot.Reading) { readings = append(readings, r) })
	if err == nil {
		return readings
	}
	target, kind := targets[0], snapshot.FromSNMP
	if len(target.Via) > 0 {
		kind = snapshot.SourceKind(target.Via[0])
	}
	return []*snapshot.Reading{{
		FiledAs: target.Device,
		Source:  snapshot.Source{Kind: kind, Location: target.Address},
		Time:    time.Now().UTC(),
		Clock:   snapshot.CollectorClock,
		Failure: &snapshot.Failure{Cause: snapshot.CauseLogin, Message: message.Of(err)},
	}}
}
