package access

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
)

const (
	credentialsFormat   = "railcheck-credentials/1"
	maxCredentialsBytes = 1 << 20
)

// LoadCredentials reads a credentials file. Paths in it are relative to the file. The encoding is as for LoadInventory.
// Its errors give a line's number and never its text, which may hold a secret.
func LoadCredentials(path, encoding string) (credentials *Credentials, recoded bool, err error) {
	text, recoded, err := readText(path, encoding, maxCredentialsBytes)
	if err == nil {
		credentials, err = parseCredentials(text, filepath.Dir(path))
	}
	if err != nil {
		return nil, false, message.Error("live.in-file", "file", path, "cause", err)
	}
	return credentials, recoded, nil
}

func parseCredentials(text []byte, folder string) (*Credentials, error) {
	top, err := document.ReadYAML(text)
	if err != nil {
		// The cause is left out: to the YAML reader, the password *x1 is an unknown alias, which it would quote.
		line := 1
		if placed, ok := errors.AsType[*document.Error](err); ok {
			line = placed.Line
		}
		return nil, syntaxError(line)
	}
	credentials := &Credentials{Groups: map[string]Login{}}
	addGroup := func(group string, settings *document.Node) error {
		var login Login
		err := eachEntry(settings, func(key string, value *document.Node) error { return login.set(key, value, folder) })
		credentials.Groups[group] = login
		return err
	}
	return credentials, eachEntry(top, func(key string, value *document.Node) error {
		switch key {
		case "format":
			if value.String() != credentialsFormat && value.String() != "1" {
				return message.Error("live.credentials-format", "line", value.KeyLine(), "known", credentialsFormat)
			}
			return nil
		case "groups":
			return eachEntry(value, addGroup)
		}
		return credentials.Default.set(key, value, folder)
	})
}

func syntaxError(line int) error {
	return message.Error("live.credentials-syntax", "line", max(line, 1))
}

func eachEntry(node *document.Node, use func(key string, value *document.Node) error) error {
	if node.Kind != document.Map {
		return syntaxError(node.Line)
	}
	for i, key := range node.Keys {
		if err := use(key, node.Items[i]); err != nil {
			return err
		}
	}
	return nil
}

// filePath marks a setting that names a file.
type filePath *string

func (l *Login) settings() map[string]any {
	return map[string]any{
		"user": &l.User, "password": &l.Password, "jump": &l.Jump, "sudo": &l.Sudo,
		"ssh_key": filePath(&l.SSHKey), "ssh_key_passphrase": &l.SSHKeyPassphrase,
		"snmp_community": &l.SNMPCommunity, "snmp_user": &l.SNMPUser, "snmp_context": &l.SNMPContext,
		"snmp_auth": &l.SNMPAuth, "snmp_auth_password": &l.SNMPAuthPassword,
		"snmp_priv": &l.SNMPPriv, "snmp_priv_password": &l.SNMPPrivPassword,
		"tls_ca": filePath(&l.TLSCA), "tls_cert": filePath(&l.TLSCert), "tls_key": filePath(&l.TLSKey),
		"tls_server_name": &l.TLSServerName, "tls_skip_verify": &l.TLSSkipVerify, "plaintext": &l.Plaintext,
	}
}

func (l *Login) set(key string, value *document.Node, folder string) error {
	settings := l.settings()
	setting, known := settings[key]
	if !known {
		return message.Error("live.credentials-key", "line", value.KeyLine(), "known", slices.Sorted(maps.Keys(settings)))
	}
	// Without quotes, a password that starts with ! or & would lose its first word.
	if value.Kind != document.Scalar || value.Null || value.Decorated {
		return message.Error("live.credentials-text", "line", value.KeyLine(), "key", key)
	}
	text := value.Text
	switch into := setting.(type) {
	case *string:
		*into = text
	case *Secret:
		*into = NewSecret(text)
	case filePath:
		if text != "" && !filepath.IsAbs(text) && !strings.HasPrefix(text, "~") {
			text = filepath.Join(folder, text)
		}
		*into = text
	case **bool:
		if text != "true" && text != "false" {
			return message.Error("live.credentials-bool", "line", value.KeyLine(), "key", key)
		}
		*into = new(text == "true")
	}
	return nil
}
