package gnmi

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"os"

	"github.com/openconfig/gnmic/pkg/api/utils"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/internal/message"
)

// tlsConfig says how a server is checked, and how the client proves itself. By default it trusts the system's CAs.
func tlsConfig(login access.Login) (*tls.Config, error) {
	if (login.TLSCert == "") != (login.TLSKey == "") {
		return nil, message.Error("gnmi.half-pair")
	}
	config, err := utils.NewTLSConfig("", login.TLSCert, login.TLSKey, "", fact.Or0(login.TLSSkipVerify), false)
	if err != nil {
		return nil, message.Error("gnmi.bad-pair", "cert", login.TLSCert, "key", login.TLSKey, "cause", err)
	}
	config = cmp.Or(config, new(tls.Config)) // gnmic gives nil for the defaults
	config.ServerName = login.TLSServerName
	if login.TLSCA != "" {
		config.RootCAs, err = loadCAs(login.TLSCA)
	}
	return config, err
}

// loadCAs is not left to gnmic, which refuses a certificate that is not marked as a CA's.
// A switch's self-signed certificate often is not, and trusting just that one is safer than not verifying at all.
func loadCAs(path string) (*x509.CertPool, error) {
	pem, err := os.ReadFile(path)
	if err != nil {
		return nil, message.Error("gnmi.bad-file", "file", path, "cause", err)
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(pem) {
		return nil, message.Error("gnmi.bad-ca", "file", path)
	}
	return pool, nil
}
