package snmp

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"
	"time"

	"github.com/gosnmp/gosnmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/mib"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/pace"
)

const usualPort = 161

// client is one conversation with an agent.
type client struct {
	agent *gosnmp.GoSNMP
	close func()
	// heard counts the packets received, whether or not they made sense.
	heard int
}

// connect asks for the system's scalars. An agent that stays silent gets a last try from an unconnected
// socket, since some answer from another of their addresses.
func connect(ctx context.Context, request transport.Request) (*client, *gosnmp.SnmpPacket, error) {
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
	if left, ok := pace.Left(ctx); ok {
		wait = min(wait, left/8)
	}
	heard := 0
	for _, unconnected := range []bool{false, true} {
		agent, err := newAgent(request.Login)
		if err != nil {
			return nil, nil, err
		}
		agent.Target, agent.Port = address.String(), uint16(cmp.Or(request.Port, usualPort))
		firstWait := wait
		agent.Retries = 1
		if unconnected {
			agent.UseUnconnectedUDPSocket, agent.Retries, firstWait = true, 0, 4*wait
		}
		c, reply, err := greet(ctx, agent, firstWait, request)
		if err == nil {
			agent.Timeout, agent.Retries = 2*wait, 1
			return c, reply, nil
		}
		if !isSilence(err) {
			return nil, nil, explain(err)
		}
		heard += c.heard
	}
	if heard > 0 && request.Login.SNMPUser != "" {
		return nil, nil, fact.Fail(snapshot.CauseLogin, message.New("snmp.wrong-privacy"))
	}
	return nil, nil, fact.Fail(snapshot.CauseTimeout, message.New("snmp.silent"))
}

func greet(ctx context.Context, agent *gosnmp.GoSNMP, wait time.Duration, request transport.Request) (*client, *gosnmp.SnmpPacket, error) {
	c := &client{agent: agent}
	agent.Context = ctx
	agent.OnRecv = func(*gosnmp.GoSNMP) {
		c.heard++
		request.Alive()
	}
	if err := agent.Connect(); err != nil {
		return c, nil, err
	}
	agent.Timeout = wait // only now, or Connect would have a limit by the wall clock
	// gosnmp notices a cancelled context only between tries.
	socket := paceSocket(agent)
	stop := context.AfterFunc(ctx, func() { _ = socket.Close() })
	c.close = func() {
		stop()
		_ = socket.Close()
	}
	var oids []string
	for _, scalar := range mib.Scalars() {
		oids = append(oids, string(scalar)+".0")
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
