package collectors

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// schedule decides which transports read each target, and opens them.
func (r *run) schedule(targets []access.Target) ([]task, error) {
	if err := access.CheckTransports(r.Via); err != nil {
		return nil, err
	}
	logins := map[string]*access.Login{} // by group
	reachable := map[string]bool{}       // by device, which may have several rows
	for _, target := range targets {
		if err := access.CheckTransports(target.Via); err != nil {
			return nil, err
		}
		if logins[target.Group] == nil {
			logins[target.Group] = new(r.Credentials.Login(target.Group))
		}
		if len(r.choose(target, *logins[target.Group], false)) > 0 {
			reachable[target.Device] = true
		}
	}

	type taskKey struct {
		device, address string
		kind            snapshot.SourceKind
	}
	var tasks []task
	scheduled := map[taskKey]bool{}
	for i := range targets {
		target, login := &targets[i], logins[targets[i].Group]
		chosen := r.choose(*target, *login, !reachable[target.Device])
		_, port, _ := access.SplitAddress(target.Address)
		if port != 0 && len(chosen) > 1 {
			return nil, message.Error("live.port-needs-via", "device", textfile.Printable(target.Device), "address", target.Address)
		}
		for _, p := range chosen {
			read, err := r.open(p, target.Group, *login)
			if err != nil {
				return nil, err
			}
			key := taskKey{target.Device, target.Address, p.kind}
			if !scheduled[key] {
				scheduled[key], reachable[target.Device] = true, true
				tasks = append(tasks, task{target: target, location: target.Address, kind: p.kind, login: login, read: read})
			}
		}
	}
	if len(tasks) == 0 && len(targets) > 0 {
		if len(r.Via) > 0 {
			return nil, message.Error("live.no-row-for-via", "via", r.Via)
		}
		return nil, message.Error("live.no-credentials")
	}
	return append(tasks, r.unreachable(targets, reachable)...), nil
}

// choose lists a target's transports. As a last resort it takes those that the row names, credentials or not.
func (r *run) choose(target access.Target, login access.Login, lastResort bool) []protocol {
	var chosen []protocol
	for _, p := range protocols {
		inRow := slices.Contains(target.Via, string(p.kind))
		if len(target.Via) > 0 && !inRow {
			continue
		}
		wanted := slices.Contains(r.Via, string(p.kind))
		if len(r.Via) == 0 {
			wanted = p.offered(login) || inRow && lastResort
		}
		if wanted {
			chosen = append(chosen, p)
		}
	}
	return chosen
}

// unreachable gives a failing task to each device that no transport can read, so that it does not vanish from the results.
func (r *run) unreachable(targets []access.Target, reachable map[string]bool) []task {
	var tasks []task
	listed := map[string]bool{}
	for i, target := range targets {
		if reachable[target.Device] || listed[target.Device] {
			continue
		}
		listed[target.Device] = true
		kind, why := protocols[0].kind, message.New("live.no-credentials")
		if len(r.Via) > 0 {
			kind, why = snapshot.SourceKind(r.Via[0]), message.New("live.not-by-via", "via", strings.Join(target.Via, ", "))
		}
		tasks = append(tasks, task{
			target: &targets[i], location: target.Address, kind: kind, login: new(access.Login),
			read: failing(snapshot.CauseLogin, why),
		})
	}
	return tasks
}

type openedKey struct {
	kind  snapshot.SourceKind
	group string
}

// open opens a transport once for each login.
func (r *run) open(p protocol, group string, login access.Login) (transport.ReadFunc, error) {
	if _, hasOwnLogin := r.Credentials.Groups[group]; !hasOwnLogin {
		group = ""
	}
	key := openedKey{p.kind, group}
	if r.opened[key] == nil {
		read, err := p.open(r, login)
		if err != nil {
			return nil, err
		}
		r.opened[key] = read
	}
	return r.opened[key], nil
}
