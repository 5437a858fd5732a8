package scheduler

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/placement"
)

// SlurmTree writes a topology.conf for Slurm's tree plugin, with a switch for each group.
// It returns a message for any hosts that it left out because of their names.
func SlurmTree(w io.Writer, t *placement.Topology, opts render.Options) (leftOut []plan.Text, err error) {
	hosts, leftOut := nodeNames(t, plainName.MatchString)
	out := bufio.NewWriter(w)
	writePreamble(out, t, leftOut, opts)
	fmt.Fprintln(out, "# TopologyPlugin=topology/tree")
	names := make([]string, len(t.Groups))
	for i, group := range t.Groups {
		key, members := "Switches", names
		if group.Tier == 1 {
			key, members = "Nodes", hosts
		}
		if list := pick(members, group.Members); len(list) > 0 {
			names[i] = groupName(&group)
			writeSwitches(out, &group, opts)
			fmt.Fprintf(out, "SwitchName=%s %s=%s\n", names[i], key, hostList(list))
		}
	}
	return leftOut, out.Flush()
}

// SmallBlocks remarks on the blocks that have fewer hosts than the block size, which only a recent Slurm takes.
func SmallBlocks(t *placement.Topology, size int) []plan.Text {
	var small []string
	for i, group := range t.Groups {
		if group.Tier == 1 && len(group.Members) < size {
			small = append(small, groupName(&t.Groups[i]))
		}
	}
	if len(small) == 0 {
		return nil
	}
	return []plan.Text{message.New("export.small-blocks", "count", len(small), "size", size, "blocks", words.FirstFew(small))}
}

// SlurmBlocks is like SlurmTree for the block plugin, with a block for each group of hosts. BlockSizes starts at size.
func SlurmBlocks(w io.Writer, t *placement.Topology, size int, opts render.Options) (leftOut []plan.Text, err error) {
	hosts, leftOut := nodeNames(t, plainName.MatchString)
	var blocks []*placement.HostGroup
	largest := t.PlannedGroupSize
	for i, group := range t.Groups {
		if group.Tier == 1 && len(pick(hosts, group.Members)) > 0 {
			blocks = append(blocks, &t.Groups[i])
			largest = max(largest, len(group.Members))
		}
	}
	if size < 1 || size > largest {
		return nil, message.Error("export.block-size", "count", largest)
	}
	out := bufio.NewWriter(w)
	writePreamble(out, t, leftOut, opts)
	fmt.Fprintln(out, "# TopologyPlugin=topology/block")
	for _, block := range blocks {
		writeSwitches(out, block, opts)
		fmt.Fprintf(out, "BlockName=%s Nodes=%s\n", groupName(block), hostList(pick(hosts, block.Members)))
	}
	var sizes []string
	for count := 1; count <= len(blocks); count *= 2 {
		sizes = append(sizes, strconv.Itoa(count*size))
	}
	if sizes != nil {
		fmt.Fprintf(out, "BlockSizes=%s\n", strings.Join(sizes, ","))
	}
	return leftOut, out.Flush()
}

// pick gives the names at some indexes, without those that were left out.
func pick(names []string, indexes []int) []string {
	var picked []string
	for _, i := range indexes {
		if names[i] != "" {
			picked = append(picked, names[i])
		}
	}
	return picked
}

// writeSwitches names, in a comment, the switches of a group that has several.
func writeSwitches(out *bufio.Writer, group *placement.HostGroup, opts render.Options) {
	if len(group.Switches) > 1 {
		text := message.New("export.stands-for", "count", len(group.Switches), "switches", words.FirstFew(group.Switches))
		writeComment(out, opts.Say(text))
	}
}
