package ssh_test

import (
	"io"
	"net"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	server "github.com/gliderlabs/ssh"

	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func TestLinuxIsDetectedAndReadInOneSession(t *testing.T) {
	var sessions atomic.Int32
	box := transporttest.LinuxBox(t, nil)
	address, opts := transporttest.ServeSSH(t, &server.Server{Handler: func(s server.Session) { sessions.Add(1); box(s) }})
	r := transporttest.CollectOne(t, address, opts)
	wantNeighbour(t, r)
	if sessions.Load() != 1 || r.System.Platform != "linux" || len(r.Ports) != 2 || r.Ports[0].MTU != 9000 || r.Source.Kind != snapshot.FromSSH {
		t.Errorf("%d sessions gave %+v", sessions.Load(), r)
	}
}

func TestAFailedCommandNamesItsRemedyAndCostsOnlyItsTable(t *testing.T) {
	const denied = `echo "unable to connect to socket /run/lldpd.socket: Permission denied" >&2; exit 1`
	for name, c := range map[string]struct {
		programs map[string]string
		sudo     bool
		cause    snapshot.Cause
		words    string
	}{
		"lldpd is off":    {map[string]string{"lldpctl": `echo "unable to connect to socket: No such file" >&2; exit 1`}, false, snapshot.CauseUnavailable, "start lldpd"},
		"not root":        {map[string]string{"lldpctl": denied}, false, snapshot.CausePermission, "pass --sudo"},
		"no sudoers line": {map[string]string{"sudo": `echo "sudo: a password is required" >&2; exit 1`}, true, snapshot.CausePermission, "sudoers"},
		"nonsense":        {map[string]string{"lldpctl": "echo hello"}, false, snapshot.CauseNotUnderstood, "not understood"},
		"no output":       {map[string]string{"lldpctl": "true"}, false, snapshot.CauseUnavailable, "printed nothing"},
	} {
		t.Run(name, func(t *testing.T) {
			address, opts := transporttest.ServeSSH(t, &server.Server{Handler: transporttest.LinuxBox(t, c.programs)})
			opts.Credentials.Default.Sudo = &c.sudo
			r := transporttest.CollectOne(t, address, opts)
			transporttest.WantFailure(t, r.Tables.Neighbors.Failure, c.cause, c.words)
			if r.Tables.Neighbors.State != snapshot.Failed || r.Tables.Ports.State != snapshot.Complete {
				t.Errorf("%+v", r.Tables)
			}
		})
	}
}

func TestSudoMayComplainAndStillWork(t *testing.T) {
	address, opts := transporttest.ServeSSH(t, &server.Server{Handler: transporttest.LinuxBox(t, map[string]string{
		"sudo":    `echo "sudo: unable to resolve host" >&2; [ "x$1" = x-n ] && shift && AS_ROOT=1 exec "$@"`,
		"lldpctl": `[ "$AS_ROOT" ] && echo '` + transporttest.OneNeighbour + `'`,
	})})
	opts.Credentials.Default.Sudo = new(true)
	wantNeighbour(t, transporttest.CollectOne(t, address, opts))
}

func TestWhatCameBeforeABreakIsKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no kill, sleep or yes for the device to run")
	}
	for name, c := range map[string]struct {
		ip      string
		timeout time.Duration
		cause   snapshot.Cause
		words   string
	}{
		"a reply cut midway": {`printf '[{"ifindex":2,'; kill $PPID`, time.Minute, snapshot.CauseCutShort, "hung up"},
		"a command hangs":    {`while echo; do sleep 1; done`, 6 * time.Second, snapshot.CauseTimeout, "--timeout"},
		"an endless reply":   {`exec yes`, 5 * time.Minute, snapshot.CauseTooLarge, "64 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			address, opts := transporttest.ServeSSH(t, &server.Server{Handler: transporttest.LinuxBox(t, map[string]string{"ip": c.ip})})
			opts.Timeout = c.timeout
			if c.cause != snapshot.CauseCutShort {
				transporttest.Slow(t)
			}
			r := transporttest.CollectOne(t, address, opts)
			wantNeighbour(t, r)
			transporttest.WantFailure(t, r.Tables.Ports.Failure, c.cause, c.words)
		})
	}
}

func TestABrokenSSHServer(t *testing.T) {
	for name, c := range map[string]struct {
		serve func(net.Conn)
		cause snapshot.Cause
		words string
	}{
		"a stalled handshake": {func(c net.Conn) {
			_, _ = io.WriteString(c, "SSH-2.0-stalled\r\n")
			_, _ = io.Copy(io.Discard, c)
		}, snapshot.CauseTimeout, "it timed out"},
		"hangs up at once": {func(net.Conn) {}, snapshot.CauseCutShort, "limit on sessions"},
		"is not SSH": {func(c net.Conn) {
			_, _ = io.WriteString(c, "SSH-2.0-x\r\nHTTP/1.1 400 Bad Request\r\n\r\n")
			_, _ = io.Copy(io.Discard, c)
		}, snapshot.CauseNotUnderstood, "SSH port"},
	} {
		t.Run(name, func(t *testing.T) {
			transporttest.Isolate(t)
			socket := transporttest.Listen(t)
			go func() {
				if conn, err := socket.Accept(); err == nil {
					c.serve(conn)
					_ = conn.Close()
				}
			}()
			opts := transporttest.SSHOptions(transporttest.WriteFile(t, "known_hosts", ""))
			if c.cause == snapshot.CauseTimeout {
				opts.Timeout = time.Second
			}
			transporttest.WantFailure(t, transporttest.CollectOne(t, socket.Addr().String(), opts).Failure, c.cause, c.words)
		})
	}
	t.Run("nothing listens", func(t *testing.T) {
		transporttest.Isolate(t)
		socket := transporttest.Listen(t)
		_ = socket.Close()
		transporttest.WantFailure(t, transporttest.CollectOne(t, socket.Addr().String(), transporttest.SSHOptions(transporttest.WriteFile(t, "known_hosts", ""))).Failure, snapshot.CauseRefused, "turned on")
	})
}
