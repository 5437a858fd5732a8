// Package collectors gathers readings: Collect from devices over SNMP, gNMI and SSH, CollectLocal from this host,
// and ReadFiles from saved output. It decides what is read when; the packages below it fetch and parse.
package collectors

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/internal/transport/ssh"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/pace"
)

// run is one call of Collect.
type run struct {
	Options
	opened map[openedKey]transport.ReadFunc
	// dialer is nil until some device needs SSH.
	dialer *ssh.Dialer
	// done and total count tasks, for Progress.
	done, total int
}

// Collect reads the targets in parallel, and hands each reading to each as it finishes, one call at a time.
//
// There is a reading for every device and transport. One that gave nothing has a Failure, as have those
// whose turn had not come when ctx ended. The error is ctx's, or says why nothing could be started.
func Collect(ctx context.Context, targets []access.Target, opts Options, each func(*snapshot.Reading)) error {
	if opts.Timeout < 0 || opts.Parallel < 0 {
		return message.Error("live.negative")
	}
	r := &run{Options: opts, opened: map[openedKey]transport.ReadFunc{}}
	r.Credentials = cmp.Or(r.Credentials, new(access.Credentials))
	r.Timeout = cmp.Or(r.Timeout, defaultTimeout)
	r.Parallel = cmp.Or(r.Parallel, defaultParallel)
	defer r.close()

	tasks, err := r.schedule(targets)
	if err != nil {
		return err
	}
	sweeps, err := r.sweeps(targets)
	if err != nil {
		return err
	}
	r.total = len(sweeps) + len(tasks)
	r.reportProgress()

	swept := sweptSwitches{}
	r.runAll(ctx, sweeps, func(reading *snapshot.Reading) {
		swept.add(reading)
		each(reading)
	})
	tasks = slices.DeleteFunc(tasks, swept.has)
	r.total = r.done + len(tasks)
	r.runAll(ctx, tasks, each)
	return ctx.Err()
}

func (r *run) close() {
	if r.dialer != nil {
		r.dialer.Close()
	}
}

func (r *run) reportProgress() {
	if r.Progress != nil {
		r.Progress(r.done, r.total)
	}
}

// runAll runs the tasks in parallel. The caller's functions are all called from this goroutine.
func (r *run) runAll(ctx context.Context, tasks []task, each func(*snapshot.Reading)) {
	results := make(chan result, r.Parallel)
	go r.dispatch(ctx, tasks, results)
	for result := range results {
		for _, reply := range result.raw {
			r.Raw(result.device, reply.name, reply.data)
		}
		for _, reading := range result.readings {
			each(reading)
		}
		r.done++
		r.reportProgress()
	}
}

// dispatch starts each task when there is a slot and a socket for it.
func (r *run) dispatch(ctx context.Context, tasks []task, results chan<- result) {
	defer close(results)
	sockets := make(chan struct{}, socketLimit())
	slots := newSlots(r.Parallel, pace.Process)
	var running sync.WaitGroup
	for _, t := range tasks {
		sockets <- struct{}{}
		slot := slots.take()
		running.Go(func() {
			results <- r.runTask(ctx, t, slot)
			slot.finish()
			<-sockets
		})
	}
	running.Wait()
}

// socketLimit is how many devices may be connected at once, silent ones included.
func socketLimit() int {
	const most = 8192
	files := openFileLimit()
	reserved := max(32, files/8) // name look-ups, keys and the caller need files too
	return max(1, min(most, files-reserved))
}
