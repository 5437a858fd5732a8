package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// progressDelay is how long a step runs before it is shown, so that a quick command shows nothing.
const progressDelay = 500 * time.Millisecond

// progress shows a line on a terminal for each slow step, and removes it when the step ends. The zero progress shows nothing.
type progress struct {
	terminal io.Writer
	// started counts the steps, whose lines stand in that order.
	started atomic.Int32

	mu sync.Mutex
	// screen is nil while no line is shown.
	screen *mpb.Progress
	lines  int
}

// showOn has steps shown on w, if that is a terminal which can erase a line.
func (p *progress) showOn(w io.Writer) {
	if isTerminal(w) && os.Getenv("TERM") != "dumb" {
		p.terminal = w
	}
}

// println writes a line to w. If steps are shown there, it goes above them.
func (p *progress) println(w io.Writer, line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.screen != nil && w == p.terminal {
		w = p.screen
	}
	_, _ = fmt.Fprintln(w, line) // there is nowhere left to report a failure
}

// step is work that may take a while. Its line has a title and the time so far, and a bar once advance has been called.
type step struct {
	app         *app
	title       atomic.Value
	done, total atomic.Int64
	started     time.Time

	// The lock of app.progress guards the rest.
	timer *time.Timer
	bar   *mpb.Bar
	ended bool
}

// startStep begins a step, which must end before anything is written to standard output or asked of the user.
func (a *app) startStep(title message.Text) *step {
	s := &step{app: a, started: time.Now()}
	if a.progress.terminal != nil {
		s.title.Store(title)
		place := int(a.progress.started.Add(1))
		s.timer = time.AfterFunc(progressDelay, func() { s.show(place) })
	}
	return s
}

// during runs work as a step.
func during[T any](a *app, title message.Text, work func() (T, error)) (T, error) {
	defer a.startStep(title).end()
	return work()
}

func (s *step) advance(done, total int) {
	s.done.Store(int64(done))
	s.total.Store(int64(total))
}

func (s *step) show(place int) {
	p := &s.app.progress
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.ended {
		return
	}
	if p.screen == nil {
		p.screen = mpb.New(mpb.WithOutput(p.terminal))
	}
	title := func(decor.Statistics) string {
		text, _ := s.title.Load().(message.Text)
		return textfile.Printable(s.app.say(text))
	}
	// Add fails only on a terminal that can no longer be written to, and then gives no bar.
	s.bar, _ = p.screen.Add(0, mpb.BarFillerFunc(s.drawBar), mpb.BarPriority(place),
		mpb.PrependDecorators(decor.NewElapsed(decor.ET_STYLE_MMSS, s.started), decor.Name("  "), decor.Any(title)))
	if s.bar != nil {
		p.lines++
	}
}

// drawBar draws nothing for a step that cannot tell how far it is.
func (s *step) drawBar(w io.Writer, line decor.Statistics) error {
	line.Current, line.Total, line.RequestedWidth = s.done.Load(), s.total.Load(), 30
	if line.Total == 0 {
		return nil
	}
	count := fmt.Sprintf("%d / %d ", line.Current, line.Total)
	if line.AvailableWidth -= len(count); line.AvailableWidth < 0 {
		return nil
	}
	if _, err := io.WriteString(w, count); err != nil {
		return err
	}
	return mpb.BarStyle().Build().Fill(w, line)
}

// end removes the step's line. A second call does nothing.
func (s *step) end() {
	p := &s.app.progress
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.ended || s.timer == nil {
		return
	}
	s.ended = true
	s.timer.Stop()
	if s.bar == nil {
		return
	}
	s.bar.Abort(true)
	p.lines--
	if p.lines == 0 {
		p.screen.Wait()
		p.screen = nil
	}
}
