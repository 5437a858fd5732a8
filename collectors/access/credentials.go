// Package access says which devices to read and how to log in to them: the inventory, credentials and secrets.
// It also guards against a wrong password locking its account.
package access

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Login is all that it takes to be let into a device. Zero values are not set.
type Login struct {
	// User and Password serve SSH and gNMI.
	User     string
	Password Secret

	// SSHKey is the path of a private key. The agent's keys and those of the SSH configuration are tried too.
	SSHKey           string
	SSHKeyPassphrase Secret
	// Jump is a jump host, [user@]host[:port], or several with commas between.
	Jump string
	// Sudo runs the commands that need root through "sudo -n".
	Sudo *bool

	SNMPCommunity Secret
	// SNMPUser selects SNMPv3.
	SNMPUser string
	// SNMPAuth is MD5, SHA, SHA224, SHA256, SHA384 or SHA512. The default is SHA.
	SNMPAuth         string
	SNMPAuthPassword Secret
	// SNMPPriv is DES, AES, AES192, AES256, AES192C or AES256C. The default is AES.
	SNMPPriv         string
	SNMPPrivPassword Secret
	SNMPContext      string

	// TLSCA, TLSCert and TLSKey are paths of PEM files, for gNMI.
	TLSCA, TLSCert, TLSKey string
	// TLSServerName is the name to expect in the certificate, where it is not the device's address.
	TLSServerName string
	// TLSSkipVerify accepts any certificate, and Plaintext uses no TLS at all.
	TLSSkipVerify, Plaintext *bool
}

// With returns the login with every setting of other laid over it.
func (l Login) With(other Login) Login {
	// A login that names one version of SNMP must not inherit the other.
	if other.SNMPUser == "" && !other.SNMPCommunity.IsZero() && other.SNMPAuthPassword.IsZero() {
		l.SNMPUser = ""
	}
	into, from := reflect.ValueOf(&l).Elem(), reflect.ValueOf(other)
	for i := range from.NumField() {
		if field := from.Field(i); !field.IsZero() {
			into.Field(i).Set(field)
		}
	}
	return l
}

// Scrub masks any secret that a device or a library has echoed. Short secrets, such as "admin" or "cumulus",
// are left: they occur in honest output by chance, and masking them there would give them away.
func (l Login) Scrub(data []byte) []byte {
	const shortest = 8
	for _, secret := range []Secret{l.Password, l.SSHKeyPassphrase, l.SNMPCommunity, l.SNMPAuthPassword, l.SNMPPrivPassword} {
		if value := []byte(secret.Reveal()); len(value) >= shortest && bytes.Contains(data, value) {
			data = bytes.ReplaceAll(data, value, []byte(mask))
		}
	}
	return data
}

// Credentials holds a login for all devices, and what differs for some groups. It also remembers which
// passwords were refused, so a caller that polls should keep one Credentials for all its calls of Collect.
type Credentials struct {
	Default Login
	// Groups is keyed by Target.Group.
	Groups map[string]Login

	guards sync.Map // of *Guard, by user and password
}

// Login is the login of a group's devices.
func (c *Credentials) Login(group string) Login { return c.Default.With(c.Groups[group]) }

// Files lists the keys and certificates that the logins name.
func (c *Credentials) Files() []string {
	var files []string
	for _, login := range append(slices.Collect(maps.Values(c.Groups)), c.Default) {
		files = append(files, login.SSHKey, login.TLSCA, login.TLSCert, login.TLSKey)
	}
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}

// FromHome reads the "~/" that a key's path may start with, and on Windows also "~\".
func FromHome(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// Guard is the guard of a login's password. All logins with the same user and password share it.
func (c *Credentials) Guard(login Login) *Guard {
	stored, _ := c.guards.LoadOrStore([2]string{login.User, login.Password.Reveal()}, new(Guard))
	guard, _ := stored.(*Guard)
	return guard
}
