package ssh

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync/atomic"

	"golang.org/x/crypto/ssh"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// connection is a device that has let us in. It is closed when the device's context ends, which ends every wait on it.
type connection struct {
	*ssh.Client
	// inner is for a switch that asks for the login again inside its CLI.
	inner      *loginAttempt
	unwatch    func() bool
	received   atomic.Int64
	overflowed atomic.Bool
}

func (c *connection) close() {
	c.unwatch()
	_ = c.Close() // nothing is left to read
}

func (d *Dialer) connect(ctx context.Context, to host, request transport.Request) (*connection, error) {
	client, err := d.dial(ctx, to, request, 0)
	if err != nil {
		return nil, err
	}
	return &connection{
		Client: client, inner: &loginAttempt{ctx: ctx, to: to, request: request},
		unwatch: context.AfterFunc(ctx, func() { _ = client.Close() }),
	}, nil
}

func (d *Dialer) dial(ctx context.Context, to host, request transport.Request, depth int) (*ssh.Client, error) {
	trusted, err := d.trusted(d.knownHostsFiles(to), false)
	if err != nil {
		return nil, fact.Fail(snapshot.CauseHostKey, message.Of(err))
	}
	socket, err := d.reach(ctx, to, request, depth)
	if err != nil {
		return nil, err
	}
	// The library sets no deadline on the handshake.
	defer context.AfterFunc(ctx, func() { _ = socket.Close() })()
	attempt := &loginAttempt{ctx: ctx, to: to, request: request, atJump: depth > 0}
	config := &ssh.ClientConfig{
		Config: ciphers(), User: to.user, Auth: attempt.methods(d.signers(to, request.Login)),
		HostKeyAlgorithms: trusted.algorithms(to.keyName()),
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			if err := trusted.check(to.keyName(), key, d.settings.AcceptNew || to.acceptNew); err != nil {
				return hostKeyError{fact.Fail(snapshot.CauseHostKey, message.Of(err))}
			}
			return nil
		},
	}
	conn, channels, requests, err := ssh.NewClientConn(transport.Watch(socket, request.Alive), to.address(), config)
	err = attempt.conclude(err)
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

// ciphers puts last what switches of some age still need. A modern server never picks it, and nobody between can make it.
func ciphers() ssh.Config {
	modern := ssh.SupportedAlgorithms()
	return ssh.Config{
		KeyExchanges: append(modern.KeyExchanges, ssh.InsecureKeyExchangeDH14SHA1, ssh.InsecureKeyExchangeDHGEXSHA1),
		Ciphers:      append(modern.Ciphers, ssh.InsecureCipherAES128CBC),
		MACs:         modern.MACs,
	}
}

func explainHandshake(err error) error {
	if mismatch, ok := errors.AsType[*ssh.AlgorithmNegotiationError](err); ok {
		offered := fact.Quote(strings.Join(mismatch.RequestedAlgorithms, ", "))
		return fact.Fail(snapshot.CauseNotUnderstood, message.New("ssh.no-algorithm", "offered", offered))
	}
	if fact.Explain(err).Cause != snapshot.CauseNotUnderstood {
		return err
	}
	return fact.Fail(snapshot.CauseNotUnderstood, message.New("ssh.handshake", "cause", fact.Quote(err.Error())))
}

// hostKeyError lets a refused host key be told from the library's own errors.
type hostKeyError struct{ error }

func (e hostKeyError) Unwrap() error { return e.error }
