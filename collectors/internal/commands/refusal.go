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
		err := explain(c, cmp.Or(reply.Errors, reply.Output), sudo, message.Error("ssh.exit-status", "status", reply.Status))
		if failure := fact.Explain(err); c.Optional && failure.Cause == snapshot.CauseNotUnderstood {
			// The tool says itself that it has nothing to give.
			err = fact.Fail(snapshot.CauseUnavailable, failure.Message)
		}
		return nil, err
	}
	readings, err := c.Parse(fact.Input{Text: string(textfile.Decode([]byte(reply.Output))), Command: c.Run})
	if err != nil {
		return nil, explain(c, cmp.Or(strings.TrimSpace(reply.Output), reply.Errors), sudo, err)
	}
	return readings, nil
}

// explain names why a command gave no facts, and the remedy. The text is what it printed, and fault what else is known.
func explain(c fact.Command, text string, sudo bool, fault error) error {
	text = firstReply(text)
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
	case text != "" && c.Optional:
		return fact.Fail(fact.CauseOf(text), message.New("ssh.not-understood", "command", command, "cause", fault))
	case text != "":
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

// firstReply is what a loop's tool printed for the first port that it said anything of, or all of any other output.
// It is empty where the tool failed in silence on every port.
func firstReply(text string) string {
	var reply strings.Builder
	for line := range strings.Lines(text) {
		isHeading := fact.StartsWithAny(line, "port ", "hccn_tool -i ")
		if isHeading && reply.Len() > 0 {
			break
		}
		if !isHeading && strings.TrimSpace(line) != "" {
			reply.WriteString(line)
		}
	}
	return reply.String()
}

// loopBody picks, out of a shell loop, the command that it repeats.
func loopBody(line string) string {
	body, _, _ := strings.Cut(line, "; done")
	steps := strings.Split(body, "; ")
	return steps[len(steps)-1]
}
