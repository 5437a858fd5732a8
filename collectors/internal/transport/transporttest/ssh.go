package transporttest

import (
	"crypto/ed25519"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	server "github.com/gliderlabs/ssh"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
)

// RightPassword is the password that ServeSSH accepts.
const RightPassword = "correct horse"

// OneNeighbour is lldpctl's output for gpu01 rail0, seen on swp1.
const OneNeighbour = `{"lldp":[{"interface":[{"name":"swp1","via":"LLDP","age":"0 day, 00:01:00",
"chassis":[{"id":[{"type":"mac","value":"02:00:00:00:00:02"}],"name":[{"value":"gpu01"}]}],
"port":[{"id":[{"type":"ifname","value":"rail0"}]}]}]}]}`

// OnePort is ip's output for swp1 and the loopback.
const OnePort = `[{"ifindex":2,"ifname":"swp1","flags":["UP","LOWER_UP"],"mtu":9000,
"operstate":"UP","link_type":"ether","address":"02:00:00:00:00:01"},
{"ifindex":1,"ifname":"lo","flags":["LOOPBACK","UP"],"link_type":"loopback"}]`

// LinuxBox runs what it is sent in the real /bin/sh, or on Windows in an interpreter.
// Programs maps a name to the script that stands in for it.
func LinuxBox(t testing.TB, programs map[string]string) server.Handler {
	t.Helper()
	all := map[string]string{"uname": "echo Linux", "lldpctl": "echo '" + OneNeighbour + "'", "ip": "echo '" + OnePort + "'"}
	// The hardware of the machine that runs the test is not to be asked.
	for _, name := range strings.Fields("lldpcli ethtool mlxlink lspci nvidia-smi rocm-smi npu-smi grep cat sudo bridge") {
		all[name] = "exit 1"
	}
	for name, script := range programs {
		all[name] = script
	}
	if runtime.GOOS == "windows" {
		return interpreter(all).serve
	}
	bin := t.TempDir()
	for name, script := range all {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return func(s server.Session) {
		_, _ = io.WriteString(s, "Welcome. This line comes from a login script.")
		shell := exec.CommandContext(s.Context(), "/bin/sh", "-c", s.RawCommand())
		shell.Env, shell.WaitDelay = []string{"PATH=" + bin + ":/usr/bin:/bin"}, 100*time.Millisecond
		shell.Stdin, shell.Stdout, shell.Stderr = s, s, s.Stderr()
		_ = shell.Run()
	}
}

// NewKey makes an SSH key.
func NewKey(t testing.TB) (ed25519.PrivateKey, ssh.Signer) {
	t.Helper()
	_, key, _ := ed25519.GenerateKey(nil)
	signer, err := ssh.NewSignerFromKey(key)
	if err != nil {
		t.Fatal(err)
	}
	return key, signer
}

// Listen opens a TCP port on loopback until the test ends.
func Listen(t testing.TB) net.Listener {
	t.Helper()
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

// ServeSSH starts a server, which takes RightPassword unless it has a way in of its own, and gives options that trust it.
func ServeSSH(t testing.TB, daemon *server.Server) (string, collectors.Options) {
	t.Helper()
	Isolate(t)
	if daemon.HostSigners == nil {
		_, signer := NewKey(t)
		daemon.AddHostKey(signer)
	}
	if daemon.PasswordHandler == nil && daemon.PublicKeyHandler == nil && daemon.KeyboardInteractiveHandler == nil {
		daemon.PasswordHandler = func(_ server.Context, password string) bool { return password == RightPassword }
	}
	if daemon.Handler == nil {
		daemon.Handler = LinuxBox(t, nil)
	}
	socket := Listen(t)
	go func() { _ = daemon.Serve(socket) }()
	t.Cleanup(func() { _ = daemon.Close() })
	address := socket.Addr().String()
	return address, SSHOptions(WriteFile(t, "known_hosts", knownhosts.Line([]string{address}, daemon.HostSigners[0].PublicKey())))
}

// SSHOptions reads over SSH with RightPassword, trusting the hosts in a file.
func SSHOptions(knownHosts string) collectors.Options {
	return collectors.Options{
		Via: []string{"ssh"}, Timeout: time.Minute, KnownHosts: knownHosts,
		Credentials: &access.Credentials{Default: access.Login{User: "audit", Password: access.NewSecret(RightPassword)}},
	}
}
