package saved

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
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
		b.AddLater(reading)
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
		out, found, err := r.parse(in, cmp.Or(hint, platform.Named(b.System.Platform)))
		if err != nil {
			if failed := failedReading(in, found, err); failed != nil || found != nil {
				n.warn(f.location, message.Error("saved.at-command", "line", piece.Line, "command", fact.Quote(piece.Command), "cause", err))
				if failed != nil {
					b.Add(failed)
					kept = true
				}
			}
			continue
		}
		n.understood = true
		if out.piece != nil {
			n.addPiece(out.piece, f, s.Time)
			continue
		}
		readings := out.readings
		n.warnOfGaps(f.location, readings)
		if len(readings) > 1 || standsAlone(found.Subject, s) {
			n.readings = append(n.readings, readings...)
			continue
		}
		for _, reading := range readings {
			if piece.Filtered || piece.Unfinished && !endsItself(piece.Output) {
				demote(reading)
			}
			b.AddLater(reading)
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

// standsAlone reports whether output is about something else than the device of its session.
// Under a prompt that names no host, a walk is taken for the session's, so that the file's name can name it.
func standsAlone(subject fact.Subject, s screen.Session) bool {
	if subject == fact.AnotherDevice {
		return s.Host != ""
	}
	return subject != fact.ThisDevice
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
