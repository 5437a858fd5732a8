package gnmi

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/openconfig/gnmic/pkg/api/target"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/pace"
)

// cablingTables are those without which no cable can be verified.
const cablingTables = fact.Neighbors | fact.Ports

// capabilitiesWait is the longest wait for an answer that only saves some guessing.
const capabilitiesWait = 5 * time.Second

// byImportance lists the tables that gNMI gives.
var byImportance = []fact.TableSet{fact.Neighbors, fact.Ports, fact.Counters, fact.Optics}

// fetcher reads one device.
type fetcher struct {
	request transport.Request
	target  *target.Target
	limit   int
	login   *login
	// platform is nil until it is known.
	platform *fact.Platform

	state yang.State
	raw   yang.Capture
	// reading is what the state means. It is nil if the state has changed since.
	reading *snapshot.Reading
	// ways is the order in which to try the ways. Once one has worked, it is first and wayKnown is set.
	ways     []way
	wayKnown bool
	// failures says why a table could not be read.
	failures map[fact.TableSet]error
}

func (f *fetcher) read(ctx context.Context) (*snapshot.Reading, error) {
	f.ways, f.failures = allWays(), map[fact.TableSet]error{}
	f.request.Tables = cmp.Or(f.request.Tables, fact.AllTables) &^ fact.Host
	err := f.askCapabilities(ctx)
	if err == nil {
		err = f.readModels(ctx)
	}
	// Some servers say of a wrong password that permission is denied.
	if hasCause(err, snapshot.CauseLogin, snapshot.CausePermission) {
		f.login.report(access.Refused)
	}
	if f.state.Empty() {
		for _, table := range byImportance {
			err = cmp.Or(err, f.failures[table])
		}
		return nil, cmp.Or(err, fact.Fail(snapshot.CauseUnavailable, message.New("gnmi.no-model")))
	}
	if f.request.Keep != nil {
		f.request.Keep("gnmi.json", f.raw.Encode(f.platform))
	}
	reading := f.interpret()
	f.explainGaps(reading, err)
	return reading, nil
}

func (f *fetcher) interpret() *snapshot.Reading {
	if f.reading == nil {
		f.reading = f.state.ReadingOn(f.platform, platform.All())
	}
	return f.reading
}

// explainGaps says why each table that was asked for is not complete. Stopped is what ended the reading early, if anything.
func (f *fetcher) explainGaps(reading *snapshot.Reading, stopped error) {
	notOffered := fact.Fail(snapshot.CauseUnavailable, message.New("gnmi.not-offered"))
	for _, kind := range byImportance {
		for _, table := range (kind & f.request.Tables).Of(&reading.Tables) {
			if table.State != snapshot.Complete && table.Failure == nil {
				table.State = max(table.State, snapshot.Failed)
				// A model that the device lacks says nothing of the next one, which the stop kept from being tried.
				table.Failure = fact.Explain(cmp.Or(stopped, f.failures[kind], notOffered))
			}
		}
	}
}

// askCapabilities learns the platform. Many servers lack the call and some never answer it,
// so only a fault of the connection or the login counts.
func (f *fetcher) askCapabilities(parent context.Context) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	wait := capabilitiesWait
	if left, ok := pace.Left(ctx); ok {
		wait = min(wait, left/4)
	}
	// The wait starts when the request is sent. The handshake and the password's guard may take longer.
	watch := pace.Process.AfterFunc(math.MaxInt64, cancel)
	defer watch.Stop()
	f.login.sending = func() { watch.Reset(wait) }
	capabilities, err := f.target.Capabilities(ctx)
	f.login.sending = nil
	if err == nil {
		f.platform = cmp.Or(f.platform, platformOf(capabilities))
		return nil
	}
	if why := explain(parent, err); isFatal(why) {
		return why
	}
	return nil
}

// readModels reads the first model that the device answers, and later ones while ports or neighbours are missing.
// It returns an error only if nothing more can be asked of the device.
func (f *fetcher) readModels(ctx context.Context) error {
	missing := f.request.Tables
	for _, model := range modelsFor(f.platform) {
		answered, err := f.readQueries(ctx, model, model.Queries, missing, false)
		if err == nil && answered && model == openConfig {
			err = f.readAdditions(ctx, missing)
		}
		if err != nil {
			return err
		}
		missing &^= f.state.Whole
		if answered && missing&cablingTables == 0 {
			break
		}
	}
	return nil
}

