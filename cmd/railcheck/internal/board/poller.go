package board

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

const (
	shortestInterval = 100 * time.Millisecond
	tick             = 50 * time.Millisecond
	// turnsPerTick keeps the routine reads of a large hall to 40 a second.
	turnsPerTick = 2
	// fullEvery is how often a device's turn also reads its counters, optics and insides.
	fullEvery = 5 * time.Minute
	// quickTimeout bounds a read of neighbours and link state, and so how long a dead device stays green.
	quickTimeout = 20 * time.Second
	// A read that has lasted longer than patience is most likely waiting on a dead device, and gives up its place.
	patience = 2 * time.Second
	// Sockets are limited under the common 1,024 open files, with some kept for open racks and viewers.
	mostTurns, mostReads = 480, 640
	defaultParallel      = 128
	fewestPlaces         = 8
	strainTicks          = 10
)

// device is one name of the inventory.
type device struct {
	targets []access.Target
	sources []*source
	// started is when its latest read began, and fullAt when its latest full one did.
	started, fullAt time.Time
	// urgent puts it first in line, and recheck makes that read a full one.
	urgent, recheck, silent bool
	// watched marks an urgent read that someone with an open rack is waiting for.
	watched bool
}

// read is a visit in progress.
type read struct {
	// yield ends a routine full read, which can take a minute, when someone opens the device's rack.
	yield context.CancelFunc
}

// poller decides which device is read when. Whatever is asked of it, a device has one read at a time,
// and two never start less than MinInterval apart.
type poller struct {
	config   Config
	announce func()

	mu      sync.Mutex
	devices []*device
	byName  map[string]*device
	reading map[*device]read
	hot     map[*device]bool
	// next is the device whose turn it is.
	next int
	// places is how many reads may be in progress, and strain counts down the ticks since a late one.
	places, strain int
	running        sync.WaitGroup
}

func newPoller(config Config, announce func()) *poller {
	return &poller{config: config, announce: announce, reading: map[*device]read{}, places: cmp.Or(config.Collect.Parallel, defaultParallel)}
}

// setTargets keeps what is known of the devices whose addresses are as they were.
func (p *poller) setTargets(targets []access.Target) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var names []string
	rows := map[string][]access.Target{}
	for _, target := range targets {
		name := strings.ToLower(target.Device)
		if rows[name] = append(rows[name], target); len(rows[name]) == 1 {
			names = append(names, name)
		}
	}
	old := p.byName
	p.devices, p.byName, p.next = nil, make(map[string]*device, len(names)), 0
	for _, name := range names {
		d := cmp.Or(old[name], &device{})
		if !slices.EqualFunc(d.targets, rows[name], func(a, b access.Target) bool { return a.Address == b.Address }) {
			d = &device{started: d.started}
		}
		d.targets = rows[name]
		p.devices, p.byName[name] = append(p.devices, d), d
	}
}

func (p *poller) each(names []string, do func(*device)) {
	for _, name := range names {
		if d := p.byName[strings.ToLower(name)]; d != nil {
			do(d)
		}
	}
}

func (p *poller) setHot(names []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hot = map[*device]bool{}
	p.each(names, func(d *device) {
		p.hot[d] = true
		if yield := p.reading[d].yield; yield != nil {
			yield()
		}
	})
}

// recheck asks for a full read of the named devices, and counts those that the inventory has.
func (p *poller) recheck(names []string) (count int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.each(names, func(d *device) {
		d.urgent, d.recheck = true, true
		count++
	})
	return count
}

// catchUp hurries the devices whose readings may be from before a change that was seen at a time.
func (p *poller) catchUp(names []string, at time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.each(names, func(d *device) {
		d.urgent = d.urgent || !d.started.IsZero() && !d.silent && at.Sub(d.started) > p.config.MinInterval
	})
}

// sweep is how long a device that nobody is watching waits for its turn.
func (p *poller) sweep() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(p.config.Interval, time.Duration(len(p.devices))*tick/turnsPerTick)
}

func (p *poller) run(ctx context.Context) {
	for last, alive := time.Now(), true; alive; alive = pause(ctx, tick) {
		now := time.Now()
		p.adapt(now.Sub(last))
		p.dispatch(ctx, now)
		last = now
	}
	p.running.Wait()
}

// adapt reads fewer devices at once while ticks come late. The processor is then full, and more reads
// would only starve the judge, without which none of them reaches a page.
func (p *poller) adapt(sinceLastTick time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.places, p.strain = p.places+1, max(0, p.strain-1)
	if sinceLastTick > 2*tick {
		p.places, p.strain = p.places/2, strainTicks
	}
	p.places = min(max(p.places, fewestPlaces), cmp.Or(p.config.Collect.Parallel, defaultParallel))
}

