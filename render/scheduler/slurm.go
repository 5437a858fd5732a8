package scheduler

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/placement"
)

// SlurmTree writes a topology.conf for Slurm's tree plugin, with a switch for each group.
// It returns the words on any hosts that it left out for their names.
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

// SlurmBlocks is like SlurmTree for the block plugin, with a block for each group of hosts.
// A size of zero takes that of the smallest block.
func SlurmBlocks(w io.Writer, t *placement.Topology, size int, opts render.Options) (leftOut []plan.Text, err error) {
	hosts, leftOut := nodeNames(t, plainName.MatchString)
	var blocks []*placement.HostGroup
	least, smallest := len(hosts)+1, ""
	for i, group := range t.Groups {
		if group.Tier > 1 {
			break
		}
		if count := len(pick(hosts, group.Members)); count > 0 {
			if blocks = append(blocks, &t.Groups[i]); count < least {
				least, smallest = count, group.Name
			}
		}
	}
	if size < 0 || size > least {
		return nil, message.Error("export.block-size", "block", smallest, "count", least)
	} else if size == 0 {
		size = least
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

func pick(names []string, indexes []int) []string {
	var picked []string
	for _, i := range indexes {
		if names[i] != "" {
			picked = append(picked, names[i])
		}
	}
	return picked
}

func writeSwitches(out *bufio.Writer, group *placement.HostGroup, opts render.Options) {
	if len(group.Switches) > 1 {
		writeComment(out, opts.Say(message.New("export.stands-for", "count", len(group.Switches), "switches", words.FirstFew(group.Switches))))
	}
}

var numberedName = regexp.MustCompile(`^(.*\D)(\d{1,9})$`)

// hostList folds names that stand together and differ in their last number: gpu[01-04,07]. It keeps leading zeros.
func hostList(names []string) string {
	var items []string
	for start := 0; start < len(names); {
		first := numberedName.FindStringSubmatch(names[start])
		var numbers []string
		for _, name := range names[start:] {
			parts := numberedName.FindStringSubmatch(name)
			if parts == nil || parts[1] != first[1] {
				break
			}
			numbers = append(numbers, parts[2])
		}
		if len(numbers) > 1 {
			items = append(items, first[1]+"["+numberRanges(numbers)+"]")
		} else {
			items = append(items, names[start])
		}
		start += max(len(numbers), 1)
	}
	return strings.Join(items, ",")
}

// numberRanges pads each range as its first number is padded, as Slurm does.
func numberRanges(numbers []string) string {
	var ranges []string
	for start, end := 0, 1; start < len(numbers); end++ {
		first, _ := strconv.Atoi(numbers[start]) // they are digits
		if end < len(numbers) && numbers[end] == fmt.Sprintf("%0*d", len(numbers[start]), first+end-start) {
			continue
		}
		if ranges = append(ranges, numbers[start]); end-start > 1 {
			ranges[len(ranges)-1] += "-" + numbers[end-1]
		}
		start = end
	}
	return strings.Join(ranges, ",")
}
