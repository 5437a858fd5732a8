package site

import (
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/railcheck/railcheck/internal/message"
)

// FillAccessFlags gives the site's value to each access flag that the user left out.
func (s *Site) FillAccessFlags(flags *pflag.FlagSet) error {
	// A command that reaches no device may have a flag of the same name and another meaning.
	if flags.Lookup("known-hosts") == nil {
		return nil
	}
	values := map[string]string{
		"user":                 s.User,
		"ssh-key":              s.SSHKey,
		"jump":                 s.Jump,
		"known-hosts":          s.KnownHosts,
		"ssh-config":           s.SSHConfig,
		"snmp-user":            s.SNMPUser,
		"snmp-auth":            s.SNMPAuth,
		"snmp-priv":            s.SNMPPriv,
		"snmp-context":         s.SNMPContext,
		"tls-server-name":      s.TLSServerName,
		"tls-ca":               s.TLSCA,
		"tls-cert":             s.TLSCert,
		"tls-key":              s.TLSKey,
		"timeout":              s.Timeout,
		"ask-password":         strconv.FormatBool(s.AskPassword),
		"accept-new-host-keys": strconv.FormatBool(s.AcceptNewHostKeys),
		"sudo":                 strconv.FormatBool(s.Sudo),
		"tls-skip-verify":      strconv.FormatBool(s.TLSSkipVerify),
		"plaintext":            strconv.FormatBool(s.Plaintext),
		"via":                  strings.Join(s.Via, ","),
	}
	if s.Parallel != 0 {
		values["parallel"] = strconv.Itoa(s.Parallel)
	}
	for name, value := range values {
		flag := flags.Lookup(name)
		if value == "" || flag.Changed {
			continue
		}
		// Of the values that the file's types let through, only a duration can be wrong.
		if flag.Value.Set(value) != nil {
			return message.Error("cli.cannot-read", "file", s.file, "cause", message.New("drift.site-duration", "key", name))
		}
	}
	return nil
}
