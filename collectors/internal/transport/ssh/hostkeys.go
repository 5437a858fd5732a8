package ssh

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/sha1"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/crypto/ssh"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
)

const maxKnownHostsBytes = 256 << 20

// hostKeys is a set of known_hosts files. It stands in for x/crypto's knownhosts package (v0.60), for these reasons:
//   - That package misses lines that OpenSSH matches: "@cert-authority *" on a port other than 22, "[host]:*",
//     and a name in other letter case. With --accept-new-host-keys, a missed line lets a changed key in.
//   - It reads every line for every host. For 10,000 hosts by name that took 2.7 s of processor time, and this 0.06 s.
//     For hashed names both must try every line, and they take the same time.
type hostKeys struct {
	// file is where new keys go.
	file string
	// patterns holds the lines that cannot be looked up by name: wildcards and hashes.
	patterns []knownKey
	revoked  map[string]bool

	mu     sync.Mutex
	byName map[string][]knownKey
	// searched holds the names whose matches among the patterns have been added to byName.
	searched map[string]bool
	// lastLineOpen is set while the file's last line has no end.
	lastLineOpen bool
}

type knownKey struct {
	key        ssh.PublicKey
	authority  bool
	hosts      []string
	salt, hash []byte
}

func (d *Dialer) knownHostsFiles(to host) []string {
	switch {
	case d.settings.KnownHosts != "":
		return []string{d.settings.KnownHosts}
	case len(to.knownHosts) > 0:
		return append(slices.Clone(to.knownHosts), systemKnownHosts())
	}
	return []string{"~/.ssh/known_hosts", systemKnownHosts()}
}

// systemKnownHosts is where OpenSSH keeps the keys that all users trust.
func systemKnownHosts() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(cmp.Or(os.Getenv("ProgramData"), `C:\ProgramData`), "ssh", "ssh_known_hosts")
	}
	return "/etc/ssh/ssh_known_hosts"
}

func (d *Dialer) trusted(files []string, mustExist bool) (*hostKeys, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	set := strings.Join(files, "\n")
	if keys := d.hostKeys[set]; keys != nil {
		return keys, nil
	}
	keys := newHostKeys(access.FromHome(files[0]))
	for i, file := range files {
		data, err := readFile(access.FromHome(file), maxKnownHostsBytes)
		if err != nil && i == 0 && (mustExist || !errors.Is(err, fs.ErrNotExist)) {
			return nil, message.Error("live.in-file", "file", file, "cause", err)
		}
		keys.parse(data)
		if i == 0 && len(data) > 0 {
			keys.lastLineOpen = data[len(data)-1] != '\n'
		}
	}
	d.hostKeys[set] = keys
	return keys, nil
}

func newHostKeys(file string) *hostKeys {
	return &hostKeys{file: file, revoked: map[string]bool{}, byName: map[string][]knownKey{}, searched: map[string]bool{}}
}

// parse passes over the lines that it cannot read, as OpenSSH does.
func (h *hostKeys) parse(data []byte) {
	for line := range bytes.Lines(data) {
		marker, hosts, key, _, _, err := ssh.ParseKnownHosts(line)
		if err != nil {
			continue
		}
		known := knownKey{key: key, authority: marker == "cert-authority"}
		switch parts := strings.Split(hosts[0], "|"); {
		case marker == "revoked":
			h.revoked[string(key.Marshal())] = true
		case marker != "" && !known.authority:
		case len(parts) == 4 && parts[1] == "1":
			known.salt, _ = base64.StdEncoding.DecodeString(parts[2]) // a damaged hash matches nothing
			known.hash, _ = base64.StdEncoding.DecodeString(parts[3])
			h.patterns = append(h.patterns, known)
		case strings.ContainsAny(strings.Join(hosts, ""), "*?!"):
			known.hosts = hosts
			h.patterns = append(h.patterns, known)
		default:
			for _, name := range hosts {
				h.byName[strings.ToLower(name)] = append(h.byName[strings.ToLower(name)], known)
			}
		}
	}
}

