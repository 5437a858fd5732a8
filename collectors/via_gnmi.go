package collectors

import (
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport/gnmi"
)

// offersGNMI needs more than a password, which is as likely meant for SSH alone: few switches have a certificate
// that the system's CAs vouch for, so whoever means gNMI says how to trust it.
func offersGNMI(login access.Login) bool {
	return login.TLSCA != "" || login.TLSCert != "" || login.TLSServerName != "" || isOn(login.TLSSkipVerify) || isOn(login.Plaintext)
}

func openGNMI(run *run, login access.Login) (reader, error) {
	client := &gnmi.Client{User: login.User, Password: login.Password.Reveal(), Guard: run.Credentials.Guard(login)}
	if isOn(login.Plaintext) {
		return client.Read, nil
	}
	trust := gnmi.Trust{
		CA: login.TLSCA, Cert: login.TLSCert, Key: login.TLSKey,
		ServerName: login.TLSServerName, SkipVerify: isOn(login.TLSSkipVerify),
	}
	var err error
	client.TLS, err = trust.Config()
	return client.Read, err
}
