package gnmi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	pb "github.com/openconfig/gnmi/proto/gnmi"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// visit is the reading of one device.
type visit struct {
	request transport.Request
	client  pb.GNMIClient
	limit   int
	login   *login

	platform string
	state    yang.State
	// ways is what is left to try, with the last that worked first.
	ways   []way
	proven bool
	raw    capture
	// failures says why a table could not be read.
	failures map[fact.TableSet]error
}

func (v *visit) read(ctx context.Context) (*snapshot.Reading, error) {
	v.platform, v.ways, v.failures = v.request.Platform, allWays(), map[fact.TableSet]error{}
	v.request.Tables = cmp.Or(v.request.Tables, fact.AllTables) &^ fact.Host
	err := v.introduce(ctx)
	if err == nil {
		err = v.readModels(ctx)
	}
	// Some servers say of a wrong password that permission is denied.
	if err != nil && slices.Contains([]snapshot.Cause{snapshot.CauseLogin, snapshot.CausePermission}, fact.Explain(err).Cause) {
		v.login.decide(access.Refused)
	}
	if v.state.Root.Empty() {
		for _, table := range []fact.TableSet{fact.Neighbors, fact.Ports, fact.Counters, fact.Optics} {
			err = cmp.Or(err, v.failures[table])
		}
		return nil, cmp.Or(err, fact.Fail(snapshot.CauseUnavailable, message.New("gnmi.no-model")))
	}
	if v.request.Keep != nil {
		v.request.Keep("gnmi.json", v.raw.encode(v.platform))
	}
	reading := readingOf(&v.state, v.platform)
	for table := fact.Ports; table <= fact.Optics; table <<= 1 {
		state := table.Of(&reading.Tables)[0]
		if v.request.Tables&table == 0 || state.State == snapshot.Complete || state.Failure != nil {
			continue
		}
		absent := fact.Fail(snapshot.CauseUnavailable, message.New("gnmi.not-offered"))
		state.State, state.Failure = max(state.State, snapshot.Failed), fact.Explain(cmp.Or(v.failures[table], err, absent))
	}
	return reading, nil
}

// introduce asks for the server's models. Many leave the call out, so only a fault of the connection or the login counts.
func (v *visit) introduce(ctx context.Context) error {
	capabilities, err := v.client.Capabilities(ctx, &pb.CapabilityRequest{})
	if err != nil {
		if err = explain(ctx, err); isFatal(err) {
			return err
		}
	}
	v.platform = cmp.Or(v.platform, platformOf(capabilities))
	return nil
}

// readModels returns an error only if nothing more can be asked of the device.
func (v *visit) readModels(ctx context.Context) error {
	missing := v.request.Tables
	for _, m := range modelsFor(v.platform) {
		answered, err := v.readModel(ctx, m, missing)
		if err != nil {
			return err
		}
		if missing &^= v.state.Whole; answered && missing&(fact.Neighbors|fact.Ports) == 0 {
			break
		}
	}
	return nil
}

func (v *visit) readModel(ctx context.Context, m *model, tables fact.TableSet) (answered bool, fatal error) {
	for _, q := range m.queries {
		// What only adds to a model is not asked of a device that has shown no sign of that model.
		if q.wants != 0 && q.wants&tables == 0 || q.whole == 0 && !answered || q.only != "" && q.only != v.platform {
			continue
		}
		err := v.ask(ctx, m, q)
		if err == nil && m == &openConfig && q.whole == fact.Neighbors && len(v.state.Reading().Neighbors) == 0 {
			err = v.confirmNoNeighbors(ctx)
		}
		if isFatal(err) {
			return answered, err
		}
		answered = answered || err == nil
		for table := fact.Ports; table <= fact.Optics && err != nil; table <<= 1 {
			if q.whole&table != 0 {
				v.failures[table] = worse(v.failures[table], err)
			}
		}
		if v.platform == "" {
			v.platform = detect(v.state.Description())
		}
	}
	if m == &openConfig && answered && tables&fact.Neighbors != 0 && v.hasSilentPort() {
		if err := v.ask(ctx, m, macTable); isFatal(err) {
			return answered, err
		}
	}
	return answered, nil
}

