package saved

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/infiniband"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// sessions reads a terminal log, giving a reading for each stay on a device. It reports whether any facts came of it.
func (r *reader) sessions(n *node, sessions []screen.Session, f file, under filing) bool {
	var own []*snapshot.Reading
	for _, s := range sessions {
		first := len(n.readings)
		if reading := r.session(n, s, f, under); reading != nil {
			own = append(own, reading)
			n.readings = append(n.readings, reading)
		}
		for _, reading := range n.readings[first:] {
			stamp(reading, f, s.Time)
		}
	}
	// The file's name is a device's only if the log is of one device. A prompt of that name elsewhere in it
	// is the host that the user came from.
	ofOne := !slices.ContainsFunc(own, func(other *snapshot.Reading) bool {
		return other != own[0] && (other.Name != own[0].Name || other.FactoryName || other.FiledAs != own[0].FiledAs)
	})
	cameFrom := slices.ContainsFunc(sessions, func(s screen.Session) bool { return strings.EqualFold(s.Host, under.Device) })
	for _, reading := range own {
		if ofOne && (r.Device != "" || reading.FiledAs == "" && (!cameFrom || strings.EqualFold(reading.Name, under.Device))) {
			reading.FiledAs, reading.Folder = under.Device, under.folder
		}
		if reading.FiledAs == "" && reading.FactoryName {
			n.warn(f.location, message.Error("saved.unnamed-session", "name", reading.Name))
		}
	}
	n.readings = latest(n.readings, own)
	return n.understood
}

// latest folds the stays on one named device into its first, since they all bear the log's one time.
func latest(all, own []*snapshot.Reading) []*snapshot.Reading {
	firsts := map[[2]string]*snapshot.Reading{}
	folded := map[*snapshot.Reading]bool{}
	for _, reading := range own {
		key := [2]string{reading.Name, reading.FiledAs}
		first := firsts[key]
		if anonymous := reading.FiledAs == "" && (reading.FactoryName || reading.Name == ""); anonymous || first == nil || !first.Time.Equal(reading.Time) {
			firsts[key] = reading
			continue
		}
		var b fact.Builder
		b.Add(first)
		addLater(&b, reading)
		b.FiledAs, b.Folder, b.Source, b.Time, b.Clock = first.FiledAs, first.Folder, first.Source, first.Time, first.Clock
		*first, folded[reading] = b.Reading, true
	}
	return slices.DeleteFunc(all, func(reading *snapshot.Reading) bool { return folded[reading] })
}

func (r *reader) session(n *node, s screen.Session, f file, under filing) *snapshot.Reading {
	var b fact.Builder
	row, listed := r.listed(s.Dialled)
	hint := cmp.Or(r.Platform, row.Platform, under.Platform)
	kept := false
	for _, piece := range s.Pieces {
		in := fact.Input{Text: piece.Output, Command: piece.Command, Unfinished: piece.Unfinished, File: f.name}
		readings, found, err := r.parse(in, cmp.Or(hint, platform.Named(b.System.Platform)))
		if err != nil {
			if failed := failedReading(in, found, err); failed != nil || found != nil {
				n.warn(f.location, message.Error("saved.at-command", "line", piece.Line, "command", shorten(piece.Command), "cause", err))
				if failed != nil {
					b.Add(failed)
					kept = true
				}
			}
			continue
		}
		n.understood = true
		n.warnOfGaps(f.location, readings)
		if found.OfOthers || len(readings) > 1 || (s.Host != "" || found.Name == infiniband.QueryFormat) && !ofPrompt(found) {
			n.readings = append(n.readings, readings...)
			continue
		}
		for _, reading := range readings {
			if piece.Filtered || piece.Unfinished && !endsItself(piece.Output) {
				demote(reading)
			}
			addLater(&b, reading)
			kept = true
		}
	}
	if !kept {
		return nil
	}
	if b.Name == "" || b.FactoryName && s.Host != "" {
		b.Name, b.FactoryName = strings.Clone(s.Host), fact.FactoryName(s.Host)
	}
	// An address that was dialled names nothing unless the inventory knows it.
	if b.FiledAs = row.Device; !listed && (b.FactoryName || b.Name == "") {
		b.FiledAs = strings.Clone(s.Dialled)
	}
	b.Source.Format = "terminal-log"
	return b.Done()[0]
}

// ofPrompt is false for the tools that fetch another device's data, such as snmpwalk.
func ofPrompt(found *layout) bool {
	return !strings.HasPrefix(found.Name, "snmp") && !strings.HasPrefix(found.Name, "gnmi") && found.Name != infiniband.QueryFormat
}

// endsItself reports whether output is of a kind whose parser can see that it is whole.
func endsItself(output string) bool {
	output = strings.TrimSpace(output)
	return output != "" && strings.IndexByte("{[<", output[0]) >= 0
}

// demote takes back the claim that a reading lists every row.
func demote(reading *snapshot.Reading) {
	for _, table := range fact.AllTables.Of(&reading.Tables) {
		table.State = min(table.State, snapshot.Partial)
	}
}

// addLater adds a later command's facts. People run a command again after moving a cable, so its neighbours
// replace the earlier ones. They also run the brief form after the detailed one, which must lose nothing.
func addLater(b *fact.Builder, later *snapshot.Reading) {
	whole := later.Tables.Neighbors.State == snapshot.Complete
	earlier := map[string][]snapshot.Neighbor{}
	for _, old := range b.Neighbors {
		earlier[old.LocalPort] = append(earlier[old.LocalPort], old)
	}
	replaced := map[string]bool{}
	for i, now := range later.Neighbors {
		replaced[now.LocalPort] = replaced[now.LocalPort] || now.Learned != snapshot.ByMACTable
		for _, old := range earlier[now.LocalPort] {
			if sameNeighbor(old, now) {
				later.Neighbors[i] = fuller(old, now)
			}
		}
	}
	b.Neighbors = slices.DeleteFunc(b.Neighbors, func(old snapshot.Neighbor) bool {
		if _, again := replaced[old.LocalPort]; old.Learned == snapshot.ByMACTable {
			return again
		}
		return whole || replaced[old.LocalPort]
	})
	b.Add(later)
}

// sameNeighbor allows for a brief table, which may leave out the chassis and cut the name.
func sameNeighbor(old, now snapshot.Neighbor) bool {
	starts := func(whole, cut string) bool { return strings.HasPrefix(whole, strings.TrimRight(cut, ".…")) }
	if now.CutOff {
		return old.Learned == now.Learned && starts(old.SystemName, now.SystemName) && starts(old.PortID, now.PortID) && starts(old.ChassisID, now.ChassisID)
	}
	return old.Learned == now.Learned && old.PortID == now.PortID && strings.HasPrefix(old.SystemName, now.SystemName) &&
		(now.ChassisID == old.ChassisID || now.ChassisID == "" && old.SystemName == now.SystemName)
}

func fuller(old, now snapshot.Neighbor) snapshot.Neighbor {
	if now.CutOff {
		return old
	}
	now.SystemName, now.FactoryName = old.SystemName, old.FactoryName
	now.ChassisID, now.ChassisKind = old.ChassisID, cmp.Or(now.ChassisKind, old.ChassisKind)
	now.PortKind = cmp.Or(now.PortKind, old.PortKind)
	now.PortDescription = cmp.Or(now.PortDescription, old.PortDescription)
	now.Address = cmp.Or(now.Address, old.Address)
	return now
}
