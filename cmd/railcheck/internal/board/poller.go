package board

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/railcheck/railcheck/collectors/access"
)

const (
	shortestInterval = 100 * time.Millisecond
	tick             = 50 * time.Millisecond
	// routinePerTick keeps the routine reads of a large hall to 40 a second.
	routinePerTick = 2
	// A full read also takes counters, optics and a host's PCIe tree. A hall has one every fullReadGap at most,
	// but no device waits longer than longestFullWait.
	fullReadGap     = 100 * time.Millisecond
	longestFullWait = 5 * time.Minute
	// quickTimeout bounds a read of neighbours and link state, and so how long a dead device stays green.
	quickTimeout = 20 * time.Second
	// A read that has lasted longer than slowRead is most likely waiting for a dead device. It releases its slot.
	slowRead = 2 * time.Second
	// Sockets stay under the common limit of 1,024 open files, with some kept for open racks and viewers.
	mostRoutineReads, mostReads = 480, 640
	defaultParallel             = 128
	fewestSlots                 = 8
	// overloadTicks is for how many ticks after a late one the processor counts as overloaded.
	overloadTicks = 10
)

// device is one name of the inventory.
type device struct {
	targets []access.Target
	sources []*source
	// started is when its latest read began, and fullAt when its latest full one did.
	started, fullAt time.Time
	// fullTook is how long its latest full read lasted.
	fullTook time.Duration
	// urgent puts it first in line.
	urgent bool
	// asked is a recheck that waits for its quick read, and askedInFull one that waits for its full read.
	asked, askedInFull *recheck
	// awaited marks an urgent read that a viewer with an open rack is waiting for.
	awaited bool
	// silent is set when no transport answered its latest read.
	silent bool
}

// read is one read of a device that is still in progress.
type read struct {
	// cancel ends a routine full read, which can take a minute, when someone opens the device's rack or rechecks it.
	// It is nil for other reads.
	cancel context.CancelFunc
}

func (r read) giveWay() {
	if r.cancel != nil {
		r.cancel()
	}
}

func (d *device) isRechecked() bool { return d.asked != nil || d.askedInFull != nil }

// poller decides which device is read when. Whatever is asked of it, a device has one read at a time,
// and two never start less than MinInterval apart.
type poller struct {
	config   Config
	announce func()

	mu      sync.Mutex
	devices []*device
	byName  map[string]*device
	reading map[*device]read
	// watched holds the devices that are read every MinInterval, because a viewer has them open.
	watched map[*device]bool
	// next is the device whose turn it is.
	next int
	// slots is how many reads may be in progress.
	slots int
	// overloaded counts down from overloadTicks after a late tick.
	overloaded int
	running    sync.WaitGroup
}

func newPoller(config Config, announce func()) *poller {
	p := &poller{config: config, announce: announce, reading: map[*device]read{}}
	p.slots = p.mostSlots()
	return p
}

func (p *poller) mostSlots() int { return cmp.Or(p.config.Collect.Parallel, defaultParallel) }

// setTargets keeps what is known of the devices whose addresses are as they were.
func (p *poller) setTargets(targets []access.Target) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var names []string
	rows := map[string][]access.Target{}
	for _, target := range targets {
		name := strings.ToLower(target.Device)
		if rows[name] == nil {
			names = append(names, name)
		}
		rows[name] = append(rows[name], target)
	}
	old := p.byName
	p.devices, p.byName, p.next = nil, make(map[string]*device, len(names)), 0
	for _, name := range names {
		d := cmp.Or(old[name], &device{})
		if !slices.EqualFunc(d.targets, rows[name], func(a, b access.Target) bool { return a.Address == b.Address }) {
			d = &device{started: d.started}
		}
		d.targets = rows[name]
		p.devices = append(p.devices, d)
		p.byName[name] = d
	}
}

func (p *poller) each(names []string, do func(*device)) {
	for _, name := range names {
		if d := p.byName[strings.ToLower(name)]; d != nil {
			do(d)
		}
	}
}

func (p *poller) setWatched(names []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.watched
	p.watched = map[*device]bool{}
	p.each(names, func(d *device) {
		p.watched[d] = true
		if !before[d] {
			p.reading[d].giveWay()
		}
	})
}

// catchUp is told of a change that was seen at some time. It hurries the named devices whose readings may be older.
func (p *poller) catchUp(names []string, at time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.each(names, func(d *device) {
		answering := !d.started.IsZero() && !d.silent
		if answering && at.Sub(d.started) > p.config.MinInterval {
			d.urgent = true
		}
	})
}

// roundTime is how long a device that nobody is watching waits for its turn.
func (p *poller) roundTime() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(p.config.Interval, time.Duration(len(p.devices))*tick/routinePerTick)
}

func (p *poller) run(ctx context.Context) {
	last := time.Now()
	for {
		now := time.Now()
		p.adapt(now.Sub(last))
		p.dispatch(ctx, now)
		last = now
		if !sleep(ctx, tick) {
			break
		}
	}
	p.running.Wait()
}

// adapt reads fewer devices at once while ticks come late. The processor is then full, and more reads
// would only slow down verify, which every reading must pass to reach a page.
func (p *poller) adapt(sinceLastTick time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.slots++
	p.overloaded = max(0, p.overloaded-1)
	if sinceLastTick > 2*tick {
		p.slots /= 2
		p.overloaded = overloadTicks
	}
	p.slots = min(max(p.slots, fewestSlots), p.mostSlots())
}
