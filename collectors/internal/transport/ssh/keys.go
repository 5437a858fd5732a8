package ssh

import (
	"bytes"
	"errors"
	"slices"
	"sync"

	"golang.org/x/crypto/ssh"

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
