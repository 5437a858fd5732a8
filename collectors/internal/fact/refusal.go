package fact

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/textfile"
)

// Refusal is why a shell, a tool or a switch turned a command down. The zero Refusal is none.
type Refusal uint8

// The refusals. Where a text has the words of several, the first of this list counts.
const (
	SudoRefused Refusal = iota + 1
	NotPermitted
	ServiceOff
	TimedOut
	ConnectionRefused
	NoRoute
	NoSuchCommand
)

var refusals = [...]struct {
	cause snapshot.Cause
	words []string
}{
	SudoRefused: {snapshot.CausePermission, []string{
		"password is required", "not in the sudoers", "is not allowed to", "may not run", "must have a tty",
		"sudo: not found", "sudo: command not found",
	}},
	NotPermitted: {snapshot.CausePermission, []string{
		"permission denied", "not permitted", "not authoriz", "unauthorized", "authorization", "privilege",
	}},
	ServiceOff: {snapshot.CauseUnavailable, []string{
		"unable to connect", "not enabled", "not running", "not configured",
		"is disabled", "lldp disabled", "globally disabled", "disabled globally",
	}},
	TimedOut:          {snapshot.CauseTimeout, []string{"timed out"}},
	ConnectionRefused: {snapshot.CauseRefused, []string{"connection refused"}},
	NoRoute:           {snapshot.CauseNoRoute, []string{"no route to host"}},
	NoSuchCommand: {snapshot.CauseUnavailable, []string{
		"not found", "not supported", "no such", "invalid ", "unrecognized", "unknown command", "incomplete command",
		"syntax error", "error:", "% error", "ambiguous", "unavailable command", "wrong parameter", "too many parameters",
		"no valid completions", "cannot commit", "cannot get", "failed to ", "-e- ", "no devices", `"result" : null`,
	}},
}

// RefusalWords lists the words by which Refused knows an error message.
func RefusalWords() []string {
	var words []string
	for _, known := range refusals {
		words = append(words, known.words...)
	}
	return words
}

// longestRefusal keeps a word in a long table from being taken for an error message.
const longestRefusal = 2000

// Refused finds an error message in a command's output, and quotes its line.
func Refused(output string) (refusal Refusal, quote string) {
	if len(output) > longestRefusal {
		return 0, ""
	}
	lower := strings.ToLower(output)
	for i, known := range refusals {
		if !HasAny(lower, known.words...) {
			continue
		}
		for line := range strings.Lines(output) {
			if HasAny(strings.ToLower(line), known.words...) {
				return Refusal(i), Quote(line)
			}
		}
	}
	return 0, ""
}

// Cause is how a snapshot records the refusal. Output that holds no refusal was not understood.
func (r Refusal) Cause() snapshot.Cause {
	if r == 0 {
		return snapshot.CauseNotUnderstood
	}
	return refusals[r].cause
}

// CauseOf says why output gave no facts. One short line is a remark, such as "The transceiver is absent.", and no table.
func CauseOf(output string) snapshot.Cause {
	const longestRemark = 200
	refusal, _ := Refused(output)
	output = strings.TrimSpace(output)
	if refusal == 0 && len(output) < longestRemark && !strings.ContainsAny(output, "\n{[<") {
		return snapshot.CauseUnavailable
	}
	return refusal.Cause()
}

// Quote makes a device's words fit into a message: the first line that has words, printable, and cut to 120 letters.
// A switch points at a wrong word with a line that holds only a caret, which is passed over.
func Quote(text string) string {
	const mostLetters = 120
	line, _, _ := strings.Cut(strings.TrimLeft(text, " \t\r\n^"), "\n")
	line = strings.TrimSpace(line)
	letters := 0
	for i := range line {
		if letters == mostLetters {
			line = line[:i] + "…"
			break
		}
		letters++
	}
	return strings.Clone(textfile.Printable(line))
}
