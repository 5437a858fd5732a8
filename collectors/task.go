package collectors

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/pace"
	"github.com/railcheck/railcheck/internal/textfile"
)

// task is one device to be read over one transport.
type task struct {
	target *access.Target
	// location is the address. A sweep adds its adapter, so that it is not taken for the host's own reading.
	location string
	kind     snapshot.SourceKind
	login    *access.Login
	read     transport.ReadFunc
	// fabric is what a failure is about, where that is not the device.
	fabric *snapshot.Fabric
}

// result is what came of a task.
type result struct {
	device string
	// readings has the device's own reading or, for a sweep of an InfiniBand subnet, those of the devices that it saw.
	readings []*snapshot.Reading
	raw      []rawReply
}

type rawReply struct {
	name string
	data []byte
}

// runTask reads a device, gives its readings their source and time, and masks any secret that the device repeated.
func (r *run) runTask(ctx context.Context, t task, slot *slot) result {
	out := result{device: t.target.Device}
	request := transport.Request{
		Platform: t.target.Platform, Tables: r.tables(),
		Login: t.login, Guard: r.Credentials.Guard(*t.login),
		Class:    strings.Join([]string{string(t.kind), t.target.Group, t.target.Platform}, "/"),
		Answered: slot.hold, Awaited: slot.releaseIfSilent,
		Saw: func(other *snapshot.Reading) { out.readings = append(out.readings, other) },
	}
	if r.Raw != nil {
		request.Keep = func(name string, data []byte) { out.raw = append(out.raw, rawReply{name, t.login.Scrub(data)}) }
	}
	own, err := r.read(ctx, t, request)
	if err != nil {
		own = &snapshot.Reading{Failure: fact.Explain(cmp.Or(ctx.Err(), err)), Fabric: t.fabric}
	}
	if own != nil {
		own.FiledAs = t.target.Device
		out.readings = slices.Insert(out.readings, 0, own)
	}
	now := time.Now().UTC().Truncate(time.Millisecond)
	for _, reading := range out.readings {
		reading.Source.Kind, reading.Source.Location = t.kind, access.MaskAddress(t.location)
		reading.Time, reading.Clock = now, snapshot.CollectorClock
		scrubFailure(t.login, reading.Failure)
		for _, table := range fact.AllTables.Of(&reading.Tables) {
			scrubFailure(t.login, table.Failure)
		}
	}
	return out
}

// read calls the transport under the device's timeout.
func (r *run) read(ctx context.Context, t task, request transport.Request) (reading *snapshot.Reading, err error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	host, port, ok := access.SplitAddress(t.target.Address)
	if !ok {
		address := textfile.Printable(access.MaskAddress(t.target.Address))
		return nil, fact.Fail(snapshot.CauseNoRoute, message.New("live.bad-address", "address", address))
	}
	request.Host, request.Port = host, port
	// One device's strange reply must not lose the readings of thousands.
	defer func() {
		if fault := recover(); fault != nil {
			err = fact.Fail(snapshot.CauseNotUnderstood, message.New("live.crashed", "cause", fault))
		}
	}()
	ctx, cancel := pace.Process.WithTimeout(ctx, r.Timeout)
	defer cancel()
	return t.read(ctx, request)
}

func scrubFailure(login *access.Login, failure *snapshot.Failure) {
	if failure == nil {
		return
	}
	text := failure.Message.String()
	if clean := string(login.Scrub([]byte(text))); clean != text {
		failure.Message = message.Verbatim(clean)
	}
}
