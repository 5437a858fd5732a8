// Package snmp fetches columns from an SNMP agent. Package mib chooses them, and knows what they mean.
package snmp

import (
	"cmp"
	"context"

	"github.com/gosnmp/gosnmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/mib"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Read is the transport.ReadFunc of SNMP.
func Read(ctx context.Context, request transport.Request) (*snapshot.Reading, error) {
	client, greeting, err := connect(ctx, request)
	if err != nil {
		return nil, err
	}
	defer client.close()
	f := &fetcher{client: client, budget: fullBudget, ceiling: fullBudget}
	walk := mib.NewLiveWalk(func(columns []*mib.Series) { f.fetch(ctx, columns) })
	switch greeting.Error {
	case gosnmp.NoError:
		for _, variable := range greeting.Variables {
			walk.AddScalar(variable.Name, valueOf(variable))
		}
	case gosnmp.AuthorizationError, gosnmp.NoAccess:
		return nil, fact.Fail(snapshot.CausePermission, message.New("snmp.not-authorised"))
	default:
		// An agent may fail a whole Get for one scalar that it lacks.
		walk.Fetch(mib.Scalars()...)
	}
	reading, err := walk.Read(cmp.Or(platform.Named(request.Platform), walk.Detect(platform.All())), request.Tables)
	if request.Keep != nil {
		request.Keep("snmp.snmprec", walk.Records())
	}
	return reading, err
}

func valueOf(variable gosnmp.SnmpPDU) mib.Value {
	tag := byte(variable.Type)
	switch data := variable.Value.(type) {
	case []byte:
		return mib.String(string(data))
	case string:
		return mib.OID(data)
	case int:
		return mib.Number(tag, uint64(data))
	case uint:
		return mib.Number(tag, uint64(data))
	case uint32:
		return mib.Number(tag, uint64(data))
	case uint64:
		return mib.Number(tag, data)
	}
	return mib.Value{}
}
