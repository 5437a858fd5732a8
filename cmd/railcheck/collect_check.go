package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// triesPerKind keeps one unpowered device from hiding what the others of its kind would give.
const triesPerKind = 3

// deviceKind is a set of devices that are expected to answer alike.
type deviceKind struct {
	devices []string
	// readings are those of the device that was tried last.
	readings []*snapshot.Reading
}

// checkAccess reads one device of each kind, and says fact by fact what came of it.
func (a *app) checkAccess(ctx context.Context, o *collectOptions) error {
	targets, p, err := a.collectTargets(o)
	if err != nil {
		return err
	}
	v, err := a.newVerification(&checkFlags{profile: o.profile})
	if err != nil {
		return err
	}
	if o.profile != "" && !v.isAcceptance() {
		return message.Error("accept.not-an-acceptance", "profile", o.profile)
	}
	v.Plan = p
	if err := v.checkNetworks(); err != nil {
		return err
	}
	opts, err := a.collectorOptions(&o.access)
	if err != nil {
		return err
	}
	kinds := kindsOf(targets)
	for try := 0; try < triesPerKind && ctx.Err() == nil; try++ {
		asked := map[string]*deviceKind{}
		for _, kind := range kinds {
			if try < len(kind.devices) && !slices.ContainsFunc(kind.readings, answered) {
				asked[kind.devices[try]] = kind
				kind.readings = nil
			}
		}
		sample := slices.DeleteFunc(slices.Clone(targets), func(t access.Target) bool { return asked[t.Device] == nil })
		readings, err := a.collectLive(ctx, sample, opts)
		if err != nil {
			return err
		}
		for _, reading := range readings {
			if kind := asked[reading.FiledAs]; kind != nil {
				kind.readings = append(kind.readings, reading)
			}
		}
	}
	var text strings.Builder
	code := exitPass
	for _, kind := range kinds {
		for _, reading := range kind.readings {
			a.writeFacts(&text, reading, len(kind.devices))
		}
		if !slices.ContainsFunc(kind.readings, hasAllNeighbors) {
			code = exitIncomplete
		}
	}
	if v.isAcceptance() {
		a.warnOfFont(v)
		canShowAll, err := a.writeRequirements(&text, v, kinds)
		if err != nil {
			return err
		}
		if !canShowAll {
			code = exitIncomplete
		}
	}
	if err := a.writeText("", text.String()); err != nil {
		return err
	}
	return code
}

func hasAllNeighbors(r *snapshot.Reading) bool { return r.Tables.Neighbors.State == snapshot.Complete }

// answered is false only where another device might do better. A refused password must not be tried again.
func answered(r *snapshot.Reading) bool {
	if r.Failure == nil {
		return true
	}
	return r.Failure.Cause != snapshot.CauseTimeout && r.Failure.Cause != snapshot.CauseNoRoute
}

// kindsOf sorts devices by platform and group. Where the platform is not given, devices whose names differ
// only in their numbers are taken to be alike.
func kindsOf(targets []access.Target) []*deviceKind {
	type traits struct{ platform, namePattern, group string }
	var kinds []*deviceKind
	byTraits := map[traits]*deviceKind{}
	seen := map[string]bool{}
	for _, target := range targets {
		if seen[target.Device] {
			continue
		}
		seen[target.Device] = true
		key := traits{platform: strings.ToLower(target.Platform), group: target.Group}
		if key.platform == "" {
			key.namePattern = strings.Join(strings.FieldsFunc(target.Device, unicode.IsDigit), "0")
		}
		if byTraits[key] == nil {
			byTraits[key] = new(deviceKind)
			kinds = append(kinds, byTraits[key])
		}
		byTraits[key].devices = append(byTraits[key].devices, target.Device)
	}
	return kinds
}

// factOutcome is what came of asking for a fact.
type factOutcome struct{ state, cause message.Text }

func (o factOutcome) equal(other factOutcome) bool {
	return o.state.Equal(other.state) && o.cause.Equal(other.cause)
}

// writeFacts gives one line to all the facts that had the same outcome.
func (a *app) writeFacts(w *strings.Builder, r *snapshot.Reading, alike int) {
	const stateWidth = 20
	row := func(state, text message.Text) {
		fmt.Fprintln(w, "  "+runewidth.FillRight(a.say(state), stateWidth)+textfile.Printable(a.say(text)))
	}
	if w.Len() > 0 {
		w.WriteByte('\n')
	}
	heading := message.New("collect.checked", "device", r.FiledAs, "address", r.Source.Location, "via", string(r.Source.Kind), "count", alike)
	if r.System.Platform != "" {
		heading = message.New("collect.platform", "checked", heading, "platform", r.System.Platform)
	}
	fmt.Fprintln(w, textfile.Printable(a.say(heading)))
	if r.Failure != nil {
		row(failedOutcome(r.Failure).state, r.Failure.Message)
		return
	}
	var outcomes []factOutcome
	names := map[int][]message.Text{}
	for _, f := range factsOf(r) {
		o := f.outcome()
		at := slices.IndexFunc(outcomes, o.equal)
		if at < 0 {
			at, outcomes = len(outcomes), append(outcomes, o)
		}
		names[at] = append(names[at], message.New("collect.fact-"+f.name))
	}
	for i, o := range outcomes {
		row(o.state, message.New("verify.list", "items", names[i]))
		if !o.cause.IsZero() {
			row(message.Text{}, o.cause)
		}
	}
}

func (f fact) outcome() factOutcome {
	switch {
	case f.found > 0 && f.table.State == snapshot.Partial && f.table.Failure != nil:
		return factOutcome{message.New("collect.read-in-part"), f.table.Failure.Message}
	case f.found > 0 && f.perPort:
		return factOutcome{state: message.New("collect.read-ports", "count", f.found)}
	case f.found > 0:
		return factOutcome{state: message.New("collect.read")}
	case f.table.Failure != nil:
		return failedOutcome(f.table.Failure)
	}
	return factOutcome{state: message.New("collect.not-given")}
}

func failedOutcome(failure *snapshot.Failure) factOutcome {
	switch failure.Cause {
	case snapshot.CauseLogin, snapshot.CausePermission, snapshot.CauseRefused:
		return factOutcome{message.New("collect.refused"), failure.Message}
	case snapshot.CauseNotUnderstood:
		return factOutcome{message.New("collect.not-understood"), failure.Message}
	}
	return factOutcome{message.New("collect.not-read"), failure.Message}
}
