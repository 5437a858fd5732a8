package gnmi

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	pb "github.com/openconfig/gnmi/proto/gnmi"
	"github.com/openconfig/gnmic/pkg/api"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/pace"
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
	*fetcher
	way
	origin, database string
	paths            []string

	reply yang.State
	// kept holds the notifications as they came, if raw replies were asked for.
	kept []*pb.Notification
	// size is the bytes that a subscription has received.
	size int
}

var errStalled = errors.New("stalled")

func (c *call) run(parent context.Context) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	// A call may stay silent for half of the time left, so that another method or query still has its turn.
	// A stream is the last resort of a device that has given nothing, and may take it all.
	longestSilence := time.Hour
	if left, ok := pace.Left(parent); ok && (c.method != stream || c.wayKnown) {
		longestSilence = left / 2
	}
	watch := pace.Process.AfterFunc(longestSilence, func() { cancel(errStalled) })
	defer watch.Stop()

	var err error
	if c.method == get {
		err = c.get(ctx)
	} else {
		err = c.subscribe(ctx, func() { watch.Reset(longestSilence) })
	}
	if err == nil {
		return nil
	}
	err = explain(parent, err)
	switch {
	case errors.Is(context.Cause(ctx), errStalled):
		return c.timedOut()
	case hasCause(err, snapshot.CauseTimeout):
		return fatalError{c.timedOut()}
	case hasCause(err, snapshot.CauseUnavailable) && c.size > 0:
		return c.cutShort()
	}
	return err
}

func (c *call) timedOut() error {
	if c.size > 0 {
		return fact.Fail(snapshot.CauseTimeout, message.New("gnmi.no-sync", "path", "/"+c.paths[0]))
	}
	return fact.Fail(snapshot.CauseTimeout, message.New("gnmi.silent", "path", "/"+c.paths[0]))
}

func (c *call) cutShort() error {
	return fact.Fail(snapshot.CauseCutShort, message.New("gnmi.cut-short", "path", "/"+c.paths[0]))
}

// path gives a path its origin. A path in one of SONiC's databases has none.
func (c *call) path(path string) api.GNMIOption {
	if c.origin != "" && c.database == "" {
		path = c.origin + ":/" + path
	}
	return api.Path(path)
}

func (c *call) getRequest() (*pb.GetRequest, error) {
	options := []api.GNMIOption{api.Target(c.database), api.Encoding(c.encoding.String())}
	for _, path := range c.paths {
		options = append(options, c.path(path))
	}
	return api.NewGetRequest(options...)
}

func (c *call) subscribeRequest() (*pb.SubscribeRequest, error) {
	mode, sampling := api.SubscriptionListModeONCE(), []api.GNMIOption(nil)
	if c.method == stream {
		mode = api.SubscriptionListModeSTREAM()
		sampling = []api.GNMIOption{api.SubscriptionModeSAMPLE(), api.SampleInterval(30 * time.Second)}
	}
	options := []api.GNMIOption{api.Target(c.database), api.Encoding(c.encoding.String()), mode}
	for _, path := range c.paths {
		options = append(options, api.Subscription(append(sampling, c.path(path))...))
	}
	return api.NewSubscribeRequest(options...)
}

func (c *call) get(ctx context.Context) error {
	request, err := c.getRequest()
	if err != nil {
		return err
	}
	reply, err := c.target.Get(ctx, request)
	if err := cmp.Or(err, inBand(reply)); err != nil {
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
	request, err := c.subscribeRequest()
	if err != nil {
		return err
	}
	replies, err := c.target.Client.Subscribe(ctx)
	if err != nil {
		return err
	}
	// When sending meets the end of the stream, the reason comes with Recv.
	if err := replies.Send(request); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	for {
		reply, err := replies.Recv()
		err = cmp.Or(err, inBand(reply))
		switch {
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
		c.size += framing + proto.Size(reply)
		if c.size > c.limit {
			return fact.Fail(snapshot.CauseTooLarge, message.New("gnmi.too-large", "limit", defaultLimit>>20))
		}
		if err := c.take(reply.GetUpdate()); err != nil {
			return err
		}
	}
}

func (c *call) take(n *pb.Notification) error {
	if !c.reply.Absorb(n) {
		return fact.Fail(snapshot.CauseNotUnderstood, message.New("gnmi.garbled", "path", "/"+c.paths[0]))
	}
	if n != nil && c.request.Keep != nil {
		c.kept = append(c.kept, n)
	}
	return nil
}
