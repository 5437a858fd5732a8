package saved

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/infiniband"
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
	under := r.fileUnder(f)
	log := screen.Read(unfenced(text))
	if len(log.Sessions) > 0 && r.sessions(n, log.Sessions, f, under) {
		return
	}
	in := fact.Input{Text: log.Text, File: f.name}
	out, found, err := r.parse(in, under.Platform)
	if err != nil {
		if len(n.warnings) == 0 {
			n.warn(f.location, err)
		}
		// The failure is kept with the device, so that a report can say why its cables went unseen.
		if failed := failedReading(in, found, err); failed != nil && len(n.readings) == 0 {
			stamp(failed, f, time.Time{})
			failed.FiledAs, failed.Folder = under.Device, under.folder
			n.readings = append(n.readings, failed)
		}
		return
	}
	readings := out.readings
	n.readings, n.warnings, n.understood = readings, nil, true
	if out.piece != nil {
		out.piece.Origin.FiledAs, out.piece.Origin.Folder = under.Device, under.folder
		n.addPiece(out.piece, f, log.Time)
		return
	}
	ofOne := found.Subject != fact.Fabric && !slices.ContainsFunc(readings, func(other *snapshot.Reading) bool { return other.Name != readings[0].Name })
	for _, reading := range readings {
		stamp(reading, f, log.Time)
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
		if failure := cmp.Or(t.Neighbors.Failure, t.Ports.Failure, t.Counters.Failure, t.Optics.Failure, t.Host.Failure); failure != nil {
			n.warn(place, failure.Message.Err())
			return
		}
	}
}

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

// parsed is what one command's output gave: readings, or a piece of an InfiniBand fabric.
type parsed struct {
	readings []*snapshot.Reading
	piece    *infiniband.Piece
}

// parse finds a piece's layout and reads it. The layout is nil if none knows the piece.
func (r *reader) parse(in fact.Input, hint *fact.Platform) (out parsed, found *layout, err error) {
	// Nor must one strange command lose the rest of a log.
	defer func() {
		if fault := recover(); fault != nil {
			out, err = parsed{}, message.Error("saved.crashed", "cause", fault)
		}
	}()
	found = r.recognise(in, hint)
	if found == nil {
		return out, nil, unknown(in.Text)
	}
	if found.parsePiece != nil {
		out.piece, err = found.parsePiece(in.Text)
		return out, found, err
	}
	readings, err := found.Parse(in)
	if err != nil {
		return out, found, err
	}
	for _, reading := range readings {
		reading.Source.Format = cmp.Or(reading.Source.Format, found.Name)
		// The hint is no proof: one platform may be given for a folder that also holds the hosts.
		fact.Finish(reading, cmp.Or(platform.Named(reading.System.Platform), found.platform))
		if hint != nil && found.Subject != fact.Fabric {
			reading.System.Platform = cmp.Or(reading.System.Platform, hint.Name)
		}
	}
	return parsed{readings: readings}, found, nil
}

func (r *reader) recognise(in fact.Input, hint *fact.Platform) *layout {
	for i := range r.formats {
		if f := &r.formats[i]; hint != nil && f.platform == hint && f.Recognise(in) {
			return f
		}
	}
	for i := range r.formats {
		if f := &r.formats[i]; f.Recognise(in) {
			return f
		}
	}
	return nil
}

func unknown(text string) error {
	if strings.TrimSpace(text) == "" {
		return message.Error("saved.empty")
	}
	if refusal, quote := fact.Refused(text); refusal != 0 {
		return message.Error("saved.error-text", "text", quote)
	}
	return message.Error("saved.unknown")
}

// failedReading records a piece that was meant to give a table and did not. It is nil for any other piece.
func failedReading(in fact.Input, found *layout, err error) *snapshot.Reading {
	asked := cmp.Or(in.Command, in.File)
	refusal, _ := fact.Refused(in.Text)
	if found != nil && found.Subject == fact.Fabric {
		return nil
	}
	if found != nil {
		asked = found.Name + " " + asked
	}
	tables := tablesOf(asked)
	if tables == 0 {
		return nil
	}
	reading := new(snapshot.Reading)
	for _, table := range tables.Of(&reading.Tables) {
		*table = snapshot.Table{
			State:   snapshot.Failed,
			Failure: &snapshot.Failure{Cause: refusal.Cause(), Message: message.Of(err)},
		}
	}
	return reading
}

// tablesOf guesses from a command, or a file's name, which table it was to give.
func tablesOf(asked string) fact.TableSet {
	asked = strings.NewReplacer("_", " ", "-", " ", ".", " ").Replace(strings.ToLower(asked)) + " "
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(asked, part) })
	}
	switch {
	case has("chassis", "local", "config", "systemctl", "install", "statistics", "traffic"):
		return 0
	case has("lldpctl", "lldp ") && !strings.HasPrefix(asked, "lldp enable") && !strings.HasPrefix(asked, "lldp run") && !has("feature "):
		return fact.Neighbors
	case has("transceiver", "optics", "mlxlink", "ethtool m "):
		return fact.Optics
	case has("counters"):
		return fact.Counters
	case has("show int", "display int", "ip json", "ethtool"), strings.HasPrefix(asked, "ip ") && has(" link "):
		return fact.Ports
	}
	return 0
}
