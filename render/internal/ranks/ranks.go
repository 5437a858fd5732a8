// Package ranks words the NICs of a job's ranks, for the rank table and for its sheet in the workbook.
package ranks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/placement"
)

// NICs lists the RDMA names of a rank's NICs, or their ports where those names are unknown.
func NICs(r *placement.Rank) string {
	return list(r, func(a *placement.Attachment) string { return cmp.Or(a.RDMAName, a.Port) })
}

// Leaves lists the leaves that a rank's NICs are cabled to.
func Leaves(r *placement.Rank) string {
	return list(r, func(a *placement.Attachment) string { return a.Leaf })
}

// Ports lists the host's ports of a rank's NICs.
func Ports(r *placement.Rank) string {
	return list(r, func(a *placement.Attachment) string { return a.Port })
}

// Rails lists the rails of a rank's NICs.
func Rails(r *placement.Rank) string {
	return list(r, func(a *placement.Attachment) string { return table.Optional(a.Rail) })
}

// list joins one fact of each of a GPU's ports, since a GPU may have several.
func list(r *placement.Rank, fact func(*placement.Attachment) string) string {
	facts := make([]string, len(r.NICs))
	for i, nic := range r.NICs {
		facts[i] = fact(nic)
	}
	return strings.Join(slices.Compact(facts), " ")
}
