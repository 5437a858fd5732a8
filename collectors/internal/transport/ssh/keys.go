package ssh

import (
	"bytes"
	"errors"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
)

const maxKeyBytes = 1 << 20

// keyFile is a private key, after its certificate if one lies beside it.
type keyFile struct {
	load    sync.Once
	signers []ssh.Signer
	err     error
}

// key reads each file once a run: opening a locked key is slow on purpose.
func (d *Dialer) key(path, passphrase string) *keyFile {
	d.mu.Lock()
	file := d.keys[[2]string{path, passphrase}]
	if file == nil {
		file = new(keyFile)
		d.keys[[2]string{path, passphrase}] = file
	}
	d.mu.Unlock()
	file.load.Do(func() {
		file.signers, file.err = readKey(access.FromHome(path), passphrase, d.agent)
		if file.err != nil {
			file.err = message.Error("live.in-file", "file", path, "cause", file.err)
		}
	})
	return file
}

func readKey(path, passphrase string, agent *keyAgent) ([]ssh.Signer, error) {
	data, err := readFile(path, maxKeyBytes)
	if err != nil {
		return nil, err
	}
	signer, err := openKey(data, passphrase, agent)
	if err != nil {
		return nil, err
	}
	data, _ = readFile(path+"-cert.pub", maxKeyBytes) // most keys have none
	public, _, _, _, _ := ssh.ParseAuthorizedKey(data)
	if certificate, ok := public.(*ssh.Certificate); ok {
		if certified, err := ssh.NewCertSigner(certificate, signer); err == nil {
			return []ssh.Signer{certified, signer}, nil
		}
	}
	return []ssh.Signer{signer}, nil
}

// openKey reads a key's file. The agent signs for a locked key that it holds and, as with OpenSSH, for a public key.
func openKey(data []byte, passphrase string, agent *keyAgent) (ssh.Signer, error) {
	signer, err := ssh.ParsePrivateKey(data)
	if err == nil {
		return signer, nil
	}
	locked, isLocked := errors.AsType[*ssh.PassphraseMissingError](err)
	public, _, _, _, _ := ssh.ParseAuthorizedKey(data)
	if isLocked {
		public = locked.PublicKey
	}
	switch held := agent.holding(public); {
	case held != nil:
		return held, nil
	case !isLocked:
		return nil, message.Error("ssh.not-a-key")
	case passphrase == "":
		return nil, message.Error("ssh.key-locked")
	}
	signer, err = ssh.ParsePrivateKeyWithPassphrase(data, []byte(passphrase))
	if err != nil {
		return nil, message.Error("ssh.wrong-passphrase")
	}
	return signer, nil
}

// signers lists the keys to offer: those that were named, then the agent's, then OpenSSH's usual files.
func (d *Dialer) signers(to host, login *access.Login) []ssh.Signer {
	var offered []ssh.Signer
	offer := func(signers []ssh.Signer) {
		for _, signer := range signers {
			if !slices.ContainsFunc(offered, func(other ssh.Signer) bool { return sameKey(other.PublicKey(), signer.PublicKey()) }) {
				offered = append(offered, signer)
			}
		}
	}
	named := to.identityFiles
	if login.SSHKey != "" {
		named = append([]string{login.SSHKey}, named...)
	}
	for _, path := range named {
		offer(d.key(path, login.SSHKeyPassphrase.Reveal()).signers)
	}
	if !to.identitiesOnly {
		offer(d.agent.signers())
	}
	if len(named) == 0 {
		for _, path := range []string{"~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa"} {
			offer(d.key(path, login.SSHKeyPassphrase.Reveal()).signers)
		}
	}
	return offered
}

func sameKey(a, b ssh.PublicKey) bool { return bytes.Equal(a.Marshal(), b.Marshal()) }

// keyAgent is one connection to the user's agent, made when it is first needed.
type keyAgent struct {
	signers func() []ssh.Signer
	socket  net.Conn
}

func newAgent() *keyAgent {
	a := new(keyAgent)
	a.signers = sync.OnceValue(func() []ssh.Signer {
		path := os.Getenv("SSH_AUTH_SOCK")
		if path == "" {
			return nil
		}
		socket, err := net.DialTimeout("unix", path, agentTimeout)
		if err != nil {
			return nil // a variable left over from an earlier login is common, and other keys may do
		}
		a.socket = socket
		signers, _ := agent.NewClient(agentConn{socket}).Signers()
		return signers
	})
	return a
}

func (a *keyAgent) holding(key ssh.PublicKey) ssh.Signer {
	if key == nil {
		return nil
	}
	for _, signer := range a.signers() {
		if sameKey(signer.PublicKey(), key) {
			return signer
		}
	}
	return nil
}

func (a *keyAgent) close() {
	if a.socket != nil {
		_ = a.socket.Close() // nothing is left to read
	}
}

// agentTimeout leaves time to touch a hardware key.
const agentTimeout = 20 * time.Second

// agentConn gives up for good on an agent that has stopped answering, as a forwarded one does when its link drops.
type agentConn struct{ net.Conn }

func (i agentConn) Write(p []byte) (int, error) {
	if err := i.SetDeadline(time.Now().Add(agentTimeout)); err != nil {
		return 0, err
	}
	return i.Conn.Write(p)
}

func (i agentConn) Read(p []byte) (int, error) {
	n, err := i.Conn.Read(p)
	if err != nil {
		_ = i.Close() // the read's error is the one to report
	}
	return n, err
}
