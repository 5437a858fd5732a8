package collectors

import (
	"context"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/internal/transport/gnmi"
	"github.com/railcheck/railcheck/collectors/internal/transport/snmp"
	"github.com/railcheck/railcheck/collectors/internal/transport/ssh"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// protocol is one of the transports that reach a device over the network.
type protocol struct {
	kind snapshot.SourceKind
	// offered reports whether a login holds what the transport needs, so that it is tried without being named.
	offered func(access.Login) bool
	// open checks a login, and prepares what the devices with that login share. Its error is bad usage.
	open func(*run, access.Login) (transport.ReadFunc, error)
}

var protocols = []protocol{
	{snapshot.FromSNMP, snmp.Offered, (*run).openSNMP},
	{snapshot.FromGNMI, gnmi.Offered, (*run).openGNMI},
	{snapshot.FromSSH, ssh.Offered, (*run).openSSH},
}

func (r *run) openSNMP(login access.Login) (transport.ReadFunc, error) {
	err := snmp.Check(login)
	if err == nil {
		return snmp.Read, nil
	}
	// Devices that have no SNMP login must not stop a run in which something else can be read.
	readsOverSSH := len(r.Via) == 0 && ssh.Offered(login)
	if !snmp.Offered(login) && (len(r.Credentials.Groups) > 0 || readsOverSSH) {
		return failing(snapshot.CauseLogin, message.Of(err)), nil
	}
	return nil, err
}

func (*run) openGNMI(login access.Login) (transport.ReadFunc, error) {
	client, err := gnmi.NewClient(login)
	if err != nil {
		return nil, err
	}
	return client.Read, nil
}

func (r *run) openSSH(login access.Login) (transport.ReadFunc, error) {
	if r.dialer == nil {
		dialer, err := ssh.NewDialer(ssh.Settings{Config: r.SSHConfig, KnownHosts: r.KnownHosts, AcceptNew: r.AcceptNewHostKeys})
		if err != nil {
			return nil, err
		}
		r.dialer = dialer
	}
	return r.dialer.Read, r.dialer.Check(login)
}

// failing stands in for a transport that cannot be used, so that the device is reported with the reason.
func failing(cause snapshot.Cause, why message.Text) transport.ReadFunc {
	return func(context.Context, transport.Request) (*snapshot.Reading, error) {
		return nil, fact.Fail(cause, why)
	}
}

// Commands lists all that is sent to a device of a platform over SSH. Pasted into a terminal, they
// leave a log that ReadFiles reads.
func Commands(platformName string, sudo bool) ([]string, error) {
	p := platform.Named(platformName)
	if p == nil {
		return nil, message.Error("saved.unknown-platform", "name", textfile.Printable(platformName), "known", platform.Names())
	}
	return ssh.Commands(p, sudo), nil
}
