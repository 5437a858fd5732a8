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
	if len(odd) > 0 {
		leftOut = append(leftOut, message.New("export.odd-names", "count", len(odd), "hosts", words.FirstFew(odd)))
	}
	return names, leftOut
}

// writePreamble says in comments what a file rests on and what it lacks.
func writePreamble(out *bufio.Writer, t *placement.Topology, leftOut []plan.Text, opts render.Options) {
	origin := message.New("export.as-planned")
	if t.AsBuilt {
		origin = message.New("export.as-built")
	}
	for _, text := range slices.Concat([]plan.Text{origin}, t.Notes, t.LeftOut, leftOut) {
		writeComment(out, opts.Say(text))
	}
}

// writeComment drops a backslash at the end, which would make Slurm read the next line as part of the comment.
func writeComment(out *bufio.Writer, line string) {
	fmt.Fprintln(out, "#", strings.TrimRight(line, `\ `))
}
