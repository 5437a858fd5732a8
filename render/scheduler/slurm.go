package scheduler

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/placement"
)

// SlurmOptions choose the form of Slurm's topology file.
type SlurmOptions struct {
	// Blocks is for the block plugin, and otherwise the file is for the tree plugin.
	Blocks bool
	// BlockSize is the first of BlockSizes. Zero takes the size of a whole block.
	BlockSize int
	// YAML writes topology.yaml, which Slurm reads from 25.05 on, in place of topology.conf.
	YAML bool
}

// slurmEntry is a switch or a block.
type slurmEntry struct {
	group *placement.HostGroup
	// members is a host list: of switches where the group is above the first tier, and else of nodes.
	members string
}

// Slurm writes a topology file, with a switch for each group or with a block for each domain. It returns a message for any
// hosts that it left out or could not place, and adds to the topology's Notes.
func Slurm(w io.Writer, t *placement.Topology, form SlurmOptions, opts render.Options) (leftOut []plan.Text, err error) {
	hosts, leftOut := nodeNames(t, plainName.MatchString)
	leftOut = append(leftOut, t.UnknownDomains()...)
	groups, sizes := t.Groups, []string(nil)
	if form.Blocks {
		leftOut = append(leftOut, t.OutsideDomains()...)
		groups, sizes, err = slurmBlocks(t, hosts, form.BlockSize)
		if err != nil {
			return nil, err
		}
	}
	var entries []slurmEntry
	names := make([]string, len(groups))
	for i := range groups {
		members := names
		if groups[i].Tier == 1 {
			members = hosts
		}
		if list := pick(members, groups[i].Members); len(list) > 0 {
			names[i] = groupName(&groups[i])
			entries = append(entries, slurmEntry{&groups[i], hostList(list)})
		}
	}
	file := slurmFile{bufio.NewWriter(w), opts, form.Blocks, entries, sizes}
	writePreamble(file.out, t, leftOut, opts)
	switch {
	case len(entries) == 0: // the comments say why
	case form.YAML:
		file.writeYAML()
	default:
		file.writeConf()
	}
	return leftOut, file.out.Flush()
}

// slurmBlocks gives the blocks and their BlockSizes, and notes the blocks that are smaller, which only a recent Slurm takes.
func slurmBlocks(t *placement.Topology, hosts []string, asked int) (blocks []placement.HostGroup, sizes []string, err error) {
	blocks, whole := t.Blocks()
	blocks = slices.DeleteFunc(blocks, func(b placement.HostGroup) bool { return len(pick(hosts, b.Members)) == 0 })
	size, largest := cmp.Or(asked, whole), whole
	var small []string
	for i, block := range blocks {
		largest = max(largest, len(block.Members))
		if len(block.Members) < size {
			small = append(small, groupName(&blocks[i]))
		}
	}
	if size < 1 || size > largest {
		return nil, nil, message.Error("export.block-size", "count", largest)
	}
	if len(small) > 0 {
		t.Notes = append(t.Notes, message.New("export.small-blocks", "count", len(small), "size", size, "blocks", words.FirstFew(small)))
	}
	for count := 1; count <= len(blocks); count *= 2 {
		sizes = append(sizes, strconv.Itoa(count*size))
	}
	return blocks, sizes, nil
}

type slurmFile struct {
	out     *bufio.Writer
	opts    render.Options
	blocks  bool
	entries []slurmEntry
	sizes   []string
}

func (f slurmFile) writeConf() {
	plugin, kind := "tree", "SwitchName"
	if f.blocks {
		plugin, kind = "block", "BlockName"
	}
	fmt.Fprintln(f.out, "# TopologyPlugin=topology/"+plugin)
	for _, e := range f.entries {
		key := "Switches"
		if e.group.Tier == 1 {
			key = "Nodes"
		}
		f.writeSwitches(e.group)
		fmt.Fprintf(f.out, "%s=%s %s=%s\n", kind, groupName(e.group), key, e.members)
	}
	if len(f.sizes) > 0 {
		fmt.Fprintf(f.out, "BlockSizes=%s\n", strings.Join(f.sizes, ","))
	}
}

// writeYAML puts the key "topology" first, as Slurm requires. Names are quoted, since a rack may be called 010 or "no".
func (f slurmFile) writeYAML() {
	fmt.Fprint(f.out, "---\n- topology: railcheck\n  cluster_default: true\n")
	kind := "switch"
	if f.blocks {
		kind = "block"
		fmt.Fprint(f.out, "  block:\n    block_sizes:\n")
		for _, size := range f.sizes {
			fmt.Fprintln(f.out, "      -", size)
		}
		fmt.Fprintln(f.out, "    blocks:")
	} else {
		fmt.Fprint(f.out, "  tree:\n    switches:\n")
	}
	for _, e := range f.entries {
		key := "children"
		if e.group.Tier == 1 {
			key = "nodes"
		}
		f.writeSwitches(e.group)
		fmt.Fprintf(f.out, "      - %s: %q\n        %s: %q\n", kind, groupName(e.group), key, e.members)
	}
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
func (f slurmFile) writeSwitches(group *placement.HostGroup) {
	if len(group.Switches) > 1 {
		text := message.New("export.stands-for", "count", len(group.Switches), "switches", words.FirstFew(group.Switches))
		writeComment(f.out, f.opts.Say(text))
	}
}
