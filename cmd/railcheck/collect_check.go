package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// triesPerKind keeps one unpowered device from hiding what its like would give.
const triesPerKind = 3

// checkAccess reads one device of each kind, and says fact by fact what came of it.
func (a *app) checkAccess(ctx context.Context, c *collecting) error {
	targets, err := a.collectTargets(c)
	if err != nil {
		return err
	}
	opts, err := a.collectOptions(&c.access)
	if err != nil {
		return err
	}
	kinds := kindsOf(targets)
	found := make([][]*snapshot.Reading, len(kinds))
	for try := 0; try < triesPerKind && ctx.Err() == nil; try++ {
		var sample []access.Target
		kindOf := map[string]int{}
		for i, devices := range kinds {
			if try < len(devices) && !slices.ContainsFunc(found[i], answered) {
				sample, kindOf[devices[try][0].Device], found[i] = append(sample, devices[try]...), i, nil
			}
		}
		readings, err := a.collectLive(ctx, sample, opts)
		if err != nil {
			return err
		}
		for _, reading := range readings {
			if i, asked := kindOf[reading.FiledAs]; asked {
				found[i] = append(found[i], reading)
			}
		}
	}
	var report strings.Builder
	code := exitPass
	for i, readings := range found {
		for _, reading := range readings {
			a.writeFacts(&report, reading, len(kinds[i]))
		}
		if !slices.ContainsFunc(readings, func(r *snapshot.Reading) bool { return r.Tables.Neighbors.State == snapshot.Complete }) {
			code = exitIncomplete
		}
	}
	return cmp.Or(a.writeFile("", func(w io.Writer) error { _, err := io.WriteString(w, report.String()); return err }), error(code))
}

// answered is false only where another device might do better. A refused password must not be tried again.
func answered(r *snapshot.Reading) bool {
	return r.Failure == nil || r.Failure.Cause != snapshot.CauseTimeout && r.Failure.Cause != snapshot.CauseNoRoute
}

// kindsOf sorts devices, each with all its rows, by platform and group. Where the platform is not given,
// devices whose names differ only in their numbers are taken to be alike.
func kindsOf(targets []access.Target) [][][]access.Target {
	var kinds [][][]access.Target
	kindAt, deviceAt := map[[2]string]int{}, map[string][2]int{}
	for _, target := range targets {
		at, seen := deviceAt[target.Device]
		if !seen {
			shape := strings.Join(strings.FieldsFunc(target.Device, unicode.IsDigit), "0")
			key := [2]string{cmp.Or(strings.ToLower(target.Platform), "?"+shape), target.Group}
			if _, known := kindAt[key]; !known {
				kindAt[key], kinds = len(kinds), append(kinds, nil)
			}
			at = [2]int{kindAt[key], len(kinds[kindAt[key]])}
			deviceAt[target.Device], kinds[at[0]] = at, append(kinds[at[0]], nil)
		}
		kinds[at[0]][at[1]] = append(kinds[at[0]][at[1]], target)
	}
	return kinds
}

func (a *app) writeFacts(w *strings.Builder, r *snapshot.Reading, alike int) {
	line := func(indent string, text string) { fmt.Fprintln(w, indent+textfile.Printable(text)) }
	if w.Len() > 0 {
		w.WriteByte('\n')
	}
	line("", a.say(message.New("collect.checked", "device", r.FiledAs, "address", r.Source.Location, "via", string(r.Source.Kind),
		"platform", cmp.Or(r.System.Platform, "?"), "count", alike)))
	if r.Failure != nil {
		line("  ", a.say(outcomeOf(r.Failure)))
		return
	}
	for _, f := range factsOf(r) {
		var outcome message.Text
		switch {
		case f.found > 0 && f.table.State == snapshot.Partial && f.table.Failure != nil:
			outcome = message.New("collect.read-in-part", "cause", f.table.Failure.Message)
		case f.found > 0 && f.perPort:
			outcome = message.New("collect.read-ports", "count", f.found)
		case f.found > 0:
			outcome = message.New("collect.read")
		case f.table.Failure != nil:
			outcome = outcomeOf(f.table.Failure)
		default:
			outcome = message.New("collect.not-given")
		}
		line("  ", runewidth.FillRight(a.say(message.New("collect.fact-"+f.name)), 20)+a.say(outcome))
	}
}

func outcomeOf(failure *snapshot.Failure) message.Text {
	switch failure.Cause {
	case snapshot.CauseLogin, snapshot.CausePermission, snapshot.CauseRefused:
		return message.New("collect.refused", "cause", failure.Message)
	case snapshot.CauseNotUnderstood:
		return message.New("collect.not-understood", "cause", failure.Message)
	}
	return message.New("collect.not-read", "cause", failure.Message)
}
