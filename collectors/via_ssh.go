package collectors

import (
	"context"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/commands"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/internal/transport/ssh"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

func offersSSH(login access.Login) bool {
	return login.User != "" || login.SSHKey != "" || login.Jump != "" || !login.Password.IsZero()
}

func openSSH(r *run, login access.Login) (reader, error) {
	if r.dialer == nil {
		dialer, err := ssh.NewDialer(ssh.Settings{Config: r.SSHConfig, KnownHosts: r.KnownHosts, AcceptNew: r.AcceptNewHostKeys})
		if err != nil {
			return nil, err
		}
		r.dialer, r.closers = dialer, append(r.closers, dialer.Close)
	}
	own := r.sshLogin(login)
	return func(ctx context.Context, request transport.Request) (*snapshot.Reading, error) {
		return r.dialer.Read(ctx, request, own)
	}, r.dialer.Check(own)
}

func (r *run) sshLogin(login access.Login) ssh.Login {
	return ssh.Login{
		User: login.User, Password: login.Password.Reveal(), Key: login.SSHKey, Passphrase: login.SSHKeyPassphrase.Reveal(),
		Jump: login.Jump, Sudo: isOn(login.Sudo), Guard: r.Credentials.Guard(login),
	}
}

// Commands lists all that is sent to a device of a platform over SSH. Pasted into a terminal, they
// leave a log that ReadFiles reads.
func Commands(platformName string, sudo bool) ([]string, error) {
	p := platform.Named(platformName)
	if p == nil {
		return nil, message.Error("saved.unknown-platform", "name", textfile.Printable(platformName), "known", platform.Names())
	}
	visit := commands.Visit{Platform: p, Tables: fact.AllTables, Sudo: sudo}
	return append(ssh.Setup(p), visit.Lines()...), nil
}
