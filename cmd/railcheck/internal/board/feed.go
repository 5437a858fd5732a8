package board

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/page"
)

const (
	// heartbeat lets a page tell a quiet hall from a lost server.
	heartbeat = 2 * time.Second
	// slowestViewer is how long one update may take to leave.
	slowestViewer = 30 * time.Second
	mostWatched   = 4
)

// revision is the page at one moment. It never changes once published.
type revision struct {
	page    *page.Page
	version int64
	// changedIn gives the version in which each part last changed.
	changedIn map[string]int64
	// replaced is closed when there is a newer revision.
	replaced chan struct{}
}

// feed keeps no queue for a viewer: each is sent the parts that are newer than the version it has,
// so a slow one skips revisions and costs no memory.
type feed struct {
	current atomic.Pointer[revision]
}

func newFeed() *feed {
	f := &feed{}
	f.current.Store(&revision{page: &page.Page{}, replaced: make(chan struct{})})
	return f
}

// publish is called only by Board.judge. Versions follow the clock, so that they also grow across restarts.
func (f *feed) publish(p *page.Page) {
	old := f.current.Load()
	next := &revision{
		page:      p,
		version:   max(old.version+1, time.Now().UnixMilli()),
		changedIn: map[string]int64{},
		replaced:  make(chan struct{}),
	}
	for name, data := range p.Parts {
		next.changedIn[name] = next.version
		if bytes.Equal(data, old.page.Parts[name]) {
			next.changedIn[name] = old.changedIn[name]
		}
	}
	f.current.Store(next)
	close(old.replaced)
}

// stamp heads the page and every update.
type stamp struct {
	Version int64   `json:"version"`
	Now     float64 `json:"now"`
	Release string  `json:"release"`
}

func (b *Board) stamp(e *revision) json.RawMessage {
	return encode(stamp{e.version, float64(time.Now().UnixMilli()) / 1000, b.config.Release + "/" + b.config.Render.Lang})
}

func (b *Board) servePage(w http.ResponseWriter, r *http.Request) {
	e := b.feed.current.Load()
	p := *e.page
	p.Parts = maps.Clone(p.Parts)
	p.Parts["live"] = b.stamp(e)
	send(w, r, "text/html; charset=utf-8", p.Write)
}

// serveEvents streams updates as server-sent events for as long as the viewer stays.
func (b *Board) serveEvents(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	racks, devices := query["rack"], query["device"]
	open := &watch{racks[:min(len(racks), mostWatched)], devices[:min(len(devices), mostWatched)]}
	if !b.viewers.join(open) {
		b.refuse(w, http.StatusServiceUnavailable, message.New("board.full", "count", mostViewers))
		return
	}
	defer b.viewers.leave(open)
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	since, _ := strconv.ParseInt(query.Get("since"), 10, 64) // without one, everything is new
	control := http.NewResponseController(w)
	for {
		e := b.feed.current.Load()
		if since > e.version {
			since = 0 // the clock was set back between two runs
		}
		_ = control.SetWriteDeadline(time.Now().Add(slowestViewer)) // a failed write shows in Flush
		b.writeEvent(w, e, since)
		if control.Flush() != nil {
			return
		}
		since = e.version
		select {
		case <-r.Context().Done():
			return
		case <-e.replaced:
		case <-time.After(heartbeat):
		}
	}
}

// writeEvent writes the stamp and the parts that have changed since a version. The parts are JSON already, and can be
// megabytes for each of many viewers, so they are not encoded again. A failed write shows in the caller's Flush.
func (b *Board) writeEvent(w io.Writer, e *revision, since int64) {
	_, _ = fmt.Fprintf(w, `data: %s,"parts":{`, bytes.TrimSuffix(b.stamp(e), []byte("}")))
	separator := ""
	for name, version := range e.changedIn {
		if version > since {
			_, _ = fmt.Fprintf(w, "%s%s:%s", separator, encode(name), e.page.Parts[name])
			separator = ","
		}
	}
	_, _ = fmt.Fprint(w, "}}\n\n")
}
