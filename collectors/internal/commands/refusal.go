package commands

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// parse reads one reply. Its error names the cause and the remedy.
func parse(c fact.Command, reply Reply, sudo bool) ([]*snapshot.Reading, error) {
	if reply.Status != 0 {
		return nil, explain(c, cmp.Or(reply.Errors, reply.Output), sudo, message.Error("ssh.exit-status", "status", reply.Status))
	}
	readings, err := c.Parse(fact.Input{Text: string(textfile.Decode([]byte(reply.Output))), Command: c.Run})
	if err != nil {
		return nil, explain(c, cmp.Or(strings.TrimSpace(reply.Output), reply.Errors), sudo, err)
	}
	return readings, nil
}

// explain names why a command gave no facts, and the remedy. The text is what it printed, and fault what else is known.
func explain(c fact.Command, text string, sudo bool, fault error) error {
	refusal, quote := fact.Refused(text)
	command := fact.Quote(cmp.Or(c.Privileged, loopBody(c.Run)))
	fail := func(text message.Text) error { return fact.Fail(refusal.Cause(), text) }
	switch refusal {
	case fact.SudoRefused, fact.NotPermitted:
		if sudo && refusal == fact.SudoRefused {
			return fail(message.New("ssh.sudo-refused", "command", command, "text", quote))
		}
		if c.Root && !sudo {
			return fail(message.New("ssh.needs-root", "command", command))
		}
		return fail(message.New("ssh.not-permitted", "command", command, "text", quote))
	case fact.ServiceOff, fact.NoSuchCommand:
		if strings.Contains(c.Run, "lldp") && meansLLDPIsOff(refusal, quote) {
			return fail(message.New("ssh.lldp-off", "text", quote))
		}
		return fail(message.New("ssh.lacks-command", "command", command, "text", quote))
	case fact.TimedOut, fact.ConnectionRefused, fact.NoRoute:
		return fail(message.New("ssh.command-failed", "command", command, "text", quote))
	}
	switch {
	case !listsOnlyPorts(text):
		return fail(message.New("ssh.not-understood", "command", command, "cause", fault))
	case c.Root:
		return fact.Fail(snapshot.CauseUnavailable, message.New("ssh.nothing-maybe-root", "command", command))
	}
	return fact.Fail(snapshot.CauseUnavailable, message.New("ssh.nothing", "command", command))
}

// meansLLDPIsOff knows that a host without lldpd lacks its tools, and that NX-OS has no LLDP commands while the feature is off.
func meansLLDPIsOff(refusal fact.Refusal, quote string) bool {
	return refusal == fact.ServiceOff || fact.HasAny(strings.ToLower(quote), "not found", "invalid ")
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

// loopBody picks, out of a shell loop, the command that it repeats.
func loopBody(line string) string {
	body, _, _ := strings.Cut(line, "; done")
	steps := strings.Split(body, "; ")
	return steps[len(steps)-1]
}
