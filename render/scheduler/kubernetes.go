package scheduler

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/placement"
)

var (
	nodeName = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9.-]{0,251}[A-Za-z0-9])?$`)
	labelKey = regexp.MustCompile(`^([a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?$`)
)

// Kubernetes writes a shell script that labels each node with its group at each tier. The keys are those of
// the tiers from the leaves up; with none, they are topograph's.
// It returns a message for any hosts that it left out.
func Kubernetes(w io.Writer, t *placement.Topology, keys []string, opts render.Options) (leftOut []plan.Text, err error) {
	for i, key := range keys {
		if !labelKey.MatchString(key) || slices.Contains(keys[:i], key) {
			return nil, message.Error("export.bad-key", "key", key)
		}
	}
	if len(keys) == 0 && len(t.Groups) > 0 {
		for tier := range t.Groups[len(t.Groups)-1].Tier {
			keys = append(keys, "fabric.topograph.run/tier-"+strconv.Itoa(tier))
		}
	}
	hosts, leftOut := nodeNames(t, nodeName.MatchString)
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "#!/bin/sh")
	writePreamble(out, t, leftOut, opts)
	var commands []string
	for i, host := range hosts {
		if host == "" {
			continue
		}
		// The kubelet registers its host's name in lower case.
		command := "kubectl label --overwrite node " + strings.ToLower(host)
		group := t.Hosts[i].Group
		for tier := 0; tier < len(keys) && group >= 0; tier++ {
			command += fmt.Sprintf(" %s=%s", keys[tier], groupName(&t.Groups[group]))
			group = t.Groups[group].Parent
		}
		commands = append(commands, command)
	}
	writeCommands(out, commands)
	return leftOut, out.Flush()
}
