package snmp

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gosnmp/gosnmp"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
)

var (
	authProtocols = map[string]gosnmp.SnmpV3AuthProtocol{
		"MD5": gosnmp.MD5, "SHA": gosnmp.SHA, "SHA224": gosnmp.SHA224,
		"SHA256": gosnmp.SHA256, "SHA384": gosnmp.SHA384, "SHA512": gosnmp.SHA512,
	}
	privProtocols = map[string]gosnmp.SnmpV3PrivProtocol{
		"DES": gosnmp.DES, "AES": gosnmp.AES, "AES192": gosnmp.AES192, "AES256": gosnmp.AES256,
		"AES192C": gosnmp.AES192C, "AES256C": gosnmp.AES256C,
	}
)

// protocol takes Net-SNMP's and the vendors' spellings too, such as SHA-256 and aes128.
func protocol[T any](known map[string]T, name, usual string) (T, error) {
	plain := strings.ReplaceAll(strings.ToUpper(cmp.Or(name, usual)), "-", "")
	found, ok := known[cmp.Or(map[string]string{"SHA1": "SHA", "AES128": "AES"}[plain], plain)]
	if !ok {
		return found, message.Error("snmp.unknown-protocol", "name", name, "known", slices.Sorted(maps.Keys(known)))
	}
	return found, nil
}

// Offered reports whether a login has a community for SNMPv2c or a user for SNMPv3.
func Offered(login access.Login) bool { return !login.SNMPCommunity.IsZero() || login.SNMPUser != "" }

// Check reports a login that cannot work on any device.
func Check(login access.Login) error {
	_, err := newAgent(&login)
	return err
}

// newAgent sets up gosnmp for a login. SNMPv3's parameters learn the device's engine id, so no two devices may share them.
func newAgent(login *access.Login) (*gosnmp.GoSNMP, error) {
	if login.SNMPUser == "" {
		const longest = 127 // gosnmp writes the length in one byte
		community := login.SNMPCommunity.Reveal()
		if community == "" || len(community) > longest {
			return nil, message.Error("snmp.no-community")
		}
		return &gosnmp.GoSNMP{Version: gosnmp.Version2c, Community: community, ExponentialTimeout: true}, nil
	}
	auth, authErr := protocol(authProtocols, login.SNMPAuth, "SHA")
	priv, privErr := protocol(privProtocols, login.SNMPPriv, "AES")
	authPassword, privPassword := login.SNMPAuthPassword.Reveal(), login.SNMPPrivPassword.Reveal()
	switch {
	case authErr != nil || privErr != nil:
		return nil, cmp.Or(authErr, privErr)
	case authPassword == "" && (login.SNMPAuth != "" || privPassword != ""):
		return nil, message.Error("snmp.no-password", "variable", "RAILCHECK_SNMP_AUTH_PASSWORD")
	case privPassword == "" && login.SNMPPriv != "":
		return nil, message.Error("snmp.no-password", "variable", "RAILCHECK_SNMP_PRIV_PASSWORD")
	}
	user := &gosnmp.UsmSecurityParameters{
		UserName: login.SNMPUser, AuthenticationProtocol: gosnmp.NoAuth, PrivacyProtocol: gosnmp.NoPriv,
	}
	agent := &gosnmp.GoSNMP{
		Version: gosnmp.Version3, ContextName: login.SNMPContext, ExponentialTimeout: true,
		SecurityModel: gosnmp.UserSecurityModel, SecurityParameters: user,
	}
	if authPassword != "" {
		agent.MsgFlags = gosnmp.AuthNoPriv
		user.AuthenticationProtocol, user.AuthenticationPassphrase = auth, authPassword
	}
	if privPassword != "" {
		agent.MsgFlags = gosnmp.AuthPriv
		user.PrivacyProtocol, user.PrivacyPassphrase = priv, privPassword
	}
	return agent, nil
}
