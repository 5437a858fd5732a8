package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

// rehearsal is an acceptance of the few devices that collect --check has read. Each stands for all of its kind.
type rehearsal struct {
	report *report.Report
	kindOf map[string]*deviceKind
	isRead map[string]bool
}

// writeRequirements says of each requirement whether these devices can show it, and reports whether they can show all.
func (a *app) writeRequirements(w *strings.Builder, v *verification, kinds []*deviceKind) (bool, error) {
	// Without a plan the networks are not known, so every device is held to what any network requires.
	var ofAny []string
	if v.Plan == nil {
		ofAny = slices.Concat(slices.Collect(maps.Values(v.Options.Profile.Require))...)
		v.Options.Profile.Require, v.Options.Only = nil, nil
	}
	sample, err := rehearse(v, kinds)
	if err != nil {
		return false, err
	}
	all := true
	for _, n := range sample.report.Networks {
		fmt.Fprintf(w, "\n%s\n", textfile.Printable(a.say(message.New("accept.check-heading", "network", n.Name))))
		for _, name := range report.Requirements() {
			required := slices.ContainsFunc(n.Requirements, func(row report.Requirement) bool { return row.Name == name })
			if ofAny != nil {
				required = name == "cabling" || slices.Contains(ofAny, name)
			}
			if !required {
				continue
			}
			outcome, lacks := sample.outcomeOf(&n, name)
			all = all && !lacks
			fmt.Fprintln(w, "  "+runewidth.FillRight(name, 20)+textfile.Printable(a.say(outcome)))
		}
	}
	return all, nil
}

func rehearse(v *verification, kinds []*deviceKind) (*rehearsal, error) {
	sample := &rehearsal{kindOf: map[string]*deviceKind{}, isRead: map[string]bool{}}
	v.Snapshot, v.Options.Now = new(snapshot.Snapshot), time.Now()
	for _, kind := range kinds {
		v.Snapshot.Readings = append(v.Snapshot.Readings, kind.readings...)
		for _, name := range kind.devices {
			sample.kindOf[name] = kind
		}
	}
	var err error
	sample.report, err = v.run()
	if err != nil {
		return nil, err
	}
	for _, d := range sample.report.Devices {
		sample.isRead[d.Name] = d.State != report.NotAsked
	}
	return sample, nil
}

func (t *rehearsal) outcomeOf(n *report.NetworkResult, requirement string) (text message.Text, lacks bool) {
	var lacking []string
	var tried bool
	switch requirement {
	case "throughput":
		return message.New("accept.check-throughput"), false
	case "hosts":
		rows := slices.DeleteFunc(slices.Clone(t.report.Coverage), func(row report.Coverage) bool { return !row.InsideHosts })
		for _, row := range rows {
			// A check with fewer subjects than another does not apply to the hosts that were read, as comparing hosts needs several.
			applies := !slices.ContainsFunc(rows, func(other report.Coverage) bool { return other.Of > row.Of })
			if row.Checked == 0 && applies {
				return message.New("accept.check-lacks-hosts", "what", row.Title), true
			}
		}
		tried = len(rows) > 0
	default:
		lacking, tried = t.lackingCables(n, requirement)
	}
	switch {
	case len(lacking) > 0:
		return message.New("accept.check-lacks", "cables", lacking, "remedy", message.New("accept.remedy-"+requirement)), true
	case !tried:
		return message.New("accept.check-untried"), false
	}
	return message.New("accept.check-shown"), false
}

// lackingCables sorts a network's cables by the kinds of device at their ends. It names one cable of each sort that was tried
// and never had the facts. Either end may give them, so one cable that had them speaks for its sort.
func (t *rehearsal) lackingCables(n *report.NetworkResult, check string) (examples []string, tried bool) {
	var row report.Coverage
	if at := slices.IndexFunc(t.report.Coverage, func(c report.Coverage) bool { return c.Check == check }); at >= 0 {
		row = t.report.Coverage[at]
	}
	had, lacked := map[[2]*deviceKind]bool{}, map[[2]*deviceKind]string{}
	for _, index := range n.CableIndexes {
		c := &t.report.Cables[index]
		ends := [2]*deviceKind{t.kindOf[c.A.Device], t.kindOf[c.Z.Device]}
		_, has := slices.BinarySearch(row.Had, index)
		_, lacks := slices.BinarySearch(row.Lacked, index)
		if check == "cabling" {
			has = c.Status != report.Unverified
			isOutOfReach := ends[0] == nil && ends[1] == nil
			lacks = !has && (isOutOfReach || t.isRead[c.A.Device] || t.isRead[c.Z.Device])
		}
		if has {
			had[ends] = true
		} else if lacks {
			lacked[ends] = cmp.Or(lacked[ends], c.A.Device+" – "+c.Z.Device)
		}
	}
	maps.DeleteFunc(lacked, func(ends [2]*deviceKind, _ string) bool { return had[ends] })
	return slices.Sorted(maps.Values(lacked)), len(had) > 0
}
