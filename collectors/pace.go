package collectors

import (
	"context"
	"sync"
	"time"
)

const (
	// patience is how long a device that has shown no sign of life keeps its place among the parallel ones.
	// After that it waits aside: it costs the network nothing, and would otherwise hold up those that answer.
	patience = 250 * time.Millisecond
	// maxSockets counts those waiting aside too.
	maxSockets = 8192
)

// dispatch starts each visit when there is a place and a socket for it.
func (r *run) dispatch(ctx context.Context, visits []visit, results chan<- result) {
	defer close(results)
	files := openFileLimit()
	// Name look-ups, keys and the caller need files too.
	sockets := make(chan struct{}, max(1, min(maxSockets, files-max(32, files/8))))
	places := newPlaces(r.Parallel)
	var running sync.WaitGroup
	for _, v := range visits {
		sockets <- struct{}{}
		place := places.take()
		running.Go(func() {
			results <- r.visit(ctx, v, place)
			place.leave()
			<-sockets
		})
	}
	running.Wait()
}

// places limits how many devices are at work. One that answers from aside goes on at once, since its deadline
// is running, but it counts again: no other starts until the number is back under the limit.
type places struct {
	mu    sync.Mutex
	freed sync.Cond
	free  int
}

func newPlaces(count int) *places {
	p := &places{free: count}
	p.freed.L = &p.mu
	return p
}

// place is one visit's claim.
type place struct {
	all  *places
	held bool
	// left is set at the end, since a connection that is being closed may still show a sign of life.
	left bool
	// aside is set while the device is awaited.
	aside *time.Timer
}

func (p *places) take() *place {
	p.mu.Lock()
	for p.free <= 0 {
		p.freed.Wait()
	}
	taken := &place{all: p}
	taken.settle(true)
	p.mu.Unlock()
	taken.await()
	return taken
}

// await gives the place up unless the device answers soon.
func (p *place) await() {
	p.all.mu.Lock()
	defer p.all.mu.Unlock()
	var timer *time.Timer
	timer = time.AfterFunc(patience, func() {
		p.all.mu.Lock()
		defer p.all.mu.Unlock()
		if p.aside == timer {
			p.settle(false)
		}
	})
	p.aside = timer
}

func (p *place) keep() {
	p.all.mu.Lock()
	defer p.all.mu.Unlock()
	if !p.left {
		p.settle(true)
	}
}

func (p *place) leave() {
	p.all.mu.Lock()
	defer p.all.mu.Unlock()
	p.left = true
	p.settle(false)
}

func (p *place) settle(held bool) {
	if p.aside != nil {
		p.aside.Stop()
		p.aside = nil
	}
	switch {
	case held && !p.held:
		p.all.free--
	case !held && p.held:
		p.all.free++
		p.all.freed.Signal()
	}
	p.held = held
}
