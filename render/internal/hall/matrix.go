package hall

import (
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
	onRail := func(c int) bool { return h.Cables[c].Rail != NoRail }
	units := map[int][]int{}
	for i := range h.Devices {
		if d := &h.Devices[i]; d.Tier == 0 && slices.ContainsFunc(d.Cables, onRail) {
			units[d.Unit] = append(units[d.Unit], i)
		}
	}
	blocks := []Block{}
	for _, unit := range slices.Sorted(maps.Keys(units)) {
		for hosts := range slices.Chunk(units[unit], blockHosts) {
			blocks = append(blocks, Block{Rails: h.railsOf(hosts), Hosts: hosts})
		}
	}
	return blocks
}

func (h *Hall) railsOf(hosts []int) []int {
	rails := map[int]bool{}
	for _, host := range hosts {
		for _, c := range h.Devices[host].Cables {
			rails[h.Cables[c].Rail] = true
		}
	}
	delete(rails, NoRail)
	return slices.Sorted(maps.Keys(rails))
}

// Cell is the worst of a host's cables on a rail, as an index into the report's.
func (h *Hall) Cell(host, rail int) (cable int, ok bool) {
	harm := func(c int) int { return Harm(h.Report.Cables[c].Status) }
	for _, c := range h.Devices[host].Cables {
		if h.Cables[c].Rail != rail {
			continue
		}
		if !ok || harm(c) > harm(cable) {
			cable, ok = c, true
		}
	}
	return cable, ok
}

// WrongRail is the rail of the leaf that a host's cable was seen on, where that is not the cable's own.
func (h *Hall) WrongRail(cable int) (int, bool) {
	c := h.Cables[cable]
	host, hostEnd := c.A, &h.Report.Cables[cable].A
	if h.Devices[host].Tier > 0 {
		host, hostEnd = c.Z, &h.Report.Cables[cable].Z
	}
	// An audit lists the cables as they were seen. With a plan, only Found says where one goes.
	leaf, seen := c.Other(host), h.Report.Plan == nil
	if hostEnd.Found != nil {
		leaf, seen = h.Find(hostEnd.Found.Device)
	}
	if !seen || c.Rail == NoRail {
		return 0, false
	}
	reached := h.Devices[leaf].Rail
	return reached, reached != NoRail && reached != c.Rail
}

var bestToWorst = [...]report.Status{
	report.OK, report.Pending, report.Unverified, report.Unplanned, report.Degraded, report.Down, report.Miswired,
}

// Harm ranks statuses from the best, which is zero, to the worst.
func Harm(s report.Status) int { return slices.Index(bestToWorst[:], s) }

// Faulty reports whether a status calls for work.
func Faulty(s report.Status) bool { return Harm(s) >= Harm(report.Unplanned) }
