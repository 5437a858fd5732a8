package gnmi

import (
	"crypto/tls"
	"crypto/x509"
	"os"

	"github.com/railcheck/railcheck/internal/message"
)

// Trust says how a server is checked, and how the client proves itself. The zero Trust checks against the system's CAs.
type Trust struct {
	// CA, Cert and Key are paths of PEM files.
	CA, Cert, Key string
	ServerName    string
	SkipVerify    bool
}

// Config reads the files.
func (t Trust) Config() (*tls.Config, error) {
	config := &tls.Config{
		MinVersion: tls.VersionTLS12, ServerName: t.ServerName,
		InsecureSkipVerify: t.SkipVerify, //nolint:gosec // Only when the user asks for it.
	}
	if t.CA != "" {
		pem, err := os.ReadFile(t.CA)
		if err != nil {
			return nil, message.Error("gnmi.bad-file", "file", t.CA, "cause", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, message.Error("gnmi.bad-ca", "file", t.CA)
		}
	}
	if t.Cert == "" && t.Key == "" {
		return config, nil
	}
	if t.Cert == "" || t.Key == "" {
		return nil, message.Error("gnmi.half-pair")
	}
	pair, err := tls.LoadX509KeyPair(t.Cert, t.Key)
	if err != nil {
		return nil, message.Error("gnmi.bad-pair", "cert", t.Cert, "key", t.Key, "cause", err)
	}
	config.Certificates = []tls.Certificate{pair}
	return config, nil
}
