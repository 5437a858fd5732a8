package board

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/page"
	"github.com/railcheck/railcheck/render/workbook"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	mostRequestBytes = 64 << 10
	slowestDownload  = 5 * time.Minute

	gzipType     = "application/gzip"
	workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

// Handler serves the page, the files and the API to those that auth allows.
func (b *Board) Handler(auth Auth) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", b.servePage)
	mux.HandleFunc("GET /events", b.serveEvents)
	mux.HandleFunc("GET /metrics", b.serveMetrics)
	mux.HandleFunc("GET /api/v1/report", func(w http.ResponseWriter, r *http.Request) {
		send(w, r, "application/json", func(w io.Writer) error {
			return render.JSON(w, b.latest.Load().report, b.config.Render)
		})
	})
	mux.HandleFunc("GET /api/v1/timeline", func(w http.ResponseWriter, r *http.Request) {
		send(w, r, "application/json", func(w io.Writer) error {
			return json.NewEncoder(w).Encode(map[string]any{"format": "railcheck-timeline/1", "changes": b.timeline(changesKept)})
		})
	})
	mux.HandleFunc("POST /api/v1/recheck", b.serveRecheck)
	mux.HandleFunc("GET /report.xlsx", b.download(workbookType, b.rendered(workbook.Write)))
	mux.HandleFunc("GET /report.html", b.download("text/html; charset=utf-8", b.rendered(page.Write)))
	mux.HandleFunc("GET /overview.svg", b.download("image/svg+xml", b.rendered(overviews{}.write)))
	mux.HandleFunc("GET /snapshot.json.gz", b.download(gzipType, func(w io.Writer, v *result) error {
		return zipped(v.seen.Write)(w)
	}))
	if simulator := b.config.Simulator; simulator != nil {
		mux.HandleFunc("POST /demo/restore", b.serveSimulator(simulator.Restore))
		mux.HandleFunc("POST /demo/pull", b.serveSimulator(simulator.Pull))
	}
	return b.guard(auth, http.NewCrossOriginProtection().Handler(mux))
}

func (b *Board) refuse(w http.ResponseWriter, status int, why plan.Text) {
	http.Error(w, b.say(why), status)
}

func zipped(write func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		z, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // fails only on a bad level
		if err := write(z); err != nil {
			return err
		}
		return z.Close()
	}
}

// send streams a reply that can fail only because the viewer has gone.
func send(w http.ResponseWriter, r *http.Request, contentType string, write func(io.Writer) error) {
	w.Header().Set("Content-Type", contentType)
	packed := contentType == gzipType || contentType == workbookType
	if !packed && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		write = zipped(write)
	}
	// Both errors are ignored: without a deadline the write only waits longer, and after a failed write nobody is left to tell.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(slowestDownload))
	_ = write(w)
}

func (b *Board) rendered(with func(io.Writer, *report.Report, render.Options) error) func(io.Writer, *result) error {
	return func(w io.Writer, v *result) error { return with(w, v.report, b.config.Render) }
}

// download builds a file whole before it sends any, and builds it once for all who ask about the same result.
func (b *Board) download(contentType string, build func(io.Writer, *result) error) http.HandlerFunc {
	var (
		built     []byte
		builtFrom time.Time
	)
	latest := func(asked time.Time) ([]byte, error) {
		b.downloading.Lock()
		defer b.downloading.Unlock()
		if builtFrom.Before(asked) {
			v, file := b.latest.Load(), &bytes.Buffer{}
			if err := build(file, v); err != nil {
				return nil, err
			}
			built, builtFrom = file.Bytes(), v.at
		}
		return built, nil
	}
	return func(w http.ResponseWriter, r *http.Request) {
		file, err := latest(b.latest.Load().at)
		if err != nil {
			b.refuse(w, http.StatusInternalServerError, message.Of(err))
			return
		}
		send(w, r, contentType, func(w io.Writer) error {
			_, err := w.Write(file)
			return err
		})
	}
}

func (b *Board) serveMetrics(w http.ResponseWriter, r *http.Request) {
	v := b.latest.Load()
	send(w, r, "text/plain; version=0.0.4; charset=utf-8", func(w io.Writer) error {
		planBroken := 0
		if b.planTrouble.cause.Load() != nil {
			planBroken = 1
		}
		for _, gauge := range []struct {
			name, help string
			value      int
		}{
			{"alarms", "Cables that were right and are now down or miswired.", len(v.alarms)},
			{"to_do_cables", "Cables that are not up and have never been right.", v.report.Summary.Pending + len(v.toDo)},
			{"viewers", "Pages that are open.", b.viewers.count()},
			{"plan_broken", "1 while the saved plan or inventory is not the one in use.", planBroken},
		} {
			const format = "# HELP railcheck_board_%[1]s %s\n# TYPE railcheck_board_%[1]s gauge\nrailcheck_board_%[1]s %[3]d\n"
			if _, err := fmt.Fprintf(w, format, gauge.name, gauge.help, gauge.value); err != nil {
				return err
			}
		}
		return render.Prometheus(w, v.report, b.config.Render)
	})
}

func decode(w http.ResponseWriter, r *http.Request, into any) error {
	return json.NewDecoder(http.MaxBytesReader(w, r.Body, mostRequestBytes)).Decode(into)
}

// serveSimulator passes a request's [device, port] pairs to the simulator.
// The board learns of the change by reading the devices, as it would in a real hall.
func (b *Board) serveSimulator(do func(device, port string) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var ports [][2]string
		if err := decode(w, r, &ports); err != nil {
			b.refuse(w, http.StatusBadRequest, message.Of(err))
			return
		}
		for _, pair := range ports {
			device, port := pair[0], pair[1]
			if err := do(device, port); err != nil {
				b.refuse(w, http.StatusBadRequest, message.Of(err))
				return
			}
			b.poller.recheck([]string{device})
		}
	}
}
