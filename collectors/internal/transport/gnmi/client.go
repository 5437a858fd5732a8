// Package gnmi fetches a device's modelled state over gNMI, and reads the replies that gnmic and railcheck save.
package gnmi

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"sync/atomic"

	"github.com/openconfig/gnmic/pkg/api"
	"github.com/openconfig/gnmic/pkg/api/target"
	"google.golang.org/grpc"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// defaultLimit is the most bytes of one reply. A chassis with 2,000 ports sends about a tenth of it.
const defaultLimit = 128 << 20

// Client reads the devices that share one login.
type Client struct {
	// tls is nil for plain text.
	tls *tls.Config
	// limit is the most bytes of one reply.
	limit int
}

// Offered reports whether a login is meant for gNMI. A password is not enough, as it is as likely meant for SSH alone.
// Few switches have a certificate that the system's CAs vouch for, so whoever means gNMI says how to trust it.
func Offered(login access.Login) bool {
	namesCertificate := cmp.Or(login.TLSCA, login.TLSCert, login.TLSServerName) != ""
	return namesCertificate || fact.Or0(login.TLSSkipVerify) || fact.Or0(login.Plaintext)
}

// NewClient loads a login's certificates. Its error is bad usage.
func NewClient(login access.Login) (*Client, error) {
	client := &Client{limit: defaultLimit}
	if fact.Or0(login.Plaintext) {
		return client, nil
	}
	var err error
	client.tls, err = tlsConfig(login)
	return client, err
}

// Read visits one device. Its error is for a device that gave nothing.
func (c *Client) Read(ctx context.Context, request transport.Request) (*snapshot.Reading, error) {
	// A plan's platform column may be in capitals, or hold a model's name, which is no reason not to detect.
	if p := platform.Named(request.Platform); p != nil {
		request.Platform = p.Name
	} else {
		request.Platform = ""
	}
	socket, address, err := dial(ctx, request)
	if err != nil {
		return nil, err
	}
	defer socket.Close() //nolint:errcheck // Nothing is left to write.

	v := &visit{request: request, limit: c.limit}
	v.login = &login{request: request, address: address}
	defer v.login.decide(access.Undecided)
	device, err := c.connect(ctx, v.login, transport.Watch(socket, request.Alive))
	if err != nil {
		return nil, err
	}
	defer device.Close() //nolint:errcheck // Nothing is left to write.
	v.client = device.Client
	reading, err := v.read(ctx)
	if v.login.barred != nil {
		return nil, v.login.barred
	}
	return reading, err
}

// usualPorts is where a platform listens out of the box, or where its maker's guide has it listen.
func usualPorts(platformName string) []int {
	switch platformName {
	case "eos":
		return []int{6030}
	case "nxos":
		return []int{50051}
	case "junos":
		return []int{32767, 57400}
	case "srlinux":
		return []int{57400}
	case "sonic":
		return []int{8080, 50051, 50052}
	case "cumulus":
		return []int{9339}
	}
	return []int{9339, 6030, 57400, 50051, 32767, 50052, 8080}
}

// dial opens the connection itself, because gRPC reports a network error only as text.
func dial(ctx context.Context, request transport.Request) (socket net.Conn, address string, err error) {
	for _, port := range usualPorts(request.Platform) {
		address = request.Address(port)
		socket, err = new(net.Dialer).DialContext(ctx, "tcp", address)
		if err == nil || request.Port != 0 || fact.Explain(err).Cause != snapshot.CauseRefused {
			break
		}
	}
	return socket, address, err
}

func (c *Client) connect(ctx context.Context, login *login, socket net.Conn) (*target.Target, error) {
	options := []api.TargetOption{api.Address(login.address), api.Insecure(c.tls == nil)}
	if c.tls != nil {
		options = append(options, api.TLSConfig(c.tls))
	}
	device, err := api.NewTarget(options...)
	if err != nil {
		return nil, err
	}
	// gnmic lets a dialer of ours stand only for a target that it takes to be tunnelled.
	device.Config.TunnelTargetType = "dialled"
	var used atomic.Bool
	dialer := func(context.Context, string) (net.Conn, error) {
		if used.Swap(true) {
			return nil, message.Error("live.hung-up")
		}
		return socket, nil
	}
	// The client is made without blocking; with a context that has ended, gnmic would leave it open.
	return device, device.CreateGNMIClient(context.WithoutCancel(ctx),
		grpc.WithContextDialer(dialer), grpc.WithDisableRetry(), grpc.WithPerRPCCredentials(login))
}
