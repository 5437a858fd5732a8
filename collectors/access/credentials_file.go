package access

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

const (
	credentialsFormat   = "railcheck-credentials/1"
	maxCredentialsBytes = 1 << 20
	maxCredentialsBrace = 10_000
)

// LoadCredentials reads a credentials file. Paths in it are relative to the file.
// Its errors give a line's number and never its text, which may hold a secret.
func LoadCredentials(path string) (*Credentials, error) {
	data, err := readLimited(path, maxCredentialsBytes)
	if err == nil {
		var credentials *Credentials
		if credentials, err = parseCredentials(data, filepath.Dir(path)); err == nil {
			return credentials, nil
		}
	}
	return nil, message.Error("live.in-file", "file", path, "cause", err)
}

func readLimited(path string, limit int64) ([]byte, error) {
	data, err := textfile.ReadAtMost(path, limit, message.Error("live.file-too-large", "limit", limit>>20))
	return textfile.Decode(data), err
}

// parseCredentials walks the syntax tree, because a decoder would turn the password 0123 into a number.
func parseCredentials(data []byte, folder string) (*Credentials, error) {
	if text := string(data); strings.Count(text, "[")+strings.Count(text, "{") > maxCredentialsBrace {
		return nil, message.Error("live.credentials-syntax", "line", 1)
	}
	file, err := parser.ParseBytes(data, 0)
	if err != nil {
		line := 1
		if placed, ok := errors.AsType[yaml.Error](err); ok && placed.GetToken() != nil {
			line = placed.GetToken().Position.Line
		}
		return nil, message.Error("live.credentials-syntax", "line", line)
	}
	if len(file.Docs) != 1 || file.Docs[0].Body == nil {
		return nil, message.Error("live.credentials-syntax", "line", 1)
	}
	credentials := &Credentials{Groups: map[string]Login{}}
	return credentials, eachEntry(file.Docs[0].Body, func(key string, value ast.Node) error {
		switch key {
		case "format":
			if text, _ := scalarText(value); text != credentialsFormat && text != "1" {
				return message.Error("live.credentials-format", "line", lineOf(value), "known", credentialsFormat)
			}
			return nil
		case "groups":
			return eachEntry(value, func(group string, settings ast.Node) error {
				var login Login
				err := eachEntry(settings, func(key string, value ast.Node) error { return login.set(key, value, folder) })
				credentials.Groups[group] = login
				return err
			})
		}
		return credentials.Default.set(key, value, folder)
	})
}

func eachEntry(node ast.Node, visit func(key string, value ast.Node) error) error {
	mapping, ok := node.(*ast.MappingNode)
	if !ok {
		return message.Error("live.credentials-syntax", "line", lineOf(node))
	}
	for _, entry := range mapping.Values {
		key, _ := scalarText(entry.Key)
		if err := visit(key, entry.Value); err != nil {
			return err
		}
	}
	return nil
}

func lineOf(node ast.Node) int {
	if node == nil || node.GetToken() == nil {
		return 1
	}
	return node.GetToken().Position.Line
}

func scalarText(node ast.Node) (string, bool) {
	switch n := node.(type) {
	case *ast.StringNode:
		return n.Value, true
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return n.GetToken().Value, true
	}
	return "", false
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

func (l *Login) set(key string, value ast.Node, folder string) error {
	settings := l.settings()
	setting, known := settings[key]
	if !known {
		return message.Error("live.credentials-key", "line", lineOf(value), "known", slices.Sorted(maps.Keys(settings)))
	}
	text, ok := scalarText(value)
	if !ok {
		return message.Error("live.credentials-text", "line", lineOf(value), "key", key)
	}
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
			return message.Error("live.credentials-bool", "line", lineOf(value), "key", key)
		}
		*into = new(text == "true")
	}
	return nil
}
