package scheduler

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/placement"
)

// Drain writes a shell script with a scontrol line for each host, and the notes as comments.
// It returns a message for any hosts that it left out because of their names.
func Drain(w io.Writer, hosts []placement.FaultyHost, notes []plan.Text, opts render.Options) (leftOut []plan.Text, err error) {
	var lines, odd []string
	for _, host := range hosts {
		// To scontrol, ALL means every node.
		if !plainName.MatchString(host.Name) || strings.EqualFold(host.Name, "all") {
			odd = append(odd, host.Name)
			continue
		}
		reason := host.Errors[0].Message
		if more := len(host.Errors) - 1; more > 0 {
			reason = message.New("export.drain-more", "first", reason, "count", more)
		}
		lines = append(lines, fmt.Sprintf("scontrol update NodeName=%s State=DRAIN Reason=%s",
			shellQuote(host.Name), shellQuote("railcheck: "+opts.Say(reason))))
	}
	leftOut = oddNames(odd)
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "#!/bin/sh")
	writeComments(out, opts, []plan.Text{message.New("export.as-built")}, notes, leftOut)
	writeCommands(out, lines)
	return leftOut, out.Flush()
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
