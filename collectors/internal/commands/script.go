// Package commands runs a platform's commands through a POSIX shell, and turns any platform's replies into a reading.
package commands

import (
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"
)

// Reply is what one command printed.
type Reply struct {
	Output, Errors string
	// Status is the exit status. A switch's CLI has none, and leaves it zero.
	Status int
}

// Replies holds the commands that ran to their end, by command line.
type Replies map[string]Reply

// Script is several commands for one run of a shell, so that they cost one round trip together.
type Script struct {
	lines []string
	// mark ends each command's output. It is random, so that no neighbour's name can imitate it.
	mark string
}

func newScript(lines []string) Script { return Script{lines, "railcheck-" + rand.Text()[:12]} }

// Text is what to give /bin/sh on its standard input.
// It is a single line, so a switch's CLI that is sent it by mistake sees one unknown command.
func (s Script) Text() string {
	var text strings.Builder
	text.WriteString("{ export LC_ALL=C PATH=$PATH:/usr/sbin:/sbin:/usr/local/sbin; ")
	fmt.Fprintf(&text, `done_() { printf '\n%[1]s %%s\n' $?; printf '\n%[1]s\n' >&2; }; done_; `, s.mark)
	for _, line := range s.lines {
		text.WriteString("eval '" + strings.ReplaceAll(line, "'", `'\''`) + "'; done_; ")
	}
	return text.String() + "} </dev/null\n"
}

// Split adds each finished command's reply. It reports whether a shell began the script, and whether it got to the end.
// Whatever a login prints first is dropped, and so is the output of a command that was cut short.
func (s Script) Split(stdout, stderr string, into Replies) (began, ended bool) {
	errors := strings.Split(stderr, "\n"+s.mark+"\n")
	for i := 0; i <= len(s.lines); i++ {
		output, rest, _ := strings.Cut(stdout, "\n"+s.mark+" ")
		digits, rest, whole := strings.Cut(rest, "\n")
		status, err := strconv.Atoi(digits)
		if !whole || err != nil {
			return i > 0, false
		}
		stdout = rest
		if i == 0 {
			continue
		}
		reply := Reply{Output: output, Status: status}
		if i < len(errors) {
			reply.Errors = errors[i]
		}
		into[s.lines[i-1]] = reply
	}
	return true, true
}
