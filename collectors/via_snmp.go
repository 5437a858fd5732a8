package collectors

import (
	"context"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/internal/transport/snmp"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func offersSNMP(login access.Login) bool {
	return !login.SNMPCommunity.IsZero() || login.SNMPUser != ""
}

func openSNMP(r *run, login access.Login) (reader, error) {
	own := snmp.Login{
		Community: login.SNMPCommunity.Reveal(), User: login.SNMPUser, Context: login.SNMPContext,
		Auth: login.SNMPAuth, AuthPassword: login.SNMPAuthPassword.Reveal(),
		Priv: login.SNMPPriv, PrivPassword: login.SNMPPrivPassword.Reveal(),
	}
	if err := own.Check(); err != nil {
		// Where some devices have a way in, those that have none must not stop the run.
		if !offersSNMP(login) && (len(r.Credentials.Groups) > 0 || len(r.Via) == 0 && offersSSH(login)) {
			return failing(snapshot.CauseLogin, message.Of(err)), nil
		}
		return nil, err
	}
	return func(ctx context.Context, request transport.Request) (*snapshot.Reading, error) {
		return snmp.Read(ctx, request, own)
	}, nil
}
