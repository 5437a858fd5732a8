package fact

import (
	"strings"
	"testing"
)

func TestRefused(t *testing.T) {
	for output, want := range map[string]Refusal{
		"ops is not in the sudoers file.":                        SudoRefused,
		"sudo: a password is required":                           SudoRefused,
		"sh: 1: sudo: not found":                                 SudoRefused,
		"% Authorization denied for command":                     NotPermitted,
		"% Invalid input (privileged mode required)":             NotPermitted,
		"unable to connect to socket: Permission denied":         NotPermitted,
		"unable to connect to socket: Connection refused":        ServiceOff,
		"Error: The LLDP is disabled.":                           ServiceOff,
		"Error: request timed out":                               TimedOut,
		"ssh: connect to host leaf01: Connection refused":        ConnectionRefused,
		"ssh: connect to host leaf01: No route to host":          NoRoute,
		"bash: lldpctl: command not found":                       NoSuchCommand,
		"       ^\n% Unrecognized command found at '^' position": NoSuchCommand,
		"Et1  disabled  1  full":                                 0,
		"Authorized users only":                                  0,
		strings.Repeat("swp1 not supported\n", 200):              0,
	} {
		got, quote := Refused(output)
		if got != want || (quote == "") != (want == 0) {
			t.Errorf("%.60q gives %d and %q, want %d", output, got, quote, want)
		}
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"\n    ^\n  syntax error \nmore": "syntax error",
		"clear \x1b[2J":                  `clear \x1b[2J`,
		strings.Repeat("端", 120):         strings.Repeat("端", 120),
		strings.Repeat("端", 121):         strings.Repeat("端", 120) + "…",
	} {
		if got := Quote(text); got != want {
			t.Errorf("%q is quoted as %q, want %q", text, got, want)
		}
	}
}
