package saved

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// unknown says what is wrong with a text that no format knows.
func unknown(text string) error {
	if strings.TrimSpace(text) == "" {
		return message.Error("saved.empty")
	}
	if refusal, quote := fact.Refused(text); refusal != 0 {
		return message.Error("saved.error-text", "text", quoteLine(quote))
	}
	return message.Error("saved.unknown")
}

// failedReading records a piece that was meant to give a table of its device and did not. It is nil for any other piece.
// The device is the name that the file is filed under, which is no word of a command.
func failedReading(in fact.Input, found *layout, device string, err error) *snapshot.Reading {
	tables := tablesAskedFor(in, device)
	if found != nil {
		if !found.isOfOneDevice() {
			return nil
		}
		if tables == 0 {
			tables = tablesOfFormat(found.Name)
		}
	}
	if tables == 0 {
		return nil
	}
	cause := fact.CauseOf(in.Text)
	if refusal, _ := fact.Refused(in.Text); refusal == 0 && (found != nil || in.Unfinished) {
		cause = snapshot.CauseNotUnderstood
	}
	if fact.Explain(err).Cause == snapshot.CauseUnavailable {
		cause = snapshot.CauseUnavailable // the parser knows that the output holds no fault
	}
	reading := new(snapshot.Reading)
	for _, table := range tables.Of(&reading.Tables) {
		*table = snapshot.Table{State: snapshot.Failed, Failure: &snapshot.Failure{Cause: cause, Message: message.Of(err)}}
	}
	return reading
}

// isOfOneDevice is false for a sweep or a table of many devices, whose failure is not that of the device that printed it.
func (l *layout) isOfOneDevice() bool {
	return l.Subject == fact.ThisDevice || l.Subject == fact.AnotherDevice
}

// lost records that evidence which belongs to no one device was not read whole.
func lost(location string, cause error) *snapshot.Reading {
	return &snapshot.Reading{
		Source: snapshot.Source{Kind: snapshot.FromFile, Location: location}, Fabric: &snapshot.Fabric{},
		Failure: &snapshot.Failure{Cause: snapshot.CauseNotUnderstood, Message: message.Of(cause)},
	}
}

func (n *node) lose(location string, cause error) {
	n.readings = append(n.readings, lost(location, cause))
}

// markCut records that output stopped midway. A table that its parser saw the end of has lost nothing.
func markCut(reading *snapshot.Reading, tables fact.TableSet) {
	for _, table := range tables.Of(&reading.Tables) {
		if table.State == snapshot.Partial && !table.Failure.LosesFacts() {
			*table = fact.CutShort()
		}
	}
}

// stopsInLine reports whether a file ends inside a line. Many files only lack their last line end, so a line that is
// like an earlier one counts as whole, unless the parser dropped facts of a port with it.
// The parsers of host dumps and of tables judge that line themselves.
func stopsInLine(in fact.Input, found *layout, reading *snapshot.Reading) bool {
	judgedByParser := reading.Tables.Host.State != snapshot.NotAsked || reading.Source.Kind == snapshot.FromUser
	if judgedByParser || screen.EndsItself(in.Text) {
		return false
	}
	lines, unended := fact.WholeLines(in.Text)
	last := in.Text[len(lines):]
	if !unended || strings.Trim(last, "-=]} ") == "" {
		return false
	}
	if !isLikeALineOf(lines, last) {
		return true
	}
	asRead, err := found.Parse(in)
	in.Text += "\n"
	ended, endedErr := found.Parse(in)
	if err != nil || endedErr != nil || len(asRead) == 0 || len(asRead) != len(ended) {
		return true
	}
	return !reflect.DeepEqual(asRead[len(asRead)-1].Ports, ended[len(ended)-1].Ports)
}

// isLikeALineOf reports whether a line has the words of an earlier one but for its numbers, or is a row with as many
// cells as the row above.
func isLikeALineOf(lines, last string) bool {
	const fewestCells = 4
	withoutNumbers := func(line string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) || unicode.IsSpace(r) {
				return -1
			}
			return r
		}, line)
	}
	words, cells, above := withoutNumbers(last), len(strings.Fields(last)), ""
	for line := range strings.Lines(lines) {
		if len(strings.Fields(line)) == cells && withoutNumbers(line) == words {
			return true
		}
		above = line
	}
	return cells >= fewestCells && cells == len(strings.Fields(above)) && !strings.Contains(last, ": ")
}

// cutTables are the tables that a piece of a log has lost part of. A log of several commands ends with a prompt, but
// people paste a single command without one. Neighbours that were lost show by themselves, as cables that nobody saw.
func cutTables(piece screen.Piece, s screen.Session) fact.TableSet {
	switch {
	case piece.Cut:
		return fact.AllTables
	case piece.Unfinished && len(s.Pieces) > 1 && !screen.EndsItself(piece.Output):
		return fact.AllTables &^ fact.Neighbors
	}
	return 0
}

// forgetLosses is for output whose command was typed again later, as after Ctrl-C.
func forgetLosses(reading *snapshot.Reading) {
	for _, table := range fact.AllTables.Of(&reading.Tables) {
		if table.Failure.LosesFacts() {
			table.Failure = nil
		}
	}
}

// isTypedAgain does not count the other outputs of the same line, as of "ibstat; ibdev2netdev".
func isTypedAgain(piece screen.Piece, later []screen.Piece) bool {
	const mostTried = 200
	isRepeat := func(p screen.Piece) bool { return p.Command == piece.Command && p.Line != piece.Line }
	return slices.ContainsFunc(later[:min(len(later), mostTried)], isRepeat)
}
