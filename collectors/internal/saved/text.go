package saved

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// text reads one file's text: a terminal log, or one command's output.
func (r *reader) text(n *node, text string, f file) {
	// One strange file must not lose the readings of thousands.
	defer func() {
		if fault := recover(); fault != nil {
			n.readings, n.pieces, n.understood = nil, nil, false
			n.warn(f.location, message.Error("saved.crashed", "cause", fault))
		}
	}()
	n.modified, n.dated = f.modified, dateAtTop(text)
	under := r.fileUnder(f)
	log := screen.Read(unfenced(text), platform.Prompts()...)
	if len(log.Sessions) > 0 && r.sessions(n, log.Sessions, f, under) {
		return
	}
	dumps := r.dumps(log.Text, under.Platform)
	in := fact.Input{Text: dumps[0], File: f.name}
	found := r.recognise(in, under.Platform)
	if len(dumps) == 1 && found != nil && found.platform != nil && !found.platform.Host {
		dumps = r.switchDumps(in, found.platform)
		in.Text = dumps[0]
		found = r.recognise(in, under.Platform)
	}
	r.output(n, in, found, f, under, log.Time)
	for _, in.Text = range dumps[1:] {
		var more node
		r.output(&more, in, r.recognise(in, under.Platform), f, under, log.Time)
		n.readings, n.pieces = append(n.readings, more.readings...), append(n.pieces, more.pieces...)
		n.warnings, n.excerpt = append(n.warnings, more.warnings...), append(n.excerpt, more.excerpt...)
		n.understood = n.understood || more.understood
	}
}

// output reads what one command printed, with no prompt around it.
func (r *reader) output(n *node, in fact.Input, found *layout, f file, under filing, logged time.Time) {
	out, err := parseAs(found, in, under.Platform)
	if err != nil {
		if len(n.warnings) == 0 {
			n.warn(f.location, err)
		}
		// The failure is kept with the device, so that a report can say why its cables went unseen.
		if failed := failedReading(in, found, under.Device, err); failed != nil && len(n.readings) == 0 {
			stamp(failed, f, time.Time{})
			failed.FiledAs, failed.Folder = under.Device, under.folder
			n.readings = append(n.readings, failed)
		} else if found != nil && !found.isOfOneDevice() {
			n.lose(f.location, err)
		}
		return
	}
	r.keepOutput(n, in, found)
	readings := out.readings
	n.readings, n.warnings, n.understood = readings, nil, true
	if out.piece != nil {
		out.piece.Origin.FiledAs, out.piece.Origin.Folder = under.Device, under.folder
		n.addPiece(out.piece, f, logged)
		return
	}
	namedOtherwise := func(other *snapshot.Reading) bool { return other.Name != readings[0].Name }
	ofOne := found.Subject != fact.Fabric && !slices.ContainsFunc(readings, namedOtherwise)
	if len(readings) > 0 && stopsInLine(in, found, readings[len(readings)-1]) {
		markCut(readings[len(readings)-1], fact.AllTables)
	}
	for _, reading := range readings {
		stamp(reading, f, logged)
		if ofOne && reading.FiledAs == "" {
			reading.FiledAs, reading.Folder = under.Device, under.folder
		}
	}
	n.warnOfGaps(f.location, readings)
}

// unfenced takes off the Markdown fence that output keeps when it is copied from a ticket or a chat.
func unfenced(text string) string {
	if !strings.HasPrefix(text, "```") {
		return text
	}
	_, text, _ = strings.Cut(text, "\n")
	if body, closed := strings.CutSuffix(strings.TrimRight(text, " \n"), "\n```"); closed {
		return body + "\n"
	}
	return text
}

// warnOfGaps passes on the first thing that a parser found wrong with a table that it still read.
func (n *node) warnOfGaps(place string, readings []*snapshot.Reading) {
	for _, reading := range readings {
		t := &reading.Tables
		failure := cmp.Or(t.Neighbors.Failure, t.Ports.Failure, t.Counters.Failure, t.Optics.Failure, t.Host.Failure)
		if failure != nil {
			n.warn(place, failure.Message.Err())
			return
		}
	}
}

// stamp gives a reading its source, and the best time that is known: its own, the log's, or the file's.
func stamp(reading *snapshot.Reading, f file, logged time.Time) {
	reading.Source.Kind = cmp.Or(reading.Source.Kind, snapshot.FromFile)
	reading.Source.Location = f.location
	switch {
	case !reading.Time.IsZero():
		reading.Clock = cmp.Or(reading.Clock, snapshot.ContentClock)
	case !logged.IsZero():
		reading.Time, reading.Clock = logged.UTC(), snapshot.ContentClock
	default:
		reading.Time, reading.Clock = f.modified.UTC().Truncate(time.Millisecond), snapshot.FileClock
	}
}
