package ports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

// mostNamed is the highest port count for which free ports are named one by one. A higher one is a typo.
const mostNamed = 4096

// usualCount is the most ports that a switch is assumed to have when the plan gives no count.
const usualCount = 64

// Free works out the free ports of a switch from the names of those in use and the plan's port count.
//
// Suppose that a switch of four ports uses swp1 and swp2. Then swp3 and swp4 are free. Where the names are not one
// numbered series, as with SONiC's Ethernet0 and Ethernet8, the free ports are only counted, in unnamed.
// If the plan gives no port count, only the gaps in a series are known to be free.
func Free(used []string, device *plan.Device) (names []string, unnamed int) {
	cages := cagesOf(used, device.Platform)
	s, isSeries := seriesOf(cages)
	count := device.PortCount
	if isSeries && count == 0 && s.length() <= max(usualCount, 2*len(cages)) {
		count = s.length()
	}
	if !isSeries || s.length() > count || count > mostNamed {
		return nil, max(0, count-len(cages))
	}
	for number := s.first; number < s.first+count; number++ {
		if !s.uses(number) {
			names = append(names, fmt.Sprintf("%s%0*d", s.stem, s.digits, number))
		}
	}
	return names, 0
}

// FreeByDevice names the free ports of each device that has any and is not a host, by its place in the hall.
// A port is not free if the plan uses it, even outside the report's scope, or if a cable was found in it.
func FreeByDevice(h *hall.Hall) map[int][]string {
	r, found := h.Report, map[string][]string{}
	for i := range r.Cables {
		for _, end := range [...]*report.Endpoint{r.Cables[i].A.Found, r.Cables[i].Z.Found} {
			if end != nil {
				found[end.Device] = append(found[end.Device], end.Port)
			}
		}
	}
	free := map[int][]string{}
	var used []string
	for i := range r.Devices {
		place, ok := h.Find(r.Devices[i].Name)
		if !ok || r.Devices[i].Role == plan.Host {
			continue
		}
		d := &h.Devices[place]
		used = append(append(used[:0], d.OutOfScopePorts...), found[d.Name]...)
		for _, cable := range d.Cables {
			if h.Cables[cable].A == place {
				used = append(used, r.Cables[cable].A.Port)
			}
			if h.Cables[cable].Z == place {
				used = append(used, r.Cables[cable].Z.Port)
			}
		}
		if names, _ := Free(used, &d.Device); len(names) > 0 {
			free[place] = names
		}
	}
	return free
}

// cagesOf counts the legs of a split port as one. It leaves out management ports, as a switch's port count does.
func cagesOf(used []string, platform string) []string {
	cages := make([]string, 0, len(used))
	for _, name := range used {
		if portname.IsManagement(name, true) {
			continue
		}
		if cage, _, isLeg := portname.Leg(name, platform); isLeg {
			name = cage
		}
		cages = append(cages, name)
	}
	slices.Sort(cages)
	return slices.Compact(cages)
}

// series is ports that are numbered one by one after a common stem, such as swp1, swp2 and swp7.
type series struct {
	stem string
	// digits is the width to which numbers are padded with zeros.
	digits      int
	first, last int
	// numbers are those in use, in order.
	numbers []int
}

func (s series) length() int { return s.last - s.first + 1 }

func (s series) uses(number int) bool {
	_, found := slices.BinarySearch(s.numbers, number)
	return found
}

func seriesOf(cages []string) (series, bool) {
	s := series{first: 1, numbers: make([]int, 0, len(cages))}
	for i, cage := range cages {
		stem := strings.TrimRight(cage, "0123456789")
		digits := cage[len(stem):]
		if i == 0 {
			s.stem, s.digits = stem, len(digits)
		}
		number, err := strconv.Atoi(digits)
		if err != nil || stem != s.stem {
			return series{}, false
		}
		s.numbers = append(s.numbers, number)
		s.digits = min(s.digits, len(digits))
		s.first = min(s.first, number)
		s.last = max(s.last, number)
	}
	slices.Sort(s.numbers)
	// Only the first two numbers together show that the step is one.
	return s, s.uses(s.first) && s.uses(s.first+1)
}