// confirmNoNeighbors asks for the list itself, since a server may answer for a container with its own leaves alone.
func (v *visit) confirmNoNeighbors(ctx context.Context) error {
	err := v.ask(ctx, &openConfig, neighborList)
	if err == nil || fact.Explain(err).Cause == snapshot.CauseUnavailable {
		return nil
	}
	v.state.Whole &^= fact.Neighbors
	v.raw.retract(fact.Neighbors)
	return err
}

func (v *visit) hasSilentPort() bool {
	reading := v.state.Reading()
	heard := map[string]bool{}
	for _, n := range reading.Neighbors {
		heard[n.LocalPort] = true
	}
	return slices.ContainsFunc(reading.Ports, func(p snapshot.Port) bool {
		return p.Oper == snapshot.Up && !p.NoCable && !heard[p.Name] && !fact.Or0(p.Detail).Management
	})
}

// ask tries a query every way that may work, and merges the first answer that is whole and not empty.
func (v *visit) ask(ctx context.Context, m *model, q query) error {
	var failure error
	broken := map[method]bool{}
	for _, paths := range q.paths {
		for i, w := range v.ways {
			// Once a way is known to work, only neighbours and ports are worth a search.
			if i > 0 && v.proven && (q.whole&(fact.Neighbors|fact.Ports) == 0 || w.method == v.ways[0].method) || broken[w.method] {
				continue
			}
			call := &call{visit: v, way: w, origin: m.origin, database: q.database, paths: strings.Fields(paths)}
			err := call.run(ctx)
			if err == nil {
				v.login.decide(access.Accepted)
				if !call.state.Root.Empty() {
					v.keep(call, q.whole)
					v.ways, v.proven = slices.Insert(slices.Delete(v.ways, i, i+1), 0, w), true
					return nil
				}
				err = fact.Fail(snapshot.CauseUnavailable, message.New("gnmi.empty", "path", "/"+paths))
			}
			cause := fact.Explain(err).Cause
			switch {
			case isFatal(err):
				return fatalError{worse(failure, err)}
			case cause == snapshot.CauseTooLarge, cause == snapshot.CausePermission && v.proven:
				return err
			case cause == snapshot.CausePermission:
				// Some servers say this of a wrong password, and every further try would count against the account.
				return fatalError{err}
			case cause == snapshot.CauseTimeout, cause == snapshot.CauseCutShort:
				broken[w.method] = true
			}
			failure = worse(failure, err)
		}
	}
	return failure
}

func (v *visit) keep(c *call, whole fact.TableSet) {
	v.state.Root.Merge(&c.state.Root)
	v.state.Whole |= whole
	stamp(&v.state, c.state.Time.UnixNano())
	v.raw.add(c.paths, whole, c.kept)
}

// worse picks the error that says more. That a device lacks one path of several says least.
func worse(first, second error) error {
	if first == nil || fact.Explain(first).Cause == snapshot.CauseUnavailable && fact.Explain(second).Cause != snapshot.CauseUnavailable {
		return second
	}
	if errors.Is(second, context.Canceled) {
		return second
	}
	return first
}

func detect(description string) string {
	for _, p := range platform.All() {
		// A switch whose description is only its kernel's is not a Linux host.
		if description != "" && p.Name != "linux" && p.Detect != nil && p.Detect(description) {
			return p.Name
		}
	}
	return ""
}

// readingOf adds what the models leave open: OpenConfig's MTU counts the header on some platforms and not on others.
func readingOf(state *yang.State, platformName string) *snapshot.Reading {
	reading := state.Reading()
	reading.System.Platform = cmp.Or(reading.System.Platform, platformName, detect(state.Description()))
	if p := platform.Named(reading.System.Platform); p != nil {
		for i := range reading.Ports {
			if port := &reading.Ports[i]; port.MTU != 0 && port.MTUHeaderBytes == nil {
				port.MTUHeaderBytes = p.MTUHeaderBytes
			}
		}
	}
	return reading
}
