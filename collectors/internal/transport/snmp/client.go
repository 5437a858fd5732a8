package snmp

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/gosnmp/gosnmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Login is a community for SNMPv2c or, if User is set, a user for SNMPv3.
type Login struct {
	Community                  string
	User, Context              string
	Auth, Priv                 string
	AuthPassword, PrivPassword string
}

var (
	authProtocols = map[string]gosnmp.SnmpV3AuthProtocol{
		"MD5": gosnmp.MD5, "SHA": gosnmp.SHA, "SHA224": gosnmp.SHA224, "SHA256": gosnmp.SHA256, "SHA384": gosnmp.SHA384, "SHA512": gosnmp.SHA512,
	}
	privProtocols = map[string]gosnmp.SnmpV3PrivProtocol{
		"DES": gosnmp.DES, "AES": gosnmp.AES, "AES192": gosnmp.AES192, "AES256": gosnmp.AES256, "AES192C": gosnmp.AES192C, "AES256C": gosnmp.AES256C,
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

// Check reports a login that cannot work on any device.
func (l Login) Check() error {
	_, err := l.agent()
	return err
}

// agent sets every field, since gosnmp's zero values are version 1 and no timeout. Its security
// parameters take in the device's engine id, so they are made afresh for each.
func (l Login) agent() (*gosnmp.GoSNMP, error) {
	agent := &gosnmp.GoSNMP{Version: gosnmp.Version2c, Community: l.Community, ExponentialTimeout: true}
	if l.User == "" {
		const longest = 127 // gosnmp writes the length in one byte
		if l.Community == "" || len(l.Community) > longest {
			return nil, message.Error("snmp.no-community")
		}
		return agent, nil
	}
	user := &gosnmp.UsmSecurityParameters{UserName: l.User, AuthenticationProtocol: gosnmp.NoAuth, PrivacyProtocol: gosnmp.NoPriv}
	agent.Version, agent.Community, agent.ContextName = gosnmp.Version3, "", l.Context
	agent.SecurityModel, agent.SecurityParameters = gosnmp.UserSecurityModel, user
	auth, authErr := protocol(authProtocols, l.Auth, "SHA")
	priv, privErr := protocol(privProtocols, l.Priv, "AES")
	switch {
	case authErr != nil || privErr != nil:
		return nil, cmp.Or(authErr, privErr)
	case l.AuthPassword == "" && (l.Auth != "" || l.PrivPassword != ""):
		return nil, message.Error("snmp.no-password", "variable", "RAILCHECK_SNMP_AUTH_PASSWORD")
	case l.PrivPassword == "" && l.Priv != "":
		return nil, message.Error("snmp.no-password", "variable", "RAILCHECK_SNMP_PRIV_PASSWORD")
	}
	if l.AuthPassword != "" {
		agent.MsgFlags, user.AuthenticationProtocol, user.AuthenticationPassphrase = gosnmp.AuthNoPriv, auth, l.AuthPassword
	}
	if l.PrivPassword != "" {
		agent.MsgFlags, user.PrivacyProtocol, user.PrivacyPassphrase = gosnmp.AuthPriv, priv, l.PrivPassword
	}
	return agent, nil
}

// client is one conversation with an agent.
type client struct {
	agent *gosnmp.GoSNMP
	close func()
	// heard counts the packets received, whether or not they made sense.
	heard int
}

// connect asks for the system's scalars. An agent that stays silent gets a last try from an unconnected
// socket, since some answer from another of their addresses.
func connect(ctx context.Context, request transport.Request, login Login) (*client, *gosnmp.SnmpPacket, error) {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", request.Host)
	if err != nil {
		return nil, nil, err
	}
	address := addresses[0].Unmap()
	for _, other := range addresses {
		if !address.Is4() && other.Unmap().Is4() { // most agents listen on IPv4 alone
			address = other.Unmap()
		}
	}
	wait := time.Second // then twice and four times that
	if deadline, ok := ctx.Deadline(); ok {
		wait = min(wait, time.Until(deadline)/8)
	}
	heard := 0
	for _, unconnected := range []bool{false, true} {
		agent, err := login.agent()
		if err != nil {
			return nil, nil, err
		}
		agent.Target, agent.Port = address.String(), uint16(cmp.Or(request.Port, 161)) //nolint:gosec // SplitAddress checked the range
		agent.Timeout, agent.Retries = wait, 1
		if unconnected {
			agent.UseUnconnectedUDPSocket, agent.Timeout, agent.Retries = true, 4*wait, 0
		}
		c, reply, err := greet(ctx, agent, request)
		if err == nil {
			agent.Timeout, agent.Retries = 2*wait, 1
			return c, reply, nil
		}
		if heard += c.heard; !isSilence(err) {
			return nil, nil, explain(err)
		}
	}
	if heard > 0 && login.User != "" {
		return nil, nil, fact.Fail(snapshot.CauseLogin, message.New("snmp.wrong-privacy"))
	}
	return nil, nil, fact.Fail(snapshot.CauseTimeout, message.New("snmp.silent"))
}

func greet(ctx context.Context, agent *gosnmp.GoSNMP, request transport.Request) (*client, *gosnmp.SnmpPacket, error) {
	c := &client{agent: agent}
	agent.Context = ctx
	agent.OnRecv = func(*gosnmp.GoSNMP) {
		c.heard++
		request.Alive()
	}
	if err := agent.Connect(); err != nil {
		return c, nil, err
	}
	// gosnmp notices a cancelled context only between tries.
	socket := agent.Conn
	stop := context.AfterFunc(ctx, func() { _ = socket.Close() })
	c.close = func() {
		stop()
		_ = socket.Close()
	}
	oids := make([]string, len(scalars))
	for i, scalar := range scalars {
		oids[i] = string(scalar) + ".0"
	}
	reply, err := agent.Get(oids)
	if err != nil {
		c.close()
	}
	return c, reply, cmp.Or(ctx.Err(), err)
}

func isSilence(err error) bool {
	return errors.Is(err, gosnmp.ErrMaxRetriesExceeded) || errors.Is(err, context.DeadlineExceeded)
}

func explain(err error) error {
	login := func(text message.Text) error { return fact.Fail(snapshot.CauseLogin, text) }
	_, onNetwork := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, gosnmp.ErrUnknownUsername):
		return login(message.New("snmp.unknown-user"))
	case errors.Is(err, gosnmp.ErrWrongDigest), strings.Contains(err.Error(), "not authentic"):
		return login(message.New("snmp.wrong-auth"))
	case errors.Is(err, gosnmp.ErrDecryption):
		return login(message.New("snmp.wrong-privacy"))
	case errors.Is(err, gosnmp.ErrUnknownSecurityLevel):
		return login(message.New("snmp.wrong-level"))
	case isSilence(err):
		return fact.Fail(snapshot.CauseTimeout, message.New("snmp.went-silent"))
	case fact.Explain(err).Cause == snapshot.CauseRefused:
		return fact.Fail(snapshot.CauseRefused, message.New("snmp.refused"))
	case onNetwork, errors.Is(err, context.Canceled):
		return err
	}
	// gosnmp's own words are left out: they can quote the packet, and with it the community.
	return fact.Fail(snapshot.CauseNotUnderstood, message.New("snmp.garbled"))
}
