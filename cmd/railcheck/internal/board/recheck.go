package board

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

const (
	mostRechecked = 80
	// slowestRecheck ends the wait for a device that has left the inventory meanwhile.
	slowestRecheck = 5 * time.Minute
)

// recheck is a request to read one device now. It takes two reads: a quick one, which soon tells
// whether the device answers, and then a full one. All who ask before the first begins share it.
type recheck struct {
	device string
	done   chan struct{}
	// answered may be read once done is closed.
	answered bool
}

// finish does nothing on a nil recheck.
func (r *recheck) finish(answered bool) {
	if r != nil {
		r.answered = answered
		close(r.done)
	}
}

// recheck asks for those of the named devices that the inventory has.
func (p *poller) recheck(names []string) []*recheck {
	p.mu.Lock()
	defer p.mu.Unlock()
	var all []*recheck
	p.each(names, func(d *device) {
		if d.asked == nil {
			d.asked = &recheck{device: d.targets[0].Device, done: make(chan struct{})}
		}
		if !slices.Contains(all, d.asked) {
			all = append(all, d.asked)
		}
		p.reading[d].giveWay()
	})
	return all
}

// serveRecheck takes names, never addresses: only what the inventory lists can be read.
func (b *Board) serveRecheck(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Devices []string `json:"devices"`
		Wait    bool     `json:"wait"`
	}
	err := decode(w, r, &request)
	if err != nil || len(request.Devices) == 0 || len(request.Devices) > mostRechecked {
		b.refuse(w, http.StatusBadRequest, message.New("board.bad-recheck", "count", mostRechecked))
		return
	}
	rechecks := b.poller.recheck(request.Devices)
	switch {
	case len(rechecks) == 0:
		b.refuse(w, http.StatusNotFound, message.New("board.not-in-inventory"))
	case request.Wait:
		b.serveOutcome(w, r, rechecks)
	default:
		w.WriteHeader(http.StatusAccepted)
	}
}

// serveOutcome replies once the devices have been read, and the report holds what they said.
func (b *Board) serveOutcome(w http.ResponseWriter, r *http.Request, rechecks []*recheck) {
	ctx, cancel := context.WithTimeout(r.Context(), slowestRecheck)
	defer cancel()
	var silent []string
	for _, asked := range rechecks {
		select {
		case <-asked.done:
			if asked.answered {
				continue
			}
		case <-ctx.Done():
		}
		silent = append(silent, asked.device)
	}
	b.awaitReport(ctx, time.Now())
	if len(silent) > 0 {
		b.refuse(w, http.StatusGatewayTimeout, message.New("board.did-not-answer", "devices", strings.Join(silent, ", ")))
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

// awaitReport returns when the report has all that was read until some time.
func (b *Board) awaitReport(ctx context.Context, since time.Time) {
	b.announce()
	for ctx.Err() == nil {
		current := b.feed.current.Load()
		if !b.latest.Load().at.Before(since) {
			return
		}
		select {
		case <-current.replaced:
		case <-ctx.Done():
		}
	}
}
