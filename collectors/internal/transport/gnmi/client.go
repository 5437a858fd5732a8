// Package gnmi fetches a device's modelled state over gNMI. Package yang knows what it means.
package gnmi

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"sync/atomic"
	"time"

	"github.com/openconfig/gnmic/pkg/api"
	"github.com/openconfig/gnmic/pkg/api/target"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// defaultLimit is the most bytes of one reply. A chassis with 2,000 ports sends about a tenth of it.
const defaultLimit = 128 << 20

// never puts the libraries' own limits on connecting out of reach. They go by the wall clock, and the device's timeout does not.
const never = 365 * 24 * time.Hour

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

// Read is the transport.ReadFunc of gNMI.
func (c *Client) Read(ctx context.Context, request transport.Request) (*snapshot.Reading, error) {
	f := &fetcher{request: request, limit: c.limit, platform: platform.Named(request.Platform)}
	socket, address, err := dial(ctx, request, portsFor(f.platform))
	if err != nil {
		return nil, err
	}
	defer socket.Close()

	f.login = &login{request: request, address: address}
	defer f.login.report(access.Undecided)
	f.target, err = c.connect(ctx, f.login, transport.Watch(socket, request.Alive))
	if err != nil {
		return nil, err
	}
	defer f.target.Close()
	reading, err := f.read(ctx)
	if f.login.withheld != nil {
		return nil, f.login.withheld
	}
	return reading, err
}

// dial opens the connection itself, because gRPC reports a network error only as text.
func dial(ctx context.Context, request transport.Request, ports []int) (socket net.Conn, address string, err error) {
	for _, port := range ports {
		address = request.Address(port)
		socket, err = new(net.Dialer).DialContext(ctx, "tcp", address)
		if request.Port != 0 || !hasCause(err, snapshot.CauseRefused) {
			break
		}
	}
	return socket, address, err
}

func (c *Client) connect(ctx context.Context, login *login, socket net.Conn) (*target.Target, error) {
	options := []api.TargetOption{api.Address(login.address), api.Insecure(c.tls == nil), api.Timeout(never)}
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
		grpc.WithContextDialer(dialer), grpc.WithDisableRetry(), grpc.WithPerRPCCredentials(login),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: backoff.DefaultConfig, MinConnectTimeout: never}),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(c.limit)))
}
