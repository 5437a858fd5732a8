// Package ssh reads devices over SSH: Linux-like ones through a shell script, and the others through their CLI.
package ssh

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/commands"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/pace"
)

// Settings is what all logins of a run share.
type Settings struct {
	// Config is the OpenSSH configuration: empty for the user's own, "none" for none.
	Config     string
	KnownHosts string
	AcceptNew  bool
}

// Dialer holds what is read or opened once a run: the configuration, host keys, the agent and jump hosts.
type Dialer struct {
	settings Settings
	config   *config
	agent    *keyAgent

	mu       sync.Mutex
	hostKeys map[string]*hostKeys
	keys     map[[2]string]*keyFile
	jumps    map[jumpKey]*jump
}

// NewDialer reads the configuration. Its error is bad usage.
func NewDialer(settings Settings) (*Dialer, error) {
	config, err := loadConfig(settings.Config)
	if err != nil {
		return nil, err
	}
	d := &Dialer{
		settings: settings, config: config, agent: newAgent(),
		hostKeys: map[string]*hostKeys{}, keys: map[[2]string]*keyFile{}, jumps: map[jumpKey]*jump{},
	}
	if settings.KnownHosts != "" {
		_, err = d.trusted([]string{settings.KnownHosts}, !settings.AcceptNew)
	}
	return d, err
}

// Close lets go of the agent and the jump hosts.
func (d *Dialer) Close() {
	d.agent.close()
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, j := range d.jumps {
		if j.client != nil {
			_ = j.client.Close() // nothing is left to read
		}
	}
}

// Offered reports whether a login has anything that is meant for SSH.
func Offered(login access.Login) bool {
	return cmp.Or(login.User, login.SSHKey, login.Jump) != "" || !login.Password.IsZero()
}

// Check finds the faults of a login that would fail every device alike.
func (d *Dialer) Check(login access.Login) error {
	if login.SSHKey != "" {
		if err := d.key(login.SSHKey, login.SSHKeyPassphrase.Reveal()).err; err != nil {
			return err
		}
	}
	_, err := parseJumps(login.Jump)
	return err
}

// Commands lists all that is sent to a device of a platform.
func Commands(p *fact.Platform, sudo bool) []string {
	visit := commands.Visit{Platform: p, Tables: fact.AllTables, Sudo: sudo}
	return slices.Concat(dialectOf(p).setup, visit.Lines())
}

func usesSudo(login *access.Login, to host) bool { return fact.Or0(login.Sudo) && to.user != "root" }

// Read is the transport.ReadFunc of SSH.
func (d *Dialer) Read(ctx context.Context, request transport.Request) (*snapshot.Reading, error) {
	host := d.route(request)
	d.prepare(ctx, host, request)
	// A plan's platform column may hold a model's name, which is no reason to give up.
	visit := &commands.Visit{Platform: platform.Named(request.Platform), Tables: request.Tables, Sudo: usesSudo(request.Login, host)}
	err := runCommands(ctx, visit, func() (*connection, error) { return d.connect(ctx, host, request) })
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	gaveNothing := err != nil && len(visit.Replies) == 0
	if visit.Platform == nil || gaveNothing {
		return nil, err
	}
	reading, others, err := visit.Reading(err)
	if request.Keep != nil {
		name := visit.PromptName
		if reading != nil {
			name = reading.Name
		}
		request.Keep("ssh.log", visit.Log(name))
	}
	for _, other := range others {
		request.Saw(other)
	}
	return reading, err
}

// prepare looks up the host key and logs in to the jump host while the device keeps its slot. Both can be slow.
// If that counted as the device's silence, every device would be started at once, each with its timeout running.
func (d *Dialer) prepare(ctx context.Context, to host, request transport.Request) {
	if request.Awaited == nil {
		return
	}
	request.Alive()
	defer request.Awaited()
	// Dialling meets the same errors.
	if trusted, err := d.trusted(d.knownHostsFiles(to), false); err == nil {
		trusted.lookUp(to.keyName())
		_, _ = d.lastHop(ctx, to, request, 0)
	}
}

func (d *Dialer) route(request transport.Request) host {
	login := request.Login
	to := d.config.resolve(hop{user: login.User, host: request.Host, port: request.Port})
	if login.Jump != "" {
		to.jump, to.proxyCommand = login.Jump, false
	}
	return to
}

// Shell logs in to a Linux host and lends its shell, saying whether commands that need root are to use sudo.
func (d *Dialer) Shell(ctx context.Context, request transport.Request, use func(shell commands.Shell, sudo bool) error) error {
	host := d.route(request)
	conn, err := d.connect(ctx, host, request)
	if err != nil {
		return err
	}
	defer conn.close()
	err = use(func(script string) (string, string, error) {
		stdout, stderr, err := conn.exec(script, 0)
		return stdout, stderr, cmp.Or(ctx.Err(), err)
	}, usesSudo(request.Login, host))
	if errors.Is(err, commands.ErrNoShell) {
		return fact.Fail(snapshot.CauseNotUnderstood, message.New("ssh.no-shell", "platform", "linux"))
	}
	return err
}

func runCommands(ctx context.Context, visit *commands.Visit, connect func() (*connection, error)) error {
	conn, err := connect()
	if err != nil {
		return err
	}
	defer conn.close()
	known := visit.Platform != nil
	onlyCLI := takesNoExec(string(conn.ServerVersion()))
	if known {
		onlyCLI = visit.Platform.HasCLI()
	}
	if onlyCLI {
		return runCLI(ctx, conn, visit)
	}
	var longestSilence time.Duration
	if left, ok := pace.Left(ctx); ok && !known {
		longestSilence = left / 2
	}
	err = visit.RunShell(func(script string) (string, string, error) { return conn.exec(script, longestSilence) })
	switch {
	case !errors.Is(err, commands.ErrNoShell) || ctx.Err() != nil:
		return err
	case known:
		return fact.Fail(snapshot.CauseNotUnderstood, message.New("ssh.no-shell", "platform", visit.Platform.Name))
	case conn.overflowed.Load():
		return tooLarge()
	}
	visit.Replies = nil
	err = runCLI(ctx, conn, visit)
	if !errors.Is(err, errNoSession) || ctx.Err() != nil {
		return err
	}
	// Some switches allow one session for each connection.
	again, err := connect()
	if err != nil {
		return err
	}
	defer again.close()
	return runCLI(ctx, again, visit)
}

// takesNoExec knows the servers that only a switch's CLI is behind. Huawei's may give "-" for its name.
func takesNoExec(version string) bool {
	version = strings.ToLower(version)
	runsIt := func(p *fact.Platform) bool { return p.SSHServer != "" && strings.Contains(version, p.SSHServer) }
	return slices.ContainsFunc(platform.All(), runsIt) || strings.HasSuffix(version, "--")
}
