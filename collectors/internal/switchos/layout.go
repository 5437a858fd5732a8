// Package switchos knows the switches that have a command line of their own: what to ask each, and how to read
// its text, JSON and XML.
package switchos

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// layout is one shape of output.
type layout struct {
	name string
	// marks must all be near the start of the output. A bar parts the spellings of one mark.
	marks []string
	// also is a further test of that start, where marks are not enough.
	also func(head string) bool
	// tree is set for JSON and XML.
	tree bool
	// gives is the tables that the output is the main source of.
	gives fact.TableSet
	// lists holds the words of the command that lists every row of those tables. Any other word may be a filter.
	lists string
	// asks is the commands that fetch this layout from a live device.
	asks []fact.Command
	read func(*reader)
}

// reader holds one output and what has been read of it.
type reader struct {
	fact.Builder
	// text is the output's whole lines, and tail a last line that has no end.
	text, tail string
	root       *node
	// prompted is set when the output lay between two prompts, and ended when its own content shows its end.
	prompted, ended bool
	// cut is set when the output is seen to stop midway.
	cut bool
	// empty is set when the output says that it has no rows.
	empty bool
	// strange is the first row that could not be read.
	strange string
}

// must is a command that every release has, and may one that some lack.
func must(run string, gives fact.TableSet) []fact.Command {
	return []fact.Command{{Run: run, Gives: gives}}
}

func may(gives fact.TableSet, runs ...string) []fact.Command {
	var commands []fact.Command
	for _, run := range runs {
		commands = append(commands, fact.Command{Run: run, Gives: gives, Optional: true})
	}
	return commands
}

// build gives a platform the commands and formats of its layouts, in their order.
func build(p fact.Platform, layouts ...layout) fact.Platform {
	for _, l := range layouts {
		parse := func(in fact.Input) ([]*snapshot.Reading, error) { return l.parse(&p, in) }
		p.Formats = append(p.Formats, fact.Format{Name: p.Name + "-" + l.name, Recognise: l.recognise, Parse: parse})
		for _, command := range l.asks {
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

func (l *layout) recognise(in fact.Input) bool {
	const roomForBanners = 8 << 10
	head := in.Text[:min(len(in.Text), roomForBanners)]
	for _, mark := range l.marks {
		found := false
		for spelling := range strings.SplitSeq(mark, "|") {
			found = found || strings.Contains(head, spelling)
		}
		if !found {
			return false
		}
	}
	return l.tree == (treeStart(head) >= 0) && (l.also == nil || l.also(head))
}

func (l *layout) parse(p *fact.Platform, in fact.Input) ([]*snapshot.Reading, error) {
	end := strings.LastIndexByte(in.Text, '\n') + 1
	r := &reader{text: in.Text[:end], tail: in.Text[end:], prompted: in.Command != "" && !in.Unfinished && end == len(in.Text)}
	if l.tree {
		r.text, r.tail = in.Text, ""
		r.root, r.cut = readTree(in.Text)
		r.ended = !r.cut
		if complaint := r.root.complaint(); complaint != "" {
			return nil, notUnderstood(p.Name, complaint)
		}
	}
	l.read(r)
	if len(r.Ports)+len(r.Neighbors)+len(r.IDs) == 0 && r.Name == "" && r.System == (snapshot.System{}) {
		switch {
		case r.cut:
			return nil, message.Error("switchos.cut-short", "platform", p.Name)
		case r.strange != "":
			return nil, notUnderstood(p.Name, r.strange)
		case !r.empty:
			return nil, notUnderstood(p.Name, in.Text)
		}
	}
	r.System.Platform = p.Name
	fact.Finish(&r.Reading, p)
	for _, table := range l.gives.Of(&r.Tables) {
		if table.State != snapshot.Failed {
			*table = r.state(l, in.Command, table == &r.Tables.Neighbors)
		}
	}
	return r.Done(), nil
}

// state says how much of a table the output held. Most text has no end mark, and any command can be asked about
// some ports only, so only its command or the shape of its rows shows that a list is whole.
func (r *reader) state(l *layout, command string, ofNeighbors bool) snapshot.Table {
	var whole bool
	switch {
	case r.cut:
		return fact.CutShort()
	case r.strange != "":
		return snapshot.Table{State: snapshot.Partial, Failure: &snapshot.Failure{
			Cause: snapshot.CauseNotUnderstood, Message: message.New("switchos.strange-row", "text", fact.Quote(r.strange)),
		}}
	case slices.ContainsFunc(r.Neighbors, func(n snapshot.Neighbor) bool { return n.CutOff }):
		return snapshot.Table{State: snapshot.Partial, Failure: &snapshot.Failure{Cause: snapshot.CauseCutShort, Message: message.New("switchos.cut-off")}}
	case command != "":
		whole = (r.prompted || r.ended) && listsAll(command, l.lists)
	case ofNeighbors:
		other := func(n snapshot.Neighbor) bool { return n.LocalPort != r.Neighbors[0].LocalPort }
		whole = r.ended && slices.ContainsFunc(r.Neighbors, other)
	default:
		management := func(p snapshot.Port) bool { return p.Detail != nil && p.Detail.Management }
		whole = r.ended && len(r.Ports) > 1 && slices.ContainsFunc(r.Ports, management)
	}
	if whole && l.lists != "" {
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
