package gnmi

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	pb "github.com/openconfig/gnmi/proto/gnmi"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

type method int

const (
	once method = iota
	get
	stream
)

// way is a method with an encoding. None works everywhere, and the encodings that a server lists cannot be trusted.
type way struct {
	method   method
	encoding pb.Encoding
}

func allWays() []way {
	var ways []way
	for _, m := range []method{once, get, stream} {
		for _, encoding := range []pb.Encoding{pb.Encoding_JSON_IETF, pb.Encoding_PROTO, pb.Encoding_JSON} {
			ways = append(ways, way{m, encoding})
		}
	}
	return ways
}

// call is one try at one query. What it gathers counts only if it ends whole.
type call struct {
	*visit
	way
	origin, database string
	paths            []string

	state yang.State
	kept  []*pb.Notification
	size  int
}

var errStalled = errors.New("stalled")

func (c *call) run(parent context.Context) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	// A call may stay silent for half of the time left, so that another method or query still has its turn.
	// A stream is the last resort of a device that has given nothing, and may take it all.
	patience := time.Hour
	if deadline, ok := parent.Deadline(); ok && (c.method != stream || c.proven) {
		patience = time.Until(deadline) / 2
	}
	watch := time.AfterFunc(patience, func() { cancel(errStalled) })
	defer watch.Stop()

	var err error
	if c.method == get {
		err = c.get(ctx)
	} else {
		err = c.subscribe(ctx, func() { watch.Reset(patience) })
	}
	if err == nil {
		return nil
	}
	stalled := errors.Is(context.Cause(ctx), errStalled)
	if err = explain(parent, err); stalled || fact.Explain(err).Cause == snapshot.CauseTimeout {
		late := fact.Fail(snapshot.CauseTimeout, message.New("gnmi.silent", "path", "/"+c.paths[0]))
		if c.size > 0 {
			late = fact.Fail(snapshot.CauseTimeout, message.New("gnmi.no-sync", "path", "/"+c.paths[0]))
		}
		if stalled {
			return late
		}
		return fatalError{late}
	}
	if c.size > 0 && fact.Explain(err).Cause == snapshot.CauseUnavailable {
		return c.cutShort()
	}
	return err
}

func (c *call) cutShort() error {
	return fact.Fail(snapshot.CauseCutShort, message.New("gnmi.cut-short", "path", "/"+c.paths[0]))
}

func (c *call) target() (prefix *pb.Path, paths []*pb.Path) {
	origin := c.origin
	if c.database != "" {
		prefix, origin = &pb.Path{Target: c.database}, ""
	}
	for _, path := range c.paths {
		paths = append(paths, &pb.Path{Origin: origin, Elem: parsePath(path)})
	}
	return prefix, paths
}

func (c *call) get(ctx context.Context) error {
	prefix, paths := c.target()
	reply, err := c.client.Get(ctx, &pb.GetRequest{Prefix: prefix, Path: paths, Encoding: c.encoding}, grpc.MaxCallRecvMsgSize(c.limit))
	if err = cmp.Or(err, inBand(reply)); err != nil {
		return err
	}
	for _, n := range reply.GetNotification() {
		if err := c.take(n); err != nil {
			return err
		}
	}
	return nil
}

// inBand is the error that a server older than gNMI 0.4 puts in a reply, while its call ends well.
//
//nolint:staticcheck // The field is deprecated, not gone.
func inBand(reply interface{ GetError() *pb.Error }) error {
	if fault := reply.GetError(); fault != nil {
		return status.Error(codes.Code(fault.GetCode()), fault.GetMessage())
	}
	return nil
}

// subscribe does not use gnmic's SubscribeOnce, which takes a stream that ends before its sync for a whole reply.
func (c *call) subscribe(ctx context.Context, heard func()) error {
	prefix, paths := c.target()
	list := &pb.SubscriptionList{Prefix: prefix, Encoding: c.encoding, Mode: pb.SubscriptionList_ONCE}
	for _, path := range paths {
		subscription := &pb.Subscription{Path: path}
		if c.method == stream {
			list.Mode = pb.SubscriptionList_STREAM
			subscription.Mode, subscription.SampleInterval = pb.SubscriptionMode_SAMPLE, uint64(30*time.Second)
		}
		list.Subscription = append(list.Subscription, subscription)
	}
	replies, err := c.client.Subscribe(ctx, grpc.MaxCallRecvMsgSize(c.limit))
	if err != nil {
		return err
	}
	// When sending meets the end of the stream, the reason comes with Recv.
	if err := replies.Send(&pb.SubscribeRequest{Request: &pb.SubscribeRequest_Subscribe{Subscribe: list}}); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	for {
		reply, err := replies.Recv()
		switch err = cmp.Or(err, inBand(reply)); {
		case errors.Is(err, io.EOF) && c.size == 0:
			return nil
		case errors.Is(err, io.EOF):
			return c.cutShort()
		case err != nil:
			return err
		case reply.GetSyncResponse():
			return nil
		}
		heard()
		// An empty message costs something too, or an endless stream of them would never reach the limit.
		const framing = 16
		if c.size += framing + proto.Size(reply); c.size > c.limit {
			return fact.Fail(snapshot.CauseTooLarge, message.New("gnmi.too-large", "limit", defaultLimit>>20))
		}
		if err := c.take(reply.GetUpdate()); err != nil {
			return err
		}
	}
}

func (c *call) take(n *pb.Notification) error {
	if !absorb(&c.state, n) {
		return fact.Fail(snapshot.CauseNotUnderstood, message.New("gnmi.garbled", "path", "/"+c.paths[0]))
	}
	if n != nil && c.request.Keep != nil {
		c.kept = append(c.kept, n)
	}
	return nil
}
