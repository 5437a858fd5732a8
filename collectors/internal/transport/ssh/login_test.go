package ssh_test

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	server "github.com/gliderlabs/ssh"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	"golang.org/x/crypto/ssh/knownhosts"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func wantNeighbour(t *testing.T, r *snapshot.Reading) {
	t.Helper()
	if r.Failure != nil || r.Tables.Neighbors.State != snapshot.Complete || len(r.Neighbors) != 1 || r.Neighbors[0].SystemName != "gpu01" {
		t.Fatalf("failure %+v, table %+v, neighbours %+v", r.Failure, r.Tables.Neighbors.Failure, r.Neighbors)
	}
}

func TestSSHKeys(t *testing.T) {
	key, signer := transporttest.NewKey(t)
	start := func(t *testing.T) (string, collectors.Options, *access.Login) {
		address, opts := transporttest.ServeSSH(t, &server.Server{PublicKeyHandler: func(ctx server.Context, offered server.PublicKey) bool {
			return ctx.User() == "audit" && server.KeysEqual(offered, signer.PublicKey())
		}})
		opts.Credentials.Default.Password = access.Secret{}
		return address, opts, &opts.Credentials.Default
	}
	t.Run("a locked file", func(t *testing.T) {
		address, opts, login := start(t)
		login.SSHKey = keyFile(t, key, "open sesame")
		if err := collectors.Collect(t.Context(), []access.Target{{Device: "a", Address: address}}, opts, nil); err == nil || !strings.Contains(err.Error(), "passphrase") {
			t.Errorf("without the passphrase: %v", err)
		}
		login.SSHKeyPassphrase = access.NewSecret("open sesame")
		wantNeighbour(t, transporttest.CollectOne(t, address, opts))
	})
	t.Run("a file in the home folder", func(t *testing.T) {
		address, opts, login := start(t)
		if err := os.Rename(keyFile(t, key, ""), filepath.Join(os.Getenv("HOME"), "hall3")); err != nil {
			t.Fatal(err)
		}
		login.SSHKey = filepath.Join("~", "hall3")
		wantNeighbour(t, transporttest.CollectOne(t, address, opts))
	})
	t.Run("the agent", func(t *testing.T) {
		address, opts, _ := start(t)
		ring := agent.NewKeyring()
		socket, err := net.Listen("unix", filepath.Join(t.TempDir(), "a"))
		if err != nil && runtime.GOOS == "windows" {
			t.Skip("Wine has no Unix sockets:", err)
		}
		if err != nil || ring.Add(agent.AddedKey{PrivateKey: key}) != nil {
			t.Fatal(err)
		}
		defer socket.Close()
		go func() {
			if conn, err := socket.Accept(); err == nil {
				_ = agent.ServeAgent(ring, conn)
			}
		}()
		t.Setenv("SSH_AUTH_SOCK", socket.Addr().String())
		wantNeighbour(t, transporttest.CollectOne(t, address, opts))
	})
	t.Run("the configuration", func(t *testing.T) {
		address, opts, login := start(t)
		host, port, _ := net.SplitHostPort(address)
		folder := filepath.Join(os.Getenv("HOME"), ".ssh")
		config := fmt.Sprintf("Host other\n Port 1\nHost localhost\n HostName %s\n Port %s\n User audit\n IdentityFile %s\n UserKnownHostsFile %s\n",
			host, port, keyFile(t, key, ""), opts.KnownHosts)
		if err := os.Mkdir(folder, 0o700); err != nil || os.WriteFile(filepath.Join(folder, "config"), []byte(config), 0o600) != nil {
			t.Fatal(err)
		}
		login.User, opts.KnownHosts = "", ""
		wantNeighbour(t, transporttest.CollectOne(t, "localhost", opts))
	})
	t.Run("none that fits", func(t *testing.T) {
		address, opts, login := start(t)
		other, _ := transporttest.NewKey(t)
		login.SSHKey = keyFile(t, other, "")
		transporttest.WantFailure(t, transporttest.CollectOne(t, address, opts).Failure, snapshot.CauseLogin, "no SSH key was accepted for audit")
	})
}

