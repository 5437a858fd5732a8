package saved

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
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
	r.fileSessions(own, sessions, under)
	for _, reading := range own {
		if reading.FiledAs == "" && reading.FactoryName {
			n.warn(f.location, message.Error("saved.unnamed-session", "name", reading.Name))
		}
	}
	n.readings = joinRepeated(n.readings, own)
	return n.understood
}

// fileSessions files a log's readings under the file's name, if the log is of one device.
func (r *reader) fileSessions(own []*snapshot.Reading, sessions []screen.Session, under filing) {
	if !areOfOneDevice(own) {
		return
	}
	// Suppose that jump01.log has the prompt of jump01 and then the facts of leaf01. It is named for where the user came from.
	isPrompt := slices.ContainsFunc(sessions, func(s screen.Session) bool { return strings.EqualFold(s.Host, under.Device) })
	for _, reading := range own {
		cameFrom := isPrompt && !strings.EqualFold(reading.Name, under.Device)
		if r.Device != "" || reading.FiledAs == "" && !cameFrom {
			reading.FiledAs, reading.Folder = under.Device, under.folder
		}
	}
}

// areOfOneDevice does not trust a factory name, which two devices may share.
func areOfOneDevice(own []*snapshot.Reading) bool {
	for i := 1; i < len(own); i++ {
		if own[i].FactoryName || own[i].Name != own[0].Name || own[i].FiledAs != own[0].FiledAs {
			return false
		}
	}
	return true
}

func lacksOwnName(reading *snapshot.Reading) bool { return reading.FactoryName || reading.Name == "" }

// joinRepeated adds the later sessions on a named device to its first, since they all bear the log's one time.
func joinRepeated(all, own []*snapshot.Reading) []*snapshot.Reading {
	type device struct{ name, filedAs string }
	firsts := map[device]*snapshot.Reading{}
	joined := map[*snapshot.Reading]bool{}
	for _, reading := range own {
		key := device{reading.Name, reading.FiledAs}
		first := firsts[key]
		anonymous := reading.FiledAs == "" && lacksOwnName(reading)
		if anonymous || first == nil || !first.Time.Equal(reading.Time) {
			firsts[key] = reading
			continue
		}
		var b fact.Builder
		b.Add(first)
		b.AddLater(reading)
		b.FiledAs, b.Folder = first.FiledAs, first.Folder
		b.Source, b.Time, b.Clock = first.Source, first.Time, first.Clock
		*first = b.Reading
		joined[reading] = true
	}
	return slices.DeleteFunc(all, func(reading *snapshot.Reading) bool { return joined[reading] })
}

// session gives the reading of the session's own device, or nil if it has none. Output about others goes straight to the node.
func (r *reader) session(n *node, s screen.Session, f file, under filing) *snapshot.Reading {
	var b fact.Builder
	var shown *fact.Platform
	row, listed := r.listed(s.Dialled)
	hint := cmp.Or(r.Platform, row.Platform, under.Platform)
	kept := false
	pieces := r.withDumpsApart(s.Pieces, hint)
	for i, piece := range pieces {
		in := fact.Input{Text: piece.Output, Command: piece.Command, Unfinished: piece.Unfinished, File: f.name}
		out, found, err := r.parse(in, cmp.Or(hint, shown))
		if err != nil {
			failed := failedReading(in, found, under.Device, err)
			if failed != nil || found != nil {
				command := quoteCommand(piece.Command, nil)
				n.warn(f.location, message.Error("saved.at-command", "line", piece.Line, "command", command, "cause", err))
			}
			switch {
			case isTypedAgain(piece, pieces[i+1:]):
			case failed != nil:
				b.Add(failed)
				kept = true
			case found != nil && !found.isOfOneDevice():
				n.lose(f.location, err)
			}
			continue
		}
		n.understood = true
		r.keepCommand(n, s, in, found, out.readings)
		for _, reading := range out.readings {
			if mayLackRows(piece) && len(out.readings) == 1 {
				demote(reading)
			}
			markCut(reading, cutTables(piece, s))
			if piece.Cut && isTypedAgain(piece, pieces[i+1:]) {
				forgetLosses(reading)
			}
		}
		n.warnOfGaps(f.location, out.readings)
		switch {
		case out.piece != nil:
			n.addPiece(out.piece, f, s.Time)
		case found.Subject == fact.DeviceLog:
			out.readings[0].FiledAs, out.readings[0].Folder = strings.Clone(s.Host), under.Device
			n.readings = append(n.readings, out.readings...)
		case len(out.readings) != 1 || standsAlone(found.Subject, s):
			n.readings = append(n.readings, out.readings...)
		default:
			b.AddLater(out.readings[0])
			shown = cmp.Or(shown, out.platform)
			kept = true
		}
	}
	if !kept {
		return nil
	}
	if b.Name == "" || b.FactoryName && s.Host != "" {
		b.Name, b.FactoryName = strings.Clone(s.Host), fact.FactoryName(s.Host)
	}
	// What was dialled may be an address, so the device's own name goes before it.
	b.FiledAs = row.Device
	if !listed && lacksOwnName(&b.Reading) {
		b.FiledAs = strings.Clone(s.Dialled)
	}
	b.Source.Format = "terminal-log"
	// One command may show the platform and another the ports, as on a switch that is read with Linux's tools.
	fact.Finish(&b.Reading, shown)
	return b.Done()[0]
}

// standsAlone reports whether output is about something else than the device of its session.
// Under a prompt that names no host, a walk is taken for the session's, so that the file's name can name it.
func standsAlone(subject fact.Subject, s screen.Session) bool {
	if subject == fact.AnotherDevice {
		return s.Host != ""
	}
	return subject != fact.ThisDevice
}

// mayLackRows reports whether output may be part of a table although its parser cannot see that.
func mayLackRows(piece screen.Piece) bool {
	return piece.Filtered || piece.Cut || piece.Unfinished && !screen.EndsItself(piece.Output)
}

// demote takes back the claim that a reading lists every row.
func demote(reading *snapshot.Reading) {
	for _, table := range fact.AllTables.Of(&reading.Tables) {
		table.State = min(table.State, snapshot.Partial)
	}
}
