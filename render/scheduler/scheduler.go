// Package scheduler writes what Slurm, Kubernetes, NCCL and a training job need to know of the fabric.
package scheduler

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/placement"
)

// longestGroupName is Kubernetes's limit on a label's value. Slurm's on a switch's name is one more.
const longestGroupName = 63

var (
	// plainName is a name that means nothing else to Slurm, kubectl or a shell.
	plainName = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9_.-]*[A-Za-z0-9])?$`)
	notPlain  = regexp.MustCompile(`[^A-Za-z0-9]+`)
)

// groupName is the group's own name where that is plain. Any other is made plain, and gets a hash to keep it unique.
func groupName(group *placement.HostGroup) string {
	if len(group.Name) <= longestGroupName && plainName.MatchString(group.Name) {
		return group.Name
	}
	sum := sha256.Sum256([]byte(group.Name))
	stem, hash := notPlain.ReplaceAllString(group.Name, "-"), fmt.Sprintf("%x", sum[:4])
	stem = strings.Trim(stem[:min(len(stem), longestGroupName-len(hash)-1)], "-")
	return strings.TrimPrefix(stem+"-"+hash, "-")
}

// nodeNames has "" for each host whose name a scheduler cannot take. Such a name is never changed,
// because the scheduler would then look for another machine.
func nodeNames(t *placement.Topology, usable func(string) bool) (names []string, leftOut []plan.Text) {
	names = make([]string, len(t.Hosts))
	var odd []string
	for i, host := range t.Hosts {
		if usable(host.Name) {
			names[i] = host.Name
		} else {
			odd = append(odd, host.Name)
		}
	}
	return names, oddNames(odd)
}

func oddNames(hosts []string) []plan.Text {
	if len(hosts) == 0 {
		return nil
	}
	return []plan.Text{message.New("export.odd-names", "count", len(hosts), "hosts", words.FirstFew(hosts))}
}

// writeCommands writes the body of a script. A node that the scheduler does not know must not stop the lines of the others.
func writeCommands(out *bufio.Writer, commands []string) {
	fmt.Fprintln(out, "status=0")
	for _, command := range commands {
		fmt.Fprintln(out, command, "|| status=1")
	}
	fmt.Fprintln(out, `exit "$status"`)
}

// writePreamble says in comments what a file rests on and what it lacks.
func writePreamble(out *bufio.Writer, t *placement.Topology, leftOut []plan.Text, opts render.Options) {
	origin := message.New("export.as-planned")
	if t.AsBuilt {
		origin = message.New("export.as-built")
	}
	writeComments(out, opts, []plan.Text{origin}, t.Notes, leftOut)
}

func writeComments(out *bufio.Writer, opts render.Options, lists ...[]plan.Text) {
	for _, text := range slices.Concat(lists...) {
		writeComment(out, opts.Say(text))
	}
}

// writeComment drops a backslash at the end, which would make Slurm read the next line as part of the comment.
func writeComment(out *bufio.Writer, line string) {
	fmt.Fprintln(out, "#", strings.TrimRight(line, `\ `))
}