func TestKeyboardInteractiveIsGivenThePasswordAndNothingElseIs(t *testing.T) {
	for question, answered := range map[string]bool{"Password: ": true, "Verification code: ": false, "New password: ": false} {
		var heard atomic.Bool
		address, opts := transporttest.ServeSSH(t, &server.Server{KeyboardInteractiveHandler: func(_ server.Context, ask ssh.KeyboardInteractiveChallenge) bool {
			answers, _ := ask("", "", []string{question}, []bool{false})
			heard.Store(len(answers) == 1 && answers[0] == transporttest.RightPassword)
			return heard.Load()
		}})
		if r := transporttest.CollectOne(t, address, opts); answered {
			wantNeighbour(t, r)
		} else {
			transporttest.WantFailure(t, r.Failure, snapshot.CauseLogin, strings.TrimSpace(question))
		}
		if heard.Load() != answered {
			t.Errorf("%q: password sent: %v", question, heard.Load())
		}
	}
}

func TestAWrongPasswordIsSentThreeTimesInAll(t *testing.T) {
	var tries atomic.Int32
	address, opts := transporttest.ServeSSH(t, &server.Server{
		PasswordHandler: func(server.Context, string) bool { tries.Add(1); return false },
		KeyboardInteractiveHandler: func(_ server.Context, ask ssh.KeyboardInteractiveChallenge) bool {
			if _, err := ask("", "", []string{"Password:"}, []bool{false}); err == nil {
				tries.Add(1)
			}
			return false
		},
	})
	// Each name is another device to the guard, and the configuration leads them all to the one server.
	host, port, _ := net.SplitHostPort(address)
	opts.SSHConfig = transporttest.WriteFile(t, "config", "Host *\n HostName "+host+"\n Port "+port+"\n")
	var targets []access.Target
	for i := range 8 {
		targets = append(targets, access.Target{Device: fmt.Sprint("leaf", i), Address: fmt.Sprint("leaf", i, ".invalid")})
	}
	for _, r := range transporttest.Collect(t, targets, opts) {
		transporttest.WantFailure(t, r.Failure, snapshot.CauseLogin, "check the")
	}
	if tries.Load() != 3 {
		t.Errorf("the password was sent %d times", tries.Load())
	}
}

func TestHostKeys(t *testing.T) {
	_, signer := transporttest.NewKey(t)
	_, stranger := transporttest.NewKey(t)
	curve, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	second, _ := ssh.NewSignerFromKey(curve)
	certificate := &ssh.Certificate{Key: signer.PublicKey(), CertType: ssh.HostCert, ValidPrincipals: []string{"127.0.0.1"}, ValidBefore: ssh.CertTimeInfinity}
	_, authority := transporttest.NewKey(t)
	if err := certificate.SignCert(rand.Reader, authority); err != nil {
		t.Fatal(err)
	}
	certified, _ := ssh.NewCertSigner(certificate, signer)
	var logins atomic.Int32
	address, _ := transporttest.ServeSSH(t, &server.Server{
		HostSigners:     []server.Signer{signer, second, certified},
		PasswordHandler: func(server.Context, string) bool { logins.Add(1); return true },
	})
	name := knownhosts.Normalize(address)
	line := func(hosts string, key ssh.Signer) string {
		return hosts + " " + string(ssh.MarshalAuthorizedKey(key.PublicKey()))
	}
	for title, c := range map[string]struct {
		file      string
		acceptNew bool
		refusal   string
	}{
		"by name":             {file: "# a comment\nnonsense\n" + line("other,"+name, signer)},
		"another kind of key": {file: line(name, second)},
		"hashed":              {file: line(knownhosts.HashHostname(name), signer)},
		"a wildcard":          {file: line("[127.0.0.?]:*", signer)},
		"an authority":        {file: line("@cert-authority *", authority)},
		"another authority":   {file: line("@cert-authority *", stranger), acceptNew: true, refusal: "not the one on file"},
		"negated":             {file: line("*,!"+name, signer), refusal: "--accept-new-host-keys"},
		"on another port":     {file: line("127.0.0.1", signer), refusal: "--accept-new-host-keys"},
		"changed":             {file: line(name, stranger), acceptNew: true, refusal: "ssh-keygen -R"},
		"revoked":             {file: line(name, signer) + line("@revoked *", signer), refusal: "revoked"},
	} {
		t.Run(title, func(t *testing.T) {
			opts := transporttest.SSHOptions(transporttest.WriteFile(t, "known_hosts", c.file))
			opts.AcceptNewHostKeys = c.acceptNew
			logins.Store(0)
			r := transporttest.CollectOne(t, address, opts)
			if c.refusal == "" {
				wantNeighbour(t, r)
				return
			}
			transporttest.WantFailure(t, r.Failure, snapshot.CauseHostKey, c.refusal)
			if logins.Load() != 0 {
				t.Error("the password was sent")
			}
		})
	}
	t.Run("a new key is recorded", func(t *testing.T) {
		opts := transporttest.SSHOptions(transporttest.WriteFile(t, "known_hosts", strings.TrimSpace(line("other", stranger))))
		for _, opts.AcceptNewHostKeys = range []bool{true, false} {
			wantNeighbour(t, transporttest.CollectOne(t, address, opts))
		}
		if _, err := knownhosts.New(opts.KnownHosts); err != nil {
			t.Error(err)
		}
	})
}

