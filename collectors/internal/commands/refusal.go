package commands

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// parse reads one reply. Its error names the cause and the remedy.
func parse(c fact.Command, reply Reply, sudo bool) ([]*snapshot.Reading, error) {
	if reply.Status != 0 {
		return nil, refusal(c, cmp.Or(reply.Errors, reply.Output), sudo, message.Error("ssh.exit-status", "status", reply.Status))
	}
	readings, err := c.Parse(fact.Input{Text: string(textfile.Decode([]byte(reply.Output))), Command: c.Run})
	if err != nil {
		return nil, refusal(c, cmp.Or(strings.TrimSpace(reply.Output), reply.Errors), sudo, err)
	}
	return readings, nil
}

// longestRefusal keeps a word in a long table from being taken for an error message.
const longestRefusal = 2000

func refusal(c fact.Command, text string, sudo bool, otherwise error) error {
	command := Excerpt(cmp.Or(c.Privileged, subject(c.Run)))
	if len(text) > longestRefusal && !listsOnlyPorts(text) {
		return fact.Fail(snapshot.CauseNotUnderstood, message.New("ssh.not-understood", "command", command, "cause", otherwise))
	}
	said := ""
	says := func(phrases ...string) bool {
		for line := range strings.Lines(text) {
			lower := strings.ToLower(line)
			if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) }) {
				said = Excerpt(line)
				return true
			}
		}
		return false
	}
	switch {
	case sudo && says("password is required", "not in the sudoers", "is not allowed to", "may not run", "must have a tty", "sudo: not found", "sudo: command not found"):
		return fact.Fail(snapshot.CausePermission, message.New("ssh.sudo-refused", "command", command, "text", said))
	case says("permission denied", "not permitted", "authoriz", "privilege"):
		if c.Root && !sudo {
			return fact.Fail(snapshot.CausePermission, message.New("ssh.needs-root", "command", command))
		}
		return fact.Fail(snapshot.CausePermission, message.New("ssh.not-permitted", "command", command, "text", said))
	case strings.Contains(c.Run, "lldp") && says("not found", "unable to connect", "not enabled", "not running", "disabled", "not configured", "invalid "):
		return fact.Fail(snapshot.CauseUnavailable, message.New("ssh.lldp-off", "text", said))
	case says("not found", "not supported", "no such", "invalid ", "unrecognized", "unknown command", "incomplete command", "syntax error", "error:"):
		return fact.Fail(snapshot.CauseUnavailable, message.New("ssh.lacks-command", "command", command, "text", said))
	case listsOnlyPorts(text):
		if c.Root {
			return fact.Fail(snapshot.CauseUnavailable, message.New("ssh.nothing-maybe-root", "command", command))
		}
		return fact.Fail(snapshot.CauseUnavailable, message.New("ssh.nothing", "command", command))
	}
	return fact.Fail(snapshot.CauseNotUnderstood, message.New("ssh.not-understood", "command", command, "cause", otherwise))
}

// listsOnlyPorts knows the output of a loop in which the tool failed on every port, and no output at all.
func listsOnlyPorts(text string) bool {
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "port ") && strings.TrimSpace(line) != "" {
			return false
		}
	}
	return true
}

// subject picks, out of a shell loop, the command that it repeats.
func subject(line string) string {
	body, _, _ := strings.Cut(line, "; done")
	steps := strings.Split(body, "; ")
	return steps[len(steps)-1]
}

// Excerpt makes a device's words fit into a message.
func Excerpt(text string) string {
	const most = 120
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\n")
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return strings.Clone(textfile.Printable(text))
}
