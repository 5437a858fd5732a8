// Package cli reads the text, JSON and XML of switches that have a command line of their own. A platform describes each
// shape of its output as a Layout, and this package decides whether the output was whole.
package cli

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Layout is one shape of output.
type Layout struct {
	Name string
	// Marks must all be near the start of the output. A bar parts the spellings of one mark.
	Marks []string
	// Also is a further test of that start, where marks are not enough.
	Also func(head string) bool
	// Tree is set for JSON and XML.
	Tree bool
	// Gives is the tables that the output is the main source of.
	Gives fact.TableSet
	// Lists holds the words of the command that lists every row of those tables. Any other word may be a filter.
	Lists string
	// Asks is the commands that fetch this layout from a live device.
	Asks []fact.Command
	Read func(*Reader)
}

// Reader holds one output and what has been read of it.
type Reader struct {
	fact.Builder
	// Text is the output's whole lines, and Tail a last line that has no end.
	Text, Tail string
	// Root is the output's tree, if the layout has one.
	Root *Node
	// Prompted is set when the output lay between two prompts, and Ended when its own content shows its end.
	Prompted, Ended bool
	// Cut is set when the output is seen to stop midway.
	Cut bool
	// Empty is set when an output that gave no facts is known to have no rows.
	Empty bool
	// BadRow is a row that could not be read.
	BadRow string

	platform *fact.Platform
}

// MayBeCut reports whether nothing shows where the output ends.
func (r *Reader) MayBeCut() bool { return !r.Prompted && !r.Ended }

// MayStopIn reports whether the output may be cut short inside a block.
func (r *Reader) MayStopIn(block screen.Block) bool { return block.Last && !r.Prompted }

func (r *Reader) foundNothing() bool {
	return len(r.Ports)+len(r.Neighbors)+len(r.IDs) == 0 && r.Name == "" && r.System == snapshot.System{}
}

// Must is a command that every release has.
func Must(run string, gives fact.TableSet) []fact.Command {
	return []fact.Command{{Run: run, Gives: gives}}
}

// May lists commands that some releases or models lack.
func May(gives fact.TableSet, runs ...string) []fact.Command {
	var commands []fact.Command
	for _, run := range runs {
		commands = append(commands, fact.Command{Run: run, Gives: gives, Optional: true})
	}
	return commands
}

// Build gives a platform the commands and formats of its layouts, in their order.
func Build(p fact.Platform, layouts ...Layout) fact.Platform {
	for _, l := range layouts {
		parse := func(in fact.Input) ([]*snapshot.Reading, error) { return l.parse(&p, in) }
		p.Formats = append(p.Formats, fact.Format{Name: p.Name + "-" + l.Name, Recognise: l.recognise, Parse: parse})
		for _, command := range l.Asks {
			command.Parse = func(in fact.Input) ([]*snapshot.Reading, error) {
				if !l.recognise(in) {
					return nil, notUnderstood(p.Name, in.Text)
				}
				// The prompt that followed the reply has taken its last line end with it.
				return parse(fact.Input{Text: in.Text + "\n", Command: command.Run})
			}
			p.Commands = append(p.Commands, command)
		}
	}
	return p
}

func (l *Layout) recognise(in fact.Input) bool {
	const roomForBanners = 8 << 10
	head := in.Text[:min(len(in.Text), roomForBanners)]
	for _, mark := range l.Marks {
		found := false
		for spelling := range strings.SplitSeq(mark, "|") {
			found = found || strings.Contains(head, spelling)
		}
		if !found {
			return false
		}
	}
	return l.Tree == (TreeStart(head) >= 0) && (l.Also == nil || l.Also(head))
}

func (l *Layout) parse(p *fact.Platform, in fact.Input) ([]*snapshot.Reading, error) {
	end := strings.LastIndexByte(in.Text, '\n') + 1
	r := &Reader{Text: in.Text[:end], Tail: in.Text[end:], Prompted: in.Command != "" && !in.Unfinished && end == len(in.Text)}
	r.platform = p
	if l.Tree {
		r.Text, r.Tail = in.Text, ""
		r.Root, r.Cut = readTree(in.Text)
		r.Ended = !r.Cut
		if complaint := r.Root.complaint(); complaint != "" {
			return nil, notUnderstood(p.Name, complaint)
		}
	}
	l.Read(r)
	if r.foundNothing() {
		switch {
		case r.Cut:
			return nil, message.Error("switchos.cut-short", "platform", p.Name)
		case r.BadRow != "":
			return nil, notUnderstood(p.Name, r.BadRow)
		case !r.Empty:
			return nil, notUnderstood(p.Name, in.Text)
		}
	}
	r.System.Platform = p.Name
	fact.Finish(&r.Reading, p)
	for _, table := range l.Gives.Of(&r.Tables) {
		if table.State != snapshot.Failed {
			*table = r.state(l, in.Command, table == &r.Tables.Neighbors)
		}
	}
	return r.Done(), nil
}

// state says how much of a table the output held. Most text has no end mark, and any command can be asked about
// some ports only, so only its command or the shape of its rows shows that a list is whole.
func (r *Reader) state(l *Layout, command string, ofNeighbors bool) snapshot.Table {
	var whole bool
	switch {
	case r.Cut:
		return fact.CutShort()
	case r.BadRow != "":
		return snapshot.Table{State: snapshot.Partial, Failure: &snapshot.Failure{
			Cause: snapshot.CauseNotUnderstood, Message: message.New("switchos.strange-row", "text", fact.Quote(r.BadRow)),
		}}
	case slices.ContainsFunc(r.Neighbors, func(n snapshot.Neighbor) bool { return n.CutOff }):
		return snapshot.Table{
			State:   snapshot.Partial,
			Failure: &snapshot.Failure{Cause: snapshot.CauseUnsure, Message: message.New("switchos.cut-off")},
		}
	case command != "":
		whole = !r.MayBeCut() && listsAll(command, l.Lists)
	case ofNeighbors:
		other := func(n snapshot.Neighbor) bool { return n.LocalPort != r.Neighbors[0].LocalPort }
		whole = r.Ended && slices.ContainsFunc(r.Neighbors, other)
	default:
		management := func(p snapshot.Port) bool { return p.Detail != nil && p.Detail.Management }
		whole = r.Ended && len(r.Ports) > 1 && slices.ContainsFunc(r.Ports, management)
	}
	if whole && l.Lists != "" {
		return snapshot.Table{State: snapshot.Complete}
	}
	return snapshot.Table{State: snapshot.Partial}
}

// listsAll allows for abbreviated words, and for pipes that only change the form of the output.
func listsAll(command, words string) bool {
	known := strings.Fields(words + " | json json-pretty native xml display display-xml no-more as")
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(command), "|", " | ")) {
		if !slices.ContainsFunc(known, func(full string) bool { return strings.HasPrefix(full, word) }) {
			return false
		}
	}
	return true
}

func notUnderstood(platform, text string) error {
	if strings.TrimSpace(text) == "" {
		return message.Error("switchos.empty")
	}
	return message.Error("switchos.not-understood", "platform", platform, "text", fact.Quote(text))
}