func TestOneLoginToAJumpHostCarriesEveryDevice(t *testing.T) {
	device, opts := transporttest.ServeSSH(t, &server.Server{})
	var logins, forwards atomic.Int32
	jump, _ := transporttest.ServeSSH(t, &server.Server{
		PasswordHandler: func(ctx server.Context, _ string) bool { logins.Add(1); return ctx.User() == "hop" },
		ChannelHandlers: map[string]server.ChannelHandler{"direct-tcpip": server.DirectTCPIPHandler},
		LocalPortForwardingCallback: func(_ server.Context, host string, port uint32) bool {
			forwards.Add(1)
			return fmt.Sprint(host, ":", port) == device
		},
	})
	opts.AcceptNewHostKeys, opts.Credentials.Default.Jump = true, "hop@"+jump
	for _, r := range transporttest.Collect(t, []access.Target{{Device: "a", Address: device}, {Device: "b", Address: device}, {Device: "c", Address: device}}, opts) {
		wantNeighbour(t, r)
	}
	if logins.Load() != 1 || forwards.Load() != 3 {
		t.Errorf("%d logins, %d forwards", logins.Load(), forwards.Load())
	}
	wantNeighbour(t, transporttest.CollectOne(t, device, opts))
	transporttest.WantFailure(t, transporttest.CollectOne(t, jump, opts).Failure, snapshot.CausePermission, "AllowTcpForwarding")
	opts.Credentials.Default.Jump = "stranger@" + jump
	transporttest.WantFailure(t, transporttest.CollectOne(t, device, opts).Failure, snapshot.CauseLogin, "jump host 127.0.0.1: the password")

	opts.Credentials.Default.Jump, opts.SSHConfig = "", transporttest.WriteFile(t, "config", "ProxyCommand false\n")
	transporttest.WantFailure(t, transporttest.CollectOne(t, device, opts).Failure, snapshot.CauseNoRoute, "ProxyCommand")
}

func TestDevicesDoNotPileUpBehindASlowJumpHost(t *testing.T) {
	transporttest.Slow(t)
	const parallel = 2
	device, opts := transporttest.ServeSSH(t, &server.Server{})
	var waiting atomic.Int64
	jump, _ := transporttest.ServeSSH(t, &server.Server{
		PasswordHandler: func(server.Context, string) bool {
			time.Sleep(1500 * time.Millisecond)
			stacks := make([]byte, 1<<20)
			waiting.Store(int64(strings.Count(string(stacks[:runtime.Stack(stacks, true)]), ").jumpHost(")))
			return true
		},
		ChannelHandlers: map[string]server.ChannelHandler{"direct-tcpip": server.DirectTCPIPHandler},
		LocalPortForwardingCallback: func(_ server.Context, host string, port uint32) bool {
			return fmt.Sprint(host, ":", port) == device
		},
	})
	var targets []access.Target
	for i := range 8 {
		targets = append(targets, access.Target{Device: fmt.Sprint("leaf", i), Address: device})
	}
	opts.AcceptNewHostKeys, opts.Credentials.Default.Jump, opts.Parallel = true, jump, parallel
	for _, r := range transporttest.Collect(t, targets, opts) {
		wantNeighbour(t, r)
	}
	if n := waiting.Load(); n != parallel {
		t.Errorf("%d devices waited for the jump host at once, with %d allowed", n, parallel)
	}
}