// readQueries runs those queries of a model that add to some tables. It is told, and reports, whether the device
// has answered any of the model's queries. Its error is fatal.
func (f *fetcher) readQueries(
	ctx context.Context, model *fact.GNMIModel, queries []fact.GNMIQuery, tables fact.TableSet, answered bool,
) (bool, error) {
	for _, query := range queries {
		wanted := query.Gives == 0 || query.Gives&tables != 0
		// A query that only adds details is not worth sending to a device that may lack the model.
		worthwhile := query.Whole != 0 || answered
		if !wanted || !worthwhile {
			continue
		}
		err := f.ask(ctx, model, query)
		if err == nil && model == openConfig && query.Whole == fact.Neighbors {
			err = f.confirmNoNeighbors(ctx)
		}
		if isFatal(err) {
			return answered, err
		}
		answered = answered || err == nil
		for _, table := range byImportance {
			if err != nil && query.Whole&table != 0 {
				f.failures[table] = moreTelling(f.failures[table], err)
			}
		}
		if f.platform == nil {
			f.platform = f.state.Detect(platform.All())
		}
	}
	return answered, nil
}

// readAdditions asks an OpenConfig device for its platform's extra paths, and for its MAC table if that is needed.
func (f *fetcher) readAdditions(ctx context.Context, tables fact.TableSet) error {
	if f.platform != nil {
		if _, err := f.readQueries(ctx, openConfig, f.platform.GNMI.Extra, tables, true); err != nil {
			return err
		}
	}
	if tables&fact.Neighbors != 0 && hasQuietPort(f.interpret()) {
		if err := f.ask(ctx, openConfig, macTable); isFatal(err) {
			return err
		}
	}
	return nil
}

// hasQuietPort reports whether some port is up and has no neighbour, so that only a learned MAC can tell who is there.
func hasQuietPort(reading *snapshot.Reading) bool {
	heard := map[string]bool{}
	for _, n := range reading.Neighbors {
		heard[n.LocalPort] = true
	}
	return slices.ContainsFunc(reading.Ports, func(p snapshot.Port) bool {
		inFabric := !p.NoCable && !fact.Or0(p.Detail).Management
		return inFabric && p.Oper == snapshot.Up && !heard[p.Name]
	})
}

// confirmNoNeighbors asks for the list itself if no neighbour came: a server may answer for a container with its leaves alone.
func (f *fetcher) confirmNoNeighbors(ctx context.Context) error {
	if len(f.interpret().Neighbors) > 0 {
		return nil
	}
	err := f.ask(ctx, openConfig, neighborList)
	if err == nil || hasCause(err, snapshot.CauseUnavailable) {
		return nil
	}
	f.state.Whole &^= fact.Neighbors
	f.reading = nil
	f.raw.Retract(fact.Neighbors)
	return err
}

// ask tries a query every way that may work, and keeps the first answer that is whole and not empty.
func (f *fetcher) ask(ctx context.Context, model *fact.GNMIModel, query fact.GNMIQuery) error {
	var failure error
	broken := map[method]bool{}
	for _, paths := range query.Paths {
		for i, w := range f.ways {
			if broken[w.method] || !f.worthTrying(w, query) {
				continue
			}
			c := &call{fetcher: f, way: w, origin: model.Origin, database: query.Database, paths: strings.Fields(paths)}
			err := c.run(ctx)
			if err == nil {
				f.login.report(access.Accepted)
				if !c.reply.Empty() {
					f.state.Merge(&c.reply, query.Whole)
					f.reading = nil
					f.raw.Add(c.paths, query.Whole, c.kept)
					f.ways, f.wayKnown = slices.Insert(slices.Delete(f.ways, i, i+1), 0, w), true
					return nil
				}
				err = fact.Fail(snapshot.CauseUnavailable, message.New("gnmi.empty", "path", "/"+paths))
			}
			switch {
			case isFatal(err):
				return fatalError{moreTelling(failure, err)}
			case hasCause(err, snapshot.CausePermission) && !f.wayKnown:
				// Some servers say this of a wrong password, and every further try would count against the account.
				return fatalError{err}
			case hasCause(err, snapshot.CausePermission, snapshot.CauseTooLarge):
				return err
			case hasCause(err, snapshot.CauseTimeout, snapshot.CauseCutShort):
				broken[w.method] = true
			}
			failure = moreTelling(failure, err)
		}
	}
	return failure
}

// worthTrying limits the search once a way has worked: only neighbours and ports are then tried with another method.
func (f *fetcher) worthTrying(w way, query fact.GNMIQuery) bool {
	known := f.ways[0]
	if !f.wayKnown || w == known {
		return true
	}
	return query.Whole&cablingTables != 0 && w.method != known.method
}