var literalBrackets = strings.NewReplacer("[", `\[`, "]", `\]`, `\`, `\\`)

func (k knownKey) matches(name string) bool {
	if k.hosts == nil {
		sum := hmac.New(sha1.New, k.salt)
		sum.Write([]byte(name))
		return hmac.Equal(sum.Sum(nil), k.hash)
	}
	matched := false
	for _, pattern := range k.hosts {
		pattern, negated := strings.CutPrefix(strings.ToLower(pattern), "!")
		fits, _ := path.Match(literalBrackets.Replace(pattern), name)
		if fits && negated {
			return false
		}
		matched = matched || fits
	}
	return matched
}

func (h *hostKeys) lookUp(name string) []knownKey {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.find(name)
}

func (h *hostKeys) find(name string) []knownKey {
	if !h.searched[name] {
		h.searched[name] = true
		for _, known := range h.patterns {
			if known.matches(name) {
				h.byName[name] = append(h.byName[name], known)
			}
		}
	}
	return h.byName[name]
}

// algorithms asks first for the kinds of key that are on file. A server has several, and any other would look changed.
func (h *hostKeys) algorithms(name string) []string {
	known := h.lookUp(name)
	var first, rest []string
	for _, algorithm := range append(ssh.SupportedAlgorithms().HostKeys, ssh.KeyAlgoRSA) {
		kind := algorithm
		if kind == ssh.KeyAlgoRSASHA256 || kind == ssh.KeyAlgoRSASHA512 {
			kind = ssh.KeyAlgoRSA
		}
		certified := strings.Contains(algorithm, "-cert-")
		canVerify := func(k knownKey) bool {
			if k.authority {
				return certified
			}
			return k.key.Type() == kind
		}
		switch {
		case slices.ContainsFunc(known, canVerify):
			first = append(first, algorithm)
		case !certified:
			rest = append(rest, algorithm)
		}
	}
	return append(first, rest...)
}

func (h *hostKeys) check(name string, key ssh.PublicKey, acceptNew bool) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	known := h.find(name)
	certificate, certified := key.(*ssh.Certificate)
	if certified {
		key = certificate.Key
	}
	fingerprint := ssh.FingerprintSHA256(key)
	if h.revoked[string(key.Marshal())] || certified && h.revoked[string(certificate.SignatureKey.Marshal())] {
		return message.Error("ssh.key-revoked", "fingerprint", fingerprint)
	}
	for _, k := range known {
		onFile := !k.authority && sameKey(k.key, key)
		vouchedFor := k.authority && certified && vouches(k.key, certificate, name)
		if onFile || vouchedFor {
			return nil
		}
	}
	switch {
	case certified || slices.ContainsFunc(known, func(k knownKey) bool { return !k.authority }):
		return message.Error("ssh.key-changed", "fingerprint", fingerprint, "file", h.file, "host", name)
	case !acceptNew:
		return message.Error("ssh.key-unknown", "fingerprint", fingerprint, "file", h.file)
	}
	if err := h.record(name, key); err != nil {
		return message.Error("ssh.key-not-recorded", "file", h.file, "cause", err)
	}
	return nil
}

func vouches(authority ssh.PublicKey, certificate *ssh.Certificate, name string) bool {
	if bracketed, ok := strings.CutPrefix(name, "["); ok {
		name, _, _ = strings.Cut(bracketed, "]")
	}
	return certificate.CertType == ssh.HostCert && sameKey(authority, certificate.SignatureKey) &&
		new(ssh.CertChecker).CheckCert(name, certificate) == nil
}

func (h *hostKeys) record(name string, key ssh.PublicKey) error {
	// Written to the file, such a name would vouch for other hosts.
	if strings.ContainsAny(name, "*?!|, ") {
		return fs.ErrInvalid
	}
	if err := os.MkdirAll(filepath.Dir(h.file), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(h.file, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	line := name + " " + string(ssh.MarshalAuthorizedKey(key))
	if h.lastLineOpen {
		line = "\n" + line
	}
	_, err = file.WriteString(line)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	h.byName[name] = append(h.byName[name], knownKey{key: key})
	h.lastLineOpen = false
	return nil
}
