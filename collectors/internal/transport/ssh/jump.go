package ssh

import (
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// maxJumps ends a configuration in which jump hosts name each other.
const maxJumps = 8

// jump is one login to a jump host, which carries every device behind it.
type jump struct {
	ready  chan struct{}
	client *ssh.Client
	err    error
}

type jumpKey struct {
	route string
	// user, password, key and passphrase tell one login from another.
	user, password, key, passphrase string
	// depth keeps a host that is its own jump host from waiting for itself.
	depth int
}

// hop is a host as it was written, before the configuration is applied.
type hop struct {
	user, host string
	port       int
}

func parseJumps(route string) ([]hop, error) {
	if route == "" || route == "none" {
		return nil, nil
	}
	var hops []hop
	for part := range strings.SplitSeq(route, ",") {
		part = strings.TrimPrefix(strings.TrimSpace(part), "ssh://")
		at := strings.LastIndexByte(part, '@')
		host, port, ok := access.SplitAddress(part[at+1:])
		// The text is not repeated, in case it was written user:password@host.
		if !ok || strings.Contains(part[:at+1], ":") {
			return nil, message.Error("ssh.bad-jump")
		}
		hops = append(hops, hop{part[:max(at, 0)], host, port})
	}
	return hops, nil
}

// reach opens a stream to the host's SSH port. If it finds the connection to the jump host lost, it logs in once more.
func (d *Dialer) reach(ctx context.Context, to host, request transport.Request, depth int) (net.Conn, error) {
	for retried := false; ; retried = true {
		client, err := d.lastHop(ctx, to, request, depth)
		if err != nil {
			return nil, err
		}
		if client == nil {
			return new(net.Dialer).DialContext(ctx, "tcp", to.address())
		}
		stream, err := client.DialContext(ctx, "tcp", to.address())
		refusal, refused := errors.AsType[*ssh.OpenChannelError](err)
		switch {
		case err == nil:
			return closable(stream), nil
		case refused:
			return nil, notForwarded(refusal)
		case retried || ctx.Err() != nil:
			return nil, err
		}
		d.forget(client)
	}
}

// lastHop is the jump host that forwards to a host, or nil if the host is dialled directly.
func (d *Dialer) lastHop(ctx context.Context, to host, request transport.Request, depth int) (*ssh.Client, error) {
	hops, err := parseJumps(to.jump)
	switch {
	case err != nil:
		return nil, fact.Fail(snapshot.CauseNoRoute, message.Of(err))
	case len(hops) == 0 && to.proxyCommand:
		return nil, fact.Fail(snapshot.CauseNoRoute, message.New("ssh.proxy-command"))
	case len(hops) == 0:
		return nil, nil
	case depth == maxJumps:
		return nil, fact.Fail(snapshot.CauseNoRoute, message.New("ssh.jump-loop"))
	}
	via := d.config.resolve(hops[len(hops)-1])
	if comma := strings.LastIndexByte(to.jump, ','); comma >= 0 {
		via.jump = to.jump[:comma]
	} else if via.jump == to.jump {
		via.jump = "" // "Host *" with a ProxyJump matches the jump host too
	}
	login := request.Login
	key := jumpKey{to.jump, login.User, login.Password.Reveal(), login.SSHKey, login.SSHKeyPassphrase.Reveal(), depth}
	// A reply from the jump host is not one from the device.
	request.Answered = nil
	client, err := d.jumpHost(ctx, key, via, request)
	if err != nil {
		why := fact.Explain(err)
		return nil, fact.Fail(why.Cause, message.New("ssh.at-jump", "host", fact.Quote(via.name), "cause", why.Message))
	}
	return client, nil
}

func (d *Dialer) jumpHost(ctx context.Context, key jumpKey, via host, request transport.Request) (*ssh.Client, error) {
	d.mu.Lock()
	j, known := d.jumps[key]
	if !known {
		j = &jump{ready: make(chan struct{})}
		d.jumps[key] = j
	}
	d.mu.Unlock()
	if !known {
		client, err := d.dial(ctx, via, request, key.depth+1)
		d.mu.Lock()
		j.client, j.err = client, err
		d.mu.Unlock()
		close(j.ready)
	}
	select {
	case <-j.ready:
		return j.client, j.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// forget has the next device log in afresh, so that one dropped connection does not fail the rest of the hall.
func (d *Dialer) forget(client *ssh.Client) {
	_ = client.Close() // the devices that it carried tell how it ended
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.jumps, func(_ jumpKey, j *jump) bool { return j.client == client })
}

func notForwarded(refusal *ssh.OpenChannelError) error {
	said := fact.Quote(refusal.Message)
	switch {
	case refusal.Reason == ssh.Prohibited:
		return fact.Fail(snapshot.CausePermission, message.New("ssh.jump-prohibited"))
	case strings.Contains(strings.ToLower(said), "refused"):
		return fact.Fail(snapshot.CauseRefused, message.New("live.refused"))
	}
	return fact.Fail(snapshot.CauseNoRoute, message.New("ssh.jump-no-route", "text", said))
}

// closable makes Close end a Read at once. A forwarded stream's own Close waits for the jump host to agree.
func closable(stream net.Conn) net.Conn {
	near, far := net.Pipe()
	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from) // however it ends, the SSH client sees a closed stream
		_ = to.Close()
	}
	go relay(far, stream)
	go relay(stream, far)
	return near
}
