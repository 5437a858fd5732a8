package commands

import (
	"errors"
	"io"
	"slices"

	"github.com/railcheck/railcheck/collectors/internal/platform"
)

// Shell gives a script to /bin/sh. With an error, it still returns what had been printed.
type Shell func(script string) (stdout, stderr string, err error)

// ErrNoShell says that no POSIX shell answered, or none of a known platform.
var ErrNoShell = errors.New("no known shell")

// RunShell runs the visit's commands. Where the platform is not known, it sends the probes along with the
// commands of plain Linux, since that is what most devices of a cluster run. Only a switch costs a second script.
func (v *Visit) RunShell(shell Shell) error {
	if v.Platform != nil {
		return v.script(shell, v.Lines())
	}
	guess := Visit{Platform: platform.Named("linux"), Tables: v.Tables, Sudo: v.Sudo}
	var probes []string
	for _, p := range platform.All() {
		if p.Probe != "" && !p.HasCLI() {
			probes = append(probes, p.Probe)
		}
	}
	err := v.script(shell, append(probes, guess.Lines()...))
	for _, p := range platform.All() {
		if reply, ok := v.Replies[p.Probe]; ok && p.Detect != nil && p.Detect(reply.Output) {
			v.Platform = p
			if err != nil {
				return err
			}
			return v.script(shell, v.Lines())
		}
	}
	return errors.Join(ErrNoShell, err)
}

// script runs those lines that have no reply yet.
func (v *Visit) script(shell Shell, lines []string) error {
	var missing []string
	for _, line := range lines {
		if _, done := v.Replies[line]; !done && !slices.Contains(missing, line) {
			missing = append(missing, line)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	if v.Replies == nil {
		v.Replies = Replies{}
	}
	script := newScript(missing)
	stdout, stderr, err := shell(script.Text())
	switch began, ended := script.Split(stdout, stderr, v.Replies); {
	case ended:
		return nil
	case err != nil:
		return err
	case began:
		return io.ErrUnexpectedEOF
	}
	return ErrNoShell
}
