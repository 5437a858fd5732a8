// Package board keeps reading a fabric, verifies it as the readings arrive, and serves the report page live.
//
// The poller reads the devices and keeps their readings. Board.judge runs verify on them and makes a page.
// The feed sends the changed parts of that page to each viewer. A viewer only tells the board which racks and devices it has open.
package board

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// Hall is a plan and the devices to read for it.
type Hall struct {
	Plan    *plan.Plan
	Targets []access.Target
	Inputs  []report.Input
}

// Config says what a board watches, and how.
type Config struct {
	Hall Hall
	// Reload, if set, is called when the plan's file or folder, or the inventory, has changed.
	Reload                  func() (Hall, error)
	PlanPath, InventoryPath string

	Collect collectors.Options
	Verify  verify.Options
	Render  render.Options
	// MinInterval is the least time between two reads of a device, and the pace of an open rack.
	// Interval is the pace of the other devices.
	MinInterval, Interval time.Duration

	// StateDir, if set, is where the board saves its history and its latest readings.
	// WriteFile must replace a file whole or not at all.
	StateDir  string
	WriteFile func(path string, write func(io.Writer) error) error
	// Release tells an open page that a new server needs a new page.
	Release string
	// Simulator, if set, lets visitors work on the fabric.
	Simulator Simulator
	// Tell prints a message for the person who runs the board.
	Tell func(plan.Text)
}

// Simulator does a crew's work on a simulated fabric.
type Simulator interface {
	Restore(device, port string) error
	Pull(device, port string) error
}

// Board is a live report.
type Board struct {
	config  Config
	poller  *poller
	history *history
	feed    *feed
	viewers *viewers
	hall    atomic.Pointer[Hall]
	latest  atomic.Pointer[result]
	// news is signalled when a change should be shown at once, without waiting for the next routine run of verify.
	news chan struct{}
	// downloading lets one large file be built at a time.
	downloading sync.Mutex

	// replugs belongs to judge, and loaded to followPlan.
	replugs replugs
	loaded  loadedFiles

	planTrouble, saveTrouble trouble
}

// result is the outcome of one run of verify. It never changes once published.
type result struct {
	// at is when the readings were handed to verify.
	at     time.Time
	report *report.Report
	seen   *snapshot.Snapshot
	// alarms lists the cables that were right and are now down or miswired.
	alarms []int
	// toDo lists the cables that are down and have never been right.
	toDo []int
}

// New loads the saved state and makes a first report. It contacts no device. The configuration must have passed Check.
func New(config Config) (*Board, error) {
	b := &Board{config: config, history: newHistory(), feed: newFeed(), viewers: newViewers(), news: make(chan struct{}, 1)}
	b.planTrouble.summary, b.saveTrouble.summary = message.New("board.not-reloaded"), message.New("board.not-saving")
	b.poller = newPoller(config, b.announce)
	b.hall.Store(&config.Hall)
	b.poller.setTargets(config.Hall.Targets)
	b.loaded = loadedFiles{b.fingerprint(), planText(config.PlanPath)}
	b.loadState()
	return b, b.judge()
}

// Check finds what would keep a hall from being read or judged, such as missing credentials.
func (c *Config) Check(hall Hall) error {
	if c.MinInterval < shortestInterval || c.Interval < c.MinInterval {
		return message.Error("board.bad-intervals", "least", shortestInterval)
	}
	// With a context that has ended, Collect checks its arguments and contacts nothing.
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	err := collectors.Collect(ended, hall.Targets, c.Collect, func(*snapshot.Reading) {})
	if !errors.Is(err, context.Canceled) {
		return err
	}
	if len(c.Verify.Only) == 0 {
		return nil
	}
	_, err = verify.Run(hall.Plan, &snapshot.Snapshot{}, c.Verify)
	return err
}

// Run reads, judges and saves until ctx ends.
func (b *Board) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, loop := range []func(context.Context){b.poller.run, b.keepJudging, b.keepSaving, b.followPlan} {
		running.Go(func() { loop(ctx) })
	}
	running.Wait()
}

// announce asks for a new report soon.
func (b *Board) announce() {
	select {
	case b.news <- struct{}{}:
	default:
	}
}

// sleep waits, and reports whether ctx is still alive.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
