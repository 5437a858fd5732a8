package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Visit is what one device is asked, and what it has replied so far.
type Visit struct {
	// Platform is nil until it has been detected.
	Platform *fact.Platform
	Tables   fact.TableSet
	Sudo     bool
	Replies  Replies
	// PromptName is the host name in the CLI's prompt.
	PromptName string
}

func (v *Visit) commands() []fact.Command {
	unwanted := func(c fact.Command) bool { return c.Gives != 0 && c.Gives&v.Tables == 0 }
	return slices.DeleteFunc(slices.Clone(v.Platform.Commands), unwanted)
}

// Lines lists what to send. Optional tables come last: reading every optic can outlast the deadline.
func (v *Visit) Lines() []string {
	var first, last []string
	for _, c := range v.commands() {
		if c.Optional && c.Gives != 0 {
			last = append(last, c.Line(v.Sudo))
		} else {
			first = append(first, c.Line(v.Sudo))
		}
	}
	return append(first, last...)
}

// Reading parses the replies. Stopped is why some may be missing. The others are of the devices that a
// fabric's discovery saw. The error is for a device that gave nothing.
func (v *Visit) Reading(stopped error) (own *snapshot.Reading, others []*snapshot.Reading, err error) {
	var b fact.Builder
	var failures []commandFailure
	understood := false
	for _, c := range v.commands() {
		reply, ran := v.Replies[c.Line(v.Sudo)]
		if !ran {
			failures = append(failures, commandFailure{command: c, err: stopped})
			continue
		}
		if doesNotApply(c, reply) {
			continue
		}
		readings, err := parse(c, reply, v.Sudo)
		switch {
		case err != nil:
			failures = append(failures, commandFailure{command: c, err: err})
			continue
		case len(readings) == 1:
			b.AddLater(readings[0])
		default:
			others = append(others, readings...)
		}
		understood = true
	}
	if !understood && len(failures) > 0 {
		firstRequired := max(0, slices.IndexFunc(failures, commandFailure.required))
		return nil, nil, cmp.Or(stopped, failures[firstRequired].err)
	}
	v.markFailures(&b, failures)
	b.Name = cmp.Or(b.Name, v.PromptName)
	b.System.Platform = v.Platform.Name
	fact.Finish(&b.Reading, v.Platform)
	return b.Done()[0], others, nil
}

// doesNotApply knows an optional command that found none of the hardware that it asks about.
func doesNotApply(c fact.Command, reply Reply) bool {
	silent := strings.TrimSpace(reply.Output) == "" && reply.Errors == ""
	return c.Optional && reply.Status == 0 && silent
}

type commandFailure struct {
	command fact.Command
	err     error
}

func (f commandFailure) required() bool { return !f.command.Optional && f.command.Gives != 0 }

// markFailures says why a table falls short. An optional command that a device lacks takes nothing from a table that
// another gave. One that the deadline cut off, or whose reply was not understood, leaves facts unread that the device has.
func (v *Visit) markFailures(b *fact.Builder, failures []commandFailure) {
	for _, required := range []bool{true, false} {
		for _, f := range failures {
			if f.required() != required {
				continue
			}
			for _, table := range (f.command.Gives & v.Tables).Of(&b.Tables) {
				f.mark(table, &b.Tables)
			}
		}
	}
}

func (f commandFailure) mark(table *snapshot.Table, all *snapshot.Tables) {
	failure := fact.Explain(f.err)
	loses := failure.LosesFacts()
	switch {
	case table.Failure.LosesFacts(), table.Failure != nil && !loses:
	case table.State <= snapshot.Failed:
		*table = snapshot.Table{State: snapshot.Failed, Failure: failure}
	case table == &all.Neighbors && table.State == snapshot.Complete:
	case table == &all.Ports && loses:
		table.Failure = failure // the list of ports is whole, but not their speeds or FEC
	case loses, f.required() && table.State == snapshot.Partial:
		*table = snapshot.Table{State: snapshot.Partial, Failure: failure}
	}
}

// Log writes the replies as a terminal log, which is one of the kinds of saved output.
func (v *Visit) Log(name string) []byte {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || strings.ContainsRune("#$>:@", r) }) {
		name = "localhost"
	}
	prompt := "railcheck@" + name + ":~$ "
	if v.Platform.HasCLI() {
		prompt = name + "# "
	}
	var log []byte
	for _, c := range v.commands() {
		reply, ran := v.Replies[c.Line(v.Sudo)]
		if !ran || c.Optional && firstReply(reply.Output) == "" {
			continue
		}
		text := reply.Output
		if reply.Status != 0 {
			text = reply.Errors
		}
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		log = fmt.Appendf(log, "%s%s\n%s", prompt, c.Line(v.Sudo), text)
	}
	return fmt.Appendln(log, prompt)
}
