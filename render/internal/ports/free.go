package ports

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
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
		if !s.used[number] {
			names = append(names, fmt.Sprintf("%s%0*d", s.stem, s.digits, number))
		}
	}
	return names, 0
}

// FreeByDevice names the free ports of each device that is not a host. A port is not free if the plan uses it, even outside
// the report's scope, or if a cable was found in it.
func FreeByDevice(r *report.Report) map[string][]string {
	used := map[string][]string{}
	use := func(device, port string) { used[device] = append(used[device], port) }
	for i := range r.Cables {
		c := &r.Cables[i]
		for _, end := range [...]*report.Endpoint{&c.A.Endpoint, &c.Z.Endpoint, c.A.Found, c.Z.Found} {
			if end != nil {
				use(end.Device, end.Port)
			}
		}
	}
	planned := map[string]*plan.Device{}
	if r.Plan != nil {
		for i := range r.Plan.Devices {
			planned[r.Plan.Devices[i].Name] = &r.Plan.Devices[i]
		}
	}
	if r.Plan != nil && len(r.Scope) > 0 {
		for _, link := range r.Plan.Links {
			use(link.A.Device, link.A.Port)
			use(link.Z.Device, link.Z.Port)
		}
	}
	free := map[string][]string{}
	for i := range r.Devices {
		d := &r.Devices[i]
		if d.Role != plan.Host {
			free[d.Name], _ = Free(used[d.Name], cmp.Or(planned[d.Name], &plan.Device{}))
		}
	}
	return free
}

// cagesOf counts the legs of a split port as one. It leaves out management ports, as a switch's port count does.
func cagesOf(used []string, platform string) map[string]bool {
	cages := map[string]bool{}
	for _, name := range used {
		if portname.IsManagement(name, true) {
			continue
		}
		if cage, _, isLeg := portname.Leg(name, platform); isLeg {
			name = cage
		}
		cages[name] = true
	}
	return cages
}

// series is ports that are numbered one by one after a common stem, such as swp1, swp2 and swp7.
type series struct {
	stem string
	// digits is the width to which numbers are padded with zeros.
	digits      int
	first, last int
	used        map[int]bool
}

func (s series) length() int { return s.last - s.first + 1 }

func seriesOf(cages map[string]bool) (series, bool) {
	s := series{first: 1, used: map[int]bool{}}
	for cage := range cages {
		stem := strings.TrimRight(cage, "0123456789")
		digits := cage[len(stem):]
		if len(s.used) == 0 {
			s.stem, s.digits = stem, len(digits)
		}
		number, err := strconv.Atoi(digits)
		if err != nil || stem != s.stem {
			return series{}, false
		}
		s.used[number] = true
		s.digits = min(s.digits, len(digits))
		s.first = min(s.first, number)
		s.last = max(s.last, number)
	}
	// Only the first two numbers together show that the step is one.
	return s, s.used[s.first] && s.used[s.first+1]
}