func (p *poller) dispatch(ctx context.Context, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	places := p.places
	kept := places / 2 // for open racks
	for d := range p.reading {
		// On a full processor every read is slow, and letting in more would only make it slower.
		if now.Sub(d.started) < patience || p.strain > 0 && !d.silent {
			places--
		}
	}
	isDue := func(d *device, after time.Duration) bool {
		_, busy := p.reading[d]
		return !busy && now.Sub(d.started) >= after
	}
	var first []*device
	for _, d := range p.devices {
		if (d.urgent || p.hot[d]) && isDue(d, p.config.MinInterval) {
			first = append(first, d)
		}
	}
	rank := func(d *device) int {
		return slices.Index([]bool{d.urgent && p.hot[d], d.recheck || d.urgent && d.watched, p.hot[d], true}, true)
	}
	slices.SortStableFunc(first, func(a, b *device) int { return cmp.Or(rank(a)-rank(b), a.started.Compare(b.started)) })
	for _, d := range first[:max(0, min(len(first), places, mostReads-len(p.reading)))] {
		p.start(ctx, d, now, d.recheck)
		places--
	}
	// However many racks are open, there is one more place for a turn, so that no device goes unread.
	places = max(min(1, places+1), places-kept)
	for turns, looked := 0, 0; turns < turnsPerTick && places > 0 && looked < len(p.devices) && len(p.reading) < mostTurns; looked++ {
		d := p.devices[p.next]
		p.next = (p.next + 1) % len(p.devices)
		if p.hot[d] || !isDue(d, p.config.Interval) {
			continue
		}
		// The first pass over the hall is quick, and goes as fast as the places allow.
		again := !d.started.IsZero()
		if places--; again {
			turns++
		}
		p.start(ctx, d, now, again && !d.silent && now.Sub(d.fullAt) >= fullEvery)
	}
}

func (p *poller) start(ctx context.Context, d *device, now time.Time, full bool) {
	opts, targets, asked := p.config.Collect, d.targets, d.recheck
	if !full {
		opts.CablingOnly, opts.Timeout = true, min(cmp.Or(opts.Timeout, quickTimeout), quickTimeout)
	}
	ctx, cancel := context.WithCancel(ctx)
	p.reading[d] = read{}
	if full && !asked {
		p.reading[d] = read{yield: cancel}
	}
	d.started, d.urgent, d.recheck, d.watched = now, false, false, false
	p.running.Go(func() {
		defer cancel()
		var readings []*snapshot.Reading
		err := collectors.Collect(ctx, targets, opts, func(r *snapshot.Reading) { readings = append(readings, r) })
		if err != nil {
			readings = []*snapshot.Reading{{
				FiledAs: targets[0].Device, Source: snapshot.Source{Kind: snapshot.FromSNMP, Location: targets[0].Address},
				Time: time.Now().UTC(), Clock: snapshot.CollectorClock, Failure: &snapshot.Failure{Cause: snapshot.CauseLogin, Message: message.Of(err)},
			}}
			if len(targets[0].Via) > 0 {
				readings[0].Source.Kind = snapshot.SourceKind(targets[0].Via[0])
			}
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.reading, d)
		if ctx.Err() != nil {
			return
		}
		if full {
			d.fullAt = now
		}
		changed, peers := d.keep(readings, full)
		// Until the far ends have been read again, their old word would contradict this one.
		p.each(peers, func(peer *device) {
			if now.Sub(peer.started) > gather {
				peer.urgent, peer.watched = true, peer.watched || p.hot[d]
			}
		})
		if changed || asked {
			p.announce()
		}
	})
}

// snapshot lists what is known now. Readings are never changed once kept, so it may be used without the lock.
func (p *poller) snapshot() *snapshot.Snapshot {
	p.mu.Lock()
	defer p.mu.Unlock()
	all := &snapshot.Snapshot{}
	for _, d := range p.devices {
		for _, s := range d.sources {
			for _, r := range [...]*snapshot.Reading{s.details, s.latest, s.failure} {
				if r != nil {
					all.Readings = append(all.Readings, r)
				}
			}
		}
	}
	return all
}

// restore takes up saved readings, in the order that snapshot gave them.
func (p *poller) restore(readings []*snapshot.Reading) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, r := range readings {
		d := p.byName[strings.ToLower(r.FiledAs)]
		if d == nil || !slices.ContainsFunc(d.targets, func(t access.Target) bool { return t.Address == r.Source.Location }) {
			continue
		}
		if s := d.source(r); r.Failure != nil {
			s.failure = r
		} else {
			s.details, s.latest = s.latest, r
		}
	}
}