// jumpTo starts a jump host that forwards to one device. Each connection to it goes to logins.
func jumpTo(t *testing.T, device string, logins chan<- net.Conn) string {
	t.Helper()
	jump, _ := transporttest.ServeSSH(t, &server.Server{
		ConnCallback:    func(_ server.Context, conn net.Conn) net.Conn { logins <- conn; return conn },
		ChannelHandlers: map[string]server.ChannelHandler{"direct-tcpip": server.DirectTCPIPHandler},
		LocalPortForwardingCallback: func(_ server.Context, host string, port uint32) bool {
			return fmt.Sprint(host, ":", port) == device
		},
	})
	return jump
}

func TestAJumpHostsYesDoesNotProveThePassword(t *testing.T) {
	var tries atomic.Int32
	device, opts := transporttest.ServeSSH(t, &server.Server{PasswordHandler: func(server.Context, string) bool { tries.Add(1); return false }})
	host, port, _ := net.SplitHostPort(device)
	opts.SSHConfig = transporttest.WriteFile(t, "config", "Host *.invalid\n HostName "+host+"\n Port "+port+"\n")
	opts.AcceptNewHostKeys, opts.Credentials.Default.Jump = true, jumpTo(t, device, make(chan net.Conn, 8))
	var targets []access.Target
	for i := range 8 {
		targets = append(targets, access.Target{Device: fmt.Sprint("leaf", i), Address: fmt.Sprint("leaf", i, ".invalid")})
	}
	transporttest.Collect(t, targets, opts)
	if tries.Load() != 3 {
		t.Errorf("the password was sent to %d devices", tries.Load())
	}
}

func TestAJumpHostThatDropsIsEnteredAgain(t *testing.T) {
	logins := make(chan net.Conn, 8)
	var drop sync.Once
	shell := transporttest.LinuxBox(t, nil)
	device, opts := transporttest.ServeSSH(t, &server.Server{Handler: func(s server.Session) {
		drop.Do(func() { _ = (<-logins).Close() })
		shell(s)
	}})
	opts.AcceptNewHostKeys, opts.Credentials.Default.Jump, opts.Parallel = true, jumpTo(t, device, logins), 1
	var targets []access.Target
	for i := range 10 {
		targets = append(targets, access.Target{Device: fmt.Sprint("leaf", i), Address: device, Platform: "linux"})
	}
	for _, r := range transporttest.Collect(t, targets, opts) {
		if r.FiledAs != "leaf0" {
			wantNeighbour(t, r)
		}
	}
}

func TestAPasswordWrittenIntoAnAddressIsNotRepeated(t *testing.T) {
	transporttest.Isolate(t)
	r := transporttest.CollectOne(t, "ssh://audit:hunter2@leaf01.invalid", transporttest.SSHOptions(transporttest.WriteFile(t, "known_hosts", "")))
	transporttest.WantFailure(t, r.Failure, snapshot.CauseNoRoute, "@leaf01.invalid")
	if text := r.Failure.Message.String() + r.Source.Location; strings.Contains(text, "hunter2") {
		t.Error(text)
	}
}

func keyFile(t *testing.T, key ed25519.PrivateKey, passphrase string) string {
	t.Helper()
	block, err := ssh.MarshalPrivateKey(key, "")
	if passphrase != "" {
		block, err = ssh.MarshalPrivateKeyWithPassphrase(key, "", []byte(passphrase))
	}
	if err != nil {
		t.Fatal(err)
	}
	return transporttest.WriteFile(t, "id", string(pem.EncodeToMemory(block)))
}

func TestOneDevicesYesDoesNotSendThePasswordToAllThatRefuseIt(t *testing.T) {
	var tries atomic.Int32
	firstOnly := func(server.Context, string) bool { return tries.Add(1) == 1 }
	address, opts := transporttest.ServeSSH(t, &server.Server{PasswordHandler: firstOnly})
	host, port, _ := net.SplitHostPort(address)
	opts.SSHConfig = transporttest.WriteFile(t, "config", "Host *\n HostName "+host+"\n Port "+port+"\n")
	var targets []access.Target
	for i := range 20 {
		targets = append(targets, access.Target{Device: fmt.Sprint("leaf", i), Address: fmt.Sprint("leaf", i, ".invalid")})
	}
	transporttest.Collect(t, targets, opts)
	if refused := tries.Load() - 1; refused < 3 || refused > 4 {
		t.Errorf("the password was refused %d times", refused)
	}
}
