// Package collectors gathers readings: Collect from devices over SNMP, gNMI and SSH, and ReadFiles from saved output.
package collectors

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/internal/transport/ssh"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// run is one call of Collect.
type run struct {
	Options
	readers map[[2]string]reader // by transport and group
	dialer  *ssh.Dialer
	// closers release what the transports opened.
	closers []func()
}

// Collect reads the targets in parallel, and hands each reading to each as it finishes, one call at a time.
//
// There is a reading for every device and transport. One that gave nothing has a Failure, as have those
// whose turn had not come when ctx ended. The error is ctx's, or says why nothing could be started.
func Collect(ctx context.Context, targets []access.Target, opts Options, each func(*snapshot.Reading)) error {
	r := &run{Options: opts, readers: map[[2]string]reader{}}
	if r.Timeout < 0 || r.Parallel < 0 {
		return message.Error("live.negative")
	}
	r.Credentials = cmp.Or(r.Credentials, new(access.Credentials))
	r.Timeout = cmp.Or(r.Timeout, defaultTimeout)
	r.Parallel = cmp.Or(r.Parallel, defaultParallel)
	defer func() {
		for _, release := range r.closers {
			release()
		}
	}()
	visits, err := r.schedule(targets)
	if err != nil {
		return err
	}
	sweeps, err := r.sweeps(targets)
	if err != nil {
		return err
	}
	done, total := 0, len(sweeps)+len(visits)
	r.report(done, total)
	visitAll := func(visits []visit, each func(*snapshot.Reading)) {
		results := make(chan result, r.Parallel)
		go r.dispatch(ctx, visits, results)
		for result := range results {
			for _, reply := range result.raw {
				r.Raw(result.device, reply.name, reply.data)
			}
			for _, reading := range result.readings {
				each(reading)
			}
			done++
			r.report(done, total)
		}
	}
	swept := sweptSwitches{}
	visitAll(sweeps, func(reading *snapshot.Reading) {
		swept.add(reading)
		each(reading)
	})
	visits = slices.DeleteFunc(visits, swept.has)
	total = done + len(visits)
	visitAll(visits, each)
	return ctx.Err()
}

func (r *run) report(done, total int) {
	if r.Progress != nil {
		r.Progress(done, total)
	}
}

type result struct {
	device string
	// readings has the device's own or, for a sweep of an InfiniBand subnet, those of the devices that it saw.
	readings []*snapshot.Reading
	raw      []rawReply
}

type rawReply struct {
	name string
	data []byte
}

func (r *run) visit(ctx context.Context, v visit, place *place) result {
	out := result{device: v.target.Device}
	request := transport.Request{Platform: v.target.Platform, Tables: r.tables(), Answered: place.keep, Awaited: place.await}
	request.Saw = func(other *snapshot.Reading) { out.readings = append(out.readings, other) }
	if r.Raw != nil {
		request.Keep = func(name string, data []byte) { out.raw = append(out.raw, rawReply{name, v.login.Scrub(data)}) }
	}
	reading, err := r.fetch(ctx, v, request)
	if err != nil {
		reading = &snapshot.Reading{Failure: fact.Explain(cmp.Or(ctx.Err(), err))}
	}
	if reading != nil {
		reading.FiledAs = v.target.Device
		out.readings = slices.Insert(out.readings, 0, reading)
	}
	now := time.Now().UTC().Truncate(time.Millisecond)
	for _, got := range out.readings {
		got.Source.Kind, got.Source.Location = v.kind, access.MaskAddress(v.place)
		got.Time, got.Clock = now, snapshot.CollectorClock
		scrubFailure(v.login, got.Failure)
		for _, table := range fact.AllTables.Of(&got.Tables) {
			scrubFailure(v.login, table.Failure)
		}
	}
	return out
}

func (r *run) fetch(ctx context.Context, v visit, request transport.Request) (reading *snapshot.Reading, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var ok bool
	if request.Host, request.Port, ok = access.SplitAddress(v.target.Address); !ok {
		return nil, fact.Fail(snapshot.CauseNoRoute, message.New("live.bad-address", "address", textfile.Printable(access.MaskAddress(v.target.Address))))
	}
	// One device's strange reply must not lose the readings of thousands.
	defer func() {
		if fault := recover(); fault != nil {
			err = fact.Fail(snapshot.CauseNotUnderstood, message.New("live.crashed", "cause", fault))
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	return v.read(ctx, request)
}

func scrubFailure(l *access.Login, failure *snapshot.Failure) {
	if failure == nil {
		return
	}
	text := failure.Message.String()
	if clean := string(l.Scrub([]byte(text))); clean != text {
		failure.Message = message.Verbatim(clean)
	}
}
