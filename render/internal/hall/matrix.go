package hall

import (
	"cmp"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/verify/report"
)

// blockHosts is the most hosts in one block of the rail matrix.
const blockHosts = 32

// Block is a piece of the rail matrix: hosts of one unit, by rail.
type Block struct {
	Rails []int `json:"rails"`
	Hosts []int `json:"hosts"`
}

// Blocks cuts the hosts that have rails into blocks. A block never holds two units, so a dead leaf fills a column.
func (h *Hall) Blocks() []Block {
	var hosts []int
	for i := range h.Devices {
		if d := &h.Devices[i]; d.Tier == 0 && slices.ContainsFunc(d.Cables, func(c int) bool { return h.Cables[c].Rail != NoRail }) {
			hosts = append(hosts, i)
		}
	}
	slices.SortStableFunc(hosts, func(a, b int) int { return cmp.Compare(h.Devices[a].Unit, h.Devices[b].Unit) })
	blocks := []Block{}
	for start, end := 0, 0; start < len(hosts); start = end {
		rails := map[int]bool{}
		for ; end < min(len(hosts), start+blockHosts) && h.Devices[hosts[end]].Unit == h.Devices[hosts[start]].Unit; end++ {
			for _, c := range h.Devices[hosts[end]].Cables {
				rails[h.Cables[c].Rail] = true
			}
		}
		delete(rails, NoRail)
		blocks = append(blocks, Block{Rails: slices.Sorted(maps.Keys(rails)), Hosts: hosts[start:end]})
	}
	return blocks
}

// Cell is the worst of a host's cables on a rail, as an index into the report's.
func (h *Hall) Cell(host, rail int) (cable int, ok bool) {
	for _, c := range h.Devices[host].Cables {
		if h.Cables[c].Rail == rail && (!ok || Harm(h.Report.Cables[c].Status) > Harm(h.Report.Cables[cable].Status)) {
			cable, ok = c, true
		}
	}
	return cable, ok
}

// RailReached is the rail of the leaf that a host's miswired cable was seen on.
func (h *Hall) RailReached(host, cable int) (int, bool) {
	end := &h.Report.Cables[cable].A
	if h.Cables[cable].A != host {
		end = &h.Report.Cables[cable].Z
	}
	leaf, ok := h.Cables[cable].Other(host), h.Report.Plan == nil
	if end.Found != nil {
		leaf, ok = h.Find(end.Found.Device)
	}
	if !ok || h.Devices[leaf].Rail == NoRail {
		return 0, false
	}
	return h.Devices[leaf].Rail, true
}

// Harm ranks statuses from the best, which is zero, to the worst.
func Harm(s report.Status) int {
	return slices.Index([]report.Status{report.OK, report.Pending, report.Unverified, report.Unplanned, report.Degraded, report.Down, report.Miswired}, s)
}

// Faulty reports whether a status calls for work.
func Faulty(s report.Status) bool { return Harm(s) >= Harm(report.Unplanned) }
