package collectors

import (
	"context"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// visit is one device to be read by one transport. It gives one reading.
type visit struct {
	target *access.Target
	// place is the address, and for a sweep the adapter too, so that it is not taken for the host's own reading.
	place string
	kind  snapshot.SourceKind
	login *access.Login
	read  reader
}

// schedule decides which transports read each target, and opens them.
func (r *run) schedule(targets []access.Target) ([]visit, error) {
	if err := access.CheckTransports(r.Via); err != nil {
		return nil, err
	}
	logins := map[string]*access.Login{}
	served := map[string]bool{}
	for _, target := range targets {
		if err := access.CheckTransports(target.Via); err != nil {
			return nil, err
		}
		if logins[target.Group] == nil {
			logins[target.Group] = new(r.Credentials.Login(target.Group))
		}
		served[target.Device] = served[target.Device] || len(r.choose(target, *logins[target.Group], false)) > 0
	}
	var visits []visit
	seen := map[[3]string]bool{}
	for i := range targets {
		target, login := &targets[i], logins[targets[i].Group]
		chosen := r.choose(*target, *login, !served[target.Device])
		if _, port, _ := access.SplitAddress(target.Address); port != 0 && len(chosen) > 1 {
			return nil, message.Error("live.port-needs-via", "device", textfile.Printable(target.Device), "address", target.Address)
		}
		for _, t := range chosen {
			read, err := r.open(t, target.Group, *login)
			if err != nil {
				return nil, err
			}
			if key := [3]string{target.Device, target.Address, string(t.kind)}; !seen[key] {
				seen[key], served[target.Device] = true, true
				visits = append(visits, visit{target, target.Address, t.kind, login, read})
			}
		}
	}
	if len(visits) == 0 && len(targets) > 0 {
		if len(r.Via) > 0 {
			return nil, message.Error("live.no-row-for-via", "via", r.Via)
		}
		return nil, message.Error("live.no-credentials")
	}
	return append(visits, r.leftOut(targets, served)...), nil
}

// choose lists a target's transports. As a last resort it takes those that the row names, credentials or not.
func (r *run) choose(target access.Target, login access.Login, lastResort bool) []protocol {
	var chosen []protocol
	for _, t := range transports {
		name := string(t.kind)
		inRow := slices.Contains(target.Via, name)
		wanted := slices.Contains(r.Via, name) || len(r.Via) == 0 && (t.offered(login) || inRow && lastResort)
		if wanted && (inRow || len(target.Via) == 0) {
			chosen = append(chosen, t)
		}
	}
	return chosen
}

// leftOut gives a failed visit to each device that nothing can read, so that it does not vanish from the results.
func (r *run) leftOut(targets []access.Target, served map[string]bool) []visit {
	var visits []visit
	for i, target := range targets {
		if served[target.Device] {
			continue
		}
		served[target.Device] = true
		kind, why := transports[0].kind, message.New("live.no-credentials")
		if len(r.Via) > 0 {
			kind, why = snapshot.SourceKind(r.Via[0]), message.New("live.not-by-via", "via", strings.Join(target.Via, ", "))
		}
		visits = append(visits, visit{&targets[i], target.Address, kind, new(access.Login), failing(snapshot.CauseLogin, why)})
	}
	return visits
}

func failing(cause snapshot.Cause, why message.Text) reader {
	return func(context.Context, transport.Request) (*snapshot.Reading, error) {
		return nil, fact.Fail(cause, why)
	}
}

func (r *run) open(t protocol, group string, login access.Login) (reader, error) {
	if _, differs := r.Credentials.Groups[group]; !differs {
		group = ""
	}
	key := [2]string{string(t.kind), group}
	if r.readers[key] == nil {
		read, err := t.open(r, login)
		if err != nil {
			return nil, err
		}
		r.readers[key] = read
	}
	return r.readers[key], nil
}
